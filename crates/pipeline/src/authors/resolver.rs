//! From papers to the clusters of their authorships.

use itertools::Itertools;
use namesakes_algorithm::{Method, Model, Resources};
use namesakes_core::Labels;
use namesakes_input::bibliography::Paper;
use rayon::prelude::*;

use super::blocking::{Block, build_blocks};
use super::clusters::Clusters;
use super::linkage::{BlockScores, Doubt, link_block};
use super::rows::{Row, Spelling, list_rows, list_spellings};
use crate::error::{Error, Result};
use crate::reporter::{CancellationToken, Event, Reporter};
use crate::warning::Warning;

/// Decides which authorships are one person's.
pub struct AuthorResolver {
    /// They refer to authorships as `paper_id/position`, and override ORCIDs.
    pub labels: Labels,
    /// The minimum probability, after the prior for the name, at which two clusters merge.
    pub threshold: f64,
    /// The model of the learned method.
    pub model: Model,
}

/// The result for one authorship.
#[derive(Clone, Debug, PartialEq)]
pub struct Assignment {
    /// The same number for all the authorships of one person.
    pub cluster: usize,
    /// The probability of the closest decision that put the authorship in its cluster.
    pub confidence: f64,
    /// What the labels call the person.
    pub label: Option<String>,
}

/// The part of a resolution that does not depend on the labels.
pub(crate) struct BlockedRows<'a> {
    pub rows: &'a [Row<'a>],
    pub spellings: &'a [Spelling],
    pub blocks: Vec<Block<'a>>,
}

/// The clusters under one set of labels.
pub(crate) struct Resolution<'a> {
    pub clusters: Clusters<'a>,
    /// For each row.
    pub confidences: Vec<f64>,
    pub doubts: Vec<Doubt>,
}

impl Default for AuthorResolver {
    fn default() -> Self {
        let threshold = Method::default().threshold();
        Self { labels: Labels::default(), threshold, model: Model::default() }
    }
}

impl<'a> BlockedRows<'a> {
    pub fn new(rows: &'a [Row<'a>], spellings: &'a [Spelling]) -> Self {
        Self { rows, spellings, blocks: build_blocks(rows, spellings) }
    }
}

impl AuthorResolver {
    /// An assignment for each authorship, in order of paper and position. It runs on the current
    /// rayon pool.
    pub fn resolve(
        &self,
        papers: &[Paper],
        reporter: &Reporter,
        cancellation: &CancellationToken,
    ) -> Result<Vec<Assignment>> {
        let rows = list_rows(papers);
        let spellings = list_spellings(&rows);
        let input = BlockedRows::new(&rows, &spellings);
        let Resolution { clusters, confidences, .. } =
            self.resolve_blocks(&input, &mut Vec::new(), reporter, cancellation)?;
        let create_assignment = |(row, confidence)| Assignment {
            cluster: clusters.get_index(row),
            confidence,
            label: clusters.get(row).label.map(Into::into),
        };
        Ok(confidences.into_iter().enumerate().map(create_assignment).collect())
    }

    /// `cache` starts empty. A later call with it rescores only the blocks whose labels differ.
    pub(crate) fn resolve_blocks<'a>(
        &'a self,
        BlockedRows { rows, blocks, .. }: &BlockedRows<'a>,
        cache: &mut Vec<BlockScores>,
        reporter: &Reporter,
        cancellation: &CancellationToken,
    ) -> Result<Resolution<'a>> {
        let clusters = Clusters::new(rows, blocks, &self.labels);
        if !clusters.missing_ids.is_empty() {
            let ids = clusters.missing_ids.iter().map(|id| format!("{id:?}")).collect_vec();
            let ids = namesakes_input::examples(&ids);
            let text = format!("labels refer to authorships that are not in the input: {ids}");
            reporter.warn(Warning::Input(text.into()));
        }

        let resources = Resources { model: self.model.clone(), ..Resources::default() };
        let score_block = |(block, scores): (&Block, &mut BlockScores)| {
            if cancellation.is_cancelled() {
                return Err(Error::Cancelled);
            }
            let result = scores.update(block, rows, &clusters, self.threshold, &resources);
            reporter.report(Event::BlockFinished);
            result
        };
        cache.resize_with(blocks.len(), BlockScores::default);
        reporter.report(Event::Started { block_count: blocks.len() });
        let result = blocks.par_iter().zip(&mut *cache).try_for_each(score_block);
        reporter.report(Event::Finished);
        result?;

        let mut resolution =
            Resolution { confidences: vec![1.0; rows.len()], doubts: Vec::new(), clusters };
        for (block, scores) in blocks.iter().zip(cache) {
            link_block(block, &scores.merges, self.threshold, &mut resolution);
        }
        Ok(resolution)
    }
}
