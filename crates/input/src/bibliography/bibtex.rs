//! BibTeX and BibLaTeX.

use biblatex::{Bibliography, Chunk, ChunksExt, Entry, Person, RawBibliography, RawChunk};
use itertools::Itertools;

use super::paper::Record;
use crate::error::{Error, Result};

/// The fields that are read. An error in another one does not matter.
const FIELDS: [&str; 10] = [
    "author",
    "title",
    "abstract",
    "journal",
    "journaltitle",
    "booktitle",
    "year",
    "date",
    "doi",
    "pmid",
];

pub fn is_bibtex(content: &str) -> bool {
    content
        .lines()
        .filter_map(|line| line.trim_start().strip_prefix('@'))
        .any(|entry| entry.trim_start_matches(char::is_alphabetic).trim_start().starts_with('{'))
}

/// Each entry, with the number of its first line.
pub fn parse_records(content: &str) -> Result<Vec<(usize, Record)>> {
    let line_ends = memchr::memchr_iter(b'\n', content.as_bytes()).collect_vec();
    let get_line_number = |offset: usize| 1 + line_ends.partition_point(|&end| end < offset);
    let convert_error = |error: biblatex::ParseError| {
        let line_number = get_line_number(error.span.start);
        Error::malformed(format_args!("line {line_number}: invalid BibTeX: {}", error.kind))
    };
    let mut raw = RawBibliography::parse(content).map_err(convert_error)?;
    // Concatenated files repeat keys, which the parser rejects, so it gets indices in their place.
    let indices = (0..raw.entries.len()).map(|index| index.to_string()).collect_vec();
    let mut origins = Vec::new();
    for (entry, index) in raw.entries.iter_mut().zip(&indices) {
        origins.push((get_line_number(entry.span.start), entry.v.key.v));
        entry.v.key.v = index;
        entry.v.fields.retain(|field| FIELDS.contains(&field.key.v.to_lowercase().as_str()));
        // Journal macros are often defined in another file.
        for chunk in entry.v.fields.iter_mut().flat_map(|field| &mut field.value.v) {
            if let RawChunk::Abbreviation(name) = chunk.v {
                let mut definitions = raw.abbreviations.iter();
                let definition = definitions.find(|it| it.key.v.eq_ignore_ascii_case(name));
                chunk.v = definition
                    .map_or(RawChunk::Normal(name), |it| RawChunk::Abbreviation(it.key.v));
            }
        }
    }
    let entries = Bibliography::from_raw(raw).map_err(convert_error)?.into_vec();
    let records = entries.iter().zip(origins);
    Ok(records.map(|(entry, (line_number, key))| (line_number, build_record(entry, key))).collect())
}

fn build_record(entry: &Entry, citation_key: &str) -> Record {
    let get_value = |fields: &[&str]| {
        fields.iter().find_map(|field| entry.get(field)).map_or_default(ChunksExt::format_verbatim)
    };
    let mut record = Record::default();
    record.paper.title = get_value(&["title"]);
    record.paper.abstract_text = get_value(&["abstract"]);
    record.paper.venue = get_value(&["journal", "journaltitle", "booktitle"]);
    record.paper.year = get_value(&["year", "date"]);
    record.doi = get_value(&["doi"]).replace('\\', "");
    record.pubmed_id = get_value(&["pmid"]);
    record.citation_key = citation_key.into();
    // The parser does not keep the word order, so a name is inverted if any in the list is.
    let has_comma = |chunk: &Chunk| matches!(chunk, Chunk::Normal(text) if text.contains(','));
    let is_inverted = entry.get("author").into_iter().flatten().any(|chunk| has_comma(&chunk.v));
    for person in entry.get_as::<Vec<Person>>("author").unwrap_or_default() {
        // Braces around several words make them one name.
        if person.given_name.is_empty() && person.name.contains(' ') {
            record.add_group_author();
        } else {
            record.add_author(&format_name(&person, is_inverted));
        }
    }
    record
}

fn format_name(person: &Person, is_inverted: bool) -> String {
    let Person { given_name, prefix, name, suffix, .. } = person;
    let surname = format!("{prefix} {name}");
    let (parts, separator) = match is_inverted {
        true => ([&surname, given_name, suffix], ", "),
        false => ([given_name, &surname, suffix], " "),
    };
    parts.into_iter().filter(|part| !part.is_empty()).join(separator)
}
