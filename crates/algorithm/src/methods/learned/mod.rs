//! The default method. One small network scores each pair of pages by what they share, a second
//! rescores it by the pages' neighbours, and average linkage joins the results. The linker then
//! scores the clusters against the seeds, which take no part in forming them.

pub mod confidence;
pub mod context;
mod contradictions;
pub mod extractor;
pub mod feature_group;
pub mod feature_set;
pub mod graph;
mod groups;
pub mod link_features;
pub mod linker;
mod lookup;
pub mod model;
mod model_file;
mod neighbours;
pub mod network;
pub mod networks;
mod orcids;
pub mod pair;
pub mod quantised;
pub mod seen;
mod similarity;

use std::sync::Arc;

use confidence::extract_confidence_features;
use context::{ContextFeatures, map_contexts};
use contradictions::separate_contradictions;
use extractor::{PairExtractor, Shapes};
use feature_group::FeatureGroup;
use graph::{Graph, THRESHOLD};
use linker::{MATCH_THRESHOLD, score_profiles};
use model::Model;
use namesakes_core::DocumentIndex;
use network::logistic;
use networks::Networks;
use orcids::{apply_orcids, confirm_orcid_pairs};
use pair::PageShape;
use serde::{Deserialize, Serialize};

use crate::documents::Documents;
use crate::error::Result;
use crate::features::ALL_PAIRS_UP_TO;
use crate::linkage::merge::Merge;
use crate::linkage::pair::DocumentVec;
use crate::progress::{ProgressCallback, Step};
use crate::simd::min;

/// Scales the confidences if no page mentions the name, since the clusters are then of subjects,
/// which may not be people. Hand-set: no labelled corpus shows how often.
const ABSENT_NAME_FACTOR: f64 = 0.6;

/// Settings of the learned method.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Learned {
    /// The minimum mean probability at which two clusters merge.
    pub threshold: f64,
    /// In a block with more pages, each is compared only with its nearest, and with a sample.
    pub all_pairs_up_to: usize,
}

impl Default for Learned {
    fn default() -> Self {
        Self { threshold: THRESHOLD, all_pairs_up_to: ALL_PAIRS_UP_TO }
    }
}

pub struct LearnedFit {
    networks: Arc<Networks>,
    shapes: Shapes,
    pub graph: Graph,
    /// The clusters that the linker scored. There are none without seeds.
    pub link_clusters: Vec<Vec<DocumentIndex>>,
    /// For each seed that has text, the probability that each result is about its person.
    pub link_probabilities: Vec<DocumentVec<f64>>,
}

impl Learned {
    pub(crate) fn fit(
        &self,
        documents: &Documents,
        model: &Model,
        progress: &ProgressCallback,
    ) -> Result<(Vec<Merge>, LearnedFit)> {
        let (networks, block) =
            (model.get_networks().clone(), documents.get_features(model.corpus_statistics()));
        progress.start_step(Step::Scoring)?;
        let pairs = block.choose_pairs(self.all_pairs_up_to);
        let extractor = PairExtractor::new(&block);
        let quantised = networks.get_quantised();
        let predictions = extractor.map_pairs(
            &pairs,
            #[inline(always)]
            |row| networks.build_prediction(row, quantised.pair.compute_sparse_logit(row)),
        );
        let shapes = extractor.shapes;
        progress.start_step(Step::Rescoring)?;
        let mut graph = Graph::new(documents.result_count(), pairs, &predictions);
        let rescored = map_contexts(
            &graph,
            &shapes,
            &predictions,
            #[inline(always)]
            |row| {
                let cap = row.unpack::<ContextFeatures>().get_probability_cap(graph.sampling_rate);
                let logit = networks.rescore(
                    row,
                    #[inline(always)]
                    || quantised.context.compute_logit(row),
                );
                (logit, cap)
            },
        );
        graph.set_probabilities(
            rescored.into_iter().map(|(pair, (logit, cap))| (pair, min(logistic(logit), cap))),
        );
        drop(predictions);
        progress.start_step(Step::Linking)?;
        graph.prune();
        if networks.uses(FeatureGroup::Contradictions) {
            separate_contradictions(&mut graph, &block);
        }
        apply_orcids(&mut graph, &documents.results());
        let (mut link_clusters, mut link_probabilities) = (Vec::new(), Vec::new());
        if !documents.seeds.is_empty() {
            link_clusters = graph.cut_at_default_threshold();
            link_probabilities =
                score_profiles(&networks, &block.profiles, &graph, &shapes, &link_clusters);
            let mut matches = DocumentVec::repeat(None, documents.result_count());
            for (seed, probabilities) in documents.seeds.iter().zip(&link_probabilities) {
                let matched =
                    probabilities.iter_enumerated().filter(|(_, it)| **it >= MATCH_THRESHOLD);
                matched.for_each(|(document, _)| matches[document] = Some(seed[0]));
            }
            graph.attach_seeds(&matches, documents.len());
        }
        let merges = graph.link(&documents.seeds);
        confirm_orcid_pairs(&mut graph);
        Ok((merges, LearnedFit { networks, shapes, graph, link_clusters, link_probabilities }))
    }
}

impl LearnedFit {
    /// A confidence for each result, in order. For a seed's match it is the probability of the link.
    pub fn estimate_confidences(&self, clusters: &[Vec<DocumentIndex>]) -> Vec<f64> {
        let features = extract_confidence_features(&self.graph, &self.shapes, clusters);
        let factor = if self.shapes.pages.iter().any(PageShape::has_anchor) {
            1.0
        } else {
            ABSENT_NAME_FACTOR
        };
        let logits =
            features.iter().map(|features| self.networks.confidence.compute_logit(features));
        let estimate = |(document, logit)| {
            let mut links = self.link_probabilities.iter().map(|it| it[document]);
            links.find(|&it| it >= MATCH_THRESHOLD).unwrap_or(factor * f64::from(logistic(logit)))
        };
        features.indices().zip(logits).map(estimate).collect()
    }
}
