//! The links between people and documents, under the user's labels.

use std::ops::Range;

use itertools::Itertools;
use namesakes_algorithm::{Link, Page, Status};
use namesakes_input::{LinkLabel, Profile};
use rustc_hash::FxHashMap;

use super::mentions::Mention;
use super::previous::PreviousLinks;
use crate::block::round_confidence;
use crate::output::Cell;

const HEADER: [&str; 10] = [
    "person_id",
    "name",
    "id",
    "status",
    "probability",
    "matched_on",
    "conflicts",
    "excerpt",
    "title",
    "url",
];

/// A person, and a document that mentions their name.
pub struct Candidate {
    pub person: usize,
    pub document: usize,
    /// That the document is about this person, against its being about nobody in the table.
    pub odds: f64,
    pub link: Link,
    pub excerpt: String,
    pub mentions: Vec<Mention>,
    /// The `same` of the user's label, if there is a label.
    pub answer: Option<Option<bool>>,
}

impl Candidate {
    /// Whether the mentions of one of the two are all mentions of the other too.
    fn shares_mentions(&self, other: &Self) -> bool {
        let is_subset = |left: &[Mention], right: &[Mention]| {
            left.iter().all(|mention| right.iter().any(|other| mention.overlaps(other)))
        };
        self.mentions == other.mentions
            || is_subset(&self.mentions, &other.mentions)
            || is_subset(&other.mentions, &self.mentions)
    }

    /// `candidates` are all those of the document. People compete for a mention even if their
    /// names are in different blocks, such as Jim Clark and James Clark.
    fn compute_probability(&self, candidates: &[Self]) -> f64 {
        if let Some(Some(same)) = self.answer {
            return same.into();
        }
        let competitors = candidates.iter().filter(|other| self.shares_mentions(other));
        let get_odds = |candidate: &Self| match candidate.answer.flatten() {
            Some(true) => f64::INFINITY,
            Some(false) => 0.0,
            None => candidate.odds,
        };
        self.odds / (1.0 + competitors.map(get_odds).sum::<f64>())
    }

    /// What agrees with the profile, with the user's confirmation first.
    pub fn list_agreements(&self) -> impl Iterator<Item = &str> {
        self.describe_label(true).into_iter().chain(self.link.matched_on.iter().map(String::as_str))
    }

    /// What contradicts the profile, with the user's rejection first.
    pub fn list_conflicts(&self) -> impl Iterator<Item = &str> {
        self.describe_label(false).into_iter().chain(self.link.conflicts.iter().map(String::as_str))
    }

    fn describe_label(&self, same: bool) -> Option<&'static str> {
        (self.answer == Some(Some(same))).then_some("your label")
    }
}

/// The output of [`link_documents`](super::link_documents).
pub struct LinkTable {
    pub(crate) profiles: Vec<Profile>,
    /// The documents that mention someone.
    pub(crate) pages: Vec<Page>,
    pub(crate) has_own_id: Vec<bool>,
    /// By person, and then by descending probability.
    pub(crate) candidates: Vec<Candidate>,
    pub(super) previous: Option<PreviousLinks>,
    pub(super) document_count: usize,
}

impl LinkTable {
    /// The indices of the people, in the order of their table.
    pub fn list_people(&self) -> Range<usize> {
        0..self.profiles.len()
    }

    /// The column names. `change` is among them only after an earlier output.
    pub fn build_header(&self) -> Vec<&'static str> {
        HEADER.into_iter().chain(self.previous.as_ref().map(|_| "change")).collect()
    }

    /// A row for each document that mentions `person`, the most probable first.
    pub fn build_rows(&self, person: usize) -> Vec<Vec<Cell>> {
        let profile = &self.profiles[person];
        let build_row = |candidate: &Candidate| {
            let Candidate { document, link, excerpt, .. } = candidate;
            let page = &self.pages[*document];
            let cells = [
                Cell::from(&profile.id),
                Cell::from(&profile.name),
                Cell::from(&page.id),
                Cell::from(link.status.to_string()),
                round_confidence(Some(link.probability)).map_or(Cell::Empty, Cell::Confidence),
                Cell::from(candidate.list_agreements().join("; ")),
                Cell::from(candidate.list_conflicts().join("; ")),
                Cell::from(excerpt),
                Cell::from(&page.title),
                Cell::from(&page.url),
            ];
            let document = (page, self.has_own_id[*document]);
            let previous = self.previous.as_ref();
            let change =
                previous.map(|it| it.describe_change(&profile.id, document, excerpt, link.status));
            cells.into_iter().chain(change).collect()
        };
        self.get_candidates(person).iter().map(build_row).collect()
    }

    /// The rows of all the people.
    pub fn build_all_rows(&self) -> Vec<Vec<Cell>> {
        self.list_people().flat_map(|person| self.build_rows(person)).collect()
    }

    /// The totals, on one line.
    pub fn summarise(&self) -> String {
        let counts =
            self.candidates.iter().map(|candidate| candidate.link.status.to_string()).counts();
        let statuses = [Status::Match, Status::Possible, Status::No].map(|it| it.to_string());
        format!(
            "people: {}, documents: {}, {}",
            self.profiles.len(),
            self.document_count,
            statuses.iter().map(|it| format!("{it}: {}", counts.get(it).unwrap_or(&0))).join(", ")
        )
    }

    pub(crate) fn get_candidates(&self, person: usize) -> &[Candidate] {
        let [start, end] = [person, person + 1]
            .map(|bound| self.candidates.partition_point(|candidate| candidate.person < bound));
        &self.candidates[start..end]
    }

    /// Decides every link under `labels`, and returns the locations of those that name no link.
    pub(crate) fn apply_labels(&mut self, labels: Vec<LinkLabel>) -> Vec<String> {
        let get_key = |candidate: &Candidate| (candidate.document, candidate.person);
        self.candidates.sort_unstable_by_key(get_key);
        self.candidates.iter_mut().for_each(|candidate| candidate.answer = None);
        let people: FxHashMap<_, usize> = self.profiles.iter().map(|it| &it.id).zip(0..).collect();
        let mut unused = Vec::new();
        for LinkLabel { person_id, document, same, location, .. } in labels {
            let key = document.zip(people.get(&person_id).copied());
            match key.and_then(|key| self.candidates.binary_search_by_key(&key, get_key).ok()) {
                Some(index) => {
                    let answer = &mut self.candidates[index].answer;
                    *answer = Some(same.or(answer.flatten()));
                }
                None => unused.push(location),
            }
        }
        for candidates in
            self.candidates.chunk_by_mut(|left, right| left.document == right.document)
        {
            for index in 0..candidates.len() {
                let probability = candidates[index].compute_probability(candidates);
                let link = &mut candidates[index].link;
                (link.status, link.probability) =
                    (Status::from_probability(probability), probability);
            }
        }
        self.candidates.sort_by(|left, right| {
            let by_probability = right.link.probability.total_cmp(&left.link.probability);
            left.person.cmp(&right.person).then(by_probability)
        });
        unused
    }
}
