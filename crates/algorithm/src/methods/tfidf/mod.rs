//! The baseline to beat.

use namesakes_core::IndexVec;
use serde::{Deserialize, Serialize};

use crate::documents::Documents;
use crate::error::Result;
use crate::features::{
    ALL_PAIRS_UP_TO, CorpusStatistics, DocumentFeatures, Kind, KindSet, Overlaps, Weighting,
};
use crate::linkage::constraints::Constraints;
use crate::linkage::link::link_clusters;
use crate::linkage::matrix::check_size;
use crate::linkage::merge::Merge;
use crate::linkage::pair::PairScores;
use crate::linkage::strength::Linkage;

/// Settings of TF-IDF clustering: the cosine of whole pages, with stems weighted by background
/// frequency and the name left out. The defaults suit web pages.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tfidf {
    /// The least similarity at which two clusters merge.
    pub threshold: f64,
    /// How the similarity of clusters follows from that of their pages.
    pub linkage: Linkage,
}

impl Default for Tfidf {
    fn default() -> Self {
        Self { threshold: 0.045, linkage: Linkage::Single }
    }
}

impl Tfidf {
    pub(crate) fn fit(
        &self,
        documents: &Documents,
        corpus: &CorpusStatistics,
    ) -> Result<(Vec<Merge>, PairScores)> {
        // These two linkages need every pair.
        let is_dense = matches!(self.linkage, Linkage::Complete | Linkage::GroupAverage);
        if is_dense {
            check_size(documents.len())?;
        }
        let block = documents.get_features_with_seeds(corpus);
        let pairs = block.choose_pairs(if is_dense { usize::MAX } else { ALL_PAIRS_UP_TO });
        let values = block.map_overlaps(&pairs, KindSet::ALL, |ends, overlaps| {
            compute_cosine(ends.map(|end| &block.pages[end]), overlaps)
        });
        let weights = IndexVec::repeat(1.0, documents.len());
        let similarities = pairs.iter().copied().zip(values.iter().copied().map(f64::from));
        let constraints = Constraints::from_seeds(&documents.seeds);
        let merges = link_clusters(&constraints, self.linkage, &weights, similarities).collect();
        let (linkage, cannot_links) = (self.linkage, Vec::new());
        Ok((merges, PairScores { pairs, values, weights, linkage, cannot_links }))
    }
}

/// A publication's abstract is a vector of its own, so this is the cosine of the concatenation.
fn compute_cosine(pages: [&DocumentFeatures; 2], overlaps: &Overlaps) -> f32 {
    let ([words, abstracts], whole) =
        ([Kind::Word, Kind::Abstract].map(|kind| kind as usize), Weighting::Whole as usize);
    let [left, right] =
        pages.map(|DocumentFeatures { vectors, .. }| match vectors.get_size(Kind::Abstract) {
            0 => vectors.lengths[words][whole],
            _ => libm::hypotf(vectors.lengths[words][whole], vectors.lengths[abstracts][whole]),
        });
    (overlaps[words].dots[whole] + overlaps[abstracts].dots[whole]) / (left * right)
}
