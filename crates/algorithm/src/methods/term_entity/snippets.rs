//! Where snippets and page counts come from.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex};

use itertools::Itertools;
use namesakes_core::Page;
use namesakes_core::text::{word_hash, words};
use serde::Deserialize;

use super::context::{context_vector, dot};
use super::elements::query;
use super::found::{Found, new_source_id, word_id};
use super::index::PassageIndex;
use crate::error::{Error, Result};
use crate::features::stop_words::is_stop_word;

/// What the term-entity method searches.
#[derive(Clone, Default)]
pub enum SnippetSource {
    /// The name's own pages.
    #[default]
    Pages,
    /// The name's own pages and Wikipedia.
    Wikipedia {
        /// The index of Wikipedia.
        index: Arc<PassageIndex>,
        /// The sorted ids of the articles that the pages were cut from, which would betray them.
        hidden: Vec<u32>,
    },
    /// A real search engine's answers.
    Recorded(Arc<RecordedSnippets>),
}

impl SnippetSource {
    /// All that its answers depend on, beside the pages: its id, and the hidden articles.
    pub(super) fn identity(&self) -> (Option<u64>, Vec<u32>) {
        match self {
            Self::Pages => (None, Vec::new()),
            Self::Wikipedia { index, hidden } => (Some(index.id), hidden.clone()),
            Self::Recorded(recorded) => (Some(recorded.id), Vec::new()),
        }
    }

    /// What results call this source.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Pages => "pages",
            Self::Wikipedia { .. } => "wikipedia+pages",
            Self::Recorded(_) => "recorded",
        }
    }
}

/// A search engine's answers, and the queries that it has yet to answer.
pub struct RecordedSnippets {
    id: u64,
    answers: HashMap<String, Found>,
    missing: Mutex<BTreeSet<String>>,
}

impl RecordedSnippets {
    /// Reads JSON Lines of `{"query": …, "hits": …, "snippets": […]}`.
    pub fn parse(lines: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Line {
            query: String,
            hits: usize,
            snippets: Vec<String>,
        }
        let mut answers = HashMap::new();
        for line in serde_json::Deserializer::from_str(lines).into_iter() {
            let line: Line = line.map_err(Error::BadSnippets)?;
            let ids = |snippet: &String| words(snippet).map(|word| word_id(word.hash)).collect();
            answers.insert(
                query(&line.query),
                Found { hits: line.hits, snippets: line.snippets.iter().map(ids).collect() },
            );
        }
        Ok(Self { id: new_source_id(), answers, missing: Mutex::default() })
    }

    /// The queries that were asked for so far and not found, in order.
    pub fn missing(&self) -> Vec<String> {
        self.missing.lock().expect("no panic while noting a query").iter().cloned().collect()
    }
}

/// A source, made ready for one name.
pub struct Engine<'a> {
    source: &'a SnippetSource,
    own_pages: PassageIndex,
    limit: usize,
}

impl<'a> Engine<'a> {
    pub fn new(source: &'a SnippetSource, pages: &[&Page], limit: usize) -> Result<Self> {
        let documents =
            pages.iter().zip(0..).map(|(page, id)| (id, page.texts().join("\n"))).collect_vec();
        let own_pages =
            PassageIndex::build(documents.iter().map(|(id, text)| (*id, text.as_str())))?;
        Ok(Self { source, own_pages, limit })
    }

    /// `None` if the query should have been recorded and was not.
    pub fn search(&self, query: &str) -> Result<Option<Found>> {
        let own = || self.own_pages.search(query, self.limit, &[]);
        let mut found = match self.source {
            SnippetSource::Pages => own()?,
            SnippetSource::Wikipedia { index, hidden } => {
                // Scores of two indexes cannot be compared, so the rankings take turns.
                let (own, wide) = (own()?, index.search(query, self.limit, hidden)?);
                Found {
                    hits: own.hits + wide.hits,
                    snippets: own.snippets.into_iter().interleave(wide.snippets).collect(),
                }
            }
            SnippetSource::Recorded(recorded) => {
                let Some(found) = recorded.answers.get(query) else {
                    recorded
                        .missing
                        .lock()
                        .expect("no panic while noting a query")
                        .insert(query.into());
                    return Ok(None);
                };
                found.clone()
            }
        };
        found.snippets.truncate(self.limit);
        Ok(Some(found))
    }
}

impl PassageIndex {
    /// Each word's share of the words in a phrase's top `limit` snippets, largest first. Stop words
    /// count, but are not listed.
    pub fn word_shares(&self, phrase: &str, limit: usize) -> Result<Vec<(String, f64)>> {
        let words = self.search(&query(phrase), limit, &[])?.snippets.concat();
        let counts = words.iter().counts();
        let known = self
            .vocabulary()?
            .into_iter()
            .filter(|(_, word)| !is_stop_word(word_hash(word)))
            .filter_map(|(id, word)| Some((Reverse(*counts.get(&id)?), word)));
        Ok(known
            .sorted()
            .dedup()
            .map(|(count, word)| (word, count.0 as f64 / words.len() as f64))
            .collect())
    }

    /// The contextual similarity (eq. 4) of two phrases, from their top `limit` snippets.
    pub fn similarity(&self, phrases: [&str; 2], limit: usize) -> Result<f64> {
        let [a, b] = phrases.map(|phrase| self.search(&query(phrase), limit, &[]));
        Ok(dot(&context_vector(&a?.snippets), &context_vector(&b?.snippets)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn own_pages_and_wikipedia_take_turns_and_their_hits_add_up() {
        let articles = [(1, "rally a b"), (2, "rally c d"), (3, "rally e f")];
        let index = PassageIndex::build(articles.into_iter()).unwrap().into();
        let source = SnippetSource::Wikipedia { index, hidden: vec![2] };
        let pages = [Page::new("", "rally"), Page::new("", "Rally")];
        let found =
            Engine::new(&source, &pages.each_ref(), 3).unwrap().search("rally").unwrap().unwrap();
        assert_eq!(
            (found.hits, found.snippets.iter().map(Vec::len).collect_vec()),
            (4, vec![1, 3, 1])
        );
    }
}
