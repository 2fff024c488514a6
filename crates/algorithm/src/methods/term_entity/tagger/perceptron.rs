//! Collins's averaged structured perceptron, with features hashed into a fixed number of rows.

use namesakes_core::Random;

const ROWS: usize = 1 << 17;
const EPOCHS: usize = 25;
/// The share of features hidden at each step, so that rare words do not take all the credit.
const DROPOUT: f64 = 0.15;
/// How far the right label must lead in training.
const MARGIN: i32 = 150;

/// A row of one signed byte for each label: [`ROWS`] rows for features, then one for each
/// previous label and for the start of the sentence.
pub struct Perceptron<'a, const LABELS: usize>(&'a [[u8; LABELS]]);

/// The feature keys of each word, and its label.
pub type Example = (Vec<Vec<u64>>, Vec<usize>);

impl<'a, const LABELS: usize> Perceptron<'a, LABELS> {
    pub const BYTES: usize = (ROWS + LABELS + 1) * LABELS;

    pub fn new(bytes: &'a [u8]) -> Self {
        Self(bytes.as_chunks().0)
    }

    pub fn tag(&self, words: usize, features: impl Fn(usize, &mut Vec<u64>)) -> Vec<usize> {
        let row = |row: usize| self.0[row].map(|weight| i32::from(weight as i8));
        let mut keys = Vec::new();
        let scores = (0..words).map(|at| {
            keys.clear();
            features(at, &mut keys);
            sum_rows(&keys, row)
        });
        viterbi(scores, row)
    }

    /// The bytes of the trained model.
    pub fn train(examples: &[Example]) -> Vec<u8> {
        let mut weights = vec![[0_i32; LABELS]; ROWS + LABELS + 1];
        // Each change times its step, from which the mean over all steps follows at the end.
        let mut timed = vec![[0_i64; LABELS]; weights.len()];
        let mut order: Vec<&Example> = examples.iter().collect();
        let mut random = Random::new(1);
        let mut step = 0;
        for _ in 0..EPOCHS {
            random.shuffle(&mut order);
            for (features, labels) in &order {
                step += 1;
                let thin = |keys: &Vec<u64>| {
                    keys.iter().copied().filter(|_| random.fraction() >= DROPOUT).collect()
                };
                let features: Vec<Vec<u64>> = features.iter().map(thin).collect();
                let row = |row: usize| weights[row];
                let handicapped = features.iter().zip(labels).map(|(keys, &label)| {
                    let mut scores = sum_rows(keys, row);
                    scores[label] -= MARGIN;
                    scores
                });
                let guess = viterbi(handicapped, row);
                for (path, change) in [(labels, 1), (&guess, -1)] {
                    for (at, &label) in path.iter().enumerate() {
                        let previous =
                            ROWS + at.checked_sub(1).map_or(LABELS, |before| path[before]);
                        let keys = features[at].iter().filter(|_| labels[at] != guess[at]);
                        for row in keys.map(|&key| key as usize % ROWS).chain([previous]) {
                            weights[row][label] += change;
                            timed[row][label] += i64::from(change) * step;
                        }
                    }
                }
            }
        }
        let sums = weights.iter().flatten().zip(timed.iter().flatten());
        let sums: Vec<i64> =
            sums.map(|(&weight, timed)| i64::from(weight) * step - timed).collect();
        let scale = 127.0 / sums.iter().map(|sum| sum.abs()).max().unwrap_or(0).max(1) as f64;
        sums.iter().map(|&sum| (sum as f64 * scale).round() as i8 as u8).collect()
    }
}

fn sum_rows<const LABELS: usize>(
    keys: &[u64],
    row: impl Fn(usize) -> [i32; LABELS],
) -> [i32; LABELS] {
    keys.iter().fold([0; LABELS], |sums, &key| {
        let weights = row(key as usize % ROWS);
        std::array::from_fn(|label| sums[label] + weights[label])
    })
}

/// The labels with the highest sum of word scores and transition weights.
fn viterbi<const LABELS: usize>(
    scores: impl Iterator<Item = [i32; LABELS]>,
    row: impl Fn(usize) -> [i32; LABELS],
) -> Vec<usize> {
    let transitions: [[i32; LABELS]; LABELS] = std::array::from_fn(|previous| row(ROWS + previous));
    let mut best: Vec<[i32; LABELS]> = Vec::new();
    for scores in scores {
        let arrivals = best.last().map_or(row(ROWS + LABELS), |before| {
            // Relative to the best so far, so that no sentence is long enough to overflow.
            let top = before.iter().copied().max().unwrap_or(0);
            transitions.iter().zip(before).fold(
                [i32::MIN; LABELS],
                |arrivals, (weights, before)| {
                    std::array::from_fn(|label| arrivals[label].max(before - top + weights[label]))
                },
            )
        });
        best.push(std::array::from_fn(|label| arrivals[label] + scores[label]));
    }
    let mut labels: Vec<usize> = Vec::with_capacity(best.len());
    for scores in best.iter().rev() {
        let onward = |label: usize| labels.last().map_or(0, |&next| transitions[label][next]);
        labels.extend((0..LABELS).max_by_key(|&label| scores[label] + onward(label)));
    }
    labels.reverse();
    labels
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ambiguous_word_is_tagged_by_what_precedes_it() {
        let examples = [([1, 3], [0, 0]), ([2, 3], [1, 1])];
        let examples =
            examples.map(|(keys, labels)| (keys.map(|key| vec![key; 3]).to_vec(), labels.to_vec()));
        let bytes =
            Perceptron::<2>::train(&examples.iter().cycle().take(100).cloned().collect::<Vec<_>>());
        for (features, labels) in examples {
            assert_eq!(
                Perceptron::<2>::new(&bytes).tag(2, |at, keys| keys.extend(&features[at])),
                labels
            );
        }
    }
}
