//! The features of the third network, which scores a document in its cluster.

use itertools::Itertools;
use namesakes_core::DocumentIndex;
use rayon::prelude::*;

use super::extractor::Shapes;
use super::feature_set::features;
use super::graph::Graph;
use super::pair::{BlockShape, PageShape};
use crate::linkage::pair::DocumentVec;
use crate::simd::{max, min, squash};

/// A document's probabilities with the members of its own cluster, and of the others.
#[derive(Default)]
pub struct Affinities {
    mean_inside: f32,
    max_inside: f32,
    /// The highest mean with another cluster.
    best_other: f32,
    /// The same among clusters at least as large, which could be the person's main one instead.
    best_larger_other: f32,
    max_outside: f32,
    /// How many documents of other clusters are expected to be about the same person.
    mass_outside: f32,
}

features! {
    /// The inputs of the third network.
    pub struct ConfidenceFeatures(affinities: &Affinities, member_count: usize, size: f32, page: &PageShape, block: &BlockShape) {
        mean_inside: f32 [] = affinities.mean_inside.min(1.0),
        max_inside: f32 [] = affinities.max_inside,
        best_other: f32 [] = affinities.best_other,
        best_larger_other: f32 [] = affinities.best_larger_other,
        max_outside: f32 [] = affinities.max_outside,
        is_singleton: f32 [] = f32::from(member_count == 1),
        size: f32 [] = squash(size, 4.0),
        mass_outside: f32 [] = squash(affinities.mass_outside, 1.0),
        page: PageShape [] = *page,
        block: BlockShape [] = *block,
    }
}

/// The features of each document. Those of a document that is in none of `clusters` are 0.
pub fn extract_confidence_features(
    graph: &Graph,
    shapes: &Shapes,
    clusters: &[Vec<DocumentIndex>],
) -> DocumentVec<ConfidenceFeatures> {
    let weights = &graph.scores.weights;
    let mut assignments = DocumentVec::repeat(None, weights.len());
    for (cluster, documents) in clusters.iter().enumerate() {
        documents.iter().for_each(|&document| assignments[document] = Some(cluster));
    }
    let sum_weights = |cluster: &Vec<DocumentIndex>| cluster.iter().map(|&it| weights[it]).sum();
    let sizes: Vec<f32> = clusters.iter().map(sum_weights).collect_vec();
    // `masses` is all zeros before and after.
    let describe_document = |(masses, touched): &mut (Vec<f32>, Vec<usize>), index: usize| {
        let document = DocumentIndex::from(index);
        let Some(own_cluster) = assignments[document] else { return ConfidenceFeatures::default() };
        let (mut affinities, size) = (Affinities::default(), sizes[own_cluster]);
        let (masses, touched, mut touched_count) = (&mut masses[..], &mut touched[..], 0);
        // Any branch here would be mispredicted.
        for (other, probability, weight) in graph.list_neighbours(document) {
            let Some(cluster) = assignments[other] else { continue };
            let (mass, is_inside) = (probability * weight, cluster == own_cluster);
            touched[touched_count] = cluster;
            touched_count += usize::from((masses[cluster] == 0.0) & (mass > 0.0));
            masses[cluster] += mass;
            let outside = f32::from(!is_inside);
            affinities.max_inside = max(affinities.max_inside, (1.0 - outside) * probability);
            affinities.max_outside = max(affinities.max_outside, outside * probability);
            affinities.mass_outside += outside * mass;
        }
        affinities.mean_inside =
            std::mem::take(&mut masses[own_cluster]) / (size - weights[document]).max(0.01);
        for &cluster in &touched[..touched_count] {
            let mean = min(std::mem::take(&mut masses[cluster]) / sizes[cluster], 1.0);
            affinities.best_other = max(affinities.best_other, mean);
            if sizes[cluster] >= size {
                affinities.best_larger_other = max(affinities.best_larger_other, mean);
            }
        }
        let member_count = clusters[own_cluster].len();
        ConfidenceFeatures::new(
            &affinities,
            member_count,
            size,
            &shapes.pages[document],
            &shapes.block,
        )
    };
    let scratch = || (vec![0.0; clusters.len()], vec![0; clusters.len() + 1]);
    (0..shapes.pages.len())
        .into_par_iter()
        .map_init(scratch, describe_document)
        .collect::<Vec<_>>()
        .into()
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;

    use super::*;

    #[test]
    fn compares_a_document_with_its_own_cluster_and_the_others() {
        let graph = Graph::from_rows(&[&[0.8], &[0.4, 0.2]]);
        let shapes =
            Shapes { block: BlockShape::default(), pages: vec![PageShape::default(); 3].into() };
        let clusters = [vec![DocumentIndex(0), DocumentIndex(1)], vec![DocumentIndex(2)]];
        let features = extract_confidence_features(&graph, &shapes, &clusters).raw;
        let [member, singleton] = [features[0], features[2]];
        assert_eq!(
            [member.mean_inside, member.best_other, member.best_larger_other],
            [0.8, 0.4, 0.0]
        );
        assert_abs_diff_eq!(singleton.best_larger_other, 0.3);
        assert_eq!([singleton.is_singleton, singleton.max_outside], [1.0, 0.4]);
    }
}
