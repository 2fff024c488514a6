//! Gathers the rows of an experiment's result tables.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use itertools::Itertools;
use namesakes_core::Measure;
use toml::Table;

use super::definition::Experiment;
use super::entry::Entry;
use super::tuning::{Tried, choose};
use crate::record::Record;
use crate::result_table::{ResultTable, ResultTables, Row, RowKey};

/// Follows the label of a method whose settings were chosen on the measured blocks.
pub const ORACLE_SUFFIX: &str = " (oracle)";

/// Rows come in the order of their labels and corpora in the file, whichever entry gave them.
#[derive(Default)]
pub struct Rows(BTreeMap<&'static str, BTreeMap<SortKey, Vec<Row>>>);

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct SortKey {
    label_index: Option<usize>,
    corpus_index: Option<usize>,
}

/// What all the rows of one run share.
#[derive(Default)]
pub struct RowPrefix {
    sort_key: SortKey,
    key: Arc<RowKey>,
    settings: Arc<Table>,
}

impl RowPrefix {
    /// For a row about a grid point, and not about one block.
    pub fn from_point(method: &str, entry: &Entry, point: usize, corpus: Option<&str>) -> Self {
        let key =
            RowKey { corpus: corpus.map(Into::into), name: None, method: Some(method.into()) };
        Self { key: key.into(), settings: entry.grid[point].clone().into(), ..Self::default() }
    }
}

/// For each grid point, the blocks that it was reported and scored on.
pub type Reported = BTreeMap<usize, BTreeMap<usize, RowPrefix>>;

impl Rows {
    pub fn push(&mut self, prefix: &RowPrefix, record: Record, is_in_sample: Option<bool>) {
        let rows = self.0.entry((&record).into()).or_default().entry(prefix.sort_key).or_default();
        let (key, settings) = (prefix.key.clone(), prefix.settings.clone());
        rows.push(Row { key, settings, record, in_sample: is_in_sample.map(u8::from) });
    }

    /// Adds the mean of `measure` at each of the entry's grid points.
    pub fn add_curve(&mut self, entry: &Entry, measure: Measure, curve: &[Option<f64>]) {
        for (point, mean) in curve.iter().enumerate() {
            if let Some(mean) = *mean {
                let prefix = RowPrefix::from_point(&entry.id, entry, point, None);
                self.push(&prefix, Record::Tuning([(measure.name(), mean)].into()), None);
            }
        }
    }

    /// Adds the scores of the points that the entry chooses for each block.
    pub fn add_scores(
        &mut self,
        experiment: &Experiment,
        entry: &Entry,
        tried: &Tried,
        development: &[Tried],
    ) -> Reported {
        let corpus = tried.corpus.subject.id();
        let sort_key = SortKey {
            label_index: experiment.entries.iter().position(|other| other.label == entry.label),
            corpus_index: experiment.corpora.iter().position(|other| other.id() == corpus),
        };
        let grid = entry.grid.iter().cloned().map(Arc::new).collect_vec();
        let (mut chosen_by_fold, mut reported) = (BTreeMap::new(), Reported::new());
        for (&block, trials) in &tried.trials {
            let case = &tried.corpus.cases[block];
            let chosen = chosen_by_fold
                .entry(case.fold)
                .or_insert_with(|| choose(entry, tried, case.fold, development));
            let label = entry.label.clone() + if chosen.is_oracle { ORACLE_SUFFIX } else { "" };
            let name = Some(case.collection.name.clone());
            let key = Arc::new(RowKey { corpus: Some(corpus.into()), name, method: Some(label) });
            for &point in &chosen.points {
                let prefix =
                    RowPrefix { sort_key, key: key.clone(), settings: grid[point].clone() };
                let trial = &trials[point];
                let is_in_sample = trial.scores.map(|_| trial.is_in_sample);
                self.push(&prefix, Record::Scores(trial.outcome.clone()), is_in_sample);
                if trial.scores.is_some() {
                    reported.entry(point).or_default().insert(block, prefix);
                }
            }
        }
        reported
    }

    pub fn into_tables(self) -> Result<ResultTables> {
        let create_table = |(name, rows): (&str, BTreeMap<SortKey, Vec<Row>>)| {
            Ok((name.into(), ResultTable::from_rows(&rows.into_values().flatten().collect_vec())?))
        };
        self.0.into_iter().map(create_table).collect()
    }
}
