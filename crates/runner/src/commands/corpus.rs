use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use itertools::Itertools;
use namesakes_core::Page;
use namesakes_corpus::{Case, Catalogue, Source, Store, conflate, write_cases, write_pages};
use namesakes_input::{Input, Options};

use crate::console;
use crate::tables::Table;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show the corpora and their sources, and what is installed
    List,
    /// Download sources with git, or copy them from a mirror
    #[command(
        after_help = "Examples:\n  namesakes corpus install\n  namesakes corpus install --all\n  namesakes corpus install weps1-train --from mirror/"
    )]
    Install {
        /// Corpora or sources [default: the sources of the papers' experiments]
        #[arg(value_name = "ID")]
        ids: Vec<String>,
        /// Also news, publications and other languages: all that `train` and `run all` need
        #[arg(long, conflicts_with = "ids")]
        all: bool,
        /// A directory with SOURCE.tar.zst or SOURCE/ for each source
        #[arg(long, value_name = "DIR")]
        from: Option<PathBuf>,
    },
    /// Check the digests and counts of what is installed
    Verify,
    /// Print a corpus as a labelled CSV table
    #[command(after_help = "Example:\n  namesakes corpus export sample > sample.csv")]
    Export {
        /// A corpus, as `corpus list` shows it
        id: String,
        /// Print each page once, without the `person` column
        #[arg(long)]
        no_labels: bool,
    },
    /// Replace several names with one pseudo-name, and print the result as a labelled CSV table
    #[command(
        after_help = "Example:\n  namesakes corpus conflate news/ --name 'Bill Gates' --name 'Tom Cruise' > person-x.csv"
    )]
    Conflate {
        /// Anything that `cluster` reads
        #[arg(required = true, value_name = "INPUT")]
        inputs: Vec<PathBuf>,
        /// A name to replace; give two or more
        #[arg(long = "name", required = true, value_name = "NAME")]
        names: Vec<String>,
        /// The pseudo-name that replaces them
        #[arg(long, default_value = "Person-X")]
        alias: String,
        /// The random seed that shuffles the pages
        #[arg(long, default_value_t = 1)]
        seed: u64,
        /// Let `path` cells and symbolic links resolve to files below this directory too
        #[arg(long = "allow-dir", value_name = "DIR")]
        allowed_folders: Vec<PathBuf>,
    },
}

impl Command {
    pub fn run(self) -> Result<()> {
        let (store, catalogue) = (Store::open()?, Catalogue::embedded());
        match self {
            Self::List => list(&store),
            Self::Install { ids, all, from } => install(&store, &ids, all, from.as_deref()),
            Self::Verify => verify(&store),
            Self::Export { id, no_labels } => {
                print_cases(&store.load(catalogue.corpus(&id)?)?, !no_labels)
            }
            Self::Conflate { inputs, names, alias, seed, allowed_folders } => {
                let input =
                    Input::read(&inputs, &Options { allowed_folders, ..Options::default() })?;
                let (mut pages, mut notices) = (
                    Vec::<Page>::new(),
                    Vec::from_iter(input.warnings.iter().map(ToString::to_string)),
                );
                for name in input.names() {
                    let group = input.load(name)?;
                    pages.extend(group.collection.pages);
                    notices.extend(group.warnings.iter().map(ToString::to_string));
                }
                let case = conflate(&pages, &names, &alias, seed)?;
                notices.push(format!(
                    "kept {} of {} pages; the rest give none of the names in full, or several",
                    case.collection.pages.len(),
                    pages.len()
                ));
                notices.iter().for_each(|notice| console::notice(notice));
                print_cases(&[case], true)
            }
        }
    }
}

fn print_cases(cases: &[Case], has_labels: bool) -> Result<()> {
    let mut table = Vec::new();
    if has_labels { write_cases(cases, &mut table) } else { write_pages(cases, &mut table) }?;
    Ok(console::print(table)?)
}

fn list(store: &Store) -> Result<()> {
    let catalogue = Catalogue::embedded();
    let state = |is_installed| if is_installed { "installed" } else { "not installed" }.to_owned();
    let mut corpora = Table::from_header(&["corpus", "role", "state", "about"]);
    for corpus in &catalogue.corpora {
        corpora.add_row([
            corpus.id.clone(),
            corpus.role.to_string(),
            state(store.is_installed(&corpus.id)?),
            corpus.about.clone(),
        ]);
    }
    let describe = |source: &Source| {
        let Source { id, citation, terms, .. } = source;
        let folder = store.root().join(id);
        let advice = match &source.instructions {
            Some(what) => {
                format!("  It cannot be downloaded. In {} put: {what}.\n", folder.display())
            }
            None => String::new(),
        };
        format!("{id} ({})\n  {citation}. Terms: {terms}.\n{advice}", state(store.has(source)))
    };
    let sources = catalogue.sources.iter().map(describe).join("");
    Ok(console::print(format!(
        "{}\nSources, in {}:\n\n{sources}",
        corpora.to_text(),
        store.root().display()
    ))?)
}

fn install(store: &Store, ids: &[String], all: bool, mirror: Option<&Path>) -> Result<()> {
    let catalogue = Catalogue::embedded();
    let mut sources: Vec<&Source> =
        ids.iter().map(|id| catalogue.sources_of(id)).flatten_ok().try_collect()?;
    if ids.is_empty() {
        let is_wanted = |source: &&Source| source.digest.is_some() && (all || !source.on_request);
        sources.extend(catalogue.sources.iter().filter(is_wanted));
    }
    let mut failed = Vec::new();
    for source in sources.into_iter().unique_by(|source| &source.id) {
        let id = &source.id;
        if store.has(source) && store.verify(source).is_ok() {
            console::notice(&format!("{id}: already installed"));
            continue;
        }
        let spinner = console::progress(id, None);
        let installed = store.install(source, mirror, &|step| spinner.set_message(step.to_owned()));
        drop(spinner);
        match installed {
            Ok(()) => console::notice(&format!("{id}: installed")),
            Err(error) => {
                console::notice(&format!("{id}: {error:#}"));
                failed.push(id);
            }
        }
    }
    ensure!(failed.is_empty(), "could not install {}", failed.iter().join(", "));
    Ok(())
}

fn verify(store: &Store) -> Result<()> {
    let catalogue = Catalogue::embedded();
    for source in catalogue.sources.iter().filter(|source| store.has(source)) {
        console::print(format!("{}: digest {}\n", source.id, store.verify(source)?))?;
    }
    for corpus in &catalogue.corpora {
        if store.is_installed(&corpus.id)? {
            let cases = store.load(corpus)?;
            corpus.mismatches(&cases).iter().for_each(|warning| console::notice(warning));
            console::print(format!(
                "{}: {}\n",
                corpus.id,
                console::count(cases.len(), "name", "names")
            ))?;
        }
    }
    Ok(())
}
