//! Abbreviates the lists in messages.

use std::borrow::Borrow;

const EXAMPLES: usize = 3;

/// The first few, and a count of the rest.
pub fn examples(things: &[String]) -> String {
    first_few(things, EXAMPLES)
}

pub fn first_few(things: &[impl Borrow<str>], shown: usize) -> String {
    match things.split_at_checked(shown) {
        Some((first, rest @ [_, ..])) => format!("{} and {} more", first.join(", "), rest.len()),
        _ => things.join(", "),
    }
}
