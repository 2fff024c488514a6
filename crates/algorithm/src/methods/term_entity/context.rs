//! An element's meaning as the words of its snippets.

use std::sync::LazyLock;

use itertools::Itertools;
use namesakes_core::text::word_hash;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::found::word_id;
use super::settings::Idf;

/// `(word, weight)` in order of word.
pub type Context = Vec<(u32, f32)>;

/// The words of one element's snippets.
pub struct WordCounts {
    snippets: usize,
    /// In order of word.
    words: Vec<WordCount>,
}

struct WordCount {
    word: u32,
    occurrences: u32,
    snippets: u32,
}

impl WordCounts {
    pub fn of(snippets: &[Vec<u32>], drop_stop_words: bool) -> Self {
        static STOP_WORDS: LazyLock<FxHashSet<u32>> = LazyLock::new(|| {
            stop_words::get("en").iter().map(|word| word_id(word_hash(word))).collect()
        });
        // A word and its snippet are packed into one number, for the sake of the sort.
        let mut occurrences = Vec::with_capacity(snippets.iter().map(Vec::len).sum());
        for (words, snippet) in snippets.iter().zip(0..) {
            let kept = words.iter().filter(|word| !(drop_stop_words && STOP_WORDS.contains(word)));
            occurrences.extend(kept.map(|&word| u64::from(word) << 32 | snippet));
        }
        occurrences.sort_unstable();
        let count = |same: &[u64]| WordCount {
            word: (same[0] >> 32) as u32,
            occurrences: same.len() as u32,
            snippets: same.iter().dedup().count() as u32,
        };
        let mut words = Vec::with_capacity(occurrences.len());
        words.extend(occurrences.chunk_by(|a, b| a >> 32 == b >> 32).map(count));
        words.shrink_to_fit();
        Self { snippets: snippets.len(), words }
    }

    /// The centroid (eq. 3) of the snippets' TF-IDF vectors (eq. 2), at unit length. It is empty
    /// when every word is in every snippet, as with only one.
    pub fn context(&self) -> Context {
        let idfs = (0..=self.snippets).map(|holding| idf(self.snippets, holding)).collect_vec();
        self.weighted(|count| idfs[count.snippets as usize])
    }

    fn weighted(&self, idf: impl Fn(&WordCount) -> f64) -> Context {
        let mut weights = self
            .words
            .iter()
            .map(|it| (it.word, f64::from(it.occurrences) * idf(it)))
            .collect_vec();
        weights.retain(|(_, weight)| *weight > 0.0);
        let length = weights.iter().map(|(_, weight)| weight * weight).sum::<f64>().sqrt();
        weights.into_iter().map(|(word, weight)| (word, (weight / length) as f32)).collect()
    }
}

fn idf(snippets: usize, holding: usize) -> f64 {
    libm::log2(snippets as f64 / holding as f64)
}

/// The context of each element.
pub fn contexts(elements: Vec<WordCounts>, scope: Idf) -> Vec<Context> {
    if scope == Idf::Local {
        return elements.into_par_iter().map(|counts| counts.context()).collect();
    }
    let mut holding = FxHashMap::<u32, usize>::default();
    for count in elements.iter().flat_map(|counts| &counts.words) {
        *holding.entry(count.word).or_default() += count.snippets as usize;
    }
    let snippets = elements.iter().map(|counts| counts.snippets).sum();
    let idfs: FxHashMap<u32, f64> =
        holding.into_iter().map(|(word, holding)| (word, idf(snippets, holding))).collect();
    elements.into_par_iter().map(|counts| counts.weighted(|count| idfs[&count.word])).collect()
}

/// The context of snippets as the paper has it.
pub fn context_vector(snippets: &[Vec<u32>]) -> Context {
    WordCounts::of(snippets, false).context()
}

/// Eq. 4.
pub fn dot(a: &Context, b: &Context) -> f64 {
    let shared = a.iter().merge_join_by(b, |a, b| a.0.cmp(&b.0)).filter_map(|pair| pair.both());
    shared.fold(0.0, |sum, (a, b)| sum + f64::from(a.1) * f64::from(b.1))
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn literal_centroid(snippets: &[Vec<u32>]) -> Vec<f64> {
        let n = snippets.len() as f64;
        let weight = |word: u32| {
            let df = snippets.iter().filter(|words| words.contains(&word)).count().max(1) as f64;
            let tfs =
                snippets.iter().map(|words| words.iter().filter(|&&w| w == word).count() as f64);
            tfs.map(|tf| tf * (n / df).log2()).sum::<f64>() / n
        };
        let centroid = (0..6).map(weight).collect_vec();
        let length = centroid.iter().map(|x| x * x).sum::<f64>().sqrt().max(1e-12);
        centroid.iter().map(|x| x / length).collect()
    }

    #[test]
    fn global_idf_keeps_what_one_element_always_has_and_stop_words_can_go() {
        let [the, lotus, selma] = ["the", "lotus", "selma"].map(|word| word_id(word_hash(word)));
        let counts = |words: Vec<u32>, drop| WordCounts::of(&[words], drop);
        let both = || vec![counts(vec![the, lotus], false), counts(vec![the, selma], false)];
        assert_eq!(contexts(both(), Idf::Local), [[], []]);
        assert_eq!(contexts(both(), Idf::Global), [[(lotus, 1.0)], [(selma, 1.0)]]);
        let dropped = vec![counts(vec![the, lotus], true), counts(vec![selma], true)];
        assert_eq!(contexts(dropped, Idf::Global)[0], [(lotus, 1.0)]);
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn similarity_is_equations_2_to_4(a in vec(vec(0..6u32, 1..6), 1..6), b in vec(vec(0..6u32, 1..6), 1..6)) {
            let literal: f64 = literal_centroid(&a).iter().zip(literal_centroid(&b)).map(|(a, b)| a * b).sum();
            assert_abs_diff_eq!(dot(&context_vector(&a), &context_vector(&b)), literal, epsilon = 1e-6);
        }
    }
}
