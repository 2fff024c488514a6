//! Converts errors to exceptions and warnings to Python warnings, with Python's parameter names.

use std::error::Error as StdError;
use std::io;

use namesakes_input::ErrorKind;
use namesakes_pipeline::{Message, Parameter};
use pyo3::create_exception;
use pyo3::exceptions::{PyUserWarning, PyValueError};
use pyo3::prelude::*;

create_exception!(namesakes, Error, PyValueError, "An input or an option that cannot be used.");
create_exception!(
    namesakes,
    Notice,
    PyUserWarning,
    "A warning, such as one about an unread column."
);

/// Skips the package's function, so that a warning points at the caller's line.
const STACK_LEVEL: usize = 2;

/// A file that cannot be read or written raises the `OSError` that `open` would.
pub fn to_exception(error: impl Into<anyhow::Error>) -> PyErr {
    let error = error.into();
    let (texts, io_kinds): (Vec<_>, Vec<_>) = error.chain().map(describe_cause).unzip();
    match io_kinds.into_iter().flatten().next() {
        Some(kind) => io::Error::new(kind, texts.join(": ")).into(),
        None => Error::new_err(texts.join(": ")),
    }
}

/// Fails if the caller has turned warnings into errors.
pub fn warn(py: Python, message: &Message) -> PyResult<()> {
    let arguments = (message.render(spell_parameter), py.get_type::<Notice>(), STACK_LEVEL);
    py.import("warnings")?.call_method1("warn", arguments).map(drop)
}

fn describe_cause(cause: &(dyn StdError + 'static)) -> (String, Option<io::ErrorKind>) {
    let (message, io_kind) = if let Some(error) = cause.downcast_ref::<namesakes_pipeline::Error>()
    {
        (error.to_message(), error.io_kind())
    } else if let Some(error) = cause.downcast_ref::<namesakes_input::Error>() {
        (
            error.message().clone(),
            if let ErrorKind::Io(kind) = error.kind() { Some(kind) } else { None },
        )
    } else if let Some(message) = cause.downcast_ref::<Message>() {
        (message.clone(), None)
    } else {
        (cause.to_string().into(), cause.downcast_ref().map(io::Error::kind))
    };
    (message.render(spell_parameter), io_kind)
}

fn spell_parameter(parameter: &Parameter) -> String {
    match parameter {
        Parameter::Name => "`name`".into(),
        Parameter::ScoredNames => "`names`".into(),
        Parameter::Seed => "`seeds`".into(),
        Parameter::Method => "`method`".into(),
        Parameter::Threshold => "`threshold`".into(),
        Parameter::Config => "`config`".into(),
        Parameter::Model => "`model`".into(),
        Parameter::Labels => "`labels`".into(),
        Parameter::Encoding => "`encoding`".into(),
        Parameter::AllowDirectory => "allow_dirs=[DIR]".into(),
        Parameter::Columns => "`columns`".into(),
        Parameter::ColumnMapping(None) => "columns={FIELD: HEADER}".into(),
        Parameter::ColumnMapping(Some(field)) => format!("columns={{'{field}': HEADER}}"),
        Parameter::IgnoredColumn(field) => format!("columns={{'{field}': None}}"),
    }
}
