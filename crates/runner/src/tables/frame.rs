//! Some rows of a result table, as a data frame.

use std::io::Cursor;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use namesakes_core::f_measure;
use namesakes_input::unguard_cell;
use polars::prelude::{
    ChunkAgg, Column, CsvReadOptions, DataFrame, DataType, Float64Chunked, IdxSize, SerReader,
    StringChunked,
};
use rustc_hash::FxHashMap;

use crate::result_table::ResultTable;

/// A value that tables and plots may name, though no result table has it.
pub const F_OF_MEANS: &str = "f_of_means";

/// A selection of rows. It copies no cell, since a sweep has thousands of groups.
#[derive(Clone, Default)]
pub struct Frame {
    source: Arc<Source>,
    rows: Vec<IdxSize>,
}

/// A whole result table.
#[derive(Default)]
struct Source {
    /// Every column holds text.
    data: DataFrame,
    /// Each column as numbers, once it has been read so.
    numbers: Vec<OnceLock<Vec<Option<f64>>>>,
    count_columns: Vec<String>,
}

impl Frame {
    /// Any of `required_columns` that `table` does not have is empty.
    pub fn read<'a>(
        table: &ResultTable,
        required_columns: impl Iterator<Item = &'a String>,
    ) -> Result<Self> {
        let as_text = CsvReadOptions::default().with_infer_schema_length(Some(0));
        let csv = Cursor::new(table.csv.as_bytes());
        let mut data = as_text.into_reader_with_file_handle(csv).finish()?;
        for name in required_columns {
            if data.get_column_index(name).is_none() {
                data.with_column(Column::full_null(name.into(), data.height(), &DataType::String))?;
            }
        }
        let (rows, numbers) =
            ((0..).take(data.height()).collect(), vec![OnceLock::new(); data.width()]);
        let count_columns = table.schema.counts.clone();
        Ok(Self { source: Source { data, numbers, count_columns }.into(), rows })
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn columns(&self) -> Vec<&str> {
        self.source.data.get_column_names().into_iter().map(|name| name.as_str()).collect()
    }

    pub fn has_column(&self, name: &str) -> bool {
        self.source.data.get_column_index(name).is_some()
    }

    fn find_column(&self, name: &str) -> Result<usize> {
        self.source.data.get_column_index(name).with_context(|| {
            format!("there is no column {name:?}; the choices are {}", self.columns().join(", "))
        })
    }

    pub fn is_count(&self, column: &str) -> bool {
        self.source.count_columns.iter().any(|name| name == column)
    }

    pub fn texts(&self, column: &str) -> Result<Vec<&str>> {
        if self.is_empty() {
            return Ok(Vec::new());
        }
        let texts: &StringChunked = self.source.data[self.find_column(column)?].str()?;
        let get_text = |&row: &IdxSize| unguard_cell(texts.get(row as usize).unwrap_or_default());
        Ok(self.rows.iter().map(get_text).collect())
    }

    /// A cell that holds no number is null.
    pub fn numbers(&self, column: &str) -> Result<Float64Chunked> {
        let index = self.find_column(column)?;
        let numbers = self.source.numbers[index].get_or_init(|| {
            let numbers = self.source.data[index].cast(&DataType::Float64);
            numbers
                .and_then(|it| Ok(it.f64()?.to_vec()))
                .expect("any text casts to a number or to null")
        });
        Ok(self.rows.iter().map(|&row| numbers[row as usize]).collect())
    }

    fn select_rows(&self, rows: Vec<IdxSize>) -> Self {
        Self { source: self.source.clone(), rows }
    }

    /// The rows whose `column` is one of `values`.
    pub fn keep(&self, column: &str, values: &[String]) -> Result<Self> {
        let cells = self.rows.iter().zip(self.texts(column)?);
        let kept = cells.filter(|(_, cell)| values.iter().any(|value| value == cell));
        Ok(self.select_rows(kept.map(|(&row, _)| row).collect()))
    }

    /// The rows of each combination of values, in order of first appearance.
    pub fn groups(&self, columns: &[String]) -> Result<Vec<(Vec<String>, Self)>> {
        let columns: Vec<_> = columns.iter().map(|column| self.texts(column)).try_collect()?;
        let (mut groups, mut indices) = (Vec::new(), FxHashMap::default());
        for (position, &row) in self.rows.iter().enumerate() {
            let key = columns.iter().map(|cells| cells[position]).collect_vec();
            let index = *indices.entry(key).or_insert_with_key(|key| {
                groups
                    .push((key.iter().copied().map_into().collect(), self.select_rows(Vec::new())));
                groups.len() - 1
            });
            groups[index].1.rows.push(row);
        }
        Ok(groups)
    }

    /// Why no mean may be taken, if a run among these rows gave no scores.
    pub fn problem(&self) -> Option<String> {
        self.get_optional_texts("status")
            .into_iter()
            .filter(|it| !matches!(*it, "ok" | ""))
            .min()
            .map(Into::into)
    }

    /// Whether a model was trained on one of these rows' names.
    pub fn is_in_sample(&self) -> bool {
        self.sum_optional("in_sample") > 0.0
    }

    /// What to append to a score of these rows, so that it is not taken at face value.
    pub fn describe_caveats(&self) -> String {
        let mut caveats = String::from(if self.is_in_sample() { " (in sample)" } else { "" });
        let missing = self.sum_optional("missing");
        if missing > 0.0 {
            let total = self.sum_optional("pages");
            caveats += &format!(" ({:.0}% missing)", (100.0 * missing / total).max(1.0));
        }
        caveats
    }

    /// The `(corpus, name)` of each row. Both are empty in a result table that is not about names.
    pub fn row_names(&self) -> Vec<(&str, &str)> {
        let [corpora, names] = ["corpus", "name"].map(|column| self.get_optional_texts(column));
        corpora.into_iter().zip(names).collect()
    }

    /// The distinct `(corpus, name)` of the rows.
    pub fn names(&self) -> Vec<(&str, &str)> {
        self.row_names().into_iter().sorted().dedup().collect()
    }

    // These two test for the column first, since an error would capture a backtrace.

    fn get_optional_texts(&self, column: &str) -> Vec<&str> {
        let texts = self.has_column(column).then(|| self.texts(column).ok()).flatten();
        texts.unwrap_or_else(|| vec![""; self.rows.len()])
    }

    fn sum_optional(&self, column: &str) -> f64 {
        self.has_column(column).then(|| self.sum(column).ok()).flatten().unwrap_or_default()
    }

    /// One number for each name, in order of name.
    pub fn by_name(&self, column: &str) -> Result<Vec<f64>> {
        let values = self.row_names().into_iter().zip(self.numbers(column)?.to_vec());
        let values = values.sorted_by(|a, b| a.0.cmp(&b.0)).collect_vec();
        ensure!(
            values.len() == self.names().len(),
            "tests and intervals need one {column} for each name; narrow the rows with `where`"
        );
        let number = |(_, value): (_, Option<f64>)| {
            value.with_context(|| format!("{column} is not a number"))
        };
        values.into_iter().map(number).collect()
    }

    /// For each name, our number less that of `other`, which has the same names.
    pub fn differences(&self, other: &Self, column: &str) -> Result<Vec<f64>> {
        let pairs = self.by_name(column)?.into_iter().zip(other.by_name(column)?);
        Ok(pairs.map(|(ours, theirs)| ours - theirs).collect())
    }

    /// `None` unless every row has a number. Rows count by their `weight`, where there is one.
    pub fn mean(&self, column: &str) -> Result<Option<f64>> {
        if column == F_OF_MEANS {
            let means = self.mean("purity")?.zip(self.mean("inverse_purity")?);
            return Ok(means.map(|(purity, inverse)| f_measure(0.5, purity, inverse)));
        }
        let values = self.numbers(column)?;
        if values.null_count() > 0 {
            return Ok(None);
        }
        if column == "weight" || !self.has_column("weight") {
            return Ok(values.mean());
        }
        let weights = self.numbers("weight")?;
        Ok((&values * &weights).sum().zip(weights.sum()).map(|(sum, total)| sum / total))
    }

    pub fn sum(&self, column: &str) -> Result<f64> {
        Ok(self.numbers(column)?.sum().unwrap_or_default())
    }
}
