//! `link`.

use std::path::PathBuf;

use namesakes_pipeline::link::{LinkOptions, link_documents};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::given::Data;
use crate::job::{check_positive, parse_input_options};
use crate::{table, work};

/// The columns of `link --format csv`.
#[pyfunction]
#[pyo3(signature = (
    *, inputs, people, labels, previous, columns, allow_dirs, encoding=None, model=None, threads=None,
))]
#[expect(clippy::too_many_arguments, reason = "PyO3 names a keyword that has the wrong type")]
pub fn link<'py>(
    py: Python<'py>,
    inputs: Vec<Data>,
    people: Data,
    labels: Option<Data>,
    previous: Option<Data>,
    columns: Vec<String>,
    allow_dirs: Vec<PathBuf>,
    encoding: Option<&str>,
    model: Option<PathBuf>,
    threads: Option<isize>,
) -> PyResult<Bound<'py, PyDict>> {
    let threads = threads.map(|threads| check_positive(threads, "threads")).transpose()?;
    let input_options = parse_input_options(&columns, allow_dirs, encoding)?;
    let read_documents = |data: Data| data.given(py, "documents", |it| input_options.knows(it));
    let options = LinkOptions {
        inputs: inputs.into_iter().map(read_documents).collect::<PyResult<_>>()?,
        people: people.given(py, "people", |_| true)?,
        labels: labels.map(|data| data.given(py, "labels", |_| true)).transpose()?,
        previous: previous.map(|data| data.given(py, "previous", |_| true)).transpose()?,
        input_options,
        model,
    };
    let (header, rows) = work::run(py, threads, move |reporter, cancellation| {
        let links = link_documents(options, reporter, cancellation)?;
        Ok((links.build_header(), links.build_all_rows()))
    })?;
    table::columns(py, &header, &rows)
}
