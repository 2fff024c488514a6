//! A [`Network`] with 16-bit weights in its hidden layer, for the features of every pair. It takes
//! half of the multiplications, and its sums are exact, so every processor gives the same logit.

use std::array::from_fn;

#[cfg(target_arch = "x86_64")]
use {itertools::izip, pulp::cast, pulp::x86::V3};

use super::feature_set::Packed;
use super::network::{HIDDEN, Network, Row};
use crate::simd::{dot, max};

/// One instruction multiplies two inputs, so they come in twos. A `u64` has a bit for each two.
type Inputs = [[i16; 2]; 64];

/// Each hidden unit's weights for two inputs. The alignment keeps a load within one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Weights([[i16; 2]; HIDDEN]);

/// The result of quantising a trained network.
pub struct QuantisedNetwork<const INPUTS: usize> {
    weights: Box<[Weights; 64]>,
    /// In the unit of the integer sums.
    biases: Row,
    /// For activations in that unit.
    output_weights: Row,
    output_bias: f32,
}

impl<const INPUTS: usize> QuantisedNetwork<INPUTS> {
    /// Scales the largest weight to [`i16::MAX`].
    pub fn new(network: &Network<INPUTS>) -> Self {
        const { assert!(INPUTS <= size_of::<Inputs>() / size_of::<i16>()) };
        let (rows, [biases, output_weights, output_bias]) =
            network.0.split_last_chunk().expect("a network has three rows after its inputs");
        let max_weight =
            rows.as_flattened().iter().fold(1.0_f32, |largest, it| largest.max(it.abs()));
        let scale = f32::from(i16::MAX) / max_weight;
        let quantise = |input: usize, unit: usize| {
            rows.get(input).map_or(0, |row| (row[unit] * scale).round() as i16)
        };
        let interleave = |index: usize| {
            Weights(from_fn(|unit| [2 * index, 2 * index + 1].map(|input| quantise(input, unit))))
        };
        let sum_scale = scale * f32::from(u8::MAX);
        Self {
            weights: Box::new(from_fn(interleave)),
            biases: biases.map(|bias| bias * sum_scale),
            output_weights: output_weights.map(|weight| weight / sum_scale),
            output_bias: output_bias[0],
        }
    }

    /// The logit for `features`.
    #[inline(always)]
    pub fn compute_logit(&self, features: &Packed<INPUTS>) -> f32 {
        self.apply::<false>(features)
    }

    /// The same, and quicker if many of `features` are 0.
    #[inline(always)]
    pub fn compute_sparse_logit(&self, features: &Packed<INPUTS>) -> f32 {
        self.apply::<true>(features)
    }

    #[inline(always)]
    fn apply<const IS_SPARSE: bool>(&self, features: &Packed<INPUTS>) -> f32 {
        let mut inputs: Inputs = [[0; 2]; _];
        for (input, &byte) in inputs.as_flattened_mut().iter_mut().zip(&features.0) {
            *input = byte.into();
        }
        #[cfg(target_arch = "x86_64")]
        if let Some(simd) = V3::try_new() {
            return simd.vectorize(
                #[inline(always)]
                || self.apply_with_avx2::<IS_SPARSE>(simd, &inputs),
            );
        }
        self.apply_portably(features)
    }

    #[inline(never)]
    fn apply_portably(&self, features: &Packed<INPUTS>) -> f32 {
        let mut sums = [0; HIDDEN];
        for (index, &input) in features.0.iter().enumerate().filter(|(_, input)| **input != 0) {
            for (sum, weights) in sums.iter_mut().zip(&self.weights[index / 2].0) {
                *sum += i32::from(input) * i32::from(weights[index % 2]);
            }
        }
        let hidden = from_fn(|unit| max(self.biases[unit] + sums[unit] as f32, 0.0));
        dot(&hidden, &self.output_weights) + self.output_bias
    }

    /// The compiler does not find the instruction `vpmaddwd`, and leaves the output layer scalar.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn apply_with_avx2<const IS_SPARSE: bool>(&self, simd: V3, inputs: &Inputs) -> f32 {
        const LANES: usize = 8;
        let V3 { sse, avx, avx2, .. } = simd;
        let zero = avx._mm256_setzero_si256();
        let mut sums = [zero; HIDDEN / LANES];
        let mut add_inputs = |index: usize| {
            let factors = avx._mm256_set1_epi32(cast(inputs[index]));
            for (sum, &weights) in sums.iter_mut().zip(self.weights[index].0.as_chunks::<LANES>().0)
            {
                *sum = avx2._mm256_add_epi32(*sum, avx2._mm256_madd_epi16(cast(weights), factors));
            }
        };
        if IS_SPARSE {
            // A mask lists the inputs that are not 0, without a branch for each.
            let mut mask = 0_u64;
            let chunks = inputs.as_chunks::<LANES>().0.iter().take(INPUTS.div_ceil(2 * LANES));
            for (index, &chunk) in chunks.enumerate() {
                let is_nonzero = avx2._mm256_cmpgt_epi32(cast(chunk), zero);
                mask |= (avx._mm256_movemask_ps(cast(is_nonzero)) as u64) << (LANES * index);
            }
            while mask != 0 {
                add_inputs(mask.trailing_zeros() as usize);
                mask &= mask - 1;
            }
        } else {
            for index in (0..INPUTS.div_ceil(2)).step_by(2) {
                add_inputs(index);
                add_inputs(index + 1);
            }
        }

        // The additions are in the order of `dot`.
        let mut products = avx._mm256_setzero_ps();
        let [biases, weights] =
            [&self.biases, &self.output_weights].map(|it| it.as_chunks::<LANES>().0);
        for (sum, &bias, &weight) in izip!(sums, biases, weights) {
            let sum = avx._mm256_add_ps(cast(bias), avx._mm256_cvtepi32_ps(sum));
            let activation = avx._mm256_max_ps(sum, cast(zero));
            products = avx._mm256_add_ps(products, avx._mm256_mul_ps(activation, cast(weight)));
        }
        let [low, high] = cast(products);
        let halves = sse._mm_add_ps(low, high);
        let quarters: [f32; 4] = cast(sse._mm_add_ps(halves, sse._mm_movehl_ps(halves, halves)));
        quarters[0] + quarters[1] + self.output_bias
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;
    use namesakes_core::Random;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    const INPUTS: usize = 103;

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn agrees_with_the_float_network_on_any_processor(random_seed: u64) {
            let mut random = Random::new(random_seed);
            let mut network = Network::<INPUTS>::default();
            network.0.as_flattened_mut().fill_with(|| 2.0 * random.fraction() as f32 - 1.0);
            let features = Packed(from_fn(|_| (random.below(256) * random.below(2)) as u8));
            let expected = network.compute_output(&network.compute_hidden(&features.to_array()));
            let quantised = QuantisedNetwork::new(&network);
            assert_abs_diff_eq!(quantised.compute_logit(&features), expected, epsilon = 0.002);

            let expected = quantised.apply_portably(&features);
            prop_assert_eq!(quantised.compute_logit(&features), expected);
            prop_assert_eq!(quantised.compute_sparse_logit(&features), expected);
        }
    }
}
