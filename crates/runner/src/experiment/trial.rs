//! One method's grid on one block.

use std::collections::HashMap;
use std::sync::Arc;

use namesakes_algorithm::{Analysis, Documents, Error, Method, Note, Resources};
use namesakes_core::{Clustering, Random, Scores, two_way_accuracy};
use namesakes_corpus::Case;
use namesakes_input::Answers;

use super::entry::Entry;
use super::loaded::Loaded;
use crate::record::{Outcome, ScoreRecord};

/// The result of one grid point on one block.
#[derive(Clone)]
pub struct Trial {
    pub scores: Option<Scores>,
    /// Shared by the thresholds that give the same clusters.
    pub outcome: Arc<Outcome>,
    pub is_in_sample: bool,
}

impl Trial {
    pub fn from_clustering(
        case: &Case,
        output: &Clustering,
        notes: Vec<(&'static str, Note)>,
    ) -> Self {
        let scores = Scores::of(&case.key, output);
        let accuracy = two_way_accuracy(&case.key, output);
        let record = ScoreRecord::new(&scores, accuracy, case.collection.pages.len(), notes);
        Self { scores: Some(scores), ..Self::from_outcome(Outcome::Scored(record.into())) }
    }

    pub fn from_failure(reason: impl Into<String>) -> Self {
        Self::from_outcome(Outcome::Failed { reason: reason.into() })
    }

    fn from_outcome(outcome: Outcome) -> Self {
        Self { scores: None, outcome: outcome.into(), is_in_sample: false }
    }

    /// Scores an outside system's `output`.
    pub fn from_output(case: &Case, output: &Answers) -> Self {
        let Some(assignments) = output.get(&case.collection.name) else {
            return Self::from_failure("the output is missing this name");
        };
        let clustering = assignments.clustering(&case.ids());
        if clustering.clusters().is_empty() {
            Self::from_failure("the output has none of this name's ids")
        } else {
            Self::from_clustering(case, &clustering, Vec::new())
        }
    }

    pub fn get_failure(&self) -> Option<&str> {
        if let Outcome::Failed { reason } = &*self.outcome { Some(reason) } else { None }
    }
}

/// A block, ready for an entry's method to run on.
pub struct PreparedCase<'a> {
    pub case: &'a Case,
    /// The case's collection, with or without its seeds.
    pub documents: &'a Documents,
    pub resources: &'a Resources,
    pub corpus: &'a Loaded,
    pub entry: &'a Entry,
}

impl PreparedCase<'_> {
    pub fn analyse(&self, method: &Method) -> Result<Analysis, Error> {
        method.analyse(self.documents, self.resources)
    }

    /// A trial for each of `methods`, which differ only in their threshold. The dendrogram is
    /// built once, and each distinct cut is scored once.
    pub fn sweep_thresholds(&self, methods: &[Method]) -> Vec<Trial> {
        let not_applicable = || vec![Trial::from_outcome(Outcome::NotApplicable); methods.len()];
        if methods[0].capabilities().needs_running_text && !self.corpus.has_running_text() {
            return not_applicable();
        }
        let analysis = match self.analyse(&methods[0]) {
            Ok(analysis) => analysis,
            Err(Error::NoSeeds) => return not_applicable(),
            Err(error) => return vec![Trial::from_failure(format!("{error:#}")); methods.len()],
        };
        let is_in_sample = self.is_in_sample();
        let mut trials_by_level = HashMap::new();
        let get_trial = |threshold| {
            let score_cut = || {
                let output = self.shuffle_pages(analysis.cut(threshold));
                Trial {
                    is_in_sample,
                    ..Trial::from_clustering(self.case, &output, analysis.notes(threshold))
                }
            };
            trials_by_level.entry(analysis.level(threshold)).or_insert_with(score_cut).clone()
        };
        methods.iter().map(Method::threshold).map(get_trial).collect()
    }

    /// Whether the model was trained on this block.
    pub fn is_in_sample(&self) -> bool {
        let (subject, model) = (&self.corpus.subject, &self.entry.model);
        if subject.catalogued().is_some() {
            // Only the models that we train for the purpose lack a fold of our own corpora.
            return self.entry.is_fitted_to(subject)
                && (model.file.is_some() || !model.train_on.is_empty());
        }
        self.entry.is_trained() && self.resources.model.has_seen(&self.case.collection)
    }

    /// For a random baseline, permutes the gold-labelled pages, so every cluster keeps its size.
    fn shuffle_pages(&self, output: Clustering) -> Clustering {
        let Some(random_seed) = self.entry.shuffle_seed else { return output };
        let gold_pages = self.case.key.pages();
        let mut shuffled = gold_pages.clone();
        Random::for_label(random_seed, &self.case.collection.name).shuffle(&mut shuffled);
        let permute =
            |page: &usize| gold_pages.binary_search(page).map_or(*page, |index| shuffled[index]);
        Clustering::new(output.clusters().iter().map(|pages| pages.iter().map(permute).collect()))
    }
}
