//! The pairs of an authorship and a person that a user has answered, or should.

use std::cmp::Reverse;

use itertools::Itertools;
use namesakes_core::{Label, Labels, Subject};
use rustc_hash::FxHashMap;

use super::evidence::Evidence;
use super::linkage::Doubt;
use super::resolver::{BlockedRows, Resolution};

/// After this many rejections, an authorship is offered only to people that the model proposes.
const MAX_REJECTIONS: usize = 3;

/// Whether `row` is the authorship of the person of `other`.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub row: usize,
    /// The row that the answer's label compares `row` with.
    pub other: usize,
    /// The decision that raised the question, if one did.
    pub doubt: Option<&'a Doubt>,
    /// The `same` of the user's label, if there is a label.
    pub answer: Option<Option<bool>>,
}

/// The answered questions, and then the open ones, with at most one for a row and a person.
pub fn list_questions<'a>(
    input: &BlockedRows,
    resolution: &'a Resolution,
    labels: &Labels,
    evidence: &Evidence,
) -> Vec<Question<'a>> {
    let answered = list_answered(input, labels);
    let answers = answered.iter().map(|it| (it.row, it.answer.flatten())).into_group_map();
    let convert_doubt = |doubt: &'a Doubt| {
        // A row that the user has begun with stands for its side until it is settled.
        let row = doubt.rows.iter().min_by_key(|&row| (!answers.contains_key(row), row))?;
        let other = resolution.select_reference(doubt.other, &doubt.rows)?;
        Some(Question { row: *row, other, doubt: Some(doubt), answer: None })
    };
    let doubtful = resolution.doubts.iter().filter_map(convert_doubt).collect_vec();
    let is_unplaced = |row: &usize| {
        answers[row].len() < MAX_REJECTIONS
            && answers[row].iter().all(|&same| same == Some(false))
            && doubtful.iter().all(|question| question.row != *row)
    };
    let unplaced = answered.iter().map(|question| question.row).unique().filter(is_unplaced);
    let next = unplaced.filter_map(|row| find_next_candidate(row, input, resolution, evidence));
    let get_key = |it: &Question| (it.row, resolution.clusters.get_index(it.other));
    answered.iter().chain(&doubtful).copied().chain(next).unique_by(get_key).collect()
}

fn list_answered<'a>(input: &BlockedRows, labels: &Labels) -> Vec<Question<'a>> {
    if labels.all().is_empty() {
        return Vec::new();
    }
    let rows: FxHashMap<_, usize> = input.rows.iter().map(|row| row.format_id()).zip(0..).collect();
    let convert_label = |Label { page, other, same }: &Label| {
        let Subject::Page(other) = other else { return None };
        let (row, other) = (*rows.get(page)?, *rows.get(other)?);
        Some(Question { row, other, doubt: None, answer: Some(*same) })
    };
    labels.all().iter().filter_map(convert_label).collect()
}

/// The person in the block of `row` who shares most with it, of those that no constraint excludes.
fn find_next_candidate<'a>(
    row: usize,
    input: &BlockedRows,
    resolution: &Resolution,
    evidence: &Evidence,
) -> Option<Question<'a>> {
    let clusters = &resolution.clusters;
    let block = input.blocks.iter().find(|it| it.members.iter().any(|member| member.row == row))?;
    let others = block.members.iter().map(|member| member.row);
    let others = others.unique_by(|&other| clusters.get_index(other));
    // A cluster shares its papers with itself, so this excludes the person of `row` too.
    let best = others.filter(|&other| clusters.can_unite([row, other])).min_by_key(|&other| {
        let rows = &clusters.get(other).rows;
        Reverse((evidence.list_shared_values(row, rows).len(), rows.len()))
    })?;
    Some(Question {
        row,
        other: resolution.select_reference(best, &[])?,
        doubt: None,
        answer: None,
    })
}

impl Resolution<'_> {
    /// The most confident row of the person of `member` that is not in the sorted `excluded`. A label
    /// on a doubtful row could follow that row to another person.
    pub(super) fn select_reference(&self, member: usize, excluded: &[usize]) -> Option<usize> {
        let rows = self.clusters.get(member).rows.iter().copied();
        rows.filter(|row| excluded.binary_search(row).is_err()).max_by(|&left, &right| {
            self.confidences[left].total_cmp(&self.confidences[right]).then(right.cmp(&left))
        })
    }
}
