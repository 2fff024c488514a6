//! One `[[method]]` of an experiment.

use std::collections::BTreeMap;
use std::path::PathBuf;

use itertools::chain;
use namesakes_algorithm::Method;
use namesakes_core::Measure;
use namesakes_corpus::{Role, SeedForm};
use namesakes_train::TrainingConfig;
use serde::Deserialize;
use toml::Table;

use super::command::ExternalCommand;
use super::subject::Subject;

#[derive(Default)]
pub struct Entry {
    pub label: String,
    /// The label or, where entries for different corpora share that, the label and a corpus.
    pub id: String,
    /// The keys as the file gives them, but for `corpora`.
    pub definition: Table,
    /// The corpora that it is measured on.
    pub corpora: Vec<Subject>,
    pub system: System,
    /// The swept settings of each grid point, with the threshold changing fastest. Never empty.
    pub grid: Vec<Table>,
    pub choice: Choice,
    /// Whether the method is given the corpus's seeds.
    pub use_seeds: bool,
    /// The form of the profiles that the `links` collector makes.
    pub profile_form: SeedForm,
    /// With a random seed, pages are shuffled among clusters of the sizes that the method made.
    pub shuffle_seed: Option<u64>,
    pub model: ModelChoice,
}

/// What produces the clusters.
pub enum System {
    /// A built-in method, with the settings of each grid point.
    BuiltIn(Vec<Method>),
    /// An outside system's output file for each corpus.
    Outputs(BTreeMap<String, PathBuf>),
    Command(ExternalCommand),
}

impl Default for System {
    fn default() -> Self {
        Self::Outputs(BTreeMap::new())
    }
}

/// Which points of the grid are reported.
#[derive(Default)]
pub enum Choice {
    #[default]
    All,
    /// The best on development corpora or, with `threshold_only`, the best threshold for each
    /// combination of the other settings.
    Tuned { on: Vec<Subject>, measure: Measure, threshold_only: bool },
    /// The best on each corpus itself.
    Oracle(Measure),
}

/// Where the model comes from. The default is the embedded one, or its twins that lack a fold.
#[derive(Default)]
pub struct ModelChoice {
    pub file: Option<PathBuf>,
    /// The user's corpora to train on, beside ours.
    pub train_on: Vec<Subject>,
    pub training: TrainingConfig,
    pub hold_out: HoldOut,
}

/// What a model has not seen when it is measured on a development corpus.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum HoldOut {
    /// The name's fold, in every corpus.
    #[default]
    Fold,
    /// Every corpus that is made from the same source.
    Source,
}

impl Entry {
    /// The method at each grid point. Empty for an outside system.
    pub fn methods(&self) -> &[Method] {
        if let System::BuiltIn(methods) = &self.system { methods } else { &[] }
    }

    /// All the settings at one grid point.
    pub fn get_settings(&self, point: usize) -> anyhow::Result<Table> {
        Ok(match &self.system {
            System::BuiltIn(methods) => Table::try_from(&methods[point])?,
            System::Outputs(_) => Table::new(),
            System::Command(command) => {
                chain!(command.fixed_parameters.clone(), self.grid[point].clone()).collect()
            }
        })
    }

    /// How many consecutive grid points differ only in their threshold.
    pub fn count_thresholds(&self) -> usize {
        let first = &self.grid[0];
        let is_same_sweep = |point: &&Table| {
            point.iter().all(|(key, value)| key == "threshold" || first[key] == *value)
        };
        self.grid.iter().take_while(is_same_sweep).count()
    }

    pub fn covers(&self, corpus: &Subject) -> bool {
        self.corpora.iter().any(|covered| covered.id() == corpus.id())
    }

    pub fn tuned_on(&self) -> &[Subject] {
        if let Choice::Tuned { on, .. } = &self.choice { on } else { &[] }
    }

    /// Whether the method reads a model that is trained on the development corpora.
    pub fn is_trained(&self) -> bool {
        self.methods().iter().any(|method| method.capabilities().is_trained())
    }

    /// Whether the embedded model has learned from the corpus, or from the text it is made of.
    pub fn is_fitted_to(&self, corpus: &Subject) -> bool {
        self.is_trained()
            && corpus.catalogued().is_some_and(|corpus| corpus.role == Role::Development)
    }

    pub fn needs_training_for(&self, corpus: &Subject) -> bool {
        let ModelChoice { file, train_on, training, .. } = &self.model;
        let is_changed = !train_on.is_empty() || *training != TrainingConfig::default();
        file.is_none() && (is_changed || self.is_fitted_to(corpus))
    }

    pub fn needs_training_to_tune(&self) -> bool {
        self.tuned_on().iter().any(|corpus| self.needs_training_for(corpus))
    }

    pub fn searches_wikipedia(&self) -> bool {
        self.methods().iter().any(|method| method.capabilities().searches_wikipedia)
    }
}
