//! From pair scores to a sequence of merges, and from the merges to clusters.

pub mod adjacency;
pub mod constraints;
pub mod link;
mod links;
pub mod matrix;
pub mod merge;
pub mod pair;
pub mod strength;
pub mod union_find;
