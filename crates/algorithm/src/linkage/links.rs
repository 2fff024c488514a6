//! The links between clusters, as adjacency lists or, for a complete graph, as a matrix.

use namesakes_core::{Idx, IndexVec};

use super::adjacency::build_adjacency_lists;
use super::strength::{Linkage, Sums};

/// A cluster's pairs with another. Both ends have a copy.
#[derive(Clone, Copy)]
pub struct Link<I> {
    /// A member of the other cluster.
    pub other: I,
    /// The index of the earliest pair, which breaks ties.
    pub first_pair: u32,
    pub sums: Sums,
}

/// In `merge` and `compact`, `within` gains the similarities that have become internal.
pub trait Links<I: Idx>: Sync {
    /// Gives the links of `absorbed` to `kept`.
    fn merge(&mut self, ends: [I; 2], within: &mut f64);

    /// Leaves `cluster` with one link to each neighbour, and none to itself.
    fn compact(&mut self, cluster: I, assignments: &IndexVec<I, I>, within: &mut f64);

    /// The links of `cluster`, which must be compact.
    fn list(&self, cluster: I) -> impl Iterator<Item = Link<I>>;
}

/// A merge only concatenates two lists, and their duplicates are summed when they are next needed.
pub struct LinkLists<I: Idx> {
    linkage: Linkage,
    lists: IndexVec<I, Vec<Link<I>>>,
    /// For each cluster, the index of its link in the list that is being compacted.
    slots: IndexVec<I, u32>,
}

impl<I: Idx> LinkLists<I> {
    pub fn new(
        size: usize,
        linkage: Linkage,
        edges: impl Iterator<Item = ([I; 2], Sums)> + Clone + Sync,
    ) -> Self {
        let create_link = |other, first_pair, sums| Link { other, first_pair, sums };
        let lists = build_adjacency_lists(size, edges, create_link);
        Self { linkage, lists, slots: IndexVec::repeat(0, size) }
    }
}

impl<I: Idx> Links<I> for LinkLists<I> {
    fn merge(&mut self, [kept, absorbed]: [I; 2], _: &mut f64) {
        let links = std::mem::take(&mut self.lists[absorbed]);
        self.lists[kept].extend(links);
    }

    fn compact(&mut self, cluster: I, assignments: &IndexVec<I, I>, within: &mut f64) {
        let links = &mut self.lists[cluster];
        let mut kept_count = 0;
        for index in 0..links.len() {
            let link = Link { other: assignments[links[index].other], ..links[index] };
            let slot = &mut self.slots[link.other];
            let duplicate = links[..kept_count].get_mut(*slot as usize);
            if link.other == cluster {
                // The other copy adds the other half.
                *within += link.sums.similarity / 2.0;
            } else if let Some(duplicate) = duplicate.filter(|kept| kept.other == link.other) {
                self.linkage.add(&mut duplicate.sums, &link.sums);
                duplicate.first_pair = duplicate.first_pair.min(link.first_pair);
            } else {
                (links[kept_count], *slot) = (link, kept_count as u32);
                kept_count += 1;
            }
        }
        links.truncate(kept_count);
    }

    fn list(&self, cluster: I) -> impl Iterator<Item = Link<I>> {
        self.lists[cluster].iter().copied()
    }
}

/// It is always compact, and takes a fraction of the lists' time and memory.
pub struct LinkMatrix<I> {
    linkage: Linkage,
    size: usize,
    /// The similarity and the first pair of each two clusters, row by row.
    cells: Vec<(f64, u32)>,
    /// Those that have not been absorbed.
    clusters: Vec<I>,
}

impl<I: Idx> LinkMatrix<I> {
    /// `edges` must have every pair, and no sampled one.
    pub fn new(size: usize, linkage: Linkage, edges: impl Iterator<Item = ([I; 2], Sums)>) -> Self {
        let (cells, clusters) = (vec![(0.0, 0); size * size], (0..size).map(I::from).collect());
        let mut matrix = Self { linkage, size, cells, clusters };
        for ((ends, sums), pair) in edges.zip(0..) {
            matrix.set_cell(ends, (sums.similarity, pair));
        }
        matrix
    }

    #[inline(always)]
    fn get_link(&self, cluster: I, other: I) -> Link<I> {
        let (similarity, first_pair) = self.cells[cluster.index() * self.size + other.index()];
        Link { other, first_pair, sums: Sums::from_similarity(similarity) }
    }

    #[inline(always)]
    fn set_cell(&mut self, [left, right]: [I; 2], cell: (f64, u32)) {
        self.cells[left.index() * self.size + right.index()] = cell;
        self.cells[right.index() * self.size + left.index()] = cell;
    }
}

impl<I: Idx> Links<I> for LinkMatrix<I> {
    fn merge(&mut self, [kept, absorbed]: [I; 2], within: &mut f64) {
        *within += self.get_link(kept, absorbed).sums.similarity;
        let mut clusters = std::mem::take(&mut self.clusters);
        clusters.retain(|&cluster| cluster != absorbed);
        for &other in &clusters {
            let (mut link, added) = (self.get_link(kept, other), self.get_link(absorbed, other));
            self.linkage.add(&mut link.sums, &added.sums);
            let first_pair = link.first_pair.min(added.first_pair);
            self.set_cell([kept, other], (link.sums.similarity, first_pair));
        }
        self.clusters = clusters;
    }

    fn compact(&mut self, _: I, _: &IndexVec<I, I>, _: &mut f64) {}

    fn list(&self, cluster: I) -> impl Iterator<Item = Link<I>> {
        let others = self.clusters.iter().filter(move |&&other| other != cluster);
        others.map(move |&other| self.get_link(cluster, other))
    }
}
