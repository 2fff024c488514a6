//! Applies labels to the clusters at one threshold, and changes no cluster that they do not name.
//!
//! A must-link joins the clusters of its two ends. Where a cannot-link then falls inside a cluster,
//! that cluster is linked again, so the pages that are similar to either end follow it.

use itertools::{Itertools, chain};
use namesakes_core::{IndexVec, NodeIndex};
use rustc_hash::FxHashSet;

use super::constraints::LabelConstraints;
use super::dendrogram::Dendrogram;
use super::doubts::Doubts;
use crate::linkage::constraints::{Constraints, Identities};
use crate::linkage::link::link_clusters;
use crate::linkage::merge::Merge;
use crate::linkage::pair::PairScores;
use crate::linkage::union_find::UnionFind;

/// `unlabelled` has the method's merges and the labels' nodes. The result has only the merges that
/// a cut at `threshold` keeps.
pub fn apply_labels(
    unlabelled: Dendrogram,
    scores: &PairScores,
    labels: &LabelConstraints,
    threshold: f64,
) -> Dendrogram {
    let (constraints, node_count) = (&labels.constraints, unlabelled.nodes.len());
    let kept = &unlabelled.merges[..unlabelled.get_level(threshold)];
    let must_links = constraints.must_links.iter().copied().map(Merge::new_forced).collect_vec();
    let clusters = find_roots(node_count, kept);
    let components = find_roots(node_count, chain!(kept, &must_links));
    let conflicts: FxHashSet<_> = (constraints.cannot_links.iter())
        .flat_map(|members| members.iter().map(|&member| components[member]).duplicates())
        .collect();
    let has_conflict = |node: NodeIndex| conflicts.contains(&components[node]);

    let (reopened, mut candidates): (Vec<Merge<_>>, Vec<_>) =
        kept.iter().partition(|merge| has_conflict(merge.ends[0]));
    if !reopened.is_empty() {
        let is_reopened =
            |[left, right]: [_; 2]| clusters[left] == clusters[right] && has_conflict(left);
        candidates.extend(link_nodes(node_count, scores, labels, constraints, is_reopened));
        // In a sparse graph, some nodes may have no pair left.
        candidates
            .extend(reopened.iter().map(|&merge| Merge { height: f64::NEG_INFINITY, ..merge }));
    }

    // Below the threshold, a merge only attaches an unlabelled remainder, so that a split gives two
    // clusters. It never joins two labelled clusters, such as two pages rejected from one person.
    let mut is_labelled: IndexVec<NodeIndex, _> =
        unlabelled.nodes.iter().map(|node| node.is_answered).collect();
    for &node in chain!(constraints.must_links.as_flattened(), constraints.groups.iter().flatten())
    {
        is_labelled[node] = true;
    }
    let (mut subclusters, mut identities) =
        (UnionFind::new(node_count), Identities::new(node_count, constraints));
    let mut merges = must_links;
    for Merge { ends, height } in candidates {
        let [left, right] = ends.map(|end| subclusters.find(end));
        let is_weak = height < threshold && is_labelled[left] && is_labelled[right];
        if left != right && !is_weak && !identities.has_cannot_link(ends) {
            let [root, absorbed] = subclusters.union(ends);
            is_labelled[root] |= is_labelled[absorbed];
            identities.union(ends);
            merges.push(Merge { ends, height: height.max(threshold) });
        }
    }
    Dendrogram { merges, must_link_count: constraints.must_links.len(), ..unlabelled }
}

/// Adds to a result of [`apply_labels`] the merges that come next, all below `threshold`, which
/// are the candidates for questions.
pub fn extend_dendrogram(
    dendrogram: &Dendrogram,
    scores: &PairScores,
    labels: &LabelConstraints,
    threshold: f64,
) -> Dendrogram {
    let (nodes, mut merges) = (dendrogram.nodes.clone(), dendrogram.merges.clone());
    let clusters = find_roots(nodes.len(), &merges);
    // The method's own cannot-links hold, except within a cluster that the user has joined.
    let cannot_links = scores.cannot_links.iter().map(|ends| ends.map(NodeIndex::from));
    let cannot_links = cannot_links.filter(|&[left, right]| clusters[left] != clusters[right]);
    let constraints = labels.constraints.clone().with_cannot_links(cannot_links);

    let mut identities = Identities::new(nodes.len(), &constraints);
    merges.iter().for_each(|merge| identities.union(merge.ends));
    for Merge { ends, height } in link_nodes(nodes.len(), scores, labels, &constraints, |_| true) {
        if !identities.has_cannot_link(ends) {
            identities.union(ends);
            merges.push(Merge { ends, height: height.min(threshold.next_down()) });
        }
    }
    Dendrogram { nodes, merges, must_link_count: dendrogram.must_link_count }
}

/// Links the pairs that `is_selected` accepts. The must-links themselves are not in the result.
fn link_nodes(
    node_count: usize,
    scores: &PairScores,
    labels: &LabelConstraints,
    constraints: &Constraints<NodeIndex>,
    is_selected: impl Fn([NodeIndex; 2]) -> bool + Sync,
) -> Vec<Merge<NodeIndex>> {
    let doubts = Doubts::new(node_count, scores, &labels.denials);
    let pairs = scores.pairs.iter().map(|pair| pair.map(NodeIndex::from)).zip(&scores.values);
    // A sampled pair stays, with no similarity, since the linker derives the sampling rate from them.
    let similarities = pairs.filter_map(|(pair, &value)| match is_selected(pair.ends) {
        true => Some((pair, doubts.discount(pair, value))),
        false => pair.is_sampled.then_some((pair, 0.0)),
    });
    let weights = scores.weights.iter().copied().pad_using(node_count, |_| 1.0).collect();
    let merges = link_clusters(constraints, scores.linkage, &weights, similarities);
    merges.skip(constraints.must_links.len()).collect()
}

/// For each node, the root of its cluster after `merges`.
fn find_roots<'a>(
    node_count: usize,
    merges: impl IntoIterator<Item = &'a Merge<NodeIndex>>,
) -> IndexVec<NodeIndex, NodeIndex> {
    let mut sets = UnionFind::new(node_count);
    for merge in merges {
        sets.union(merge.ends);
    }
    (0..node_count).map(|node| sets.find(NodeIndex::from(node))).collect()
}
