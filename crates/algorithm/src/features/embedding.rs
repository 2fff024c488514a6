//! Word embeddings, which let "cellist" and "orchestra" agree without a shared word.

use std::array::from_fn;

use super::terms::Proximity;
use crate::simd::dot;

/// With 112 dimensions the people of the development corpora are separated hardly better.
pub const DIMENSIONS: usize = 80;

/// A vector of a word, or a weighted sum of such. The alignment keeps a load within one cache line.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Embedding(pub [f32; DIMENSIONS]);

impl Default for Embedding {
    fn default() -> Self {
        Self([0.0; DIMENSIONS])
    }
}

/// A page's embeddings in three windows.
#[derive(Clone, Copy, Default)]
pub struct Embeddings {
    pub(crate) whole: Embedding,
    pub(crate) paragraph: Embedding,
    pub(crate) sentence: Embedding,
}

impl Embeddings {
    #[inline(always)]
    pub(crate) fn add(&mut self, word: &Embedding, weight: f32, proximity: Proximity) {
        self.whole.add(word, weight);
        if proximity.paragraph > 0 {
            self.paragraph.add(word, weight * f32::from(proximity.paragraph));
        }
        if proximity.sentence > 0 {
            let factor = f32::from(proximity.sentence) + f32::from(proximity.apposition);
            self.sentence.add(word, weight * factor);
        }
    }

    /// Adds `weight` times `other`, in each window.
    pub fn blend(&mut self, other: &Self, weight: f32) {
        self.whole.add(&other.whole, weight);
        self.paragraph.add(&other.paragraph, weight);
        self.sentence.add(&other.sentence, weight);
    }

    /// Scales each window to unit length.
    pub fn normalise(self) -> Self {
        let [whole, paragraph, sentence] =
            [self.whole, self.paragraph, self.sentence].map(Embedding::normalise);
        Self { whole, paragraph, sentence }
    }
}

impl Embedding {
    /// From signed bytes.
    #[inline(always)]
    pub fn from_stored(stored: &[u8; DIMENSIONS]) -> Self {
        let mut embedding = Self::default();
        for (value, &byte) in embedding.0.iter_mut().zip(stored) {
            *value = f32::from(byte as i8);
        }
        embedding
    }

    /// Adds `weight` times `other`.
    #[inline(always)]
    pub fn add(&mut self, other: &Self, weight: f32) {
        for (sum, value) in self.0.iter_mut().zip(other.0) {
            *sum += weight * value;
        }
    }

    /// The dot product.
    #[inline(always)]
    pub fn dot(&self, other: &Self) -> f32 {
        dot(&self.0, &other.0)
    }

    /// Scales it to unit length. The zero vector stays as it is.
    pub fn normalise(self) -> Self {
        let length = self.dot(&self).sqrt().max(f32::MIN_POSITIVE);
        Self(from_fn(|index| self.0[index] / length))
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{extract_block, pages};

    #[test]
    fn related_words_have_similar_embeddings() {
        let block = extract_block(&pages(["cellist", "orchestra", "goalkeeper"]));
        let [cellist, orchestra, goalkeeper] = [0, 1, 2].map(|it| &block.pages.raw[it].dense);
        let cosines = [orchestra, goalkeeper].map(|other| cellist.compute_cosines(other).whole);
        assert!(cosines[0] > cosines[1] + 0.25, "{cosines:?}");
    }
}
