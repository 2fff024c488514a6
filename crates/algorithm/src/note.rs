//! What a method reports about a run.

/// A fact about a run that belongs beside its scores.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Note {
    /// A whole number.
    Count(usize),
    /// A number from 0 to 1.
    Share(f64),
    /// A name.
    Text(&'static str),
}
