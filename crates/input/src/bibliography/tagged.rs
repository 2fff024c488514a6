//! RIS and MEDLINE, in which each line is a tag and a value.
//!
//! An affiliation or an ORCID belongs to the author on the lines above it. `biblib` does not keep
//! that order, so the lines are parsed here.

use itertools::Itertools;
use namesakes_core::parse_orcid;

use super::paper::Record;

type Field<'a> = (&'a str, String);

/// The tags that start a record.
const START_TAGS: [&str; 2] = ["TY", "PMID"];
const AFFILIATION_TAGS: [&str; 2] = ["AD", "C1"];

pub fn is_tagged(content: &str) -> bool {
    content.lines().filter_map(split_tag).any(|(tag, _)| START_TAGS.contains(&tag))
}

/// Each record, with the number of its first line.
pub fn parse_records(content: &str) -> Vec<(usize, Record)> {
    let mut records: Vec<(usize, Vec<Field>)> = Vec::new();
    let mut is_open = false;
    for (line, line_number) in content.lines().zip(1..) {
        let field = split_tag(line);
        if field.is_some_and(|(tag, _)| !is_open || START_TAGS.contains(&tag)) {
            records.push((line_number, Vec::new()));
            is_open = true;
        }
        let Some((_, fields)) = records.last_mut().filter(|_| is_open) else { continue };
        match (field, fields.last_mut()) {
            (Some(("ER", _)), _) => is_open = false,
            (Some((tag, value)), _) => fields.push((tag, value.into())),
            (None, Some((_, value))) => value.extend([" ", line.trim()]),
            (None, None) => {}
        }
    }
    records.into_iter().map(|(line_number, fields)| (line_number, build_record(&fields))).collect()
}

/// The hyphen is in column 5, or in column 4 where an editor has collapsed the spaces.
fn split_tag(line: &str) -> Option<(&str, &str)> {
    let (prefix, value) = line.trim_start_matches('\u{feff}').split_once('-')?;
    let tag = prefix.trim_end();
    let is_tag = (3..=4).contains(&prefix.len())
        && tag.starts_with(|c: char| c.is_ascii_uppercase())
        && tag.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit())
        && (value.is_empty() || value.starts_with(' '));
    is_tag.then(|| (tag, value.trim()))
}

fn build_record(fields: &[Field]) -> Record {
    let get_value = |tags: &[&str]| {
        let field = tags.iter().find_map(|tag| fields.iter().find(|field| field.0 == *tag));
        field.map_or_default(|(_, value)| value.trim().to_owned())
    };
    let mut record = Record::default();
    record.paper.title = get_value(&["TI", "T1", "BTI"]);
    record.paper.abstract_text = get_value(&["AB", "N2"]);
    record.paper.venue = get_value(&["JT", "T2", "JF", "JO", "BT", "JA", "TA"]);
    record.paper.year = get_value(&["DP", "PY", "Y1", "DA"]);
    record.pubmed_id = get_value(&["PMID"]);
    record.citation_key = get_value(&["ID"]);
    let medline_doi = fields.iter().find_map(|(_, value)| value.trim().strip_suffix("[doi]"));
    record.doi = medline_doi.map_or_else(|| get_value(&["DO"]), Into::into);
    add_authors(&mut record, fields);
    record
}

fn add_authors(record: &mut Record, fields: &[Field]) {
    // MEDLINE repeats each full name (FAU) with initials (AU).
    let has_tag = |tag: &&str| fields.iter().any(|field| field.0 == *tag);
    let Some(name_tag) = ["FAU", "AU", "A1"].into_iter().find(has_tag) else { return };
    let is_medline = has_tag(&"PMID");
    // In RIS, CN is a call number.
    let is_group = |tag: &str| is_medline && tag == "CN";
    let starts_entry = |tag: &str| tag == name_tag || is_group(tag);
    let entries = fields.chunk_by(|_, next| !starts_entry(next.0));
    let entries = entries.filter(|entry| starts_entry(entry[0].0)).collect_vec();
    let is_affiliation = |field: &&Field| AFFILIATION_TAGS.contains(&field.0);
    // Most RIS files list all the affiliations after all the authors, without saying whose.
    let has_own_affiliations = is_medline
        || entries.len() == 1
        || entries.iter().rev().skip(1).any(|entry| entry.iter().any(|it| is_affiliation(&it)));
    for entry in entries {
        let (tag, name) = &entry[0];
        if is_group(tag) {
            record.add_group_author();
        } else if let Some(author) = record.add_author(name) {
            // Editors and investigators have affiliations too.
            let details = entry.iter().take_while(|(tag, _)| !["FED", "FIR"].contains(tag));
            let mut identifiers = details.clone().filter(|(tag, _)| *tag == "AUID");
            author.orcid = identifiers.find_map(|(_, value)| parse_orcid(value));
            let affiliations = details.filter(is_affiliation).filter(|_| has_own_affiliations);
            author.affiliations = affiliations.map(|(_, value)| value.trim().into()).collect();
        }
    }
}
