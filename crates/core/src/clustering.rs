use std::hash::Hash;

use itertools::Itertools;
use rustc_hash::FxHashMap;

/// Groups of pages, each page given by its position in a collection.
///
/// A page may be in several groups or, as when a key discards it, in none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Clustering {
    clusters: Vec<Vec<usize>>,
}

impl Clustering {
    /// Keeps the clusters in the given order, less the empty ones.
    pub fn new(clusters: impl IntoIterator<Item = Vec<usize>>) -> Self {
        let mut clusters: Vec<_> = clusters.into_iter().filter(|pages| !pages.is_empty()).collect();
        for pages in &mut clusters {
            pages.sort_unstable();
            pages.dedup();
        }
        Self { clusters }
    }

    /// One cluster for each label, in order of first appearance. Label `i` is page `i`'s.
    pub fn from_labels<L: Hash + Eq>(labels: impl IntoIterator<Item = L>) -> Self {
        Self::from_pairs(labels.into_iter().enumerate())
    }

    /// One cluster for each label, in order of first appearance, from `(page, label)` pairs.
    pub fn from_pairs<L: Hash + Eq>(pairs: impl IntoIterator<Item = (usize, L)>) -> Self {
        let mut positions = FxHashMap::default();
        let mut clusters = Vec::new();
        for (page, label) in pairs {
            let position = *positions.entry(label).or_insert_with(|| {
                clusters.push(Vec::new());
                clusters.len() - 1
            });
            clusters[position].push(page);
        }
        Self::new(clusters)
    }

    /// The clusters, each a sorted, non-empty list of pages.
    pub fn clusters(&self) -> &[Vec<usize>] {
        &self.clusters
    }

    /// The pages that are in any cluster, in order.
    pub fn pages(&self) -> Vec<usize> {
        self.clusters.iter().flatten().copied().sorted().dedup().collect()
    }

    /// For each of the first `pages` pages, the clusters that hold it, in order.
    pub fn memberships(&self, pages: usize) -> Vec<Vec<usize>> {
        let mut memberships = vec![Vec::new(); pages];
        for (cluster, members) in self.clusters.iter().enumerate() {
            for &page in members.iter().take_while(|&&page| page < pages) {
                memberships[page].push(cluster);
            }
        }
        memberships
    }

    /// For each of our clusters, the cluster of `other` that shares the most pages with it, and
    /// how many. A tie goes to the cluster whose first page comes first.
    pub fn best_matches(&self, other: &Self) -> Vec<Option<(usize, usize)>> {
        let memberships = other.memberships(self.page_bound());
        let best_match = |pages: &Vec<usize>| {
            let mut shared = FxHashMap::<usize, usize>::default();
            for &cluster in pages.iter().flat_map(|&page| &memberships[page]) {
                *shared.entry(cluster).or_default() += 1;
            }
            shared.into_iter().min_by_key(|&(cluster, count)| {
                (std::cmp::Reverse(count), &other.clusters[cluster], cluster)
            })
        };
        self.clusters.iter().map(best_match).collect()
    }

    /// For each of our pages that is in `key`, whether it is well placed: its person is the main one
    /// of its cluster, and no other cluster has more of that person's pages.
    pub fn well_placed(&self, key: &Self) -> Vec<(usize, bool)> {
        let people = key.memberships(self.page_bound());
        let most_held = key.best_matches(self);
        let mut placed = Vec::new();
        for (pages, best) in self.clusters.iter().zip(self.best_matches(key)) {
            let main = best
                .filter(|&(person, held)| most_held[person].is_some_and(|(_, most)| held == most));
            let is_placed =
                |page: usize| main.is_some_and(|(person, _)| people[page].contains(&person));
            let keyed = pages.iter().filter(|&&page| !people[page].is_empty());
            placed.extend(keyed.map(|&page| (page, is_placed(page))));
        }
        placed
    }

    /// One more than the highest page.
    pub(crate) fn page_bound(&self) -> usize {
        self.clusters.iter().filter_map(|pages| pages.last()).max().map_or(0, |page| page + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strays_and_splinters_are_not_well_placed() {
        let key = Clustering::from_labels("aabac".chars());
        let placed = Clustering::from_labels("xxxyzz".chars()).well_placed(&key);
        assert_eq!(placed, [(0, true), (1, true), (2, false), (3, false), (4, true)]);
    }
}
