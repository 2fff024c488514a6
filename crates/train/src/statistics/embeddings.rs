//! Learns an embedding for each stem, by contrast: among a batch of passages, the sum of each one's
//! words should point to the passage on its own subject.

use std::array::from_fn;
use std::iter::repeat_n;

use itertools::{Itertools, izip};
use namesakes_core::Random;

use namesakes_algorithm::stages::{Embedding, with_simd};

use super::passages::{EMBEDDED_STEMS, Passage};

// STEPS, INVERSE_TEMPERATURE and DROPOUT were chosen by how well the embeddings alone tell the development names'
// people apart. The others are hand-set.
const BATCH: usize = 128;
const STEPS: usize = 8000;
/// The cosines are multiplied by this before the softmax.
const INVERSE_TEMPERATURE: f32 = 10.0;
/// The fraction of a passage's words that are hidden each time, as regularisation.
const DROPOUT: f64 = 0.4;
/// A subject is drawn by the number of its passages, but no more often than one with this many.
const MAX_SUBJECT_PASSAGES: usize = 20;
/// The first embeddings are random, and spread this far.
const SPREAD: f32 = 0.05;

/// A vector of signed bytes for each stem, from each source's [subjects](super::passages::find_subjects). A
/// vector's length says how much its stem tells about the subject.
pub fn learn_embeddings(sources: &[Vec<Vec<Passage>>]) -> Vec<u8> {
    let mut random = Random::new(1);
    let first = |_| Embedding(from_fn(|_| SPREAD * (random.fraction() as f32 - 0.5)));
    let mut stems = (0..EMBEDDED_STEMS).map(first).collect_vec();
    let draws = sources.iter().map(|subjects| list_draws(subjects)).collect_vec();
    let batch_sources =
        draws.iter().flat_map(|subjects| repeat_n(subjects, subjects.len())).collect_vec();
    // A few passages need no long training.
    let steps = STEPS.min(batch_sources.len());
    for step in 0..steps {
        // A batch is from one source, so that there is no gain in telling their styles apart.
        let subjects = batch_sources[random.below(batch_sources.len())];
        let pairs =
            (0..BATCH).map(|_| draw_two(subjects[random.below(subjects.len())], &mut random));
        let sides = pairs.unzip();
        with_simd(
            #[inline(always)]
            || descend(&mut stems, sides, 1.0 - step as f32 / steps as f32),
        );
    }
    let largest = stems.iter().flat_map(|stem| stem.0).map(f32::abs).fold(0.0, f32::max);
    let byte = |value: f32| (127.0 * value / largest).round() as i8 as u8;
    stems.into_iter().flat_map(|stem| stem.0.map(byte)).collect()
}

/// Each subject, as many times as it should be drawn.
fn list_draws(subjects: &[Vec<Passage>]) -> Vec<&[Passage]> {
    let times = |passages: &[Passage]| passages.len().min(MAX_SUBJECT_PASSAGES) / 2;
    subjects.iter().flat_map(|passages| repeat_n(&passages[..], times(passages))).collect()
}

fn draw_two(passages: &[Passage], random: &mut Random) -> (Passage, Passage) {
    let first = random.below(passages.len());
    let second = (first + 1 + random.below(passages.len() - 1)) % passages.len();
    let thinned = |index: usize| {
        passages[index].iter().copied().filter(|_| random.fraction() >= DROPOUT).collect_vec()
    };
    [first, second].map(thinned).into()
}

/// A passage's embedding: the direction and the length of the sum of its words'.
struct Sum {
    unit: Embedding,
    length: f32,
}

impl Sum {
    #[inline(always)]
    fn new(passage: &Passage, stems: &[Embedding]) -> Self {
        let mut sum = Embedding::default();
        for &(stem, weight) in passage {
            sum.add(&stems[usize::from(stem)], weight);
        }
        Self { unit: sum.normalise(), length: sum.dot(&sum).sqrt() }
    }
}

/// One step of gradient descent. The passages at one position on the two sides share a subject.
#[inline(always)]
fn descend(stems: &mut [Embedding], (left, right): (Vec<Passage>, Vec<Passage>), rate: f32) {
    let passages = [left, right].concat();
    let mut sums = Vec::with_capacity(passages.len());
    for passage in &passages {
        sums.push(Sum::new(passage, stems));
    }
    let mut gradients = vec![Embedding::default(); sums.len()];
    for own in 0..BATCH {
        let mut odds = [0.0; BATCH];
        for (odds, other) in odds.iter_mut().zip(&sums[BATCH..]) {
            *odds = sums[own].unit.dot(&other.unit);
        }
        let odds = odds.map(|cosine| libm::expf(INVERSE_TEMPERATURE * cosine));
        let total: f32 = odds.iter().sum();
        for (other, odds) in (BATCH..).zip(odds) {
            let error = f32::from(other == BATCH + own) - odds / total;
            gradients[own].add(&sums[other].unit, error);
            gradients[other].add(&sums[own].unit, error);
        }
    }
    for (passage, sum, mut gradient) in izip!(&passages, &sums, gradients) {
        // Only the component orthogonal to the sum changes its direction.
        gradient.add(&sum.unit, -gradient.dot(&sum.unit));
        for &(stem, weight) in passage {
            stems[usize::from(stem)].add(&gradient, rate * weight / sum.length);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stems_that_share_subjects_come_close_though_no_passage_has_both() {
        let subject = |stems: [u16; 2]| stems.map(|stem| vec![(stem, 1.0); 8]).to_vec();
        let subjects =
            (0..400).map(|index| subject([index % 200, 200 + index % 200])).collect_vec();
        let bytes = learn_embeddings(&[subjects]);
        let embedding =
            |stem: usize| Embedding::from_stored(&bytes.as_chunks().0[stem]).normalise();
        assert!(embedding(0).dot(&embedding(200)) > 0.9);
        assert!(embedding(0).dot(&embedding(201)) < 0.3);
    }
}
