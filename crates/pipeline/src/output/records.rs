//! The table with a row for each page.

use namesakes_algorithm::Member;

use super::cell::Cell;
use crate::block::{ClusteredBlock, round_confidence};
use crate::person_ids::PersonIds;

/// The columns before the person id. The report exports these alone.
pub const HEADER: [&str; 9] =
    ["name", "id", "person", "confidence", "keywords", "seed", "label", "title", "url"];

/// One page of one person.
pub type Row = Vec<Cell>;

/// The columns of a [`Row`].
pub fn build_header(person_ids: &PersonIds) -> Vec<&'static str> {
    HEADER.into_iter().chain(["person_id"]).chain(person_ids.get_change_header()).collect()
}

/// The rows in page order.
pub fn build_rows(block: &ClusteredBlock, person_ids: &PersonIds) -> Vec<Row> {
    group_rows_by_page(block, person_ids).into_iter().flatten().collect()
}

/// For an input that is one table: the rows for each input row, with that row's index. A page that
/// the table repeats is repeated here.
pub fn build_aligned_rows(block: &ClusteredBlock, person_ids: &PersonIds) -> Vec<(usize, Row)> {
    let rows = group_rows_by_page(block, person_ids);
    let align = |&(input_row, page): &(usize, usize)| {
        rows[page].iter().map(move |row| (input_row, row.clone()))
    };
    block.sources.rows.iter().flat_map(align).collect()
}

/// Only the baseline `combined` assigns a page to several people.
fn group_rows_by_page(block: &ClusteredBlock, person_ids: &PersonIds) -> Vec<Vec<Row>> {
    let pages = &block.collection().pages;
    let identities = block.assign_ids(person_ids);
    let mut rows = vec![Vec::new(); pages.len()];
    for (person, number) in block.people().iter().zip(1..) {
        let keywords = person.keywords.join("; ");
        for &Member { page, confidence, .. } in &person.members {
            let index = page.index();
            let cells = [
                Cell::from(&block.sources.spellings[index]),
                Cell::from(&pages[index].id),
                Cell::Number(number),
                round_confidence(confidence).map_or(Cell::Empty, Cell::Confidence),
                Cell::from(&keywords),
                person.seed.as_ref().map_or(Cell::Empty, Cell::from),
                person.label.as_ref().map_or(Cell::Empty, Cell::from),
                Cell::from(&pages[index].title),
                Cell::from(&pages[index].url),
                Cell::from(&identities.ids[number - 1]),
            ];
            rows[index].push(
                cells.into_iter().chain(identities.describe_change(index, number - 1)).collect(),
            );
        }
    }
    rows
}
