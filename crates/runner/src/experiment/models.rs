//! Gives each block a model that has not seen it.

use std::sync::Arc;

use anyhow::{Context, Result};
use itertools::Itertools;
use namesakes_algorithm::Model;
use namesakes_corpus::{FOLDS, Store};
use namesakes_train::{HeldOut, Trainer, get_origin};

use super::entry::{Entry, HoldOut, ModelChoice};
use super::loaded::Loaded;
use namesakes_pipeline::files::load_model;

/// The model for each fold of `corpus`. `train_on` holds the entry's corpora of that key.
pub fn train_fold_models(
    trainer: &mut Trainer,
    store: &Store,
    corpus: &Loaded,
    entry: &Entry,
    train_on: &[Arc<Loaded>],
) -> Result<Vec<Model>> {
    let ModelChoice { training, hold_out, .. } = &entry.model;
    if !entry.needs_training_for(&corpus.subject) {
        return Ok(vec![load_entry_model(entry)?; FOLDS]);
    }
    let fitted = corpus.subject.catalogued().filter(|_| entry.is_fitted_to(&corpus.subject));
    let choose_part = |fold| match (fitted, hold_out) {
        (None, _) => HeldOut::Nothing,
        (Some(_), HoldOut::Fold) => HeldOut::Fold(fold),
        (Some(corpus), HoldOut::Source) => HeldOut::Source(get_origin(corpus)),
    };
    let parts = (0..FOLDS).map(choose_part).collect_vec();
    let _spinner = crate::console::progress("training", None);
    let models = if !entry.methods().iter().any(|method| method.capabilities().uses_networks) {
        let statistics = trainer.count_statistics(store, training, &parts);
        statistics
            .map(|statistics| statistics.into_iter().map(Model::from_corpus_statistics).collect())
    } else if train_on.is_empty() {
        trainer.train_models(store, training, &parts, &[])
    } else {
        let is_trained_on = train_on.iter().any(|other| other.subject == corpus.subject);
        let train_fold = |(fold, part)| {
            let cases = train_on.iter().flat_map(|corpus| corpus.cases.iter());
            let cases =
                cases.filter(|case| !is_trained_on || case.fold != fold).cloned().collect_vec();
            trainer.train_models(store, training, &[part], &cases)
        };
        parts.into_iter().enumerate().map(train_fold).flatten_ok().collect()
    };
    models.with_context(|| format!("cannot train {}", entry.label))
}

/// The entry's model file, or else the embedded model.
pub fn load_entry_model(entry: &Entry) -> Result<Model> {
    Ok(load_model(entry.model.file.as_deref())?)
}
