//! The overlap of two pages' terms, as features.

use super::feature_set::{Ordered, features};
use crate::features::Weighting::{self, *};
use crate::features::{Cosines, DocumentFeatures, Kind, Overlap, Overlaps};
use crate::simd::squash;

features! {
    pub struct WordFeatures(overlap: &Overlap) {
        cosine: f32 [] = get_cosine(overlap, Whole),
        cosine_paragraph: f32 [Proximity] = get_cosine(overlap, Paragraph),
        cosine_sentence: f32 [Proximity] = get_cosine(overlap, Sentence),
        cosine_apposition: f32 [Proximity] = get_cosine(overlap, Apposition),
        cosine_header: f32 [] = get_cosine(overlap, Header),
        cosine_proper_apposition: f32 [Proximity] = get_cosine(overlap, ProperApposition),
        cosine_proper_paragraph: f32 [Proximity] = get_cosine(overlap, ProperParagraph),
        cosine_local: f32 [Proximity] = get_cosine(overlap, Local),
        paragraph_in_whole: Ordered<f32> [Proximity] = get_cosines_with_whole(overlap, Paragraph),
        sentence_in_whole: Ordered<f32> [Proximity] = get_cosines_with_whole(overlap, Sentence),
        apposition_in_whole: Ordered<f32> [Proximity] = get_cosines_with_whole(overlap, Apposition),
        proper_apposition_in_whole: Ordered<f32> [Proximity] = get_cosines_with_whole(overlap, ProperApposition),
        header_in_whole: Ordered<f32> [] = get_cosines_with_whole(overlap, Header),
        sum: f32 [] = get_sum(overlap, Whole),
        sum_paragraph: f32 [Proximity] = get_sum(overlap, Paragraph),
        sum_sentence: f32 [Proximity] = get_sum(overlap, Sentence),
        sum_local: f32 [Proximity] = get_sum(overlap, Local),
        strongest_paragraph: f32 [Proximity] = get_strongest(overlap, Paragraph),
        strongest_sentence: f32 [Proximity] = get_strongest(overlap, Sentence),
        strongest_apposition: f32 [Proximity] = get_strongest(overlap, Apposition),
        count: f32 [] = squash(overlap.count as f32, 3.0),
    }
}

features! {
    pub struct PhraseFeatures(overlap: &Overlap) {
        cosine: f32 [] = get_cosine(overlap, Whole),
        cosine_paragraph: f32 [Proximity] = get_cosine(overlap, Paragraph),
        cosine_sentence: f32 [Proximity] = get_cosine(overlap, Sentence),
        cosine_apposition: f32 [Proximity] = get_cosine(overlap, Apposition),
        sum_local: f32 [Proximity] = get_sum(overlap, Local),
        strongest_sentence: f32 [Proximity] = get_strongest(overlap, Sentence),
    }
}

features! {
    /// Of one kind of field. All are 0 unless both pages have it.
    pub struct FieldFeatures(min_size: usize, overlap: &Overlap) {
        min_size: f32 [] = squash(min_size as f32, 2.0),
        cosine: f32 [] = get_cosine(overlap, Whole),
        cosine_local: f32 [] = get_cosine(overlap, Local),
        sum: f32 [] = get_sum(overlap, Whole),
        strongest: f32 [] = get_strongest(overlap, Whole),
    }
}

features! {
    /// The main similarities, which are also compared with each page's baseline.
    pub struct Similarities(cosines: &Cosines, overlaps: &Overlaps) {
        words: f32 [] = get_cosine(&overlaps[Kind::Word as usize], Whole),
        paragraph: f32 [Proximity] = get_cosine(&overlaps[Kind::Word as usize], Paragraph),
        sentence: f32 [Proximity] = get_cosine(&overlaps[Kind::Word as usize], Sentence),
        local: f32 [Proximity] = get_cosine(&overlaps[Kind::Word as usize], Local),
        embedding: f32 [Embeddings] = cosines.paragraph,
        years: f32 [Years] = cosines.years,
    }
}

features! {
    /// The similarities of which each page has a baseline.
    pub struct Baseline(left: &DocumentFeatures, right: &DocumentFeatures, overlaps: &Overlaps) {
        text: Similarities [] = Similarities::new(&left.dense.compute_cosines(&right.dense), overlaps),
        abstracts: f32 [] = get_cosine(&overlaps[Kind::Abstract as usize], Local),
    }
}

#[inline(always)]
pub fn get_cosine(overlap: &Overlap, weighting: Weighting) -> f32 {
    overlap.cosines[weighting as usize]
}

#[inline(always)]
fn get_cosines_with_whole(overlap: &Overlap, weighting: Weighting) -> Ordered<f32> {
    let [forward, backward] = &overlap.against_whole;
    Ordered::new(&forward[weighting as usize], &backward[weighting as usize])
}

#[inline(always)]
pub fn get_sum(overlap: &Overlap, weighting: Weighting) -> f32 {
    overlap.sums[weighting as usize]
}

#[inline(always)]
fn get_strongest(overlap: &Overlap, weighting: Weighting) -> f32 {
    overlap.strongest[weighting as usize]
}
