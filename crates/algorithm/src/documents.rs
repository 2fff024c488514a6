//! A block as the methods see it.

use std::sync::Arc;

use itertools::Itertools;
use namesakes_core::text::{NameMatcher, guess_name, words};
use namesakes_core::{Collection, DocumentIndex, Name, Page, PageIndex};
use rayon::prelude::*;

use crate::cache::Cache;
use crate::features::{
    AuthorList, BlockFeatures, CorpusStatistics, Lexicon, PageFeatures, extract_pages,
    find_interstitials, is_record,
};
use crate::linkage::pair::DocumentVec;

/// A collection, prepared for methods to run on. It caches the features that they extract, so a
/// second method or setting is quicker than the first, and a clone shares the cache.
///
/// The documents are the distinct results that have content, sorted by it so that neither the
/// input's order nor its ids can matter, and then the seeds' pages.
#[derive(Clone)]
pub struct Documents {
    collection: Arc<Collection>,
    pub(crate) name: NameMatcher,
    pub(crate) is_name_guessed: bool,
    /// For each result, the identical pages that it represents.
    pub(crate) copies: DocumentVec<Vec<PageIndex>>,
    /// The pages that no method sees: those without text, and interstitials.
    pub(crate) empty: Vec<PageIndex>,
    /// The documents of each seed that has text.
    pub(crate) seeds: Vec<Vec<DocumentIndex>>,
    seed_pages: Vec<SeedPage>,
    pub(crate) cache: Arc<Cache>,
}

/// Indices into the collection's seeds, and into that seed's pages.
#[derive(Clone, Copy)]
struct SeedPage {
    seed: usize,
    page: usize,
}

impl Documents {
    /// If the collection has no name, it gets the one that most of its pages share.
    pub fn new(mut collection: Collection) -> Self {
        let is_name_guessed = collection.name.is_empty();
        if is_name_guessed {
            collection.name = guess_name(&collection.pages).unwrap_or_default();
        }
        let pages = &collection.pages;
        let mut sorted = (0..pages.len()).map(PageIndex::from).collect_vec();
        sorted.par_sort_by_key(|&page| (pages[page].content(), &pages[page].id));
        let (mut empty, readable): (Vec<_>, Vec<_>) =
            sorted.into_iter().partition(|&page| pages[page].is_empty());
        let are_identical = |&left: &PageIndex, &right: &PageIndex| {
            pages[left].text == pages[right].text && pages[left].content() == pages[right].content()
        };
        let identical = readable.chunk_by(are_identical).collect_vec();
        let results = identical.iter().map(|identical| &pages[identical[0]]).collect_vec();
        let name = NameMatcher::new(&collection.name, &results);
        let mut copies: Vec<Vec<PageIndex>> = Vec::new();
        for (identical, is_interstitial) in
            identical.into_iter().zip(find_interstitials(&results, &name))
        {
            if is_interstitial {
                empty.extend(identical);
            } else if identical.len() > 1
                && lists_name_twice(&pages[identical[0]], &collection.name, &name)
            {
                copies.extend(identical.iter().map(|&page| vec![page]));
            } else {
                copies.push(identical.into());
            }
        }

        let (mut seeds, mut seed_pages) = (Vec::new(), Vec::new());
        for (seed, pages) in collection.seeds.iter().map(|seed| &seed.pages).enumerate() {
            let start = copies.len() + seed_pages.len();
            let readable = pages.iter().positions(|page| !page.is_empty());
            let sorted = readable.sorted_by_key(|&page| pages[page].content());
            seed_pages.extend(sorted.map(|page| SeedPage { seed, page }));
            let documents = start..copies.len() + seed_pages.len();
            seeds.extend((!documents.is_empty()).then(|| documents.map_into().collect()));
        }
        let (collection, copies, cache) = (collection.into(), copies.into(), Arc::default());
        Self { collection, name, is_name_guessed, copies, empty, seeds, seed_pages, cache }
    }

    /// The pages, and their name as given or guessed.
    pub fn collection(&self) -> &Collection {
        &self.collection
    }

    /// Every page as a result, copies and empty ones too, for the baselines that read none.
    pub(crate) fn without_deduplication(&self) -> Self {
        let pages = self.copies.iter().flatten().chain(&self.empty);
        Self {
            copies: pages.map(|&page| vec![page]).collect(),
            empty: Vec::new(),
            seeds: Vec::new(),
            seed_pages: Vec::new(),
            cache: Arc::default(),
            ..self.clone()
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.result_count() + self.seed_pages.len()
    }

    /// The number of documents that are not a seed's. They come first.
    pub fn result_count(&self) -> usize {
        self.copies.len()
    }

    /// The first page that a result represents; `None` for a seed's document.
    pub fn get_page_index(&self, document: DocumentIndex) -> Option<PageIndex> {
        Some(self.copies.get(document)?[0])
    }

    /// The index of the document's seed in the collection; `None` for a result.
    pub fn get_seed_index(&self, document: DocumentIndex) -> Option<usize> {
        Some(self.get_seed_page(document)?.seed)
    }

    pub(crate) fn get_seed_label(&self, document: DocumentIndex) -> Option<&str> {
        Some(&self.collection.seeds[self.get_seed_index(document)?].label)
    }

    pub(crate) fn get_page(&self, document: DocumentIndex) -> &Page {
        match self.get_seed_page(document) {
            Some(SeedPage { seed, page }) => &self.collection.seeds[seed].pages[page],
            None => &self.collection.pages[self.copies[document][0]],
        }
    }

    pub(crate) fn pages(&self) -> DocumentVec<&Page> {
        (0..self.len()).map(|document| self.get_page(document.into())).collect()
    }

    /// The pages that are not seeds, best rank first.
    pub(crate) fn results(&self) -> Vec<&Page> {
        self.copies.indices().map(|document| self.get_page(document)).collect()
    }

    /// Whether any result mentions the full name, or is a record, which need not.
    pub(crate) fn is_name_found(&self) -> bool {
        let has_name = |text: &str| {
            self.name.find(&words(text).collect_vec()).iter().any(|mention| mention.is_full)
        };
        let mentions_name = |page: &Page| page.texts().into_iter().any(has_name);
        self.results().into_iter().any(|page| is_record(page, false) || mentions_name(page))
    }

    /// The features of the results, with the seeds as profiles.
    pub(crate) fn get_features(&self, corpus: &CorpusStatistics) -> Arc<BlockFeatures> {
        self.get_features_with_profiles(corpus, &self.seeds)
    }

    /// The features of all the documents, for a method that clusters the seeds with the results.
    pub(crate) fn get_features_with_seeds(&self, corpus: &CorpusStatistics) -> Arc<BlockFeatures> {
        self.get_features_with_profiles(corpus, &[])
    }

    fn get_features_with_profiles(
        &self,
        corpus: &CorpusStatistics,
        profiles: &[Vec<DocumentIndex>],
    ) -> Arc<BlockFeatures> {
        let extract = || {
            let name_frequency =
                corpus.estimate_name_frequency(&Name::parse(&self.collection.name));
            BlockFeatures::new(self.extract_pages(Lexicon::new(corpus)), profiles, name_frequency)
        };
        self.cache.get_or((corpus.checksum(), profiles.len()), extract)
    }

    /// Extracts each document's features, before they are weighted by the block's statistics.
    pub fn extract_pages(&self, lexicon: Lexicon) -> DocumentVec<PageFeatures> {
        let name = Name::parse(&self.collection.name);
        extract_pages(&self.pages().raw, self.result_count(), &name, &self.name, lexicon).into()
    }

    /// The documents of each seed that has text.
    pub fn seeds(&self) -> &[Vec<DocumentIndex>] {
        &self.seeds
    }

    fn get_seed_page(&self, document: DocumentIndex) -> Option<SeedPage> {
        Some(self.seed_pages[document.index().checked_sub(self.result_count())?])
    }
}

/// Identical rows of such a paper are the authorships of two people.
fn lists_name_twice(page: &Page, name: &str, matcher: &NameMatcher) -> bool {
    AuthorList::new(page, &Name::parse(name), matcher).hash_shared_paper(page).is_some()
}
