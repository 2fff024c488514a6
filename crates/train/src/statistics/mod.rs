//! Builds the corpus statistics: the IDFs and embeddings of English words.

mod counting;
mod embeddings;
mod passages;
mod texts;

pub use texts::Texts;
