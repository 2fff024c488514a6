//! Trains the learned method on the development corpora, whole or with a part held out.
//!
//! A [`TrainingConfig`] holds the corpus mix and the hyperparameters. A [`Trainer`] counts the corpus
//! statistics, samples and augments blocks, extracts their pair features, and fits the networks. It
//! caches the result of each of those stages on disk.

mod augmentation;
mod cache;
mod config;
mod digest;
mod example;
mod fitting;
mod held_out;
mod optimiser;
mod profiles;
mod sampling;
mod statistics;
mod trainer;

pub use config::TrainingConfig;
pub use held_out::{HeldOut, get_origin};
pub use trainer::Trainer;
