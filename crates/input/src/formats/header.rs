//! Finds a table's header among its first rows.

use std::cmp::Reverse;

/// Whether a header is one that the caller reads.
pub type IsKnown<'a> = &'a (dyn Fn(&str) -> bool + Sync);

/// The header is one of this many first rows, not counting blank ones.
pub const MAX_HEADER_ROW: usize = 100;
/// A cell with more words is data. Hand-set.
const MAX_LABEL_WORDS: usize = 8;
pub const NO_HEADER: &str = "no header found; the first row must name columns such as id, name, url, title, snippet, text, html or path";

#[derive(Clone, Copy)]
pub struct Header {
    /// Its index among the rows.
    pub index: usize,
    /// How many of its cells name a known column.
    pub known_count: usize,
    /// It is the first row, names a known column and spans the table, so nothing was guessed.
    pub is_certain: bool,
}

/// `rows` are the first non-blank rows, each as its non-empty `(column, text)` cells in order.
pub fn find_header(rows: &[Vec<(usize, &str)>], is_known: IsKnown) -> Option<Header> {
    let count_known = |row: &[(usize, &str)]| row.iter().filter(|(_, text)| is_known(text)).count();
    let get_last_column = |row: &Vec<(usize, &str)>| row.last().map(|&(column, _)| column);
    let first_row = rows.first()?;
    let spans_table = rows.iter().all(|row| get_last_column(row) <= get_last_column(first_row));
    let known_count = count_known(first_row);
    if known_count > 0 && spans_table {
        return Some(Header { index: 0, known_count, is_certain: true });
    }
    let is_short =
        |(_, text): &(usize, &str)| text.split_whitespace().nth(MAX_LABEL_WORDS).is_none();
    let candidates = rows.iter().enumerate().filter_map(|(index, row)| {
        let known_count = count_known(row);
        let is_candidate = match (index, known_count) {
            // Unknown labels may still head a column of prose.
            (0, 0) => {
                row.iter().all(|cell| is_short(cell) && cell.1.starts_with(char::is_alphabetic))
            }
            (0, _) => true,
            (_, 0) => false,
            // Below a full first row, a row with a long cell is data, whatever else it holds.
            _ => !spans_table || first_row.len() < row.len() || row.iter().all(is_short),
        };
        is_candidate.then_some(Header { index, known_count, is_certain: false })
    });
    candidates.min_by_key(|header| Reverse(header.known_count))
}
