//! Paired tests over names.

use itertools::Itertools;
use namesakes_core::Random;
use serde::Deserialize;
use statrs::distribution::{ContinuousCDF, StudentsT};
use statrs::statistics::Statistics;

/// The customary level.
pub const SIGNIFICANT: f64 = 0.05;
/// Near that level, this many give p to within about 0.003.
const PERMUTATIONS: usize = 20_000;
/// Sums that differ by less are equal.
const ROUNDING: f64 = 1e-12;

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TestKind {
    #[default]
    T,
    #[serde(alias = "randomization")]
    Randomisation,
}

/// A two-sided test of whether paired differences have a mean of 0.
#[derive(Clone, Copy)]
pub struct Test {
    kind: TestKind,
    seed: u64,
}

impl Test {
    pub fn new(kind: TestKind, seed: Option<u64>) -> Self {
        Self { kind, seed: seed.unwrap_or(1) }
    }

    pub fn name(self) -> &'static str {
        match self.kind {
            TestKind::T => "paired t-tests",
            TestKind::Randomisation => "paired randomisation tests",
        }
    }

    /// `None` for fewer than two differences.
    pub fn p(self, differences: &[f64]) -> Option<f64> {
        let (distribution, error) = sampling_error(differences)?;
        let mean = differences.mean();
        Some(match self.kind {
            TestKind::T if error > ROUNDING => 2.0 * distribution.sf((mean / error).abs()),
            TestKind::T => f64::from(mean.abs() < ROUNDING),
            TestKind::Randomisation => self.randomised(differences),
        })
    }

    /// How often the sum is as far from 0 when each name's two scores swap places at random.
    fn randomised(self, differences: &[f64]) -> f64 {
        let mut random = Random::new(self.seed);
        let observed = differences.iter().sum::<f64>().abs();
        let mut as_far = 0;
        for _ in 0..PERMUTATIONS {
            let swapped = differences.iter().map(|&by| if random.below(2) == 0 { by } else { -by });
            as_far += usize::from(swapped.sum::<f64>().abs() >= observed - ROUNDING);
        }
        // The observed arrangement counts too, so that p is never 0.
        (as_far + 1) as f64 / (PERMUTATIONS + 1) as f64
    }
}

/// One system against another, from their difference on each name.
pub struct PairedComparison {
    /// The mean difference.
    pub difference: f64,
    /// Its 95% interval. `None` for fewer than two names, as `p` is.
    pub interval: Option<[f64; 2]>,
    pub wins: usize,
    pub ties: usize,
    pub losses: usize,
    pub p: Option<f64>,
}

impl PairedComparison {
    pub fn new(differences: &[f64], test: Test) -> Self {
        let difference = differences.mean();
        let wins = differences.iter().filter(|&&difference| difference > 0.0).count();
        let losses = differences.iter().filter(|&&difference| difference < 0.0).count();
        let interval = margin(differences).map(|margin| [difference - margin, difference + margin]);
        Self {
            difference,
            interval,
            wins,
            ties: differences.len() - wins - losses,
            losses,
            p: test.p(differences),
        }
    }
}

/// Student's distribution for the mean of `values`, and its standard error.
fn sampling_error(values: &[f64]) -> Option<(StudentsT, f64)> {
    let count = values.len() as f64;
    Some((StudentsT::new(0.0, 1.0, count - 1.0).ok()?, values.std_dev() / count.sqrt()))
}

/// Half the width of the 95% interval of the mean. `None` for fewer than two values.
pub fn margin(values: &[f64]) -> Option<f64> {
    let (distribution, error) = sampling_error(values)?;
    Some(distribution.inverse_cdf(0.975) * error)
}

/// Holm's correction of each p for the others.
pub fn holm(ps: &[f64]) -> Vec<f64> {
    let mut corrected = vec![0.0; ps.len()];
    let mut floor = 0.0_f64;
    for (rank, at) in (0..ps.len()).sorted_by(|&a, &b| ps[a].total_cmp(&ps[b])).enumerate() {
        floor = floor.max(ps[at] * (ps.len() - rank) as f64).min(1.0);
        corrected[at] = floor;
    }
    corrected
}

/// `None` if either side is constant.
pub fn pearson(points: &[(f64, f64)]) -> Option<f64> {
    let (xs, ys): (Vec<f64>, Vec<f64>) = points.iter().copied().unzip();
    Some((&xs).covariance(&ys) / ((&xs).std_dev() * (&ys).std_dev())).filter(|r| r.is_finite())
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;

    use super::*;

    fn t_test(differences: &[f64]) -> Option<f64> {
        Test::new(TestKind::T, None).p(differences)
    }

    #[test]
    fn a_randomisation_test_is_near_the_exact_one_and_follows_its_seed() {
        // Of the eight sums ±1 ±2 ±3, two are as far from 0 as 6, and four as far as 4.
        let p = |seed, first| {
            Test::new(TestKind::Randomisation, Some(seed)).p(&[first, 2.0, 3.0]).unwrap()
        };
        assert_abs_diff_eq!(p(1, 1.0), 2.0 / 8.0, epsilon = 0.01);
        assert_abs_diff_eq!(p(1, -1.0), 4.0 / 8.0, epsilon = 0.01);
        assert!(p(1, 1.0) == p(1, 1.0) && p(1, 1.0) != p(2, 1.0));
    }

    #[test]
    fn a_test_with_two_degrees_of_freedom_by_hand() {
        // t = 2√3, and with two degrees of freedom p = 1 - t / √(2 + t²).
        assert_abs_diff_eq!(
            t_test(&[1.0, 2.0, 3.0]).unwrap(),
            1.0 - (12.0_f64 / 14.0).sqrt(),
            epsilon = 1e-9
        );
        assert_abs_diff_eq!(
            margin(&[1.0, 2.0, 3.0]).unwrap(),
            4.302653 / 3_f64.sqrt(),
            epsilon = 1e-4
        );
    }

    #[test]
    fn no_spread_gives_no_nan() {
        assert_eq!(t_test(&[0.0; 5]).unwrap(), 1.0);
        assert_eq!(t_test(&[0.5; 5]).unwrap(), 0.0);
        assert!(t_test(&[0.5]).is_none());
        assert_eq!(pearson(&[(1.0, 1.0), (2.0, 1.0)]), None);
    }

    #[test]
    fn holm_and_pearson_by_hand() {
        assert_eq!(holm(&[0.3125, 0.0625, 0.25]), [0.5, 0.1875, 0.5]);
        assert_abs_diff_eq!(
            pearson(&[(1.0, 1.0), (2.0, 3.0), (3.0, 2.0)]).unwrap(),
            0.5,
            epsilon = 1e-12
        );
    }
}
