//! `authors`.

use std::path::PathBuf;

use namesakes_input::Options;
use namesakes_input::bibliography::is_known_header;
use namesakes_pipeline::authors::{AuthorOptions, identify_authors};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::given::Data;
use crate::job::{check_positive, parse_input_options};
use crate::{table, work};

/// The columns of `authors --format csv`.
#[pyfunction]
#[pyo3(signature = (*, inputs, labels, previous, columns, encoding=None, threshold=None, model=None, threads=None))]
#[expect(clippy::too_many_arguments, reason = "PyO3 names a keyword that has the wrong type")]
pub fn authors<'py>(
    py: Python<'py>,
    inputs: Vec<Data>,
    labels: Option<Data>,
    previous: Option<Data>,
    columns: Vec<String>,
    encoding: Option<&str>,
    threshold: Option<f64>,
    model: Option<PathBuf>,
    threads: Option<isize>,
) -> PyResult<Bound<'py, PyDict>> {
    let threads = threads.map(|threads| check_positive(threads, "threads")).transpose()?;
    let Options { columns, encoding, .. } = parse_input_options(&columns, Vec::new(), encoding)?;
    let is_known = |header: &str| is_known_header(header, &columns);
    let inputs = inputs.into_iter().map(|data| data.given(py, "papers", is_known));
    let options = AuthorOptions {
        inputs: inputs.collect::<PyResult<_>>()?,
        encoding,
        columns,
        labels: labels.map(|data| data.given(py, "labels", |_| true)).transpose()?,
        previous: previous.map(|data| data.given(py, "previous", |_| true)).transpose()?,
        threshold,
        model,
        report: None,
    };
    let table = work::run(py, threads, move |reporter, cancellation| {
        Ok(identify_authors(&options, reporter, cancellation)?)
    })?;
    table::columns(py, &table.header, &table.rows)
}
