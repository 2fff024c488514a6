//! Python's values as the cells of a table.

use std::borrow::Cow;
use std::path::PathBuf;

use namesakes_input::{Frame, Given, decode, is_missing, text_of};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyDict, PyFloat, PyFrozenSet, PyList, PySet, PyString};
use serde_json::Value;

use crate::messages::{Error, to_exception};

/// As in a JSON file. It also ends a list that holds itself.
const MAX_NESTING: usize = 127;

/// What the package makes of a frame, a list of dicts or a path.
#[derive(FromPyObject)]
pub enum Data<'py> {
    /// The headers, the cells of each column, and the number of rows.
    Columns(Vec<Bound<'py, PyString>>, Vec<Bound<'py, PyList>>, usize),
    #[pyo3(transparent)]
    Path(PathBuf),
}

impl Data<'_> {
    /// Messages call a table `title`. Under a header that is not known, only a string can be of use,
    /// so no time is spent on embeddings or images there.
    pub fn given(
        self,
        py: Python,
        title: &str,
        is_known: impl Fn(&str) -> bool,
    ) -> PyResult<Given> {
        let (headers, columns, rows) = match self {
            Self::Path(path) => return Ok(Given::Path(path)),
            Self::Columns(headers, columns, rows) => (headers, columns, rows),
        };
        let headers: Vec<_> = headers.iter().map(|header| header.to_string_lossy()).collect();
        let are_known: Vec<_> = headers.iter().map(|header| is_known(header)).collect();
        let mut frame = Frame::new(title, &headers);
        for row in 0..rows {
            py.check_signals()?;
            let cells = columns.iter().map(|column| column.get_item(row));
            let cells = cells.collect::<PyResult<Vec<_>>>()?;
            let texts = cells.iter().zip(&are_known).map(|(cell, &is_known)| text(cell, is_known));
            frame.push(&texts.collect::<PyResult<Vec<_>>>()?).map_err(to_exception)?;
        }
        Ok(Given::Frame(frame))
    }
}

fn text<'a>(cell: &'a Bound<PyAny>, is_known: bool) -> PyResult<Cow<'a, str>> {
    Ok(match cell.cast::<PyString>() {
        Ok(text) => text.to_string_lossy(),
        Err(_) if is_known => text_of(&value(cell, 0)?).unwrap_or_default().into(),
        Err(_) => "".into(),
    })
}

/// The cell as a JSON file would hold it.
fn value(cell: &Bound<PyAny>, depth: usize) -> PyResult<Value> {
    if depth > MAX_NESTING {
        return Err(Error::new_err(format!("a cell has more than {MAX_NESTING} levels")));
    }
    let inner = |item: &Bound<PyAny>| value(item, depth + 1);
    Ok(if let Ok(text) = cell.cast::<PyString>() {
        text.to_string_lossy().into()
    } else if let Ok(number) = cell.cast::<PyFloat>() {
        number.value().into()
    } else if cell.is_instance_of::<PyBytes>() || cell.is_instance_of::<PyByteArray>() {
        decode(&cell.extract::<Cow<[u8]>>()?).into()
    } else if let Ok(dict) = cell.cast::<PyDict>() {
        let entries = dict.copy()?.into_iter();
        entries.map(|(key, item)| Ok((key.to_string(), inner(&item)?))).collect::<PyResult<_>>()?
    } else if let (Ok(items), Ok(_)) = (cell.try_iter(), cell.len()) {
        let mut items = items.map(|item| inner(&item?)).collect::<PyResult<Vec<_>>>()?;
        if cell.is_instance_of::<PySet>() || cell.is_instance_of::<PyFrozenSet>() {
            // Their order changes from run to run.
            items.sort_by_key(Value::to_string);
        }
        items.into()
    } else {
        // Numbers, dates and paths, and each library's own kind of None.
        let text = cell.str()?.to_string_lossy().into_owned();
        if is_missing(&text) { Value::Null } else { text.into() }
    })
}
