//! A `[[gate]]`: one method against the best baseline on each corpus, which `check` enforces.

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use namesakes_core::Measure;
use serde::Deserialize;

use super::frame::Frame;
use super::selection::{self, Filter, Frames};
use super::table::{Heading, Table};

const DECIMALS: usize = 3;
/// Absorbs the rounding error of a difference that equals the margin.
const EPSILON: f64 = 1e-9;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gate {
    pub name: String,
    title: String,
    #[serde(default, rename = "where")]
    filter: Filter,
    method: String,
    /// Methods that are not baselines. All others are, so that a new one counts by default.
    #[serde(default)]
    ignore: Vec<String>,
    measure: String,
    /// How far the method's mean may be below the best baseline's.
    margin: f64,
    /// A corpus with fewer names is shown but not enforced.
    #[serde(default)]
    min_names: usize,
    /// Corpora that are shown but not enforced.
    #[serde(default)]
    exempt: Vec<String>,
}

struct CorpusResult {
    corpus: String,
    name_count: usize,
    mean: f64,
    baseline: String,
    baseline_mean: f64,
}

impl Gate {
    pub fn build_table(&self, frames: &Frames) -> Result<Table> {
        let Self { method, measure, margin, .. } = self;
        let header = ["corpus", "best baseline", "names", method, "baseline", "difference", "gate"];
        let results = self.evaluate(frames)?;
        let mut table = Table {
            title: self.title.clone(),
            note: format!(
                "The mean {measure}. The gate fails if {method} is more than {margin} behind."
            ),
            header: header.map(Heading::from).into(),
            keys: 2,
            is_unmeasured: results.is_empty(),
            ..Table::default()
        };
        for result in results {
            let verdict = match self.get_exemption(&result) {
                Some(exemption) => exemption,
                None if self.is_behind(&result) => "FAILED".into(),
                None => "ok".into(),
            };
            let CorpusResult { corpus, name_count, mean, baseline, baseline_mean } = result;
            table.add_row([
                corpus,
                baseline,
                name_count.to_string(),
                format!("{mean:.DECIMALS$}"),
                format!("{baseline_mean:.DECIMALS$}"),
                format!("{:+.DECIMALS$}", mean - baseline_mean),
                verdict,
            ]);
        }
        Ok(table)
    }

    pub fn list_failures(&self, frames: &Frames) -> Result<Vec<String>> {
        let Self { name, method, measure, margin, .. } = self;
        let results = self.evaluate(frames)?.into_iter();
        let failed =
            results.filter(|result| self.is_behind(result) && self.get_exemption(result).is_none());
        let describe = |CorpusResult { corpus, mean, baseline, baseline_mean, .. }| {
            format!(
                "gate {name}: on {corpus}, mean {measure} of {method} is {mean:.4}, more than {margin} behind {baseline} ({baseline_mean:.4})"
            )
        };
        Ok(failed.map(describe).collect())
    }

    fn is_behind(&self, result: &CorpusResult) -> bool {
        result.baseline_mean - result.mean > self.margin + EPSILON
    }

    fn get_exemption(&self, result: &CorpusResult) -> Option<String> {
        if result.name_count < self.min_names {
            return Some(format!("under {} names", self.min_names));
        }
        self.exempt.contains(&result.corpus).then(|| "exempt".into())
    }

    /// Leaves out the corpora on which the method, or every baseline, has no mean.
    fn evaluate(&self, frames: &Frames) -> Result<Vec<CorpusResult>> {
        ensure!(
            (0.0..=1.0).contains(&self.margin),
            "margin must be in [0, 1], got {}",
            self.margin
        );
        self.measure.parse::<Measure>().map_err(anyhow::Error::msg)?;
        let scores = frames.select(&selection::scores(), &self.filter)?;
        frames.require_method(&scores, &self.method)?;
        frames.require_known(&scores, "method", &self.ignore)?;
        frames.require_known(&scores, "corpus", &self.exempt)?;
        let mut results = Vec::new();
        for (corpus, rows) in scores.groups(&["corpus".into()])? {
            let (mut gated, mut baselines) = (None, Vec::new());
            for (method, rows) in rows.groups(&["method".into()])? {
                let method = method.concat();
                if self.ignore.contains(&method) {
                    continue;
                }
                let Some(mean) = self.compute_mean(frames, &rows)? else { continue };
                if method == self.method {
                    gated = Some((mean, rows.names().len()));
                } else {
                    baselines.push((method, mean));
                }
            }
            // Of tied baselines, the first in the file is shown.
            let best =
                baselines.into_iter().sorted_by(|left, right| right.1.total_cmp(&left.1)).next();
            if let Some(((mean, name_count), (baseline, baseline_mean))) = gated.zip(best) {
                results.push(CorpusResult {
                    corpus: corpus.concat(),
                    name_count,
                    mean,
                    baseline,
                    baseline_mean,
                });
            }
        }
        Ok(results)
    }

    /// `None` if a run failed or was not applicable.
    fn compute_mean(&self, frames: &Frames, rows: &Frame) -> Result<Option<f64>> {
        frames.require_one_run(rows, "pick one with `where`, or tune the method")?;
        if rows.problem().is_some() {
            return Ok(None);
        }
        rows.mean(&self.measure)?
            .with_context(|| format!("{} is not a number", self.measure))
            .map(Some)
    }
}
