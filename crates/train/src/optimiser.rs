//! Minimises a network's log loss with AdamW. The arithmetic has a fixed order, so training gives
//! the same bytes on every machine.

use std::array::from_fn;

use itertools::{Itertools, izip};
use namesakes_algorithm::stages::{HIDDEN, Network, Packed, Row, add_scaled, logistic, with_simd};
use namesakes_core::Random;

use crate::config::OptimiserConfig;

/// Hand-set, for trainings so short that the decay would wipe out the weights.
const MAX_DECAY: f32 = 0.4;
/// A short warm-up replaces Adam's bias correction.
const WARM_UP_STEPS: f32 = 200.0;
/// The inputs' means and variances are estimated on this many samples.
const STANDARDISATION_SAMPLES: usize = 50_000;
/// Keeps a rare input from being scaled up. Hand-set.
const MIN_VARIANCE: f64 = 0.005;
/// The gradient is summed over runs of this many samples, which stay in the fastest cache.
const RUN_LENGTH: usize = 32;
const NOISE_TABLE_LENGTH: usize = 4096;

pub struct Sample<'a, const INPUTS: usize> {
    /// As in [`Packed`].
    pub inputs: &'a [u8; INPUTS],
    pub is_positive: bool,
    pub weight: f32,
}

/// Draws `samples` by weight for up to `steps` batches. Inputs that are not `is_used`, or that never
/// vary, get no weight. Each standardised input gets uniform noise with the deviation `noise`.
pub fn train_network<const INPUTS: usize>(
    samples: &[Sample<INPUTS>],
    is_used: [bool; INPUTS],
    noise: [f32; INPUTS],
    steps: usize,
    config: &OptimiserConfig,
    random_seed: u64,
) -> Network<INPUTS> {
    // A few samples need no long training.
    let (steps, mut random) = (steps.min(samples.len()), Random::new(random_seed));
    let drawn = draw_samples(samples, steps * config.batch_size, &mut random);
    let (means, scales) =
        estimate_standardisation(&drawn[..drawn.len().min(STANDARDISATION_SAMPLES)], is_used);
    let spread = 1.0 / (INPUTS as f32).sqrt();
    let initialise_row = |_| from_fn(|_| (random.fraction() as f32 - 0.5) * spread);
    let mut network = Network((0..Network::<INPUTS>::ROW_COUNT).map(initialise_row).collect());
    let mut adam =
        Adam::new(network.0.len() * HIDDEN, (config.total_decay / steps as f32).min(MAX_DECAY));
    // Each sample takes a window of this table, which is far quicker than a draw for each input.
    let noise_table = (0..NOISE_TABLE_LENGTH + INPUTS)
        .map(|_| (random.fraction() as f32 - 0.5) * 12_f32.sqrt())
        .collect_vec();
    for (step, batch) in drawn.chunks(config.batch_size).enumerate() {
        let rate = config.learning_rate
            * (1.0 - step as f32 / steps as f32)
            * (step as f32 / WARM_UP_STEPS).min(1.0);
        // Copying the rows first lets their reads from memory overlap.
        let rows =
            batch.iter().map(|sample| (Packed(*sample.inputs), sample.is_positive)).collect_vec();
        with_simd(
            #[inline(always)]
            || {
                let mut batch = Vec::with_capacity(rows.len());
                for (row, is_positive) in &rows {
                    let mut inputs = row.to_array();
                    let draws = &noise_table[random.below(NOISE_TABLE_LENGTH)..][..INPUTS];
                    for (input, mean, scale, noise, draw) in
                        izip!(&mut inputs, &means, &scales, &noise, draws)
                    {
                        *input = (*input - mean) * scale + noise * draw;
                    }
                    batch.push((inputs, *is_positive));
                }
                let gradient = compute_gradient(&network, &batch);
                adam.update(network.0.as_flattened_mut(), gradient.as_flattened(), rate);
            },
        );
    }
    // Folds the standardisation into the weights.
    for (input, mean, scale) in izip!(0.., means, scales) {
        let row = network.0[input].map(|weight| weight * scale);
        network.0[input] = row;
        add_scaled(&mut network.0[INPUTS], &row, -mean);
    }
    network
}

#[inline(always)]
fn compute_gradient<const INPUTS: usize>(
    network: &Network<INPUTS>,
    batch: &[([f32; INPUTS], bool)],
) -> Vec<Row> {
    let mut gradient = vec![[0.0; HIDDEN]; network.0.len()];
    let mut hidden_errors = Vec::with_capacity(batch.len());
    for (inputs, is_positive) in batch {
        let hidden = network.compute_hidden(inputs);
        let error = logistic(network.compute_output(&hidden)) - f32::from(*is_positive);
        let mut errors = network.0[INPUTS + 1];
        for unit in 0..HIDDEN {
            errors[unit] = if hidden[unit] > 0.0 { error * errors[unit] } else { 0.0 };
        }
        add_scaled(&mut gradient[INPUTS], &errors, 1.0);
        add_scaled(&mut gradient[INPUTS + 1], &hidden, error);
        gradient[INPUTS + 2][0] += error;
        hidden_errors.push(errors);
    }
    for (batch, hidden_errors) in batch.chunks(RUN_LENGTH).zip(hidden_errors.chunks(RUN_LENGTH)) {
        for (input, row) in gradient[..INPUTS].iter_mut().enumerate() {
            let mut sums = *row;
            for ((inputs, _), errors) in batch.iter().zip(hidden_errors) {
                add_scaled(&mut sums, errors, inputs[input]);
            }
            *row = sums;
        }
    }
    gradient
}

/// The running first and second moments of each weight's gradient.
struct Adam {
    means: Vec<f32>,
    squares: Vec<f32>,
    decay: f32,
}

impl Adam {
    fn new(weight_count: usize, decay: f32) -> Self {
        Self { means: vec![0.0; weight_count], squares: vec![0.0; weight_count], decay }
    }

    #[inline(always)]
    fn update(&mut self, weights: &mut [f32], gradient: &[f32], rate: f32) {
        for (weight, slope, mean, square) in
            izip!(weights, gradient, &mut self.means, &mut self.squares)
        {
            // The small terms keep the moments of a dead unit from sinking into slow subnormals.
            *mean = 0.9 * *mean + 0.1 * slope + 1e-15;
            *square = 0.99 * *square + 0.01 * slope * slope + 1e-12;
            *weight -= rate * (*mean / square.sqrt() + self.decay * *weight);
        }
    }
}

/// Systematic sampling: about `count` samples in random order, each as often as its weight says.
fn draw_samples<'a, 'b, const INPUTS: usize>(
    samples: &'a [Sample<'b, INPUTS>],
    count: usize,
    random: &mut Random,
) -> Vec<&'a Sample<'b, INPUTS>> {
    let total_weight: f64 = samples.iter().map(|sample| f64::from(sample.weight)).sum();
    let (mut drawn, mut expected_count) = (Vec::with_capacity(count), 0.0);
    for sample in samples {
        expected_count += f64::from(sample.weight) / total_weight * count as f64;
        drawn.resize((expected_count as usize).min(count), sample);
    }
    random.shuffle(&mut drawn);
    drawn
}

/// Each input's mean and scale.
fn estimate_standardisation<const INPUTS: usize>(
    samples: &[&Sample<INPUTS>],
    is_used: [bool; INPUTS],
) -> ([f32; INPUTS], [f32; INPUTS]) {
    let (mut sums, mut squares) = ([0_u64; INPUTS], [0_u64; INPUTS]);
    for sample in samples {
        for (sum, square, &byte) in izip!(&mut sums, &mut squares, sample.inputs) {
            *sum += u64::from(byte);
            *square += u64::from(byte).pow(2);
        }
    }
    let count = samples.len().max(1) as u64;
    let compute_scale = |input: usize| {
        let variance =
            (squares[input] * count - sums[input].pow(2)) as f64 / (255 * count).pow(2) as f64;
        if is_used[input] && variance > 0.0 {
            variance.max(MIN_VARIANCE).sqrt().recip() as f32
        } else {
            0.0
        }
    };
    (sums.map(|sum| (sum as f64 / (255 * count) as f64) as f32), from_fn(compute_scale))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::TrainingConfig;

    #[test]
    fn learns_exclusive_or_and_ignores_unused_and_constant_inputs() {
        // The third input is the answer, and the fourth is constant.
        let rows = [[0, 0], [0, 255], [255, 0], [255, 255]]
            .map(|[left, right]| [left, right, left ^ right, 0]);
        let samples = rows.iter().cycle().take(500);
        let samples = samples
            .map(|inputs| Sample { inputs, is_positive: inputs[2] > 0, weight: 1.0 })
            .collect_vec();
        let network = train_network(
            &samples,
            [true, true, false, true],
            [0.0; 4],
            500,
            &TrainingConfig::default().optimiser,
            1,
        );
        let predict = |inputs| logistic(network.compute_output(&network.compute_hidden(&inputs)));
        assert!(predict([1.0, 0.0, 0.0, 1.0]) > 0.9 && predict([1.0, 1.0, 1.0, 1.0]) < 0.1);
        assert_eq!(network.0[2..4], [[0.0; HIDDEN]; 2]);
    }

    #[test]
    fn draws_samples_by_weight() {
        let samples =
            [1.0, 0.0, 3.0].map(|weight| Sample { inputs: &[], is_positive: true, weight });
        let drawn = draw_samples(&samples, 8, &mut Random::new(1));
        assert_eq!(drawn.iter().map(|sample| sample.weight).sum::<f32>(), 2.0 * 1.0 + 6.0 * 3.0);
    }
}
