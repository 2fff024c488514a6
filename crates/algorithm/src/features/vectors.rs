//! A page's terms under several weightings at once.

use std::array::from_fn;
use std::ops::Range;

use super::terms::{KINDS, Kind, KindSet, Proximity, Term, keep_best};
use crate::simd::{min, positions, prefetch, round_to_bits};

pub const WEIGHTINGS: usize = 8;
/// A bound on the terms that a vector compares, and so on the time that a pair takes.
pub const MAX_SHARED: usize = 160;
/// Weights are stored in units of one over this. Those of words do not reach 128.
const SCALE: f32 = 512.0;
/// In a small block it means little that most have a term, so this many are added.
const UNSEEN_PAGES: usize = 10;
/// Hand-set: a word in every page stays as rare as one in every sixth document, and the ceiling
/// rises twice as fast as the IDF does.
const MIN_CEILING: f32 = 30.0;
const CEILING_SLOPE: f32 = 32.0;
/// A block of snippets has fewer shared terms than these have bits.
const SIGNATURE_WORDS: usize = 16;
pub type Weights = [f32; WEIGHTINGS];

/// All of a term's weights sit side by side, so one pass gives every cosine.
#[derive(Clone, Copy)]
pub enum Weighting {
    Whole,
    /// These three are by [`Proximity`] to the name.
    Paragraph,
    Sentence,
    Apposition,
    Header,
    /// Only what looks like a name.
    ProperParagraph,
    ProperApposition,
    /// Rare within the block too.
    Local,
}

/// A term within its block.
pub struct TermUsage {
    /// How many pages have it.
    pub frequency: u32,
    /// Its index among the terms that several pages have, if it is one.
    pub shared_index: u32,
}

/// A page's vector for each kind of term, end to end, so that one pass compares them all.
pub struct Vectors {
    /// The [`TermUsage::shared_index`] of each term that other pages have too, by kind.
    pub terms: Vec<u32>,
    stored: Vec<[u16; WEIGHTINGS]>,
    /// A bit for each of `terms`, modulo its size.
    signature: [u64; SIGNATURE_WORDS],
    /// The kinds of `terms`.
    pub kinds: KindSet,
    /// Where each kind's terms start, and where the last end.
    offsets: [u16; KINDS + 1],
    /// How many terms of each kind there are, shared or not.
    sizes: [u16; KINDS],
    /// Over all terms of each kind, shared or not.
    pub lengths: [Weights; KINDS],
}

/// From 1 for a term in one page to a little over 0 for one in all.
pub fn compute_local_idf(frequency: usize, pages: usize) -> f32 {
    idf(frequency, pages) / idf(1, pages)
}

/// Caps a term's IDF. One that many of the pages have is probably their genre's
/// jargon or a name in all its news, however rare the corpus statistics say it is.
pub fn compute_idf_ceiling(frequency: usize, pages: usize) -> u8 {
    (MIN_CEILING + CEILING_SLOPE * idf(frequency, pages)) as u8
}

fn idf(frequency: usize, pages: usize) -> f32 {
    libm::logf((pages + UNSEEN_PAGES) as f32 / frequency.max(1) as f32)
}

#[inline(always)]
fn compute_weights(term: &Term, local_idf: f32) -> Weights {
    let weight = term.weight();
    let whole = weight * term.frequency();
    let Proximity { paragraph, sentence, apposition } = term.proximity;
    let [paragraph, sentence, apposition] =
        [paragraph, sentence, apposition].map(|near| f32::from(near) / 255.0);
    let proper = f32::from(term.proper) / f32::from(term.count.max(1));
    let mut weights = [0.0; WEIGHTINGS];
    for (weighting, value) in [
        (Weighting::Whole, whole),
        (Weighting::Paragraph, whole * paragraph),
        (Weighting::Sentence, weight * sentence),
        // A job's title is a common word, so its IDF counts for less here.
        (Weighting::Apposition, 4.0 * weight.sqrt() * apposition),
        (Weighting::Header, weight * f32::from(term.in_header)),
        (Weighting::ProperApposition, weight * proper * apposition),
        (Weighting::ProperParagraph, whole * proper * paragraph),
        (Weighting::Local, whole * local_idf * local_idf * (0.25 + paragraph)),
    ] {
        weights[weighting as usize] = value;
    }
    weights
}

impl Vectors {
    /// `usages` is by term number, and `idfs` has the [`compute_local_idf`] of each frequency.
    #[inline(always)]
    pub fn from_terms(terms: &[Term], usages: &[TermUsage], idfs: &[f32]) -> Self {
        let (mut sizes, mut squares) = ([0; KINDS], [[0.0_f32; WEIGHTINGS]; KINDS]);
        let mut all_stored = vec![[0; WEIGHTINGS]; terms.len()];
        let get_frequency = |term: &Term| usages[term.number as usize].frequency as usize;
        for (term, stored) in terms.iter().zip(&mut all_stored) {
            let weights = compute_weights(term, idfs[get_frequency(term)]);
            sizes[term.kind as usize] += 1;
            for (index, weight) in weights.into_iter().enumerate() {
                squares[term.kind as usize][index] += weight * weight;
                stored[index] = round_to_bits(min(weight * SCALE, u16::MAX.into()).trunc()) as u16;
            }
        }
        let shared = positions(terms.len(), |index| get_frequency(&terms[index]) > 1);
        let (mut kept, mut offsets) = (Vec::with_capacity(shared.len()), [0; KINDS + 1]);
        let mut kinds = KindSet::default();
        shared.iter().for_each(|&index| kinds.insert(terms[index].kind as usize));
        for kind in kinds {
            let mut selected =
                positions(shared.len(), |index| terms[shared[index]].kind as usize == kind);
            keep_best(&mut selected, MAX_SHARED, |&index| terms[shared[index]].salience());
            kept.extend(selected.into_iter().map(|index| shared[index]));
            offsets[kind + 1..].fill(kept.len() as u16);
        }
        for length in squares.as_flattened_mut() {
            *length = length.sqrt().max(1.0);
        }
        let get_shared_index = |&index: &usize| usages[terms[index].number as usize].shared_index;
        let terms: Vec<u32> = kept.iter().map(get_shared_index).collect();
        let mut signature = [0; SIGNATURE_WORDS];
        for &term in &terms {
            signature[term as usize / 64 % SIGNATURE_WORDS] |= 1 << (term % 64);
        }
        Self {
            terms,
            signature,
            stored: kept.iter().map(|&index| all_stored[index]).collect(),
            kinds,
            offsets,
            sizes,
            lengths: squares,
        }
    }

    /// `false` only if the two have no term in common, as most pairs of short pages do.
    #[inline(always)]
    pub fn may_overlap(&self, other: &Self) -> bool {
        self.signature
            .iter()
            .zip(&other.signature)
            .fold(0, |bits, (left, right)| bits | left & right)
            != 0
    }

    /// Starts to load what a comparison reads first.
    #[inline(always)]
    pub fn prefetch(&self) {
        self.terms.first().into_iter().for_each(prefetch);
        prefetch(&self.signature);
        prefetch(&self.lengths[0]);
    }

    /// The number of terms of `kind`, shared or not.
    #[inline(always)]
    pub fn get_size(&self, kind: Kind) -> usize {
        self.sizes[kind as usize].into()
    }

    /// The positions of the terms of the kind with this index.
    #[inline(always)]
    pub fn get_span(&self, kind: usize) -> Range<usize> {
        self.offsets[kind].into()..self.offsets[kind + 1].into()
    }

    /// The index of the kind of the term at `position`.
    #[inline(always)]
    pub fn find_kind(&self, position: u16) -> usize {
        self.offsets[1..KINDS].iter().map(|&end| usize::from(end <= position)).sum()
    }

    #[inline(always)]
    pub fn get_weights(&self, position: u16) -> Weights {
        let stored = &self.stored[usize::from(position)];
        from_fn(|weighting| f32::from(stored[weighting]) * (1.0 / SCALE))
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;

    use super::*;

    #[test]
    fn a_term_of_one_page_counts_in_the_length_only() {
        // A stored IDF of 64 is an IDF of 4, and so a weight of 8.
        let term = |number| Term { number, idf: 64, count: 1, ..Term::default() };
        let vectors = Vectors::from_terms(
            &[term(0), term(1)],
            &[1, 2].map(|frequency| TermUsage { frequency, shared_index: 0 }),
            &[1.0; 3],
        );
        assert_eq!(vectors.terms, [0]);
        assert_eq!([Kind::Word, Kind::Phrase].map(|kind| vectors.get_size(kind)), [2, 0]);
        assert_eq!(vectors.get_weights(0)[Weighting::Whole as usize], 8.0);
        assert_abs_diff_eq!(vectors.lengths[0][Weighting::Whole as usize], 128_f32.sqrt());
    }
}
