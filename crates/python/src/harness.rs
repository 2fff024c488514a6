//! `load_corpus`, `run` and `compare`.

use std::path::PathBuf;

use anyhow::Context;
use namesakes::api::{self, Columns};
use namesakes_input::{Options, Scored};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde_json::Value;

use crate::given::Data;
use crate::messages::warn;
use crate::work;

/// Returns the pages and the gold labels.
#[pyfunction]
pub fn load_corpus(py: Python<'_>, id: String) -> PyResult<[Bound<'_, PyDict>; 2]> {
    let (pages, gold) = work::run(py, None, move |_, _| api::load_corpus(&id))?;
    Ok([convert_columns(py, pages)?, convert_columns(py, gold)?])
}

/// Returns the columns of each table, by the table's name.
#[pyfunction]
pub fn run_experiment(
    py: Python<'_>,
    name: String,
    out: Option<PathBuf>,
    allowed_directories: Vec<PathBuf>,
) -> PyResult<Bound<'_, PyDict>> {
    let output = work::run(py, None, move |_, cancellation| {
        api::run_experiment(&name, out.as_deref(), allowed_directories, cancellation)
    })?;
    output.warnings.into_iter().try_for_each(|warning| warn(py, &warning.into()))?;
    let tables = PyDict::new(py);
    for (name, columns) in output.tables {
        tables.set_item(name, convert_columns(py, columns)?)?;
    }
    Ok(tables)
}

/// Each of `systems` is a label, the gold labels and an output.
#[pyfunction]
pub fn compare<'py>(
    py: Python<'py>,
    systems: Vec<(String, Data, Data)>,
    names: Vec<String>,
    against: String,
    measure: String,
    test: String,
    random_seed: u64,
) -> PyResult<Bound<'py, PyDict>> {
    let is_known = |header: &str| Options::default().knows(header);
    let mut inputs = Vec::new();
    for (label, gold, output) in systems {
        inputs.push((
            gold.given(py, "gold", is_known)?,
            output.given(py, &label, is_known)?,
            label,
        ));
    }
    let (columns, systems) = work::run(py, None, move |_, _| {
        let mut systems = Vec::new();
        for (gold, output, label) in inputs {
            let scored =
                Scored::read(gold, output, &names).with_context(|| format!("system {label:?}"))?;
            systems.push((label, scored));
        }
        Ok((api::compare_systems(&systems, &against, &measure, &test, random_seed)?, systems))
    })?;
    for (label, scored) in &systems {
        for warning in &scored.warnings {
            warn(py, &format!("system {label:?}: {warning}").into())?;
        }
    }
    convert_columns(py, columns)
}

fn convert_columns(py: Python<'_>, columns: Columns) -> PyResult<Bound<'_, PyDict>> {
    let convert_cell = |cell: &Value| match cell.as_i64() {
        Some(integer) => integer.into_py_any(py),
        None if cell.is_string() => cell.as_str().into_py_any(py),
        None => cell.as_f64().into_py_any(py),
    };
    let dict = PyDict::new(py);
    for (name, cells) in columns {
        dict.set_item(name, cells.iter().map(convert_cell).collect::<PyResult<Vec<_>>>()?)?;
    }
    Ok(dict)
}
