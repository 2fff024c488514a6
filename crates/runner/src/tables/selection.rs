//! Picks the rows that a table or plot asks for, and rejects a choice that would mislead.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use serde::Deserialize;
use strum::VariantNames;

use super::frame::Frame;
use crate::record::Record;
use crate::result_table::ResultTables;
use crate::settings::format_value;

/// For some columns, every value that the experiment lists, whether or not it ran.
pub type Listed = BTreeMap<String, Vec<String>>;

/// The result tables of one experiment.
pub struct Frames {
    tables: BTreeMap<String, Frame>,
    /// The columns that tell one run on a name from another: the method, and its swept settings.
    pub run_keys: Vec<String>,
    listed: Listed,
    coverage: Coverage,
}

/// How much of what the experiment asks for the result tables hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Coverage {
    Complete,
    /// Every kind of row, but with the values of a stand-in.
    DryRun,
    /// Some data is not installed.
    Partial,
}

/// For each column, the value or the values to keep.
#[derive(Clone, Default, Deserialize)]
pub struct Filter(BTreeMap<String, toml::Value>);

/// The result table that is read by default.
pub fn scores() -> String {
    Record::SCORES.into()
}

impl Frames {
    pub fn read(tables: &ResultTables, listed: Listed, coverage: Coverage) -> Result<Self> {
        let settings = tables.values().flat_map(|table| table.schema.settings.iter().cloned());
        let run_keys = ["method".into()].into_iter().chain(settings).unique().collect();
        let mut frames = BTreeMap::new();
        for (name, table) in tables {
            // A table may name the settings of a method that was left out.
            let required_columns = listed.keys().filter(|_| name == Record::SCORES);
            frames.insert(name.clone(), Frame::read(table, required_columns)?);
        }
        Ok(Self { tables: frames, run_keys, listed, coverage })
    }

    /// `rows` must have the method, unless they lack it for want of data.
    pub fn require_method(&self, rows: &Frame, method: &str) -> Result<()> {
        let present = rows.texts("method")?.into_iter().unique().collect_vec();
        let is_left_out = self.coverage == Coverage::Partial
            && self.listed.get("method").is_some_and(|all| all.iter().any(|own| own == method));
        ensure!(
            is_left_out || rows.is_empty() || present.contains(&method),
            "there is no method {method:?}; the choices are {}",
            present.join(", ")
        );
        Ok(())
    }

    /// A mean over several methods or settings would be a figure that none of them scored.
    pub fn require_one_run(&self, rows: &Frame, fix: &str) -> Result<()> {
        for key in self.run_keys.iter().filter(|key| rows.has_column(key)) {
            let values = rows.texts(key)?;
            if values.iter().all_equal() {
                continue;
            }
            let runs = rows.row_names().into_iter().zip(values);
            let repeated = runs.unique().duplicates_by(|&(name, _)| name).next();
            if let Some((.., value)) = repeated {
                bail!("one mean would mix several values of `{key}`, such as {value:?}; {fix}");
            }
        }
        Ok(())
    }

    /// A mistyped value would silently leave rows out.
    pub fn require_known(&self, table: &Frame, column: &str, values: &[String]) -> Result<()> {
        let listed = self.listed.get(column);
        if listed.is_none() && (self.coverage != Coverage::Complete || table.is_empty()) {
            return Ok(());
        }
        let listed = listed.into_iter().flatten().map(String::as_str);
        let choices = listed.chain(table.texts(column)?).unique().collect_vec();
        if let Some(value) = values.iter().find(|value| !choices.contains(&value.as_str())) {
            bail!("no {column} is {value:?}; the choices are {}", choices.join("; "));
        }
        Ok(())
    }

    /// The rows of a result table that pass `filter`. One that was not written has none.
    pub fn select(&self, table: &str, filter: &Filter) -> Result<Frame> {
        ensure!(
            Record::VARIANTS.contains(&table),
            "there is no result table {table:?}; the choices are {}",
            Record::VARIANTS.join(", ")
        );
        let whole = self.tables.get(table).cloned().unwrap_or_default();
        let mut frame = whole.clone();
        for (column, values) in &filter.0 {
            let values = values.as_array().map_or(std::slice::from_ref(values), Vec::as_slice);
            let values = values.iter().map(format_value).collect_vec();
            self.require_known(&whole, column, &values)?;
            frame = frame.keep(column, &values)?;
        }
        Ok(frame)
    }
}
