//! What the experiments of one process share: corpora, features, indexes and trained models.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use itertools::Itertools;
use namesakes_algorithm::{Method, Model, Resources, SnippetSource};
use namesakes_corpus::{Catalogue, Store};
use namesakes_train::{Trainer, TrainingConfig};
use rayon::prelude::*;

use super::entry::Entry;
use super::loaded::Loaded;
use super::models::{load_entry_model, train_fold_models};
use super::subject::Subject;
use super::trial::PreparedCase;
use crate::console;
use crate::snippets::Snippets;

/// Supplies the models that entries run with. Tests replace it, since training takes minutes.
pub trait ModelProvider {
    /// The ids of the sources that training reads.
    fn list_sources(&self, config: &TrainingConfig) -> Vec<&'static str>;

    /// A digest of all that training depends on.
    fn compute_digest(&mut self, store: &Store, config: &TrainingConfig) -> Result<String>;

    /// The model for each fold of `corpus`. `train_on` holds the entry's corpora of that key.
    fn get_fold_models(
        &mut self,
        store: &Store,
        corpus: &Loaded,
        entry: &Entry,
        train_on: &[Arc<Loaded>],
    ) -> Result<Vec<Model>>;
}

impl ModelProvider for Trainer {
    fn list_sources(&self, config: &TrainingConfig) -> Vec<&'static str> {
        config.list_sources()
    }

    fn compute_digest(&mut self, store: &Store, config: &TrainingConfig) -> Result<String> {
        Trainer::compute_digest(self, store, config)
    }

    fn get_fold_models(
        &mut self,
        store: &Store,
        corpus: &Loaded,
        entry: &Entry,
        train_on: &[Arc<Loaded>],
    ) -> Result<Vec<Model>> {
        train_fold_models(self, store, corpus, entry, train_on)
    }
}

pub struct Session {
    pub store: Store,
    pub snippets: Snippets,
    pub(super) models: Box<dyn ModelProvider>,
    /// Where a `path` cell or a link in a user's corpus may lead, besides the corpus's directory.
    allowed_directories: Vec<PathBuf>,
    corpora: Vec<Arc<Loaded>>,
}

impl Session {
    pub fn open(allowed_directories: Vec<PathBuf>) -> Result<Self> {
        let store = Store::open()?;
        let trainer = Trainer::new(&store);
        Ok(Self { allowed_directories, ..Self::new(store, trainer) })
    }

    pub(super) fn new(store: Store, models: impl ModelProvider + 'static) -> Self {
        let (snippets, allowed_directories, corpora) = Default::default();
        Self { store, snippets, models: Box::new(models), allowed_directories, corpora }
    }

    pub(super) fn load_corpus(&mut self, subject: &Subject) -> Result<Arc<Loaded>> {
        if let Some(loaded) = self.corpora.iter().find(|loaded| loaded.subject == *subject) {
            return Ok(Arc::clone(loaded));
        }
        let loaded = Arc::new(Loaded::read(subject, &self.store, &self.allowed_directories)?);
        if let Some(corpus) = subject.catalogued() {
            corpus.mismatches(&loaded.cases).iter().for_each(|warning| console::notice(warning));
        }
        self.corpora.push(Arc::clone(&loaded));
        Ok(loaded)
    }

    /// Frees the features of every corpus but the `needed` ones.
    pub fn retain_corpora<'a>(&mut self, needed: impl Iterator<Item = &'a Subject>) {
        let needed = needed.collect_vec();
        self.corpora.retain(|loaded| needed.contains(&&loaded.subject));
    }

    pub(super) fn compute_training_digest(&mut self, entry: &Entry) -> Result<String> {
        self.models.compute_digest(&self.store, &entry.model.training)
    }

    /// Calls `work` for each of the `blocks` of a corpus, in parallel, with what `method` needs.
    pub(super) fn map_blocks<T: Send>(
        &mut self,
        corpus: &Loaded,
        blocks: &[usize],
        entry: &Entry,
        method: &Method,
        work: impl Fn(&PreparedCase) -> T + Sync,
    ) -> Result<Vec<T>> {
        let train_on: Vec<_> =
            entry.model.train_on.iter().map(|subject| self.load_corpus(subject)).try_collect()?;
        let models = self.models.get_fold_models(&self.store, corpus, entry, &train_on)?;
        let snippets = self.snippets.source(method)?;
        let task = format!("{}, {}", corpus.subject.id(), entry.label);
        let bar = console::progress(&task, Some(blocks.len()));
        let run_block = |&block: &usize| {
            let case = &corpus.cases[block];
            let mut resources = Resources {
                model: models[case.fold].clone(),
                snippets: snippets.clone(),
                ..Resources::default()
            };
            if let SnippetSource::Wikipedia { hidden, .. } = &mut resources.snippets
                && corpus.subject.is_from_wikipedia()
            {
                hidden.clone_from(&case.articles);
            }
            let documents = corpus.documents(block, entry.use_seeds);
            work(&PreparedCase { case, documents, resources: &resources, corpus, entry })
        };
        Ok(blocks.par_iter().with_max_len(1).map(run_block).inspect(|_| bar.inc(1)).collect())
    }

    /// Calls `work` once, with a block of the sample in place of each of the corpus's.
    pub(super) fn map_stand_in<T>(
        &mut self,
        corpus: &Loaded,
        entry: &Entry,
        work: impl Fn(&PreparedCase) -> T,
    ) -> Result<T> {
        let sample =
            self.load_corpus(&Subject::Catalogued(Catalogue::embedded().corpus("sample")?))?;
        let resources = &Resources { model: load_entry_model(entry)?, ..Resources::default() };
        let (case, documents) = (&sample.cases[0], sample.documents(0, false));
        Ok(work(&PreparedCase { case, documents, resources, corpus, entry }))
    }
}
