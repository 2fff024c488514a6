//! Picks a point of a grid.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use namesakes_core::Measure;

use super::entry::{Choice, Entry};
use super::loaded::Loaded;
use super::trial::Trial;

/// Means that differ by less are equal.
const TIE: f64 = 1e-9;

/// A grid's results on one corpus.
#[derive(Clone)]
pub struct Tried {
    pub corpus: Arc<Loaded>,
    /// For the position of each name that was tried, the trial of each point.
    pub trials: BTreeMap<usize, Vec<Trial>>,
}

impl Tried {
    /// A line for each distinct reason, since a command fails on all blocks at once.
    pub fn describe_failures(&self, entry: &Entry) -> Vec<String> {
        let mut failures = BTreeMap::<&str, Vec<(usize, usize)>>::new();
        for (&block, trials) in &self.trials {
            for (point, trial) in trials.iter().enumerate() {
                if let Some(reason) = trial.get_failure() {
                    failures.entry(reason).or_default().push((block, point));
                }
            }
        }
        let describe = |(reason, runs): (&str, Vec<(usize, usize)>)| {
            let (block, point) = runs[0];
            let name = &self.corpus.cases[block].collection.name;
            let settings =
                entry.grid[point].iter().map(|(key, value)| format!(", {key} = {value}")).join("");
            let others = if runs.len() > 1 {
                format!(" (and {} more)", runs.len() - 1)
            } else {
                String::new()
            };
            format!(
                "{} on {}, {name}{settings}{others}: {reason}",
                entry.label,
                self.corpus.subject.id()
            )
        };
        failures.into_iter().map(describe).collect()
    }

    /// A warning about the grid point whose output omits the most gold-labelled pages.
    pub fn describe_missing_rows(&self, entry: &Entry) -> Option<String> {
        let count_rows = |point: usize| {
            let scores = self.trials.values().filter_map(|trials| trials[point].scores);
            scores.fold((0, 0), |(missing, total), scores| {
                (missing + scores.missing, total + scores.pages)
            })
        };
        let (missing, total) = (0..entry.grid.len()).map(count_rows).max()?;
        (missing > 0).then(|| {
            format!(
                "{} on {}: {missing} of {total} rows are missing from the output; those of each name are scored as one cluster",
                entry.label,
                self.corpus.subject.id()
            )
        })
    }
}

/// What is reported for one fold of a corpus.
pub struct Chosen {
    pub points: Vec<usize>,
    /// Whether the fold's own key had a say.
    pub is_oracle: bool,
}

/// For each point, the mean over corpora of the mean over the names whose family and fold pass
/// `keep`. A point that failed anywhere has none. Without any name, the curve is empty.
pub fn curve(
    corpora: &[Tried],
    measure: Measure,
    points: usize,
    keep: impl Fn(&str, usize) -> bool,
) -> Vec<Option<f64>> {
    let mut kept = Vec::new();
    for Tried { corpus, trials } in corpora {
        let is_kept = |name: usize| keep(corpus.subject.family(), corpus.cases[name].fold);
        let names = trials.iter().filter(|(name, _)| is_kept(**name)).collect_vec();
        if !names.is_empty() {
            kept.push(names);
        }
    }
    let overall = |point: usize| {
        let mut total = 0.0;
        for names in &kept {
            let values = names.iter().map(|(_, trials)| Some(trials[point].scores?.get(measure)));
            total += values.sum::<Option<f64>>()? / names.len() as f64;
        }
        Some(total / kept.len() as f64)
    };
    if kept.is_empty() { Vec::new() } else { (0..points).map(overall).collect() }
}

/// Tuning leaves out `fold` of the corpus, and of every corpus that shares its names.
pub fn choose(entry: &Entry, tried: &Tried, fold: usize, development: &[Tried]) -> Chosen {
    let points = entry.grid.len();
    let (curve, is_oracle, span) = match entry.choice {
        Choice::All => return Chosen { points: (0..points).collect(), is_oracle: false },
        Choice::Oracle(measure) => {
            (curve(std::slice::from_ref(tried), measure, points, |_, _| true), true, points)
        }
        Choice::Tuned { measure, threshold_only, .. } => {
            let own = (tried.corpus.subject.family(), fold);
            let others = curve(development, measure, points, |family, fold| (family, fold) != own);
            let span = if threshold_only { entry.count_thresholds() } else { points };
            // A corpus of one name has no other fold to tune on.
            if others.is_empty() {
                (curve(development, measure, points, |_, _| true), true, span)
            } else {
                (others, false, span)
            }
        }
    };
    // Where no point ran on every name, an oracle's first point shows why.
    let best = |(part, means): (usize, &[Option<f64>])| {
        Some(part * span + middle_of_best(means).or(is_oracle.then_some(0))?)
    };
    Chosen { points: curve.chunks(span).enumerate().filter_map(best).collect(), is_oracle }
}

/// The position of the highest value. On a plateau it is the middle one.
pub fn middle_of_best(totals: &[Option<f64>]) -> Option<usize> {
    let best = totals.iter().flatten().copied().reduce(f64::max)?;
    let tied = totals
        .iter()
        .positions(|total| total.is_some_and(|total| total > best - TIE))
        .collect_vec();
    let widest =
        tied.chunk_by(|a, b| a + 1 == *b).min_by_key(|plateau| std::cmp::Reverse(plateau.len()))?;
    Some(widest[(widest.len() - 1) / 2])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_middle_of_the_widest_plateau_wins() {
        assert_eq!(middle_of_best(&[0.9, 0.1, 0.9, 0.9, 0.9, 0.5].map(Some)), Some(3));
        assert_eq!(middle_of_best(&[None, Some(0.0)]), Some(1));
        assert_eq!(middle_of_best(&[None]), None);
    }
}
