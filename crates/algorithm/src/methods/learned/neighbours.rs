//! What the nearest neighbours of each document say about a pair.

use std::array::from_fn;
use std::hint::select_unpredictable as select;

use itertools::{Itertools, izip};
use namesakes_core::DocumentIndex;
use rayon::prelude::*;

use super::feature_set::{Features, Packed, features};
use super::graph::Graph;
use super::lookup::{LANES, Lookup, NOT_COMPARED, Neighbour, Slots, Table};
use crate::linkage::pair::{DocumentVec, decode_ranking_key, encode_ranking_key};
use crate::simd::{max, min, squash, with_simd};

/// More gain nothing on the development corpora.
const NEIGHBOUR_COUNT: usize = 8;
/// Discounts the probability that is imputed to a pair that was not compared. Hand-set.
const IMPUTATION_FACTOR: f32 = 0.7;
/// Shrinks a mean over neighbours that are all improbable. Hand-set.
const PRIOR_WEIGHT: f32 = 0.1;
/// Views are computed for this many documents at a time, so that they are not held twice.
const BATCH_SIZE: usize = 512;

features! {
    /// How a document looks to the nearest neighbours of another.
    pub struct ViewFeatures(path: f32, mean: f32, support: f32, rank: f32) {
        /// The best path of two edges.
        path: f32 [] = path,
        mean: f32 [] = mean,
        support: f32 [] = squash(support, 1.0),
        reciprocal_rank: f32 [] = 1.0 / (1.0 + rank),
    }
}

type Lanes<T = f32> = [T; LANES];

pub type View = Packed<{ ViewFeatures::COUNT }>;

pub struct Neighbours<'a> {
    graph: &'a Graph,
    lookup: Lookup<'a>,
    /// The nearest first.
    pub nearest: DocumentVec<Vec<Neighbour>>,
    /// How much each document's neighbours agree with each other. It is low for a page that lists
    /// several namesakes, which must not be taken to show that they are one.
    pub coherences: DocumentVec<f32>,
}

impl<'a> Neighbours<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let lookup = Lookup::new(graph);
        let describe_document = |slots: &mut Slots, edges: &Vec<Neighbour>| {
            let nearest = select_nearest(edges);
            (compute_coherence(&lookup, &nearest, slots), nearest)
        };
        let (coherences, nearest): (Vec<_>, Vec<_>) = lookup
            .edges
            .raw
            .par_iter()
            .map_init(|| lookup.create_slots(), describe_document)
            .unzip();
        Self { graph, lookup, nearest: nearest.into(), coherences: coherences.into() }
    }

    /// For each pair whose index `is_selected`, how each document looks to the other's neighbours.
    pub fn compute_views(&self, is_selected: impl Fn(usize) -> bool + Sync) -> Vec<[View; 2]> {
        let graph = self.graph;
        let compute_row = |slots: &mut Slots, &viewer: &DocumentIndex| {
            let table = self.lookup.build_table(viewer, &self.nearest[viewer], &is_selected, slots);
            let views = with_simd(
                #[inline(always)]
                || self.view_targets(&self.nearest[viewer], &table),
            );
            (table.targets, views)
        };
        let mut views = vec![[View::default(); 2]; graph.scores.pairs.len()];
        let scratch = || self.lookup.create_slots();
        for viewers in graph.edges.indices().collect_vec().chunks(BATCH_SIZE) {
            let rows: Vec<_> = viewers.par_iter().map_init(scratch, compute_row).collect();
            for (&viewer, (targets, row)) in viewers.iter().zip(rows) {
                for (edge, view) in targets.iter().zip(row) {
                    if let Some(views) = views.get_mut(edge.get_pair()) {
                        views[usize::from(viewer > edge.other)] = view;
                    }
                }
            }
        }
        views
    }

    /// How each target of `table` looks to `nearest`, which are its sources.
    #[inline(always)]
    fn view_targets(&self, nearest: &[Neighbour], table: &Table) -> Vec<View> {
        let describe_source = |&Neighbour { document, probability: closeness }: &Neighbour| {
            let coherence = self.coherences[document];
            (coherence, closeness * closeness * self.graph.scores.weights[document] * coherence)
        };
        let sources = nearest.iter().map(describe_source).collect_vec();
        let rows = table.list_source_rows().map(|row| row.as_chunks::<LANES>().0).collect_vec();
        let mut views = vec![View::default(); table.targets.len()];
        // Each loop over the lanes is in vector registers.
        for (chunk, views) in views.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
            let targets: Lanes<_> = table.targets.as_chunks().0[chunk].map(|edge| edge.other);
            let direct = &table.viewer_row.as_chunks().0[chunk];
            let imputed = impute_probabilities(direct, rows.iter().map(|row| &row[chunk]));
            let [mut paths, mut sums, mut supports, mut total_weights, mut ranks] =
                [[0.0; LANES], [0.0; _], [0.0; _], [PRIOR_WEIGHT; _], [NEIGHBOUR_COUNT as f32; _]];
            for (neighbour, &(coherence, weight), row, rank) in
                izip!(nearest, &sources, &rows, 0_u8..)
            {
                for (lane, &known) in row[chunk].iter().enumerate() {
                    // A target that is itself the neighbour says nothing about itself.
                    let is_self = targets[lane] == neighbour.document;
                    let probability = select(known == NOT_COMPARED, imputed[lane], known);
                    let probability = select(is_self, 0.0, probability);
                    paths[lane] =
                        max(paths[lane], min(neighbour.probability, probability) * coherence);
                    sums[lane] += weight * probability;
                    supports[lane] += weight * probability * probability;
                    total_weights[lane] += select(is_self, 0.0, weight);
                    ranks[lane] = select(is_self, rank.into(), ranks[lane]);
                }
            }
            for (lane, view) in views.iter_mut().enumerate() {
                let mean = sums[lane] / total_weights[lane];
                *view = ViewFeatures::new(paths[lane], mean, supports[lane], ranks[lane]).into();
            }
        }
        views
    }
}

/// For each target, the probability to assume with a neighbour that it was not compared with.
#[inline(always)]
fn impute_probabilities<'a>(direct: &Lanes, rows: impl Iterator<Item = &'a Lanes>) -> Lanes {
    let (mut sums, mut counts) = (*direct, [1.0; LANES]);
    for row in rows {
        for (lane, &known) in row.iter().enumerate() {
            sums[lane] += max(known, 0.0);
            counts[lane] += select(known == NOT_COMPARED, 0.0, 1.0);
        }
    }
    from_fn(|lane| IMPUTATION_FACTOR * min(direct[lane], sums[lane] / counts[lane]))
}

/// The most probable first, and of equals the lowest index.
fn select_nearest(edges: &[Neighbour]) -> Vec<Neighbour> {
    let mut best_keys = [0; NEIGHBOUR_COUNT];
    for mut key in edges.iter().map(|edge| encode_ranking_key(edge.probability, edge.document)) {
        if key > best_keys[NEIGHBOUR_COUNT - 1] {
            for best in &mut best_keys {
                (*best, key) = (key.max(*best), key.min(*best));
            }
        }
    }
    let keys = best_keys.into_iter().take(edges.len()).map(decode_ranking_key);
    keys.map(|(probability, document)| Neighbour { document, probability }).collect()
}

/// The weighted mean probability among a document's `nearest`.
fn compute_coherence(lookup: &Lookup, nearest: &[Neighbour], slots: &mut Slots) -> f32 {
    let rows = lookup.gather_rows(nearest, nearest, NEIGHBOUR_COUNT + 1, slots);
    let get_weight = |neighbour: &Neighbour| neighbour.probability * neighbour.probability;
    let (mut agreement, mut total_weight) = (PRIOR_WEIGHT, PRIOR_WEIGHT);
    for (source, row) in nearest.iter().zip(rows.chunks(NEIGHBOUR_COUNT + 1)) {
        for (target, &probability) in nearest.iter().zip(row).filter(|(_, it)| **it != NOT_COMPARED)
        {
            let weight = get_weight(source) * get_weight(target);
            agreement += weight * probability;
            total_weight += weight;
        }
    }
    agreement / total_weight
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;

    use super::*;

    #[test]
    fn discounts_a_path_through_a_page_that_matches_two_non_matches() {
        let graph = Graph::from_rows(&[&[0.0], &[1.0, 1.0]]);
        let neighbours = Neighbours::new(&graph);
        // Its neighbours' pair counts in both directions, and disagrees.
        let coherence = PRIOR_WEIGHT / (PRIOR_WEIGHT + 2.0);
        assert_abs_diff_eq!(neighbours.coherences.raw[2], coherence);
        let view: ViewFeatures = neighbours.compute_views(|_| true)[0][0].unpack();
        assert_abs_diff_eq!(view.path, coherence, epsilon = 0.002);
    }

    #[test]
    fn selects_the_nearest_by_probability_and_then_by_index() {
        let probabilities = [0.1, 0.9, 0.5, 0.5, 0.0, 0.3, 0.2, 0.8, 0.7, 0.6];
        let neighbours = probabilities.into_iter().enumerate();
        let neighbours = neighbours
            .map(|(index, probability)| Neighbour { document: index.into(), probability });
        let nearest = select_nearest(&neighbours.collect_vec());
        assert_eq!(nearest.iter().map(|it| it.document.0).collect_vec(), [1, 7, 8, 9, 2, 3, 5, 6]);
    }
}
