//! The vocabulary of person name disambiguation: [`Page`]s that share a name form a
//! [`Collection`], a [`Clustering`] sorts them by person, and [`Scores`] compares it with a key.
//!
//! ```
//! use namesakes_core::{Clustering, Scores};
//!
//! let key = Clustering::from_labels(["driver", "driver", "founder", "founder"]);
//! let output = Clustering::from_labels([0, 0, 0, 1]);
//! assert_eq!(Scores::of(&key, &output).purity, 0.75);
//! ```

mod author;
mod bcubed;
mod clustering;
mod field;
mod index;
mod labels;
mod letters;
mod measure;
mod mixture;
mod name;
mod name_parts;
mod orcid;
mod page;
mod parameter;
mod random;
mod scores;
pub mod text;

pub use author::Author;
pub use clustering::Clustering;
pub use field::{Field, FieldKind};
pub use index::{DocumentIndex, Idx, IndexVec, NodeIndex, PageIndex};
pub use labels::{Contradiction, Label, Labels, Subject};
pub use letters::fold_word;
pub use measure::Measure;
pub use mixture::Mixture;
pub use name::{Name, UnorderedName};
pub use orcid::parse_orcid;
pub use page::{Collection, Page, Seed};
pub use parameter::{Message, Parameter};
pub use random::{Random, stable_hash};
pub use scores::{Scores, f_measure, two_way_accuracy};
