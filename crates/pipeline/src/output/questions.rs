//! Questions as rows of a labels table, whose `same` the user fills in.

use itertools::Itertools;
use namesakes_algorithm::{PageIndex, Question};
use namesakes_input::LabelChange;

use super::cell::Cell;
use crate::block::{ClusteredBlock, join_fields};
use crate::error::Result;
use crate::escape::replace_control_codes;
use crate::label_file::LabelFile;

/// The columns of a [`Row`].
pub const HEADER: [&str; 12] = [
    "name",
    "id",
    "other_id",
    "same",
    "title",
    "other_title",
    "excerpt",
    "other_excerpt",
    "fields",
    "other_fields",
    "url",
    "other_url",
];

/// One pair of pages.
pub type Row = [Cell; HEADER.len()];

/// Up to `count` questions, the most useful first.
pub fn build_rows(block: &ClusteredBlock, count: usize) -> Result<Vec<Row>> {
    let pages = &block.collection().pages;
    let format_fields = |page: PageIndex| {
        let fields = join_fields(&pages[page]);
        fields.iter().map(|(field, values)| format!("{field}: {values}")).join("\n")
    };
    let excerpts = block.analysis.excerpts();
    let build_row = |Question { pages: [page, other], .. }| {
        [
            Cell::from(&block.sources.spellings[page.index()]),
            Cell::from(block.label_ids().get(page.index())),
            Cell::from(block.label_ids().get(other.index())),
            Cell::Empty,
            Cell::from(&pages[page].title),
            Cell::from(&pages[other].title),
            Cell::from(&excerpts[page]),
            Cell::from(&excerpts[other]),
            Cell::from(format_fields(page)),
            Cell::from(format_fields(other)),
            Cell::from(&pages[page].url),
            Cell::from(&pages[other].url),
        ]
    };
    let questions = block.analysis.questions(block.threshold, count);
    Ok(questions.map_err(|error| block.wrap_error(error))?.into_iter().map(build_row).collect())
}

/// Adds to `file` the `rows` whose pair it does not list yet, and returns their number.
pub fn append_rows(file: &mut LabelFile, rows: &[Row]) -> Result<usize> {
    let _lock = file.lock()?;
    file.reload()?;
    let (listed_pairs, mut change) = (file.table.list_pairs(), LabelChange::default());
    for row in rows {
        let cells = row.each_ref().map(Cell::to_text);
        let [name, id, other_id, ..] = &cells;
        if !listed_pairs.contains(name, [id, other_id]) {
            let cells = cells.iter().map(|cell| replace_control_codes(cell).into_owned());
            change.added.push(HEADER.into_iter().zip(cells).collect());
        }
    }
    if !change.added.is_empty() {
        file.write(&file.render_change(&change)?)?;
    }
    Ok(change.added.len())
}
