//! The list of sources and corpora, from `corpora/catalogue.toml`.

use std::fmt;
use std::path::PathBuf;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use itertools::Itertools;
use serde::Deserialize;

use crate::Case;
use crate::derive::Step;
use crate::pseudo::biographies::PseudoNames;
use crate::pseudo::multilingual::Multilingual;
use crate::pseudo::namesakes::Namesakes;
use crate::selection::Selection;

/// Where the data comes from, and the corpora that are made of it.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Catalogue {
    /// What can be installed.
    #[serde(rename = "source")]
    pub sources: Vec<Source>,
    /// What an experiment can name.
    #[serde(rename = "corpus")]
    pub corpora: Vec<Corpus>,
}

/// Files that are installed together, in the store's folder of the same id.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Source {
    /// The folder's name, and the mirror archive's.
    pub id: String,
    /// The git repository; empty for data that the user must obtain.
    pub repository: String,
    /// The pinned commit.
    pub commit: String,
    /// The files to take, as globs in which `*` stops at `/` and `**` does not.
    pub paths: Vec<String>,
    /// Files to leave out.
    pub except: Vec<String>,
    /// SHA-256 of the installed files. A source without one is installed only when named.
    pub digest: Option<String>,
    /// The minimum number of installed files, for a source that has no `digest`.
    pub min_files: usize,
    /// Whether `corpus install` leaves it out unless it is named or all sources are asked for.
    pub on_request: bool,
    /// How its files hold articles, if it is a source of running text.
    pub articles: Option<Layout>,
    /// For data that the user must obtain: what to put in the folder.
    pub instructions: Option<String>,
    /// Whom to credit.
    pub citation: String,
    /// The terms of use.
    pub terms: String,
}

/// A way to store articles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Layout {
    /// WikiExtractor's `<doc>` elements.
    Wikipedia,
    /// WikiExtractor's JSON Lines.
    Wikinews,
    /// A JSON file for each article.
    Allsides,
    /// A JSON list for each day.
    Daily,
    /// The SGML of Reuters-21578.
    Reuters,
    /// Compressed web pages, with a file that gives the main text of each.
    SavedPages,
    /// Texts, each with a file of annotations in brat's format.
    Brat,
}

/// What a corpus may be used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// Fitting and tuning.
    Development,
    /// Measuring only.
    Test,
    /// Scored only when a release is recorded. No design is chosen by it, and its errors are not
    /// inspected.
    Blind,
    /// Fiction, to show the tool working.
    Sample,
}

impl fmt::Display for Role {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::Development => "development",
            Self::Test => "test",
            Self::Blind => "blind",
            Self::Sample => "sample",
        })
    }
}

/// Labelled collections with a stable id.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Corpus {
    /// What experiments and commands call it.
    pub id: String,
    /// One line on what it holds.
    pub about: String,
    /// What it may be used for.
    pub role: Role,
    /// Whether the text is running text, with its case, sentences and the name.
    #[serde(default = "yes")]
    pub running_text: bool,
    /// What loading must yield.
    pub counts: Option<Counts>,
    /// `(name, people, pages)` as published, for data that we have never seen.
    #[serde(default)]
    pub(crate) published: Vec<(String, usize, usize)>,
    pub(crate) load: Loader,
}

fn yes() -> bool {
    true
}

/// The size of a corpus.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Counts {
    /// Ambiguous names.
    pub names: usize,
    /// Pages, including those that the key discards.
    pub pages: usize,
    /// Pages in the key.
    pub keyed: usize,
    /// People in the key.
    pub people: usize,
}

/// How a corpus is read. Each path starts with the id of its source.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Loader {
    Sample,
    Weps {
        results: PathBuf,
        keys: PathBuf,
        pages: Option<PathBuf>,
        tokens: Option<PathBuf>,
        /// Names to leave out.
        #[serde(default)]
        exclude: Vec<String>,
    },
    Senseval(PathBuf),
    Folders(PathBuf),
    Arnetminer(PathBuf),
    Pubmed {
        key: PathBuf,
        records: PathBuf,
    },
    Anthology(Selection),
    Frus(Selection),
    Conflated {
        source: String,
        names: Vec<String>,
        alias: String,
        seed: u64,
    },
    PseudoNames(PseudoNames),
    Namesakes(Namesakes),
    Multilingual(Multilingual),
    Derived {
        from: String,
        steps: Vec<Step>,
        seed: u64,
    },
}

pub const WIKIPEDIA: &str = "enwiki-2018";
pub const ANTHOLOGY: &str = "acl-anthology";
pub const FRUS: &str = "frus";

impl Catalogue {
    /// The catalogue that is built into the program.
    pub fn embedded() -> &'static Self {
        static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
            toml::from_str(include_str!("../../../corpora/catalogue.toml"))
                .expect("a valid catalogue")
        });
        &CATALOGUE
    }

    /// The corpus with this id.
    pub fn corpus(&self, id: &str) -> Result<&Corpus> {
        self.corpora.iter().find(|corpus| corpus.id == id).with_context(|| {
            let ids = self.corpora.iter().map(|corpus| &corpus.id).join(", ");
            format!("there is no corpus {id:?}; the choices are {ids}")
        })
    }

    /// The source with this id.
    pub fn source(&self, id: &str) -> Result<&Source> {
        let found = self.sources.iter().find(|source| source.id == id);
        found.with_context(|| format!("there is no source {id:?}"))
    }

    /// The sources that the corpus with this id needs or, if there is none, the source itself.
    pub fn sources_of(&self, id: &str) -> Result<Vec<&Source>> {
        let with_ids =
            |ids: &[&str]| self.sources.iter().filter(|s| ids.contains(&&*s.id)).collect_vec();
        let itself = with_ids(&[id]);
        if !itself.is_empty() && self.corpus(id).is_err() {
            return Ok(itself);
        }
        let corpus = self.corpus(id)?;
        let paths = match &corpus.load {
            Loader::Sample => Vec::new(),
            Loader::Weps { results, keys, pages, tokens, .. } => {
                [results, keys].into_iter().chain(pages).chain(tokens).collect()
            }
            Loader::Senseval(path) | Loader::Folders(path) | Loader::Arnetminer(path) => vec![path],
            Loader::Pubmed { key, records } => vec![key, records],
            Loader::Anthology(_) => return Ok(with_ids(&[ANTHOLOGY])),
            Loader::Frus(_) => return Ok(with_ids(&[FRUS])),
            Loader::PseudoNames(_) | Loader::Conflated { .. } | Loader::Namesakes(_) => {
                return Ok(with_ids(corpus.article_source().as_slice()));
            }
            Loader::Multilingual(recipe) => {
                return Ok(with_ids(&recipe.sources.keys().map(String::as_str).collect_vec()));
            }
            Loader::Derived { from, .. } => return self.sources_of(from),
        };
        Ok(with_ids(&paths.iter().filter_map(|path| path.iter().next()?.to_str()).collect_vec()))
    }
}

impl Corpus {
    /// The id of the corpus whose folds this one shares. All development pseudo-names share
    /// theirs, since a person has the same fold in every source, and so do the authors' names.
    pub fn family(&self) -> &str {
        match &self.load {
            Loader::Derived { from, .. } => {
                Catalogue::embedded().corpus(from).map_or(from, Self::family)
            }
            Loader::PseudoNames(_) | Loader::Namesakes(_) | Loader::Multilingual(_)
                if self.role == Role::Development =>
            {
                "pseudo-dev"
            }
            Loader::Arnetminer(_) => "arnetminer",
            Loader::Anthology(_) if self.role == Role::Development => ANTHOLOGY,
            Loader::Frus(_) if self.role == Role::Development => FRUS,
            _ => &self.id,
        }
    }

    /// The id of the source whose articles its pages were cut from, unless it is derived from
    /// another corpus or has pages of its own.
    pub fn article_source(&self) -> Option<&str> {
        match &self.load {
            Loader::PseudoNames(_) => Some(WIKIPEDIA),
            Loader::Conflated { source, .. } | Loader::Namesakes(Namesakes { source, .. }) => {
                Some(source)
            }
            _ => None,
        }
    }

    /// Where `cases` differ from the published counts.
    pub fn mismatches(&self, cases: &[Case]) -> Vec<String> {
        let mismatch = |(name, people, pages): &(String, usize, usize)| {
            let found = Counts::of(cases.iter().filter(|case| case.has_name(name)));
            ((found.people, found.keyed) != (*people, *pages)).then(|| {
                format!(
                    "{}: {name} has {} people and {} labelled pages; the paper has {people} and {pages}",
                    self.id, found.people, found.keyed
                )
            })
        };
        self.published.iter().filter_map(mismatch).collect()
    }
}

impl Counts {
    /// Counts `cases`.
    pub fn of<'a>(cases: impl IntoIterator<Item = &'a Case>) -> Self {
        cases.into_iter().fold(Self::default(), |sum, case| Self {
            names: sum.names + 1,
            pages: sum.pages + case.collection.pages.len(),
            keyed: sum.keyed + case.key.pages().len(),
            people: sum.people + case.key.clusters().len(),
        })
    }
}
