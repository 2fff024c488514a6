//! The centroid of a seed's cluster, and how far a page is from it.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::linkage::matrix::{Matrix, SparseVector};

/// The weight of the even spread that a covariance is shrunk towards. Halfway, and not tuned.
const SHRINKAGE: f64 = 0.5;
/// The covariance is that of a cluster's first pages, since its cost rises with their cube.
const COVARIANCE_PAGES: usize = 32;

/// The distance in eq. 3.
///
/// A cluster has far fewer pages than words, so its covariance matrix is singular. We work in the
/// space that its pages and the newcomer span, and shrink the covariance towards an even spread.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Distance {
    /// The plain distance.
    Euclidean,
    /// Each direction divided by the cluster's spread in it.
    Mahalanobis,
    /// The same, with the covariance scaled to a determinant of 1.
    AdaptiveMahalanobis,
}

/// A sum of pages, each with its weight.
type Mix = [(usize, f64)];

/// The dot products of pages, from which all cosines and distances follow.
pub struct Products {
    pub between: Matrix,
    pub squares: Vec<f64>,
    /// The mean squared distance of a result from the mean of all.
    total_variance: f64,
}

impl Products {
    /// The first `results` vectors are the results.
    pub fn of(vectors: &[SparseVector], results: usize) -> Self {
        let square = |vector: &SparseVector| vector.iter().map(|(_, value)| value * value).sum();
        let squares: Vec<f64> = vectors.iter().map(square).collect();
        let mean_square = squares[..results].iter().sum::<f64>() / results as f64;
        let mut products =
            Self { between: Matrix::of_dot_products(vectors), squares, total_variance: 0.0 };
        let mean = (0..results).map(|page| (page, 1.0 / results as f64)).collect_vec();
        products.total_variance = (mean_square - products.of_mixes(&mean, &mean)).max(1e-12);
        products
    }

    fn get(&self, a: usize, b: usize) -> f64 {
        if a == b { self.squares[a] } else { self.between.get(a, b) }
    }

    fn with_mix(&self, page: usize, mix: &Mix) -> f64 {
        mix.iter().map(|&(other, weight)| weight * self.get(page, other)).sum()
    }

    fn of_mixes(&self, a: &Mix, b: &Mix) -> f64 {
        a.iter().map(|&(page, weight)| weight * self.with_mix(page, b)).sum()
    }
}

/// The pages of a seed's cluster, each with the weight that it joined with (eq. 3).
#[derive(Clone)]
pub struct Centroid(pub Vec<(usize, f64)>);

impl Centroid {
    /// The distance to the mean of `pages`.
    pub fn distance(&self, pages: &[usize], kind: Distance, products: &Products) -> f64 {
        let theirs = pages.iter().map(|&page| (page, 1.0 / pages.len() as f64));
        let ours = self.0.iter().map(|&(page, weight)| (page, -weight / self.0.len() as f64));
        let offset = theirs.chain(ours).collect_vec();
        let euclidean = products.of_mixes(&offset, &offset).max(0.0);
        if kind == Distance::Euclidean {
            return euclidean.sqrt();
        }

        // With the centred pages as the rows of Y, the covariance is floor · (I + ratio · YᵀY).
        // Woodbury's identity inverts it by way of the small matrix I + ratio · YYᵀ.
        let sample = self.0.iter().take(COVARIANCE_PAGES).map(|(page, _)| *page).collect_vec();
        let size = sample.len() as f64;
        let floor = SHRINKAGE * products.total_variance / size;
        let ratio = (1.0 - SHRINKAGE) / size / floor;
        let mean = sample.iter().map(|&page| (page, 1.0 / size)).collect_vec();
        let with_mean = sample.iter().map(|&page| products.with_mix(page, &mean)).collect_vec();
        let mean_square = with_mean.iter().sum::<f64>() / size;
        let factor = cholesky(sample.len(), |a, b| {
            let centred = products.get(sample[a], sample[b]) - with_mean[a] - with_mean[b];
            f64::from(a == b) + ratio * (centred + mean_square)
        });
        let along = sample.iter().map(|&page| products.with_mix(page, &offset)).collect_vec();
        let mean_along = along.iter().sum::<f64>() / size;
        let mut solved = Vec::new();
        for (at, row) in factor.iter().enumerate() {
            solved.push((along[at] - mean_along - dot(row, &solved)) / row[at]);
        }
        let squared = (euclidean - ratio * dot(&solved, &solved)).max(0.0);

        if kind == Distance::Mahalanobis {
            return (squared / floor).sqrt();
        }
        let diagonal = factor.iter().enumerate().map(|(at, row)| row[at]);
        let log_determinant = 2.0 * diagonal.map(libm::log).sum::<f64>();
        (squared * libm::exp(log_determinant / size)).sqrt()
    }
}

/// Over the length of the shorter.
fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The rows of the lower triangle L for which LLᵀ is the positive definite `matrix`.
fn cholesky(size: usize, matrix: impl Fn(usize, usize) -> f64) -> Vec<Vec<f64>> {
    let mut rows: Vec<Vec<f64>> = Vec::new();
    for a in 0..size {
        let mut row = Vec::with_capacity(a + 1);
        for (b, earlier) in rows.iter().enumerate() {
            row.push((matrix(a, b) - dot(&row, earlier)) / earlier[b]);
        }
        row.push((matrix(a, a) - dot(&row, &row)).sqrt());
        rows.push(row);
    }
    rows
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;

    use super::*;

    #[test]
    fn distances_by_hand_on_axes_and_turned() {
        // The centroid is (2, 0) and the page (5, 4). The total variance is 4, so an even spread
        // is (2, 2), and the cluster's own (4, 0) shrinks to (3, 1).
        for (cos, sin) in [(1.0, 0.0), (0.6, 0.8)] {
            let turn = |(x, y): (f64, f64)| vec![(0, cos * x - sin * y), (1, sin * x + cos * y)];
            let products = Products::of(&[(4.0, 0.0), (0.0, 0.0), (5.0, 4.0)].map(turn), 2);
            let centroid = Centroid(vec![(0, 1.0), (1, 1.0)]);
            for (kind, squared) in [
                (Distance::Euclidean, 25.0),
                (Distance::Mahalanobis, 19.0),
                (Distance::AdaptiveMahalanobis, 19.0 * 3_f64.sqrt()),
            ] {
                let distance = centroid.distance(&[2], kind, &products);
                assert_abs_diff_eq!(distance * distance, squared, epsilon = 1e-9);
            }
        }
    }
}
