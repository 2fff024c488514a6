//! The features of a block's documents, weighted by the block's own document frequencies.

use std::ops::Range;

use itertools::Itertools;
use namesakes_core::{DocumentIndex, Page};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::claims::Claims;
use super::dense::DenseVectors;
use super::embedding::Embedding;
use super::extraction::PageFeatures;
use super::page_statistics::PageStatistics;
use super::phrase::Phrase;
use super::profile::ProfileEvidence;
use super::terms::{Kind, Term};
use super::vectors::{TermUsage, Vectors, compute_idf_ceiling, compute_local_idf};
use super::{excerpt, urls};
use crate::linkage::pair::DocumentVec;
use crate::simd::{positions, with_simd};

/// The mean embedding of a few pages is no field's, so it is shrunk as if by this many zeros. Hand-set.
const MEAN_SHRINKAGE: f32 = 4.0;
/// A large block has far fewer distinct terms than terms. Hand-set, for a table of 4 MiB.
const MAX_RESERVED_TERMS: usize = 200_000;

/// A page's features within its block.
pub struct DocumentFeatures {
    pub statistics: PageStatistics,
    pub claims: Claims,
    pub dense: DenseVectors,
    pub vectors: Vectors,
    excerpt: Range<usize>,
    hash: u64,
    /// The terms that could be shown.
    pub(super) phrases: Vec<Phrase>,
}

/// The features of a block's documents, ready to be compared in pairs.
pub struct BlockFeatures {
    pub(crate) pages: DocumentVec<DocumentFeatures>,
    /// By term number.
    pub(super) usages: Vec<TermUsage>,
    /// How many terms are in several documents.
    pub(super) shared_term_count: usize,
    /// From 0 for a rare name to 1 for a very common one.
    pub(crate) name_frequency: f32,
    /// Each known person, compared with the documents.
    pub profiles: Vec<ProfileEvidence>,
    /// The passage to show of each profile's first page.
    profile_excerpts: Vec<Range<usize>>,
}

impl BlockFeatures {
    /// Counts the terms of `pages`, and discounts those that many of them have. The pages of
    /// `profiles` must come last. They are compared with the others, and change nothing about them.
    pub fn new(
        mut pages: DocumentVec<PageFeatures>,
        profiles: &[Vec<DocumentIndex>],
        name_frequency: f32,
    ) -> Self {
        let result_count = pages.len() - profiles.iter().map(Vec::len).sum::<usize>();
        let profile_excerpts =
            profiles.iter().map(|profile| pages[profile[0]].excerpt.clone()).collect();
        let profiles = profiles
            .par_iter()
            .map(|it| ProfileEvidence::new(&pages.raw, it, result_count))
            .collect();
        pages.raw.truncate(result_count);
        let (frequencies, size) = (number_terms(&mut pages.raw), pages.len());
        // Indices without gaps keep a table of the shared terms in the processor's cache.
        let mut shared_term_count = 0;
        let assign_index = |frequency: u32| {
            let shared_index = shared_term_count as u32;
            shared_term_count += usize::from(frequency > 1);
            TermUsage { frequency, shared_index }
        };
        let usages = frequencies.into_iter().map(assign_index).collect_vec();
        let local_idfs =
            (0..=size).map(|frequency| compute_local_idf(frequency, size)).collect_vec();
        let ceilings =
            (0..=size).map(|frequency| compute_idf_ceiling(frequency, size)).collect_vec();
        let get_frequency = |term: &Term| usages[term.number as usize].frequency as usize;
        let get_ceiling = |term: &Term| ceilings[get_frequency(term)];
        let mut mean = Embedding::default();
        pages.iter().for_each(|page| {
            mean.add(&page.embeddings.paragraph, 1.0 / (size as f32 + MEAN_SHRINKAGE))
        });
        let weight_page = |page: PageFeatures| {
            let PageFeatures { statistics, claims, embeddings, mut terms, excerpt, hash, .. } =
                page;
            terms.retain(|term| !urls::is_site(term, get_frequency(term), size));
            let readable = positions(terms.len(), |index| terms[index].is_readable).into_iter();
            let phrases = readable
                .map(|index| Phrase::new(&terms[index], get_ceiling(&terms[index])))
                .collect();
            for term in
                terms.iter_mut().filter(|term| term.field.is_none() || term.kind == Kind::Venue)
            {
                term.idf = term.idf.min(get_ceiling(term));
            }
            let (dense, vectors) = with_simd(
                #[inline(always)]
                || {
                    let dense = DenseVectors::new(&embeddings, &mean, &statistics.years);
                    (dense, Vectors::from_terms(&terms, &usages, &local_idfs))
                },
            );
            DocumentFeatures { statistics, claims, dense, vectors, excerpt, hash, phrases }
        };
        let pages = pages.raw.into_par_iter().map(weight_page).collect::<Vec<_>>().into();
        Self { pages, usages, shared_term_count, name_frequency, profiles, profile_excerpts }
    }

    /// A random order, in which one more document does not move the others.
    pub(crate) fn sort_by_hash(&self) -> Vec<DocumentIndex> {
        self.pages.indices().sorted_by_key(|&document| self.pages[document].hash).collect()
    }

    pub(crate) fn get_profile_excerpt(&self, first_page: &Page, profile: usize) -> String {
        excerpt::show(first_page, self.profile_excerpts[profile].clone())
    }

    pub(crate) fn get_excerpt(&self, page: &Page, document: DocumentIndex) -> String {
        excerpt::show(page, self.pages[document].excerpt.clone())
    }
}

/// Gives each distinct term a number, and returns the document frequency of each number.
fn number_terms(pages: &mut [PageFeatures]) -> Vec<u32> {
    let capacity = pages.iter().map(|page| page.terms.len()).sum::<usize>().min(MAX_RESERVED_TERMS);
    let mut numbers = FxHashMap::with_capacity_and_hasher(capacity, Default::default());
    let mut frequencies = Vec::new();
    for term in pages.iter_mut().flat_map(|page| &mut page.terms) {
        term.number = *numbers.entry(term.key).or_insert_with(|| {
            frequencies.push(0);
            frequencies.len() as u32 - 1
        });
        frequencies[term.number as usize] += 1;
    }
    frequencies
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;

    use super::*;
    use crate::features::Weighting::Whole;
    use crate::testing::{extract_block, pages};

    #[test]
    fn caps_the_idf_of_a_ubiquitous_word_but_keeps_a_proper_noun_as_keyword() {
        let pages = pages(["It was the zqx of the Zqy."; 10]);
        let block = extract_block(&pages);
        // The IDF is 30 + 32 ln 2, and not the 150 of an unknown word.
        let weights =
            [0, 1].map(|term| block.pages.raw[0].vectors.get_weights(term)[Whole as usize]);
        assert_abs_diff_eq!(weights[..], [(52.0_f32 / 16.0).powf(1.5); 2][..], epsilon = 0.01);
        assert_eq!(block.list_elements(&pages[0], DocumentIndex(0)), ["Zqy", "zqx"]);
    }
}
