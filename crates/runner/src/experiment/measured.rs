//! What a run of an experiment gives.

use anyhow::Result;
use itertools::Itertools;

use super::definition::Experiment;
use super::provenance::Provenance;
use crate::result_table::ResultTables;
use crate::settings::format_value;
use crate::tables::{Coverage, Files, Frames, Listed, Report};

#[derive(Default)]
pub struct Measured {
    pub tables: ResultTables,
    /// The settings that tuning chose.
    pub tuned: Files,
    pub provenance: Provenance,
    pub failures: Vec<String>,
    pub warnings: Vec<String>,
    /// What was not run, because it needs training and its recorded digest still holds.
    pub skipped: Vec<SkippedRun>,
    /// The names of the corpora, if all were installed.
    pub names: Option<Vec<String>>,
    /// Whether the figures are those of a stand-in block.
    pub is_dry_run: bool,
}

/// The `method` and `corpus` of rows that were not computed. A tuning curve has no corpus.
pub struct SkippedRun {
    pub method: String,
    pub corpus: Option<String>,
}

impl Measured {
    /// The result tables and the tuned settings.
    pub fn list_files(&self) -> Files {
        let tables =
            self.tables.iter().map(|(name, table)| (format!("{name}.csv"), table.csv.clone()));
        tables.chain(self.tuned.clone()).collect()
    }

    /// Builds the tables and plots.
    pub fn build_report(&self, experiment: &Experiment) -> Result<Report> {
        let files = self.tables.keys().map(|name| format!("{name}.csv")).collect_vec();
        let frames = self.read_frames(experiment)?;
        experiment.layout.build(&frames, &self.provenance.not_installed, &files)
    }

    pub fn read_frames(&self, experiment: &Experiment) -> Result<Frames> {
        let mut listed = Listed::new();
        let mut add_value = |column: &str, value: &str| {
            listed.entry(column.into()).or_default().push(value.into());
        };
        experiment.corpora.iter().for_each(|corpus| add_value("corpus", corpus.id()));
        self.names.iter().flatten().for_each(|name| add_value("name", name));
        for entry in &experiment.entries {
            add_value("method", &entry.label);
            add_value("method", &entry.id);
            let settings = entry.grid.iter().flatten();
            for (key, value) in settings.map(|(key, value)| (key, format_value(value))).unique() {
                add_value(key, &value);
            }
        }
        let coverage = match (self.provenance.not_installed.is_empty(), self.is_dry_run) {
            (false, _) => Coverage::Partial,
            (true, true) => Coverage::DryRun,
            (true, false) => Coverage::Complete,
        };
        Frames::read(&self.tables, listed, coverage)
    }
}
