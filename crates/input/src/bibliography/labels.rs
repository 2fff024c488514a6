//! The user's labels for authorships.

use itertools::Itertools;
use namesakes_core::{Contradiction, Label, Labels};

use crate::cell::is_missing;
use crate::column::plain;
use crate::error::{Error, Result};
use crate::given::Given;
use crate::labels::{HEADERS, LabelTable, is_empty_file};
use crate::records::Records;
use crate::table::parse_rank;
use crate::text::Encoding;

const OUTPUT_HEADERS: [&str; 3] = ["paperid", "position", "label"];

/// The id by which labels refer to an authorship.
pub fn format_authorship_id(paper_id: &str, position: usize) -> String {
    format!("{paper_id}/{position}")
}

/// Reads a table whose rows have `paper_id`, `position` and `label` (or `person`), as in an edited
/// output, or are ordinary labels with the ids of [`format_authorship_id`]. It may have both kinds.
pub fn read_labels(given: &Given, encoding: Option<Encoding>) -> Result<LabelTable> {
    let is_known = |header: &str| {
        HEADERS.iter().chain(&OUTPUT_HEADERS).any(|known| plain(known) == plain(header))
    };
    if given.path().is_some_and(is_empty_file) {
        return Ok(LabelTable::default());
    }
    given.with_records(&is_known, encoding, parse_labels)
}

fn parse_labels(records: &Records) -> Result<LabelTable> {
    let [paper_id, position, label] = OUTPUT_HEADERS.map(|header| records.find_column(header));
    let (Some(paper_id), Some(position), Some(label)) =
        (paper_id, position, label.or(records.find_column("person")))
    else {
        return LabelTable::from_records(records);
    };
    LabelTable::parse_rows(records, |table, cells| {
        let [paper_id, position, label] = [paper_id, position, label].map(|it| &*cells[it]);
        if paper_id.is_empty() && position.is_empty() {
            return table.parse_label(cells);
        }
        if is_missing(label) {
            return Ok(None);
        }
        let position = parse_rank(position).ok_or_else(|| {
            Error::malformed(format_args!("`position` is {position:?}, not an integer"))
        })?;
        Ok(Some(Label::person(format_authorship_id(paper_id, position as usize), label)))
    })
}

impl LabelTable {
    /// The labels of all rows, whatever their names. Fails if they contradict each other.
    pub fn collect_labels(&self) -> Result<Labels> {
        check_labels(self.list_labels().map(|(_, label, location)| (label, location)))
    }

    /// The indices of the rows that `is_replaced` selects. Fails if `answer` contradicts the others.
    pub fn find_replaced_rows(
        &self,
        is_replaced: impl Fn(&Label) -> bool,
        answer: Option<&Label>,
    ) -> Result<Vec<usize>> {
        let (replaced, kept): (Vec<_>, Vec<_>) =
            self.list_labels().partition(|(_, label, _)| is_replaced(label));
        let answer = answer.map(|label| (label.clone(), "this answer".into()));
        check_labels(kept.into_iter().map(|(_, label, location)| (label, location)).chain(answer))?;
        Ok(replaced.into_iter().map(|(row, ..)| row).collect())
    }
}

fn check_labels(located_labels: impl Iterator<Item = (Label, String)>) -> Result<Labels> {
    let (labels, locations): (Vec<_>, Vec<_>) = located_labels.unzip();
    Labels::new(labels).map_err(|Contradiction(chain)| {
        let locations = chain.iter().map(|&index| &locations[index]).join("\n  ");
        Error::malformed(format_args!(
            "contradictory labels; correct or remove one:\n  {locations}"
        ))
    })
}
