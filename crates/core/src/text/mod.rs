//! Words, sentences and mentions of the name: what everything reads pages through.

mod address;
mod distances;
mod guess;
mod matcher;
mod segmenter;
mod skeleton;
mod words;

pub use address::Address;
pub use distances::{distances, distances_by};
pub use guess::guess_name;
pub use matcher::{Mention, NameMatcher};
pub use skeleton::compute_skeleton;
pub use words::{Gap, Word, contains_phrase, words};

pub use crate::letters::word_hash;
