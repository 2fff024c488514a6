//! A sequence of merges, and the clusters that a threshold leaves.

use namesakes_core::{DocumentIndex, Idx, IndexVec};

use super::union_find::UnionFind;

/// The union of two clusters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Merge<I = DocumentIndex> {
    /// A member of each cluster.
    pub ends: [I; 2],
    /// What the threshold is compared with. It is infinite for a merge that every cut keeps.
    pub height: f64,
}

impl<I> Merge<I> {
    pub(crate) fn new_forced(ends: [I; 2]) -> Self {
        Self { ends, height: f64::INFINITY }
    }

    pub(crate) fn map<J>(self, convert: impl FnMut(I) -> J) -> Merge<J> {
        Merge { ends: self.ends.map(convert), height: self.height }
    }
}

/// Counts the merges before the first whose height is below `threshold`. Heights may rise again.
pub fn count_kept_merges<I>(merges: &[Merge<I>], threshold: f64) -> usize {
    merges.iter().take_while(|merge| merge.height >= threshold).count()
}

/// Applies `merges` to `size` singletons. The clusters are sorted, and in order of first member.
pub fn build_clusters<I: Idx>(size: usize, merges: &[Merge<I>]) -> Vec<Vec<I>> {
    let mut sets = UnionFind::new(size);
    for merge in merges {
        sets.union(merge.ends);
    }
    let mut clusters: IndexVec<I, _> = IndexVec::repeat(Vec::new(), size);
    for member in (0..size).map(I::from) {
        clusters[sets.find(member)].push(member);
    }
    clusters.raw.into_iter().filter(|cluster| !cluster.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cuts_at_the_first_low_merge() {
        let merges =
            [([3, 0], 0.5), ([1, 2], 0.4), ([0, 1], 0.9)]
                .map(|(ends, height)| Merge::<usize> { ends, height });
        assert_eq!(count_kept_merges(&merges, 0.5), 1);
        assert_eq!(build_clusters(4, &merges[..1]), [vec![0, 3], vec![1], vec![2]]);
    }
}
