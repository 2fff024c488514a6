//! What the merges must obey, whatever the scores.

use namesakes_core::{Idx, IndexVec};
use rustc_hash::FxHashSet;

use super::union_find::UnionFind;

/// Must-links and cannot-links. Where the two disagree, the must-link wins.
#[derive(Clone, Debug)]
pub struct Constraints<I> {
    /// The members of each group start as one cluster, and others are compared with all of them.
    pub groups: Vec<Vec<I>>,
    /// Each end gathers a cluster of its own, and every cut joins the two. So the members that are
    /// similar to one end follow it, however dissimilar to the other they are.
    pub must_links: Vec<[I; 2]>,
    /// No two members of such a set share a cluster.
    pub cannot_links: Vec<Vec<I>>,
}

impl<I> Default for Constraints<I> {
    fn default() -> Self {
        Self { groups: Vec::new(), must_links: Vec::new(), cannot_links: Vec::new() }
    }
}

impl<I: Idx> Constraints<I> {
    /// Each seed stays whole, and two seeds never merge.
    pub fn from_seeds<Member: Copy + Into<I>>(seeds: &[Vec<Member>]) -> Self {
        let groups: Vec<Vec<I>> =
            seeds.iter().map(|seed| seed.iter().map(|&member| member.into()).collect()).collect();
        let cannot_links = vec![groups.iter().map(|group| group[0]).collect()];
        Self { groups, must_links: Vec::new(), cannot_links }
    }

    pub fn with_cannot_links(mut self, pairs: impl IntoIterator<Item = [I; 2]>) -> Self {
        self.cannot_links.extend(pairs.into_iter().map(Vec::from));
        self
    }
}

/// The transitive closure of constraints and merges.
pub struct Identities<I: Idx> {
    sets: UnionFind<I>,
    /// For each root, the indices of the [`Constraints::cannot_links`] that it has a member of.
    cannot_links: IndexVec<I, FxHashSet<usize>>,
}

impl<I: Idx> Identities<I> {
    pub fn new(size: usize, constraints: &Constraints<I>) -> Self {
        let cannot_links = IndexVec::repeat(FxHashSet::default(), size);
        let mut identities = Self { sets: UnionFind::new(size), cannot_links };
        for (index, members) in constraints.cannot_links.iter().enumerate() {
            for &member in members {
                identities.cannot_links[member].insert(index);
            }
        }
        for group in &constraints.groups {
            group.iter().for_each(|&member| identities.union([group[0], member]));
        }
        constraints.must_links.iter().for_each(|&ends| identities.union(ends));
        identities
    }

    pub fn union(&mut self, ends: [I; 2]) {
        let [kept, absorbed] = self.sets.union(ends);
        let mut smaller = std::mem::take(&mut self.cannot_links[absorbed]);
        if smaller.len() > self.cannot_links[kept].len() {
            std::mem::swap(&mut smaller, &mut self.cannot_links[kept]);
        }
        self.cannot_links[kept].extend(smaller);
    }

    pub fn has_cannot_link(&self, ends: [I; 2]) -> bool {
        let [left, right] = ends.map(|end| self.sets.find_shared(end));
        left != right && !self.cannot_links[left].is_disjoint(&self.cannot_links[right])
    }
}
