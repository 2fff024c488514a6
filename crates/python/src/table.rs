//! Rows of output as Python's lists.

use namesakes_pipeline::output::Cell;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

/// A list of cells under each header.
pub fn columns<'py>(
    py: Python<'py>,
    headers: &[&str],
    rows: &[impl AsRef<[Cell]>],
) -> PyResult<Bound<'py, PyDict>> {
    let columns = PyDict::new(py);
    for (at, header) in headers.iter().enumerate() {
        py.check_signals()?;
        let column = PyList::empty(py);
        for row in rows {
            column.append(match &row.as_ref()[at] {
                Cell::Empty => py.None(),
                Cell::Text(text) => text.into_py_any(py)?,
                Cell::Number(number) => number.into_py_any(py)?,
                Cell::Confidence(confidence) => confidence.into_py_any(py)?,
            })?;
        }
        columns.set_item(header, column)?;
    }
    Ok(columns)
}
