//! A `[[comparison]]`: each method against one of them, name by name.

use anyhow::{Context, Result, ensure};
use itertools::{Itertools, chain};
use serde::Deserialize;
use statrs::statistics::Statistics;

use super::frame::Frame;
use super::selection::{self, Filter, Frames};
use super::statistics::{PairedComparison, SIGNIFICANT, Test, TestKind, holm};
use super::table::{Cell, NOTHING, Table, get_decimals};

const HEADER: [&str; 9] = [
    "corpus",
    "method",
    "names",
    "mean",
    "difference",
    "95% interval",
    "wins/ties/losses",
    "p",
    "p (Holm)",
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Comparison {
    pub name: String,
    title: String,
    #[serde(default, rename = "where")]
    filter: Filter,
    against: String,
    measure: String,
    decimals: Option<u8>,
    #[serde(default)]
    test: TestKind,
    seed: Option<u64>,
}

/// One method on one corpus.
struct Line {
    /// From `corpus` to `wins/ties/losses`, as far as they exist.
    cells: Vec<String>,
    p: Option<f64>,
}

impl Comparison {
    pub fn table(&self, frames: &Frames) -> Result<Table> {
        let all = frames.select(&selection::scores(), &self.filter)?;
        frames.require_method(&all, &self.against)?;
        let mut rows = Vec::new();
        for (corpus, frame) in all.groups(&["corpus".into()])? {
            let methods = frame.groups(&["method".into()])?;
            for (_, frame) in &methods {
                frames.require_one_run(frame, "pick one with `where`, or tune the method")?;
            }
            let reference = frame.keep("method", std::slice::from_ref(&self.against))?;
            let mut lines = Vec::new();
            for (method, frame) in &methods {
                let line = self.compare(&corpus[0], &method[0], frame, &reference);
                lines.push(line.with_context(|| method[0].clone())?);
            }
            let mut corrected =
                holm(&lines.iter().filter_map(|line| line.p).collect_vec()).into_iter();
            for Line { cells, p } in lines {
                let corrected = p.and_then(|_| corrected.next());
                let mut row =
                    chain!(cells, chain!(p, corrected).map(show_p)).map(Cell::new).collect_vec();
                if let Some((p, cell)) = corrected.zip(row.last_mut()) {
                    cell.style.is_significant = p < SIGNIFICANT;
                }
                row.resize(HEADER.len(), Cell::new(NOTHING));
                rows.push(row);
            }
        }
        let (measure, against, test) = (&self.measure, &self.against, self.test().name());
        Ok(Table {
            title: self.title.clone(),
            note: format!(
                "{measure}, less that of {against}. By {test} over names; Holm's correction is within each corpus. † marks a corrected p < {SIGNIFICANT}."
            ),
            header: HEADER.map(Into::into).into(),
            is_unmeasured: rows.is_empty(),
            rows,
            keys: 2,
        })
    }

    fn test(&self) -> Test {
        Test::new(self.test, self.seed)
    }

    fn compare(&self, corpus: &str, method: &str, ours: &Frame, theirs: &Frame) -> Result<Line> {
        let decimals = get_decimals(self.decimals)?;
        let mut cells = vec![corpus.into(), method.into(), ours.names().len().to_string()];
        if let Some(problem) = ours.problem() {
            cells.push(problem);
            return Ok(Line { cells, p: None });
        }
        let mean = ours.by_name(&self.measure)?.mean();
        cells.push(format!("{mean:.decimals$}{}", ours.describe_caveats()));
        if method == self.against || theirs.is_empty() || theirs.problem().is_some() {
            return Ok(Line { cells, p: None });
        }
        ensure!(ours.names() == theirs.names(), "it covers other names than {}", self.against);
        let PairedComparison { difference, interval, wins, ties, losses, p } =
            PairedComparison::new(&ours.differences(theirs, &self.measure)?, self.test());
        cells.extend([
            format!("{difference:+.decimals$}"),
            interval.map_or(NOTHING.into(), |[low, high]| {
                format!("{low:+.decimals$} to {high:+.decimals$}")
            }),
            format!("{wins}/{ties}/{losses}"),
        ]);
        Ok(Line { cells, p })
    }
}

fn show_p(p: f64) -> String {
    if p < 0.0001 { "<0.0001".into() } else { format!("{p:.4}") }
}
