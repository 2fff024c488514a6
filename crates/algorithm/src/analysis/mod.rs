//! A method's result for one block, before and after a threshold is chosen.

mod cache;
mod corrections;
mod links;
mod person;
mod warnings;

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use cache::Descriptions;
use itertools::Itertools;
pub use links::{Link, Status};
use namesakes_core::text::words;
use namesakes_core::{Clustering, Collection, DocumentIndex, IndexVec, NodeIndex, PageIndex};
pub use person::{Member, NearMatch, Person};

use crate::documents::Documents;
use crate::features::{BlockFeatures, CorpusStatistics};
use crate::fit::{Details, Fit};
use crate::labels::{Dendrogram, LabelConstraints, Node};
use crate::linkage::merge::{Merge, build_clusters};
use crate::linkage::union_find::UnionFind;
use crate::note::Note;

/// A dendrogram over a collection's pages.
#[derive(Clone)]
pub struct Analysis {
    documents: Documents,
    corpus: CorpusStatistics,
    fit: Arc<Fit>,
    dendrogram: Arc<Dendrogram>,
    labels: Option<Arc<LabelConstraints>>,
    descriptions: Arc<Descriptions>,
}

impl Analysis {
    pub(crate) fn new(documents: Documents, corpus: CorpusStatistics, fit: Fit) -> Self {
        let dendrogram = Dendrogram::new(&documents, &fit.merges).into();
        Self {
            documents,
            corpus,
            fit: fit.into(),
            dendrogram,
            labels: None,
            descriptions: Arc::default(),
        }
    }

    /// The pages, and their name as given or guessed.
    pub fn collection(&self) -> &Collection {
        self.documents.collection()
    }

    /// Thresholds with the same level give the same clusters.
    pub fn level(&self, threshold: f64) -> usize {
        self.dendrogram.get_level(threshold)
    }

    /// The clusters alone, which is all that scoring needs. An empty page is a singleton.
    pub fn cut(&self, threshold: f64) -> Clustering {
        let list_pages = |nodes: &Vec<NodeIndex>| {
            self.dendrogram.list_pages(nodes).into_iter().map(PageIndex::index).collect()
        };
        Clustering::new(self.cut_nodes(threshold).iter().map(list_pages))
    }

    /// The people, largest first.
    pub fn people(&self, threshold: f64) -> Vec<Person> {
        let clusters = self.cut_nodes(threshold);
        let confidences = self.estimate_confidences(threshold);
        let rank = |member: &Member| self.collection().pages[member.page].rank.unwrap_or(u32::MAX);
        let confidence = |member: &Member| member.confidence.unwrap_or(0.0);
        let compare = |left: &Member, right: &Member| {
            rank(left).cmp(&rank(right)).then(confidence(right).total_cmp(&confidence(left)))
        };
        let describe_person = |(nodes, keywords): (&Vec<NodeIndex>, _)| {
            let members = nodes.iter().flat_map(|&node| {
                let (pages, confidence) = (&self.dendrogram.nodes[node].pages, confidences[node]);
                pages.iter().map(move |&page| Member { page, confidence })
            });
            let mut documents = select_documents(nodes, self.documents.len()).into_iter();
            let seed = documents.find_map(|document| self.documents.get_seed_label(document));
            Person {
                members: members.sorted_by(compare).collect(),
                keywords,
                seed: seed.map(Into::into),
                label: nodes.iter().find_map(|&node| self.dendrogram.nodes[node].person.clone()),
            }
        };
        let people = clusters.iter().zip(self.find_keywords(&clusters)).map(describe_person);
        people
            .filter(|person| !person.members.is_empty())
            .sorted_by_key(|person| Reverse(person.members.len()))
            .collect()
    }

    /// The whole sequence of merges. The term-entity method's last step is not among them.
    pub fn merges(&self) -> Vec<Merge<PageIndex>> {
        let nodes = &self.dendrogram.nodes;
        let copies = nodes.iter().flat_map(|node| node.pages.array_windows());
        let mut merges = copies.copied().map(Merge::new_forced).collect_vec();
        // For each root, a page of its cluster, if it has one yet.
        let mut first_pages: IndexVec<NodeIndex, _> =
            nodes.iter().map(|node| node.pages.first().copied()).collect();
        let mut sets = UnionFind::new(nodes.len());
        for &Merge { ends, height } in &self.dendrogram.merges {
            let [kept, absorbed] = sets.union(ends);
            match [first_pages[kept], first_pages[absorbed]] {
                [Some(left), Some(right)] if left != right => {
                    merges.push(Merge { ends: [left, right], height });
                }
                [left, right] => first_pages[kept] = left.or(right),
            }
        }
        merges
    }

    /// Facts about this run, such as its snippet source or how many seeds it found.
    #[cfg_attr(not(feature = "term-entity"), expect(unused_variables))]
    pub fn notes(&self, threshold: f64) -> Vec<(&'static str, Note)> {
        match &self.fit.details {
            #[cfg(feature = "term-entity")]
            Details::TermEntity(fit) => fit.list_notes(self.level(threshold)),
            Details::Seeded(counts) => counts.list_notes(),
            _ => Vec::new(),
        }
    }

    /// For each page, the phrases that the method took from it, or those with the highest weight.
    pub fn elements(&self) -> IndexVec<PageIndex, Vec<String>> {
        self.describe_pages(|document| match &self.fit.details {
            #[cfg(feature = "term-entity")]
            Details::TermEntity(fit) => fit.list_elements(document),
            _ => self.get_features().list_elements(self.documents.get_page(document), document),
        })
    }

    /// For each page, the phrases that it shares with the rest of its cluster and few others.
    pub fn evidence(&self, threshold: f64) -> IndexVec<PageIndex, Vec<String>> {
        let mut clusters =
            select_document_clusters(&self.cut_nodes(threshold), self.documents.result_count());
        clusters.retain(|documents| documents.len() > 1);
        let phrases = self.descriptions.evidence.get(&clusters, |clusters| {
            self.get_features().find_evidence(&self.documents.pages(), clusters)
        });
        let mut evidence = IndexVec::repeat(Vec::new(), self.collection().pages.len());
        for (&document, phrases) in clusters.iter().flatten().zip(phrases.iter().flatten()) {
            let pages = &self.dendrogram.nodes[NodeIndex::from(document)].pages;
            pages.iter().for_each(|&page| evidence[page] = phrases.clone());
        }
        evidence
    }

    /// For each page, the passage that says most about the person.
    pub fn excerpts(&self) -> IndexVec<PageIndex, String> {
        let (features, documents) = (self.get_features(), &self.documents);
        self.describe_pages(|document| features.get_excerpt(documents.get_page(document), document))
    }

    /// The bytes of each mention of the name in `text`, in order. Two may overlap.
    pub fn mentions(&self, text: &str) -> Vec<Range<usize>> {
        let words = words(text).collect_vec();
        let mentions = self.documents.name.find(&words).into_iter();
        let spans = mentions.filter(|mention| !mention.is_of_another(&words)).map(|it| it.words);
        spans.map(|span| words[span.start].start..words[span.end - 1].end()).collect()
    }

    fn get_features(&self) -> Arc<BlockFeatures> {
        self.documents.get_features(&self.corpus)
    }

    /// Seeds take part only in the methods that merge them.
    fn cut_nodes(&self, threshold: f64) -> Vec<Vec<NodeIndex>> {
        let Dendrogram { nodes, merges, .. } = &*self.dendrogram;
        let last_merged = merges.iter().flat_map(|merge| merge.ends).max();
        let size =
            self.documents.result_count().max(last_merged.map_or(0, |node| node.index() + 1));
        let mut clusters = build_clusters(size, &merges[..self.level(threshold)]);
        match &self.fit.details {
            #[cfg(feature = "term-entity")]
            Details::TermEntity(fit) => clusters = fit.finish_clusters(clusters),
            Details::Combined => clusters.push(clusters.concat()),
            _ => {}
        }
        let rest = nodes.indices().skip(size).filter(|&node| !nodes[node].pages.is_empty());
        clusters.extend(rest.map(|node| vec![node]));
        clusters
    }

    fn find_keywords(&self, clusters: &[Vec<NodeIndex>]) -> Vec<Vec<String>> {
        let clusters = select_document_clusters(clusters, self.documents.result_count());
        match &self.fit.details {
            #[cfg(feature = "term-entity")]
            Details::TermEntity(fit) => fit.find_keywords(&clusters),
            _ => self.descriptions.keywords.get(&clusters, |clusters| {
                self.get_features().find_keywords(&self.documents.pages(), clusters)
            }),
        }
    }

    /// The method estimates them for the clusters that it formed itself, before must-links.
    fn estimate_confidences(&self, threshold: f64) -> IndexVec<NodeIndex, Option<f64>> {
        let nodes = &self.dendrogram.nodes;
        let Details::Learned(fit) = &self.fit.details else {
            return IndexVec::repeat(None, nodes.len());
        };
        let subclusters = self.dendrogram.find_subclusters(threshold);
        let mut clusters = select_document_clusters(&subclusters, self.documents.result_count());
        clusters.retain(|documents| !documents.is_empty());
        let mut estimates = fit.estimate_confidences(&clusters).into_iter();
        let get_confidence = |node: &Node| node.has_must_link.then_some(1.0).or(estimates.next());
        nodes.iter().map(get_confidence).collect()
    }

    fn describe_pages<T: Clone + Default>(
        &self,
        describe: impl Fn(DocumentIndex) -> T,
    ) -> IndexVec<PageIndex, T> {
        let mut descriptions = IndexVec::repeat(T::default(), self.collection().pages.len());
        for (document, copies) in self.documents.copies.iter_enumerated() {
            copies.iter().for_each(|&page| descriptions[page] = describe(document));
        }
        descriptions
    }
}

/// Those of `nodes` that are among the first `document_count` documents.
fn select_documents(nodes: &[NodeIndex], document_count: usize) -> Vec<DocumentIndex> {
    let indices = nodes.iter().map(|node| node.index());
    indices.filter(|&index| index < document_count).map_into().collect()
}

fn select_document_clusters(
    clusters: &[Vec<NodeIndex>],
    document_count: usize,
) -> Vec<Vec<DocumentIndex>> {
    clusters.iter().map(|nodes| select_documents(nodes, document_count)).collect()
}
