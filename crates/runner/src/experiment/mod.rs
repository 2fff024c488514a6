//! From an experiment file to rows of measurements, and the directory that holds them.

mod collectors;
mod command;
mod definition;
pub mod directory;
mod drift;
mod entry;
mod entry_keys;
mod loaded;
mod measured;
mod models;
pub mod needs;
mod provenance;
pub mod regression;
mod rows;
mod run;
mod session;
mod subject;
mod trial;
mod tuning;

pub use collectors::Collector;
pub use definition::Experiment;
pub use run::RunOptions;
pub use session::Session;
