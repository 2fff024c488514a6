//! The path from files to people, which the command, the review server and Python all call.
//!
//! [`ClusterOptions`] names the input and the method. A [`ClusteringJob`] splits the input into
//! blocks, one for each personal name, and yields a [`ClusteredBlock`] for each. [`output`] and
//! [`report`] render those, and [`review`] serves them for correction. [`authors`] does the same
//! work for a whole bibliography, and [`link`] finds the documents about known people.
//!
//! ```
//! use namesakes_pipeline::{CancellationToken, ClusterOptions, ClusteringJob, Reporter};
//!
//! let directory = tempfile::tempdir()?;
//! let path = directory.path().join("pages.csv");
//! std::fs::write(&path, "name,text
//! Jim Clark,Jim Clark won the Formula One championship for Lotus at Monza.
//! Jim Clark,Jim Clark founded Silicon Graphics and Netscape with Marc Andreessen.
//! Jim Clark,The Lotus of Jim Clark led the Formula One race at Monza.")?;
//!
//! let options = ClusterOptions { inputs: vec![path.into()], ..ClusterOptions::default() };
//! let reporter = Reporter::default();
//! let job = ClusteringJob::open(options, &reporter)?;
//! let blocks = job.collect(&reporter, &CancellationToken::default(), Ok)?;
//! assert_eq!(blocks[0].people()[0].pages().collect::<Vec<_>>(), [0, 2]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Nothing here prints. An [`Error`] or a [`Warning`] converts to a [`Message`], in which a front
//! end spells each [`Parameter`] its own way.

pub mod authors;
mod block;
pub mod delimited;
mod error;
pub mod escape;
pub mod files;
mod job;
mod label_file;
pub mod link;
mod options;
mod ordered;
pub mod output;
mod person_ids;
pub mod report;
mod reporter;
pub mod review;
mod threads;
mod warning;

pub use block::ClusteredBlock;
pub use error::{BoxedError, Error, Result};
pub use job::ClusteringJob;
pub use label_file::LabelFile;
pub use namesakes_core::{Message, Parameter};
pub use options::{ClusterOptions, LabelUse, SnippetProvider};
pub use person_ids::{ChangeSummary, PersonIds};
pub use reporter::{CancellationToken, Event, Reporter};
pub use threads::configure_thread_pool;
pub use warning::Warning;
