//! How alike two clusters are.

use serde::{Deserialize, Serialize};

/// A sample's mean is shrunk as if it had this many more pairs of similarity 0, so that one lucky
/// pair cannot join two large clusters. It falls to 0 as the sample becomes complete. Set by hand; experiments/large-names.toml measures it.
const SAMPLE_PRIOR: f64 = 2.0;

/// How alike two clusters are, given how alike their pages are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Linkage {
    /// The most alike pair.
    Single,
    /// The mean over pairs with a page on each side (UPGMA).
    Average,
    /// The least alike pair.
    Complete,
    /// The mean over all pairs inside the merged cluster. Eq. 6 of Bollegala, Matsuo and Ishizuka
    /// is half of this, which picks the same merges.
    GroupAverage,
}

/// What is known of a cluster, beside its links.
#[derive(Clone, Copy)]
pub struct Size {
    pub weight: f64,
    /// The sum of the similarities inside.
    pub within: f64,
}

/// The compared pairs between two clusters.
#[derive(Clone, Copy, Default)]
pub struct Sums {
    /// The weighted sum over the chosen pairs, or the extreme in single and complete linkage.
    pub similarity: f64,
    weight: f32,
    sampled_similarity: f32,
    sampled_weight: f32,
    samples: f32,
}

impl Sums {
    /// Enough for a link that has no sampled pair.
    #[inline(always)]
    pub(super) fn from_similarity(similarity: f64) -> Self {
        Self { similarity, ..Self::default() }
    }
}

impl Linkage {
    /// The sums of one pair, whose pages' weights have the product `weight`.
    pub(super) fn sums(self, similarity: f64, weight: f64, is_sampled: bool) -> Sums {
        match self {
            Self::Single | Self::Complete => Sums::from_similarity(similarity),
            _ if is_sampled => Sums {
                sampled_similarity: (similarity * weight) as f32,
                sampled_weight: weight as f32,
                samples: 1.0,
                ..Sums::default()
            },
            _ => Sums { similarity: similarity * weight, weight: weight as f32, ..Sums::default() },
        }
    }

    pub(super) fn add(self, sums: &mut Sums, other: &Sums) {
        sums.similarity = match self {
            Self::Single => sums.similarity.max(other.similarity),
            Self::Complete => sums.similarity.min(other.similarity),
            Self::Average | Self::GroupAverage => sums.similarity + other.similarity,
        };
        sums.weight += other.weight;
        sums.sampled_similarity += other.sampled_similarity;
        sums.sampled_weight += other.sampled_weight;
        sums.samples += other.samples;
    }

    pub(super) fn strength(self, sums: &Sums, [a, b]: [Size; 2], sampling_rate: f64) -> f64 {
        match self {
            Self::Single | Self::Complete => sums.similarity,
            Self::Average if sums.samples == 0.0 => sums.similarity / (a.weight * b.weight),
            Self::Average => {
                // The sample stands for every pair that was not chosen.
                let (all, samples) = (a.weight * b.weight, f64::from(sums.samples));
                let mean = f64::from(sums.sampled_similarity / sums.sampled_weight);
                let unseen = (all - f64::from(sums.weight)).max(0.0);
                // Samples at 0 are not kept, so about this many were drawn.
                let drawn = samples.max(sampling_rate * unseen);
                let prior = SAMPLE_PRIOR * (1.0 - sampling_rate);
                (sums.similarity + unseen * mean * samples / (drawn + prior)) / all
            }
            Self::GroupAverage => {
                let size = a.weight + b.weight;
                (a.within + b.within + sums.similarity) / (size * (size - 1.0) / 2.0)
            }
        }
    }
}
