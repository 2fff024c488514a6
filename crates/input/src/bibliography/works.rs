//! The JSON of OpenAlex and Crossref, and CSL JSON.

use namesakes_core::parse_orcid;
use serde_json::{Deserializer, Value};

use super::paper::Record;
use crate::error::{At, Error, Result};
use crate::formats::json::values::text_of;
use crate::formats::json::works::flatten_work;

/// The keys under which a response has its works.
const WRAPPER_KEYS: [&str; 3] = ["message", "items", "results"];

/// Empty if the JSON has no works, in which case it may be a table.
pub fn parse_records(content: &str) -> Result<Vec<Record>> {
    let mut records = Vec::new();
    for value in Deserializer::from_str(content).into_iter::<Value>() {
        collect_records(&value.map_err(Error::malformed).at(|| "invalid JSON")?, &mut records);
    }
    Ok(records)
}

fn collect_records(value: &Value, records: &mut Vec<Record>) {
    if let Some(items) = value.as_array() {
        items.iter().for_each(|item| collect_records(item, records));
    } else if let Some(record) = build_record(value) {
        records.push(record);
    } else {
        let children = WRAPPER_KEYS.iter().filter_map(|key| value.get(key));
        children.for_each(|child| collect_records(child, records));
    }
}

fn build_record(work: &Value) -> Option<Record> {
    let authors = work.get("authorships").or(work.get("author"));
    let fields = match flatten_work(work) {
        Some(fields) => Value::Object(fields),
        // An undated CSL item.
        None if authors?[0].get("family").is_some() => work.clone(),
        None => return None,
    };
    let mut record = Record::default();
    record.paper.id = get_text(work, &["/id"]);
    record.paper.title = get_text(&fields, &["/title"]);
    record.paper.abstract_text = get_text(&fields, &["/snippet", "/abstract"]);
    record.paper.venue = get_text(&fields, &["/venue", "/container-title"]);
    record.paper.year = get_text(&fields, &["/year"]);
    record.doi = get_text(work, &["/doi", "/DOI"]);
    record.pubmed_id = get_text(work, &["/ids/pmid", "/PMID"]);
    for entry in authors.and_then(Value::as_array).into_iter().flatten() {
        add_author(&mut record, entry);
    }
    Some(record)
}

fn add_author(record: &mut Record, entry: &Value) {
    // Crossref gives `name` only to organisations.
    if entry.get("name").is_some() && entry.get("sequence").is_some() {
        return record.add_group_author();
    }
    let name = if entry.get("family").is_some() {
        let [particle, family, given, suffix] =
            ["/non-dropping-particle", "/family", "/given", "/suffix"]
                .map(|pointer| get_text(entry, &[pointer]));
        format!("{particle} {family}, {given}, {suffix}").trim_end_matches([',', ' ']).into()
    } else {
        // OpenAlex's `display_name` is the result of its own disambiguation.
        get_text(entry, &["/raw_author_name", ""])
    };
    if let Some(author) = record.add_author(&name) {
        author.orcid = parse_orcid(&get_text(entry, &["/ORCID", "/raw_orcid", "/author/orcid"]));
        let pointers = ["/raw_affiliation_strings", "/affiliation", "/institutions"];
        author.affiliations = get_text(entry, &pointers).lines().map(Into::into).collect();
    }
}

/// The first non-empty text at one of the JSON `pointers`.
fn get_text(value: &Value, pointers: &[&str]) -> String {
    let mut texts = pointers.iter().filter_map(|pointer| text_of(value.pointer(pointer)?));
    texts.find(|text| !text.is_empty()).unwrap_or_default()
}
