//! Assembles the first network's features for the pairs of a block.

use itertools::izip;
use namesakes_core::DocumentIndex;

use super::feature_set::{Features, Ordered, Packed};
use super::pair::{BlockShape, PageShape, PairFeatures, PairRow, Side};
use super::similarity::Baseline;
use crate::features::{BlockFeatures, Cosines, Kind, KindSet};
use crate::linkage::pair::{DocumentVec, Pair};

/// A page's baseline is the lower quartile of its similarities to this many others. More gain
/// nothing in cross-validation.
const REFERENCE_COUNT: usize = 13;
/// Each step runs over this many pairs in turn, which compiles far better than one long loop body.
pub const CHUNK_SIZE: usize = 32;

/// The features of a block and of its documents that do not depend on a pair.
pub struct Shapes {
    /// The block's.
    pub block: BlockShape,
    /// Each document's.
    pub pages: DocumentVec<PageShape>,
}

/// A block whose pages have their baseline similarities.
pub struct PairExtractor<'a> {
    block: &'a BlockFeatures,
    sides: DocumentVec<Side<'a>>,
    /// What the later networks need of the block.
    pub shapes: Shapes,
}

impl<'a> PairExtractor<'a> {
    /// Estimates the baselines.
    pub fn new(block: &'a BlockFeatures) -> Self {
        let pages = &block.pages;
        let mut references = block.sort_by_hash();
        references.truncate(REFERENCE_COUNT);
        let mut pairs = Vec::with_capacity(references.len() * pages.len());
        for &reference in &references {
            let pair_with = |document| Pair { ends: [reference, document], is_sampled: true };
            pairs.extend(pages.indices().map(pair_with));
        }
        let similarities = block.map_overlaps(
            &pairs,
            KindSet::new(&[Kind::Word, Kind::Abstract]),
            #[inline(always)]
            |[left, right], overlaps| Baseline::new(&pages[left], &pages[right], overlaps),
        );
        let mut samples = Vec::new();
        let describe_side = |(index, document): (DocumentIndex, _)| {
            let column = similarities[index.index()..].iter().step_by(pages.len()).zip(&references);
            samples.clear();
            samples.extend(column.filter(|(_, it)| **it != index).map(|(&sample, _)| sample));
            let baseline: Baseline = compute_lower_quartile(&mut samples);
            let shape = PageShape::new(document, &baseline.text);
            (Side { document, shape: shape.into(), baseline }, shape)
        };
        let (sides, pages): (Vec<_>, Vec<_>) = pages.iter_enumerated().map(describe_side).unzip();
        let shapes =
            Shapes { block: BlockShape::new(&pages, block.name_frequency), pages: pages.into() };
        let sides = sides.into();
        Self { block, sides, shapes }
    }

    /// Calls `convert` with the features of each of `pairs`.
    pub fn map_pairs<T: Clone + Default + Send>(
        &self,
        pairs: &[Pair],
        convert: impl Fn(&PairRow) -> T + Sync,
    ) -> Vec<T> {
        let (pages, block) = (&self.block.pages, Packed::new(&self.shapes.block));
        self.block.map_batches(
            pairs,
            #[inline(always)]
            |comparer, pairs, results| {
                let mut cosines = [Cosines::default(); CHUNK_SIZE];
                let mut rows = [PairRow::default(); CHUNK_SIZE];
                for (pairs, results) in
                    izip!(pairs.chunks(CHUNK_SIZE), results.chunks_mut(CHUNK_SIZE))
                {
                    for (&Pair { ends: [left, right], .. }, cosines) in izip!(pairs, &mut cosines) {
                        pages[right].vectors.prefetch();
                        *cosines = pages[left].dense.compute_cosines(&pages[right].dense);
                    }
                    for (pair, cosines, row) in izip!(pairs, &cosines, &mut rows) {
                        let sides = [&self.sides[pair.ends[0]], &self.sides[pair.ends[1]]];
                        let overlaps = comparer.compare(pair.ends, KindSet::ALL);
                        let [left, right] = [sides[0].document, sides[1].document];
                        *row = PairFeatures::pack(left, right, sides, cosines, overlaps, block);
                    }
                    for (row, result) in izip!(&rows, results) {
                        *result = convert(row);
                    }
                }
            },
        )
    }
}

/// Of each feature on its own. A sample of zeros is added and the result interpolated, so that it
/// grows smoothly from 0 in a small block.
fn compute_lower_quartile<T: Features + Default>(samples: &mut Vec<T>) -> T {
    let (rank, fraction) = (samples.len() / 4, (samples.len() % 4) as f32 / 4.0);
    samples.push(T::default());
    // A selection sort of all the features side by side.
    for index in 0..samples.len().min(rank + 2) {
        let mut lowest = samples[index];
        for other in &mut samples[index + 1..] {
            Ordered { lower: lowest, higher: *other } = Ordered::new(&lowest, other);
        }
        samples[index] = lowest;
    }
    let upper = samples.get(rank + 1).unwrap_or(&samples[rank]);
    samples[rank].zip(upper, |lower, upper| lower + fraction * (upper - lower))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn interpolates_the_quartile_from_zero() {
        let samples = [8.0_f32, 4.0, 16.0, 12.0, 20.0];
        let quartiles =
            [0, 1, 2, 4, 5].map(|count| compute_lower_quartile(&mut samples[..count].to_vec()));
        assert_eq!(quartiles, [0.0, 2.0, 2.0, 4.0, 5.0]);
    }
}
