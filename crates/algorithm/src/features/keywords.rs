//! Readable phrases that distinguish clusters and pages.

use std::cmp::Reverse;

use itertools::Itertools;
use namesakes_core::text::{Word, words};
use namesakes_core::{DocumentIndex, Page, fold_word, stable_hash};
use ordered_float::OrderedFloat;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::block::BlockFeatures;
use super::phrase::Phrase;
use crate::linkage::pair::DocumentVec;

// How many phrases are shown for a person, for a page in its cluster, and for a page alone.
const KEYWORD_COUNT: usize = 5;
const EVIDENCE_COUNT: usize = 4;
const ELEMENT_COUNT: usize = 20;
/// How many of the best terms are searched for ones that differ.
const SHORTLIST_LENGTH: usize = 40;
/// Words that start with the same this many letters are forms of one word.
const STEM_LENGTH: usize = 5;

/// A phrase's occurrences within one cluster.
struct Usage<'a> {
    page_count: f32,
    score_sum: f32,
    /// The occurrence with the highest score.
    best: (&'a Phrase, DocumentIndex),
}

impl BlockFeatures {
    /// For each cluster, phrases that are in most of its pages and few others.
    pub(crate) fn find_keywords(
        &self,
        pages: &DocumentVec<&Page>,
        clusters: &[Vec<DocumentIndex>],
    ) -> Vec<Vec<String>> {
        let describe_cluster = |cluster: &Vec<DocumentIndex>| {
            let scored = self.count_usages(cluster).into_values().map(|usage| {
                let Usage { page_count, score_sum, best: (phrase, document) } = usage;
                let precision = (page_count / self.get_frequency(phrase) as f32).powi(2);
                (precision * page_count * (score_sum / page_count).sqrt(), phrase, pages[document])
            });
            select_distinct_phrases(scored, KEYWORD_COUNT)
        };
        clusters.par_iter().map(describe_cluster).collect()
    }

    /// For each page of each cluster, its phrases that are in other pages of the cluster and few beyond.
    pub(crate) fn find_evidence(
        &self,
        pages: &DocumentVec<&Page>,
        clusters: &[Vec<DocumentIndex>],
    ) -> Vec<Vec<Vec<String>>> {
        let describe_cluster = |cluster: &Vec<DocumentIndex>| {
            let usages = self.count_usages(cluster);
            let describe_page = |&document: &DocumentIndex| {
                let scored = self.pages[document].phrases.iter().filter_map(|phrase| {
                    let other_count = usages.get(&phrase.number)?.page_count - 1.0;
                    let precision = other_count / self.get_frequency(phrase) as f32;
                    Some((precision * other_count.sqrt() * phrase.score, phrase, pages[document]))
                });
                select_distinct_phrases(scored, EVIDENCE_COUNT)
            };
            cluster.iter().map(describe_page).collect()
        };
        clusters.iter().map(describe_cluster).collect()
    }

    pub(crate) fn list_elements(&self, page: &Page, document: DocumentIndex) -> Vec<String> {
        let scored = self.pages[document].phrases.iter().map(|phrase| (phrase.score, phrase, page));
        select_distinct_phrases(scored, ELEMENT_COUNT)
    }

    fn get_frequency(&self, phrase: &Phrase) -> u32 {
        self.usages[phrase.number as usize].frequency
    }

    fn count_usages(&self, cluster: &[DocumentIndex]) -> FxHashMap<u32, Usage<'_>> {
        let is_candidate = |phrase: &&Phrase| cluster.len() < 3 || self.get_frequency(phrase) > 1;
        let capacity = cluster.iter().take(2).map(|&it| self.pages[it].phrases.len()).sum();
        let mut usages = FxHashMap::with_capacity_and_hasher(capacity, Default::default());
        for &document in cluster {
            for phrase in self.pages[document].phrases.iter().filter(is_candidate) {
                let best = (phrase, document);
                let unused = Usage { page_count: 0.0, score_sum: 0.0, best };
                let usage = usages.entry(phrase.number).or_insert(unused);
                usage.page_count += 1.0;
                usage.score_sum += phrase.score;
                if phrase.score > usage.best.0.score {
                    usage.best = best;
                }
            }
        }
        usages
    }
}

/// The `count` best phrases of which no two have a word in common, in any of its forms.
fn select_distinct_phrases<'a>(
    scored: impl Iterator<Item = (f32, &'a Phrase, &'a Page)>,
    count: usize,
) -> Vec<String> {
    let mut used_stems = Vec::new();
    let mut is_new = |text: &str| {
        let hash_stem = |word: Word| {
            let folded = fold_word(word.text);
            let stem = folded.trim_end_matches('s');
            let end = stem.char_indices().nth(STEM_LENGTH).map_or(stem.len(), |(end, _)| end);
            stable_hash(stem[..end].bytes())
        };
        let used_count = used_stems.len();
        used_stems.extend(words(text).map(hash_stem));
        let (used, stems) = used_stems.split_at(used_count);
        let is_new = !stems.iter().any(|stem| used.contains(stem));
        used_stems.truncate(if is_new { used_stems.len() } else { used_count });
        is_new
    };
    let positive = scored.filter(|(score, ..)| *score > 0.0);
    let best = positive.k_smallest_relaxed_by_key(SHORTLIST_LENGTH, |(score, phrase, _)| {
        (Reverse(OrderedFloat(*score)), phrase.number)
    });
    let distinct = best.filter(|(_, phrase, page)| is_new(phrase.get_text(page))).take(count);
    let format_phrase = |(_, phrase, page): (_, &Phrase, _)| {
        phrase
            .get_preposition()
            .into_iter()
            .chain(phrase.get_text(page).split_whitespace())
            .join(" ")
    };
    distinct.map(format_phrase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{extract_block, pages};

    #[test]
    fn prefers_phrases_that_only_the_cluster_has() {
        let pages = pages(["Jim Clark, Monza, Duns", "Jim Clark, Duns, Monza", "Jim Clark, Duns"]);
        let (block, pages) = (extract_block(&pages), pages.iter().collect());
        let clusters = [vec![DocumentIndex(0), DocumentIndex(1)], vec![DocumentIndex(2)]];
        assert_eq!(block.find_keywords(&pages, &clusters), [vec!["Monza", "Duns"], vec!["Duns"]]);
        let evidence = block.find_evidence(&pages, &clusters);
        assert_eq!((evidence[0][0][0].as_str(), evidence[1][0].len()), ("Monza", 0));
    }
}
