//! Runs the stages of training, and caches the result of each.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, Result};
use itertools::Itertools;
use namesakes_algorithm::stages::Seen;
use namesakes_algorithm::{CorpusStatistics, Model};
use namesakes_core::Random;
use namesakes_corpus::{Case, Catalogue, FOLDS, Store};
use rayon::prelude::*;

use crate::cache::DiskCache;
use crate::config::{MixEntry, TrainingConfig};
use crate::digest::{digest_cases, digest_value};
use crate::example::{BlockExamples, draw_examples};
use crate::fitting::{WeightedExample, fit_networks};
use crate::held_out::{HeldOut, get_origin};
use crate::statistics::Texts;

const MODEL_CODE_DIGEST: &str = env!("MODEL_CODE_DIGEST");
/// The cache's directory within the corpus store.
const CACHE_DIRECTORY: &str = "training-cache";
/// How many models or statistics are built side by side. It bounds the peak memory.
const MAX_CONCURRENT_JOBS: usize = 2;

/// Trains models. One that was trained before, by the same code on the same data, comes from the
/// cache in the corpus store.
pub struct Trainer {
    statistics_cache: DiskCache,
    example_cache: DiskCache,
    model_cache: DiskCache,
    /// By corpus id.
    corpus_digests: HashMap<String, String>,
    /// By the digest of the settings of the statistics and of what is held out.
    text_digests: HashMap<String, String>,
}

/// The examples of one corpus of the mix.
struct MixedCorpus<'a> {
    entry: MixEntry<'a>,
    blocks: Vec<BlockExamples>,
}

impl Trainer {
    /// Reads nothing yet.
    pub fn new(store: &Store) -> Self {
        let root = store.root().join(CACHE_DIRECTORY);
        Self {
            statistics_cache: DiskCache::new(&root, "statistics", env!("STATISTICS_CODE_DIGEST")),
            example_cache: DiskCache::new(&root, "examples", MODEL_CODE_DIGEST),
            model_cache: DiskCache::new(&root, "models", MODEL_CODE_DIGEST),
            corpus_digests: HashMap::new(),
            text_digests: HashMap::new(),
        }
    }

    /// A digest of all that a model depends on: the code, `config`, and the corpora's content.
    pub fn compute_digest(&mut self, store: &Store, config: &TrainingConfig) -> Result<String> {
        let keys: Vec<_> = config
            .list_mix()
            .map(|entry| self.compute_examples_key(store, config, &entry))
            .try_collect()?;
        Ok(digest_value(&(MODEL_CODE_DIGEST, config, keys)))
    }

    /// Counts the corpus statistics that lack each of `parts`.
    pub fn count_statistics(
        &mut self,
        store: &Store,
        config: &TrainingConfig,
        parts: &[HeldOut],
    ) -> Result<Vec<CorpusStatistics>> {
        let keys: Vec<_> =
            parts.iter().map(|&part| self.digest_texts(store, config, part)).try_collect()?;
        let values = get_or_build(&self.statistics_cache, &keys, |index| {
            Ok(Texts::load(store, &config.statistics, parts[index])?.count().bytes().into())
        })?;
        Ok(values.into_iter().map(CorpusStatistics::from_bytes).collect())
    }

    /// Trains a model for each of `parts`, which has seen nothing of it. `own_cases` are a user's
    /// blocks, to train on beside the mix; they are never held out.
    pub fn train_models(
        &mut self,
        store: &Store,
        config: &TrainingConfig,
        parts: &[HeldOut],
        own_cases: &[Case],
    ) -> Result<Vec<Model>> {
        let statistics = self.count_statistics(store, config, parts)?;
        let digest = (self.compute_digest(store, config)?, digest_cases(own_cases));
        let keys = parts.iter().map(|part| digest_value(&(&digest, part))).collect_vec();
        let mut mix = Vec::new();
        if keys.iter().any(|key| self.model_cache.read(key).is_none()) {
            mix = self.load_mix(store, config)?;
            let entry = MixEntry { corpus: "", weight: config.mix.own_weight, profile_forms: &[] };
            let blocks = draw_examples(&entry, own_cases, &config.sampling, |_, _| &statistics[0]);
            mix.push(MixedCorpus { entry, blocks });
        }
        let files = get_or_build(&self.model_cache, &keys, |index| {
            Ok(fit_model(&mix, config, parts[index], &statistics[index])?.to_bytes())
        })?;
        let models = files.iter().zip(statistics);
        Ok(models
            .map(|(bytes, corpus)| Model::from_bytes_with_statistics(bytes, corpus))
            .try_collect()?)
    }

    fn load_mix<'a>(
        &mut self,
        store: &Store,
        config: &'a TrainingConfig,
    ) -> Result<Vec<MixedCorpus<'a>>> {
        let mut mix = Vec::new();
        for entry in config.list_mix() {
            let key = self.compute_examples_key(store, config, &entry)?;
            let blocks = match self.example_cache.read(&key) {
                Some(bytes) => postcard::from_bytes(&bytes)?,
                None => {
                    let blocks = self.draw_corpus_examples(store, config, &entry)?;
                    self.example_cache.write(&key, &postcard::to_allocvec(&blocks)?)?;
                    blocks
                }
            };
            mix.push(MixedCorpus { entry, blocks });
        }
        Ok(mix)
    }

    /// Each sample is read with statistics that lack its fold, or its whole source.
    fn draw_corpus_examples(
        &mut self,
        store: &Store,
        config: &TrainingConfig,
        entry: &MixEntry,
    ) -> Result<Vec<BlockExamples>> {
        let statistics =
            self.count_statistics(store, config, &list_reading_parts(config, entry)?)?;
        let choose_statistics = |case: &Case, random: &mut Random| {
            let lacks_source = random.fraction() < config.sampling.unseen_source_fraction;
            statistics.get(FOLDS).filter(|_| lacks_source).unwrap_or(&statistics[case.fold])
        };
        Ok(draw_examples(entry, &load_corpus(store, entry)?, &config.sampling, choose_statistics))
    }

    fn compute_examples_key(
        &mut self,
        store: &Store,
        config: &TrainingConfig,
        entry: &MixEntry,
    ) -> Result<String> {
        if !self.corpus_digests.contains_key(entry.corpus) {
            self.corpus_digests
                .insert(entry.corpus.into(), digest_cases(&load_corpus(store, entry)?));
        }
        let parts = list_reading_parts(config, entry)?.into_iter();
        let texts: Vec<_> =
            parts.map(|part| self.digest_texts(store, config, part)).try_collect()?;
        Ok(digest_value(&(entry, &self.corpus_digests[entry.corpus], &config.sampling, texts)))
    }

    fn digest_texts(
        &mut self,
        store: &Store,
        config: &TrainingConfig,
        part: HeldOut,
    ) -> Result<String> {
        let key = digest_value(&(&config.statistics, part));
        if !self.text_digests.contains_key(&key) {
            self.text_digests.insert(
                key.clone(),
                Texts::load(store, &config.statistics, part)?.compute_digest(),
            );
        }
        Ok(self.text_digests[&key].clone())
    }
}

fn load_corpus(store: &Store, entry: &MixEntry) -> Result<Arc<Vec<Case>>> {
    store
        .load(Catalogue::embedded().corpus(entry.corpus)?)
        .context("training needs every corpus of the mix")
}

/// Each fold and, for news that the statistics count, then its source.
fn list_reading_parts(config: &TrainingConfig, entry: &MixEntry) -> Result<Vec<HeldOut>> {
    let source = Some(get_origin(Catalogue::embedded().corpus(entry.corpus)?))
        .filter(|origin| config.statistics.news.iter().any(|it| it == origin));
    Ok((0..FOLDS).map(HeldOut::Fold).chain(source.map(HeldOut::Source)).collect())
}

/// The value of each of `keys`. `build` gets the index of one that is missing or corrupt.
fn get_or_build(
    cache: &DiskCache,
    keys: &[String],
    build: impl Fn(usize) -> Result<Vec<u8>> + Sync,
) -> Result<Vec<Vec<u8>>> {
    let mut values: HashMap<_, _> =
        keys.iter().filter_map(|key| Some((key, cache.read(key)?))).collect();
    let missing = keys.iter().enumerate().filter(|(_, key)| !values.contains_key(key));
    for batch in missing.unique_by(|(_, key)| *key).collect_vec().chunks(MAX_CONCURRENT_JOBS) {
        let build_entry = |&(index, _): &(usize, _)| {
            let value = build(index)?;
            cache.write(&keys[index], &value).map(|()| (&keys[index], value))
        };
        values.extend(batch.par_iter().map(build_entry).collect::<Result<Vec<_>>>()?);
    }
    Ok(keys.iter().map(|key| values[key].clone()).collect())
}

fn fit_model(
    mix: &[MixedCorpus],
    config: &TrainingConfig,
    part: HeldOut,
    corpus: &CorpusStatistics,
) -> Result<Model> {
    let (mut examples, mut seen) = (Vec::new(), Vec::new());
    for MixedCorpus { entry: MixEntry { corpus: id, weight, profile_forms }, blocks } in mix {
        for block in blocks.iter().filter(|block| id.is_empty() || !part.covers(id, block.fold)) {
            let weight = weight / (blocks.len() * block.examples.len()) as f32;
            let (weight, link_weight) =
                if profile_forms.is_empty() { (weight, 0.0) } else { (0.0, weight) };
            examples.extend(block.examples.iter().map(|example| WeightedExample {
                example,
                weight,
                link_weight,
            }));
            seen.push(&block.seen);
        }
    }
    let mut networks = fit_networks(&examples, config);
    (networks.seen, networks.settings) = (Seen::union(seen), serde_json::to_value(config)?);
    Ok(Model::new(corpus.clone(), networks))
}
