//! Links the documents of a block to the profiles of known people.

use itertools::Itertools;
use namesakes_core::DocumentIndex;

use super::extractor::Shapes;
use super::graph::Graph;
use super::link_features::extract_link_features;
use super::networks::Networks;
use super::pair::PageShape;
use crate::features::{Facts, ProfileEvidence};
use crate::linkage::pair::DocumentVec;

/// The lowest twentieth at which 95% of absent people get no match in English news with its source
/// left out of training. Above one half, so that two profiles never match one document.
pub const MATCH_THRESHOLD: f64 = 0.75;
/// Tuned on the same data: half of the absent people get nothing, and 90% of the pages are found.
pub const POSSIBLE_THRESHOLD: f64 = 0.2;
/// A profile without a term can be neither confirmed nor rejected. Hand-set, as even odds that the
/// person is present, and that a document is theirs if so.
pub const UNINFORMED_PROBABILITY: f64 = 0.25;
/// Hand-set factors on the odds: for a document whose own facts conflict with the profile's, and for
/// each of the first two such documents in its cluster. No labelled corpus has enough to train on.
const CONFLICT_FACTOR: f64 = 0.01;
const CLUSTER_CONFLICT_FACTOR: f64 = 0.1;

/// For each of `profiles`, the probability that each document is about that very person.
pub fn score_profiles(
    networks: &Networks,
    profiles: &[ProfileEvidence],
    graph: &Graph,
    shapes: &Shapes,
    clusters: &[Vec<DocumentIndex>],
) -> Vec<DocumentVec<f64>> {
    let is_name_found = shapes.pages.iter().any(PageShape::has_anchor);
    let compute_odds = |profile: &ProfileEvidence| {
        let features = extract_link_features(profile, graph, shapes, clusters);
        let mut odds = DocumentVec::repeat(0.0, features.len());
        for cluster in clusters {
            let get_facts = |document: &DocumentIndex| profile.documents[document.index()].facts;
            let conflict_count = cluster.iter().filter(|it| get_facts(it).is_conflict()).count();
            let agreement_count = cluster
                .iter()
                .filter(|it| matches!(get_facts(it), Facts::SameBirthYear(_)))
                .count();
            let cluster_factor = CLUSTER_CONFLICT_FACTOR
                .powi(conflict_count.saturating_sub(agreement_count).min(2) as i32);
            for &document in
                cluster.iter().filter(|&&it| shapes.pages[it].has_anchor() || !is_name_found)
            {
                let factor = if get_facts(&document).is_conflict() { CONFLICT_FACTOR } else { 1.0 };
                odds[document] = cluster_factor
                    * factor
                    * if profile.terms.is_empty() {
                        UNINFORMED_PROBABILITY / (1.0 - UNINFORMED_PROBABILITY)
                    } else {
                        libm::exp(networks.link.compute_logit(&features[document]).into())
                    };
            }
        }
        odds
    };
    let mut odds = profiles.iter().map(compute_odds).collect_vec();
    // A document is about at most one of the profiles, so they compete.
    for document in shapes.pages.indices() {
        let total = 1.0 + odds.iter().map(|odds| odds[document]).sum::<f64>();
        odds.iter_mut().for_each(|odds| odds[document] /= total);
    }
    odds
}
