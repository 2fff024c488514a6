//! Finds the text of a table whose headers do not name it.

use itertools::Itertools;
use namesakes_core::Parameter;

use crate::cell::is_missing;
use crate::column::{Column, Mapping};
use crate::error::{Error, Result};
use crate::table::Table;
use crate::warning::Warning;

/// Names, dates, places and job titles are shorter than a sentence of this many words.
const SENTENCE_WORDS: usize = 7;
/// Scripts without spaces take about this many bytes to a word.
const UNSPACED_WORD_BYTES: usize = 6;
/// Thai is the first of those scripts in Unicode.
const FIRST_UNSPACED: char = '\u{e00}';
/// Enough cells to tell what a column holds.
const SAMPLE: usize = 200;

/// If the table has no more than titles, takes its one column of prose as the text and gives a
/// warning of that.
pub fn adopt_text(table: &mut Table, mappings: &[Mapping]) -> Result<Option<Warning>> {
    let has_text =
        Column::TEXTS.into_iter().any(|column| column != Column::Title && table.has(column));
    if has_text || mappings.iter().any(|mapping| mapping.column == Column::Text) {
        return Ok(None);
    }
    let mut sample = vec![Vec::new(); table.records.headers.len()];
    for (position, cell) in table.rows().flat_map(|row| table.records.cells(row)) {
        if sample[position].len() < SAMPLE && !is_missing(cell) {
            sample[position].push(cell);
        }
    }
    let is_prose = |&position: &usize| {
        sample[position].iter().filter(|cell| is_sentence(cell)).count() * 2
            > sample[position].len()
    };
    let prose = table.unread().into_iter().filter(is_prose).collect_vec();
    let header = |&position: &usize| format!("{:?}", table.records.headers[position]);
    if prose.len() > 1 && !table.is_response() {
        let (path, headers) = (table.path().display(), prose.iter().map(header).join(", "));
        return Err(Error::malformed(format_args!(
            "{path}: any of {headers} could be the text; pick one with "
        )) + Parameter::ColumnMapping(Some("text".into()))
            + ", or none with "
            + Parameter::IgnoredColumn("text".into()));
    }
    let size = |&position: &usize| sample[position].iter().map(|cell| cell.len()).sum::<usize>();
    let Some(position) = prose.into_iter().max_by_key(size) else { return Ok(None) };
    table.claim(Column::Text, position);
    Ok(Some(Warning::GuessedTextColumn { header: table.records.headers[position].clone() }))
}

/// Warns of each column of plain text that has HTML end tags in its first rows.
pub fn find_markup(table: &Table) -> impl Iterator<Item = Warning> {
    let columns = [Column::Title, Column::Snippet, Column::Text];
    let has_markup = |&position: &usize| {
        table.rows().take(SAMPLE).any(|row| table.records.cell(row, position).contains("</"))
    };
    let positions = columns.into_iter().flat_map(|column| table.positions(column));
    positions
        .filter(|_| !table.is_response())
        .filter(has_markup)
        .map(|position| Warning::MarkupInColumn { header: table.records.headers[position].clone() })
}

/// A list of keywords is no sentence, however long.
fn is_sentence(cell: &str) -> bool {
    let words = |part: &str| -> usize {
        let count = |word: &str| {
            if word.contains(|c| c >= FIRST_UNSPACED) {
                word.len().div_ceil(UNSPACED_WORD_BYTES)
            } else {
                1
            }
        };
        part.split_whitespace().take(SENTENCE_WORDS).map(count).sum()
    };
    !cell.starts_with("[\"")
        && !cell.starts_with("['")
        && cell.split([';', '|']).any(|part| words(part) >= SENTENCE_WORDS)
}
