//! Which pairs of documents are worth comparing.

use std::cmp::Reverse;
use std::hint::select_unpredictable;

use itertools::Itertools;
use namesakes_core::DocumentIndex;
use rayon::prelude::*;

use super::block::{BlockFeatures, DocumentFeatures};
use super::terms::keep_best;
use super::vectors::Weighting;
use crate::linkage::pair::{DocumentVec, Pair, decode_ranking_key, encode_ranking_key};

/// A block of up to this many documents has every pair compared.
pub const ALL_PAIRS_UP_TO: usize = 1200;
/// In a larger block, each document is compared with this many of its nearest neighbours. The
/// experiment `large-names` measures the cost.
const NEIGHBOUR_COUNT: usize = 100;
/// It is also compared with at least this many at random, and so are [`COMPANION_COUNT`] of its
/// neighbours, so that a sampled pair has neighbours too.
const MIN_SAMPLE_SIZE: usize = 12;
const COMPANION_COUNT: usize = 7;
/// Neighbours are searched by this many of a document's terms.
const QUERY_LENGTH: usize = 64;

impl BlockFeatures {
    /// Lists the pairs to compare. The document with more terms comes first, because a comparison
    /// iterates over the second.
    pub fn choose_pairs(&self, all_pairs_up_to: usize) -> Vec<Pair> {
        let rank = |&document: &DocumentIndex| {
            (Reverse(self.pages[document].vectors.terms.len()), document)
        };
        let documents = self.pages.indices().sorted_by_key(rank).collect_vec();
        if documents.len() <= all_pairs_up_to {
            let mut pairs = Vec::with_capacity(documents.len().pow(2) / 2);
            for (index, &first) in documents.iter().enumerate() {
                let pair_with = |&second| Pair { ends: [first, second], is_sampled: false };
                pairs.extend(documents[index + 1..].iter().map(pair_with));
            }
            return pairs;
        }
        let mut ranks = DocumentVec::repeat(0, documents.len());
        documents.iter().zip(0..).for_each(|(&document, rank)| ranks[document] = rank);
        let mut keys: Vec<_> = self.sample_pairs(all_pairs_up_to, |pair| encode_pair(pair, &ranks));
        keys.par_sort_unstable();
        keys.dedup_by_key(|key| *key >> 1);
        keys.par_iter().map(|&key| decode_pair(key)).collect()
    }

    /// A document's sample is its successors in hash order, so one more page changes few pairs. The
    /// sample is complete at `all_pairs_up_to`, and shrinks smoothly from there.
    fn sample_pairs(
        &self,
        all_pairs_up_to: usize,
        encode: impl Fn(Pair) -> u64 + Sync,
    ) -> Vec<u64> {
        let (ring, neighbours) = (self.sort_by_hash(), self.find_nearest_neighbours());
        let ratio = all_pairs_up_to as f64 / ring.len() as f64;
        let sample_size =
            MIN_SAMPLE_SIZE.max((all_pairs_up_to as f64 / 2.0 * ratio * ratio) as usize);
        let list_pairs = |(index, &document): (usize, &DocumentIndex)| {
            let sample = (1..=sample_size).map(|step| ring[(index + step) % ring.len()]);
            let companions =
                &neighbours[document][..neighbours[document].len().min(COMPANION_COUNT)];
            let mut keys = Vec::with_capacity(
                NEIGHBOUR_COUNT + sample_size + MIN_SAMPLE_SIZE * COMPANION_COUNT,
            );
            let mut add_pairs = |left, others: &[DocumentIndex], is_sampled| {
                let others = others.iter().filter(|&&other| other != left);
                keys.extend(others.map(|&other| encode(Pair { ends: [left, other], is_sampled })));
            };
            add_pairs(document, &neighbours[document], false);
            for (step, other) in sample.enumerate() {
                add_pairs(document, &[other], true);
                add_pairs(other, if step < MIN_SAMPLE_SIZE { companions } else { &[] }, true);
            }
            keys
        };
        ring.par_iter().enumerate().map(list_pairs).collect::<Vec<_>>().concat()
    }

    fn find_nearest_neighbours(&self) -> DocumentVec<Vec<DocumentIndex>> {
        let queries: Vec<_> = self.pages.raw.par_iter().map(build_query).collect();
        let mut postings = vec![Vec::new(); self.shared_term_count];
        for (query, document) in queries.iter().zip(self.pages.indices()) {
            query
                .iter()
                .for_each(|&(term, weight)| postings[term as usize].push((document, weight)));
        }
        // A bound on each posting list bounds the work for each document.
        postings.par_iter_mut().for_each(|documents| {
            documents.sort_by(|left, right| right.1.total_cmp(&left.1));
            documents.truncate(3 * NEIGHBOUR_COUNT);
        });
        let scratch = || {
            (
                DocumentVec::repeat(0.0_f32, self.pages.len()),
                vec![DocumentIndex(0); self.pages.len() + 1],
            )
        };
        let search = |(scores, hits): &mut (DocumentVec<f32>, Vec<DocumentIndex>),
                      (index, query): (usize, &Vec<(u32, f32)>)| {
            let mut hit_count = 0;
            for &(term, weight) in query {
                for &(other, other_weight) in &postings[term as usize] {
                    hits[hit_count] = other;
                    hit_count += usize::from(scores[other] == 0.0);
                    scores[other] += weight * other_weight + f32::MIN_POSITIVE;
                }
            }
            let encode = |&other: &DocumentIndex| {
                Reverse(encode_ranking_key(std::mem::take(&mut scores[other]), other))
            };
            let mut keys = hits[..hit_count].iter().map(encode).collect_vec();
            if keys.len() > NEIGHBOUR_COUNT + 1 {
                keys.select_nth_unstable(NEIGHBOUR_COUNT + 1);
                keys.truncate(NEIGHBOUR_COUNT + 1);
            }
            keys.sort_unstable();
            let nearest = keys.iter().map(|key| decode_ranking_key(key.0).1);
            nearest.filter(|other| other.index() != index).collect_vec()
        };
        queries.par_iter().enumerate().map_init(scratch, search).collect::<Vec<_>>().into()
    }
}

/// A key that sorts as the pair does, only far faster. The document with the lower of `ranks` is first.
fn encode_pair(Pair { ends: [left, right], is_sampled }: Pair, ranks: &DocumentVec<u32>) -> u64 {
    let ends = select_unpredictable(ranks[left] < ranks[right], [left, right], [right, left]);
    let [first, second] = ends.map(|end| u64::from(end.0));
    (first << 32 | second) << 1 | u64::from(is_sampled)
}

fn decode_pair(key: u64) -> Pair {
    let ends = [key >> 33, key >> 1].map(|end| DocumentIndex(end as u32));
    Pair { ends, is_sampled: key & 1 == 1 }
}

fn build_query(page: &DocumentFeatures) -> Vec<(u32, f32)> {
    let vectors = &page.vectors;
    let weight_term = |(&term, position)| {
        let (weights, lengths) =
            (vectors.get_weights(position), &vectors.lengths[vectors.find_kind(position)]);
        let normalise =
            |weighting: Weighting| weights[weighting as usize] / lengths[weighting as usize];
        (
            term,
            normalise(Weighting::Whole)
                + normalise(Weighting::Paragraph)
                + normalise(Weighting::Local),
        )
    };
    let mut query = vectors.terms.iter().zip(0..).map(weight_term).collect_vec();
    keep_best(&mut query, QUERY_LENGTH, |&(_, weight)| weight);
    query.shrink_to_fit();
    query
}

#[cfg(test)]
mod tests {
    use namesakes_core::Page;

    use super::*;
    use crate::testing::extract_block;

    /// Pages 2n and 2n + 1 share a word.
    fn build_twins(size: usize) -> BlockFeatures {
        let make_page =
            |number: usize| Page::new("", format!("Jim Clark zyx{} only{number}", number / 2));
        extract_block(&(0..size).map(make_page).collect_vec())
    }

    #[test]
    fn chooses_pages_that_share_a_word_and_samples_the_others() {
        let chosen = build_twins(40).choose_pairs(0).into_iter().filter(|pair| !pair.is_sampled);
        let twins = (0..20).map(|twin| [2 * twin, 2 * twin + 1].map(DocumentIndex));
        assert_eq!(chosen.map(|pair| pair.ends).collect_vec(), twins.collect_vec());
    }

    #[test]
    fn encodes_a_pair_with_the_lower_rank_first() {
        let ranks = (0..1000).rev().collect();
        let pair = |ends: [u32; 2]| Pair { ends: ends.map(DocumentIndex), is_sampled: true };
        assert_eq!(decode_pair(encode_pair(pair([300, 999]), &ranks)), pair([999, 300]));
    }

    #[test]
    fn shrinks_the_sample_smoothly_past_the_limit() {
        let block = build_twins(200);
        let [complete, just_past, far_past] =
            [200, 199, 50].map(|limit| block.choose_pairs(limit).len());
        assert_eq!(complete, 200 * 199 / 2);
        assert!(
            100 * just_past > 98 * complete && 4 * far_past < complete,
            "{just_past} {far_past}"
        );
    }
}
