//! Similarities of all pairs, for the papers' methods.

use crate::error::{Error, Result};
use rayon::prelude::*;

use crate::linkage::pair::Pair;

/// The papers' methods compare every pair of pages, and the seeded one every pair at each merge.
/// Set by hand, to refuse a name that would take minutes.
const MAX_PAGES: usize = 2000;

/// `(dimension, value)`, with no dimension twice.
pub type SparseVector = Vec<(u32, f64)>;

/// A symmetric matrix with 0 on the diagonal.
#[derive(Clone, Debug)]
pub struct Matrix(Vec<Vec<f64>>);

pub fn check_size(pages: usize) -> Result<()> {
    if pages > MAX_PAGES {
        return Err(Error::TooManyPages { pages, limit: MAX_PAGES });
    }
    Ok(())
}

#[cfg_attr(not(feature = "term-entity"), allow(dead_code, reason = "that method uses the rest"))]
impl Matrix {
    /// Calls `value(a, b)` for each `b < a`.
    pub fn from_fn(size: usize, value: impl Fn(usize, usize) -> f64 + Sync) -> Self {
        Self((0..size).into_par_iter().map(|a| (0..a).map(|b| value(a, b)).collect()).collect())
    }

    pub fn of_dot_products(vectors: &[SparseVector]) -> Self {
        let dimensions =
            vectors.iter().flatten().map(|&(at, _)| at as usize + 1).max().unwrap_or(0);
        // The postings of all dimensions lie end to end, each in order of page.
        let mut starts = vec![0; dimensions + 1];
        vectors.iter().flatten().for_each(|&(dimension, _)| starts[dimension as usize + 1] += 1);
        (0..dimensions).for_each(|dimension| starts[dimension + 1] += starts[dimension]);
        let (mut ends, mut postings) = (starts.clone(), vec![(0, 0.0); starts[dimensions]]);
        for (page, vector) in vectors.iter().enumerate() {
            for &(dimension, value) in vector {
                postings[ends[dimension as usize]] = (page, value);
                ends[dimension as usize] += 1;
            }
        }
        let compute_row = |(page, vector): (usize, &SparseVector)| {
            let mut row = vec![0.0; page];
            for &(dimension, value) in vector {
                for &(other, other_value) in &postings[starts[dimension as usize]..] {
                    // The page's own posting ends those of the earlier pages.
                    let Some(sum) = row.get_mut::<usize>(other) else { break };
                    *sum += value * other_value;
                }
            }
            row
        };
        Self(vectors.par_iter().enumerate().map(compute_row).collect())
    }

    pub fn size(&self) -> usize {
        self.0.len()
    }

    pub fn get(&self, a: usize, b: usize) -> f64 {
        if a == b { 0.0 } else { self.0[a.max(b)][a.min(b)] }
    }

    pub fn set(&mut self, a: usize, b: usize, value: f64) {
        self.0[a.max(b)][a.min(b)] = value;
    }

    /// The sum over each page of `a` with each page of `b`.
    pub fn sum_between(&self, a: &[usize], b: &[usize]) -> f64 {
        a.iter().flat_map(|&a| b.iter().map(move |&b| self.get(a, b))).sum()
    }

    pub fn pairs(&self) -> impl Iterator<Item = (Pair<usize>, f64)> + Clone {
        Pair::list_all(self.size()).into_iter().zip(self.0.iter().flatten().copied())
    }
}

/// The first item with the highest score.
pub fn best_by<T>(scored: impl IntoIterator<Item = (T, f64)>) -> Option<(T, f64)> {
    scored.into_iter().reduce(|best, next| if next.1 > best.1 { next } else { best })
}
