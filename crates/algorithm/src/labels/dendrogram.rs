//! A dendrogram over everything that a label can name.

use namesakes_core::{IndexVec, NodeIndex, PageIndex};

use crate::documents::Documents;
use crate::linkage::merge::{Merge, build_clusters, count_kept_merges};

/// The first nodes are the documents. Then come the empty pages, and then what labels add: people,
/// copies that have labels of their own, and pages that are no longer in the input.
#[derive(Clone, Default)]
pub struct Node {
    pub pages: Vec<PageIndex>,
    /// The user's label, if the node is a person.
    pub person: Option<String>,
    pub has_must_link: bool,
    /// Whether it has a must-link or a cannot-link.
    pub is_answered: bool,
    /// The nodes that the user could not compare it with.
    pub unsure_of: Vec<NodeIndex>,
}

pub struct Dendrogram {
    pub nodes: IndexVec<NodeIndex, Node>,
    pub merges: Vec<Merge<NodeIndex>>,
    /// The number of first merges that come from labels.
    pub must_link_count: usize,
}

impl Node {
    pub fn from_pages(pages: Vec<PageIndex>) -> Self {
        Self { pages, ..Self::default() }
    }
}

impl Dendrogram {
    /// The dendrogram of a method's `merges`, without labels.
    pub fn new(documents: &Documents, merges: &[Merge]) -> Self {
        let mut nodes: IndexVec<NodeIndex, _> =
            documents.copies.iter().cloned().map(Node::from_pages).collect();
        nodes.raw.resize(documents.len(), Node::default());
        nodes.raw.extend(documents.empty.iter().map(|&page| Node::from_pages(vec![page])));
        let merges = merges.iter().map(|merge| merge.map(NodeIndex::from)).collect();
        Self { nodes, merges, must_link_count: 0 }
    }

    pub fn get_level(&self, threshold: f64) -> usize {
        count_kept_merges(&self.merges, threshold)
    }

    /// The clusters that the method formed, before must-links joined any of them.
    pub fn find_subclusters(&self, threshold: f64) -> Vec<Vec<NodeIndex>> {
        let merges = &self.merges[self.must_link_count..self.get_level(threshold)];
        build_clusters(self.nodes.len(), merges)
    }

    pub fn list_pages(&self, nodes: &[NodeIndex]) -> Vec<PageIndex> {
        nodes.iter().flat_map(|&node| &self.nodes[node].pages).copied().collect()
    }
}
