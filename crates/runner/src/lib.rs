//! The `namesakes` command, and the parts of it that the Python package calls.
//!
//! To cluster pages from Rust, use `namesakes-pipeline`: this crate's interface is not stable.

pub mod api;
mod commands;
mod console;
mod escape;
mod experiment;
mod method;
mod printer;
mod record;
mod reporter;
mod result_table;
mod scores;
mod settings;
mod snippets;
mod tables;

pub use commands::run_command;
pub use method::select_method;
use namesakes_pipeline::{delimited, files};
pub use scores::html::write as write_score_report;
pub use scores::rows::Rows as ScoreRows;
pub use snippets::Snippets;

/// Sorting makes many small allocations on all threads, at which the system's allocator is slow.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
