//! The parts of the learned method that an ablation can remove.

use serde::{Deserialize, Serialize};

/// A part that a model can be trained without, to measure what it is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FeatureGroup {
    /// Shared phrases and URLs, beside shared words.
    Phrases,
    /// Whether the shared terms are near the name.
    #[serde(alias = "nearness")]
    Proximity,
    /// Related words.
    #[serde(alias = "topics")]
    Embeddings,
    /// The years in the pages' text.
    #[serde(alias = "eras")]
    Years,
    /// Agreement on middle and given names.
    NameForms,
    /// The rule that separates pages whose forms of the name contradict each other.
    Contradictions,
    /// Each page's length, and how much it is about the name.
    PageShape,
    /// The second network, which rescores a pair by its pages' neighbours.
    Neighbours,
    /// Counting near-duplicate pages as one.
    Duplicates,
    /// Each page's baseline similarity within its block.
    #[serde(alias = "floors")]
    Baselines,
    /// What the confident clusters of the two pages have in common.
    Groups,
    /// A record's fields.
    Fields,
    /// Proper nouns that sound alike in pages of different languages.
    CrossLanguage,
}
