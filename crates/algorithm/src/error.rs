//! What can go wrong.

use namesakes_core::{Message, Parameter};

/// Why a method, a model or an index could not be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The method compares every pair of pages, and the name has too many.
    #[error(
        "the block has {pages} pages, and this method's limit is {limit}; use the default method"
    )]
    TooManyPages {
        /// How many the name has.
        pages: usize,
        /// How many the method takes.
        limit: usize,
    },
    /// The seeded method found no seed, Wikipedia result or rank.
    #[error("{}", self.to_message())]
    NoSeeds,
    /// The method cannot obey labels, and so has no questions either.
    #[error("labels work only with the methods learned and tfidf")]
    LabelsNotTaken,
    /// The method cannot score pages against profiles.
    #[error("only the method learned can link pages to profiles")]
    NoLinker,
    /// The [`ProgressCallback`](crate::ProgressCallback) asked for that.
    #[error("the job was cancelled")]
    Stopped,
    /// A setting is out of its range.
    #[error("{0}")]
    BadSetting(&'static str),
    /// The file is no model, or is truncated or corrupt.
    #[error("invalid model file: {0}")]
    InvalidModel(String),
    /// The model is whole, but was made for another version of the program.
    #[error(
        "the model is incompatible with this version: {0}; retrain it with `namesakes train learned`"
    )]
    StaleModel(String),
    /// So many queries are not among the recorded snippets.
    #[error("{0} queries are not among the recorded snippets")]
    MissingQueries(usize),
    /// The recorded snippets are not in their format.
    #[error("each line must have a query, hits and snippets")]
    BadSnippets(#[source] serde_json::Error),
    /// A sentence for training has a tag that the taggers lack.
    #[error("unknown tag {0:?}")]
    UnknownTag(String),
    /// A saved index was cut short or changed.
    #[error("the index is corrupt")]
    DamagedIndex,
    /// The search engine of the term-entity method failed.
    #[cfg(feature = "term-entity")]
    #[error(transparent)]
    Index(#[from] tantivy::TantivyError),
    /// A file could not be read or written.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl Error {
    /// The text, with the parameters that it names left for a front end to spell.
    pub fn to_message(&self) -> Message {
        match self {
            Self::NoSeeds => {
                Message::from("seeded clustering has no seed; give a seed (")
                    + Parameter::Seed
                    + "), or pages with a rank or a Wikipedia URL"
            }
            _ => self.to_string().into(),
        }
    }
}

/// A result whose error is an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;
