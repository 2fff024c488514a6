//! The trained parts of the learned method.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use namesakes_core::Collection;

use super::model_file::{read_networks, write_networks};
use super::networks::Networks;
use crate::error::Result;
use crate::features::CorpusStatistics;

/// Corpus statistics, and the networks that were trained with them. The default is built into the
/// program.
#[derive(Clone)]
pub struct Model {
    corpus: CorpusStatistics,
    /// `None` for the embedded networks, which are parsed only if a method applies them.
    networks: Option<Arc<Networks>>,
}

impl Default for Model {
    fn default() -> Self {
        Self::from_corpus_statistics(CorpusStatistics::embedded())
    }
}

impl Model {
    /// The result of training.
    pub fn new(corpus: CorpusStatistics, networks: Networks) -> Self {
        Self { corpus, networks: Some(networks.into()) }
    }

    /// The embedded networks with other statistics, for a method that applies no network.
    pub fn from_corpus_statistics(corpus: CorpusStatistics) -> Self {
        Self { corpus, networks: None }
    }

    /// The IDFs and embeddings.
    pub fn corpus_statistics(&self) -> &CorpusStatistics {
        &self.corpus
    }

    pub(super) fn get_networks(&self) -> &Arc<Networks> {
        static EMBEDDED: LazyLock<Arc<Networks>> = LazyLock::new(|| {
            let bytes = include_bytes!("../../../models/networks.safetensors");
            let networks = read_networks(bytes, &CorpusStatistics::embedded());
            networks
                .unwrap_or_else(|error| panic!("{error}; for the embedded model, run `just train`"))
                .into()
        });
        self.networks.as_ref().unwrap_or_else(|| &EMBEDDED)
    }

    /// Whether the model was trained on this block's pages, so that a score on them is no test.
    pub fn has_seen(&self, collection: &Collection) -> bool {
        self.get_networks().seen.includes(collection)
    }

    /// Reads what [`Self::save`] wrote. It must have been trained with the embedded statistics.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_bytes(&std::fs::read(path)?)
    }

    /// Writes the networks as a safetensors file, with what they expect of the program.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        Ok(std::fs::write(path, self.to_bytes())?)
    }

    /// The content of the model's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        write_networks(self.get_networks(), &self.corpus)
    }

    /// Reads the content of a model's file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::from_bytes_with_statistics(bytes, CorpusStatistics::embedded())
    }

    /// The same for a model that was trained with `corpus`.
    pub fn from_bytes_with_statistics(bytes: &[u8], corpus: CorpusStatistics) -> Result<Self> {
        let networks = read_networks(bytes, &corpus)?;
        Ok(Self::new(corpus, networks))
    }
}
