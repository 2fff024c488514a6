//! Reads bibliographic exports: BibTeX, RIS, MEDLINE, the JSON of OpenAlex and Crossref, and tables
//! with a row for each paper.

mod bibtex;
mod deduplicate;
mod labels;
mod paper;
mod table;
mod tagged;
mod works;

use std::path::Path;

pub use labels::{format_authorship_id, read_labels};
use paper::Record;
pub use paper::{Authorship, Paper};
pub(crate) use table::is_export;
pub use table::is_known_header;

use crate::column::Mapping;
use crate::error::{At, Result, bail, ensure};
use crate::formats::json::starts_like_json;
use crate::formats::kind::{self, BIBLIOGRAPHY, Format};
use crate::formats::{self, sniff};
use crate::given::Given;
use crate::records::Records;
use crate::text::{Decoded, Encoding, decode_declared};
use crate::unpack::{MAX_UNPACKED_BYTES, unpack};
use crate::warning::{Omissions, Warning};

/// The distinct papers of any number of exports.
#[derive(Debug)]
pub struct Bibliography {
    /// In order of first appearance. Each has at least one author.
    pub papers: Vec<Paper>,
    /// What was skipped or guessed.
    pub warnings: Vec<Warning>,
}

impl Bibliography {
    /// Reads files and frames. The path `-` is standard input. `encoding` applies to files that
    /// are not UTF-8, and `mappings` to tables.
    pub fn read(
        inputs: &[Given],
        encoding: Option<Encoding>,
        mappings: &[Mapping],
    ) -> Result<Self> {
        let mut reader = Reader { mappings, ..Reader::default() };
        for input in inputs {
            match input {
                Given::Path(path) => reader.read_file(path, encoding)?,
                Given::Frame(frame) => reader.read_table(&frame.0)?,
            }
        }
        let Reader { records, mut warnings, skipped, headers, .. } = reader;
        let is_used =
            |it: &&Mapping| it.header.is_empty() || headers.iter().any(|header| it.matches(header));
        if let Some(Mapping { header, .. }) = mappings.iter().find(|mapping| !is_used(mapping)) {
            bail!(Malformed, "no table has the column {header:?}");
        }
        ensure!(!records.is_empty(), Empty, "the input has no paper with an author");
        warnings.extend(skipped.into_skipped());
        Ok(Self { papers: deduplicate::deduplicate(records), warnings })
    }
}

#[derive(Default)]
struct Reader<'a> {
    mappings: &'a [Mapping],
    /// Those of all the tables so far.
    headers: Vec<String>,
    records: Vec<Record>,
    warnings: Vec<Warning>,
    skipped: Omissions,
}

impl Reader<'_> {
    fn read_file(&mut self, path: &Path, encoding: Option<Encoding>) -> Result<()> {
        let get_context = || format!("cannot read {}", path.display());
        let bytes = read_bytes(path).at(get_context)?;
        let bytes = unpack(&bytes, MAX_UNPACKED_BYTES).at(get_context)?;
        let mappings = self.mappings;
        let is_known = |header: &str| is_known_header(header, mappings);
        let format = sniff(&kind::extension(path), &bytes, &is_known);
        let Decoded { text, guessed_encoding } = decode_declared(&bytes, || encoding);
        let is_text = matches!(format, Format::Text | Format::Unknown | BIBLIOGRAPHY);
        let (unit, records) = if is_text && tagged::is_tagged(&text) {
            ("line", tagged::parse_records(&text))
        } else if is_text && bibtex::is_bibtex(&text) {
            ("line", bibtex::parse_records(&text).at(get_context)?)
        } else if starts_like_json(&text) {
            ("record", (1..).zip(works::parse_records(&text).at(get_context)?).collect())
        } else {
            ("row", Vec::new())
        };
        if records.is_empty() {
            ensure!(
                format.is_table() || matches!(format, Format::Text | Format::Unknown),
                Unsupported,
                "{}: expected BibTeX, RIS, MEDLINE, JSON, CSV or .xlsx",
                get_context()
            );
            return self.read_table(&formats::parse_records(&bytes, path, &is_known, encoding)?);
        }
        let items = vec![path.display().to_string()];
        self.warnings
            .extend(guessed_encoding.map(|encoding| Warning::GuessedEncoding { encoding, items }));
        for (number, record) in records {
            self.add_record(record, || format!("{}, {unit} {number}", path.display()));
        }
        Ok(())
    }

    fn read_table(&mut self, table: &Records) -> Result<()> {
        self.warnings.extend(table.warnings.iter().cloned());
        self.headers.extend(table.headers.iter().cloned());
        for (row, record) in table::parse_records(table, self.mappings)?.into_iter().enumerate() {
            self.add_record(record, || table.place(row));
        }
        Ok(())
    }

    fn add_record(&mut self, mut record: Record, get_location: impl Fn() -> String) {
        if record.paper.authors.is_empty() {
            return self.skipped.add("no author who is a person", get_location());
        }
        record.normalise();
        self.records.push(record);
    }
}

fn read_bytes(path: &Path) -> std::io::Result<Vec<u8>> {
    if path != "-" {
        return std::fs::read(path);
    }
    let mut bytes = Vec::new();
    std::io::copy(&mut std::io::stdin(), &mut bytes).map(|_| bytes)
}
