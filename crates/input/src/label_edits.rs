//! Edits the text of a labels file, and leaves every other row and cell as it was.

use std::ops::Range;

use itertools::{Itertools, iproduct};
use namesakes_core::{Label, Subject};
use rustc_hash::FxHashMap;

use crate::cell::{guard_cell, unguard_cell};
use crate::error::{Error, Result};
use crate::labels::{HEADERS, LabelTable, find_column};
use crate::text::{Encoding, decode_declared};

const SEPARATORS: [u8; 4] = *b",;\t|";
const BOM: &str = "\u{feff}";

/// A change to a [`LabelTable`].
#[derive(Default)]
pub struct LabelChange {
    /// Row indices.
    pub removed: Vec<usize>,
    /// The new `person`, by row index.
    pub renamed: FxHashMap<usize, String>,
    /// New rows as `(header, cell)` pairs. A header that the file does not have is added.
    pub added: Vec<Vec<(&'static str, String)>>,
}

/// A record of the file, from the header on.
struct Record {
    /// Without the line terminator.
    span: Range<usize>,
    cells: csv::StringRecord,
    is_header: bool,
    /// Its index in the table. A row of totals has none.
    row: Option<usize>,
}

impl LabelChange {
    /// Adds a row for `label`, which refers to pages by their [`LabelIds`](crate::LabelIds).
    pub fn add_label(&mut self, name: &str, Label { page, other, same }: &Label) {
        let answer = same.map_or("unsure", |same| if same { "yes" } else { "no" });
        let cells = match other {
            Subject::Person(person) => [name, page, person, "", answer],
            Subject::Page(other_id) => [name, page, "", other_id, answer],
        };
        self.added.push(HEADERS.into_iter().zip(cells.map(String::from)).collect());
    }

    /// Applies the change to `content`, the CSV or TSV file that `table` was read from. The result
    /// is UTF-8. An empty file gets a header, with `default_separator`.
    pub fn apply(
        &self,
        table: &LabelTable,
        content: &[u8],
        encoding: Option<Encoding>,
        default_separator: u8,
    ) -> Result<String> {
        if content.is_empty() {
            let header = HEADERS.join(&char::from(default_separator).to_string()) + "\n";
            let mut table = table.clone();
            table.headers = HEADERS.map(String::from).into();
            return self.apply(&table, header.as_bytes(), encoding, default_separator);
        }
        let text = decode_declared(content, || encoding).text;
        let (separator, records) = iproduct!([true, false], SEPARATORS)
            .find_map(|(quoting, separator)| {
                Some((separator, locate_records(table, &text, separator, quoting)?))
            })
            .ok_or_else(|| {
                Error::malformed("the labels file cannot be edited; save it as plain CSV")
            })?;
        let header_end = records[0].span.end;
        let newline = if text[header_end..].starts_with("\r\n") { "\r\n" } else { "\n" };

        let added_headers = self.added.iter().flatten().map(|&(header, _)| header).unique();
        let missing_headers = added_headers
            .filter(|header| find_column(&table.headers, header).is_none())
            .collect_vec();
        let headers =
            table.headers.iter().map(String::as_str).chain(missing_headers.clone()).collect_vec();

        // Excel reads a file as UTF-8 only if it starts with a BOM.
        let mut output = String::from(if text.as_bytes() == content { "" } else { BOM });
        let mut copied_end = 0;
        for Record { span, cells, is_header, row } in &records {
            output += &text[copied_end..span.start];
            copied_end = span.end;
            if row.is_some_and(|row| self.removed.contains(&row)) {
                let terminator =
                    ["\r\n", "\n", "\r"].into_iter().find(|end| text[span.end..].starts_with(end));
                copied_end += terminator.map_or(0, str::len);
                continue;
            }
            match row.and_then(|row| self.renamed.get(&row)).zip(find_column(&headers, "person")) {
                Some((person, column)) => {
                    let (person, mut cells) = (guard_cell(person), cells.iter().collect_vec());
                    cells[column] = &person;
                    output += &format_record(&cells, separator);
                }
                None => output += &text[span.clone()],
            }
            if !missing_headers.is_empty() {
                for header in &headers[cells.len().min(headers.len())..] {
                    output.push(separator.into());
                    output += if *is_header { header } else { "" };
                }
            }
        }
        output += &text[copied_end..];
        for row in &self.added {
            if !output.ends_with(['\n', '\r']) {
                output += newline;
            }
            let mut cells = vec![Default::default(); headers.len()];
            for (header, cell) in row {
                cells[find_column(&headers, header).expect("it was added")] = guard_cell(cell);
            }
            output += &(format_record(&cells, separator) + newline);
        }
        Ok(output)
    }
}

/// Finds the header and each row of `table` in `text`. `None` if this is not the file's dialect.
fn locate_records(
    table: &LabelTable,
    text: &str,
    separator: u8,
    quoting: bool,
) -> Option<Vec<Record>> {
    // Quotes remain after a separator that is padded with a space.
    let normalize = |cell: &str| unguard_cell(cell.trim().trim_matches('"').trim()).to_owned();
    let label_columns = HEADERS.map(|header| find_column(&table.headers, header));
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).quoting(quoting).has_headers(false).flexible(true);
    let mut reader = builder.from_reader(text.as_bytes());
    let mut rows = table.list_cells().enumerate().peekable();
    let (mut records, mut cells, mut end) = (Vec::new(), csv::StringRecord::new(), 0);
    while reader.read_record(&mut cells).ok()? {
        let start = std::mem::replace(&mut end, reader.position().byte() as usize);
        let line = text[start..end].trim_start_matches(['\r', '\n']);
        let span = end - line.len()..end - line.len() + line.trim_end_matches(['\r', '\n']).len();
        let is_header =
            cells.iter().map(normalize).eq(table.headers.iter().map(|header| normalize(header)));
        if !is_header && records.is_empty() {
            continue;
        }
        let row = rows.next_if(|(_, expected)| {
            label_columns.iter().flatten().all(|&column| {
                normalize(cells.get(column).unwrap_or_default()) == normalize(&expected[column])
            })
        });
        records.push(Record {
            span,
            cells: cells.clone(),
            is_header,
            row: row.map(|(index, _)| index),
        });
    }
    (!records.is_empty() && rows.next().is_none()).then_some(records)
}

/// One record, without a line terminator.
fn format_record(cells: &[impl AsRef<str>], separator: u8) -> String {
    let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
    writer.write_record(cells.iter().map(AsRef::as_ref)).expect("writing to memory cannot fail");
    let bytes = writer.into_inner().expect("writing to memory cannot fail");
    String::from_utf8_lossy(&bytes[..bytes.len() - 1]).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn apply_change(content: impl AsRef<[u8]>, change: &LabelChange) -> String {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("labels.csv");
        std::fs::write(&path, &content).unwrap();
        let encoding = "windows-1252".parse().ok();
        let table = LabelTable::read(&path, encoding).unwrap();
        change.apply(&table, content.as_ref(), encoding, b',').unwrap()
    }

    #[test]
    fn keeps_titles_totals_formulas_quotes_and_line_endings() {
        let content = "\u{feff}May review\r\n\r\nid;person;same;note\r\n\"a\";Vet;;=2*3\r\nb;Vet;no;\"x\r\ny\"\r\nc;Chef;; -7\r\nTotal;;;-1";
        assert_eq!(apply_change(content, &LabelChange::default()), content);

        let renamed = FxHashMap::from_iter([(2, "=Cook; baker".into())]);
        let mut change = LabelChange { removed: vec![1], renamed, ..LabelChange::default() };
        change.add_label("Ida Roos", &Label::pair("d", "a", None));
        let expected = "\u{feff}May review\r\n\r\nid;person;same;note;name;other_id\r\n\"a\";Vet;;=2*3;;\r\nc;\"'=Cook; baker\";; -7;;\r\nTotal;;;-1;;\r\nd;;unsure;;Ida Roos;a\r\n";
        assert_eq!(apply_change(content, &change), expected);
    }

    #[test]
    fn extends_a_repeated_header_and_starts_an_empty_file() {
        let mut change = LabelChange::default();
        change.add_label("N", &Label::person("c", "P"));
        assert_eq!(apply_change("", &change), "name,id,person,other_id,same\nN,c,P,,yes\n");
        let header = "id\tperson\tname\tother_id\tsame\n";
        assert_eq!(
            apply_change("id\tperson\na\tP\nid\tperson\nb\tP\n", &change),
            format!("{header}a\tP\t\t\t\n{header}b\tP\t\t\t\nc\tP\tN\t\tyes\n")
        );
    }

    #[test]
    fn converts_a_legacy_encoding_to_utf8_with_a_bom() {
        let output = apply_change(b"id,person\na,Zo\xeb\n", &LabelChange::default());
        assert_eq!(output, "\u{feff}id,person\na,Zoë\n");
    }
}
