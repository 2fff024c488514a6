//! A user's labels: the dendrogram that obeys them, and the questions that are most worth asking.

mod constraints;
mod dendrogram;
mod doubts;
pub mod offset;
pub mod questions;
mod relink;
#[cfg(test)]
mod tests;

pub use constraints::LabelConstraints;
pub use dendrogram::{Dendrogram, Node};
pub use relink::{apply_labels, extend_dendrogram};
