//! What a user compares to decide whether an authorship is a person's.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;
use namesakes_core::stable_hash;
use rustc_hash::FxHashSet;

use super::resolver::BlockedRows;
use super::rows::{MAX_COAUTHORS, Row};

/// A profile lists the most frequent values of each field, until they have this length.
const MAX_PROFILE_FIELD_BYTES: usize = 60;
const FIELDS: [&str; 3] = ["coauthors", "affiliation", "venue"];

/// A value of one of [`FIELDS`].
#[derive(Clone, Copy)]
struct Feature<'a> {
    field: &'static str,
    /// Equal for all the spellings of a coauthor.
    key: u64,
    text: &'a str,
}

pub struct Evidence<'a> {
    rows: &'a [Row<'a>],
    /// For each row, the [`Spelling::key`](super::rows::Spelling::key) of its name.
    name_keys: Vec<u64>,
}

impl<'a> Evidence<'a> {
    pub fn new(input: &BlockedRows<'a>) -> Self {
        let mut name_keys = vec![0; input.rows.len()];
        for spelling in input.spellings {
            spelling.rows.iter().for_each(|&row| name_keys[row] = spelling.key);
        }
        Self { rows: input.rows, name_keys }
    }

    /// The rows of the paper of `row`.
    pub fn get_paper_rows(&self, row: usize) -> Range<usize> {
        let Row { paper, author, .. } = self.rows[row];
        let start = row - paper.authors.partition_point(|other| other.position < author.position);
        start..start + paper.authors.len()
    }

    /// The coauthors, affiliations and venue of `row` that one of `others` has too.
    pub fn list_shared_values(&self, row: usize, others: &[usize]) -> Vec<&'a str> {
        let features = others.iter().flat_map(|&other| self.list_features(other));
        let keys: FxHashSet<_> = features.map(|feature| feature.key).collect();
        let shared = self.list_features(row).filter(|feature| keys.contains(&feature.key));
        shared.map(|feature| feature.text).collect()
    }

    /// The most frequent values of each field among `rows`, as `(field, values)`.
    pub fn summarize_rows(&self, rows: &[usize]) -> Vec<(&'static str, String)> {
        let features = rows.iter().flat_map(|&row| self.list_features(row)).collect_vec();
        let counts = features.iter().counts_by(|feature| feature.key);
        let distinct = features.iter().unique_by(|feature| feature.key);
        let ranked = distinct.sorted_by_key(|feature| Reverse(counts[&feature.key])).collect_vec();
        let join_values = |field| {
            let values = ranked.iter().filter(|feature| feature.field == field);
            let mut length = 0;
            let mut texts = values.map(|feature| feature.text).take_while_inclusive(|text| {
                length += text.len();
                length < MAX_PROFILE_FIELD_BYTES
            });
            (field, texts.join("; "))
        };
        FIELDS.map(join_values).into()
    }

    fn list_features(&self, row: usize) -> impl Iterator<Item = Feature<'a>> {
        let [coauthors, affiliation, venue] = FIELDS;
        let Row { paper, author, .. } = self.rows[row];
        let others = self.get_paper_rows(row).filter(move |&other| other != row);
        let names = others.take(MAX_COAUTHORS).map(move |other| Feature {
            field: coauthors,
            key: self.name_keys[other],
            text: &self.rows[other].author.name,
        });
        let values = author.affiliations.iter().map(move |text| (affiliation, text));
        let values = values.chain([(venue, &paper.venue)]).filter(|(_, text)| !text.is_empty());
        names.chain(values.map(|(field, text)| Feature {
            field,
            key: stable_hash(text.to_lowercase().bytes()),
            text,
        }))
    }
}
