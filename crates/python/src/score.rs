//! `score`.

use std::path::PathBuf;

use namesakes::{ScoreRows, write_score_report};
use namesakes_input::{Options, Scored};
use namesakes_pipeline::Warning;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::given::Data;
use crate::work;

/// The columns of `score --format csv`.
#[pyfunction]
pub fn score<'py>(
    py: Python<'py>,
    gold: Data,
    system: Data,
    names: Vec<String>,
    html: Option<PathBuf>,
) -> PyResult<Bound<'py, PyDict>> {
    let is_known = |header: &str| Options::default().knows(header);
    let (gold, system) = (gold.given(py, "gold", is_known)?, system.given(py, "system", is_known)?);
    let scored = work::run(py, None, move |reporter, _| {
        let scored = Scored::read(gold, system, &names)?;
        for warning in &scored.warnings {
            reporter.warn(Warning::Input(warning.clone().into()));
        }
        if let Some(path) = html {
            write_score_report(&path, &scored.names)?;
        }
        Ok(scored)
    })?;
    let rows = ScoreRows::of(&scored.names);
    let (names, scores): (Vec<_>, Vec<Vec<f64>>) =
        rows.all().map(|(name, scores)| (name, scores.collect())).unzip();
    let columns = PyDict::new(py);
    columns.set_item("name", names)?;
    for (at, header) in rows.columns().enumerate() {
        columns.set_item(header, scores.iter().map(|row| row[at]).collect::<Vec<_>>())?;
    }
    Ok(columns)
}
