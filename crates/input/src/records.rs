//! The rows that every format of table yields, before its headers mean anything.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::cell::unguard_cell;
use crate::column::plain;
use crate::error::{Result, ensure};
use crate::warning::Warning;

const MAX_ROWS: usize = 20_000_000;

/// The cells of a table, trimmed. They share one buffer, so that a million rows cost little more
/// than their text.
#[derive(Default)]
pub struct Records {
    pub path: PathBuf,
    /// Each column's header. In JSON, every key that some record has.
    pub headers: Vec<String>,
    /// What could be pages but was not read: other sheets, other lists, a row of totals.
    pub passed_over: BTreeSet<String>,
    /// What was guessed or skipped while parsing.
    pub warnings: Vec<Warning>,
    pub shape: Shape,
    text: String,
    /// Each cell's column, and where it ends in `text`.
    cells: Vec<(usize, usize)>,
    /// Each row's place in the file, and where it ends in `cells`.
    rows: Vec<(usize, usize)>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Shape {
    #[default]
    Lines,
    Sheet,
    Frame,
    /// JSON, in which each record has keys of its own.
    Objects,
    /// JSON that wraps its records in a search service's response. Its author is not the user, who
    /// cannot be asked to rename a key.
    Response,
}

impl Records {
    pub fn new(path: &Path, shape: Shape) -> Self {
        Self { path: path.into(), shape, ..Self::default() }
    }

    /// Adds a row of `(column, text)`. `place` is its line, or its number in the sheet or list.
    pub fn push<'a>(
        &mut self,
        place: usize,
        cells: impl IntoIterator<Item = (usize, &'a str)>,
    ) -> Result<()> {
        ensure!(
            self.rows.len() < MAX_ROWS,
            TooLarge,
            "the limit is {MAX_ROWS} rows; split the table"
        );
        self.rows.try_reserve(1)?;
        for (column, text) in cells {
            self.text.try_reserve(text.len())?;
            self.cells.try_reserve(1)?;
            self.text.push_str(text);
            self.cells.push((column, self.text.len()));
        }
        self.rows.push((place, self.cells.len()));
        Ok(())
    }

    /// Removes the rows, and keeps the headers.
    pub fn clear_rows(&mut self) {
        self.text.clear();
        self.cells.clear();
        self.rows.clear();
    }

    /// Each row's line, or its number in the sheet or list.
    pub fn list_locations_mut(&mut self) -> impl Iterator<Item = &mut usize> {
        self.rows.iter_mut().map(|(location, _)| location)
    }

    /// Adds a row as a spreadsheet holds it.
    pub fn push_typed<'a>(
        &mut self,
        place: usize,
        cells: impl Iterator<Item = (usize, &'a str)> + Clone,
    ) -> Result<()> {
        let cells = cells.map(|(column, text)| (column, unguard_cell(text.trim())));
        let cells = cells.filter(|(_, text)| !text.is_empty());
        if self.is_total(cells.clone().map(|(_, text)| text)) {
            self.passed_over.insert("the row of totals".into());
            return Ok(());
        }
        self.push(place, cells)
    }

    /// Whether a row is a spreadsheet's sums. In a narrower table, "Total" may be a page's text.
    pub fn is_total<'a>(&self, cells: impl Iterator<Item = &'a str>) -> bool {
        let mut filled = cells.map(str::trim).filter(|text| !text.is_empty());
        self.headers.len() > 2
            && filled.next().is_some_and(|first| first.eq_ignore_ascii_case("total"))
            && filled.all(|text| !text.contains(char::is_alphabetic))
    }

    /// Whether a row is blank, or repeats the header as happens where files were joined.
    pub fn is_filler<'a>(&self, cells: impl Iterator<Item = (usize, &'a str)>) -> bool {
        let filled =
            cells.map(|(column, text)| (column, text.trim_start_matches('\u{feff}').trim()));
        let mut filled = filled.filter(|(_, text)| !text.is_empty()).peekable();
        let headers = self.headers.iter().map(String::as_str).enumerate();
        filled.peek().is_none() || filled.eq(headers.filter(|(_, header)| !header.is_empty()))
    }

    /// The positions of the rows.
    pub fn rows(&self) -> Range<usize> {
        0..self.rows.len()
    }

    /// The index of the first column with this header, ignoring case, spaces and underscores.
    pub fn find_column(&self, header: &str) -> Option<usize> {
        self.headers.iter().position(|own| plain(own) == plain(header))
    }

    /// A cell, which is empty if the row does not have it.
    pub fn cell(&self, row: usize, column: usize) -> &str {
        self.get(row, column).unwrap_or_default()
    }

    pub fn get(&self, row: usize, column: usize) -> Option<&str> {
        self.cells(row).find(|&(own, _)| own == column).map(|(_, text)| text)
    }

    /// `(column, text)` for each cell that the row has.
    pub fn cells(&self, row: usize) -> impl Iterator<Item = (usize, &str)> {
        let first = row.checked_sub(1).map_or(0, |previous| self.rows[previous].1);
        (first..self.rows[row].1).map(|cell| {
            let start = cell.checked_sub(1).map_or(0, |previous| self.cells[previous].1);
            let (column, end) = self.cells[cell];
            (column, &self.text[start..end])
        })
    }

    /// Where a row is, for messages: `pages.csv, line 7`.
    pub fn place(&self, row: usize) -> String {
        let unit = match self.shape {
            Shape::Lines => "line",
            Shape::Sheet | Shape::Frame => "row",
            Shape::Objects | Shape::Response => "record",
        };
        format!("{}, {unit} {}", self.path.display(), self.rows[row].0)
    }
}
