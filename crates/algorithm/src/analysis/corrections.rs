//! The part of an analysis that serves a user who corrects it.

use std::cmp::Reverse;

use namesakes_core::{Labels, NodeIndex, PageIndex};
use rustc_hash::FxHashSet;

use super::Analysis;
use crate::error::{Error, Result};
use crate::fit::Details;
use crate::labels::offset::{fit_odds_factor, recalibrate_merges};
use crate::labels::questions::{Question, compute_centralities, find_sides, rank_questions};
use crate::labels::{Dendrogram, LabelConstraints, apply_labels, extend_dendrogram};
use crate::linkage::pair::PairScores;

impl Analysis {
    /// The analysis to cut at `threshold` under `labels`, in place of any that this one has. They
    /// change only the clusters of the pages that they name, and may name a page that is not there.
    ///
    /// ```
    /// use namesakes_algorithm::{Collection, Documents, Label, Labels, Method, Page, Resources};
    ///
    /// let pages = vec![Page::new("a", "Jim Clark won at Monza."), Page::new("b", "Jim Clark farms.")];
    /// let documents = Documents::new(Collection::new("Jim Clark", pages));
    /// let analysis = Method::default().analyse(&documents, &Resources::default())?;
    /// let labels = Labels::new(vec![Label::person("a", "Driver"), Label::pair("b", "a", Some(true))])?;
    /// let people = analysis.with_labels(&labels, 0.5)?.people(0.5);
    /// assert_eq!((people.len(), people[0].label.as_deref()), (1, Some("Driver")));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_labels(&self, labels: &Labels, threshold: f64) -> Result<Self> {
        let scores = self.get_scores()?;
        let mut dendrogram = Dendrogram::new(&self.documents, &self.fit.merges);
        let labels = (!labels.all().is_empty())
            .then(|| LabelConstraints::new(&self.documents, &mut dendrogram.nodes, labels));
        if let Some(labels) = &labels {
            dendrogram = apply_labels(dendrogram, scores, labels, threshold);
        }
        Ok(Self { dendrogram: dendrogram.into(), labels: labels.map(Into::into), ..self.clone() })
    }

    /// Up to `count` questions that the labels leave open, the most useful first.
    pub fn questions(&self, threshold: f64, count: usize) -> Result<Vec<Question>> {
        let scores = self.get_scores()?;
        let Some(labels) = &self.labels else {
            return Ok(rank_questions(&self.dendrogram, scores, threshold, count));
        };
        let mut dendrogram = extend_dendrogram(&self.dendrogram, scores, labels, threshold);
        // Only the learned method's heights are probabilities.
        if let Details::Learned(_) = self.fit.details {
            let factor = fit_odds_factor(dendrogram.nodes.len(), &self.fit.merges, &labels.answers);
            recalibrate_merges(&mut dendrogram.merges, factor, threshold);
        }
        Ok(rank_questions(&dendrogram, scores, threshold, count))
    }

    /// The pages for labels to name when they mean all of `pages`: the most central one of each
    /// cluster that the method formed among them, the largest cluster's first.
    pub fn representatives(&self, pages: &[PageIndex], threshold: f64) -> Result<Vec<PageIndex>> {
        let (nodes, selected) = (&self.dendrogram.nodes, FxHashSet::from_iter(pages));
        let subclusters = self.find_subclusters_among(pages, threshold);
        let centralities = compute_centralities(nodes.len(), self.get_scores()?, &subclusters);
        let find_medoid = |subcluster: &Vec<NodeIndex>| {
            let medoid = subcluster
                .iter()
                .min_by(|&&left, &&right| centralities[right].total_cmp(&centralities[left]))?;
            nodes[*medoid].pages.iter().copied().find(|page| selected.contains(page))
        };
        Ok(subclusters.iter().filter_map(find_medoid).collect())
    }

    /// Of one person's `pages`, those with the weakest link to the rest: the smallest cluster that
    /// only labels have joined, or else the smaller side of the last merge.
    pub fn find_weakest_subcluster(&self, pages: &[PageIndex], threshold: f64) -> Vec<PageIndex> {
        let dendrogram = &*self.dendrogram;
        match &self.find_subclusters_among(pages, threshold)[..] {
            [] => Vec::new(),
            [only] => {
                let is_inside = |node: &NodeIndex| only.binary_search(node).is_ok();
                let start = dendrogram.must_link_count;
                let mut steps = (start..self.level(threshold)).rev();
                let last = steps.find(|&step| dendrogram.merges[step].ends.iter().any(is_inside));
                last.map(|step| dendrogram.list_pages(&find_sides(dendrogram, start, step)[0]))
                    .filter(|side| (1..pages.len()).contains(&side.len()))
                    .unwrap_or(pages[pages.len() - 1..].into())
            }
            [.., smallest] => dendrogram.list_pages(smallest),
        }
    }

    /// The nodes that hold any of `pages`, by the method's own clusters, the largest first.
    fn find_subclusters_among(&self, pages: &[PageIndex], threshold: f64) -> Vec<Vec<NodeIndex>> {
        let (nodes, selected) = (&self.dendrogram.nodes, FxHashSet::from_iter(pages));
        let mut subclusters = self.dendrogram.find_subclusters(threshold);
        for subcluster in &mut subclusters {
            subcluster.retain(|&node| nodes[node].pages.iter().any(|page| selected.contains(page)));
        }
        subclusters.retain(|subcluster| !subcluster.is_empty());
        subclusters.sort_by_key(|subcluster| Reverse(subcluster.len()));
        subclusters
    }

    fn get_scores(&self) -> Result<&PairScores> {
        self.fit.get_scores().ok_or(Error::LabelsNotTaken)
    }
}
