//! A document's dense vectors, in 16 bits. They are compared for every pair, and integer sums need
//! half of the multiplications and no fixed order.

use super::embedding::{DIMENSIONS, Embedding, Embeddings};
use super::year_histogram::{PERIOD_COUNT, YearHistogram};
use crate::simd::{Register, multiply_pairs, round_to_bits};

/// The stored value of 1. The dot product of two unit vectors then fits in 32 bits.
const SCALE: f32 = 16_384.0;
const EMBEDDING_COUNT: usize = 4;
/// The values of one embedding in a [`Register`].
const RUN_LENGTH: usize = size_of::<Register>() / size_of::<i16>() / EMBEDDING_COUNT;

/// Each vector is of unit length, or all zeros. The alignment keeps a load within one cache line.
#[repr(align(32))]
pub struct DenseVectors {
    /// Interleaved in the order of [`Cosines`], so that one pass gives all their dot products.
    embeddings: [Register; DIMENSIONS / RUN_LENGTH],
    years: Register,
}

/// One for each of the [`DenseVectors`]. A negative one counts as 0.
#[derive(Clone, Copy, Default)]
pub struct Cosines {
    pub whole: f32,
    pub paragraph: f32,
    /// Of the paragraph embedding less the block's mean, which is what its field or genre shares.
    pub centred: f32,
    pub sentence: f32,
    pub years: f32,
}

impl DenseVectors {
    /// `mean` is that of the block's paragraph embeddings.
    #[inline(always)]
    pub fn new(embeddings: &Embeddings, mean: &Embedding, years: &YearHistogram) -> Self {
        let Embeddings { whole, paragraph, sentence } = embeddings;
        let mut centred = *paragraph;
        // A page in another language has no embedding, and keeps none.
        centred.add(mean, -paragraph.dot(paragraph));
        let mut embeddings = [Register::default(); _];
        for (index, embedding) in
            [whole, paragraph, &centred.normalise(), sentence].iter().enumerate()
        {
            let values = quantise(&embedding.0);
            for (register, run) in embeddings.iter_mut().zip(values.as_chunks::<RUN_LENGTH>().0) {
                register.as_chunks_mut().0[index] = *run;
            }
        }
        Self { embeddings, years: quantise::<PERIOD_COUNT>(&years.periods) }
    }

    #[inline(always)]
    pub fn compute_cosines(&self, other: &Self) -> Cosines {
        let to_cosine = |dot: i32| dot.max(0) as f32 / (SCALE * SCALE);
        let sums = multiply_pairs(&self.embeddings, &other.embeddings);
        let [whole, paragraph, centred, sentence] =
            std::array::from_fn(|index| to_cosine(sums[2 * index] + sums[2 * index + 1]));
        let years = to_cosine(multiply_pairs(&[self.years], &[other.years]).into_iter().sum());
        Cosines { whole, paragraph, centred, sentence, years }
    }
}

#[inline(always)]
fn quantise<const LENGTH: usize>(values: &[f32; LENGTH]) -> [i16; LENGTH] {
    let mut stored = [0; LENGTH];
    for (stored, value) in stored.iter_mut().zip(values) {
        // 2^16 makes it positive, and leaves its low 16 bits.
        *stored = round_to_bits(value * SCALE + 65_536.0) as i16;
    }
    stored
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;

    use super::*;

    #[test]
    fn computes_each_windows_cosine_and_clips_negative_ones() {
        let create_vectors = |windows: [[f32; 2]; 3]| {
            let [whole, paragraph, sentence] = windows.map(|[first, last]| {
                let mut embedding = Embedding::default();
                (embedding.0[0], embedding.0[DIMENSIONS - 1]) = (first, last);
                embedding
            });
            let embeddings = Embeddings { whole, paragraph, sentence };
            DenseVectors::new(&embeddings, &Embedding::default(), &YearHistogram::default())
        };
        let left = create_vectors([[0.6, -0.8]; 3]);
        let right = create_vectors([[0.8, -0.6], [1.0, 0.0], [0.0, 1.0]]);
        let Cosines { whole, paragraph, centred, sentence, years } = left.compute_cosines(&right);
        let actual = [whole, paragraph, centred, sentence, years];
        assert_abs_diff_eq!(actual[..], [0.96, 0.6, 0.6, 0.0, 0.0][..], epsilon = 1e-4);
    }
}
