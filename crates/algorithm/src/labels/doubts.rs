//! What a "no" says about the pages that are like both of its sides.

use namesakes_core::{IndexVec, NodeIndex};
use rustc_hash::FxHashMap;

use crate::linkage::pair::{Pair, PairScores};

/// A page that is not about the person of some others.
pub struct Denial {
    pub page: NodeIndex,
    pub others: Vec<NodeIndex>,
}

/// For each denied page, how much each other page is like those that it is not.
///
/// No page is about both people. Without this, a wrong page at the heart of a cluster would take
/// the cluster along when it leaves; with it, only the pages that are clearly more like it follow.
pub struct Doubts(IndexVec<NodeIndex, FxHashMap<NodeIndex, f32>>);

impl Doubts {
    pub fn new(nodes: usize, scores: &PairScores, denials: &[Denial]) -> Self {
        let mut deniers: IndexVec<NodeIndex, _> = IndexVec::repeat(Vec::new(), nodes);
        for Denial { page, others } in denials {
            others.iter().for_each(|&other| deniers[other].push(*page));
        }
        let mut doubts = IndexVec::repeat(FxHashMap::<NodeIndex, f32>::default(), nodes);
        for (pair, &value) in scores.pairs.iter().zip(&scores.values) {
            let [a, b] = pair.ends.map(NodeIndex::from);
            for (rival, third) in [(a, b), (b, a)] {
                for &page in &deniers[rival] {
                    let doubt = doubts[page].entry(third).or_default();
                    *doubt = doubt.max(value);
                }
            }
        }
        Self(doubts)
    }

    /// The chance that the pair is one person, given that it and its rival are not both.
    pub fn discount(&self, pair: Pair<NodeIndex>, value: f32) -> f64 {
        let ([a, b], value) = (pair.ends, f64::from(value));
        let doubts = [self.0[a].get(&b), self.0[b].get(&a)];
        let Some(rival) = doubts.into_iter().flatten().copied().reduce(f32::max) else {
            return value;
        };
        let rival = f64::from(rival);
        value * (1.0 - rival) / (1.0 - value * rival).max(f64::EPSILON)
    }
}
