//! The options of a job, and their validation.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use namesakes_algorithm::{Method, Resources};
use namesakes_core::Parameter;
use namesakes_input::Given;

use crate::error::{BoxedError, Error, Result};
use crate::files::is_among;
use crate::label_file::get_lock_path;

/// What to cluster, and how. Only `inputs` is required.
#[derive(Default)]
pub struct ClusterOptions {
    /// The pages.
    pub inputs: Vec<Given>,
    /// How to read the pages.
    pub input_options: namesakes_input::Options,
    /// Seeds that are labelled with their file names.
    pub seeds: Vec<PathBuf>,
    /// Seeds with explicit labels.
    pub labelled_seeds: Vec<(String, Given)>,
    /// The user's must-links, cannot-links and person labels.
    pub labels: Option<Given>,
    /// What the caller does with labels.
    pub label_use: LabelUse,
    /// An earlier output, whose person ids are carried over.
    pub previous: Option<Given>,
    /// The method, with its settings.
    pub method: Method,
    /// Overrides the method's threshold.
    pub threshold: Option<f64>,
    /// Overrides the embedded model.
    pub model: Option<PathBuf>,
    /// Without one, a method that uses snippets takes them from the pages.
    pub snippets: Option<Box<dyn SnippetProvider>>,
}

/// What the caller does with labels. All but the default need a method that supports them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LabelUse {
    /// It only applies the labels, if there are any.
    #[default]
    Apply,
    /// It also asks questions.
    Ask,
    /// It also writes the labels file, which is created if it is missing.
    Write,
}

/// Supplies the snippets of the term-entity method.
pub trait SnippetProvider: Send + Sync {
    /// Sets the snippet source in `resources`. It is called only for a method that uses snippets,
    /// and only if every block is within that method's page limit.
    fn load(&mut self, method: &Method, resources: &mut Resources) -> Result<(), BoxedError>;

    /// Called after the last block. Fails if the source could not answer a query.
    fn check_queries(&self) -> Result<(), BoxedError>;
}

pub(crate) fn check_threshold(threshold: f64) -> Result<f64> {
    (0.0..=1.0)
        .contains(&threshold)
        .then_some(threshold)
        .ok_or(Error::ThresholdOutOfRange(threshold))
}

impl ClusterOptions {
    /// The method with `threshold` applied, if it supports every option that is set.
    pub(crate) fn resolve_method(&self) -> Result<Method> {
        let mut method = self.method.clone();
        if let Some(threshold) = self.threshold {
            let threshold = check_threshold(threshold)?;
            let setting = method.threshold_mut();
            *setting.ok_or(Error::UnsupportedParameter(Parameter::Threshold))? = threshold;
        }
        let capabilities = method.capabilities();
        let uses_labels = self.labels.is_some() || self.label_use != LabelUse::Apply;
        let has_seeds = !self.seeds.is_empty() || !self.labelled_seeds.is_empty();
        for (parameter, is_used, is_supported) in [
            (Parameter::Labels, uses_labels, capabilities.takes_labels),
            (Parameter::Model, self.model.is_some(), capabilities.uses_networks),
            (Parameter::Seed, has_seeds, capabilities.takes_seeds),
        ] {
            if is_used && !is_supported {
                return Err(Error::UnsupportedParameter(parameter));
            }
        }
        Ok(method)
    }

    pub(crate) fn labels_path(&self) -> Option<&Path> {
        self.labels.as_ref().and_then(Given::path)
    }

    /// The seeds, the labels and the earlier output, which are not pages even if they are in a directory of pages.
    pub(crate) fn list_excluded_paths(&self) -> Result<Vec<PathBuf>> {
        let labelled_seeds = self.labelled_seeds.iter().filter_map(|(_, given)| given.path());
        let mut paths = self.seeds.iter().map(PathBuf::as_path).chain(labelled_seeds).collect_vec();
        paths.extend(self.previous.as_ref().and_then(Given::path));
        if let Some(labels_path) = self.labels_path() {
            let inputs = self.inputs.iter().filter_map(Given::path).chain(paths.clone());
            // A table of pages may hold their labels in its `person` column.
            if !is_among(labels_path, inputs) {
                paths.push(labels_path);
            } else if self.label_use == LabelUse::Write {
                return Err(Error::LabelsOverwriteInput(labels_path.into()));
            }
        }
        Ok(paths.into_iter().map_into().chain(self.labels_path().map(get_lock_path)).collect())
    }
}
