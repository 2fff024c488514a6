//! What a user may choose.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::linkage::strength::Linkage;

/// Settings of the term-entity method. The defaults are the paper's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TermEntity {
    /// θ: merging stops before what `stop_at` names falls below it.
    pub threshold: f64,
    /// What the threshold is compared with.
    pub stop_at: StopAt,
    /// How two term-entity models are compared.
    pub similarity: Similarity,
    /// Whether stop words are left out of snippets.
    pub drop_stop_words: bool,
    /// Which snippets a word's IDF is taken over.
    pub idf: Idf,
    /// Whether the contextual similarity is a cosine, so that a page's similarity to itself is 1.
    pub normalise: bool,
    /// How the next merge is chosen.
    pub linkage: Linkage,
    /// Whether pages left alone then join the clusters that have formed.
    pub assign_singletons: bool,
    /// A term's C-value must be above this.
    pub min_c_value: f64,
    /// The most words in a term.
    pub max_words: u8,
    /// The fewest documents that must hold a term.
    pub min_hits: u32,
    /// How many snippets stand for an element.
    pub snippet_count: u16,
    /// Whether the program may offer Wikipedia as a [`SnippetSource`](crate::SnippetSource), where it is installed.
    pub use_wikipedia: bool,
    /// A file for the program to read as [`RecordedSnippets`](crate::RecordedSnippets) instead.
    pub recorded_snippets: Option<PathBuf>,
}

impl Default for TermEntity {
    fn default() -> Self {
        Self {
            threshold: 0.935,
            similarity: Similarity::Contextual,
            stop_at: StopAt::Quality,
            drop_stop_words: false,
            idf: Idf::Local,
            normalise: false,
            linkage: Linkage::GroupAverage,
            assign_singletons: true,
            min_c_value: 2.0,
            max_words: 4,
            min_hits: 5,
            snippet_count: 100,
            use_wikipedia: true,
            recorded_snippets: None,
        }
    }
}

/// How two term-entity models are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Similarity {
    /// Eq. 5: the mean similarity of the elements' snippets.
    Contextual,
    /// Shared elements over all elements.
    Jaccard,
    /// Shared elements over the elements of the smaller model.
    Overlap,
}

/// What the threshold of the term-entity method is compared with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StopAt {
    /// Cluster quality (eq. 8).
    Quality,
    /// The similarity of the two clusters to merge.
    Similarity,
}

/// Which snippets a word's IDF is taken over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Idf {
    /// Eq. 2: those of one element.
    Local,
    /// Those of all the name's elements.
    Global,
}
