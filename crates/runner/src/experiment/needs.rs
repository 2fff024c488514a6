//! Which data an experiment needs.

use anyhow::Result;
use itertools::Itertools;
use namesakes_corpus::{Catalogue, Source, Store};

use super::collectors::authorships::Authorships;
use super::definition::Experiment;
use super::subject::Subject;

/// The sources that `corpus install` can fetch, of all that the experiments read.
pub fn sources(experiments: &[Experiment]) -> Result<Vec<&'static Source>> {
    let mut ids = Vec::new();
    for experiment in experiments {
        let is_required =
            |corpus: &&Subject| !experiment.optional.iter().any(|id| id == corpus.id());
        let catalogued = experiment.subjects().filter(is_required).filter_map(Subject::catalogued);
        ids.extend(catalogued.map(|corpus| corpus.id.as_str()));
        if !experiment.phrases.is_empty() {
            ids.push(Store::WIKIPEDIA);
        }
        ids.extend(experiment.authorships.as_ref().map(|_| Authorships::SOURCE));
        for entry in &experiment.entries {
            if entry.searches_wikipedia() {
                ids.push(Store::WIKIPEDIA);
            }
            let mut corpora = entry.corpora.iter().chain(entry.tuned_on()).filter(is_required);
            if corpora.any(|corpus| entry.needs_training_for(corpus)) {
                ids.extend(entry.model.training.list_sources());
            }
        }
    }
    let mut sources = Vec::new();
    for id in ids {
        let own = Catalogue::embedded().sources_of(id)?;
        // The others the user must obtain, or ask for by name.
        if own.iter().all(|source| source.digest.is_some()) {
            sources.extend(own);
        }
    }
    Ok(sources.into_iter().unique_by(|source| &source.id).collect())
}
