//! Indexes a CSV file, and parses any of its rows.

use std::fs::File;
use std::io::{Seek, SeekFrom};
use std::iter::{once, zip};
use std::path::Path;

use csv::StringRecord;

use super::index::{Entry, Index, IndexBuilder, Span};
use crate::cell::unguard_cell;
use crate::column::Column;
use crate::error::Result;
use crate::formats::delimited::{Dialect, create_builder, find_seekable_dialect};
use crate::options::Options;
use crate::records::Records;
use crate::table::Table;

const LINE_BREAKS: [char; 2] = ['\r', '\n'];

pub struct DelimitedSyntax {
    dialect: Dialect,
    /// As it is written, without the line terminator.
    header: String,
}

impl DelimitedSyntax {
    pub fn scan_file(
        mut file: File,
        prefix: &[u8],
        path: &Path,
        options: &Options,
    ) -> Option<(Self, Index)> {
        let text = prefix.utf8_chunks().next()?.valid();
        let (start, dialect) = find_seekable_dialect(text, &|header| options.knows(header))?;
        let offset = file.seek(SeekFrom::Start(start as u64)).ok()?;
        let mut reader =
            create_builder(dialect.separator).buffer_capacity(1 << 16).from_reader(file);
        let mut record = StringRecord::new();
        reader.read_record(&mut record).ok()?;
        let header = text.get(start..start + reader.position().byte() as usize)?;
        let columns = Table::new(dialect.read(header, path).ok()?, &options.columns).ok()?;
        let name_column = columns.positions(Column::Name).next()?;
        let rank_column = columns.positions(Column::Rank).next();

        let mut builder = IndexBuilder::default();
        while reader.read_record(&mut record).ok()? {
            if columns.records.is_filler(record.iter().enumerate()) {
                continue;
            }
            // Between tabs, only the whole file tells whether a quote opens a cell of several lines.
            let is_ambiguous =
                dialect.separator == b'\t' && record.as_slice().contains(['\n', '\t']);
            if is_ambiguous || columns.records.is_total(record.iter()) {
                return None;
            }
            let get_cell = |column| record.get(column).map(|cell| unguard_cell(cell.trim()));
            let position = record.position()?;
            builder.add_entry(Entry {
                bytes: offset + position.byte()..offset + reader.position().byte(),
                line_offset: position.line() - 1,
                name: get_cell(name_column)?,
                ranks: once(rank_column.and_then(get_cell).unwrap_or_default()),
                has_new_header: false,
            })?;
        }
        let header = header.trim_end_matches(LINE_BREAKS).into();
        Some((Self { dialect, header }, builder.build()?))
    }

    /// `texts` are the contents of `spans`. Rows and errors get their line numbers in the file.
    pub fn parse_spans(&self, spans: &[Span], texts: &[String], path: &Path) -> Result<Records> {
        let trimmed = texts.iter().map(|text| text.trim_matches(LINE_BREAKS));
        let content = once(&*self.header).chain(trimmed).collect::<Vec<_>>().join("\n");
        let mut records = self.dialect.read(&content, path).or_else(|error| {
            zip(spans, texts).try_for_each(|(span, text)| self.check_span(span, text, path))?;
            Err(error)
        })?;
        let mut locations = records.list_locations_mut();
        for (span, text) in zip(spans, texts) {
            let (line, mut first_location) = (self.find_line(span, text), None);
            for location in locations.by_ref().take(span.row_count as usize) {
                *location = line + (*location - *first_location.get_or_insert(*location));
            }
        }
        drop(locations);
        Ok(records)
    }

    /// Parses one span alone, so that an error has its line number in the file.
    fn check_span(&self, span: &Span, text: &str, path: &Path) -> Result<()> {
        let line = self.find_line(span, text) - self.header.lines().count();
        let content = [&self.header, text.trim_matches(LINE_BREAKS)].join("\n");
        Dialect { line, ..self.dialect }.read(&content, path).map(drop)
    }

    /// The line of the span's first row. `text` may start with blank lines, or the LF of a CRLF.
    fn find_line(&self, span: &Span, text: &str) -> usize {
        let leading = text.chars().take_while(|it| LINE_BREAKS.contains(it));
        self.dialect.line + span.line_offset as usize + leading.filter(|&it| it == '\n').count()
    }
}
