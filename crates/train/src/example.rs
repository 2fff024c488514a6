//! A labelled block, reduced to what the optimiser needs.

use itertools::Itertools;
use namesakes_algorithm::stages::{
    BlockFeatures, BlockShape, Features, Packed, PageShape, Pair, PairExtractor, PairFeatures,
    ProfileEvidence, Seen, Shapes,
};
use namesakes_algorithm::{CorpusStatistics, Documents};
use namesakes_core::{Clustering, DocumentIndex, Field, Name, Random, Seed};
use namesakes_corpus::Case;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::augmentation::Augmentation;
use crate::config::{MixEntry, SamplingConfig};
use crate::profiles::{add_profiles, make_hard_negative};
use crate::sampling::sample_block;

/// A longer profile has too many terms to be of one trade and one employer.
const MAX_HARD_NEGATIVE_BYTES: usize = 200;

/// The samples of one labelled block.
#[derive(Serialize, Deserialize)]
pub struct BlockExamples {
    pub fold: usize,
    pub seen: Seen,
    pub examples: Vec<Example>,
}

/// One sample. Its features are [`Packed`].
#[derive(Serialize, Deserialize)]
pub struct Example {
    block_shape: Vec<u8>,
    #[serde(with = "serde_bytes")]
    page_shapes: Vec<u8>,
    pairs: Vec<[u16; 2]>,
    #[serde(with = "serde_bytes")]
    pair_features: Vec<u8>,
    /// The documents of each person.
    gold: Vec<Vec<usize>>,
    /// Each profile, with the documents of its person.
    pub profiles: Vec<(ProfileEvidence, Vec<usize>)>,
}

/// Draws about `blocks_per_weight` times the weight of `entry` samples from `cases`, as many from
/// each. `choose_statistics` should give statistics that have not counted the case, as with a user's pages.
pub fn draw_examples<'a>(
    entry: &MixEntry,
    cases: &[Case],
    config: &SamplingConfig,
    choose_statistics: impl Fn(&Case, &mut Random) -> &'a CorpusStatistics + Sync,
) -> Vec<BlockExamples> {
    let mean_count = f64::from(entry.weight) * config.blocks_per_weight as f64 / cases.len() as f64;
    let draw_from_case = |case: &Case| {
        let label =
            format!("{} {} {}", entry.corpus, entry.profile_forms.len(), case.collection.name);
        let random = &mut Random::for_label(1, &label);
        let count = ((mean_count + random.fraction()) as usize).max(1);
        let draw_sample = |_| {
            let mut sample = match entry.profile_forms {
                [] => sample_block(case, config, random),
                forms => sample_block(&add_profiles(case, forms, random), config, random),
            };
            if entry.profile_forms.is_empty() {
                sample.collection.seeds.clear();
            }
            Example::new(sample, cases, config, choose_statistics(case, random), random)
        };
        BlockExamples {
            fold: case.fold,
            seen: Seen::new(&case.collection),
            examples: (0..count).filter_map(draw_sample).collect(),
        }
    };
    cases.par_iter().map(draw_from_case).collect()
}

impl Example {
    /// Augments `sample`, and extracts its features. `None` if it has no document.
    fn new(
        mut sample: Case,
        cases: &[Case],
        config: &SamplingConfig,
        corpus: &CorpusStatistics,
        random: &mut Random,
    ) -> Option<Self> {
        let has_authors = sample
            .collection
            .pages
            .iter()
            .flat_map(|page| &page.fields)
            .any(|it| it.0 == Field::COAUTHORS);
        let frequencies =
            if has_authors { &config.record_augmentations } else { &config.text_augmentations };
        let augmentation = Augmentation::choose(frequencies, random);
        augmentation.change_pages(&mut sample, cases, random);
        let Case { collection, key, people: labels, .. } = sample;
        let is_name_rare = random.fraction() < config.rare_name_fraction;
        let name_frequency = corpus.estimate_name_frequency(&Name::parse(&collection.name));
        let people = key.memberships(collection.pages.len());
        let documents = Documents::new(collection);
        let mut pages = augmentation.extract_pages(&documents, corpus, random);

        let results = pages
            .indices()
            .filter_map(|it| Some((it.index(), &people[documents.get_page_index(it)?.index()])));
        let memberships = results
            .flat_map(|(document, people)| people.iter().map(move |&it| (document, it)))
            .collect_vec();
        let mut linked_documents = Vec::new();
        for (seed, donor) in documents.seeds().iter().circular_tuple_windows() {
            let Seed { label, pages: profile } =
                &documents.collection().seeds[documents.get_seed_index(seed[0])?];
            let is_chosen = profile[0].text.len() <= MAX_HARD_NEGATIVE_BYTES
                && random.fraction() < config.hard_negative_fraction;
            let is_negative =
                is_chosen && make_hard_negative(&mut pages, [seed[0], donor[0]], random);
            let linked =
                memberships.iter().filter(|&&(_, person)| !is_negative && labels[person] == *label);
            linked_documents.push(linked.map(|&(document, _)| document).collect());
        }

        let mut block = BlockFeatures::new(
            pages,
            documents.seeds(),
            if is_name_rare { 0.0 } else { name_frequency },
        );
        let profiles =
            std::mem::take(&mut block.profiles).into_iter().zip(linked_documents).collect();
        let (pairs, extractor) = (block.choose_pairs(usize::MAX), PairExtractor::new(&block));
        let rows = extractor.map_pairs(&pairs, |&row| row);
        let page_shapes = extractor.shapes.pages.iter().map(Packed::<{ PageShape::COUNT }>::new);
        (!memberships.is_empty()).then(|| Self {
            block_shape: Packed::<{ BlockShape::COUNT }>::new(&extractor.shapes.block).0.into(),
            page_shapes: page_shapes.flat_map(|row| row.0).collect(),
            pairs: pairs.iter().map(|pair| pair.ends.map(|end| end.0 as u16)).collect(),
            pair_features: rows.into_iter().map(|row| row.0).collect_vec().into_flattened(),
            gold: Clustering::from_pairs(memberships).clusters().into(),
            profiles,
        })
    }

    pub fn get_size(&self) -> usize {
        self.page_shapes.len() / PageShape::COUNT
    }

    pub fn get_gold(&self) -> Clustering {
        Clustering::new(self.gold.iter().cloned())
    }

    pub fn list_pairs(&self) -> impl Iterator<Item = Pair> {
        let to_ends = |ends: &[u16; 2]| ends.map(|end| DocumentIndex(end.into()));
        self.pairs.iter().map(move |ends| Pair { ends: to_ends(ends), is_sampled: false })
    }

    pub fn get_pair_features(&self) -> &[[u8; PairFeatures::COUNT]] {
        self.pair_features.as_chunks().0
    }

    pub fn unpack_shapes(&self) -> Shapes {
        let block = self.block_shape.as_chunks::<{ BlockShape::COUNT }>().0[0];
        let pages = self.page_shapes.as_chunks::<{ PageShape::COUNT }>().0.iter();
        Shapes {
            block: Packed(block).unpack(),
            pages: pages.map(|&row| Packed(row).unpack()).collect(),
        }
    }
}
