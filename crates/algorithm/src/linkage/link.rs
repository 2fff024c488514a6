//! Agglomerative clustering over a graph, which may be complete or sparse.
//!
//! A priority queue holds each cluster's best link. A link changes only when one of its ends merges,
//! and that end is then queued again, so the queue never understates a link. An entry that
//! overstates one is corrected when it is popped.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Either;
use namesakes_core::{Idx, IndexVec};
use ordered_float::OrderedFloat;
use rayon::prelude::*;

use super::constraints::{Constraints, Identities};
use super::links::{Link, LinkLists, LinkMatrix, Links};
use super::merge::Merge;
use super::pair::{Pair, compute_sampling_rate};
use super::strength::{Linkage, Size};

/// Fewer are not worth handing to another thread.
const MIN_CLUSTERS_PER_TASK: usize = 256;

/// A cluster's best link. The order of the fields is that of the queue.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate<I> {
    strength: OrderedFloat<f64>,
    first_pair: Reverse<u32>,
    cluster: I,
    other: I,
    /// The number of merges when it was queued.
    time: u32,
}

/// A cluster is identified by one of its members.
struct Agglomeration<I: Idx, L> {
    linkage: Linkage,
    sampling_rate: f64,
    assignments: IndexVec<I, I>,
    members: IndexVec<I, Vec<I>>,
    sizes: IndexVec<I, Size>,
    links: L,
    last_merge_times: IndexVec<I, u32>,
    time: u32,
    identities: Identities<I>,
}

/// Merges until no link is left that `constraints` allow, strongest first; of equals, the one with
/// the earliest pair. The merges that `constraints` force come before all others.
///
/// No pair may come twice. Only `Single` and `Average` are meant for a sparse graph.
pub fn link_clusters<I: Idx>(
    constraints: &Constraints<I>,
    linkage: Linkage,
    weights: &IndexVec<I, f32>,
    similarities: impl Iterator<Item = (Pair<I>, f64)> + Clone + Sync,
) -> impl Iterator<Item = Merge<I>> {
    let size = weights.len();
    let sampling_rate = compute_sampling_rate(similarities.clone().map(|(pair, _)| pair), size);
    let sum_pair = |(pair, similarity): (Pair<I>, f64)| {
        let [left, right] = pair.ends.map(|end| f64::from(weights[end]));
        (pair.ends, linkage.sums(similarity.max(0.0), left * right, pair.is_sampled))
    };
    let unsampled_count = similarities.clone().filter(|(pair, _)| !pair.is_sampled).count();
    if unsampled_count == size * size.saturating_sub(1) / 2 {
        let links = LinkMatrix::new(size, linkage, similarities.map(sum_pair));
        Either::Left(list_merges(constraints, linkage, weights, sampling_rate, links))
    } else {
        // In a sampled graph, the pairs at 0 are most of the work, and the rate accounts for them.
        let similarities =
            similarities.filter(|&(_, similarity)| sampling_rate == 1.0 || similarity > 0.0);
        let links = LinkLists::new(size, linkage, similarities.map(sum_pair));
        Either::Right(list_merges(constraints, linkage, weights, sampling_rate, links))
    }
}

fn list_merges<I: Idx>(
    constraints: &Constraints<I>,
    linkage: Linkage,
    weights: &IndexVec<I, f32>,
    sampling_rate: f64,
    links: impl Links<I>,
) -> impl Iterator<Item = Merge<I>> {
    let mut state = Agglomeration {
        linkage,
        sampling_rate,
        assignments: weights.indices().collect(),
        members: weights.indices().map(|member| vec![member]).collect(),
        sizes: weights.iter().map(|&weight| Size { weight: weight.into(), within: 0.0 }).collect(),
        links,
        last_merge_times: IndexVec::repeat(0, weights.len()),
        time: 0,
        identities: Identities::new(weights.len(), constraints),
    };
    let mut forced: Vec<_> =
        constraints.must_links.iter().copied().map(Merge::new_forced).collect();
    for group in &constraints.groups {
        for &member in &group[1..] {
            forced.push(Merge::new_forced([group[0], member]));
            state.merge([state.assignments[group[0]], member]);
        }
    }
    if !constraints.groups.is_empty() {
        weights.indices().for_each(|cluster| state.compact_links(cluster));
    }
    let clusters = (0..weights.len()).into_par_iter().with_min_len(MIN_CLUSTERS_PER_TASK);
    let roots = clusters.map(I::from).filter(|&cluster| state.assignments[cluster] == cluster);
    let best_links = roots.filter_map(|cluster| state.find_best_link(cluster));
    let mut queue = best_links.collect::<Vec<_>>().into();
    forced.into_iter().chain(std::iter::from_fn(move || state.merge_best(&mut queue)))
}

impl<I: Idx, L: Links<I>> Agglomeration<I, L> {
    fn merge_best(&mut self, queue: &mut BinaryHeap<Candidate<I>>) -> Option<Merge<I>> {
        loop {
            let Candidate { strength, cluster, other, time, .. } = queue.pop()?;
            let ends = [cluster, other];
            let [is_stale, is_other_stale] = ends.map(|end| self.last_merge_times[end] > time);
            if is_stale {
                continue;
            }
            if is_other_stale || self.identities.has_cannot_link(ends) {
                self.compact_links(cluster);
                queue.extend(self.find_best_link(cluster));
            } else {
                let merged = self.merge(ends);
                self.compact_links(merged);
                queue.extend(self.find_best_link(merged));
                return Some(Merge { ends, height: strength.into_inner() });
            }
        }
    }

    /// Moves the cluster that has fewer members into the other, and returns that one.
    fn merge(&mut self, mut ends: [I; 2]) -> I {
        ends.sort_by_key(|&cluster| Reverse(self.members[cluster].len()));
        let [kept, absorbed] = ends;
        let members = std::mem::take(&mut self.members[absorbed]);
        members.iter().for_each(|&member| self.assignments[member] = kept);
        self.members[kept].extend(members);
        let Size { weight, within } = self.sizes[absorbed];
        self.sizes[kept].weight += weight;
        self.sizes[kept].within += within;
        self.links.merge(ends, &mut self.sizes[kept].within);
        self.identities.union(ends);
        self.time += 1;
        ends.into_iter().for_each(|end| self.last_merge_times[end] = self.time);
        kept
    }

    fn compact_links(&mut self, cluster: I) {
        self.links.compact(cluster, &self.assignments, &mut self.sizes[cluster].within);
    }

    /// The links of `cluster` must be compact.
    fn find_best_link(&self, cluster: I) -> Option<Candidate<I>> {
        let size = self.sizes[cluster];
        let (mut best, mut best_strength) = (None, f64::NEG_INFINITY);
        for Link { other, first_pair, sums } in self.links.list(cluster) {
            let strength =
                self.linkage.strength(&sums, [size, self.sizes[other]], self.sampling_rate);
            if strength < best_strength {
                continue;
            }
            let (first_pair, time) = (Reverse(first_pair), self.time);
            let candidate =
                Some(Candidate { strength: strength.into(), first_pair, cluster, other, time });
            if candidate > best && !self.identities.has_cannot_link([cluster, other]) {
                (best, best_strength) = (candidate, strength);
            }
        }
        best
    }
}

#[cfg(test)]
mod tests;
