//! Compares a new run of an experiment with the recorded one, by their numbers.

use std::path::Path;

use anyhow::{Context, Result};
use itertools::{Itertools, chain};
use namesakes_core::Measure;
use namesakes_input::unguard_cell;

use super::definition::Experiment;
use super::directory::read_results;
use super::drift::{Rows, TOLERANCE};
use super::measured::{Measured, SkippedRun};
use super::rows::ORACLE_SUFFIX;
use super::run::RunOptions;
use super::session::Session;
use crate::console::count;
use crate::record::Record;
use crate::result_table::CsvRow;

/// More lines of one kind than this say nothing new.
const MAX_LINES: usize = 20;

/// What is rerun, and what counts as a failure.
#[derive(Default)]
pub struct Rules {
    /// With one, counts and text are not compared, since they move whenever a score does.
    pub tolerance: Option<f64>,
    /// Whether only a fall in a mean fails.
    pub no_worse: bool,
    /// The measures whose means are shown, and compared by `no_worse`.
    pub measures: Vec<Measure>,
    /// Whether runs that need training are rerun even if their inputs are unchanged.
    pub retrain: bool,
}

#[derive(Default)]
pub struct Comparison {
    /// How the means moved.
    pub means: Vec<String>,
    pub problems: Vec<String>,
    /// Failures of a `[[gate]]`, which recording the results again does not fix.
    pub gate_failures: Vec<String>,
    /// What was skipped, and differences that fail nothing but may explain those that do.
    pub notes: Vec<String>,
}

impl Comparison {
    pub fn has_failed(&self) -> bool {
        !self.problems.is_empty() || !self.gate_failures.is_empty()
    }
}

/// Reruns an experiment, and compares it with its record in `directory`.
pub fn compare(
    session: &mut Session,
    experiment: &Experiment,
    directory: &Path,
    rules: &Rules,
) -> Result<Comparison> {
    let mut recorded = read_results(directory)?;
    recorded.provenance.require_installed(&session.store)?;
    let mut options =
        RunOptions { excluded: recorded.provenance.not_installed.clone(), ..RunOptions::default() };
    // Rows that were edited after the run would otherwise pass unchecked.
    if !rules.retrain && recorded.provenance.matches_tables(&recorded.tables) {
        options.training_digests = recorded.provenance.training.clone();
    }
    let mut actual = session.run_with(experiment, &options)?;
    copy_skipped_rows(&recorded, &mut actual)?;
    let mut comparison = Comparison {
        problems: actual.failures.clone(),
        gate_failures: experiment.layout.check_gates(&actual.read_frames(experiment)?)?,
        notes: chain!(
            describe_skipped(&actual.skipped),
            recorded.provenance.list_differences(&actual.provenance)
        )
        .collect(),
        ..Comparison::default()
    };
    if recorded.tables.contains_key(Record::SCORES) != actual.tables.contains_key(Record::SCORES) {
        comparison.problems.push("only one of the record and the new run has scores".into());
    }

    for (name, expected) in &mut recorded.tables {
        let Some(table) = actual.tables.get(name) else { continue };
        expected.schema = table.schema.clone();
        if name == Record::TIMES {
            continue;
        }
        let rows = Rows::pair(expected, table).with_context(|| format!("{name}.csv"))?;
        let mut problems = Vec::new();
        if name == Record::SCORES {
            problems = rows.list_new_missing_rows();
            let tolerance = rules.tolerance.unwrap_or(TOLERANCE);
            for change in rows.changes_in_means(&rules.measures) {
                if rules.no_worse && change.is_worse(tolerance) {
                    problems.push(format!("worse: {change}"));
                } else {
                    comparison.means.push(change.to_string());
                }
            }
        }
        if !rules.no_worse {
            problems.extend(rows.differences(rules.tolerance));
        }
        comparison
            .problems
            .extend(truncate_lines(problems).iter().map(|line| format!("{name}.csv: {line}")));
    }
    comparison.means = truncate_lines(comparison.means);

    // The page is built from the recorded rows, so that drift within the tolerance moves no digit.
    actual.tables.extend(recorded.tables);
    let page = std::fs::read_to_string(directory.join("README.md")).ok();
    match actual.build_report(experiment) {
        Ok(report) if page.as_ref() == report.files.get("README.md") => {}
        Ok(_) => comparison
            .notes
            .push("its tables would now be drawn otherwise; `run` redraws them".into()),
        Err(error) => {
            comparison.notes.push(format!("the recorded rows do not give the tables: {error:#}"))
        }
    }
    Ok(comparison)
}

/// Completes `actual` with the recorded rows of the runs that it skipped.
fn copy_skipped_rows(recorded: &Measured, actual: &mut Measured) -> Result<()> {
    let is_skipped = |row: &CsvRow| {
        let [method, corpus] =
            ["method", "corpus"].map(|column| row.get(column).map(|cell| unguard_cell(cell)));
        let labels = [method, method.and_then(|method| method.strip_suffix(ORACLE_SUFFIX))];
        actual
            .skipped
            .iter()
            .any(|run| labels.contains(&Some(&run.method)) && corpus == run.corpus.as_deref())
    };
    for (name, table) in &recorded.tables {
        let mut rows = table.read_rows()?.into_iter().filter(is_skipped).collect_vec();
        if !rows.is_empty() {
            if let Some(rerun) = actual.tables.get(name) {
                rows.extend(rerun.read_rows()?);
            }
            actual.tables.insert(name.clone(), table.with_rows(&rows)?);
        }
    }
    Ok(())
}

/// A line for each method.
fn describe_skipped(skipped: &[SkippedRun]) -> Vec<String> {
    let describe_method = |method: &String| {
        let runs = skipped.iter().filter(|run| run.method == *method);
        let corpora = runs.filter_map(|run| run.corpus.as_ref()).join(", ");
        format!("skipped, as it needs training and its inputs are unchanged: {method} on {corpora}")
    };
    skipped
        .iter()
        .filter(|run| run.corpus.is_some())
        .map(|run| &run.method)
        .unique()
        .map(describe_method)
        .collect()
}

fn truncate_lines(mut lines: Vec<String>) -> Vec<String> {
    if lines.len() > MAX_LINES {
        let omitted_count = lines.split_off(MAX_LINES).len();
        lines.push(format!("and {}", count(omitted_count, "more line", "more lines")));
    }
    lines
}

#[cfg(test)]
mod tests;
