//! Separates the documents that are plainly about two people, such as a Sr. and a Jr., or two
//! authors of one paper.

use itertools::Itertools;

use super::graph::Graph;
use crate::features::BlockFeatures;
use crate::linkage::pair::PairScores;

/// A claim that this many times as many pages contradict may be a misprint, or someone else's in a
/// list. Obeying every one splits the large people of WePS-1 training, and costs 0.015 there.
const OUTVOTING_RATIO: usize = 4;

/// Gives each contradicting pair the probability 0, and a cannot-link unless a claim is outvoted.
pub fn separate_contradictions(graph: &mut Graph, block: &BlockFeatures) {
    let votes = block.pages.iter().flat_map(|page| page.claims.list()).counts();
    let PairScores { pairs, values, cannot_links, .. } = &mut graph.scores;
    for (pair, probability) in pairs.iter().zip(values) {
        let [left, right] = pair.ends.map(|document| &block.pages[document].claims);
        if !left.contradict(right) {
            continue;
        }
        *probability = 0.0;
        let mut conflicts =
            left.list_conflicts(right).map(|claims| claims.map(|claim| votes[&claim]));
        if conflicts.any(|[left, right]| left.max(right) < OUTVOTING_RATIO * left.min(right)) {
            cannot_links.push(pair.ends);
        }
    }
}

#[cfg(test)]
mod tests {
    use namesakes_core::DocumentIndex;

    use super::*;
    use crate::testing::{extract_block, pages};

    #[test]
    fn an_outvoted_claim_loses_its_pairs_but_gets_no_cannot_link() {
        let (usual, odd) = ("Jim H. Clark", "Jim A. Clark");
        let mut graph = Graph::from_rows(&[&[1.0], &[1.0; 2]]);
        separate_contradictions(&mut graph, &extract_block(&pages([usual, odd, "Jim Clark"])));
        assert_eq!(graph.scores.cannot_links, [[1, 0].map(DocumentIndex)]);
        assert_eq!(graph.scores.values, [0.0, 1.0, 1.0]);

        let mut graph = Graph::from_rows(&[&[1.0], &[1.0; 2], &[1.0; 3], &[1.0; 4]]);
        separate_contradictions(
            &mut graph,
            &extract_block(&pages([usual, usual, usual, usual, odd])),
        );
        assert!(graph.scores.cannot_links.is_empty());
        assert_eq!(graph.scores.values[5..], [1.0, 0.0, 0.0, 0.0, 0.0]);
    }
}
