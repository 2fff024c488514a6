//! Finds the documents about known people.
//!
//! [`link_documents`] finds each person's mentions, puts the documents of each name in a block,
//! and scores them against the profiles of that name. Its [`LinkTable`] applies the labels, and
//! renders the output.

mod blocks;
mod excerpt;
mod job;
mod line_wrap;
mod mentions;
mod name_index;
mod previous;
mod report;
mod table;
mod text;

pub use job::{LinkOptions, link_documents};
pub use table::LinkTable;
