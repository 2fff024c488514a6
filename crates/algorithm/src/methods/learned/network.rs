//! A network with one hidden layer of rectified linear units. It uses only arithmetic that IEEE 754
//! fixes, in a fixed order, so it gives the same result on every machine.

use super::feature_set::Features;
use crate::simd::{dot, with_simd};

/// The width of the hidden layer. The development corpora score within seed noise of 64 units.
pub const HIDDEN: usize = 32;

/// A value for each hidden unit.
pub type Row = [f32; HIDDEN];

/// A row for each input, then the hidden biases, the output weights, and a row that starts with
/// the output bias.
#[derive(Clone)]
pub struct Network<const INPUTS: usize>(pub Vec<Row>);

/// The logistic function, with `(1 - x/n)^n` for `e^-x`: several times as quick, and within 0.001.
#[inline(always)]
pub fn logistic(logit: f32) -> f32 {
    let root = 1.0 - logit.clamp(-20.0, 20.0) / 1024.0;
    1.0 / (1.0 + (0..10).fold(root, |power, _| power * power))
}

impl<const INPUTS: usize> Default for Network<INPUTS> {
    fn default() -> Self {
        Self(vec![[0.0; HIDDEN]; Self::ROW_COUNT])
    }
}

impl<const INPUTS: usize> Network<INPUTS> {
    /// The number of rows of weights.
    pub const ROW_COUNT: usize = INPUTS + 3;

    /// The activations of the hidden layer.
    #[inline(always)]
    pub fn compute_hidden(&self, inputs: &[f32; INPUTS]) -> Row {
        let mut sums = self.0[INPUTS];
        // Many inputs are 0 for most pairs. A mask lists the others without a branch for each.
        for (inputs, rows) in inputs.chunks(64).zip(self.0[..INPUTS].chunks(64)) {
            let bits =
                inputs.iter().enumerate().map(|(index, &input)| u64::from(input != 0.0) << index);
            let mut nonzero = bits.fold(0, |mask, bit| mask | bit);
            while nonzero != 0 {
                let index = nonzero.trailing_zeros() as usize;
                add_scaled(&mut sums, &rows[index], inputs[index]);
                nonzero &= nonzero - 1;
            }
        }
        for sum in &mut sums {
            *sum = if *sum > 0.0 { *sum } else { 0.0 };
        }
        sums
    }

    /// The logit, from the activations of the hidden layer.
    #[inline(always)]
    pub fn compute_output(&self, hidden: &Row) -> f32 {
        dot(hidden, &self.0[INPUTS + 1]) + self.0[INPUTS + 2][0]
    }

    /// The logit for `features`.
    #[inline]
    pub fn compute_logit(&self, features: &impl Features) -> f32 {
        let inputs = features.to_array();
        with_simd(
            #[inline(always)]
            || self.compute_output(&self.compute_hidden(&inputs)),
        )
    }
}

/// Adds `factor` times `values` to `row`.
#[inline(always)]
pub fn add_scaled(row: &mut Row, values: &Row, factor: f32) {
    for unit in 0..HIDDEN {
        row[unit] += factor * values[unit];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rectifies_the_hidden_layer() {
        let mut network = Network::<1>::default();
        // Two units compute max(x, 0) and max(1 - x, 0); the output is 2 of one, 3 of the other and 1.
        for (row, values) in
            network.0.iter_mut().zip([[1.0, -1.0], [0.0, 1.0], [2.0, 3.0], [1.0, 0.0]])
        {
            row[..2].copy_from_slice(&values);
        }
        assert_eq!(
            [0.0, 0.5, 2.0].map(|input: f32| network.compute_logit(&input)),
            [4.0, 3.5, 5.0]
        );
    }
}
