//! The documents as a graph of probabilities.

use itertools::Itertools;
use namesakes_core::DocumentIndex;
use rayon::prelude::*;

use super::feature_set::{Features, Packed};
use super::network::logistic;
use super::pair::Summary;
use crate::linkage::adjacency::build_adjacency_lists;
use crate::linkage::constraints::Constraints;
use crate::linkage::link::link_clusters;
use crate::linkage::merge::{Merge, build_clusters};
use crate::linkage::pair::{DocumentVec, Pair, PairScores, compute_sampling_rate};
use crate::linkage::strength::Linkage;
use crate::simd::positions;

/// In a thinly sampled graph, probabilities below this count as 0. The experiment `large-names`
/// measures the cost.
const PRUNING_THRESHOLD: f32 = 0.15;

/// The default threshold, at which the confidences and the linker are trained. The experiment
/// `defaults` finds the mean nearly flat around it.
pub const THRESHOLD: f64 = 0.35;
/// A probability so low that it hardly moves a mean that reaches the threshold.
const NEGLIGIBLE_PROBABILITY: f32 = 0.02;

/// The first network's output for a pair.
#[derive(Clone, Copy, Default)]
pub struct Prediction {
    pub(super) logit: f32,
    pub(super) is_duplicate: bool,
    pub(super) summary: Packed<{ Summary::COUNT }>,
}

/// A document that another is compared with, and the index of their pair.
#[derive(Clone, Copy)]
pub struct Edge {
    pub other: DocumentIndex,
    /// Twice that index, plus 1 if the pair is sampled, which spares a random read of the pair.
    code: u32,
}

impl Edge {
    /// Both indices are out of bounds.
    pub const NONE: Self = Self { other: DocumentIndex(u32::MAX), code: u32::MAX };

    #[inline(always)]
    pub fn get_pair(self) -> usize {
        self.code as usize / 2
    }

    #[inline(always)]
    fn is_sampled(self) -> bool {
        self.code % 2 == 1
    }
}

/// The compared pairs of a block, with their probabilities.
pub struct Graph {
    /// Near-duplicates share one document's weight.
    pub(crate) scores: PairScores,
    pub(super) edges: DocumentVec<Vec<Edge>>,
    /// 1 if every pair was compared.
    pub(super) sampling_rate: f32,
    /// For each document that matches a seed, the first document of that seed.
    seed_matches: DocumentVec<Option<DocumentIndex>>,
    /// The documents of each ORCID, in ascending order.
    pub(super) identities: Vec<Vec<DocumentIndex>>,
}

impl Graph {
    /// `predictions` has an element for each of `pairs`.
    pub fn new(size: usize, pairs: Vec<Pair>, predictions: &[Prediction]) -> Self {
        let ends = pairs.iter().map(|pair| (pair.ends, u32::from(pair.is_sampled)));
        let edges = build_adjacency_lists(size, ends, |other, pair, flag| Edge {
            other,
            code: 2 * pair + flag,
        });
        let mut copy_counts = DocumentVec::repeat(1.0_f32, size);
        for (pair, _) in pairs.iter().zip(predictions).filter(|(_, first)| first.is_duplicate) {
            pair.ends.into_iter().for_each(|document| copy_counts[document] += 1.0);
        }
        let sampling_rate = compute_sampling_rate(pairs.iter().copied(), size) as f32;
        let scores = PairScores {
            pairs,
            values: predictions.par_iter().map(|prediction| logistic(prediction.logit)).collect(),
            weights: copy_counts.iter().map(|count| count.recip()).collect(),
            linkage: Linkage::Average,
            cannot_links: Vec::new(),
        };
        Self {
            scores,
            edges,
            sampling_rate,
            seed_matches: Vec::new().into(),
            identities: Vec::new(),
        }
    }

    #[inline(always)]
    pub(super) fn get_probability(&self, edge: &Edge) -> f32 {
        self.scores.values[edge.get_pair()]
    }

    /// Each document compared with `document`, their probability, and its weight in a sum over all.
    pub(super) fn list_neighbours(
        &self,
        document: DocumentIndex,
    ) -> impl Iterator<Item = (DocumentIndex, f32, f32)> {
        let (probabilities, weights) = (&self.scores.values[..], &self.scores.weights.raw[..]);
        let sampling_weights = [1.0, self.sampling_rate.recip()];
        self.edges[document].iter().map(move |edge| {
            let weight =
                sampling_weights[usize::from(edge.is_sampled())] * weights[edge.other.index()];
            (edge.other, probabilities[edge.get_pair()], weight)
        })
    }

    #[inline(always)]
    pub(super) fn get_sampling_weight(&self, pair: &Pair) -> f32 {
        if pair.is_sampled { self.sampling_rate.recip() } else { 1.0 }
    }

    /// Takes `(index of a pair, probability)`.
    pub fn set_probabilities(&mut self, probabilities: impl IntoIterator<Item = (u32, f32)>) {
        for (pair, probability) in probabilities {
            self.scores.values[pair as usize] = probability;
        }
    }

    /// Sets low probabilities to 0, which makes linking a sampled graph quick. The threshold falls
    /// to 0 as the sample becomes complete, so that one more page changes little.
    pub(super) fn prune(&mut self) {
        let threshold = PRUNING_THRESHOLD * (1.0 - self.sampling_rate);
        self.scores
            .values
            .iter_mut()
            .filter(|value| **value < threshold)
            .for_each(|value| *value = 0.0);
    }

    pub(super) fn link(&self, seeds: &[Vec<DocumentIndex>]) -> Vec<Merge> {
        let PairScores { weights, linkage, cannot_links, .. } = &self.scores;
        let add_matches = |seed: &Vec<DocumentIndex>| {
            let matches =
                self.seed_matches.iter_enumerated().filter(|(_, it)| **it == Some(seed[0]));
            seed.iter().copied().chain(matches.map(|(document, _)| document)).collect()
        };
        let groups: Vec<Vec<_>> = seeds.iter().map(add_matches).collect();
        let mut constraints =
            Constraints::from_seeds(&groups).with_cannot_links(cannot_links.clone());
        let must_links = self.identities.iter().flat_map(|documents| documents.array_windows());
        constraints.must_links.extend(must_links);
        constraints
            .cannot_links
            .push(self.identities.iter().map(|documents| documents[0]).collect());
        link_clusters(&constraints, *linkage, weights, self.list_scores()).collect()
    }

    /// The clusters that the linker and the confidences are trained on.
    pub fn cut_at_default_threshold(&self) -> Vec<Vec<DocumentIndex>> {
        self.approximate_clusters(NEGLIGIBLE_PROBABILITY, THRESHOLD)
    }

    /// Ties each document to the seed that `matches` gives it, and cuts its ties with all the others,
    /// so that at any threshold a seed gets exactly its matches. `size` counts the seeds' documents too.
    pub(super) fn attach_seeds(
        &mut self,
        matches: &DocumentVec<Option<DocumentIndex>>,
        size: usize,
    ) {
        let PairScores { pairs, values, weights, cannot_links, .. } = &mut self.scores;
        for (pair, value) in pairs.iter().zip(values.iter_mut()) {
            match pair.ends.map(|end| matches[end]) {
                [None, None] => {}
                [left, right] => *value = f32::from(left == right),
            }
        }
        cannot_links
            .retain(|&[left, right]| matches[left].is_none() || matches[left] != matches[right]);
        let matched =
            matches.iter_enumerated().filter_map(|(document, seed)| Some([(*seed)?, document]));
        pairs.extend(matched.map(|ends| Pair { ends, is_sampled: false }));
        values.resize(pairs.len(), 1.0);
        weights.raw.resize(size, 1.0);
        // One ORCID on the matches of two seeds must not merge those.
        let split_by_seed = |documents: Vec<DocumentIndex>| match documents
            .iter()
            .filter_map(|&it| matches[it])
            .all_equal()
        {
            true => vec![documents],
            false => documents
                .into_iter()
                .into_group_map_by(|&it| matches[it])
                .into_values()
                .sorted()
                .collect(),
        };
        self.identities = self.identities.drain(..).flat_map(split_by_seed).collect();
        self.seed_matches = matches.clone();
    }

    /// Clusters at `threshold` without constraints. Probabilities below `min_probability` count as
    /// 0: they hardly move a mean that reaches `threshold`, and are most of the work.
    pub(super) fn approximate_clusters(
        &self,
        min_probability: f32,
        threshold: f64,
    ) -> Vec<Vec<DocumentIndex>> {
        let PairScores { pairs, values, .. } = &self.scores;
        let is_kept = |index: usize| (values[index] >= min_probability) | pairs[index].is_sampled;
        let kept_pairs = positions(pairs.len(), is_kept);
        let scores = kept_pairs.iter().map(|&index| {
            let value = if values[index] >= min_probability { values[index] } else { 0.0 };
            (pairs[index], value.into())
        });
        let (constraints, weights) = (Constraints::default(), &self.scores.weights);
        let merges = link_clusters(&constraints, Linkage::Average, weights, scores);
        let kept: Vec<_> = merges.take_while(|merge| merge.height >= threshold).collect();
        build_clusters(weights.len(), &kept)
    }

    fn list_scores(&self) -> impl Iterator<Item = (Pair, f64)> + Clone + Sync {
        self.scores
            .pairs
            .iter()
            .zip(&self.scores.values)
            .map(|(&pair, &value)| (pair, value.into()))
    }
}

#[cfg(test)]
impl Graph {
    /// Row `i` holds the probabilities of document `i + 1` with the documents before it.
    pub(super) fn from_rows(rows: &[&[f32]]) -> Self {
        let (size, probabilities) = (rows.len() + 1, rows.concat());
        let predictions = vec![Prediction::default(); probabilities.len()];
        let mut graph = Self::new(size, Pair::list_all(size), &predictions);
        graph.scores.values = probabilities;
        graph
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_two_seeds_separate_whose_matches_share_an_orcid() {
        let mut graph = Graph::from_rows(&[&[0.9], &[0.9, 0.9]]);
        graph.identities = vec![[0, 1, 2].map(DocumentIndex).into()];
        let seeds = [3, 4].map(DocumentIndex);
        graph.attach_seeds(&vec![Some(seeds[0]), None, Some(seeds[1])].into(), 5);
        let clusters = build_clusters(5, &graph.link(&seeds.map(|seed| vec![seed])));
        let expected = [vec![0, 3], vec![1], vec![2, 4]];
        assert_eq!(clusters, expected.map(|it| it.into_iter().map(DocumentIndex).collect_vec()));
    }

    #[test]
    fn splits_the_weight_of_duplicates_and_scales_up_samples() {
        let pairs = [([0, 1], false), ([0, 2], true)]
            .map(|(ends, is_sampled)| Pair { ends: ends.map(DocumentIndex), is_sampled });
        let predictions =
            [true, false].map(|is_duplicate| Prediction { is_duplicate, ..Prediction::default() });
        let graph = Graph::new(5, pairs.into(), &predictions);
        assert_eq!(graph.scores.weights.raw, [0.5, 0.5, 1.0, 1.0, 1.0]);
        let neighbours: Vec<_> = graph.list_neighbours(DocumentIndex(0)).collect();
        assert_eq!(neighbours, [(DocumentIndex(1), 0.5, 0.5), (DocumentIndex(2), 0.5, 9.0)]);
    }
}
