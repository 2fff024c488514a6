//! Scholarly works from Crossref (CSL JSON) and OpenAlex, which nest their fields.

use itertools::Itertools;
use serde_json::Value;

use super::values::{Object, text_of};
use crate::column::Column;
use crate::formats::html::inline_text;

/// Each of our headers, with the JSON pointers that may hold it. The first that has text is read.
const POINTERS: [(&str, &[&str]); 6] = [
    ("id", &["/id", "/DOI"]),
    ("url", &["/URL", "/doi", "/primary_location/landing_page_url"]),
    ("title", &["/title/0", "/title", "/display_name"]),
    ("snippet", &["/abstract"]),
    (
        "venue",
        &[
            "/container-title/0",
            "/container-title",
            "/primary_location/source/display_name",
            "/host_venue/display_name",
        ],
    ),
    ("year", &["/publication_year", "/issued/date-parts/0/0", "/published/date-parts/0/0"]),
];

/// The work as a record with our headers, or `None` if `value` is not a work.
pub fn flatten_work(value: &Value) -> Option<Object> {
    let work = value.as_object()?;
    let is_csl = (work.contains_key("DOI") && work.get("title").is_some_and(Value::is_array))
        || work.get("issued").is_some_and(|date| date.get("date-parts").is_some());
    let authors = match work.get("authorships") {
        Some(Value::Array(authors)) => authors,
        _ if is_csl => work.get("author").and_then(Value::as_array).map_or(&[][..], Vec::as_slice),
        _ => return None,
    };
    let mut record = Object::new();
    for (header, pointers) in POINTERS {
        let mut texts = pointers.iter().filter_map(|pointer| text_of(value.pointer(pointer)?));
        if let Some(text) = texts.find(|text| !text.is_empty()) {
            // Both services put JATS or HTML markup in these.
            let has_markup = matches!(header, "title" | "snippet");
            record.insert(header.into(), if has_markup { inline_text(&text) } else { text }.into());
        }
    }
    if let Some(Value::Object(index)) = work.get("abstract_inverted_index") {
        record.insert("snippet".into(), invert_index(index).into());
    }
    record.insert("coauthors".into(), authors.iter().filter_map(text_of).collect());
    // Which author is the person is not known here, so only an affiliation of all is surely theirs.
    let shared_affiliations = authors.iter().map(list_affiliations).reduce(|mut shared, own| {
        shared.retain(|affiliation| own.contains(affiliation));
        shared
    });
    record.insert("affiliation".into(), shared_affiliations.unwrap_or_default().into());
    // The user may have added columns, such as `name` or `person`.
    for (key, value) in work {
        if let Some((column, 0)) = Column::named(key)
            && !value.is_object()
        {
            record.entry(column.header()).or_insert_with(|| value.clone());
        }
    }
    Some(record)
}

fn list_affiliations(author: &Value) -> Vec<String> {
    let affiliations = author.get("affiliation").or(author.get("institutions"));
    affiliations.and_then(Value::as_array).into_iter().flatten().filter_map(text_of).collect()
}

/// OpenAlex gives an abstract as the positions of each word.
fn invert_index(index: &Object) -> String {
    let words = index.iter().flat_map(|(word, positions)| {
        let positions = positions.as_array().into_iter().flatten().filter_map(Value::as_u64);
        positions.map(move |position| (position, word))
    });
    words.sorted().map(|(_, word)| word).join(" ")
}
