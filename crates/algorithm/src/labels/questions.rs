//! Which pairs of pages to ask about.

use namesakes_core::{IndexVec, NodeIndex, PageIndex};

use super::dendrogram::{Dendrogram, Node};
use crate::linkage::merge::build_clusters;
use crate::linkage::pair::PairScores;
use crate::linkage::union_find::UnionFind;

/// The exponent on a merge's cost. It is below 1, since large clusters are wrong less often than
/// their heights say. Chosen on the development corpora, against 1.
const COST_POWER: f64 = 0.7;
/// The factor on the centrality of a page that has an answer, as the user can evidently judge it.
/// Chosen on the development corpora, against 1 and 2.
const ANSWERED_BONUS: f32 = 1.3;
/// The least expected gain in B-cubed F for which a question is useful. Hand-set, to about what the
/// experiment `questions` gains from each answer after the tenth.
const MIN_USEFUL_GAIN: f64 = 0.001;

/// Are these two pages about one person?
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Question {
    /// The first represents the smaller cluster.
    pub pages: [PageIndex; 2],
    /// An estimate of how many questions, from this one on, would raise B-cubed F noticeably.
    pub useful_count: usize,
}

/// A merge to ask about.
struct Candidate {
    step: usize,
    priority: f64,
    is_useful: bool,
}

/// A question for each merge, in order of the probability that the cut has it wrong times its cost.
pub fn rank_questions(
    dendrogram: &Dendrogram,
    scores: &PairScores,
    threshold: f64,
    count: usize,
) -> Vec<Question> {
    let mut sizes: IndexVec<NodeIndex, _> =
        dendrogram.nodes.iter().map(|node| node.pages.len() as f64).collect();
    let page_count: f64 = sizes.iter().sum();
    let (mut sets, mut candidates) = (UnionFind::new(sizes.len()), Vec::new());
    let level = dendrogram.get_level(threshold);
    for (step, merge) in dendrogram.merges.iter().enumerate() {
        let [kept, absorbed] = sets.union(merge.ends);
        if kept == absorbed {
            continue;
        }
        let (left, right) = (sizes[kept], sizes[absorbed]);
        sizes[kept] += right;
        if merge.height.is_finite() && left * right > 0.0 {
            let probability = rescale_height(merge.height, threshold);
            let error_probability = if step < level { 1.0 - probability } else { probability };
            // A wrong decision lowers B-cubed F by about `cost / page_count`.
            let cost = left * right / (left + right);
            candidates.push(Candidate {
                step,
                priority: error_probability * libm::pow(cost, COST_POWER),
                is_useful: error_probability * cost / page_count >= MIN_USEFUL_GAIN,
            });
        }
    }
    candidates.sort_by(|left, right| right.priority.total_cmp(&left.priority));
    let questions = candidates.iter().enumerate().filter_map(|(index, candidate)| {
        let pages = choose_pages(dendrogram, scores, candidate.step)?;
        let useful_count = candidates[index..].iter().filter(|later| later.is_useful).count();
        Some(Question { pages, useful_count })
    });
    questions.take(count).collect()
}

/// A height as a probability, on a scale that has the threshold at one half.
fn rescale_height(height: f64, threshold: f64) -> f64 {
    let height = height.clamp(0.0, 1.0);
    let (yes, no) = (height * (1.0 - threshold), (1.0 - height) * threshold);
    yes / (yes + no).max(f64::EPSILON)
}

/// The most central page of each side, of those that have not left the user unsure.
fn choose_pages(
    dendrogram: &Dendrogram,
    scores: &PairScores,
    step: usize,
) -> Option<[PageIndex; 2]> {
    let sides = find_sides(dendrogram, 0, step);
    let centrality = compute_centralities(dendrogram.nodes.len(), scores, &sides);
    let is_readable =
        |node: &Node| !node.pages.is_empty() && (node.is_answered || node.unsure_of.is_empty());
    let get_score = |node: NodeIndex| {
        centrality[node] * if dendrogram.nodes[node].is_answered { ANSWERED_BONUS } else { 1.0 }
    };
    let [left, right] = sides.map(|side| {
        let readable = side.into_iter().filter(|&node| is_readable(&dendrogram.nodes[node]));
        readable.min_by(|&left, &right| get_score(right).total_cmp(&get_score(left)))
    });
    let [left, right] = [left?, right?];
    let pages = [left, right].map(|node| dendrogram.nodes[node].pages[0]);
    (!dendrogram.nodes[left].unsure_of.contains(&right)).then_some(pages)
}

/// The nodes that the merge at `step` joins, the smaller side first, by the merges from `start` on.
pub fn find_sides(dendrogram: &Dendrogram, start: usize, step: usize) -> [Vec<NodeIndex>; 2] {
    let clusters = build_clusters(dendrogram.nodes.len(), &dendrogram.merges[start..step]);
    let side = |node| clusters.iter().find(|nodes| nodes.binary_search(&node).is_ok());
    let mut sides =
        dendrogram.merges[step].ends.map(|node| side(node).cloned().unwrap_or_default());
    sides.sort_by_key(Vec::len);
    sides
}

/// For each node in one of `groups`, the sum of its similarities within it.
pub fn compute_centralities(
    nodes: usize,
    scores: &PairScores,
    groups: &[Vec<NodeIndex>],
) -> IndexVec<NodeIndex, f32> {
    let mut assignments: IndexVec<NodeIndex, _> = IndexVec::repeat(None, nodes);
    for (group, members) in groups.iter().enumerate() {
        members.iter().for_each(|&node| assignments[node] = Some(group));
    }
    let mut sums = IndexVec::repeat(0.0, nodes);
    for (pair, value) in scores.pairs.iter().zip(&scores.values) {
        let [left, right] = pair.ends.map(NodeIndex::from);
        if assignments[left].is_some() && assignments[left] == assignments[right] {
            sums[left] += value * scores.weights[pair.ends[1]];
            sums[right] += value * scores.weights[pair.ends[0]];
        }
    }
    sums
}
