//! The corpus mix and the hyperparameters. `training.toml` gives the defaults, and explains each.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use namesakes_algorithm::stages::FeatureGroup;
use namesakes_corpus::{Catalogue, Role, SeedForm};
use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use crate::augmentation::Augmentation;

const DEFAULTS: &str = include_str!("../training.toml");

/// Everything that decides a trained model, but for the code and the corpora's content.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TrainingConfig {
    /// Decides the initial weights, and the order of the samples.
    pub random_seed: u64,
    pub(crate) without: Vec<FeatureGroup>,
    pub(crate) optimiser: OptimiserConfig,
    pub(crate) loss: LossConfig,
    pub(crate) sampling: SamplingConfig,
    pub(crate) statistics: StatisticsConfig,
    pub(crate) mix: MixConfig,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OptimiserConfig {
    pub batch_size: usize,
    pub learning_rate: f32,
    pub total_decay: f32,
    pub pair_steps: usize,
    pub context_steps: usize,
    pub confidence_steps: usize,
    pub link_steps: usize,
    pub shape_noise: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LossConfig {
    pub size_exponent: f32,
    pub false_link_weight: f32,
    pub small_block_negative_weight: f32,
    pub small_block_size: usize,
    pub misplaced_weight: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SamplingConfig {
    pub blocks_per_weight: usize,
    pub max_size: u16,
    pub skew: f64,
    pub unseen_source_fraction: f64,
    pub rare_name_fraction: f64,
    pub hard_negative_fraction: f64,
    pub text_augmentations: BTreeMap<Augmentation, usize>,
    pub record_augmentations: BTreeMap<Augmentation, usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StatisticsConfig {
    pub encyclopaedia: String,
    pub news: Vec<String>,
    pub web: String,
    pub publications: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MixConfig {
    pub own_weight: f32,
    pub corpora: BTreeMap<String, f32>,
    pub profiles: BTreeMap<String, ProfileConfig>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProfileConfig {
    pub weight: f32,
    pub forms: Vec<SeedForm>,
}

/// A corpus of the mix. With forms of profile it trains the linker, and else the other networks.
#[derive(Serialize)]
pub struct MixEntry<'a> {
    pub corpus: &'a str,
    pub weight: f32,
    pub profile_forms: &'a [SeedForm],
}

impl Default for TrainingConfig {
    fn default() -> Self {
        Self::from_overrides(Table::new()).expect("training.toml is valid")
    }
}

impl TrainingConfig {
    /// The defaults, with each value of `overrides` in place of theirs. Tables are merged.
    pub fn from_overrides(mut overrides: Table) -> Result<Self> {
        if let Some(without) = overrides.get_mut("without") {
            *without = parse_feature_groups(without)?;
        }
        let mut table: Table = DEFAULTS.parse()?;
        merge_tables(&mut table, overrides);
        let config: Self = table.try_into()?;
        config.validate()?;
        Ok(config)
    }

    /// The ids of the sources that training reads.
    pub fn list_sources(&self) -> Vec<&'static str> {
        let StatisticsConfig { encyclopaedia, news, web, publications } = &self.statistics;
        let mixed = self.list_mix().map(|entry| entry.corpus);
        let ids = mixed.chain(
            [encyclopaedia, web].into_iter().chain(news).chain(publications).map(String::as_str),
        );
        let sources = ids.flat_map(|id| Catalogue::embedded().sources_of(id).unwrap_or_default());
        sources.map(|source| source.id.as_str()).unique().collect()
    }

    /// The entries of the mix whose weight is above 0.
    pub(crate) fn list_mix(&self) -> impl Iterator<Item = MixEntry<'_>> {
        let corpora = self.mix.corpora.iter().map(|(corpus, &weight)| MixEntry {
            corpus,
            weight,
            profile_forms: &[],
        });
        let profiles = self.mix.profiles.iter().map(|(corpus, it)| MixEntry {
            corpus,
            weight: it.weight,
            profile_forms: &it.forms,
        });
        corpora.chain(profiles).filter(|entry| entry.weight > 0.0)
    }

    fn validate(&self) -> Result<()> {
        let StatisticsConfig { web, publications, .. } = &self.statistics;
        for id in
            self.mix.corpora.keys().chain(self.mix.profiles.keys()).chain([web]).chain(publications)
        {
            let role = Catalogue::embedded().corpus(id)?.role;
            ensure!(
                role == Role::Development,
                "cannot train on {id}, which is not a development corpus"
            );
        }
        for (id, weight) in &self.mix.corpora {
            ensure!(
                (0.0..=100.0).contains(weight),
                "mix.corpora.{id} must be in [0, 100], got {weight}"
            );
        }
        let SamplingConfig { max_size, text_augmentations, record_augmentations, .. } =
            &self.sampling;
        ensure!(*max_size >= 2, "sampling.max_size must be at least 2, got {max_size}");
        ensure!(
            [text_augmentations, record_augmentations]
                .iter()
                .all(|it| it.values().any(|&count| count > 0)),
            "each table of augmentations needs a frequency above 0"
        );
        ensure!(self.optimiser.batch_size > 0, "optimiser.batch_size must be above 0");
        Ok(())
    }
}

/// Takes one name or a list.
fn parse_feature_groups(without: &Value) -> Result<Value> {
    let names = without.as_array().map_or(std::slice::from_ref(without), Vec::as_slice);
    let mut groups = Vec::new();
    for name in names {
        match name.as_str().context("`without` must be a name or a list of names")? {
            "links" => bail!(
                "`without = \"links\"` removed no feature, since links count as phrases; delete the entry, or use \"phrases\""
            ),
            _ => groups.push(name.clone()),
        }
    }
    Ok(groups.into())
}

fn merge_tables(base: &mut Table, overrides: Table) {
    for (key, value) in overrides {
        match (base.get_mut(&key), value) {
            (Some(Value::Table(base)), Value::Table(overrides)) => merge_tables(base, overrides),
            (_, value) => drop(base.insert(key, value)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(overrides: &str) -> Result<TrainingConfig> {
        TrainingConfig::from_overrides(overrides.parse().unwrap())
    }

    #[test]
    fn overrides_only_the_given_values() {
        let mut expected =
            TrainingConfig { without: vec![FeatureGroup::Proximity], ..Default::default() };
        expected.optimiser.pair_steps = 7;
        expected.mix.corpora.insert("frus".into(), 0.0);
        let actual =
            parse("without = 'nearness'\noptimiser.pair_steps = 7\nmix.corpora.frus = 0").unwrap();
        assert_eq!(actual, expected);
        assert!(
            !actual.list_sources().is_empty()
                && actual.list_mix().filter(|it| it.corpus == "frus").count() == 1
        );
    }

    #[test]
    fn rejects_invalid_settings_by_name() {
        for (overrides, expected) in [
            ("mix.corpora.news-reuters = 1", "news-reuters, which is not a development corpus"),
            ("mix.corpora.frus-blind = 1", "frus-blind, which is not a development corpus"),
            ("mix.corpora.frus = -1", "must be in [0, 100], got -1"),
            ("optimiser.steps = 1", "unknown field `steps`"),
            ("without = 'links'", "delete the entry"),
        ] {
            let message = parse(overrides).unwrap_err().to_string();
            assert!(message.contains(expected), "{message}");
        }
    }
}
