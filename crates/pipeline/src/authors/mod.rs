//! Author name disambiguation for a whole bibliography.
//!
//! [`identify_authors`] reads exports and returns the output table. Its [`AuthorResolver`] puts the
//! authorships in blocks, scores each block with the model of `cluster`, adjusts the scores by the
//! rarity of the name, and links the rows under the constraints of ORCIDs, labels and name forms.

mod blocking;
mod clusters;
mod evidence;
mod job;
pub(crate) mod linkage;
mod name_form;
pub(crate) mod people;
mod prior;
mod questions;
pub(crate) mod report;
pub(crate) mod resolver;
pub(crate) mod rows;

pub use job::{AuthorOptions, AuthorTable, identify_authors};
pub use resolver::{Assignment, AuthorResolver};
