//! Translates labels into constraints on dendrogram nodes.

use itertools::Itertools;
use namesakes_core::{IndexVec, Label, Labels, NodeIndex, PageIndex, Subject};
use rustc_hash::FxHashMap;

use super::dendrogram::Node;
use super::doubts::Denial;
use super::offset::Answer;
use crate::documents::Documents;
use crate::linkage::constraints::{Constraints, Identities};

/// What labels and seeds require of the clusters.
pub struct LabelConstraints {
    pub constraints: Constraints<NodeIndex>,
    pub denials: Vec<Denial>,
    pub answers: Vec<Answer>,
}

struct Builder<'a> {
    documents: &'a Documents,
    nodes: &'a mut IndexVec<NodeIndex, Node>,
    constraints: Constraints<NodeIndex>,
    /// For each id, its page and the node that it had without labels.
    pages: FxHashMap<&'a str, (PageIndex, NodeIndex)>,
    subjects: FxHashMap<Subject, NodeIndex>,
    /// Each copy that got a node of its own, with the node that it left.
    copies: Vec<[NodeIndex; 2]>,
    answers: Vec<Answer>,
}

impl LabelConstraints {
    /// Also adds to `nodes` one for each subject of `labels` that has none of its own.
    pub fn new(
        documents: &Documents,
        nodes: &mut IndexVec<NodeIndex, Node>,
        labels: &Labels,
    ) -> Self {
        let mut pages = FxHashMap::default();
        for (node, Node { pages: copies, .. }) in nodes.iter_enumerated() {
            let get_id = |page: PageIndex| documents.collection().pages[page].id.as_str();
            pages.extend(copies.iter().map(|&page| (get_id(page), (page, node))));
        }
        let constraints = Constraints::from_seeds(&documents.seeds);
        let (subjects, copies, answers) = Default::default();
        let mut builder =
            Builder { documents, nodes, constraints, pages, subjects, copies, answers };
        let denials = builder.add_labels(labels);
        builder.link_copies();
        Self { constraints: builder.constraints, denials, answers: builder.answers }
    }
}

impl Builder<'_> {
    fn add_labels(&mut self, labels: &Labels) -> Vec<Denial> {
        let mut cannot_links = Vec::new();
        for label in labels.all() {
            let ends @ [left, right] = label.ends().map(|subject| self.resolve_subject(subject));
            match label.same {
                Some(true) => self.constraints.must_links.push(ends),
                Some(false) => cannot_links.push(ends),
                None => {
                    self.nodes[left].unsure_of.push(right);
                    self.nodes[right].unsure_of.push(left);
                }
            }
            if let (Subject::Page(_), Some(same)) = (&label.other, label.same) {
                self.answers.push(Answer { ends, same });
            }
            for end in ends {
                self.nodes[end].has_must_link |= label.same == Some(true);
                self.nodes[end].is_answered |= label.same.is_some();
            }
        }
        let people = self.nodes.iter().positions(|node| node.person.is_some());
        self.constraints.cannot_links.extend(cannot_links.iter().map(Vec::from));
        self.constraints.cannot_links.push(people.map_into().collect());

        let must_links = self.constraints.must_links.iter();
        let linked_pages = must_links.map(|&[page, other]| (other, page)).into_group_map();
        let create_denial = |[page, other]: [NodeIndex; 2]| {
            let person_pages =
                linked_pages.get(&other).filter(|_| self.nodes[other].person.is_some());
            Denial { page, others: person_pages.cloned().unwrap_or(vec![other]) }
        };
        cannot_links.into_iter().map(create_denial).collect()
    }

    fn resolve_subject(&mut self, subject: Subject) -> NodeIndex {
        if let Some(&node) = self.subjects.get(&subject) {
            return node;
        }
        let node = match &subject {
            Subject::Page(id) => self.resolve_page(id),
            Subject::Person(label) => self.resolve_person(label),
        };
        self.subjects.insert(subject, node);
        node
    }

    fn resolve_page(&mut self, id: &str) -> NodeIndex {
        let Some(&(page, shared_node)) = self.pages.get(id) else {
            let seed =
                id.strip_prefix(Label::SEED_ID_PREFIX).and_then(|label| self.find_seed(label));
            // A page that is not in the input still links the labels that name it.
            return seed.unwrap_or_else(|| self.nodes.push(Node::default()));
        };
        if self.nodes[shared_node].pages.len() == 1 {
            return shared_node;
        }
        self.nodes[shared_node].pages.retain(|&other| other != page);
        let node = self.nodes.push(Node::from_pages(vec![page]));
        self.copies.push([node, shared_node]);
        node
    }

    /// A label that is a seed's means that seed's person.
    fn resolve_person(&mut self, label: &str) -> NodeIndex {
        let node = self.nodes.push(Node { person: Some(label.into()), ..Node::default() });
        self.constraints.must_links.extend(self.find_seed(label).map(|seed| [seed, node]));
        node
    }

    fn find_seed(&self, label: &str) -> Option<NodeIndex> {
        let mut seeds = self.documents.seeds.iter().map(|seed| seed[0]);
        seeds.find(|&seed| self.documents.get_seed_label(seed) == Some(label)).map(Into::into)
    }

    /// Copies of a page stay in one cluster, unless labels separate them.
    fn link_copies(&mut self) {
        let mut identities = Identities::new(self.nodes.len(), &self.constraints);
        for &copies in &self.copies {
            if !identities.has_cannot_link(copies) {
                identities.union(copies);
                self.constraints.must_links.push(copies);
            }
        }
    }
}
