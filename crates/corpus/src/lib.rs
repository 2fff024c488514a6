//! The benchmarks: labelled collections of pages.
//!
//! - [`Catalogue`] lists the benchmark corpora. A [`Store`] installs them and loads them as
//!   [`Case`]s.
//! - [`conflate`] makes a labelled corpus by hiding several names behind one.

mod article;
mod cache;
mod case;
mod catalogue;
mod conflate;
mod derive;
mod digest;
mod install;
mod listing;
mod loaders;
mod pseudo;
mod rewrite;
mod selection;
mod store;

pub use article::{Article, Link};
pub use case::{Case, FOLDS, write_cases, write_pages};
pub use catalogue::{Catalogue, Corpus, Counts, Layout, Role, Source};
pub use conflate::conflate;
pub use derive::seeds::{SeedForm, make_profile};
pub use digest::hex_digest;
pub use loaders::anthology::{Authorship, Paper};
pub use loaders::tagged::{Split, TaggedSentence};
pub use loaders::wordfreq::WordList;
pub use selection::is_blind_name;
pub use store::Store;
