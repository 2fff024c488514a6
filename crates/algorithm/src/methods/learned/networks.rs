//! The networks, and how they are applied.

use std::sync::OnceLock;

use super::confidence::ConfidenceFeatures;
use super::context::{ContextFeatures, ContextRow};
use super::feature_group::FeatureGroup;
use super::feature_set::Features;
use super::graph::Prediction;
use super::link_features::LinkFeatures;
use super::network::Network;
use super::pair::{PairFeatures, PairRow, Summary};
use super::quantised::QuantisedNetwork;
use super::seen::Seen;

/// Pages whose phrases have a cosine above this are near-duplicates. Hand-set.
const DUPLICATE_COSINE: f32 = 0.8;

/// The result of training.
#[derive(Default)]
pub struct Networks {
    /// Scores a pair by its two pages.
    pub pair: Network<{ PairFeatures::COUNT }>,
    /// Rescores a pair by its context.
    pub context: Network<{ ContextFeatures::COUNT }>,
    /// Scores a page in its cluster.
    pub confidence: Network<{ ConfidenceFeatures::COUNT }>,
    /// Scores a page and its cluster against a profile.
    pub link: Network<{ LinkFeatures::COUNT }>,
    /// What an ablation removed.
    pub without: Vec<FeatureGroup>,
    /// The settings of training, for the record.
    pub settings: serde_json::Value,
    /// The blocks that it was trained on.
    pub seen: Seen,
    /// Filled at the first inference, after which `pair` and `context` must not change.
    pub quantised: OnceLock<QuantisedNetworks>,
}

/// The networks that run on every pair.
pub struct QuantisedNetworks {
    pub(super) pair: QuantisedNetwork<{ PairFeatures::COUNT }>,
    pub(super) context: QuantisedNetwork<{ ContextFeatures::COUNT }>,
}

impl Networks {
    pub(super) fn get_quantised(&self) -> &QuantisedNetworks {
        self.quantised.get_or_init(|| QuantisedNetworks {
            pair: QuantisedNetwork::new(&self.pair),
            context: QuantisedNetwork::new(&self.context),
        })
    }

    /// What is kept of a pair for which the first network gave `logit`.
    #[inline(always)]
    pub fn build_prediction(&self, row: &PairRow, logit: f32) -> Prediction {
        let features: PairFeatures = row.unpack();
        let is_duplicate = features.phrases.cosine > DUPLICATE_COSINE.sqrt();
        Prediction {
            logit,
            is_duplicate: is_duplicate && self.uses(FeatureGroup::Duplicates),
            summary: row.select(Summary::new),
        }
    }

    /// The final logit of a pair. `compute_logit` applies the second network.
    #[inline(always)]
    pub fn rescore(&self, row: &ContextRow, compute_logit: impl FnOnce() -> f32) -> f32 {
        let get_first_logit = || row.unpack::<ContextFeatures>().get_first_logit();
        if self.uses(FeatureGroup::Neighbours) { compute_logit() } else { get_first_logit() }
    }

    #[inline(always)]
    pub(super) fn uses(&self, group: FeatureGroup) -> bool {
        !self.without.contains(&group)
    }
}
