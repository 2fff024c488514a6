//! The scores of each name and their means, in each format.

use anyhow::Result;
use itertools::{Itertools, chain};
use namesakes_core::{Measure, Scores};
use namesakes_input::{ScoredName, guard_cell};
use serde_json::{Map, Value, json};

use crate::delimited;
use crate::tables::{Table, format_mean_count};

/// The columns of the text format, and their headings.
const SHOWN: [(&str, &str); 10] = [
    ("bcubed_precision", "B³ P"),
    ("bcubed_recall", "B³ R"),
    ("bcubed_f", "B³ F"),
    ("purity", "purity"),
    ("inverse_purity", "inverse"),
    ("purity_f", "purity F"),
    ("pages", "pages"),
    ("missing", "missing"),
    ("people", "people"),
    ("clusters", "clusters"),
];

/// A row of scores for each name, and one of their means.
pub struct Rows<'a> {
    names: Vec<Row<'a>>,
    mean: Row<'a>,
}

impl<'a> Rows<'a> {
    /// `names` must not be empty.
    pub fn of(names: &'a [ScoredName]) -> Self {
        let names = names.iter().map(|name| Row::of(&name.name, &name.scores)).collect_vec();
        Self { mean: Row::mean(&names), names }
    }

    /// The headers of the scores, which come after `name`.
    pub fn columns(&self) -> impl Iterator<Item = &'static str> {
        self.mean.values.iter().map(|(column, _)| *column)
    }

    /// Each name with its scores, and last `mean`.
    pub fn all(&self) -> impl Iterator<Item = (&str, impl Iterator<Item = f64>)> {
        let rows = chain!(&self.names, [&self.mean]);
        rows.map(|row| (row.name, row.values.iter().map(|(_, value)| *value)))
    }

    pub(crate) fn json(&self) -> Value {
        json!({ "names": self.names.iter().map(Row::json).collect_vec(), "mean": self.mean.json() })
    }

    /// With every digit.
    pub(crate) fn csv(&self) -> Result<String> {
        let mut rows = vec![chain!(["name"], self.columns()).map(String::from).collect_vec()];
        for (name, scores) in self.all() {
            rows.push(chain!([guard_cell(name).into()], scores.map(|it| it.to_string())).collect());
        }
        Ok(delimited::write(b',', rows))
    }

    pub(crate) fn table(&self) -> Table {
        let header = chain!(["name"], SHOWN.map(|(_, heading)| heading)).map_into().collect();
        let mut table = Table { header, keys: 1, ..Table::default() };
        for row in chain!(&self.names, [&self.mean]) {
            let cell = |(column, _): (&str, _)| match column.parse::<Measure>() {
                Ok(_) => format!("{:.4}", row.get(column)),
                Err(_) => format_mean_count(row.get(column)),
            };
            table.add_row(chain!([row.name.into()], SHOWN.map(cell)));
        }
        table
    }
}

/// A name's scores, or their means, each with its column.
struct Row<'a> {
    name: &'a str,
    values: Vec<(&'static str, f64)>,
}

impl<'a> Row<'a> {
    fn of(name: &'a str, scores: &Scores) -> Self {
        let measures = |pairwise: bool| {
            let wanted =
                Measure::ALL.into_iter().filter(move |measure| measure.is_pairwise() == pairwise);
            wanted.map(|measure| (measure.name(), scores.get(measure)))
        };
        let counts = scores.counts().map(|(column, count)| (column, count as f64));
        Self { name, values: measures(false).chain(counts).chain(measures(true)).collect() }
    }

    fn mean(rows: &[Self]) -> Self {
        let mean = |&(column, _): &(&'static str, f64)| {
            (column, rows.iter().map(|row| row.get(column)).sum::<f64>() / rows.len() as f64)
        };
        Self { name: "mean", values: rows[0].values.iter().map(mean).collect() }
    }

    fn get(&self, column: &str) -> f64 {
        self.values.iter().find(|(own, _)| *own == column).map_or(f64::NAN, |(_, value)| *value)
    }

    fn json(&self) -> Value {
        let mut object = Map::from_iter([("name".into(), self.name.into())]);
        object.extend(self.values.iter().map(|&(column, value)| (column.into(), value.into())));
        object.into()
    }
}
