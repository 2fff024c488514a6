//! The labels of one block while an edit changes them.

use std::cmp::Reverse;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use namesakes_algorithm::{Analysis, Contradiction, Label, Labels, PageIndex, Person, Subject};
use namesakes_input::LabelChange;
use rustc_hash::FxHashSet;

use crate::block::ClusteredBlock;

pub struct Draft<'a> {
    block: &'a ClusteredBlock,
    /// The state before the edit, at `threshold`.
    pub analysis: Analysis,
    threshold: f64,
    people: &'a [Person],
    /// The labels of the file, with `None` for each that the edit removes.
    existing: Vec<Option<Label>>,
    added: Vec<Label>,
}

pub fn get_tag(person: &Person) -> Option<&String> {
    person.label.as_ref().or(person.seed.as_ref())
}

pub fn list_pages(person: &Person) -> Vec<PageIndex> {
    person.pages().map(PageIndex::from).collect()
}

impl<'a> Draft<'a> {
    pub fn new(block: &'a ClusteredBlock, threshold: f64, people: &'a [Person]) -> Self {
        let existing = block.labels.labels.all().iter().cloned().map(Some).collect();
        let analysis = block.get_analysis(threshold);
        Self { block, analysis, threshold, people, existing, added: Vec::new() }
    }

    pub fn get_subject(&self, page: PageIndex) -> Subject {
        Subject::Page(self.block.collection().pages[page].id.clone())
    }

    pub fn add_label(&mut self, page: PageIndex, other: Subject, same: Option<bool>) {
        if other != self.get_subject(page) {
            self.push_label(Label {
                page: self.block.collection().pages[page].id.clone(),
                other,
                same,
            });
        }
    }

    pub fn remove_label(&mut self, index: usize) -> Result<()> {
        *self.existing.get_mut(index).context("the label index is out of range")? = None;
        Ok(())
    }

    /// Moves `pages` out of `source`, to `destination` or to a new person. Other pages of `source`
    /// follow if they are more similar to them than to the rest.
    pub fn move_pages(
        &mut self,
        pages: &[PageIndex],
        source: &Person,
        destination: Option<&Person>,
    ) -> Result<()> {
        let medoid = self.find_medoid(pages)?;
        if destination.is_none() || source.members.len() > pages.len() || get_tag(source).is_some()
        {
            self.detach_pages(pages, source)?;
        }
        if let Some(destination) = destination {
            self.attach_pages(pages, None, destination)?;
        }
        let (actual, mut expected) = (self.assign_clusters()?, self.assign_people());
        let new_index =
            destination.map_or(self.people.len(), |to| expected[to.members[0].page.index()]);
        for page in source.pages().filter(|&page| actual[page] == actual[medoid.index()]) {
            expected[page] = new_index;
        }
        self.enforce_partition(&expected, actual)
    }

    /// If both have a label, that of `destination` remains.
    pub fn merge_people(&mut self, source: &Person, destination: &Person) -> Result<()> {
        ensure!(source != destination, "that is the same person");
        ensure!(
            source.seed.is_none() || destination.seed.is_none(),
            "two seeds never merge; give their files as one seed"
        );
        if source.label.is_some() && destination.label.is_none() {
            return self.merge_people(destination, source);
        }
        self.attach_pages(&list_pages(source), Some(source), destination)?;
        if let Some(label) = &destination.label {
            self.replace_tags(source, label);
        }
        let mut expected = self.assign_people();
        let new_index = expected[destination.members[0].page.index()];
        source.pages().for_each(|page| expected[page] = new_index);
        let actual = self.assign_clusters()?;
        self.enforce_partition(&expected, actual)
    }

    pub fn name_person(&mut self, person: &Person, label: &str) -> Result<()> {
        let is_seed = self.block.collection().seeds.iter().any(|seed| seed.label == label);
        ensure!(
            !is_seed || person.seed.as_ref().is_none_or(|seed| seed == label),
            "{label:?} is another seed's label, and two seeds never merge"
        );
        if person.label.is_none() {
            let medoid = self.find_medoid(&list_pages(person))?;
            self.add_label(medoid, Subject::Person(label.into()), Some(true));
        }
        self.replace_tags(person, label);
        let actual = self.assign_clusters()?;
        self.enforce_partition(&self.assign_people(), actual)
    }

    pub fn into_change(mut self) -> Result<LabelChange> {
        self.resolve_contradictions()?;
        let (block, mut change) = (self.block, LabelChange::default());
        let rows = block.labels.rows.iter().zip(block.labels.labels.all());
        for ((&row, before), after) in rows.zip(self.existing) {
            match after.map(|label| label.other) {
                None => change.removed.push(row),
                Some(other) if other == before.other => {}
                Some(Subject::Person(label) | Subject::Page(label)) => {
                    change.renamed.insert(row, label);
                }
            }
        }
        let indices = block.index_page_ids();
        for mut label in self.added {
            for id in label.ids_mut() {
                if let Some(&index) = indices.get(id.as_str()) {
                    *id = block.label_ids().get(index).into();
                }
            }
            change.add_label(block.name(), &label);
        }
        Ok(change)
    }

    fn push_label(&mut self, label: Label) {
        if !self.existing.iter().flatten().chain(&self.added).contains(&label) {
            self.added.push(label);
        }
    }

    fn find_medoids(&self, pages: &[PageIndex]) -> Result<Vec<PageIndex>> {
        Ok(self.analysis.representatives(pages, self.threshold)?)
    }

    fn find_medoid(&self, pages: &[PageIndex]) -> Result<PageIndex> {
        self.find_medoids(pages)?.first().copied().context("this person has no other page")
    }

    /// How a label refers to `person`, of whom `pages` remain.
    fn refer_to(&self, person: &Person, pages: &[PageIndex]) -> Result<Subject> {
        Ok(match get_tag(person) {
            Some(tag) => Subject::Person(tag.clone()),
            None => self.get_subject(self.find_medoid(pages)?),
        })
    }

    /// Every subject by which a label may refer to `pages` or to `person`.
    fn list_subjects(&self, pages: &[PageIndex], person: Option<&Person>) -> FxHashSet<Subject> {
        let tags = person.into_iter().flat_map(|person| person.label.iter().chain(&person.seed));
        let pages = pages.iter().map(|&page| self.get_subject(page));
        pages.chain(tags.cloned().map(Subject::Person)).collect()
    }

    /// Removes the labels that say `same` across the two sides, and returns whether there were any.
    fn remove_crossing_labels(
        &mut self,
        [left, right]: [FxHashSet<Subject>; 2],
        same: bool,
    ) -> bool {
        let is_crossing = |label: &mut Label| {
            let [first, second] = &label.ends();
            let spans = |one, other| left.contains(one) && right.contains(other);
            label.same == Some(same) && (spans(first, second) || spans(second, first))
        };
        self.existing.iter_mut().filter_map(|label| label.take_if(is_crossing)).count() > 0
    }

    fn detach_pages(&mut self, pages: &[PageIndex], person: &Person) -> Result<()> {
        let detached = FxHashSet::from_iter(pages);
        let mut remaining = list_pages(person);
        remaining.retain(|page| !detached.contains(page));
        let subject = self.refer_to(person, &remaining)?;
        let sides = [self.list_subjects(pages, None), self.list_subjects(&remaining, Some(person))];
        if self.remove_crossing_labels(sides, true) {
            // Those labels may have carried the person's label, or joined the remaining pages.
            for page in self.find_medoids(&remaining)? {
                self.add_label(page, subject.clone(), Some(true));
            }
        }
        self.add_label(self.find_medoid(pages)?, subject, Some(false));
        Ok(())
    }

    /// `owner` is given if `pages` are all of that person's.
    fn attach_pages(
        &mut self,
        pages: &[PageIndex],
        owner: Option<&Person>,
        destination: &Person,
    ) -> Result<()> {
        let others = list_pages(destination);
        let sides =
            [self.list_subjects(pages, owner), self.list_subjects(&others, Some(destination))];
        self.remove_crossing_labels(sides, false);
        self.add_label(self.find_medoid(pages)?, self.refer_to(destination, &others)?, Some(true));
        Ok(())
    }

    /// Replaces the person's label and seed in every label, and keeps the seed linked.
    fn replace_tags(&mut self, person: &Person, new_label: &str) {
        let old_subjects = self.list_subjects(&[], Some(person));
        for label in self.existing.iter_mut().flatten() {
            if old_subjects.contains(&label.other) {
                label.other = Subject::Person(new_label.into());
            }
        }
        if let Some(seed) = person.seed.as_ref().filter(|&seed| seed != new_label) {
            self.push_label(Label::person(format!("{}{seed}", Label::SEED_ID_PREFIX), new_label));
        }
    }

    /// Removes the oldest label of each chain that contradicts the added ones.
    fn resolve_contradictions(&mut self) -> Result<Labels> {
        loop {
            let kept = self.existing.iter().positions(Option::is_some).collect_vec();
            match Labels::new(self.existing.iter().flatten().chain(&self.added).cloned().collect())
            {
                Ok(labels) => return Ok(labels),
                Err(Contradiction(chain)) => {
                    self.existing[*kept.get(chain[0]).context("the edit contradicts itself")?] =
                        None;
                }
            }
        }
    }

    /// For each page, the index of its person before the edit.
    fn assign_people(&self) -> Vec<usize> {
        self.assign_pages(self.people.iter().map(Person::pages))
    }

    /// For each page, the index of its cluster under the draft's labels.
    fn assign_clusters(&mut self) -> Result<Vec<usize>> {
        let labels = self.resolve_contradictions()?;
        let clustering = self.analysis.with_labels(&labels, self.threshold)?.cut(self.threshold);
        Ok(self.assign_pages(clustering.clusters().iter().map(|pages| pages.iter().copied())))
    }

    fn assign_pages(&self, clusters: impl Iterator<Item: Iterator<Item = usize>>) -> Vec<usize> {
        let mut assignments = vec![0; self.block.collection().pages.len()];
        for (index, pages) in clusters.enumerate() {
            pages.for_each(|page| assignments[page] = index);
        }
        assignments
    }

    /// Adds labels until the clusters are `expected`. Few edits need any: only people who came from
    /// one cluster, or whom labels link, can affect each other.
    fn enforce_partition(&mut self, expected: &[usize], mut actual: Vec<usize>) -> Result<()> {
        loop {
            // The intersections of an expected and an actual cluster, largest first.
            let pages = (0..expected.len()).map(PageIndex::from);
            let cells =
                pages.into_group_map_by(|page| [expected[page.index()], actual[page.index()]]);
            let cells = cells.iter().sorted_by_key(|(_, pages)| (Reverse(pages.len()), pages[0]));
            let mut largest_cells = [0, 1].map(|_| vec![None; expected.len() + 1]);
            let label_count = self.added.len();
            for (indices, pages) in cells {
                // Two cells of one expected cluster must link, and two of one actual cluster cannot.
                for (side, same) in [true, false].into_iter().enumerate() {
                    let largest = *largest_cells[side][indices[side]].get_or_insert(pages);
                    if largest[0] != pages[0] {
                        let other = self.get_subject(self.find_medoid(largest)?);
                        self.add_label(self.find_medoid(pages)?, other, Some(same));
                    }
                }
            }
            if self.added.len() == label_count {
                return Ok(());
            }
            actual = self.assign_clusters()?;
        }
    }
}
