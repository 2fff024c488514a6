//! An experiment file.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use include_dir::{Dir, include_dir};
use itertools::Itertools;
use namesakes_corpus::Case;
use serde::Deserialize;
use toml::{Spanned, Value};

use super::collectors::Collector;
use super::collectors::authorships::Authorships;
use super::entry::Entry;
use super::subject::Subject;
use crate::settings::{Document, Keys};
use crate::tables::{Comparison, DisplayNames, Gate, Layout, Pivot, Plot};

static STANDARD: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../experiments");
const FOLDER: &str = "experiments";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    title: Option<String>,
    #[serde(default)]
    group: String,
    #[serde(default)]
    order: i32,
    #[serde(default)]
    note: String,
    #[serde(default)]
    corpora: Vec<Spanned<Value>>,
    #[serde(default)]
    optional: Vec<Spanned<String>>,
    #[serde(default)]
    names: Vec<Spanned<String>>,
    #[serde(default)]
    collect: Vec<Collector>,
    #[serde(default)]
    phrases: Vec<String>,
    authorships: Option<Authorships>,
    #[serde(default)]
    method: Vec<Spanned<Keys>>,
    #[serde(default)]
    table: Vec<Spanned<Pivot>>,
    #[serde(default)]
    comparison: Vec<Spanned<Comparison>>,
    #[serde(default)]
    plot: Vec<Spanned<Plot>>,
    #[serde(default)]
    gate: Vec<Spanned<Gate>>,
    #[serde(default)]
    display: DisplayNames,
}

pub struct Experiment {
    pub name: String,
    pub corpora: Vec<Subject>,
    /// The ids of the corpora that are measured if installed, but that `--needs` does not list.
    pub optional: Vec<String>,
    /// The names to report; without any, all.
    pub names: Vec<Spanned<String>>,
    pub entries: Vec<Entry>,
    pub collect: Vec<Collector>,
    /// Phrases whose Wikipedia snippets are to be counted.
    pub phrases: Vec<String>,
    /// How to score `authors` on the whole ACL Anthology.
    pub authorships: Option<Authorships>,
    /// The heading that the index lists it under, and its place there.
    pub group: String,
    pub order: i32,
    pub layout: Layout,
}

impl Experiment {
    /// Each of `wanted` is a path, the name of a file in `experiments/` or built in, or `all`.
    pub fn find_all(wanted: &[String]) -> Result<Vec<Self>> {
        let names = wanted
            .iter()
            .flat_map(|name| if name == "all" { known_names() } else { vec![name.clone()] });
        let experiments: Vec<Self> =
            names.unique().map(|name| Self::parse(find(&name)?)).try_collect()?;
        ensure!(
            experiments.iter().map(|experiment| &experiment.name).all_unique(),
            "two experiment files have the same name; rename one"
        );
        Ok(experiments)
    }

    fn parse(document: Document) -> Result<Self> {
        let file: File = document.parse()?;
        let name = document.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let mut corpora: Vec<Subject> = Vec::new();
        for value in file.corpora {
            let at = value.span().start;
            let subject = Subject::parse(value.into_inner(), &document)
                .map_err(|error| document.error_at(at, error))?;
            ensure!(
                corpora.iter().all(|other| other.id() != subject.id()),
                document.error_at(at, format!("{} is listed twice", subject.id()))
            );
            corpora.push(subject);
        }
        for id in &file.optional {
            ensure!(
                corpora.iter().any(|corpus| corpus.id() == id.get_ref()),
                document.error_at(
                    id.span().start,
                    format!("{:?} is not among `corpora`", id.get_ref())
                )
            );
        }
        let optional = file.optional.into_iter().map(Spanned::into_inner).collect();
        let mut entries: Vec<Entry> = Vec::new();
        for keys in file.method {
            let at = keys.span().start;
            let entry = Entry::parse(keys, &document, &corpora)?;
            let mut same_label = entries.iter().filter(|other| other.label == entry.label);
            if same_label.any(|other| entry.corpora.iter().any(|corpus| other.covers(corpus))) {
                let label = &entry.label;
                let message = format!(
                    "two methods are called {label:?}; give each its own label, or its own `corpora`"
                );
                bail!(document.error_at(at, message));
            }
            entries.push(entry);
        }
        let shared = entries.iter().map(|entry| entry.label.clone()).duplicates().collect_vec();
        for entry in entries.iter_mut().filter(|entry| shared.contains(&entry.label)) {
            entry.id += &format!(" on {}", entry.corpora.first().map_or("nothing", Subject::id));
        }
        let measures = !corpora.is_empty() && !entries.is_empty();
        ensure!(
            measures || !file.phrases.is_empty() || file.authorships.is_some(),
            document.error_at(0, "an experiment needs `corpora` and a [[method]]")
        );
        let layout = Layout {
            title: file.title.unwrap_or(name.clone()),
            document,
            note: file.note,
            tables: file.table,
            comparisons: file.comparison,
            plots: file.plot,
            gates: file.gate,
            display_names: file.display,
        };
        let File { names, collect, phrases, authorships, group, order, .. } = file;
        Ok(Self {
            name,
            corpora,
            optional,
            names,
            entries,
            collect,
            phrases,
            authorships,
            group,
            order,
            layout,
        })
    }

    /// Whether the case is among the `names` to report.
    pub fn picks(&self, case: &Case) -> bool {
        self.names.is_empty() || self.names.iter().any(|name| case.has_name(name.get_ref()))
    }

    /// The corpora that it measures or tunes on.
    pub fn subjects(&self) -> impl Iterator<Item = &Subject> {
        self.corpora.iter().chain(self.entries.iter().flat_map(Entry::tuned_on))
    }
}

fn find(name: &str) -> Result<Document> {
    let local = Path::new(FOLDER).join(name).with_added_extension("toml");
    if let Some(path) = [Path::new(name), &local].into_iter().find(|path| path.is_file()) {
        return Document::read(path);
    }
    let text = STANDARD.get_file(format!("{name}.toml")).and_then(|file| file.contents_utf8());
    let text = text.with_context(|| {
        format!(
            "there is no experiment {name:?}; give a TOML file, or one of {}",
            known_names().join(", ")
        )
    })?;
    Ok(Document { path: local, text: text.into() })
}

/// Those in `experiments/`, or the built-in ones where there is no such folder.
fn known_names() -> Vec<String> {
    let paths = match std::fs::read_dir(FOLDER) {
        Ok(entries) => entries.flatten().map(|entry| entry.path()).collect_vec(),
        Err(_) => STANDARD.files().map(|file| file.path().into()).collect(),
    };
    let files =
        paths.iter().filter(|path| path.extension().is_some_and(|extension| extension == "toml"));
    files
        .filter_map(|path| Some(path.file_stem()?.to_string_lossy().into_owned()))
        .sorted()
        .collect()
}
