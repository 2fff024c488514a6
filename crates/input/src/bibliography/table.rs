//! Tables with a row for each paper, as Scopus, PubMed, OpenAlex and Zotero write them.

use itertools::Itertools;
use namesakes_core::parse_orcid;
use namesakes_core::{Field, FieldKind, Parameter};

use super::paper::Record;
use crate::cell::is_missing;
use crate::column::{Column, Mapping, plain};
use crate::error::{Error, Result, bail};
use crate::records::Records;
use crate::values;

/// Each column's headers in their [`plain`] form, best first. The order is that in `parse_records`.
const HEADERS: [&[&str]; 12] = [
    &[
        "authorfullnames",
        "authorships.rawauthorname",
        "authorships.author.displayname",
        "authors",
        "author",
        "coauthors",
    ],
    &["id", "paperid"],
    &["doi"],
    &["pmid", "pubmedid", "ids.pmid"],
    &["key", "citationkey", "eid"],
    &["title", "articletitle", "displayname"],
    &["abstract", "abstractnote", "text"],
    &[
        "venue",
        "journal",
        "sourcetitle",
        "journal/book",
        "publicationtitle",
        "primarylocation.source.displayname",
    ],
    &["year", "publicationyear", "date"],
    &["orcids", "orcid", "authorships.author.orcid"],
    &["affiliations", "affiliation", "authorships.rawaffiliationstrings"],
    &["authorswithaffiliations"],
];

/// Headers that only a bibliographic database or a reference manager writes.
const EXPORT_HEADERS: [&str; 6] = [
    "author(s)id",
    "authorfullnames",
    "eid",
    "journal/book",
    "authorships.author.displayname",
    "abstractnote",
];

/// Whether a table of papers has a use for the column with this header.
pub fn is_known_header(header: &str, mappings: &[Mapping]) -> bool {
    HEADERS.iter().copied().flatten().contains(&plain(header).as_str())
        || mappings.iter().any(|mapping| mapping.matches(header))
}

pub fn is_export(table: &Records) -> bool {
    table.headers.iter().any(|header| EXPORT_HEADERS.contains(&plain(header).as_str()))
}

/// The index in [`HEADERS`] of the column that `mapping` sets.
fn get_mapped_index(mapping: &Mapping) -> Result<usize> {
    let header = match mapping.column {
        Column::Field(Field::COAUTHORS) => "authors",
        Column::Snippet => "abstract",
        column => column.header(),
    };
    match HEADERS.iter().position(|names| names.contains(&header)) {
        Some(index) => Ok(index),
        None => bail!(
            Malformed,
            "a table of papers has no field `{header}`; expected authors, id, title, abstract, venue, year or affiliation"
        ),
    }
}

/// For each of [`HEADERS`], its columns in `table`, best first. A mapping replaces the default ones.
fn find_columns(table: &Records, mappings: &[Mapping]) -> Result<[Vec<usize>; HEADERS.len()]> {
    let headers = table.headers.iter().map(|header| plain(header)).collect_vec();
    let is_mapped = |header: &str| mappings.iter().any(|mapping| mapping.matches(header));
    let find_column = |name: &&str| headers.iter().position(|it| it == name && !is_mapped(it));
    let mut columns = HEADERS.map(|names| names.iter().filter_map(find_column).collect_vec());
    for mapping in mappings {
        // Of several inputs, only some may have the header.
        let mapped = headers.iter().positions(|header| mapping.matches(header)).collect_vec();
        if !mapped.is_empty() || mapping.header.is_empty() {
            columns[get_mapped_index(mapping)?] = mapped;
        }
    }
    Ok(columns)
}

/// A record for each row.
pub fn parse_records(table: &Records, mappings: &[Mapping]) -> Result<Vec<Record>> {
    let columns = find_columns(table, mappings)?;
    if columns[0].is_empty() && !table.rows().is_empty() {
        let message = format!(
            "{} has no `authors` column; expected a table with a row for each paper. Select one with ",
            table.path.display()
        );
        return Err(Error::malformed(message) + Parameter::ColumnMapping(Some("authors".into())));
    }
    let build_record = |row| {
        let get_cell = |columns: &Vec<usize>| {
            let mut cells = columns.iter().map(|&column| table.cell(row, column));
            cells.find(|cell| !is_missing(cell)).unwrap_or_default()
        };
        let [authors, id, doi, pubmed_id, key, title, abstract_text, venue, year, details @ ..] =
            columns.each_ref().map(get_cell);
        let mut record = Record::default();
        record.paper.id = id.into();
        record.paper.title = title.into();
        record.paper.abstract_text = abstract_text.replace("[No abstract available]", "");
        record.paper.venue = venue.into();
        record.paper.year = year.trim_end_matches(".0").into();
        record.doi = doi.into();
        record.pubmed_id = pubmed_id.into();
        record.citation_key = key.into();
        add_authors(&mut record, authors, details);
        record
    };
    Ok(table.rows().map(build_record).collect())
}

fn add_authors(record: &mut Record, authors: &str, details: [&str; 3]) {
    let names = split_names(authors);
    // A list says whose each value is only if it has one for each author.
    let [orcids, affiliations, scopus_entries] = details.map(|cell| {
        let separator = ['\n', '|'].into_iter().find(|&it| cell.contains(it)).unwrap_or(';');
        let items = cell.split(separator).map(str::trim).collect_vec();
        if items.len() == names.len() { items } else { Vec::new() }
    });
    for (index, name) in names.iter().enumerate() {
        let Some(author) = record.add_author(remove_scopus_id(name)) else { continue };
        author.orcid = orcids.get(index).and_then(|orcid| parse_orcid(orcid));
        // Scopus's `Affiliations` lists each once, in no author's order.
        let affiliation = match scopus_entries.get(index) {
            Some(entry) => remove_name(entry),
            None => affiliations.get(index).copied().unwrap_or_default(),
        };
        author.affiliations.extend((!is_missing(affiliation)).then(|| affiliation.into()));
    }
}

fn split_names(cell: &str) -> Vec<String> {
    // PubMed writes `Brill AB, Dorn C; Tide Study Group.`
    let is_pubmed_name = |name: &str| {
        name.rsplit_once(' ').is_some_and(|(_, initials)| initials.chars().all(char::is_uppercase))
    };
    match cell.strip_suffix('.') {
        Some(list) if list.split([',', ';']).next().is_some_and(is_pubmed_name) => {
            values::split(&list.replace(',', ";"), FieldKind::People)
        }
        _ => values::split(cell, FieldKind::People),
    }
}

/// `Brill, Ada (5719001)` without the number.
fn remove_scopus_id(name: &str) -> &str {
    let parts = name.strip_suffix(')').and_then(|name| name.rsplit_once(" ("));
    parts.filter(|(_, id)| id.bytes().all(|byte| byte.is_ascii_digit())).map_or(name, |it| it.0)
}

/// The affiliation in `Brill A., Marram Institute` or `Brill, A., Marram Institute`.
fn remove_name(entry: &str) -> &str {
    entry.split_once("., ").or(entry.split_once(", ")).map_or("", |(_, affiliation)| affiliation)
}
