//! Scores a block with the model of `cluster`, and links its rows under the prior.

use std::cmp::Reverse;
use std::iter::successors;

use itertools::Itertools;
use namesakes_algorithm::{Collection, Documents, Merge, Method, Resources};
use namesakes_core::{Label, Labels, Name, PageIndex};

use super::blocking::Block;
use super::clusters::Clusters;
use super::prior::apply_prior;
use super::resolver::Resolution;
use super::rows::Row;
use crate::error::{Error, Result};

/// A block whose prior alone gives a match this probability is not scored, unless it has a
/// constraint. That saves most of the time, and changes only the confidences.
const MIN_DECISIVE_PRIOR: f64 = 0.9;

/// A decision with a lower confidence is a question for the user. Hand-set.
const MIN_UNDOUBTED_CONFIDENCE: f64 = 0.9;

/// The model's output for one block.
#[derive(Default)]
pub struct BlockScores {
    /// Those under which the block was scored. `None` if it was not.
    constraints: Option<Labels>,
    /// Between rows, best first.
    pub merges: Vec<Merge<usize>>,
}

/// A close decision to merge two clusters, or to leave them apart.
pub struct Doubt {
    /// The rows of the smaller cluster, in ascending order.
    pub rows: Vec<usize>,
    /// A row of the larger cluster.
    pub other: usize,
    /// That the two are one person.
    pub probability: f64,
}

impl BlockScores {
    /// Scores `block`, unless its constraints are those of the last call.
    pub fn update(
        &mut self,
        block: &Block,
        rows: &[Row],
        clusters: &Clusters,
        threshold: f64,
        resources: &Resources,
    ) -> Result<()> {
        let representatives = list_representatives(block, clusters);
        let is_decided = apply_prior(0.0, block.namesake_count)
            >= threshold.max(MIN_DECISIVE_PRIOR)
            && clusters.can_unite_all(&representatives);
        if representatives.len() == 1 || is_decided {
            *self = Self::default();
            return Ok(());
        }
        let constraints = convert_constraints(block, rows, clusters);
        if self.constraints.as_ref() != Some(&constraints) {
            self.merges = score_block(block, rows, &constraints, resources)?;
            self.constraints = Some(constraints);
        }
        Ok(())
    }
}

fn score_block(
    block: &Block,
    rows: &[Row],
    labels: &Labels,
    resources: &Resources,
) -> Result<Vec<Merge<usize>>> {
    let name = Name::parse(block.name);
    let pages = block.members.iter().map(|member| rows[member.row].to_page(block.name, &name));
    let documents = Documents::new(Collection::new(block.name, pages.collect()));
    let method = Method::default();
    let merges = method.analyse(&documents, resources).and_then(|analysis| {
        if labels.all().is_empty() {
            return Ok(analysis.merges());
        }
        // Labels cut the dendrogram at the method's threshold, but the prior lifts weaker merges.
        let mut merges = analysis.with_labels(labels, method.threshold())?.merges();
        let unlabelled = anchor_merges(analysis.merges(), block.members.len());
        merges.extend(unlabelled.filter(|merge| merge.height < method.threshold()));
        Ok(merges)
    });
    let merges = merges.map_err(|error| Error::Block(block.name.into(), error))?;
    let convert_merge = |Merge { ends, height }: Merge<PageIndex>| Merge {
        ends: ends.map(|page| block.members[page.index()].row),
        height,
    };
    Ok(merges.into_iter().map(convert_merge).collect())
}

/// Moves each end to the root of its side under union by size. If a label takes a few pages out of
/// a side, its later merges then stay with the rest.
fn anchor_merges(
    merges: Vec<Merge<PageIndex>>,
    page_count: usize,
) -> impl Iterator<Item = Merge<PageIndex>> {
    let (mut parents, mut sizes) = (vec![None; page_count], vec![1; page_count]);
    merges.into_iter().map(move |Merge { ends, height }| {
        let find_root =
            |end| successors(Some(end), |page: &PageIndex| parents[page.index()]).last();
        let mut ends = ends.map(|end| find_root(end).unwrap_or(end));
        ends.sort_by_key(|end| Reverse(sizes[end.index()]));
        parents[ends[1].index()] = Some(ends[0]);
        sizes[ends[0].index()] += sizes[ends[1].index()];
        Merge { ends, height }
    })
}

/// One row of each cluster in `block`, the largest cluster's first.
fn list_representatives(block: &Block, clusters: &Clusters) -> Vec<usize> {
    let rows = block.members.iter().map(|member| member.row);
    let rows = rows.unique_by(|&row| clusters.get_index(row));
    rows.sorted_by_key(|&row| Reverse(clusters.get(row).rows.len())).collect()
}

/// The ORCIDs and the user's labels as labels for the model, so that similar rows follow them.
fn convert_constraints(block: &Block, rows: &[Row], clusters: &Clusters) -> Labels {
    let mut labels = Vec::new();
    let mut labelled_rows: Vec<usize> = Vec::new();
    let members = block.members.iter().map(|member| member.row);
    let members = members.sorted_by_key(|&row| clusters.get_index(row)).collect_vec();
    for group in
        members.chunk_by(|&left, &right| clusters.get_index(left) == clusters.get_index(right))
    {
        let (first, cluster) = (group[0], clusters.get(group[0]));
        let pair_with_first = |row: usize, is_same| {
            Label::pair(rows[row].format_id(), rows[first].format_id(), Some(is_same))
        };
        if !cluster.orcids.is_empty() {
            let person = clusters.get_index(first).to_string();
            labels.extend(group.iter().map(|&row| Label::person(rows[row].format_id(), &person)));
        } else {
            labels.extend(group[1..].iter().map(|&row| pair_with_first(row, true)));
        }
        if cluster.label.is_some() || !cluster.denials.is_empty() {
            let others =
                labelled_rows.iter().filter(|&&row| cluster.has_cannot_link(clusters.get(row)));
            labels.extend(others.map(|&row| pair_with_first(row, false)));
            labelled_rows.push(first);
        }
    }
    Labels::new(labels).expect("the clusters are disjoint")
}

/// Applies the `merges` of `block` that reach `threshold`. A row's confidence is the probability
/// of the closest decision about it: a merge that moved it, or one that left it apart.
pub fn link_block(
    block: &Block,
    merges: &[Merge<usize>],
    threshold: f64,
    Resolution { clusters, confidences, doubts }: &mut Resolution,
) {
    let mut decide = |clusters: &mut Clusters, ends: [usize; 2], height: f64| {
        if clusters.get_index(ends[0]) == clusters.get_index(ends[1]) || !clusters.can_unite(ends) {
            return false;
        }
        let probability = apply_prior(height, block.namesake_count);
        let is_match = probability >= threshold;
        let sides = ends.map(|row| &clusters.get(row).rows);
        let smaller_sides =
            sides.iter().filter(|it| it.len() <= sides[0].len().min(sides[1].len()));
        let confidence = if is_match { probability } else { 1.0 - probability };
        for &row in smaller_sides.copied().flatten() {
            confidences[row] = confidences[row].min(confidence);
        }
        if confidence < MIN_UNDOUBTED_CONFIDENCE {
            let larger = usize::from(sides[0].len() < sides[1].len());
            let rows = sides[1 - larger].iter().copied().sorted().collect();
            doubts.push(Doubt { rows, other: ends[larger], probability });
        }
        if is_match {
            clusters.unite(ends);
        }
        is_match
    };
    for merge in merges {
        decide(clusters, merge.ends, merge.height);
    }
    if apply_prior(0.0, block.namesake_count) >= threshold {
        // The name is evidence enough, so each cluster joins the largest that it can.
        let mut kept = Vec::new();
        for row in list_representatives(block, clusters) {
            if !kept.iter().any(|&other| decide(clusters, [other, row], 0.0)) {
                kept.push(row);
            }
        }
    }
}
