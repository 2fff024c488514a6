//! The features of the second network: the first one's prediction, and the pair's context in the
//! graph of all predictions.

use itertools::izip;
use namesakes_core::DocumentIndex;
use rayon::prelude::*;

use super::extractor::{CHUNK_SIZE, Shapes};
use super::feature_set::{Features, Ordered, Packed, features};
use super::graph::{Graph, Prediction};
use super::groups::{GroupFeatures, Groups, find_confident_clusters};
use super::neighbours::{Neighbours, View, ViewFeatures};
use super::pair::{BlockShape, PageShape, Summary};
use crate::linkage::pair::DocumentVec;
use crate::simd::{max, positions, squash, with_simd};

/// Caps cross-group probabilities in a sampled graph. Hand-set, above the default threshold.
const CROSS_GROUP_PROBABILITY_CAP: f32 = 0.45;
/// The first network's logit is clamped to this magnitude.
const MAX_LOGIT: f32 = 8.0;
/// Fewer are not worth handing to another thread.
const PAIRS_PER_TASK: usize = 2048;

features! {
    /// A document among all the others. `mass` is how many are expected to be about its person.
    pub struct VertexFeatures(neighbours: &Neighbours, document: DocumentIndex, mass: f32, total_weight: f32, shape: &PageShape) {
        nearest: f32 [] = neighbours.nearest[document].first().map_or(0.0, |near| near.probability),
        second_nearest: f32 [] = neighbours.nearest[document].get(1).map_or(0.0, |near| near.probability),
        coherence: f32 [] = neighbours.coherences[document],
        mass_fraction: f32 [] = (mass / total_weight).min(1.0).sqrt(),
        mass: f32 [] = squash(mass, 3.0),
        page: PageShape [] = *shape,
    }
}

features! {
    /// How many people the block seems to hold, and in what genre.
    pub struct GraphFeatures(vertices: &[VertexFeatures], groups: &[Vec<DocumentIndex>], shape: &BlockShape) {
        mean_nearest: f32 [] = compute_mean(vertices, |vertex| vertex.nearest),
        mean_mass_fraction: f32 [] = compute_mean(vertices, |vertex| vertex.mass_fraction),
        mean_length: f32 [PageShape] = compute_mean(vertices, |vertex| vertex.page.length),
        mean_surnames: f32 [PageShape] = compute_mean(vertices, |vertex| vertex.page.surnames),
        mean_in_title: f32 [PageShape] = compute_mean(vertices, |vertex| vertex.page.is_in_title),
        mean_years: f32 [Years] = compute_mean(vertices, |vertex| vertex.page.years),
        mean_baseline: f32 [Baselines] = compute_mean(vertices, |vertex| vertex.page.baseline),
        mean_coherence: f32 [] = compute_mean(vertices, |vertex| vertex.coherence),
        /// These three are fractions of the number of documents.
        groups: f32 [Groups] = groups.len() as f32 / vertices.len() as f32,
        singletons: f32 [Groups] = groups.iter().filter(|group| group.len() == 1).count() as f32 / vertices.len() as f32,
        largest_group: f32 [Groups] = groups.iter().map(Vec::len).max().unwrap_or(0) as f32 / vertices.len() as f32,
        block: BlockShape [] = *shape,
    }
}

/// The packed inputs of the second network.
pub type ContextRow = Packed<{ ContextFeatures::COUNT }>;

features! {
    /// The inputs of the second network.
    pub packed struct ContextFeatures(prediction: &Prediction, graph: Packed<{ GraphFeatures::COUNT }>, views: [View; 2], vertices: [Packed<{ VertexFeatures::COUNT }>; 2], groups: Packed<{ GroupFeatures::COUNT }>) {
        logit: f32 [] = 0.5 + 0.5 * (prediction.logit / MAX_LOGIT).clamp(-1.0, 1.0),
        graph: GraphFeatures [] = graph,
        pair: Summary [] = prediction.summary,
        view: Ordered<ViewFeatures> [] = views,
        vertex: Ordered<VertexFeatures> [] = vertices,
        groups: GroupFeatures [Groups] = groups,
    }
}

impl ContextFeatures {
    #[inline(always)]
    pub(super) fn get_first_logit(&self) -> f32 {
        (2.0 * self.logit - 1.0) * MAX_LOGIT
    }

    /// One sampled pair represents many, so between two groups it must not be much more probable
    /// than their best pair is to the first network. The cap rises to 1 with `sampling_rate`.
    #[inline(always)]
    pub(super) fn get_probability_cap(&self, sampling_rate: f32) -> f32 {
        let GroupFeatures { max_probability, is_same, .. } = self.groups;
        max(max(max_probability, is_same), max(CROSS_GROUP_PROBABILITY_CAP, sampling_rate))
    }
}

fn compute_mean(vertices: &[VertexFeatures], get_value: fn(&VertexFeatures) -> f32) -> f32 {
    vertices.iter().map(get_value).sum::<f32>() / vertices.len() as f32
}

/// Calls `convert` with the features of each pair that is worth rescoring, and returns the pair's
/// index with the result. `graph` must have the probabilities of `predictions`.
pub fn map_contexts<T: Clone + Default + Send>(
    graph: &Graph,
    shapes: &Shapes,
    predictions: &[Prediction],
    convert: impl Fn(&ContextRow) -> T + Sync,
) -> Vec<(u32, T)> {
    let (clusters, neighbours) =
        rayon::join(|| find_confident_clusters(graph), || Neighbours::new(graph));
    let total_weight = graph.scores.weights.iter().sum();
    let describe_vertex = |(index, shape): (usize, &PageShape)| {
        let others = graph.list_neighbours(index.into());
        let mass = others.map(|(_, probability, weight)| probability * weight).sum();
        VertexFeatures::new(&neighbours, index.into(), mass, total_weight, shape)
    };
    let vertices: Vec<_> = shapes.pages.raw.par_iter().enumerate().map(describe_vertex).collect();
    let graph_features = GraphFeatures::new(&vertices, &clusters, &shapes.block).into();
    let vertices: DocumentVec<_> = vertices.iter().map(Packed::new).collect();
    let groups = Groups::new(&clusters, graph, predictions, &neighbours.coherences);
    let views = neighbours.compute_views(|pair| groups.is_rescored(pair));
    let rescored = positions(predictions.len(), |pair| groups.is_rescored(pair));
    let mut results = vec![(0, T::default()); rescored.len()];
    let tasks = (rescored.par_chunks(PAIRS_PER_TASK), results.par_chunks_mut(PAIRS_PER_TASK));
    tasks.into_par_iter().for_each(|(pairs, results)| {
        with_simd(
            #[inline(always)]
            || {
                let mut rows = [ContextRow::default(); CHUNK_SIZE];
                for (pairs, results) in
                    izip!(pairs.chunks(CHUNK_SIZE), results.chunks_mut(CHUNK_SIZE))
                {
                    for (&pair, row) in izip!(pairs, &mut rows) {
                        let [left, right] = graph.scores.pairs[pair].ends;
                        *row = ContextFeatures::pack(
                            &predictions[pair],
                            graph_features,
                            views[pair],
                            [vertices[left], vertices[right]],
                            groups.get_features(pair),
                        );
                    }
                    for (&pair, row, result) in izip!(pairs, &rows, results) {
                        *result = (pair as u32, convert(row));
                    }
                }
            },
        );
    });
    results
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;

    use super::*;

    #[test]
    fn gives_each_document_its_nearest_neighbours_and_mass() {
        let graph = Graph::from_rows(&[&[0.9], &[0.4, 0.1]]);
        let shapes =
            Shapes { block: BlockShape::default(), pages: vec![PageShape::default(); 3].into() };
        let contexts = map_contexts(
            &graph,
            &shapes,
            &[Prediction::default(); 3],
            Packed::unpack::<ContextFeatures>,
        );
        let Ordered { lower, higher } = contexts[2].1.vertex;
        let actual = [lower.nearest, higher.nearest, higher.second_nearest, higher.mass];
        assert_abs_diff_eq!(actual[..], [0.4, 0.9, 0.1, squash(1.0, 3.0)][..], epsilon = 0.002);
        assert_abs_diff_eq!(contexts[0].1.graph.mean_nearest, 2.2 / 3.0, epsilon = 0.002);
    }
}
