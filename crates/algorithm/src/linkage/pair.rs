//! The pairs that a method compares, and their scores.

use namesakes_core::{DocumentIndex, Idx, IndexVec};

use super::strength::Linkage;

/// A value for each document of a block.
pub type DocumentVec<T> = IndexVec<DocumentIndex, T>;

/// Two documents that are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pair<I = DocumentIndex> {
    /// The documents.
    pub ends: [I; 2],
    /// Whether the pair was drawn at random, as a sample of the pairs that are not compared.
    pub is_sampled: bool,
}

impl<I: Idx> Pair<I> {
    pub(crate) fn list_all(size: usize) -> Vec<Self> {
        let ends = (0..size).flat_map(|left| (0..left).map(move |right| [left, right]));
        ends.map(|ends| Self { ends: ends.map(I::from), is_sampled: false }).collect()
    }

    pub(crate) fn map<J>(self, convert: impl FnMut(I) -> J) -> Pair<J> {
        Pair { ends: self.ends.map(convert), is_sampled: self.is_sampled }
    }
}

/// Of the pairs among `size` documents that are not nearest neighbours, the fraction that was sampled.
/// It is 1 if none was, since every pair that matters is then compared.
pub fn compute_sampling_rate<I>(compared: impl Iterator<Item = Pair<I>>, size: usize) -> f64 {
    let (mut sample_count, mut population) = (0, size * size.saturating_sub(1) / 2);
    for pair in compared {
        sample_count += usize::from(pair.is_sampled);
        population = population.saturating_sub(usize::from(!pair.is_sampled));
    }
    if sample_count == 0 { 1.0 } else { sample_count as f64 / population as f64 }
}

/// A key that is higher for a higher `score`, which must not be negative, and then for an earlier
/// `document`. Integers are sorted far faster than floats, whose bits have their order.
#[inline(always)]
pub fn encode_ranking_key(score: f32, document: DocumentIndex) -> u64 {
    u64::from(score.to_bits()) << 32 | u64::from(!document.0)
}

#[inline(always)]
pub fn decode_ranking_key(key: u64) -> (f32, DocumentIndex) {
    (f32::from_bits((key >> 32) as u32), DocumentIndex(!(key as u32)))
}

/// What a method's merges were made from, so that they can be made again under labels.
pub struct PairScores {
    pub pairs: Vec<Pair>,
    /// For each pair, a probability or a cosine.
    pub values: Vec<f32>,
    /// The weight of each document in a cluster's mean.
    pub weights: DocumentVec<f32>,
    pub linkage: Linkage,
    /// Pairs that contradict each other. A user's labels override them.
    pub cannot_links: Vec<[DocumentIndex; 2]>,
}
