//! Disjoint sets of authorships that refuse a union that would violate a constraint.

use itertools::Itertools;
use namesakes_core::{Label, Labels, Subject};
use rustc_hash::{FxHashMap, FxHashSet};

use super::blocking::Block;
use super::name_form::NameForm;
use super::rows::Row;

#[derive(Default)]
pub struct Cluster<'a> {
    pub rows: Vec<usize>,
    /// Several only if the user's labels have joined them.
    pub orcids: Vec<&'a str>,
    pub label: Option<&'a str>,
    /// The user's cannot-links that end here. Two clusters that share one stay apart.
    pub denials: Vec<usize>,
    /// Nobody is two authors of one paper.
    papers: FxHashSet<usize>,
    forms: Vec<&'a NameForm>,
}

pub struct Clusters<'a> {
    /// For each row, the index of its cluster.
    indices: Vec<usize>,
    clusters: Vec<Cluster<'a>>,
    /// The ids in the labels that no row has.
    pub missing_ids: Vec<&'a str>,
}

impl<'a> Clusters<'a> {
    /// Applies the user's labels, and then the ORCIDs where they agree with those.
    pub fn new(rows: &[Row<'a>], blocks: &[Block<'a>], labels: &'a Labels) -> Self {
        let create_singleton = |(index, row): (usize, &Row<'a>)| Cluster {
            rows: vec![index],
            orcids: Vec::from_iter(row.author.orcid.as_deref()),
            papers: FxHashSet::from_iter([row.paper_index]),
            ..Cluster::default()
        };
        let clusters = rows.iter().enumerate().map(create_singleton).collect();
        let mut sets =
            Self { indices: (0..rows.len()).collect(), clusters, missing_ids: Vec::new() };
        for member in blocks.iter().flat_map(|block| &block.members) {
            sets.clusters[member.row].forms.push(member.form);
        }
        if !labels.all().is_empty() {
            sets.apply_labels(rows, labels.all());
        }
        let mut first_rows = FxHashMap::default();
        for (index, row) in rows.iter().enumerate() {
            let Some(orcid) = &row.author.orcid else { continue };
            let ends = [*first_rows.entry(orcid).or_insert(index), index];
            if !sets.get(ends[0]).has_cannot_link(sets.get(index)) {
                sets.unite(ends);
            }
        }
        sets
    }

    fn apply_labels(&mut self, rows: &[Row], labels: &'a [Label]) {
        let mut nodes: FxHashMap<_, _> =
            rows.iter().map(|row| Subject::Page(row.format_id())).zip(0..).collect();
        for (index, label) in labels.iter().enumerate() {
            let other_text = match &label.other {
                Subject::Page(text) | Subject::Person(text) => text,
            };
            let mut ends = label.ends().into_iter().zip([&label.page, other_text]);
            // A person, or a row that is gone, is a cluster without rows, so chains through it hold.
            let ends = std::array::from_fn(|_| {
                let (subject, text) = ends.next().expect("a label has two ends");
                let is_person = matches!(subject, Subject::Person(_));
                *nodes.entry(subject).or_insert_with(|| {
                    self.missing_ids.extend((!is_person).then_some(text.as_str()));
                    self.indices.push(self.clusters.len());
                    let (rows, label) = (vec![self.clusters.len()], is_person.then_some(&**text));
                    self.clusters.push(Cluster { rows, label, ..Cluster::default() });
                    self.clusters.len() - 1
                })
            });
            match label.same {
                Some(true) => self.unite(ends),
                Some(false) => {
                    ends.iter()
                        .for_each(|&end| self.clusters[self.indices[end]].denials.push(index));
                }
                None => {}
            }
        }
        for cluster in &mut self.clusters {
            cluster.rows.retain(|&node| node < rows.len());
        }
    }

    pub fn get_index(&self, row: usize) -> usize {
        self.indices[row]
    }

    pub fn get(&self, row: usize) -> &Cluster<'a> {
        &self.clusters[self.indices[row]]
    }

    pub fn can_unite(&self, ends: [usize; 2]) -> bool {
        let [left, right] = ends.map(|row| self.get(row));
        // ORCIDs or labels may have put contradicting forms in one cluster. Either then fits it.
        let list_distinct = |own: &Cluster<'a>, other: &Cluster<'a>| {
            own.forms.iter().copied().filter(|form| !other.forms.contains(form)).collect_vec()
        };
        let mut pairs =
            list_distinct(left, right).into_iter().cartesian_product(list_distinct(right, left));
        !left.has_cannot_link(right) && !pairs.any(|(left, right)| left.contradicts(right))
    }

    /// Whether no constraint separates any two of the distinct clusters of `rows`.
    pub fn can_unite_all(&self, rows: &[usize]) -> bool {
        // Most clusters differ only in their papers, so few pairs need to be compared.
        let distinct = rows.iter().copied().unique_by(|&row| {
            let Cluster { forms, orcids, label, .. } = self.get(row);
            (forms, orcids, label)
        });
        rows.iter().flat_map(|&row| &self.get(row).papers).all_unique()
            && rows.iter().flat_map(|&row| &self.get(row).denials).all_unique()
            && distinct.array_combinations().all(|ends| self.can_unite(ends))
    }

    /// Unites the clusters of two rows, whatever the constraints.
    pub fn unite(&mut self, ends: [usize; 2]) {
        let mut indices = ends.map(|row| self.indices[row]);
        indices.sort_by_key(|&index| self.clusters[index].rows.len());
        let Ok([source, target]) = self.clusters.get_disjoint_mut(indices) else { return };
        let source = std::mem::take(source);
        source.rows.iter().for_each(|&row| self.indices[row] = indices[1]);
        target.rows.extend(source.rows);
        extend_set(&mut target.orcids, source.orcids);
        target.label = target.label.or(source.label);
        target.denials.extend(source.denials);
        target.papers.extend(source.papers);
        extend_set(&mut target.forms, source.forms);
    }
}

fn extend_set<T: PartialEq>(set: &mut Vec<T>, mut items: Vec<T>) {
    items.retain(|item| !set.contains(item));
    set.append(&mut items);
}

impl Cluster<'_> {
    pub fn has_cannot_link(&self, other: &Self) -> bool {
        let have_orcids = !self.orcids.is_empty() && !other.orcids.is_empty();
        (have_orcids && !self.orcids.iter().any(|orcid| other.orcids.contains(orcid)))
            || self.label.zip(other.label).is_some_and(|(left, right)| left != right)
            || self.denials.iter().any(|denial| other.denials.contains(denial))
            || !self.papers.is_disjoint(&other.papers)
    }
}
