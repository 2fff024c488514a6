//! What the vectors of two pages have in common.

use namesakes_core::DocumentIndex;
use rayon::prelude::*;

use super::block::BlockFeatures;
use super::terms::{KINDS, Kind, KindSet};
use super::vectors::{MAX_SHARED, Vectors, WEIGHTINGS, Weighting, Weights};
use crate::linkage::pair::Pair;
use crate::simd::{max, squash, with_simd};

/// The dot product that maps to one half. Three rare words reach it.
const HALF_SUM: f32 = 3000.0;
/// The same for the largest product of one term's weights.
const HALF_STRONGEST: f32 = 1000.0;
const ABSENT: u16 = u16::MAX;

/// The values from 0 to 1 are square roots, since the informative differences are among small ones.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Overlap {
    pub dots: Weights,
    /// From 0 to 1, as are the three below.
    pub cosines: Weights,
    /// The cosine of each weighting of one page with the whole of the other, in both directions.
    pub against_whole: [Weights; 2],
    /// The dot products.
    pub sums: Weights,
    /// The largest product of one term's weights.
    pub strongest: Weights,
    /// How many terms they share.
    pub count: usize,
}

impl Overlap {
    /// Each of `matches` is the position of a term of `kind` in both pages.
    #[inline(always)]
    fn new(
        [left, right]: [&Vectors; 2],
        kind: usize,
        matches: impl ExactSizeIterator<Item = [u16; 2]>,
    ) -> Self {
        const WHOLE: usize = Weighting::Whole as usize;
        let [mut dots, mut forward, mut backward, mut strongest] = [[0.0; WEIGHTINGS]; 4];
        let count = matches.len();
        for [in_left, in_right] in matches {
            let (left, right) = (left.get_weights(in_left), right.get_weights(in_right));
            for index in 0..WEIGHTINGS {
                let product = left[index] * right[index];
                dots[index] += product;
                strongest[index] = max(product, strongest[index]);
                forward[index] += left[index] * right[WHOLE];
                backward[index] += right[index] * left[WHOLE];
            }
        }
        let (left, right) = (&left.lengths[kind], &right.lengths[kind]);
        let [mut cosines, mut sums] = [dots; 2];
        for index in 0..WEIGHTINGS {
            cosines[index] = (dots[index] / (left[index] * right[index])).sqrt();
            forward[index] = (forward[index] / (left[index] * right[WHOLE])).sqrt();
            backward[index] = (backward[index] / (right[index] * left[WHOLE])).sqrt();
            sums[index] = squash(dots[index], HALF_SUM).sqrt();
            strongest[index] = squash(strongest[index], HALF_STRONGEST).sqrt();
        }
        Self { dots, cosines, against_whole: [forward, backward], sums, strongest, count }
    }
}

/// One for each kind of term.
pub type Overlaps = [Overlap; KINDS];

/// Compares one page with many, by keeping the position of each term in its vectors.
pub struct Comparer<'a> {
    block: &'a BlockFeatures,
    first: usize,
    /// Its length is a power of two, so that a mask replaces the bounds check.
    positions: Vec<u16>,
    matches: [u8; 256],
    overlaps: Overlaps,
    /// Those of `overlaps` that are not empty.
    filled_kinds: KindSet,
}

impl<'a> Comparer<'a> {
    fn new(block: &'a BlockFeatures) -> Self {
        let positions = vec![ABSENT; block.shared_term_count.next_power_of_two()];
        let (overlaps, filled_kinds) = Default::default();
        Self { block, first: usize::MAX, positions, matches: [0; _], overlaps, filled_kinds }
    }

    /// Any overlap but those of `kinds` is empty. It is quickest when the first page is the same as
    /// the last time.
    #[inline(always)]
    pub fn compare(&mut self, [first, second]: [DocumentIndex; 2], kinds: KindSet) -> &Overlaps {
        let pages = &self.block.pages;
        let (left, right) = (&pages[first].vectors, &pages[second].vectors);
        if first.index() != self.first {
            for &term in pages.raw.get(self.first).iter().flat_map(|page| &page.vectors.terms) {
                self.positions[term as usize] = ABSENT;
            }
            for (&term, position) in left.terms.iter().zip(0..) {
                self.positions[term as usize] = position;
            }
            self.first = first.index();
        }
        let mut kinds = kinds & left.kinds & right.kinds;
        if !left.may_overlap(right) {
            kinds = KindSet::default();
        } else if pages[first].statistics.language == pages[second].statistics.language {
            kinds = kinds.without(KindSet::new(&[Kind::Sound]));
        }
        let stale_kinds = std::mem::take(&mut self.filled_kinds);
        for kind in kinds {
            let span = right.get_span(kind);
            let terms = &right.terms[span.clone()];
            let matches = find_matches(terms, &self.positions, &mut self.matches);
            if !matches.is_empty() {
                let locate = |&index: &u8| {
                    let term = terms[usize::from(index)];
                    [self.positions[term as usize], span.start as u16 + u16::from(index)]
                };
                self.overlaps[kind] = Overlap::new([left, right], kind, matches.iter().map(locate));
                self.filled_kinds.insert(kind);
            }
        }
        for kind in stale_kinds.without(self.filled_kinds) {
            self.overlaps[kind] = Overlap::default();
        }
        &self.overlaps
    }
}

/// The index of each of `terms` that has one of `positions`.
#[inline(always)]
fn find_matches<'a>(terms: &[u32], positions: &[u16], buffer: &'a mut [u8; 256]) -> &'a [u8] {
    const { assert!(MAX_SHARED <= u8::MAX as usize) };
    let (mask, mut count) = (positions.len().strict_sub(1), 0_u8);
    let positions = &positions[..=mask];
    // Every term is written and only a match is kept, since a branch here would be mispredicted
    // half of the time.
    for (index, &term) in terms.iter().enumerate() {
        buffer[usize::from(count)] = index as u8;
        count += u8::from(positions[term as usize & mask] != ABSENT);
    }
    &buffer[..count.into()]
}

impl BlockFeatures {
    /// Calls `convert` with each pair's overlaps of `kinds`.
    pub(crate) fn map_overlaps<T: Clone + Default + Send>(
        &self,
        pairs: &[Pair],
        kinds: KindSet,
        convert: impl Fn([DocumentIndex; 2], &Overlaps) -> T + Sync,
    ) -> Vec<T> {
        self.map_batches(
            pairs,
            #[inline(always)]
            |comparer, pairs, results| {
                for (pair, result) in pairs.iter().zip(results) {
                    *result = convert(pair.ends, comparer.compare(pair.ends, kinds));
                }
            },
        )
    }

    /// Has `fill` give the result of each pair of a batch. Pairs with the same first page should be
    /// together.
    pub(crate) fn map_batches<T: Clone + Default + Send>(
        &self,
        pairs: &[Pair],
        fill: impl Fn(&mut Comparer, &[Pair], &mut [T]) + Sync,
    ) -> Vec<T> {
        let mut results: Vec<T> = rayon::iter::repeat_n(T::default(), pairs.len()).collect();
        // A batch must be worth the table of terms that it sets up.
        let batch = 2048.max(self.shared_term_count / 8);
        (pairs.par_chunks(batch), results.par_chunks_mut(batch))
            .into_par_iter()
            .with_max_len(1)
            .for_each(|(pairs, results)| {
                let mut comparer = Comparer::new(self);
                with_simd(
                    #[inline(always)]
                    || fill(&mut comparer, pairs, results),
                );
            });
        results
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;
    use namesakes_core::{Page, Random};
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{extract_block, seeded};

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn cosines_agree_with_a_sum_over_all_pairs_of_terms(seed: u64) {
            let mut random = Random::new(seed);
            let words = ["Lotus", "cello", "Jim Clark", "river", "Monza,", "tax."];
            let mut page = |_| Page::new("", [(); 7].map(|()| words[random.below(6)]).join(" "));
            let block = extract_block(&[0; 4].map(&mut page));
            let found = block.map_overlaps(&Pair::list_all(4), KindSet::ALL, |ends, overlaps| {
                (ends, overlaps.each_ref().map(|overlap| overlap.cosines))
            });
            for (ends, cosines) in found {
                for (kind, weighting) in itertools::iproduct!(0..KINDS, 0..WEIGHTINGS) {
                    let [left, right] = ends.map(|page| &block.pages[page].vectors);
                    let mut dot = 0.0;
                    for ((left_term, x), (right_term, y)) in
                        itertools::iproduct!(left.terms.iter().zip(0..), right.terms.iter().zip(0..))
                    {
                        if left_term == right_term && left.find_kind(x) == kind {
                            dot += left.get_weights(x)[weighting] * right.get_weights(y)[weighting];
                        }
                    }
                    let cosine = dot / left.lengths[kind][weighting] / right.lengths[kind][weighting];
                    assert_abs_diff_eq!(cosines[kind][weighting].powi(2), cosine, epsilon = 1e-5);
                }
            }
        }
    }
}
