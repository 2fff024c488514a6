//! What a user may choose.

use std::num::NonZeroU8;

use serde::{Deserialize, Serialize};

use super::centroid::Distance;
use super::vectors::Window;

/// Settings of seeded clustering.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Seeded {
    /// The least cosine at which two clusters merge. The default is the paper's.
    pub threshold: f64,
    /// Where the seeds come from.
    pub seed_type: SeedType,
    /// The most seeds to use. Without it: every given seed or Wikipedia result, or one top page.
    pub seed_count: Option<NonZeroU8>,
    /// When a page joins a seed's cluster.
    pub joining: Joining,
    /// The least cosine at which it does, with [`Joining::Threshold`]. The default is the
    /// highest that we tried at which, as in the paper, a seed lowers purity on development data.
    pub seed_threshold: f64,
    /// What weights a page that joins a seed's cluster.
    pub distance: Distance,
    /// The constant added to the distance in eq. 3.
    pub distance_offset: f64,
    /// The part of a seed that is read.
    pub seed_window: Window,
    /// The part of any other page that is read.
    pub page_window: Window,
    /// One pass in which the threshold also holds for seeds, in place of the paper's two phases.
    pub interleaved: bool,
}

impl Default for Seeded {
    fn default() -> Self {
        Self {
            threshold: 0.0065,
            seed_type: SeedType::Wikipedia,
            seed_count: None,
            joining: Joining::Threshold,
            seed_threshold: 0.05,
            distance: Distance::AdaptiveMahalanobis,
            distance_offset: 0.95,
            seed_window: Window::Page,
            page_window: Window::Page,
            interleaved: false,
        }
    }
}

/// Where the seeds come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SeedType {
    /// The seeds given; else the results that are Wikipedia articles; else the top-ranked page.
    Wikipedia,
    /// The top-ranked pages.
    TopRanked,
    /// No seeds: plain centroid clustering.
    None,
}

/// Two readings of step 2.1 of the paper's Figure 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Joining {
    /// A page is compared with the seeds' clusters, and joins the nearest if that is near enough.
    Threshold,
    /// It joins only if no other page is nearer.
    NearestNeighbour,
}
