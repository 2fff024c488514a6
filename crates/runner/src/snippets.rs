//! Finds the snippet source that a method's settings ask for.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use namesakes_algorithm::{Method, PassageIndex, RecordedSnippets, Resources, SnippetSource};
use namesakes_corpus::{Catalogue, Store};
use namesakes_input::read_text;
use namesakes_pipeline::files::write_atomically;
use namesakes_pipeline::{BoxedError, Reporter, SnippetProvider, Warning};

use crate::console;

/// Opens each source once.
#[derive(Default)]
pub struct Snippets {
    /// Without one, warnings and progress go to the console.
    reporter: Option<Reporter>,
    wikipedia: Option<Arc<PassageIndex>>,
    recorded: BTreeMap<PathBuf, Arc<RecordedSnippets>>,
}

impl Snippets {
    /// Sends its warnings to `reporter`, and prints nothing.
    pub fn new(reporter: &Reporter) -> Self {
        Self { reporter: Some(reporter.clone()), ..Self::default() }
    }

    pub(crate) fn source(&mut self, method: &Method) -> Result<SnippetSource> {
        let Method::TermEntity(settings) = method else { return Ok(SnippetSource::Pages) };
        if let Some(path) = &settings.recorded_snippets {
            if !self.recorded.contains_key(path) {
                let recorded = RecordedSnippets::parse(&read_text(path)?)
                    .with_context(|| path.display().to_string())?;
                self.recorded.insert(path.clone(), recorded.into());
            }
            return Ok(SnippetSource::Recorded(Arc::clone(&self.recorded[path])));
        }
        let store = Store::open()?;
        if settings.use_wikipedia && store.is_installed(Store::WIKIPEDIA)? {
            return Ok(SnippetSource::Wikipedia {
                index: self.wikipedia(&store)?,
                hidden: Vec::new(),
            });
        }
        Ok(SnippetSource::Pages)
    }

    /// The index of Wikipedia, which is built on first use.
    pub(crate) fn wikipedia(&mut self, store: &Store) -> Result<Arc<PassageIndex>> {
        if let Some(index) = &self.wikipedia {
            return Ok(Arc::clone(index));
        }
        let index = open_or_build(store, self.reporter.as_ref())?;
        Ok(Arc::clone(self.wikipedia.insert(index.into())))
    }

    /// Fails if a recorded file lacked queries, after writing them beside it.
    pub(crate) fn report_missing(&self) -> Result<()> {
        for (path, recorded) in &self.recorded {
            let missing = recorded.missing();
            if !missing.is_empty() {
                let list = path.with_extension("missing.jsonl");
                ensure!(
                    is_replaceable(&list),
                    "{} is missing queries, but {} holds more than a list of them; move it",
                    path.display(),
                    list.display()
                );
                let line = |query| format!("{}\n", serde_json::json!({ "query": query }));
                write_atomically(&list, missing.iter().map(line).join(""))?;
                bail!(
                    "{} is missing {} queries; record those in {} and add them",
                    path.display(),
                    missing.len(),
                    list.display()
                );
            }
        }
        Ok(())
    }
}

impl SnippetProvider for Snippets {
    fn load(&mut self, method: &Method, resources: &mut Resources) -> Result<(), BoxedError> {
        resources.snippets = self.source(method).map_err(box_error)?;
        warn(self.reporter.as_ref(), format!("snippet source: {}", resources.snippets.name()));
        Ok(())
    }

    fn check_queries(&self) -> Result<(), BoxedError> {
        self.report_missing().map_err(box_error)
    }
}

/// Unlike `into`, this keeps the error's own type, which Python's exception depends on.
fn box_error(error: anyhow::Error) -> BoxedError {
    error.reallocate_into_boxed_dyn_error_without_backtrace()
}

fn warn(reporter: Option<&Reporter>, text: String) {
    match reporter {
        Some(reporter) => reporter.warn(Warning::Snippets(text)),
        None => console::notice(&text),
    }
}

/// Whether the file holds nothing but queries, and so none of the user's answers to them.
fn is_replaceable(list: &Path) -> bool {
    let Ok(content) = fs::read(list) else { return true };
    String::from_utf8_lossy(&content).lines().all(|line| {
        let object = serde_json::from_str::<BTreeMap<String, String>>(line);
        object.is_ok_and(|object| object.keys().eq(["query"]))
    })
}

/// The index is kept beside the corpora or, where that folder is read-only, in the user's cache.
fn open_or_build(store: &Store, reporter: Option<&Reporter>) -> Result<PassageIndex> {
    let digest = Catalogue::embedded().sources_of(Store::WIKIPEDIA)?[0].digest.as_deref();
    let name = format!(".index-{}-{:.12}", PassageIndex::VERSION, digest.unwrap_or_default());
    let cache = dirs::cache_dir().map(|cache| cache.join("namesakes"));
    let folders = [store.root().to_owned()].into_iter().chain(cache);
    let paths = folders.map(|folder| folder.join(&name).join("passages.bin")).collect_vec();
    let mut reason = "this happens once";
    for bytes in paths.iter().filter_map(|path| fs::read(path).ok()) {
        match PassageIndex::from_bytes(&bytes) {
            Ok(index) => return Ok(index),
            Err(_) => reason = "the saved index is corrupt",
        }
    }

    warn(reporter, format!("indexing Wikipedia; {reason}"));
    let _spinner = reporter.is_none().then(|| console::progress("indexing", None));
    let articles = store.wikipedia()?;
    let index = PassageIndex::build(articles.iter().map(|own| (own.id, own.text.as_str())))?;
    let bytes = index.to_bytes()?;
    if !paths.iter().any(|path| write_atomically(path, &bytes).is_ok()) {
        warn(reporter, format!("cannot save the index as {}", paths[0].display()));
    }
    Ok(index)
}
