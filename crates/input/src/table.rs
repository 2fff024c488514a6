//! A table of pages: records whose headers have been given their meaning.

use std::ops::Range;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use namesakes_core::{Field, Name, Parameter};
use rustc_hash::FxHashMap;

use crate::cell::is_missing;
use crate::column::{Column, Mapping};
use crate::error::{At, Error, Result};
use crate::records::{Records, Shape};

pub struct Table {
    pub records: Records,
    /// Each column with its position among the headers. Of two claims, the better is first.
    claims: Vec<(Column, usize)>,
    /// Empty unless they can serve as ids, which is what WePS keys go by.
    pub ranks_as_ids: Vec<u32>,
    /// Each row's index in the file. Empty if the table is the whole file.
    row_indices: Vec<usize>,
}

impl Table {
    /// Whether a header is one that a table read with `mappings` would use.
    pub fn knows(header: &str, mappings: &[Mapping]) -> bool {
        Column::named(header).is_some() || mappings.iter().any(|mapping| mapping.matches(header))
    }

    pub fn new(records: Records, mappings: &[Mapping]) -> Result<Self> {
        let claims = claims(&records, mappings).at(|| records.path.display())?;
        let mut table = Self { records, claims, ranks_as_ids: Vec::new(), row_indices: Vec::new() };
        table.ranks_as_ids = table.distinct_ranks().unwrap_or_default();
        Ok(table)
    }

    /// Other rows of the same file, whose headers mean the same.
    pub fn with_records(
        &self,
        records: Records,
        row_indices: Vec<usize>,
        ranks_are_ids: bool,
    ) -> Self {
        let mut part =
            Self { records, claims: self.claims.clone(), ranks_as_ids: Vec::new(), row_indices };
        if ranks_are_ids {
            part.ranks_as_ids =
                part.rows().filter_map(|row| parse_rank(part.cell(row, Column::Rank))).collect();
        }
        part
    }

    pub fn path(&self) -> &Path {
        &self.records.path
    }

    pub fn rows(&self) -> Range<usize> {
        self.records.rows()
    }

    pub fn is_response(&self) -> bool {
        self.records.shape == Shape::Response
    }

    pub fn has(&self, column: Column) -> bool {
        self.positions(column).next().is_some()
    }

    pub fn has_content(&self) -> bool {
        let is_content =
            |column| Column::TEXTS.contains(&column) || matches!(column, Column::Field(_));
        self.claims.iter().any(|&(column, _)| is_content(column))
    }

    pub fn has_own_ids(&self) -> bool {
        self.has(Column::Id) || self.has(Column::Path)
    }

    /// Leaves the `id` column unread, so that rows go by their ranks or numbers.
    pub fn drop_ids(&mut self) {
        self.claims.retain(|&(column, _)| column != Column::Id);
        self.ranks_as_ids = self.distinct_ranks().unwrap_or_default();
    }

    pub fn claim(&mut self, column: Column, position: usize) {
        self.claims.push((column, position));
    }

    /// The positions of the headers from which no row takes a cell.
    pub fn unread(&self) -> Vec<usize> {
        let is_read = |position: usize| {
            self.claims.iter().filter(|claim| claim.1 == position).any(|&(column, _)| {
                let serves =
                    |row| self.positions(column).find(|&at| self.records.get(row, at).is_some());
                matches!(column, Column::Field(_))
                    || self.positions(column).next() == Some(position)
                    || self.rows().any(|row| serves(row) == Some(position))
            })
        };
        (0..self.records.headers.len()).filter(|&position| !is_read(position)).collect()
    }

    pub fn positions(&self, column: Column) -> impl Iterator<Item = usize> {
        self.claims.iter().filter(move |claim| claim.0 == column).map(|claim| claim.1)
    }

    /// Empty for `NA` and the like, except in the column of ids.
    pub fn cell(&self, row: usize, column: Column) -> &str {
        let cell = self.positions(column).find_map(|position| self.records.get(row, position));
        cell.filter(|cell| column == Column::Id || !is_missing(cell)).unwrap_or_default()
    }

    /// The row's cells of fields. A field may have several columns.
    pub fn fields(&self, row: usize) -> impl Iterator<Item = (Field, &str)> {
        self.claims.iter().filter_map(move |&(column, position)| match column {
            Column::Field(field) => Some((field, self.records.get(row, position)?)),
            _ => None,
        })
    }

    pub fn rank(&self, row: usize) -> Result<Option<u32>> {
        let cell = self.cell(row, Column::Rank);
        if !is_rank_or_missing(cell) && !self.is_response() {
            let message =
                format!("the rank {cell:?} is not an integer; if the column holds no ranks, give ");
            return Err(Error::malformed(message) + Parameter::IgnoredColumn("rank".into()));
        }
        Ok(parse_rank(cell))
    }

    /// The row's `id`, or else its `path`.
    pub fn own_id(&self, row: usize) -> Option<&str> {
        [Column::Id, Column::Path]
            .into_iter()
            .map(|column| self.cell(row, column))
            .find(|id| !id.is_empty())
    }

    /// The row's own id, or else its `rank` or its number, counting from 1.
    pub fn id(&self, row: usize) -> String {
        let index = self.row_indices.get(row).copied().unwrap_or(row);
        let number = || self.ranks_as_ids.get(row).map_or(index + 1, |&rank| rank as usize);
        self.own_id(row).map_or_else(|| number().to_string(), Into::into)
    }

    /// Each row's rank, if the table has no ids and the ranks tell each name's pages apart.
    fn distinct_ranks(&self) -> Option<Vec<u32>> {
        if self.has_own_ids() {
            return None;
        }
        let ranks: Vec<u32> = self.rows().map(|row| self.rank(row).ok()?).collect::<Option<_>>()?;
        let names = self.rows().map(|row| Name::parse(self.cell(row, Column::Name)));
        let mut numbers = FxHashMap::default();
        let numbered = names.map(|name| {
            let next = numbers.len();
            *numbers.entry(name).or_insert(next)
        });
        numbered.zip(&ranks).all_unique().then_some(ranks)
    }

    /// The file that the row's `path` names.
    pub fn file(&self, row: usize) -> Option<PathBuf> {
        let path = Some(self.cell(row, Column::Path)).filter(|path| !path.is_empty())?;
        Some(resolve_path(self.path(), path))
    }
}

/// A `path` cell is relative to its table, and may come from Windows.
pub fn resolve_path(table_path: &Path, cell: &str) -> PathBuf {
    table_path.with_file_name("").join(cell.replace('\\', "/"))
}

/// In a column with gaps, data frames write whole numbers as `3.0`.
pub fn parse_rank(cell: &str) -> Option<u32> {
    let number = cell.strip_suffix(",0").unwrap_or(cell).parse::<f64>().ok()?;
    (f64::from(number as u32) == number).then_some(number as u32)
}

pub fn is_rank_or_missing(cell: &str) -> bool {
    parse_rank(cell).is_some()
        || is_missing(cell)
        || ["na", "n/a", "nan", "null"].iter().any(|missing| cell.eq_ignore_ascii_case(missing))
}

/// A mapping wins over a column's own header, and that over an alias. Two equal claims are an
/// error, except that a field reads all its columns, and in JSON each record uses the best it has.
fn claims(records: &Records, mappings: &[Mapping]) -> Result<Vec<(Column, usize)>> {
    let mut ranked = Vec::new();
    for (position, header) in records.headers.iter().enumerate() {
        let mapped = mappings.iter().filter(|mapping| mapping.matches(header));
        let mapped = mapped.map(|mapping| (mapping.column, None, position)).collect_vec();
        let is_turned_off = |column| {
            mappings.iter().any(|mapping| mapping.column == column && mapping.header.is_empty())
        };
        match Column::named(header) {
            Some((column, alias)) if mapped.is_empty() && !is_turned_off(column) => {
                ranked.push((column, Some(alias), position));
            }
            _ => ranked.extend(mapped),
        }
    }
    ranked.sort();
    ranked.dedup();
    // An alias is a guess, which neither replaces the text nor fails the table.
    let is_alias = |alias: Option<usize>| alias > Some(0);
    let has_explicit_text =
        ranked.iter().any(|&(column, alias, _)| column == Column::Text && !is_alias(alias));
    let has_content =
        ranked.iter().any(|&(column, ..)| matches!(column, Column::Text | Column::Html));
    ranked.retain(|&(column, alias, position)| match column {
        _ if !is_alias(alias) => true,
        Column::Path => !has_content,
        Column::Html => !has_explicit_text,
        Column::Rank if records.shape != Shape::Response => {
            records.rows().all(|row| is_rank_or_missing(records.cell(row, position)))
        }
        _ => true,
    });
    let is_json = matches!(records.shape, Shape::Objects | Shape::Response);
    let mut claims = Vec::new();
    for rivals in ranked.chunk_by(|a, b| a.0 == b.0) {
        let (column, best, position) = rivals[0];
        let reads_all = is_json || matches!(column, Column::Field(_));
        let is_own = |alias: Option<usize>| alias.map(|alias| alias == 0);
        let takes_first =
            has_explicit_text && is_alias(best) && !matches!(column, Column::Id | Column::Name);
        if let Some(rival) = rivals
            .get(1)
            .filter(|rival| !reads_all && !takes_first && is_own(rival.1) == is_own(best))
        {
            let [first, second] = [position, rival.2].map(|index| &records.headers[index]);
            let header = column.header();
            let message = format!(
                "both {first:?} and {second:?} could be the `{header}` column; rename one, or pick one with "
            );
            return Err(Error::malformed(message) + Parameter::ColumnMapping(Some(header.into())));
        }
        let read = if reads_all { rivals } else { &rivals[..1] };
        claims.extend(read.iter().map(|&(column, _, position)| (column, position)));
    }
    Ok(claims)
}
