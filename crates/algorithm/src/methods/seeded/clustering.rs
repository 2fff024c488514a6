//! The algorithm of the paper's Figure 1.

use std::ops::Range;

use itertools::Itertools;

use super::centroid::{Centroid, Products};
use super::settings::{Joining, Seeded};
use crate::linkage::matrix::{Matrix, best_by};
use crate::linkage::merge::Merge;

/// Clusters, each known by one of its pages. A cosine ignores length, so the dot products of the
/// clusters' sums are all that the merging needs.
pub struct Clusters<'a> {
    products: &'a Products,
    settings: &'a Seeded,
    /// The clusters that may still merge, in order.
    open: Vec<usize>,
    members: Vec<Vec<usize>>,
    seeds: Vec<Option<Centroid>>,
    dots: Matrix,
    lengths: Vec<f64>,
    merges: Vec<Merge<usize>>,
}

impl<'a> Clusters<'a> {
    pub fn new(
        products: &'a Products,
        results: usize,
        seeds: &[Range<usize>],
        settings: &'a Seeded,
    ) -> Self {
        let mut clusters = Self {
            products,
            settings,
            open: (0..results).chain(seeds.iter().cloned().flatten()).unique().collect(),
            members: (0..products.squares.len()).map(|page| vec![page]).collect(),
            seeds: vec![None; products.squares.len()],
            dots: products.between.clone(),
            lengths: products.squares.iter().map(|square| square.sqrt()).collect(),
            merges: Vec::new(),
        };
        for seed in seeds {
            for page in seed.clone().skip(1) {
                clusters.merge(seed.start, page, f64::INFINITY);
            }
            clusters.seeds[seed.start] =
                Some(Centroid(seed.clone().map(|page| (page, 1.0)).collect()));
        }
        clusters
    }

    fn is_seed(&self, cluster: usize) -> bool {
        self.seeds[cluster].is_some()
    }

    fn cosine(&self, a: usize, b: usize) -> f64 {
        self.dots.get(a, b) / (self.lengths[a] * self.lengths[b]).max(f64::MIN_POSITIVE)
    }

    /// The first phase: each page in turn may join a seed's cluster. Those are then closed.
    pub fn join_seeds(&mut self) {
        let (seeds, pages): (Vec<_>, Vec<_>) = self.open.iter().partition(|&&at| self.is_seed(at));
        for page in pages {
            let Some((seed, cosine)) = best_by(seeds.iter().map(|&at| (at, self.cosine(page, at))))
            else {
                break;
            };
            let joins = match self.settings.joining {
                Joining::Threshold => cosine >= self.settings.seed_threshold,
                Joining::NearestNeighbour => {
                    self.open.iter().all(|&other| self.cosine(page, other) <= cosine)
                }
            };
            if joins && cosine > 0.0 {
                self.merge(seed, page, f64::INFINITY);
            }
        }
        self.open.retain(|&cluster| self.seeds[cluster].is_none());
    }

    /// Merges the most alike open clusters, but never two seeds, until none is left to merge.
    pub fn merge_the_rest(mut self) -> Vec<Merge<usize>> {
        loop {
            let pairs = self
                .open
                .iter()
                .enumerate()
                .flat_map(|(at, &b)| self.open[..at].iter().map(move |&a| (a, b)));
            let allowed = pairs.filter(|&(a, b)| !(self.is_seed(a) && self.is_seed(b)));
            match best_by(allowed.map(|(a, b)| ((a, b), self.cosine(a, b)))) {
                Some(((a, b), cosine)) if self.is_seed(b) => self.merge(b, a, cosine),
                Some(((a, b), cosine)) => self.merge(a, b, cosine),
                None => return self.merges,
            }
        }
    }

    /// Eq. 3 if `kept` holds a seed, and eq. 4 if not.
    fn merge(&mut self, kept: usize, gone: usize, height: f64) {
        let joining = std::mem::take(&mut self.members[gone]);
        let mut weight = 1.0;
        if let Some(centroid) = &mut self.seeds[kept] {
            let distance = centroid.distance(&joining, self.settings.distance, self.products);
            weight = 1.0 / (distance + self.settings.distance_offset);
            centroid.0.extend(joining.iter().map(|&page| (page, weight)));
        }
        self.members[kept].extend(joining);
        self.open.retain(|&cluster| cluster != gone);
        let (ours, theirs) = (self.lengths[kept], weight * self.lengths[gone]);
        self.lengths[kept] =
            (ours * ours + 2.0 * weight * self.dots.get(kept, gone) + theirs * theirs).sqrt();
        for &other in self.open.iter().filter(|&&other| other != kept) {
            self.dots.set(
                kept,
                other,
                self.dots.get(kept, other) + weight * self.dots.get(gone, other),
            );
        }
        self.merges.push(Merge { ends: [kept, gone], height });
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;
    use proptest::prelude::*;

    use super::*;
    use crate::linkage::merge::build_clusters;
    use crate::methods::seeded::Distance;
    use crate::testing::seeded;

    fn products(dense: &[[f64; 3]]) -> Products {
        let sparse = dense.iter().map(|vector| (0..).zip(*vector).collect()).collect_vec();
        Products::of(&sparse, dense.len())
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn merges_follow_equations_3_and_4(dense in prop::collection::vec([0.1..1.0, 0.1..1.0, 0.1..1.0f64], 3..9)) {
            let settings = Seeded { distance: Distance::Euclidean, ..Seeded::default() };
            let merges = Clusters::new(&products(&dense), dense.len(), &[0..1, 1..2], &settings).merge_the_rest();
            prop_assert_eq!(merges.len(), dense.len() - 2);
            let dot = |a: [f64; 3], b: [f64; 3]| (0..3).map(|i| a[i] * b[i]).sum::<f64>();
            let mut centroids = dense.iter().map(|&vector| (vector, 1.0)).collect_vec();
            for Merge { ends: [kept, gone], height } in merges {
                let ((g, q), (w, joining)) = (centroids[kept], centroids[gone]);
                prop_assert!(gone >= 2);
                assert_abs_diff_eq!(height, dot(g, w) / (dot(g, g) * dot(w, w)).sqrt(), epsilon = 1e-9);
                let apart = [0, 1, 2].map(|i| g[i] - w[i]);
                let divisor = if kept < 2 { dot(apart, apart).sqrt() + 0.95 } else { 1.0 };
                centroids[kept] = ([0, 1, 2].map(|i| (q * g[i] + joining * w[i] / divisor) / (q + joining)), q + joining);
            }
        }
    }

    #[test]
    fn the_readings_differ_on_pages_that_are_nearer_to_each_other_than_to_the_seed() {
        let pages = [[1.0, 0.1, 0.0], [0.5, 1.0, 0.0], [0.4, 1.0, 0.0], [0.0, 0.1, 1.0]];
        let products = products(&[&pages[..], &[[1.0, 0.0, 0.0]]].concat());
        let seeds_cluster = |joining| {
            let settings = Seeded { joining, seed_threshold: 0.3, ..Seeded::default() };
            let mut phases = Clusters::new(&products, 4, std::slice::from_ref(&(4..5)), &settings);
            phases.join_seeds();
            build_clusters(5, &phases.merge_the_rest()).remove(0)
        };
        assert_eq!(seeds_cluster(Joining::Threshold), [0, 1, 2, 4]);
        assert_eq!(seeds_cluster(Joining::NearestNeighbour), [0, 4]);
    }
}
