//! JSON and JSON Lines: pages, lists of them, and the objects that wrap such lists.

mod items;
mod repair;
mod response;
mod stream;
pub mod values;
pub mod works;

use std::borrow::Cow;
use std::path::Path;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::header::IsKnown;
use crate::column::{Column, plain};
use crate::error::{At, ErrorKind, Result, bail, ensure};
use crate::records::{Records, Shape};
use crate::warning::Omissions;
use response::has_any;
pub use stream::ItemStream;
use values::{Object, text_of};

pub fn starts_like_json(content: &str) -> bool {
    let mut marks = content.chars().filter(|c| !c.is_whitespace());
    matches!((marks.next(), marks.next()), (Some('{'), Some('"')) | (Some('['), Some('{' | ']')))
}

const MAX_EXCERPT_BYTES: usize = 200;
const ORIENT_HINT: &str = "give one object for each page (in pandas, orient=\"records\")";

pub fn read(content: &str, path: &Path, is_known: IsKnown) -> Result<Records> {
    // The repair takes a pass over the text, which few files need.
    let mut content = Cow::Borrowed(content);
    let mut reader = match Reader::new(path, false).read(&content, is_known) {
        Ok(reader) if !reader.has_rounded_integer => reader,
        Err(error) if error.kind() != ErrorKind::Malformed => return Err(error),
        result => {
            drop(result);
            content = repair::repair_tokens(&content).into();
            Reader::new(path, false).read(&content, is_known)?
        }
    };
    if reader.has_wrappers && reader.has_record_without_content {
        reader = Reader::new(path, true).read(&content, is_known)?;
    }
    let Reader { mut records, skipped, .. } = reader;
    records.warnings.extend(skipped.into_skipped());
    if records.rows().is_empty() && !records.warnings.is_empty() {
        records.shape = Shape::Response;
    }
    Ok(records)
}

/// Parses a file's top-level items apart from each other.
pub struct ItemParser(Reader);

impl ItemParser {
    /// The records start with `headers`.
    pub fn new(path: &Path, headers: &[String]) -> Self {
        let mut reader = Reader::new(path, false);
        for header in headers {
            reader.position(header);
        }
        Self(reader)
    }

    /// The rows of `item` alone, under the headers of all items so far. `None` if [`read`] would
    /// repair it, warn of it, or let it change the meaning of other items.
    pub fn parse_item(&mut self, item: &Value, is_known: IsKnown) -> Option<&Records> {
        let reader = &mut self.0;
        reader.records.clear_rows();
        reader.add_top_level(item, 0, is_known).ok()?;
        let is_independent = !reader.has_rounded_integer
            && !reader.has_record_without_content
            && reader.records.shape == Shape::Objects
            && reader.records.passed_over.is_empty()
            && std::mem::take(&mut reader.skipped).into_skipped().next().is_none();
        is_independent.then_some(&reader.records)
    }

    /// Parses items that [`Self::parse_item`] has accepted.
    pub fn parse_all(mut self, content: &str) -> Result<Records> {
        items::for_each_item(content, |item| self.0.add(item, &Wrapper::default()))?;
        Ok(self.0.records)
    }
}

struct Reader {
    records: Records,
    /// Each key's index among the headers.
    positions: FxHashMap<String, usize>,
    skipped: Omissions,
    /// Whether some object wraps a list of pages. Beside it, one without content is an empty reply.
    has_wrappers: bool,
    /// Whether an object without content was read as a page, before `has_wrappers` was known.
    has_record_without_content: bool,
    /// Whether a page has a number beyond 64 bits, which serde_json rounds to `f64`.
    has_rounded_integer: bool,
}

/// What pages take from the objects around their list. The outermost has the last word, which is
/// how `cluster --format json` is read back.
#[derive(Clone, Default)]
struct Wrapper {
    name: Option<String>,
    person: Option<String>,
    is_response: bool,
    /// Some services say `name` for a page's title.
    names_are_titles: bool,
}

impl Reader {
    fn new(path: &Path, has_wrappers: bool) -> Self {
        Self {
            records: Records::new(path, Shape::Objects),
            positions: FxHashMap::default(),
            skipped: Omissions::default(),
            has_wrappers,
            has_record_without_content: false,
            has_rounded_integer: false,
        }
    }

    fn read(mut self, content: &str, is_known: IsKnown) -> Result<Self> {
        let mut reply_number = 0;
        items::for_each_item(content, |item| {
            reply_number += 1;
            let added = self.add_top_level(item, reply_number, is_known);
            added.at(|| format!("record {}", self.records.rows().len() + 1))
        })?;
        Ok(self)
    }

    /// Adds a page or a service's reply, unless the reply is an error or is empty.
    fn add_top_level(
        &mut self,
        value: &Value,
        reply_number: usize,
        is_known: IsKnown,
    ) -> Result<()> {
        let Some(object) =
            value.as_object().filter(|object| !response::has_content(object, is_known))
        else {
            return self.add(value, &Wrapper::default());
        };
        let location = format!("{}, reply {reply_number}", self.records.path.display());
        if let Some(message) = response::find_error_message(object) {
            self.skipped.add(format!("an error reply: {message:?}"), location);
            if !response::lists(object).iter().any(response::List::has_text) {
                return Ok(());
            }
        } else if object.values().all(|value| !value.is_object() && !value.is_array()) {
            if self.has_wrappers {
                let reply = Value::to_string(value);
                let excerpt = &reply[..reply.floor_char_boundary(MAX_EXCERPT_BYTES)];
                self.skipped.add(format!("a reply without results: {excerpt}"), location);
                return Ok(());
            }
            self.has_record_without_content = true;
        }
        self.add(value, &Wrapper::default())
    }

    fn add(&mut self, value: &Value, outer: &Wrapper) -> Result<()> {
        let object = match value {
            Value::Array(items) => return items.iter().try_for_each(|item| self.add(item, outer)),
            Value::Object(object) => object,
            _ => bail!(Malformed, "expected an object with keys such as id and text"),
        };
        if !object.values().any(|value| value.is_object() || value.is_array()) {
            return self.add_page(object, outer);
        }
        // Crossref wraps a single work in `message`.
        if let Some(work) = [value, &value["message"]].into_iter().find_map(works::flatten_work) {
            return self.add_page(&work, outer);
        }
        if is_keyed_by_id(object) {
            return self.add_keyed_pages(object, outer);
        }
        ensure!(
            !(value["columns"].is_array() && value["data"][0].is_array()),
            Malformed,
            "the rows are lists; {ORIENT_HINT}"
        );
        let (mut lists, query) = (response::lists(object), response::query(object));
        let Some(results) = response::take_results(object, &mut lists, query.is_some())? else {
            return self.add_page(object, outer);
        };
        self.has_wrappers = true;
        let others =
            lists.into_iter().filter(|list| list.has_text() && !list.path.starts_with("queries"));
        self.records.passed_over.extend(others.map(|list| format!("the list {:?}", list.path)));

        let name = outer.name.clone().or_else(|| object.get("name").and_then(text_of));
        let has_urls = results
            .iter()
            .filter_map(Value::as_object)
            .any(|result| has_any(result, &[Column::Url]));
        let is_response = outer.is_response || (name.is_none() && (query.is_some() || has_urls));
        let name = name
            .or_else(|| query.map(response::name_in))
            .or_else(|| value_of(object, Column::Name));
        let wrapper = Wrapper {
            names_are_titles: is_response && names_are_titles(results, name.as_deref()),
            person: outer.person.clone().or_else(|| value_of(object, Column::Person)),
            name,
            is_response,
        };
        if is_response {
            self.records.shape = Shape::Response;
        }
        results.iter().try_for_each(|result| self.add(result, &wrapper))
    }

    /// A page's key is its id, unless it has one.
    fn add_keyed_pages(&mut self, pages: &Object, wrapper: &Wrapper) -> Result<()> {
        let pages = pages.iter().filter_map(|(key, page)| Some((key, page.as_object()?)));
        for (key, page) in pages.sorted_by_key(|(key, _)| key.parse::<u64>().ok()) {
            let mut page = page.clone();
            if !has_any(&page, &[Column::Id]) {
                page.insert(Column::Id.header().into(), key.as_str().into());
            }
            self.add_page(&page, wrapper)?;
        }
        Ok(())
    }

    fn add_page(&mut self, object: &Object, wrapper: &Wrapper) -> Result<()> {
        let is_rounded =
            |value: &Value| value.is_f64() && value.as_f64().map(f64::abs) >= Some(i64::MAX as f64);
        self.has_rounded_integer |= object.values().any(is_rounded);
        let cells = cells_of(object, wrapper)?;
        ensure!(
            cells.iter().any(|(header, text)| !text.is_empty() || Column::named(header).is_some()),
            Malformed,
            "no key is recognised; use id, name, url, title, snippet, text, html or path"
        );
        let cells =
            cells.iter().map(|(header, text)| (self.position(header), text.as_str())).collect_vec();
        self.records.push(self.records.rows().len() + 1, cells)
    }

    fn position(&mut self, header: &str) -> usize {
        self.positions.get(header).copied().unwrap_or_else(|| {
            self.positions.insert(header.into(), self.records.headers.len());
            self.records.headers.push(header.into());
            self.records.headers.len() - 1
        })
    }
}

/// Whether the object maps keys to several pages, as pandas writes with `orient="index"`.
fn is_keyed_by_id(object: &Object) -> bool {
    let is_page = |(key, value): (&String, &Value)| {
        Column::named(key).is_none()
            && value.as_object().is_some_and(|page| has_any(page, &Column::TEXTS))
    };
    object.len() > 1 && object.iter().all(is_page)
}

/// A page's headers and cells. Its own keys come before those that are guessed or inherited.
fn cells_of<'a>(object: &'a Object, wrapper: &Wrapper) -> Result<Vec<(&'a str, String)>> {
    // Search engines' own stores keep a document inside the hit, as under `_source`.
    let document =
        object.values().filter_map(Value::as_object).find(|inner| has_any(inner, &Column::TEXTS));
    let document = document.filter(|_| !has_any(object, &Column::TEXTS));
    let mut cells: Vec<(&str, String)> = Vec::new();
    let mut guessed = Vec::new();
    // Beside the whole page, as in `raw_content`, a service's `content` is an extract.
    let has_full_text = wrapper.is_response
        && object.iter().any(|(key, value)| {
            value.as_str().is_some_and(|text| !text.is_empty())
                && response::guess_column(key) == Some(Column::Text)
        });
    for (key, value) in object.iter().chain(document.into_iter().flatten()) {
        let column = Column::named(key).map(|(column, _)| column);
        let text = match (column, value) {
            // Services list a page's own links as objects, which are of no use here.
            (Some(Column::Links), Value::Array(links)) => {
                Some(links.iter().filter_map(Value::as_str).join("\n"))
            }
            // An object of columns, which is not one page.
            (Some(Column::Id | Column::Name | Column::Url), Value::Array(items))
                if items.len() > 1 =>
            {
                None
            }
            _ => text_of(value),
        };
        let is_lenient = wrapper.is_response
            || document.is_some()
            || matches!(column, None | Some(Column::Links | Column::Field(_)));
        ensure!(
            text.is_some() || is_lenient,
            Malformed,
            "{key:?} must be text or a number; {ORIENT_HINT}"
        );
        let guess = match column {
            Some(Column::Name) if wrapper.names_are_titles => Some(Column::Title),
            Some(Column::Text) if has_full_text && plain(key) == "content" => Some(Column::Snippet),
            None if wrapper.is_response => response::guess_column(key),
            _ => None,
        };
        match (guess, text) {
            (Some(column), Some(text)) => guessed.push((column, key.as_str(), text)),
            (_, None) if column.is_some() => {}
            (_, text) => cells.push((key, text.unwrap_or_default())),
        }
    }
    let inherited = [(Column::Name, &wrapper.name), (Column::Person, &wrapper.person)];
    let inherited =
        inherited.into_iter().filter_map(|(column, text)| Some((column, "", text.clone()?)));
    guessed.sort();
    for (column, key, text) in guessed.into_iter().chain(inherited) {
        let names_it = |header: &str| Column::named(header).is_some_and(|named| named.0 == column);
        if !cells.iter().any(|(header, _)| names_it(header)) {
            cells.push((column.header(), text));
        } else if Column::named(key).is_none() && !key.is_empty() {
            cells.push((key, text));
        }
    }
    Ok(cells)
}

/// What an object says under the best of a column's headers.
fn value_of(object: &Object, column: Column) -> Option<String> {
    let claim = |(key, value): (&String, &Value)| {
        let (_, alias) =
            Column::named(key).filter(|named| named.0 == column && !value.is_object())?;
        Some((alias, text_of(value)?))
    };
    object.iter().filter_map(claim).min().map(|(_, text)| text)
}

/// Titles differ from each other and from the query, where a column of names repeats itself.
fn names_are_titles(results: &[Value], query: Option<&str>) -> bool {
    let names = results.iter().filter_map(|result| result.get("name")?.as_str()).collect_vec();
    let distinct = names.iter().unique().count();
    match query {
        Some(query) => {
            names.iter().any(|name| *name != query) && (distinct > 1 || names.len() == 1)
        }
        None => distinct > 2 && distinct * 2 > names.len(),
    }
}
