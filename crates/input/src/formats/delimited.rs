//! CSV and its variants. A valid file with a known header in its first row is read as it stands.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::path::Path;

use csv::{ReaderBuilder, StringRecord};
use itertools::Itertools;

use super::header::{Header, IsKnown, MAX_HEADER_ROW, NO_HEADER, find_header};
use crate::column::Column;
use crate::error::{Error, ErrorKind, Result, ensure};
use crate::records::{Records, Shape};
use crate::warning::Warning;

const SEPARATORS: [u8; 4] = *b",;\t|";
/// The header must be within this prefix of the file.
pub const MAX_PREAMBLE_BYTES: usize = 256 << 10;

pub fn create_builder(separator: u8) -> ReaderBuilder {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    builder
}

#[derive(Clone, Copy)]
pub struct Dialect {
    pub separator: u8,
    /// The header's line number.
    pub line: usize,
    /// Whether non-blank rows precede the header.
    pub has_preamble: bool,
}

/// How the start of a file parses with one separator.
struct Layout {
    separator: u8,
    header: Header,
    /// The header's byte offset.
    offset: usize,
    column_count: usize,
    /// Whether the first rows have one length, of two cells or more.
    is_rectangular: bool,
    /// Whether the row after the header, if there is one, has the header's length.
    fits_next_row: bool,
}

impl Layout {
    fn find(content: &str, is_known: IsKnown) -> Option<Self> {
        let prefix = &content[..content.floor_char_boundary(MAX_PREAMBLE_BYTES)];
        let separators = SEPARATORS
            .into_iter()
            .filter(|&separator| separator == b',' || prefix.contains(char::from(separator)));
        let layouts = separators.filter_map(|separator| Self::new(prefix, separator, is_known));
        layouts.min_by_key(|&Self { header, offset, column_count, is_rectangular, .. }| {
            // Anything below a header with two known columns could be inside a quoted cell.
            let known_offset = if header.known_count > 1 { offset } else { usize::MAX };
            (
                !header.is_certain,
                !is_rectangular,
                known_offset,
                Reverse((header.known_count, column_count)),
                offset,
            )
        })
    }

    fn new(prefix: &str, separator: u8, is_known: IsKnown) -> Option<Self> {
        let records = create_builder(separator).from_reader(prefix.as_bytes()).into_records();
        let records =
            records.flatten().filter(|record| record.iter().any(|cell| !cell.trim().is_empty()));
        let records = records.take(MAX_HEADER_ROW).collect_vec();
        let rows = records.iter().map(|record| {
            // After a padded separator, the reader does not remove a cell's quotes.
            let cells = record.iter().map(|cell| cell.trim().trim_matches('"'));
            cells.enumerate().filter(|(_, text)| !text.is_empty()).collect()
        });
        let header = find_header(&rows.collect_vec(), is_known)?;
        let record = &records[header.index];
        let body =
            prefix.get(record.position()?.byte() as usize..)?.trim_start_matches(['\r', '\n']);
        // The end of the prefix may truncate the last row.
        let complete_rows = records.iter().take(2.max(records.len() - 1));
        Some(Self {
            separator,
            header,
            offset: prefix.len() - body.len(),
            column_count: record.len(),
            is_rectangular: record.len() > 1 && complete_rows.map(StringRecord::len).all_equal(),
            fits_next_row: records
                .get(header.index + 1)
                .is_none_or(|next| next.len() == record.len()),
        })
    }

    /// The dialect, and `content` from the header on.
    fn split<'a>(&self, content: &'a str) -> (Dialect, &'a str) {
        let (preamble, body) = content.split_at(self.offset);
        let line = 1 + count_line_breaks(preamble);
        (Dialect { separator: self.separator, line, has_preamble: self.header.index > 0 }, body)
    }
}

/// For a file whose extension does not say. One known header could be a heading in a text, and a
/// row that starts with `|` is Markdown.
pub fn is_table(prefix: &str, is_known: IsKnown) -> bool {
    let is_table = |layout: Layout| {
        layout.header.known_count > 1
            && (layout.offset == 0 || layout.fits_next_row)
            && !prefix[layout.offset..].starts_with('|')
    };
    matches!(prefix.lines().next(), Some("text" | "path"))
        || Layout::find(prefix, is_known).is_some_and(is_table)
}

pub fn read(content: &str, path: &Path, is_known: IsKnown) -> Result<Records> {
    let layout = Layout::find(content, is_known).ok_or_else(|| Error::malformed(NO_HEADER))?;
    let (dialect, body) = layout.split(content);
    dialect.read(&remove_padding(body, dialect.separator), path)
}

/// The header's byte offset and the dialect, if any run of rows can be parsed on its own.
pub fn find_seekable_dialect(prefix: &str, is_known: IsKnown) -> Option<(usize, Dialect)> {
    let content = prefix.trim_start_matches('\u{feff}');
    let (dialect, body) = Layout::find(content, is_known)?.split(content);
    (body.contains('\n') && !is_padded(body, dialect.separator))
        .then_some((prefix.len() - body.len(), dialect))
}

fn is_padded(body: &str, separator: u8) -> bool {
    let header = body.split(['\r', '\n']).next().unwrap_or_default();
    header.as_bytes().array_windows().contains(&[separator, b' '])
}

/// Removes the spaces between a separator and a cell, which would hide the cell's quotes.
fn remove_padding(body: &str, separator: u8) -> Cow<'_, str> {
    if !is_padded(body, separator) {
        return body.into();
    }
    let separator = char::from(separator);
    let (mut is_quoted, mut is_cell_start) = (false, false);
    let is_kept = |&c: &char| {
        is_quoted ^= c == '"';
        let is_padding = is_cell_start && c == ' ';
        is_cell_start = is_padding || (c == separator && !is_quoted);
        !is_padding
    };
    body.chars().filter(is_kept).collect()
}

impl Dialect {
    /// `body` starts with the header.
    pub fn read(self, body: &str, path: &Path) -> Result<Records> {
        let mut records = self.parse(body, path, true).or_else(|error| {
            // Many programs never quote between tabs.
            if self.separator != b'\t' || error.kind() != ErrorKind::Malformed {
                return Err(error);
            }
            let mut records = self.parse(body, path, false).map_err(|_| error)?;
            records.warnings.push(Warning::LiteralQuotes { path: path.into() });
            Ok(records)
        })?;
        if self.has_preamble {
            records
                .warnings
                .push(Warning::GuessedHeader { path: path.into(), row_number: self.line });
        }
        Ok(records)
    }

    fn parse(self, body: &str, path: &Path, has_quoting: bool) -> Result<Records> {
        let Self { separator, mut line, .. } = self;
        let mut reader =
            create_builder(separator).quoting(has_quoting).from_reader(body.as_bytes());
        let mut record = StringRecord::new();
        reader.read_record(&mut record).map_err(Error::malformed)?;
        let mut records = Records::new(path, Shape::Lines);
        records.headers = record.iter().map(|header| header.trim().into()).collect();
        let column_count = record.len();
        // Some programs omit trailing empty cells. Only a missing label or field is safe to assume.
        let is_required = |header: &str| {
            Column::named(header)
                .is_some_and(|(column, _)| !matches!(column, Column::Person | Column::Field(_)))
        };
        let last_required = records.headers.iter().rposition(|header| is_required(header));

        let mut line_offset = 0;
        while reader.read_record(&mut record).map_err(Error::malformed)? {
            let end = reader.position().byte() as usize;
            let start = record.position().map_or(0, |position| position.byte() as usize);
            let raw = body[start..end].trim_start_matches(['\r', '\n']);
            line += count_line_breaks(&body[line_offset..end - raw.len()]);
            line_offset = end - raw.len();
            ensure!(
                !has_quoting || has_valid_quotes(raw, separator, end == body.len()),
                Malformed,
                "line {line}: a quote is never closed; close it, and write quotes in a cell as \"\""
            );
            if records.is_filler(record.iter().enumerate()) {
                continue;
            }
            let has_surplus = record.iter().skip(column_count).any(|cell| !cell.trim().is_empty());
            ensure!(
                !has_surplus && Some(record.len()) > last_required,
                Malformed,
                "line {line}: the row has {} cells and the header has {column_count}; give every row the same \
                 cells, and put quotes around any that holds {:?}",
                record.len(),
                char::from(separator)
            );
            records.push_typed(line, record.iter().enumerate())?;
        }
        Ok(records)
    }
}

/// Whether each quote that opens a cell is closed at the cell's end, which the `csv` crate does not
/// check. Within one line of CSV, text may follow the closing quote, as it may in Excel.
fn has_valid_quotes(row: &str, separator: u8, is_last_row: bool) -> bool {
    let mut rest = row.trim_end_matches(['\r', '\n']);
    let is_strict = separator == b'\t' || memchr::memchr2(b'\n', b'\r', rest.as_bytes()).is_some();
    if !is_strict && !is_last_row {
        return true;
    }
    loop {
        let is_quoted = rest.starts_with('"');
        // A doubled quote reads as one quoted part ending and the next beginning.
        while let Some(inside) = rest.strip_prefix('"') {
            let Some((_, after)) = inside.split_once('"') else { return false };
            rest = after;
        }
        let (tail, next) = rest.split_once(char::from(separator)).unwrap_or((rest, ""));
        if is_strict && is_quoted && !tail.trim().is_empty() {
            return false;
        }
        if next.is_empty() {
            return true;
        }
        rest = next;
    }
}

fn count_line_breaks(text: &str) -> usize {
    let bytes = text.as_bytes();
    let is_break = |&index: &usize| bytes[index] == b'\n' || bytes.get(index + 1) != Some(&b'\n');
    memchr::memchr2_iter(b'\n', b'\r', bytes).filter(is_break).count()
}
