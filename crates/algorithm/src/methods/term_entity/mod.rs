//! The method of Bollegala, Matsuo and Ishizuka, "Automatic annotation of ambiguous personal
//! names on the Web". Equations are numbered as there.

mod context;
mod elements;
mod found;
mod index;
mod models;
mod settings;
mod snippets;
mod tagger;

use std::sync::Arc;

pub use index::PassageIndex;
use itertools::Itertools;
use models::Models;
use namesakes_core::{DocumentIndex, Idx, IndexVec, NodeIndex};
pub use settings::{Idf, Similarity, StopAt, TermEntity};
pub use snippets::{RecordedSnippets, SnippetSource};
pub use tagger::Taggers;

use crate::documents::Documents;
use crate::error::Result;
use crate::linkage::constraints::Constraints;
use crate::linkage::link::link_clusters;
use crate::linkage::matrix::{Matrix, best_by, check_size};
use crate::linkage::merge::Merge;
use crate::linkage::strength::Linkage;
use crate::linkage::union_find::UnionFind;
use crate::note::Note;

pub struct TermEntityFit {
    models: Arc<Models>,
    similarities: Matrix,
    /// Eq. 8 after each merge.
    qualities: Vec<f64>,
    assign_singletons: bool,
    source: &'static str,
}

impl TermEntity {
    pub(crate) fn fit(
        &self,
        documents: &Documents,
        source: &SnippetSource,
    ) -> Result<(Vec<Merge>, TermEntityFit)> {
        check_size(documents.result_count())?;
        let filters = (self.min_c_value, self.max_words, self.min_hits, self.snippet_count);
        let build = || Models::build(documents, source, self);
        let models = documents
            .cache
            .get_or_try((source.identity(), filters, self.drop_stop_words, self.idf), build)?;
        let similarities = models.similarities(self.similarity, self.normalise);
        let mut merges = link_matrix(self.linkage, &similarities);
        let qualities = qualities(&merges, &similarities);
        if self.stop_at == StopAt::Quality {
            merges.iter_mut().zip(&qualities).for_each(|(merge, quality)| merge.height = *quality);
        }
        let assign_singletons = self.assign_singletons;
        let fit = TermEntityFit {
            models,
            similarities,
            qualities,
            assign_singletons,
            source: source.name(),
        };
        Ok((merges.into_iter().map(|merge| merge.map(Into::into)).collect(), fit))
    }
}

fn link_matrix(linkage: Linkage, similarities: &Matrix) -> Vec<Merge<usize>> {
    let weights = IndexVec::repeat(1.0, similarities.size());
    link_clusters(&Constraints::default(), linkage, &weights, similarities.pairs()).collect()
}

/// The method's matrices have a row for each document.
fn convert_indices<I: Idx, J: Idx>(clusters: &[Vec<I>]) -> Vec<Vec<J>> {
    let convert = |members: &Vec<I>| members.iter().map(|it| J::from(it.index())).collect();
    clusters.iter().map(convert).collect()
}

/// For each merge, the quality (eq. 8) of the clusters that it leaves, singletons included.
fn qualities(merges: &[Merge<usize>], similarities: &Matrix) -> Vec<f64> {
    let pages = (0..similarities.size()).collect_vec();
    let mut members = pages.iter().map(|&page| vec![page]).collect_vec();
    let mut volumes =
        pages.iter().map(|&page| similarities.sum_between(&[page], &pages)).collect_vec();
    let mut within = vec![0.0; pages.len()];
    let mut sets = UnionFind::new(pages.len());
    let mut qualities = Vec::new();
    for merge in merges {
        let [kept, gone] = sets.union(merge.ends);
        let joining = std::mem::take(&mut members[gone]);
        within[kept] += within[gone] + 2.0 * similarities.sum_between(&members[kept], &joining);
        volumes[kept] += volumes[gone];
        members[kept].extend(joining);
        // Eq. 7. A cluster that is like nothing has a cut of 1, as every singleton has.
        let cut = |at: usize| {
            if volumes[at] > 0.0 { (1.0 - within[at] / volumes[at]).max(0.0) } else { 1.0 }
        };
        let cuts = members.iter().positions(|pages| !pages.is_empty()).map(cut).collect_vec();
        qualities.push(cuts.iter().sum::<f64>() / cuts.len() as f64);
    }
    qualities
}

/// Each singleton joins the cluster that gives the highest eq. 6, as the clusters stood before.
fn assign_singletons(clusters: Vec<Vec<usize>>, similarities: &Matrix) -> Vec<Vec<usize>> {
    let (formed, singletons): (Vec<_>, Vec<_>) =
        clusters.into_iter().partition(|pages| pages.len() > 1);
    let within = formed.iter().map(|pages| similarities.sum_between(pages, pages)).collect_vec();
    let mut clusters = formed.clone();
    for singleton in singletons {
        let correlations = formed.iter().zip(&within).map(|(pages, within)| {
            (within + 2.0 * similarities.sum_between(&singleton, pages))
                / (pages.len() * (pages.len() + 1)) as f64
        });
        match best_by(correlations.enumerate()) {
            Some((best, _)) => clusters[best].extend(singleton),
            None => clusters.push(singleton),
        }
    }
    clusters
}

impl TermEntityFit {
    /// The last step, after the dendrogram is cut.
    pub fn finish_clusters(&self, clusters: Vec<Vec<NodeIndex>>) -> Vec<Vec<NodeIndex>> {
        if !self.assign_singletons {
            return clusters;
        }
        convert_indices(&assign_singletons(convert_indices(&clusters), &self.similarities))
    }

    pub fn find_keywords(&self, clusters: &[Vec<DocumentIndex>]) -> Vec<Vec<String>> {
        self.models.keywords(&convert_indices(clusters))
    }

    pub fn list_elements(&self, document: DocumentIndex) -> Vec<String> {
        self.models.elements_of(document.index())
    }

    pub fn list_notes(&self, merges_kept: usize) -> Vec<(&'static str, Note)> {
        let quality = self.qualities[..merges_kept].last().copied().unwrap_or(1.0);
        vec![
            ("snippet_source", Note::Text(self.source)),
            ("quality", Note::Share(quality)),
            ("empty_models", Note::Share(self.models.empty_share())),
            ("fallback_elements", Note::Share(self.models.fallback_share())),
        ]
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;
    use proptest::prelude::*;

    use super::*;
    use crate::linkage::merge::build_clusters;
    use crate::testing::{random_matrix, seeded};

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn qualities_are_equations_7_and_8(seed: u64, size in 2..12usize) {
            let matrix = random_matrix(seed, size);
            let merges = link_matrix(Linkage::GroupAverage, &matrix);
            let qualities = qualities(&merges, &matrix);
            for step in 0..merges.len() {
                let clusters = build_clusters(size, &merges[..=step]);
                let mut quality = 0.0;
                for cluster in &clusters {
                    let pairs = || cluster.iter().cartesian_product(0..size);
                    let all: f64 = pairs().map(|(&x, y)| matrix.get(x, y)).sum();
                    let leaving: f64 = pairs().filter(|(_, y)| !cluster.contains(y)).map(|(&x, y)| matrix.get(x, y)).sum();
                    quality += leaving / all / clusters.len() as f64;
                }
                assert_abs_diff_eq!(qualities[step], quality, epsilon = 1e-9);
            }
        }
    }

    #[test]
    fn pages_that_are_like_nothing_have_a_cut_of_one() {
        assert_eq!(qualities(&[Merge::new_forced([0, 1])], &Matrix::from_fn(3, |_, _| 0.0)), [1.0]);
    }

    #[test]
    fn a_singleton_joins_by_equation_6_not_by_its_own_similarity() {
        let matrix = Matrix::from_fn(5, |a, b| match (a, b) {
            (1, 0) => 0.9,
            (4, 2 | 3) => 0.3,
            _ => 0.1,
        });
        let assigned = assign_singletons(vec![vec![0, 1], vec![2, 3], vec![4]], &matrix);
        assert_eq!(assigned, [vec![0, 1, 4], vec![2, 3]]);
        assert_eq!(assign_singletons(vec![vec![0], vec![1]], &matrix), [[0], [1]]);
    }
}
