//! The cells of the output tables, for CSV and for data frames.

use std::borrow::Cow;

use crate::delimited;

/// A cell of an output table.
#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    /// A missing value.
    Empty,
    /// Any text.
    Text(String),
    /// An integer.
    Number(usize),
    /// A probability, rounded to three decimals.
    Confidence(f64),
}

impl Cell {
    pub(crate) fn to_json(&self) -> serde_json::Value {
        match self {
            Self::Empty => serde_json::Value::Null,
            Self::Text(text) => text.as_str().into(),
            Self::Number(number) => (*number).into(),
            Self::Confidence(confidence) => (*confidence).into(),
        }
    }

    pub(crate) fn to_text(&self) -> Cow<'_, str> {
        match self {
            Self::Empty => "".into(),
            Self::Text(text) => text.into(),
            Self::Number(number) => number.to_string().into(),
            Self::Confidence(confidence) => format!("{confidence:.3}").into(),
        }
    }
}

impl<T: Into<String>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self::Text(text.into())
    }
}

/// Renders `rows` as CSV, without a header.
pub fn render_csv(rows: &[impl AsRef<[Cell]>]) -> String {
    delimited::write_guarded(b',', rows.iter().map(|row| row.as_ref().iter().map(Cell::to_text)))
}
