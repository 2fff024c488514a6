//! Applies the documents' ORCIDs: the same one is a must-link, and different ones a cannot-link.

use itertools::Itertools;
use namesakes_core::{Field, Page, parse_orcid};

use super::graph::Graph;
use crate::linkage::pair::{DocumentVec, PairScores};

/// Adds the constraints to `graph`. A page with several ORCIDs has none, since they may be those of
/// all its authors.
pub fn apply_orcids(graph: &mut Graph, pages: &[&Page]) {
    let find_orcid = |page: &&Page| {
        let values = page.fields.iter().filter(|(field, _)| *field == Field::ORCID);
        values.filter_map(|(_, value)| parse_orcid(value)).dedup().exactly_one().ok()
    };
    let orcids: DocumentVec<_> = pages.iter().map(find_orcid).collect();
    if orcids.iter().all(Option::is_none) {
        return;
    }
    let PairScores { pairs, values, cannot_links, .. } = &mut graph.scores;
    for (pair, probability) in pairs.iter().zip(values) {
        if let [Some(left), Some(right)] = pair.ends.map(|document| &orcids[document])
            && left != right
        {
            *probability = 0.0;
            cannot_links.push(pair.ends);
        }
    }
    let entries =
        orcids.iter_enumerated().filter_map(|(index, orcid)| Some((orcid.as_ref()?, index)));
    graph.identities = entries.into_group_map().into_values().sorted().collect();
}

/// Gives the pairs of one ORCID the probability 1, for the confidences and for labels. Before
/// linkage, that would take one end of such a pair away from its similar pages.
pub fn confirm_orcid_pairs(graph: &mut Graph) {
    for documents in &graph.identities {
        for edge in documents.iter().flat_map(|&document| &graph.edges[document]) {
            if documents.binary_search(&edge.other).is_ok() {
                graph.scores.values[edge.get_pair()] = 1.0;
            }
        }
    }
}
