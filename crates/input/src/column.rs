//! The columns that we read, and the headers that name them.

use std::str::FromStr;

use itertools::Itertools;
use namesakes_core::Field;

use crate::error::{Error, Result, bail};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Column {
    Id,
    Name,
    Rank,
    Url,
    Title,
    Snippet,
    Text,
    Html,
    Path,
    Links,
    Person,
    Field(Field),
}

/// Each column's own header, then its aliases. Fields declare theirs themselves.
const HEADERS: [(Column, &str, &[&str]); 11] = [
    (Column::Id, "id", &["pageid", "docid", "documentid"]),
    (Column::Name, "name", &["query", "searchquery", "searchterm", "fullname", "personname"]),
    (Column::Rank, "rank", &["position"]),
    (Column::Url, "url", &["link", "href", "uri"]),
    (Column::Title, "title", &["headline", "pagetitle"]),
    (Column::Snippet, "snippet", &["description", "summary", "abstract"]),
    (Column::Text, "text", &["body", "content", "contents", "fulltext"]),
    (Column::Html, "html", &["rawhtml"]),
    (Column::Path, "path", &["file", "filename", "filepath"]),
    (Column::Links, "links", &[]),
    (Column::Person, "person", &["cluster", "entity"]),
];

impl Column {
    /// Those that give a page words.
    pub const TEXTS: [Self; 5] = [Self::Title, Self::Snippet, Self::Text, Self::Html, Self::Path];

    fn declared() -> impl Iterator<Item = (Self, &'static str, &'static [&'static str])> {
        let fields =
            Field::ALL.iter().map(|&field| (Self::Field(field), field.name, field.aliases));
        HEADERS.into_iter().chain(fields)
    }

    /// The column that a header names, with 0 for its own header and from 1 up for its aliases.
    pub fn named(header: &str) -> Option<(Self, usize)> {
        let header = plain(header);
        Self::declared().find_map(|(column, own, aliases)| {
            let alias = || aliases.iter().position(|&alias| alias == header).map(|at| at + 1);
            Some((column, if own == header { 0 } else { alias()? }))
        })
    }

    pub fn header(self) -> &'static str {
        Self::declared().find(|&(column, ..)| column == self).map_or("", |(_, own, _)| own)
    }
}

/// A header in lower case and without what parts its words. Any cell is tried as a header, so a
/// long one is cut short.
pub fn plain(header: &str) -> String {
    let letters = header.chars().filter(|c| !matches!(c, '_' | '-') && !c.is_whitespace());
    letters.take(100).flat_map(char::to_lowercase).collect()
}

/// Says which column or field a header holds. It is parsed from `FIELD=HEADER`, and `FIELD=` says
/// that no header holds it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mapping {
    pub(crate) column: Column,
    pub(crate) header: String,
}

impl Mapping {
    pub(crate) fn matches(&self, header: &str) -> bool {
        !self.header.is_empty() && plain(header) == plain(&self.header)
    }
}

impl FromStr for Mapping {
    type Err = Error;

    fn from_str(mapping: &str) -> Result<Self> {
        let named = mapping
            .split_once('=')
            .and_then(|(field, header)| Some((Column::named(field)?, header)));
        let Some(((column, _), header)) = named else {
            let fields = Column::declared().map(|(_, own, _)| own).join(", ");
            bail!(Malformed, "expected FIELD=HEADER, where FIELD is one of {fields}");
        };
        Ok(Self { column, header: header.trim().into() })
    }
}
