//! Clusters pages that share a personal name by person, and labels each person with keywords.
//!
//! ```
//! use namesakes_algorithm::{Collection, Method, Page};
//!
//! let texts = [
//!     "Jim Clark won the Formula One championship for Lotus at Monza.",
//!     "Jim Clark founded Silicon Graphics, and Netscape with Marc Andreessen.",
//!     "The Lotus of Jim Clark led the Formula One race at Monza.",
//! ];
//! let pages = texts.iter().enumerate().map(|(id, text)| Page::new(id.to_string(), *text));
//! let people = Method::default().cluster(&Collection::new("Jim Clark", pages.collect()))?;
//! assert_eq!(people[0].pages().collect::<Vec<_>>(), [0, 2]);
//! # Ok::<(), namesakes_algorithm::Error>(())
//! ```
//!
//! [`Method::analyse`] keeps the dendrogram, to cut at any threshold or to correct
//! [with labels](Analysis::with_labels). No method ever sees gold labels.
//!
//! The cargo feature `term-entity` adds that method, with its taggers and search engine.

mod analysis;
mod cache;
mod documents;
mod error;
mod features;
mod fit;
mod labels;
mod linkage;
mod methods;
mod note;
mod progress;
mod resources;
mod simd;
#[doc(hidden)]
pub mod stages;
#[cfg(test)]
mod testing;
mod warning;

pub use analysis::{Analysis, Link, Member, NearMatch, Person, Status};
pub use documents::Documents;
pub use error::{Error, Result};
pub use features::{CorpusStatistics, WordLists};
pub use labels::questions::Question;
pub use linkage::merge::Merge;
pub use linkage::strength::Linkage;
pub use methods::Method;
pub use methods::capabilities::Capabilities;
pub use methods::learned::Learned;
pub use methods::learned::model::Model;
pub use methods::seeded::{Distance, Joining, SeedType, Seeded, Window};
#[cfg(feature = "term-entity")]
pub use methods::term_entity::{
    Idf, PassageIndex, RecordedSnippets, Similarity, SnippetSource, StopAt, Taggers, TermEntity,
};
pub use methods::tfidf::Tfidf;
pub use namesakes_core::text::{contains_phrase, guess_name};
pub use namesakes_core::{
    Clustering, Collection, Contradiction, Field, Label, Labels, Page, PageIndex, Seed, Subject,
};
pub use note::Note;
pub use progress::{ProgressCallback, Step};
pub use resources::Resources;
pub use warning::Warning;
