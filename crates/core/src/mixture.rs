use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::Clustering;

/// A cluster that holds several people, or a person who is in several clusters.
#[derive(Clone, Debug, PartialEq)]
pub struct Mixture {
    /// Its position in its own clustering.
    pub group: usize,
    /// Each group of the other clustering that it meets, with the pages they share; largest first.
    pub parts: Vec<(usize, Vec<usize>)>,
    /// What it takes from B-cubed precision, for a cluster, or from recall, for a person. Where
    /// pages have several people or clusters, this is approximate.
    pub cost: f64,
}

impl Clustering {
    /// For each of our clusters, how its pages fall in `other`. One that is not mixed costs 0.
    ///
    /// `output.mixtures(&key)` finds merged people, and `key.mixtures(&output)` split ones.
    pub fn mixtures(&self, other: &Self) -> Vec<Mixture> {
        let bound = self.page_bound();
        let (ours, theirs) = (self.memberships(bound), other.memberships(bound));
        let is_shared = |page: &usize| !ours[*page].is_empty() && !theirs[*page].is_empty();
        let all = (0..bound).filter(is_shared).count().max(1) as f64;
        let mixture = |(group, pages): (usize, &Vec<usize>)| {
            let mut parts = BTreeMap::<usize, Vec<usize>>::new();
            for &page in pages {
                theirs[page].iter().for_each(|&part| parts.entry(part).or_default().push(page));
            }
            // Each page counts with the largest part that it is in.
            let companions =
                |page: &usize| theirs[*page].iter().map(|part| parts[part].len()).max();
            let companions: Vec<usize> = pages.iter().filter_map(companions).collect();
            let size = companions.len() as f64;
            let lost = companions.iter().fold(0.0, |lost, &own| lost + 1.0 - own as f64 / size);
            let mut parts = Vec::from_iter(parts);
            parts.sort_by_key(|(_, pages)| Reverse(pages.len()));
            Mixture { group, parts, cost: lost / all }
        };
        self.clusters().iter().enumerate().map(mixture).collect()
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::Scores;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn the_costs_add_up_to_what_bcubed_loses(pages in prop::collection::vec((0..4, 0..4), 1..20)) {
            let key = Clustering::from_labels(pages.iter().map(|page| page.0));
            let output = Clustering::from_labels(pages.iter().map(|page| page.1));
            let kept = |mixtures: Vec<Mixture>| 1.0 - mixtures.iter().map(|own| own.cost).sum::<f64>();
            let scores = Scores::of(&key, &output);
            assert_abs_diff_eq!(kept(output.mixtures(&key)), scores.bcubed_precision, epsilon = 1e-9);
            assert_abs_diff_eq!(kept(key.mixtures(&output)), scores.bcubed_recall, epsilon = 1e-9);
        }
    }
}
