//! Disjoint sets.

use namesakes_core::{Idx, IndexVec};

/// The root of each set is its lowest member.
pub struct UnionFind<I: Idx>(IndexVec<I, I>);

impl<I: Idx> UnionFind<I> {
    pub fn new(size: usize) -> Self {
        Self((0..size).map(I::from).collect())
    }

    pub fn find(&mut self, mut member: I) -> I {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    /// [`Self::find`] without path compression, so that threads can share the sets.
    pub fn find_shared(&self, mut member: I) -> I {
        while self.0[member] != member {
            member = self.0[member];
        }
        member
    }

    /// Returns the former roots, the one that remains first.
    pub fn union(&mut self, members: [I; 2]) -> [I; 2] {
        let [left, right] = members.map(|member| self.find(member));
        self.0[left.max(right)] = left.min(right);
        [left.min(right), left.max(right)]
    }
}
