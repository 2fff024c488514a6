//! Finds passages that are probably on one subject, for the embeddings to be learned from.

use std::ops::Range;

use itertools::Itertools;
use namesakes_core::text::{Word, words};
use rayon::prelude::*;

use namesakes_algorithm::CorpusStatistics;
use namesakes_algorithm::stages::{COMMON, Entry, combine};

/// Only this many of the most frequent stems get an embedding.
pub const EMBEDDED_STEMS: usize = 24_000;
// REACH and NEAR were chosen by how well the embeddings alone tell the development names' people apart.
// The others are hand-set.
/// A passage reaches this many words to each side.
const REACH: usize = 40;
/// At this distance from its middle, a word's weight has fallen to 0.7.
const NEAR: f32 = 12.0;
/// Beside those around names, an article gives up to this many passages, end to end.
const PASSAGES: usize = 20;
const MIN_WORDS: usize = 5;
/// The last word of a name is rarer than this.
const NAME_IDF: u8 = 45;

/// Stems, counted from 0, and their weights.
pub type Passage = Vec<(u16, f32)>;

/// Sets of two passages or more: those around one name in different articles, and those of one
/// article. The first are like our task, and the second cover the words that no name comes near.
pub fn find_subjects(articles: &[&str], table: &CorpusStatistics) -> Vec<Vec<Passage>> {
    let read = |(text, number): (&&str, usize)| {
        let article = Article::new(text, table);
        let own = article.end_to_end().map(|passage| (number as u64, passage));
        article.around_names().chain(own).collect_vec()
    };
    let mut passages: Vec<_> =
        (articles, 0..articles.len()).into_par_iter().flat_map_iter(read).collect();
    passages.par_sort_by_key(|(subject, _)| *subject);
    let subjects = passages.into_iter().chunk_by(|(subject, _)| *subject);
    let sets = subjects.into_iter().map(|(_, set)| set.map(|(_, passage)| passage).collect_vec());
    sets.filter(|set| set.len() > 1).collect()
}

struct Article<'a> {
    words: Vec<Word<'a>>,
    entries: Vec<Entry>,
}

impl<'a> Article<'a> {
    fn new(text: &'a str, table: &CorpusStatistics) -> Self {
        let words = words(text).collect_vec();
        Self { entries: words.iter().map(|word| table.look_up(word.hash)).collect(), words }
    }

    fn end_to_end(&self) -> impl Iterator<Item = Passage> {
        let middles = (REACH / 2..self.words.len()).step_by(2 * REACH).take(PASSAGES);
        middles.filter_map(|middle| self.passage(middle, &[]))
    }

    /// The first passage around each name, without the name's own words, and a hash of those.
    fn around_names(&self) -> impl Iterator<Item = (u64, Passage)> {
        let passages = self.names().filter_map(|name| {
            let own = [name.end - 2, name.end - 1].map(|index| self.entries[index].key);
            Some((combine(own[0], own[1]), self.passage(name.end - 1, &own)?))
        });
        passages.unique_by(|(name, _)| *name)
    }

    /// The runs of capitalised words that look like the name of someone or something.
    fn names(&self) -> impl Iterator<Item = Range<usize>> {
        let is_part =
            |index: usize| self.words[index].is_capitalised() && self.entries[index].idf > COMMON;
        let parts = (0..self.words.len())
            .filter(move |&index| is_part(index))
            .map(|index| index..index + 1);
        let runs = parts.coalesce(|run, next| {
            let is_joined = run.end == next.start && self.words[next.start].continues_phrase();
            if is_joined { Ok(run.start..next.end) } else { Err((run, next)) }
        });
        runs.filter(|run| match &self.entries[run.clone()] {
            [.., given, last] => last.idf > NAME_IDF && !(given.is_ordinary && last.is_ordinary),
            _ => false,
        })
    }

    fn passage(&self, middle: usize, without: &[u64]) -> Option<Passage> {
        let weighted = |index: usize| {
            let Entry { key, idf, stem, .. } = self.entries[index];
            let has_topic = (1..=EMBEDDED_STEMS).contains(&(stem as usize));
            let distance = index.abs_diff(middle) as f32 / NEAR;
            let weight = f32::from(idf) / (1.0 + distance * distance).sqrt();
            (has_topic && idf > COMMON && !without.contains(&key))
                .then(|| ((stem - 1) as u16, weight))
        };
        let span = middle.saturating_sub(REACH)..self.words.len().min(middle + REACH);
        Some(span.filter_map(weighted).collect_vec()).filter(|words| words.len() >= MIN_WORDS)
    }
}

#[cfg(test)]
mod tests {
    use namesakes_core::text::word_hash;

    use super::*;

    #[test]
    fn a_name_in_two_articles_is_a_subject_and_is_left_out_of_its_passages() {
        let articles = [
            "The cellist Yehudi Brahms toured with an orchestra, playing sonatas.",
            "A goalkeeper saved a penalty, and the referee stopped the football match.",
            "Critics praised Yehudi Brahms for a concerto, a quartet and a symphony.",
        ];
        let table = CorpusStatistics::embedded();
        let stem = |word| table.look_up(word_hash(word)).stem as u16 - 1;
        let subjects = find_subjects(&articles, &table);
        let has = |word| {
            let has = |passage: &Passage| passage.iter().any(|&(own, _)| own == stem(word));
            subjects.iter().flatten().map(has).collect_vec()
        };
        assert_eq!([has("orchestra"), has("symphony")], [[true, false], [false, true]]);
        assert_eq!(has("brahms"), [false; 2]);
    }
}
