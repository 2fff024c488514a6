//! Rows of measurements, and their CSV form.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::sync::Arc;

use anyhow::Result;
use itertools::{Itertools, chain};
use namesakes_input::guard_cell;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use crate::delimited;
use crate::record::Record;

/// Fewer are not worth handing to another thread.
const LINES_PER_TASK: usize = 2000;

/// The columns that say what was run. Those that do not apply are `None`.
#[derive(Default, Serialize)]
pub struct RowKey {
    pub corpus: Option<String>,
    pub name: Option<String>,
    pub method: Option<String>,
}

/// A sweep has many rows with the same key or the same settings, so these are shared.
#[derive(Serialize)]
pub struct Row {
    #[serde(skip)]
    pub key: Arc<RowKey>,
    /// The settings that the method's grid varies.
    #[serde(skip)]
    pub settings: Arc<Table>,
    #[serde(flatten)]
    pub record: Record,
    /// 1 if the model was trained on the block, and 0 if not.
    pub in_sample: Option<u8>,
}

/// What the CSV does not say about its columns. Any column that is not listed holds text.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Schema {
    pub settings: Vec<String>,
    pub counts: Vec<String>,
    pub numbers: Vec<String>,
}

#[derive(Clone)]
pub struct ResultTable {
    pub csv: String,
    pub schema: Schema,
}

/// Result tables by name.
pub type ResultTables = BTreeMap<String, ResultTable>;

/// A row of CSV, by column.
pub type CsvRow = BTreeMap<String, String>;

impl ResultTable {
    /// The columns are the union of those of `rows`: keys, then settings, then measurements.
    pub fn from_rows(rows: &[Row]) -> Result<Self> {
        let identify_measurements = |row: &Row| match &row.record {
            Record::Scores(outcome) => (Arc::as_ptr(outcome).addr(), row.in_sample),
            record => (std::ptr::from_ref(record).addr(), row.in_sample),
        };
        let mut schema = Schema::default();
        let groups = [
            ColumnGroup::new(rows, |row| Arc::as_ptr(&row.key), |row| Table::try_from(&*row.key))?
                .format(false, &mut schema),
            ColumnGroup::new(
                rows,
                |row| Arc::as_ptr(&row.settings),
                |row| Ok((*row.settings).clone()),
            )?
            .format(true, &mut schema),
            ColumnGroup::new(rows, identify_measurements, |row| Table::try_from(row))?
                .format(false, &mut schema),
        ];
        let list_cells =
            |line: usize| groups.iter().flat_map(move |it| &it.lines[it.indices[line]]);
        let write_lines =
            |lines: Vec<usize>| delimited::write(b',', lines.into_iter().map(list_cells));
        let csv =
            (0..rows.len() + 1).into_par_iter().chunks(LINES_PER_TASK).map(write_lines).collect();
        Ok(Self { csv, schema })
    }

    pub fn read_rows(&self) -> csv::Result<Vec<CsvRow>> {
        csv::Reader::from_reader(self.csv.as_bytes()).deserialize().collect()
    }

    /// A table of the same columns that holds `rows`. A cell that a row does not have is empty.
    pub fn with_rows(&self, rows: &[CsvRow]) -> Result<Self> {
        let header = csv::Reader::from_reader(self.csv.as_bytes()).headers()?.clone();
        let lines = rows.iter().map(|row| {
            header.iter().map(|column| row.get(column).map_or("", String::as_str)).collect_vec()
        });
        let csv = delimited::write(b',', chain!([header.iter().collect()], lines));
        Ok(Self { csv, schema: self.schema.clone() })
    }
}

/// Adjacent columns whose cells many rows share, so that each distinct line is formatted once.
struct ColumnGroup<Line> {
    lines: Vec<Line>,
    /// For each row, its index in `lines`.
    indices: Vec<usize>,
}

impl ColumnGroup<Table> {
    fn new<Identity: Hash + Eq>(
        rows: &[Row],
        identify: impl Fn(&Row) -> Identity,
        convert: impl Fn(&Row) -> Result<Table, toml::ser::Error> + Sync + Send,
    ) -> Result<Self> {
        let (mut distinct_rows, mut known_indices) = (Vec::new(), FxHashMap::default());
        let find_index = |row| {
            *known_indices.entry(identify(row)).or_insert_with(|| {
                distinct_rows.push(row);
                distinct_rows.len() - 1
            })
        };
        let indices = rows.iter().map(find_index).collect();
        Ok(Self {
            lines: distinct_rows.into_par_iter().map(convert).collect::<Result<_, _>>()?,
            indices,
        })
    }

    /// Adds the columns to `schema`. In the result, row 0 is the header.
    fn format(self, is_setting: bool, schema: &mut Schema) -> ColumnGroup<Vec<String>> {
        let layouts = self.lines.iter().dedup_by(|left, right| left.keys().eq(right.keys()));
        let mut columns = Vec::new();
        for column in layouts.flat_map(Table::keys).unique() {
            let values = || self.lines.iter().filter_map(|cells| cells.get(column));
            // A setting identifies a run, so it is never rounded.
            let is_number = !is_setting && values().all(Value::is_float);
            if is_number {
                schema.numbers.push(column.clone());
            } else if values().all(Value::is_integer) {
                schema.counts.push(column.clone());
            }
            if is_setting {
                schema.settings.push(column.clone());
            }
            columns.push((column.clone(), is_number));
        }
        let format_line = |cells: Table| {
            let format_cell = |(column, is_number): &(String, bool)| match cells.get(column) {
                None => String::new(),
                Some(Value::String(text)) => guard_cell(text).into(),
                Some(Value::Float(number)) if *is_number => format!("{number:.6}"),
                Some(value) => value.to_string(),
            };
            columns.iter().map(format_cell).collect()
        };
        let mut lines: Vec<Vec<String>> = self.lines.into_par_iter().map(format_line).collect();
        let indices = chain!([lines.len()], self.indices).collect();
        lines.push(columns.into_iter().map(|(column, _)| column).collect());
        ColumnGroup { lines, indices }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounds_measurements_but_not_settings() {
        let create_row = |method: &str, settings: &str| Row {
            key: RowKey { method: Some(method.into()), ..RowKey::default() }.into(),
            settings: Arc::new(settings.parse().unwrap()),
            record: Record::Times { seconds: 1.0 / 3.0 },
            in_sample: None,
        };
        let rows = [create_row("=a", "step = 0.1234567"), create_row("b", "step = 1\nsize = 2")];
        let ResultTable { csv, schema } = ResultTable::from_rows(&rows).unwrap();
        assert_eq!(csv, "method,step,size,seconds\n'=a,0.1234567,,0.333333\nb,1,2,0.333333\n");
        assert_eq!(schema.settings, ["step", "size"]);
        assert_eq!([schema.counts, schema.numbers], [["size"], ["seconds"]]);
    }
}
