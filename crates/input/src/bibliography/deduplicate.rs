//! Merges the records of one paper, and gives each paper a unique id.

use itertools::Itertools;
use namesakes_core::{Author, fold_word, stable_hash};
use rustc_hash::{FxHashMap, FxHashSet};

use super::paper::{Paper, Record};

/// Limits the comparisons among records that share a placeholder title or identifier.
const MAX_CANDIDATES_PER_KEY: usize = 16;

struct Entry {
    record: Record,
    /// The title's letters and digits, folded.
    title: String,
    first_surname: Option<u64>,
}

pub fn deduplicate(records: Vec<Record>) -> Vec<Paper> {
    let mut entries: Vec<Entry> = Vec::new();
    let mut indices_by_key = FxHashMap::<u64, Vec<usize>>::default();
    for entry in records.into_iter().map(Entry::new) {
        let keys = entry.list_keys();
        let candidates = keys.iter().filter_map(|key| indices_by_key.get(key));
        let mut candidates = candidates.flat_map(|it| it.iter().rev().take(MAX_CANDIDATES_PER_KEY));
        let duplicate = candidates.find(|&&index| entries[index].is_duplicate(&entry)).copied();
        for key in keys {
            indices_by_key.entry(key).or_default().push(duplicate.unwrap_or(entries.len()));
        }
        match duplicate {
            Some(index) => merge_records(&mut entries[index].record, entry.record),
            None => entries.push(entry),
        }
    }
    let mut ids = FxHashSet::default();
    let assign_id = |entry: Entry| {
        let mut id = entry.select_id();
        while !ids.insert(id.clone()) {
            id = format!("{id}-{}", entry.compute_fingerprint());
        }
        Paper { id, ..entry.record.paper }
    };
    entries.into_iter().map(assign_id).collect()
}

impl Entry {
    fn new(record: Record) -> Self {
        let title =
            record.paper.title.split(|c: char| !c.is_alphanumeric()).map(fold_word).join("");
        let first_author = record.paper.authors.first().and_then(|it| Author::parse(&it.name));
        Self { record, title, first_surname: first_author.map(|author| author.surname_hash()) }
    }

    fn list_keys(&self) -> Vec<u64> {
        let Record { doi, pubmed_id, paper, .. } = &self.record;
        let keys = [doi, pubmed_id, &paper.id, &self.title].into_iter().filter(|it| !it.is_empty());
        keys.map(|key| stable_hash(key.to_lowercase().bytes())).collect()
    }

    /// The chapters of a book can share a DOI, and the rows of two tables an id, so an identifier
    /// alone does not suffice.
    fn is_duplicate(&self, other: &Self) -> bool {
        let compare = |left: &str, right: &str| {
            (!left.is_empty() && !right.is_empty()).then(|| left.eq_ignore_ascii_case(right))
        };
        let (left, right) = (&self.record, &other.record);
        let same_title = self.title == other.title;
        let same_author = self.first_surname == other.first_surname;
        match compare(&left.doi, &right.doi).or(compare(&left.pubmed_id, &right.pubmed_id)) {
            Some(same_identifier) => same_identifier && (same_title || same_author),
            None => {
                same_title
                    && same_author
                    && left.paper.authors.len() == right.paper.authors.len()
                    && compare(&left.paper.id, &right.paper.id) != Some(false)
                    && compare(self.get_year(), other.get_year()) != Some(false)
            }
        }
    }

    fn get_year(&self) -> &str {
        let mut numbers = self.record.paper.year.split(|c: char| !c.is_ascii_digit());
        numbers.find(|number| number.len() == 4).unwrap_or_default()
    }

    fn select_id(&self) -> String {
        let Record { paper, doi, pubmed_id, citation_key, .. } = &self.record;
        let id = [&paper.id, doi, pubmed_id, citation_key].into_iter().find(|id| !id.is_empty());
        id.cloned().unwrap_or_else(|| self.compute_fingerprint())
    }

    /// It starts with a letter, so that a spreadsheet does not read it as a number.
    fn compute_fingerprint(&self) -> String {
        let names = self.record.paper.authors.iter().map(|author| author.name.as_str());
        let parts = [&self.title, self.get_year()].into_iter().chain(names);
        format!("w{:012x}", stable_hash(parts.flat_map(str::bytes)) >> 16)
    }
}

/// Fills the gaps in `kept` from `other`, and takes the fuller spelling of each name.
fn merge_records(kept: &mut Record, other: Record) {
    let Record { paper, doi, pubmed_id, citation_key, .. } = other;
    for (value, other_value) in [
        (&mut kept.paper.id, paper.id),
        (&mut kept.paper.abstract_text, paper.abstract_text),
        (&mut kept.paper.venue, paper.venue),
        (&mut kept.paper.year, paper.year),
        (&mut kept.doi, doi),
        (&mut kept.pubmed_id, pubmed_id),
        (&mut kept.citation_key, citation_key),
    ] {
        if value.is_empty() {
            *value = other_value;
        }
    }
    let (authors, mut other_authors) = (&mut kept.paper.authors, paper.authors);
    // Some databases truncate long lists.
    if other_authors.len() > authors.len() {
        std::mem::swap(authors, &mut other_authors);
    }
    let get_key = |name: &str| Author::parse(name).map(|author| author.key());
    let count_letters = |name: &str| name.matches(char::is_alphabetic).count();
    for (author, other) in authors.iter_mut().zip(other_authors) {
        if get_key(&author.name) != get_key(&other.name) {
            continue;
        }
        if count_letters(&other.name) > count_letters(&author.name) {
            author.name = other.name;
        }
        if author.affiliations.is_empty() {
            author.affiliations = other.affiliations;
        }
        author.orcid = author.orcid.take().or(other.orcid);
    }
}
