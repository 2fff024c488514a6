//! What the groups of two documents say about the pair. A group is a confident cluster of the first
//! network.
//!
//! Two papers of one author often share nothing, while the groups of papers that each clearly
//! belongs to share a great deal.

use itertools::{Itertools, izip};
use namesakes_core::DocumentIndex;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::feature_set::{Features, Ordered, Packed, features};
use super::graph::{Graph, Prediction};
use super::pair::Summary;
use crate::features::ALL_PAIRS_UP_TO;
use crate::linkage::pair::{DocumentVec, Pair, PairScores};
use crate::simd::{max, min, positions, squash, with_simd};

/// At this threshold the first network joins few non-matches. Hand-set.
const GROUP_THRESHOLD: f64 = 0.55;
/// Ignoring the pairs below this makes finding the groups quick, and hardly changes them.
const MIN_GROUP_PROBABILITY: f32 = 0.2;
/// Two groups are rescored only if some pair between them has this probability. That saves much of
/// the work, at no cost in cross-validation.
const MIN_RESCORED_PROBABILITY: f32 = 0.16;
const NOT_RESCORED: u32 = u32::MAX;

/// Weighted sums over the pairs between two groups, or within one.
#[derive(Clone, Copy, Default)]
pub struct PairSums {
    weight: f32,
    probability: f32,
    max_probability: f32,
    /// Of the squares, since the summary holds square roots.
    summary: Summary,
}

pub struct Group {
    size: f32,
    cohesion: f32,
    tightness: f32,
    /// The squared length of its centroid.
    squared_length: Summary,
}

features! {
    pub struct GroupFeatures(mean: &PairSums, left: &Group, right: &Group, is_same: bool) {
        is_same: f32 [] = is_same.into(),
        probability: f32 [] = mean.probability.sqrt(),
        max_probability: f32 [] = mean.max_probability,
        /// How many pages of the larger group a page of the smaller is expected to match.
        matches: f32 [] = squash(mean.probability * left.size.max(right.size), 1.0),
        size: Ordered<f32> [] = Ordered::new(&squash(left.size, 4.0), &squash(right.size, 4.0)),
        cohesion: Ordered<f32> [] = Ordered::new(&left.cohesion, &right.cohesion),
        /// High for groups of pages that are nearly the same.
        tightness: Ordered<f32> [] = Ordered::new(&left.tightness, &right.tightness),
        /// The cosines of the groups' centroids, as square roots.
        centroids: Summary [] = mean.summary.zip(&left.squared_length.zip(&right.squared_length, |left, right| (left * right).sqrt()), |dot, lengths| (dot / lengths).min(1.0).sqrt()),
    }
}

pub struct Groups {
    features: Vec<Packed<{ GroupFeatures::COUNT }>>,
    /// For each pair of documents, the index of their groups' features, or [`NOT_RESCORED`].
    feature_indices: Vec<u32>,
}

/// An index for each two groups, the lower first. It starts as [`NOT_RESCORED`].
enum PairIndices {
    Matrix { width: usize, cells: Vec<u32> },
    Map(FxHashMap<(u32, u32), u32>),
}

impl PairIndices {
    fn new(group_count: usize) -> Self {
        match group_count {
            width @ ..=ALL_PAIRS_UP_TO => {
                Self::Matrix { width, cells: vec![NOT_RESCORED; width * width] }
            }
            _ => Self::Map(FxHashMap::default()),
        }
    }

    #[inline(always)]
    fn get(&self, [lower, higher]: [u32; 2]) -> u32 {
        match self {
            Self::Matrix { width, cells } => cells[lower as usize * width + higher as usize],
            Self::Map(map) => map.get(&(lower, higher)).copied().unwrap_or(NOT_RESCORED),
        }
    }

    #[inline(always)]
    fn get_mut(&mut self, [lower, higher]: [u32; 2]) -> &mut u32 {
        match self {
            Self::Matrix { width, cells } => &mut cells[lower as usize * *width + higher as usize],
            Self::Map(map) => map.entry((lower, higher)).or_insert(NOT_RESCORED),
        }
    }
}

pub fn find_confident_clusters(graph: &Graph) -> Vec<Vec<DocumentIndex>> {
    graph.approximate_clusters(MIN_GROUP_PROBABILITY, GROUP_THRESHOLD)
}

impl Groups {
    /// A document counts by its coherence, so that one that lists namesakes links no groups.
    pub fn new(
        clusters: &[Vec<DocumentIndex>],
        graph: &Graph,
        predictions: &[Prediction],
        coherences: &DocumentVec<f32>,
    ) -> Self {
        let PairScores { pairs, values: probabilities, weights, .. } = &graph.scores;
        let mut assignments = DocumentVec::repeat(0, weights.len());
        for (documents, group) in clusters.iter().zip(0_u32..) {
            documents.iter().for_each(|&document| assignments[document] = group);
        }
        let get_groups = |pair: &Pair| {
            let [left, right] = pair.ends.map(|document| assignments[document]);
            [left.min(right), left.max(right)]
        };
        // A group with itself has the index of the group.
        let mut rescored = (0..clusters.len() as u32).map(|group| [group; 2]).collect_vec();
        let mut indices = PairIndices::new(clusters.len());
        rescored.iter().for_each(|&groups| *indices.get_mut(groups) = groups[0]);
        for pair in positions(pairs.len(), |pair| probabilities[pair] >= MIN_RESCORED_PROBABILITY) {
            let groups = get_groups(&pairs[pair]);
            if let index @ &mut NOT_RESCORED = indices.get_mut(groups) {
                *index = rescored.len() as u32;
                rescored.push(groups);
            }
        }
        let feature_indices: Vec<u32> =
            pairs.par_iter().map(|pair| indices.get(get_groups(pair))).collect();

        let mut sums = vec![PairSums::default(); rescored.len()];
        with_simd(
            #[inline(always)]
            || {
                for (pair, &probability, prediction, &index) in
                    izip!(pairs, probabilities, predictions, &feature_indices)
                {
                    let Some(sums) = sums.get_mut(index as usize) else { continue };
                    let [left, right] = pair.ends;
                    let weight = weights[left] * weights[right] * graph.get_sampling_weight(pair);
                    let reliability = if assignments[left] == assignments[right] {
                        1.0
                    } else {
                        compute_reliability(min(coherences[left], coherences[right]))
                    };
                    sums.add(weight, reliability, probability, &prediction.summary.unpack());
                }
            },
        );

        let describe_group = |(documents, within): (&Vec<DocumentIndex>, &PairSums)| {
            let size = documents.iter().map(|&document| weights[document]).sum::<f32>().max(1.0);
            let mean = within.compute_mean(size * (size - 1.0) / 2.0);
            Group {
                size,
                tightness: mean.summary.words.sqrt(),
                cohesion: if documents.len() > 1 { mean.probability } else { 1.0 },
                squared_length: mean
                    .summary
                    .zip(&mean.summary, |mean, _| (1.0 + (size - 1.0) * mean) / size),
            }
        };
        let groups: Vec<Group> = clusters.iter().zip(&sums).map(describe_group).collect();
        let describe_pair = |(ends, sums): (&[u32; 2], &PairSums)| {
            let ([left, right], is_same) =
                (ends.map(|end| &groups[end as usize]), ends[0] == ends[1]);
            let pair_count = left.size * if is_same { (left.size - 1.0) / 2.0 } else { right.size };
            Packed::new(&GroupFeatures::new(&sums.compute_mean(pair_count), left, right, is_same))
        };
        Self {
            features: rescored.par_iter().zip(&sums).map(describe_pair).collect(),
            feature_indices,
        }
    }

    #[inline(always)]
    pub fn is_rescored(&self, pair: usize) -> bool {
        self.feature_indices[pair] != NOT_RESCORED
    }

    /// `pair` must be one that is rescored.
    #[inline(always)]
    pub fn get_features(&self, pair: usize) -> Packed<{ GroupFeatures::COUNT }> {
        self.features[self.feature_indices[pair] as usize]
    }
}

/// 0 at the coherence of a page that lists three namesakes, which is 1/3, and 1 from 2/3.
fn compute_reliability(coherence: f32) -> f32 {
    (3.0 * coherence - 1.0).clamp(0.0, 1.0)
}

impl PairSums {
    #[inline(always)]
    fn add(&mut self, weight: f32, reliability: f32, probability: f32, summary: &Summary) {
        self.weight += weight;
        self.probability += weight * reliability * probability;
        self.max_probability = max(self.max_probability, reliability * probability);
        self.summary =
            self.summary.zip(summary, |sum, root| sum + weight * reliability * root * root);
    }

    /// Over `pair_count` pairs. Those that were not compared count as 0.
    fn compute_mean(&self, pair_count: f32) -> Self {
        let divisor = self.weight.max(pair_count).max(f32::MIN_POSITIVE);
        let summary = self.summary.zip(&self.summary, |sum, _| sum / divisor);
        Self { probability: self.probability / divisor, summary, ..*self }
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;

    use super::*;

    fn build_groups(rows: &[&[f32]]) -> Groups {
        let graph = Graph::from_rows(rows);
        let predictions = vec![Prediction::default(); graph.scores.pairs.len()];
        let coherences = DocumentVec::repeat(1.0, rows.len() + 1);
        Groups::new(&find_confident_clusters(&graph), &graph, &predictions, &coherences)
    }

    #[test]
    fn stores_the_same_indices_in_a_matrix_and_in_a_map() {
        for mut indices in [3, ALL_PAIRS_UP_TO + 1].map(PairIndices::new) {
            *indices.get_mut([1, 2]) = 7;
            assert_eq!([[1, 2], [0, 2]].map(|groups| indices.get(groups)), [7, NOT_RESCORED]);
        }
    }

    #[test]
    fn gives_the_mean_and_the_maximum_between_groups() {
        let groups = build_groups(&[&[0.9], &[0.4, 0.1]]);
        let [within, between] =
            [0, 2].map(|pair| groups.get_features(pair).unpack::<GroupFeatures>());
        assert_eq!([within.is_same, between.is_same], [1.0, 0.0]);
        assert_abs_diff_eq!(between.max_probability, 0.4, epsilon = 0.003);
        assert_abs_diff_eq!(between.probability, 0.25_f32.sqrt(), epsilon = 0.003);
        assert_abs_diff_eq!(between.cohesion.lower, 0.9, epsilon = 0.003);
        assert_eq!(between.cohesion.higher, 1.0);
    }

    #[test]
    fn skips_groups_without_a_close_pair() {
        let groups = build_groups(&[&[0.9], &[0.4, 0.1], &[0.01, 0.01, 0.01]]);
        assert_eq!((0..6).filter(|&pair| groups.is_rescored(pair)).collect_vec(), [0, 1, 2]);
    }
}
