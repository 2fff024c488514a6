//! What was skipped or guessed while reading.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use namesakes_core::{Message, Parameter};

use crate::notice::{examples, first_few};
use crate::text::Encoding;

/// More headers than this would bury the other warnings.
const MAX_LISTED_COLUMNS: usize = 40;

/// Something that the user should check. It converts to a [`Message`], and `Display` gives the
/// command-line spelling.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Warning {
    /// Files, archive records or service replies that gave no page.
    Skipped { reason: String, items: Vec<String> },
    /// Pages that stay in the output without content.
    LeftEmpty { reason: String, items: Vec<String> },
    /// Files that are not valid UTF-8 and declare no other encoding.
    GuessedEncoding { encoding: Encoding, items: Vec<String> },
    /// The header is not the table's first row.
    GuessedHeader { path: PathBuf, row_number: usize },
    /// A tab-separated file is valid only if its quotes are literal.
    LiteralQuotes { path: PathBuf },
    /// No header names the text, so a column of prose is read as it.
    GuessedTextColumn { header: String },
    /// A column that is read as plain text contains HTML tags.
    MarkupInColumn { header: String },
    /// Columns, sheets, lists and rows that are not read.
    Unread { items: Vec<String>, is_name_column_missing: bool },
    /// Rows whose name is not the requested one.
    OtherNames { row_count: usize },
    /// Word orders that were merged into one name.
    ReorderedNames { items: Vec<String> },
    /// The `name` column may hold titles.
    MostNamesHaveOnePage,
    /// The output has a name that the gold labels do not.
    NameNotInGold { name: String },
    /// The gold labels discard every page of a name.
    NameWithoutLabels { name: String },
    /// Labels that differ only in case or Unicode form.
    LookalikeLabels { path: PathBuf, items: Vec<String> },
    /// Pages of the gold labels that are missing from the output.
    MissingPages { missing_count: usize, page_count: usize },
    /// Gold labels and output were joined by row number, with no shared column to verify that.
    JoinedByRowNumber,
}

impl From<Warning> for Message {
    fn from(warning: Warning) -> Self {
        let text = |text: String| Self::from(text);
        match warning {
            Warning::Skipped { reason, items } => text(format!("skipped ({reason}): {}", examples(&items))),
            Warning::LeftEmpty { reason, items } => text(format!("left empty ({reason}): {}", examples(&items))),
            Warning::GuessedEncoding { encoding, items } => {
                let detail = if encoding == Encoding::UTF_8 { " with invalid bytes" } else { "" };
                text(format!("guessed the encoding {}{detail} for {} (", encoding.name(), examples(&items)))
                    + Parameter::Encoding
                    + " overrides it)"
            }
            Warning::GuessedHeader { path, row_number } => text(format!(
                "{}: row {row_number} is read as the header, and the rows above it are skipped",
                path.display()
            )),
            Warning::LiteralQuotes { path } => text(format!(
                "{}: the quotes do not enclose cells, so they are read as text",
                path.display()
            )),
            Warning::GuessedTextColumn { header } => text(format!("the column {header:?} is read as the text")),
            Warning::MarkupInColumn { header } => {
                text(format!("the column {header:?} contains HTML tags, which are read as text ("))
                    + Parameter::ColumnMapping(Some("html".into()))
                    + " parses them)"
            }
            Warning::Unread { items, is_name_column_missing } => {
                let prefix = match is_name_column_missing {
                    true => "a table has no `name` column, so all its rows count as one name; ",
                    false => "",
                };
                text(format!("{prefix}not read: {} (", first_few(&items, MAX_LISTED_COLUMNS)))
                    + Parameter::ColumnMapping(None)
                    + " reads a column)"
            }
            Warning::OtherNames { row_count } => {
                text(format!("skipped {row_count} rows: not the ")) + Parameter::Name + " given"
            }
            Warning::ReorderedNames { items } => text(format!(
                "{}; if they are two names, cluster them from separate files",
                examples(&items)
            )),
            Warning::MostNamesHaveOnePage => {
                "most names have one page; `name` must be the person's name, not the title".into()
            }
            Warning::NameNotInGold { name } => text(format!("skipped {name:?}: the gold labels have no such name")),
            Warning::NameWithoutLabels { name } => text(format!("skipped {name:?}: the gold labels discard all its pages")),
            Warning::LookalikeLabels { path, items } => text(format!(
                "{}: labels that differ only in case or form are scored as different people: {}",
                path.display(),
                examples(&items)
            )),
            Warning::MissingPages { missing_count, page_count } => text(format!(
                "the output is missing {missing_count} of the {page_count} gold pages; those of each name are scored as one cluster"
            )),
            Warning::JoinedByRowNumber => {
                "pages are joined by row number, which is wrong if the rows were reordered; give both sides an `id` or a `url` column".into()
            }
        }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        Message::from(self.clone()).fmt(formatter)
    }
}

/// Items that were omitted, grouped by reason, so that each reason gives one warning.
#[derive(Default)]
pub struct Omissions(BTreeMap<String, Vec<String>>);

impl Omissions {
    pub fn add(&mut self, reason: impl Into<String>, item: impl ToString) {
        self.0.entry(reason.into()).or_default().push(item.to_string());
    }

    pub fn into_skipped(self) -> impl Iterator<Item = Warning> {
        self.0.into_iter().map(|(reason, items)| Warning::Skipped { reason, items })
    }

    pub fn into_left_empty(self) -> impl Iterator<Item = Warning> {
        self.0.into_iter().map(|(reason, items)| Warning::LeftEmpty { reason, items })
    }
}
