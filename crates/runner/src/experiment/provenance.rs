//! What made a directory of results.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use itertools::Itertools;
use namesakes_algorithm::{Taggers, WordLists};
use namesakes_corpus::{Store, hex_digest};
use serde::{Deserialize, Serialize};
use strum::VariantNames;

use super::definition::Experiment;
use super::models::load_entry_model;
use crate::record::Record;
use crate::result_table::{ResultTables, Schema};
use crate::settings::Document;

/// The version of the layout of a directory of results.
const FORMAT: u32 = 2;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Provenance {
    pub format: u32,
    pub title: String,
    /// The first paragraph of the experiment's note.
    #[serde(default)]
    pub summary: String,
    #[serde(default)]
    pub group: String,
    #[serde(default)]
    pub order: i32,
    /// The experiment's file.
    pub definition: Option<PathBuf>,
    /// Set while the directory is being written.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unfinished: bool,
    /// The other files in the directory.
    pub files: Vec<String>,
    /// The corpora that were left out.
    pub not_installed: Vec<String>,
    /// The digest of each installed source that was read.
    pub sources: BTreeMap<String, String>,
    /// The digest of each corpus that was read, as `corpus export` prints it, and of each outside output.
    pub corpora: BTreeMap<String, String>,
    pub models: BTreeMap<String, String>,
    /// Each method's settings. Those that vary are in `scores.csv`.
    pub settings: BTreeMap<String, toml::Table>,
    /// For each method and corpus whose rows need training, a digest of all that they depend on.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub training: BTreeMap<String, String>,
    /// Empty in the records of release 0.2.0 and earlier.
    #[serde(default)]
    pub tables: BTreeMap<String, TableMetadata>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct TableMetadata {
    /// Of the CSV file. Times have none, so that the provenance is reproducible.
    digest: Option<String>,
    #[serde(flatten)]
    pub schema: Schema,
}

impl Provenance {
    pub const FILE: &str = "provenance.toml";

    pub fn from_experiment(experiment: &Experiment) -> Result<Self> {
        let (layout, here) = (&experiment.layout, std::env::current_dir()?);
        let path = &layout.document.path;
        let mut provenance = Self {
            format: FORMAT,
            title: layout.title.clone(),
            summary: layout.note.trim().split("\n\n").next().unwrap_or_default().into(),
            group: experiment.group.clone(),
            order: experiment.order,
            definition: Some(path.strip_prefix(here).unwrap_or(path).into()),
            ..Self::default()
        };
        let taggers = Taggers::embedded();
        for entry in &experiment.entries {
            let mut settings = entry.get_settings(0)?;
            settings.retain(|key, _| !entry.grid[0].contains_key(key));
            if !settings.is_empty() {
                provenance.settings.insert(entry.id.clone(), settings);
            }
            let Some(method) = entry.methods().first() else { continue };
            let model = load_entry_model(entry)?;
            let mut uses = |name: &str, bytes: &[u8]| {
                provenance.models.entry(name.into()).or_insert_with(|| hex_digest(bytes));
            };
            let capabilities = method.capabilities();
            if capabilities.uses_taggers {
                uses("taggers", taggers.bytes());
            }
            if capabilities.uses_background {
                uses("background", model.corpus_statistics().bytes());
                uses("word-lists", WordLists::embedded().bytes());
            }
            if capabilities.uses_networks {
                let suffix = entry.model.file.as_ref().map(|_| format!(" of {}", entry.id));
                uses(&format!("networks{}", suffix.unwrap_or_default()), &model.to_bytes());
            }
        }
        Ok(provenance)
    }

    pub fn describe_tables(&mut self, tables: &ResultTables) {
        for (name, table) in tables {
            let digest = (name != Record::TIMES).then(|| hex_digest(table.csv.as_bytes()));
            self.tables
                .insert(name.clone(), TableMetadata { digest, schema: table.schema.clone() });
        }
    }

    /// Whether `tables` are as the run wrote them.
    pub fn matches_tables(&self, tables: &ResultTables) -> bool {
        self.tables.iter().all(|(name, TableMetadata { digest, .. })| {
            digest.is_none()
                || *digest == tables.get(name).map(|table| hex_digest(table.csv.as_bytes()))
        })
    }

    /// The names of the result tables among `files`.
    pub fn list_tables(&self) -> Vec<&str> {
        if !self.tables.is_empty() {
            return self.tables.keys().map(String::as_str).collect();
        }
        // A `[[table]]` may have the name of a result table that was not written, and has a `.md`.
        let has_file = |name: &str, extension| self.files.contains(&format!("{name}.{extension}"));
        Record::VARIANTS
            .iter()
            .copied()
            .filter(|name| has_file(name, "csv") && !has_file(name, "md"))
            .collect()
    }

    pub fn read(directory: &Path) -> Result<Option<Self>> {
        let path = directory.join(Self::FILE);
        if !path.exists() {
            return Ok(None);
        }
        let provenance: Self = Document::read(&path)?.parse()?;
        ensure!(
            provenance.format <= FORMAT,
            "{} is from a later version of namesakes",
            path.display()
        );
        Ok(Some(provenance))
    }

    /// What to call the experiment that is recorded in the directory `name`, so that it is found.
    pub fn definition_of(&self, name: String) -> String {
        let beside = Path::new(&name).with_added_extension("toml");
        let file = self.definition.iter().chain([&beside]).find(|path| path.is_file());
        file.map_or(name, |path| path.display().to_string())
    }

    /// A line for each recorded digest or setting that is another in `now`.
    pub fn list_differences(&self, now: &Self) -> Vec<String> {
        let mut changed = Vec::new();
        for (then, now) in [(&self.corpora, &now.corpora), (&self.models, &now.models)] {
            let differs = |name: &&String| now.get(*name).is_some_and(|now| *now != then[*name]);
            changed.extend(
                then.keys().filter(differs).map(|name| format!("the digest of {name} has changed")),
            );
        }
        for (method, then) in &self.settings {
            for (key, then) in then {
                if let Some(now) =
                    now.settings.get(method).and_then(|now| now.get(key)).filter(|now| *now != then)
                {
                    changed.push(format!("{key} of {method} was {then}, and is {now}"));
                }
            }
        }
        changed
    }

    pub fn require_installed(&self, store: &Store) -> Result<()> {
        let missing =
            self.sources.keys().filter(|id| !store.is_installed(id).unwrap_or(false)).join(" ");
        ensure!(
            missing.is_empty(),
            "the recorded results need data that is not installed; run `namesakes corpus install {missing}`"
        );
        Ok(())
    }
}
