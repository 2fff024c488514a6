//! Finds the results and the query in the response of a search or news service. There is no
//! adapter for each service: they all call the same things by much the same words.

use std::cmp::Reverse;

use itertools::Itertools;
use namesakes_core::Field;
use serde_json::Value;

use super::values::{Object, text_of};
use crate::column::{Column, plain};
use crate::error::{Result, ensure};
use crate::formats::header::IsKnown;

/// Words in the path of a list that is shown beside the results.
#[rustfmt::skip]
const SIDE_WORDS: &[&str] = &[
    "related", "also", "question", "questions", "faq", "answer", "answers", "suggestions",
    "infobox", "infoboxes", "knowledge", "ad", "ads", "paid", "sponsored", "promotions", "shopping",
    "image", "images", "video", "videos", "sitelinks", "facets", "mixed", "queries", "places",
];
/// Words that surely name the results, and those that may. The best come first.
const RESULT_WORDS: &[&str] = &["organic", "web", "results", "hits"];
const LIST_WORDS: &[&str] =
    &["items", "articles", "news", "value", "docs", "data", "pages", "records", "result"];
const QUERY_KEYS: &[&str] = &[
    "q",
    "query",
    "originalquery",
    "searchterms",
    "searchterm",
    "searchquery",
    "querystring",
    "keyword",
];
/// Where the query is an object, the keys that hold its text.
const QUERY_TEXT_KEYS: &[&str] = &["original", "term", "text"];
const ERROR_KEYS: &[&str] = &["error", "errors", "error_message", "errorMessage", "fault"];
const STATUS_KEYS: &[&str] = &["status", "statusCode", "status_code", "code"];
const MESSAGE_KEYS: &[&str] =
    &["message", "faultstring", "detail", "info", "reason", "error", "title"];
const MAX_DEPTH: usize = 6;
/// A list is judged by so many of its first objects.
const SAMPLE: usize = 3;

/// The column that a service means by a key that is not one of our headers.
pub fn guess_column(key: &str) -> Option<Column> {
    Some(match plain(key).as_str() {
        "weburl" | "pageurl" | "articleurl" | "resulturl" | "targeturl" | "canonicalurl"
        | "permalink" => Column::Url,
        "webtitle" | "articletitle" | "resulttitle" | "heading" => Column::Title,
        "desc" | "snippets" | "excerpt" | "extract" | "highlights" | "teaser" => Column::Snippet,
        "markdown" | "rawcontent" | "bodytext" => Column::Text,
        "pubdate" | "pageage" | "seendate" => Column::Field(Field::YEAR),
        key if key.contains("publi")
            && ["date", "datepublished", "publishedat", "published", "time", "year"]
                .iter()
                .any(|end| key.ends_with(end)) =>
        {
            Column::Field(Field::YEAR)
        }
        _ => return None,
    })
}

/// Whether the object has text or a number for one of the columns.
pub fn has_any(object: &Object, columns: &[Column]) -> bool {
    let column =
        |key: &str| Column::named(key).map(|(column, _)| column).or_else(|| guess_column(key));
    let mut plain_keys = object.iter().filter(|(_, value)| value.is_string() || value.is_number());
    plain_keys.any(|(key, _)| column(key).is_some_and(|column| columns.contains(&column)))
}

/// Whether the object has a page's own value for a known column. A `query` is not one.
pub fn has_content(object: &Object, is_known: IsKnown) -> bool {
    // An HTTP problem report (RFC 9457) has a `title`.
    let is_problem =
        object.get("detail").is_some() && object.get("status").is_some_and(is_error_status);
    object.iter().any(|(key, value)| match Column::named(key) {
        None => is_known(key),
        Some((Column::Name, 1..)) => false,
        Some((Column::Title, _)) if is_problem => false,
        Some(_) => !value.is_object() && !value.is_null(),
    })
}

fn is_error_status(status: &Value) -> bool {
    let status = text_of(status).unwrap_or_default().to_lowercase();
    matches!(&*status, "error" | "fail" | "failed") || matches!(status.parse(), Ok(400..600_u16))
}

/// The service's message, if a reply without [content](has_content) reports an error.
pub fn find_error_message(reply: &Object) -> Option<String> {
    let is_set = |value: &&Value| {
        !matches!(text_of(value).as_deref(), Some("" | "false" | "0")) || value[0].is_object()
    };
    let error = ERROR_KEYS.iter().filter_map(|key| reply.get(*key)).find(is_set);
    let has_error_status =
        STATUS_KEYS.iter().filter_map(|key| reply.get(*key)).any(is_error_status);
    (error.is_some() || has_error_status).then(|| {
        let message = error.and_then(find_message).or_else(|| find_message_in(reply));
        message.map_or_else(|| error.map(Value::to_string).unwrap_or_default(), Into::into)
    })
}

fn find_message(value: &Value) -> Option<&str> {
    match value {
        Value::Array(items) => items.iter().find_map(find_message),
        Value::Object(object) => find_message_in(object),
        _ => value.as_str(),
    }
}

fn find_message_in(object: &Object) -> Option<&str> {
    MESSAGE_KEYS.iter().find_map(|key| find_message(object.get(*key)?))
}

/// A list somewhere inside an object.
pub struct List<'a> {
    pub path: String,
    pub items: &'a [Value],
}

impl List<'_> {
    /// The position in `words` of the first that is in the path, as in `organic_results` or `webPages`.
    fn word(&self, words: &[&str]) -> Option<usize> {
        let parts = self
            .path
            .as_bytes()
            .chunk_by(|last, next| last.is_ascii_alphabetic() && next.is_ascii_lowercase());
        words
            .iter()
            .position(|word| parts.clone().any(|part| part.eq_ignore_ascii_case(word.as_bytes())))
    }

    fn has_any(&self, columns: &[Column]) -> bool {
        self.items
            .iter()
            .filter_map(Value::as_object)
            .take(SAMPLE)
            .any(|item| has_any(item, columns))
    }

    pub fn has_text(&self) -> bool {
        self.has_any(&Column::TEXTS)
    }

    /// The best list has the least key.
    fn key(&self) -> impl Ord + use<> {
        let word = self.word(RESULT_WORDS).or(self.word(LIST_WORDS).map(|_| RESULT_WORDS.len()));
        let is_unlike_pages = !self.has_text() && self.word(RESULT_WORDS).is_none();
        (
            self.word(SIDE_WORDS).is_some(),
            is_unlike_pages,
            word.unwrap_or(usize::MAX),
            !self.has_any(&[Column::Url]),
        )
    }
}

/// The lists of objects in an object and in the objects inside it, and the empty lists of results.
pub fn lists(object: &Object) -> Vec<List<'_>> {
    let mut lists = Vec::new();
    let mut level = vec![(String::new(), object)];
    for _ in 0..MAX_DEPTH {
        for (prefix, object) in std::mem::take(&mut level) {
            for (key, value) in object {
                match value {
                    Value::Object(inner) => level.push((format!("{prefix}{key}."), inner)),
                    // A record's own authors are no list of records.
                    Value::Array(items)
                        if !matches!(
                            Column::named(key),
                            Some((Column::Field(_) | Column::Links, _))
                        ) =>
                    {
                        lists.push(List { path: format!("{prefix}{key}"), items });
                    }
                    _ => {}
                }
            }
        }
    }
    lists.retain(|list| {
        list.items
            .first()
            .map_or(list.word(RESULT_WORDS).or(list.word(LIST_WORDS)).is_some(), Value::is_object)
    });
    lists
}

/// Takes the main one out of an object's `lists`, or gives `None` if the object is itself a page.
pub fn take_results<'a>(
    object: &Object,
    lists: &mut Vec<List<'a>>,
    has_query: bool,
) -> Result<Option<&'a [Value]>> {
    let has = |columns: &[Column]| has_any(object, columns);
    let is_bare = !has(&Column::TEXTS) && !has(&[Column::Url, Column::Id, Column::Rank]);
    lists.sort_by_cached_key(|list| (list.key(), Reverse(list.items.len()), list.path.clone()));
    let best = lists.first().filter(|best| !has_query || best.word(SIDE_WORDS).is_none());
    let Some(best) = best else {
        // A search that found nothing may have no list at all.
        let is_empty_response = has_query && is_bare && !has(&[Column::Name]);
        return Ok(is_empty_response.then_some(&[]));
    };
    // A response may have an id and a summary of its own, and a page may have lists of its own.
    let has_words = has(&Column::TEXTS);
    let is_page = has(&[Column::Text, Column::Html, Column::Path])
        || (has_words && (has(&[Column::Url]) || (has(&[Column::Id]) && !has_query)));
    let may_be_results = has_query || best.word(LIST_WORDS).is_some();
    let is_wrapper = if is_bare {
        true
    } else if is_page {
        false
    } else if best.word(RESULT_WORDS).is_some() {
        has_query || best.has_text() || !has_words
    } else if has_words {
        may_be_results && best.has_text()
    } else {
        may_be_results || best.has_text()
    };
    if !is_wrapper {
        return Ok(None);
    }
    let rivals = lists.iter().filter(|list| list.key() == best.key() && !list.items.is_empty());
    let rivals = rivals.map(|list| list.path.as_str()).sorted().collect_vec();
    ensure!(
        has_query || rivals.len() < 2,
        Malformed,
        "the pages could be under any of {}; keep one list",
        rivals.join(", ")
    );
    Ok(Some(lists.remove(0).items))
}

/// What was searched for, from the response itself or the parameters that it repeats.
pub fn query(response: &Object) -> Option<&str> {
    let mut level = vec![(false, response)];
    for _ in 0..MAX_DEPTH {
        let (mut found, mut below) = (Vec::new(), Vec::new());
        for (is_query, object) in level {
            for (key, value) in object {
                let key = plain(key);
                let keys = if is_query { QUERY_TEXT_KEYS } else { &[] };
                let rank = QUERY_KEYS.iter().chain(keys).position(|known| *known == key);
                match value {
                    Value::String(text) => found.extend(rank.map(|rank| (rank, text.as_str()))),
                    Value::Object(inner) => below.push((rank.is_some(), inner)),
                    Value::Array(items) if key == "request" => below.extend(
                        items.iter().filter_map(Value::as_object).map(|inner| (false, inner)),
                    ),
                    _ => {}
                }
            }
        }
        if let Some((_, query)) = found.into_iter().min() {
            return Some(query);
        }
        level = below;
    }
    None
}

/// The name in a query: its first phrase in quotes, or else its words less `site:` and the like.
pub fn name_in(query: &str) -> String {
    let quoted = query.split(['"', '“', '”']).nth(1).filter(|phrase| phrase.trim().contains(' '));
    let words = quoted
        .unwrap_or(query)
        .split_whitespace()
        .filter(|word| !word.contains(':') && !word.starts_with('-'));
    words.map(|word| word.trim_matches('"')).join(" ")
}
