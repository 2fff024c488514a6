//! How a result table differs from its record.

use std::collections::{BTreeMap, HashMap};
use std::fmt;

use anyhow::Result;
use itertools::Itertools;
use namesakes_core::Measure;

use crate::result_table::{CsvRow as Row, ResultTable, Schema};

/// The most that a number may move by default, up or down: half of the last digit of a table.
pub const TOLERANCE: f64 = 0.00005;
/// Room for the error of subtracting two decimals.
const SLACK: f64 = 1e-12;

/// The rows of a record and of a new run. Columns that only the new run has are ignored.
pub struct Rows<'a> {
    schema: &'a Schema,
    pairs: Vec<Pair>,
    unrecorded: Vec<Row>,
}

struct Pair {
    line: usize,
    /// How many earlier rows have the same corpus, name and method: in a sweep, which setting it is.
    repeat: usize,
    old: Row,
    new: Option<Row>,
}

/// The mean of a measure over the names of one corpus. `new` is `None` if a name has no score.
pub struct Change {
    run: String,
    measure: Measure,
    old: f64,
    new: Option<f64>,
}

fn label(row: &Row, columns: &[&str]) -> String {
    columns.iter().filter_map(|column| row.get(*column)).join(", ")
}

fn run_of(row: &Row) -> String {
    label(row, &["corpus", "name", "method", "pair"])
}

fn number(row: &Row, column: &str) -> Option<f64> {
    row.get(column)?.parse().ok().filter(|number: &f64| number.is_finite())
}

impl<'a> Rows<'a> {
    /// Rows are paired by their run, in order, so that one lost row is one difference.
    pub fn pair(expected: &ResultTable, actual: &'a ResultTable) -> Result<Self> {
        let mut unpaired = actual.read_rows()?.into_iter().rev().into_group_map_by(run_of);
        let mut seen = HashMap::<String, usize>::new();
        let mut pairs = Vec::new();
        for (old, line) in expected.read_rows()?.into_iter().zip(2..) {
            let new = unpaired.get_mut(&run_of(&old)).and_then(Vec::pop);
            let repeats = seen.entry(run_of(&old)).or_default();
            pairs.push(Pair { line, repeat: *repeats, old, new });
            *repeats += 1;
        }
        let unrecorded = unpaired.into_values().flatten().sorted().collect();
        Ok(Self { schema: &actual.schema, pairs, unrecorded })
    }

    /// A line for each difference. With a `tolerance`, only the status and the scores are compared.
    pub fn differences(&self, tolerance: Option<f64>) -> Vec<String> {
        let is_compared = |new: &Row, column: &String| {
            tolerance.is_none()
                || column == "status"
                || self.schema.numbers.contains(column)
                || !new.contains_key(column)
        };
        let mut lines = Vec::new();
        for Pair { line, old, new, .. } in &self.pairs {
            let Some(new) = new else {
                lines.push(format!("line {line} ({}) is no longer produced", run_of(old)));
                continue;
            };
            for (column, expected) in old {
                let actual = new.get(column).map_or("", String::as_str);
                if actual == expected || !is_compared(new, column) {
                    continue;
                }
                let change =
                    number(new, column).zip(number(old, column)).map(|(new, old)| new - old);
                if change.is_none_or(|change| change.abs() > tolerance.unwrap_or(TOLERANCE) + SLACK)
                {
                    let by = change.map(|by| format!(", difference {by:+.6}")).unwrap_or_default();
                    let run = run_of(old);
                    lines.push(format!(
                        "line {line} ({run}), {column}: expected {expected}, actual {actual}{by}"
                    ));
                }
            }
        }
        let unrecorded = self.unrecorded.iter().map(run_of);
        lines.extend(unrecorded.map(|run| format!("a row for {run} is not recorded")));
        lines
    }

    /// A line for each run whose output omits more pages than the recorded one. Scores cannot show
    /// that, since the scorer puts missing pages in one cluster, which may be the right one.
    pub fn list_new_missing_rows(&self) -> Vec<String> {
        let describe = |Pair { old, new, .. }: &Pair| {
            let (expected, actual) = (number(old, "missing")?, number(new.as_ref()?, "missing")?);
            (actual > expected)
                .then(|| format!("{}: missing rows rose from {expected} to {actual}", run_of(old)))
        };
        self.pairs.iter().filter_map(describe).collect()
    }

    /// The recorded means that have moved.
    pub fn changes_in_means(&self, measures: &[Measure]) -> Vec<Change> {
        let mut groups = BTreeMap::<(String, usize), Vec<&Pair>>::new();
        for pair in &self.pairs {
            groups
                .entry((label(&pair.old, &["corpus", "method"]), pair.repeat))
                .or_default()
                .push(pair);
        }
        let mut changes = Vec::new();
        for ((run, _), pairs) in groups {
            let shared = self.schema.settings.iter().filter_map(|key| {
                let value = pairs.iter().map(|pair| pair.old.get(key)).all_equal_value().ok()??;
                (!value.is_empty()).then(|| format!("{key} = {value}"))
            });
            let run = [run].into_iter().chain(shared).join(", ");
            for &measure in measures {
                let mean = |side: fn(&Pair) -> Option<&Row>| {
                    let values = pairs.iter().map(|pair| number(side(pair)?, measure.name()));
                    Some(values.sum::<Option<f64>>()? / pairs.len() as f64)
                };
                let (old, new) = (mean(|pair| Some(&pair.old)), mean(|pair| pair.new.as_ref()));
                if let Some(old) = old.filter(|old| new.is_none_or(|new| (new - old).abs() > SLACK))
                {
                    changes.push(Change { run: run.clone(), measure, old, new });
                }
            }
        }
        changes
    }
}

impl Change {
    pub fn is_worse(&self, tolerance: f64) -> bool {
        self.new.is_none_or(|new| new < self.old - tolerance - SLACK)
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { run, measure, old, new } = self;
        write!(f, "{run}: mean {} was {old:.4}, and ", measure.name())?;
        match new {
            Some(new) => write!(f, "is {new:.4} ({:+.4})", new - old),
            None => write!(f, "a name now has no score"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn create_tables(rows: &str) -> [ResultTable; 2] {
        let schema = Schema { numbers: vec!["purity".into()], ..Schema::default() };
        [
            "name,method,purity,clusters\nx,m,0.500000,2\n".into(),
            format!("name,method,new,purity,clusters\n{rows}"),
        ]
        .map(|csv| ResultTable { csv, schema: schema.clone() })
    }

    fn differences(rows: &str, tolerance: Option<f64>) -> Vec<String> {
        let [expected, actual] = create_tables(rows);
        Rows::pair(&expected, &actual).unwrap().differences(tolerance)
    }

    #[test]
    fn drift_fails_in_both_directions_beyond_the_tolerance() {
        assert!(differences("x,m,1,0.500050,2", None).is_empty());
        assert_eq!(
            differences("x,m,1,0.500051,2", None),
            ["line 2 (x, m), purity: expected 0.500000, actual 0.500051, difference +0.000051"]
        );
        for rows in ["x,m,1,0.499949,2", "x,m,1,,2", "x,m,1,NaN,2", "", "x,m,1,0.5,2\nx,m,1,0.5,2"]
        {
            assert_eq!(differences(rows, None).len(), 1, "{rows}");
        }
    }

    #[test]
    fn a_tolerance_lets_counts_move() {
        assert_eq!(differences("x,m,1,0.51,3", None).len(), 2);
        assert_eq!(differences("x,m,1,0.51,3", Some(0.01)).len(), 0);
        assert_eq!(differences("x,m,1,0.52,3", Some(0.01)).len(), 1);
    }

    #[test]
    fn only_a_fall_or_a_lost_score_is_worse() {
        for (rows, is_worse) in
            [("x,m,1,0.9,2", false), ("x,m,1,0.49,2", false), ("x,m,1,0.48,2", true), ("", true)]
        {
            let [expected, actual] = create_tables(rows);
            let changes =
                Rows::pair(&expected, &actual).unwrap().changes_in_means(&[Measure::Purity]);
            assert_eq!(changes[0].is_worse(0.01), is_worse, "{rows}");
        }
    }
}
