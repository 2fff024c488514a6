//! The features of the first network, which scores two pages. None depends on which comes first.

use super::feature_set::{Features, Ordered, Packed, features};
use super::similarity::{
    Baseline, FieldFeatures, PhraseFeatures, Similarities, WordFeatures, get_cosine, get_sum,
};
use crate::features::Weighting::*;
use crate::features::{Cosines, DocumentFeatures, Kind, Language, Overlap, Overlaps};
use crate::simd::{max, squash};

/// Past a few dozen pages, a block's size would only tell the networks which corpus it is from.
const MAX_BLOCK_SIZE: f32 = 40.0;
/// Raises the lower quartile of the abstracts' similarities to about their median. Hand-set.
const ABSTRACT_BASELINE_FACTOR: f32 = 1.3;

features! {
    /// The features of one page, which all the networks see.
    pub struct PageShape(page: &DocumentFeatures, baseline: &Similarities) {
        length: f32 [PageShape] = libm::logf(page.statistics.words.clamp(8, 8000) as f32) / 9.0,
        mentions: f32 [PageShape] = squash(page.statistics.mentions as f32, 2.0),
        surnames: f32 [PageShape] = squash(page.statistics.surnames as f32, 3.0),
        relatives: f32 [PageShape] = squash(page.statistics.relatives as f32, 4.0),
        first_mention: f32 [PageShape] = squash(page.statistics.first_mention as f32, 100.0),
        is_in_title: f32 [PageShape] = page.statistics.is_in_title.into(),
        forms: f32 [NameForms] = squash(page.vectors.get_size(Kind::NameForm) as f32, 2.0),
        description: f32 [Proximity] = squash(page.vectors.lengths[Kind::Word as usize][ProperApposition as usize], 15.0),
        years: f32 [Years] = squash(page.statistics.years.weight, 2.0),
        is_english: f32 [] = f32::from(page.statistics.language == Language::English),
        is_record: f32 [Fields] = page.statistics.is_record.into(),
        baseline: f32 [Baselines] = baseline.words,
        baseline_embedding: f32 [Baselines, Embeddings] = baseline.embedding,
    }
}

impl PageShape {
    /// Whether anything ties the page to the name: a mention, or a record's fields.
    pub(super) fn has_anchor(&self) -> bool {
        self.mentions + self.surnames + self.is_record > 0.0
    }
}

features! {
    /// The features of the block, which all the networks see.
    pub struct BlockShape(pages: &[PageShape], name_frequency: f32) {
        size: f32 [] = squash(MAX_BLOCK_SIZE.min(pages.len() as f32), 10.0),
        anchored: f32 [] = pages.iter().filter(|page| page.has_anchor()).count() as f32 / pages.len() as f32,
        /// Only for records: the names of the other corpora are mostly invented.
        name_frequency: f32 [Fields] = if pages.iter().all(|page| page.is_record > 0.0) { name_frequency } else { 0.0 },
    }
}

/// One page of a pair.
pub struct Side<'a> {
    pub document: &'a DocumentFeatures,
    pub shape: Packed<{ PageShape::COUNT }>,
    /// Its similarities to a page that is probably about someone else. A field's own words, or a
    /// language whose frequencies are unknown, raise them.
    pub baseline: Baseline,
}

features! {
    pub struct RelativeFeatures(pair: &Similarities, baselines: [&Similarities; 2]) {
        baseline: Similarities [] = baselines[0].zip(baselines[1], |left, right| (left + right) / 2.0),
        over_baseline: Similarities [] = pair.zip(&baselines[0].zip(baselines[1], max), |pair, baseline| pair / (pair + baseline + 0.02)),
    }
}

features! {
    /// All are 0 for two pages of one language.
    pub struct CrossLanguageFeatures(sounds: &Overlap) {
        is_cross_language: f32 [] = 1.0,
        cosine: f32 [] = get_cosine(sounds, Whole),
        cosine_sentence: f32 [] = get_cosine(sounds, Sentence),
        sum_local: f32 [] = get_sum(sounds, Local),
    }
}

features! {
    /// The pair's single numbers, which are quantised side by side.
    pub struct SimilarityFeatures(left: &DocumentFeatures, right: &DocumentFeatures, sides: [&Side; 2], cosines: &Cosines, overlaps: &Overlaps) {
        relative: RelativeFeatures [Baselines] = RelativeFeatures::new(&Similarities::new(cosines, overlaps), [&sides[0].baseline.text, &sides[1].baseline.text]),
        embedding: f32 [Embeddings] = cosines.whole,
        embedding_paragraph: f32 [Embeddings] = cosines.paragraph,
        embedding_centred: f32 [Embeddings] = cosines.centred.sqrt(),
        embedding_sentence: f32 [Embeddings] = cosines.sentence,
        years: f32 [Years] = cosines.years,
        years_distance: f32 [Years] = squash(left.statistics.years.compute_distance(&right.statistics.years), 3.0),
        name_agreement: f32 [NameForms] = get_sum(&overlaps[Kind::NameForm as usize], Local),
        name_conflict: f32 [Contradictions] = f32::from(left.claims.contradict(&right.claims)),
        venue: f32 [Fields] = get_sum(&overlaps[Kind::Venue as usize], Local),
        /// The excess over what any two abstracts of the block share.
        abstracts: f32 [Fields] = max(get_cosine(&overlaps[Kind::Abstract as usize], Local) - ABSTRACT_BASELINE_FACTOR * max(sides[0].baseline.abstracts, sides[1].baseline.abstracts), 0.0),
        /// The same as for undated pages if the years are equal, as they are throughout a news feed.
        date_distance: f32 [Fields] = left.statistics.year.zip(right.statistics.year).map_or(0.0, |(left, right)| squash((left - right).abs(), 5.0)),
    }
}

/// The packed inputs of the first network.
pub type PairRow = Packed<{ PairFeatures::COUNT }>;

features! {
    /// The inputs of the first network.
    pub packed struct PairFeatures(left: &DocumentFeatures, right: &DocumentFeatures, sides: [&Side; 2], cosines: &Cosines, overlaps: &Overlaps, block: Packed<{ BlockShape::COUNT }>) {
        words: WordFeatures [] = describe_overlap::<_, { WordFeatures::COUNT }>(&overlaps[Kind::Word as usize], WordFeatures::new),
        phrases: PhraseFeatures [Phrases] = describe_overlap::<_, { PhraseFeatures::COUNT }>(&overlaps[Kind::Phrase as usize], PhraseFeatures::new),
        similarities: SimilarityFeatures [] = SimilarityFeatures::new(left, right, sides, cosines, overlaps),
        sounds: CrossLanguageFeatures [CrossLanguage] = describe_languages([left, right], overlaps),
        coauthors: FieldFeatures [Fields] = describe_field([left, right], overlaps, Kind::Coauthor),
        initials: FieldFeatures [Fields] = describe_field([left, right], overlaps, Kind::CoauthorInitial),
        places: FieldFeatures [Fields] = describe_field([left, right], overlaps, Kind::Place),
        page: Ordered<PageShape> [] = [sides[0].shape, sides[1].shape],
        block: BlockShape [] = block,
    }
}

features! {
    /// The features that the second network sees too, for the pair and for its pages' groups.
    /// Each is a copy of one of the first network's.
    pub struct Summary(pair: &PairFeatures) {
        words: f32 [] = pair.words.cosine,
        sentence: f32 [Proximity] = pair.words.cosine_sentence,
        local: f32 [Proximity] = pair.words.cosine_local,
        phrases: f32 [Phrases, Proximity] = pair.phrases.cosine_paragraph,
        embedding: f32 [Embeddings] = pair.similarities.embedding_paragraph,
        embedding_centred: f32 [Embeddings] = pair.similarities.embedding_centred,
        years: f32 [Years] = pair.similarities.years,
        coauthors: f32 [Fields] = pair.coauthors.cosine,
        initials: f32 [Fields] = pair.initials.cosine,
        places: f32 [Fields] = pair.places.cosine,
        venue: f32 [Fields] = pair.similarities.venue,
        abstracts: f32 [Fields] = pair.similarities.abstracts,
        sounds: f32 [CrossLanguage] = pair.sounds.cosine,
        is_cross_language: f32 [CrossLanguage] = pair.sounds.is_cross_language,
        name_agreement: f32 [NameForms] = pair.similarities.name_agreement,
        name_conflict: f32 [Contradictions] = pair.similarities.name_conflict,
    }
}

// Most of these features are 0 for most pairs, and it pays not to compute that.

#[inline(always)]
fn describe_overlap<T: Features, const COUNT: usize>(
    overlap: &Overlap,
    describe: impl Fn(&Overlap) -> T,
) -> Packed<COUNT> {
    if overlap.count == 0 { Packed::default() } else { describe(overlap).into() }
}

#[inline(always)]
fn describe_languages(
    [left, right]: [&DocumentFeatures; 2],
    overlaps: &Overlaps,
) -> Packed<{ CrossLanguageFeatures::COUNT }> {
    match left.statistics.language == right.statistics.language {
        true => Packed::default(),
        false => CrossLanguageFeatures::new(&overlaps[Kind::Sound as usize]).into(),
    }
}

#[inline(always)]
fn describe_field(
    [left, right]: [&DocumentFeatures; 2],
    overlaps: &Overlaps,
    kind: Kind,
) -> Packed<{ FieldFeatures::COUNT }> {
    match left.vectors.get_size(kind).min(right.vectors.get_size(kind)) {
        0 => Packed::default(),
        min_size => FieldFeatures::new(min_size, &overlaps[kind as usize]).into(),
    }
}
