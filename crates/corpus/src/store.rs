//! The folder of installed sources.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use namesakes_input::Options;

use crate::cache::Cache;
use crate::case::{deal_folds, hash_folds, sort_by_name};
use crate::catalogue::{ANTHOLOGY, FRUS, Layout, Loader, WIKIPEDIA};
use crate::digest::checked_digest;
use crate::loaders::{
    anthology, frus, labelled, nerel, news, publications, saved_pages, senseval, tagged, weps,
    wikipedia, wordfreq,
};
use crate::pseudo::biographies::{Biography, conflate_articles, find_people};
use crate::pseudo::multilingual::Multilingual;
use crate::pseudo::roster::Roster;
use crate::{
    Article, Case, Catalogue, Corpus, Counts, Paper, Role, Source, Split, TaggedSentence, WordList,
    derive, install,
};

const SAMPLE: &str = include_str!("../../../corpora/sample.csv");

/// Installs sources, and loads each corpus once.
pub struct Store {
    root: PathBuf,
    corpora: Cache<Vec<Case>>,
    articles: Cache<Vec<Article>>,
    papers: Cache<Vec<Paper>>,
    volumes: Cache<Vec<frus::Volume>>,
    rosters: Cache<Roster>,
    biographies: Cache<Vec<Biography>>,
    digests: Cache<String>,
}

impl Store {
    /// The id of the source that holds Wikipedia.
    pub const WIKIPEDIA: &str = WIKIPEDIA;

    /// The store in `NAMESAKES_CORPORA`, or else in the platform's data directory.
    pub fn open() -> Result<Self> {
        let chosen = std::env::var_os("NAMESAKES_CORPORA").filter(|path| !path.is_empty());
        let root = chosen.map(PathBuf::from).or_else(|| Some(dirs::data_dir()?.join("namesakes")));
        Ok(Self::at(root.context("there is no data directory; set NAMESAKES_CORPORA")?))
    }

    /// The store in `root`.
    pub fn at(root: impl Into<PathBuf>) -> Self {
        Self {
            root: root.into(),
            corpora: Cache::new(),
            articles: Cache::new(),
            papers: Cache::new(),
            volumes: Cache::new(),
            rosters: Cache::new(),
            biographies: Cache::new(),
            digests: Cache::new(),
        }
    }

    /// The folder that holds a subfolder for each source.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Whether the source's folder is there.
    pub fn has(&self, source: &Source) -> bool {
        self.root.join(&source.id).is_dir()
    }

    /// Whether a source, or everything that a corpus needs, is there.
    pub fn is_installed(&self, id: &str) -> Result<bool> {
        Ok(Catalogue::embedded().sources_of(id)?.iter().all(|source| self.has(source)))
    }

    /// Installs `source` from `mirror/ID.tar.zst` or `mirror/ID/`, or else from its repository,
    /// and tells `progress` of each step. A failed or killed install leaves nothing behind.
    pub fn install(
        &self,
        source: &Source,
        mirror: Option<&Path>,
        progress: &dyn Fn(&str),
    ) -> Result<()> {
        install::install(&self.root, source, mirror, progress)
    }

    /// Fails unless all that `id` needs is installed and whole. Each source is checked once.
    fn require(&self, id: &str) -> Result<PathBuf> {
        ensure!(
            self.is_installed(id)?,
            "{id} is not installed; run `namesakes corpus install {id}`"
        );
        for source in Catalogue::embedded().sources_of(id)? {
            if source.digest.is_some() || source.min_files > 0 {
                self.digests.get(&source.id, || self.verify(source))?;
            }
        }
        Ok(self.root.join(id))
    }

    /// The digest of the installed files. It is an error if the catalogue pins another.
    pub fn verify(&self, source: &Source) -> Result<String> {
        let id = &source.id;
        checked_digest(source, &self.root.join(id))
            .with_context(|| format!("{id} is corrupt; run `namesakes corpus install {id}`"))
    }

    /// The cases of a corpus, in order of name. It is an error if a source is damaged.
    pub fn load(&self, corpus: &Corpus) -> Result<Arc<Vec<Case>>> {
        self.corpora.get(&corpus.id, || {
            self.require(&corpus.id)?;
            let cases = self.read(corpus).with_context(|| format!("cannot load {}", corpus.id))?;
            let (id, found) = (&corpus.id, Counts::of(&cases));
            if let Some(expected) = corpus.counts {
                ensure!(found == expected, "{id} should have {expected:?}, but has {found:?}");
            }
            Ok(cases)
        })
    }

    fn read(&self, corpus: &Corpus) -> Result<Vec<Case>> {
        let at = |path: &PathBuf| self.root.join(path);
        let is_blind = corpus.role == Role::Blind;
        let mut cases = match &corpus.load {
            Loader::Sample => labelled::from_text(SAMPLE)?,
            Loader::Weps { results, keys, pages, tokens, exclude } => {
                let [pages, tokens] = [pages, tokens].map(|path| path.as_ref().map(at));
                let mut cases =
                    weps::load(&at(results), &at(keys), pages.as_deref(), tokens.as_deref())?;
                cases.retain(|case| !exclude.iter().any(|name| case.has_name(name)));
                cases
            }
            Loader::Senseval(path) => senseval::load(&at(path), &corpus.published)?,
            Loader::Folders(path) => labelled::load(&at(path), &Options::default())?,
            Loader::Arnetminer(path) => {
                let mut cases = publications::arnetminer(&at(path))?;
                hash_folds(&mut cases);
                return Ok(cases);
            }
            Loader::Pubmed { key, records } => publications::pubmed(&at(key), &at(records))?,
            Loader::Anthology(selection) => {
                let papers = self.load_anthology()?;
                let blocks = anthology::build_blocks(&papers);
                return Ok(
                    selection.build_cases(blocks, is_blind, |(paper, index)| paper.to_page(*index))
                );
            }
            Loader::Frus(selection) => {
                let volumes =
                    self.volumes.get(FRUS, || frus::read_volumes(&self.require(FRUS)?))?;
                let blocks = frus::build_blocks(&volumes);
                return Ok(selection.build_cases(blocks, is_blind, |&page| page.clone()));
            }
            Loader::Conflated { source, names, alias, seed } => {
                vec![conflate_articles(&self.articles(source)?, names, alias, *seed)?]
            }
            Loader::PseudoNames(recipe) => {
                let articles = self.wikipedia()?;
                let find = || find_people(&articles, recipe.half);
                let people = self.biographies.get(&recipe.half.to_string(), find)?;
                return Ok(recipe.generate(&articles, &people));
            }
            Loader::Namesakes(recipe) => {
                let articles = self.articles(&recipe.source)?;
                let find = || Ok(recipe.language.roster(&articles));
                let mut cases =
                    recipe.generate(&articles, &*self.rosters.get(&recipe.source, find)?);
                sort_by_name(&mut cases);
                return Ok(cases);
            }
            Loader::Multilingual(recipe) => return self.generate_multilingual(recipe),
            Loader::Derived { from, steps, seed } => {
                let cases = self.load(Catalogue::embedded().corpus(from)?)?;
                return Ok(derive::apply(&cases, steps, *seed));
            }
        };
        deal_folds(&mut cases);
        Ok(cases)
    }

    fn generate_multilingual(&self, recipe: &Multilingual) -> Result<Vec<Case>> {
        let mut excluded = HashSet::new();
        for id in &recipe.exclude {
            let corpus = Catalogue::embedded().corpus(id)?;
            for case in self.load(corpus)?.iter() {
                excluded.extend(case.articles.iter().map(|&id| (corpus.article_source(), id)));
            }
        }
        let load_source = |(id, &language)| Ok((id, language, self.articles(String::as_str(id))?));
        let sources = recipe.sources.iter().map(load_source).collect::<Result<Vec<_>>>()?;
        let mut articles = Vec::new();
        for (source, language, all) in &sources {
            let usable =
                all.iter().filter(|it| !excluded.contains(&(Some(source.as_str()), it.id)));
            articles.extend(usable.map(|article| (*language, article)));
        }
        let mut cases = recipe.generate_cases(&articles)?;
        sort_by_name(&mut cases);
        Ok(cases)
    }

    /// A user's labelled table, or folder with a subfolder for each name. `seeds` is a folder with
    /// a subfolder for each name, which holds a file or a folder for each known person.
    /// `path` cells and symbolic links may also lead into `allowed_directories`.
    pub fn load_own(
        path: &Path,
        seeds: Option<&Path>,
        allowed_directories: &[PathBuf],
    ) -> Result<Vec<Case>> {
        let options = Options { allowed_folders: allowed_directories.into(), ..Options::default() };
        let mut cases = labelled::load(path, &options)?;
        if let Some(seeds) = seeds {
            labelled::add_seeds(&mut cases, seeds, &options)?;
        }
        deal_folds(&mut cases);
        Ok(cases)
    }

    /// The articles of a source of running text, in order of id. News comes without repeats.
    pub fn articles(&self, source: &str) -> Result<Arc<Vec<Article>>> {
        self.articles.get(source, || {
            let Some(layout) = Catalogue::embedded().source(source)?.articles else {
                bail!("{source} holds no articles");
            };
            let folder = self.require(source)?;
            match layout {
                Layout::Wikipedia => wikipedia::load(&folder),
                Layout::Wikinews => news::wikinews(&folder),
                Layout::Allsides => news::allsides(&folder),
                Layout::Daily => news::daily(&folder),
                Layout::SavedPages => saved_pages::load(&folder),
                Layout::Brat => nerel::load(&folder),
                Layout::Reuters => news::reuters(&folder),
            }
        })
    }

    /// Every paper of the ACL Anthology with every authorship, of both splits. See
    /// [`is_blind_name`](crate::is_blind_name).
    pub fn load_anthology(&self) -> Result<Arc<Vec<Paper>>> {
        self.papers.get(ANTHOLOGY, || anthology::read_papers(&self.require(ANTHOLOGY)?))
    }

    /// The English Wikipedia's articles, in order of id.
    pub fn wikipedia(&self) -> Result<Arc<Vec<Article>>> {
        self.articles(WIKIPEDIA)
    }

    /// wordfreq's lists, in order of language code.
    pub fn word_lists(&self) -> Result<Vec<WordList>> {
        wordfreq::load(&self.require("wordfreq")?)
    }

    /// The English Web Treebank, tagged with universal parts of speech.
    pub fn treebank(&self, split: Split) -> Result<Vec<TaggedSentence>> {
        tagged::treebank(&self.require("ud-ewt")?, split)
    }

    /// Universal NER's entity tags for the English Web Treebank.
    pub fn entities(&self, split: Split) -> Result<Vec<TaggedSentence>> {
        tagged::uner(&self.require("uner-ewt")?, split)
    }

    /// WikiGold, with the same entity tags as [`Self::entities`].
    pub fn wikigold(&self) -> Result<Vec<TaggedSentence>> {
        tagged::wikigold(&self.require("wikigold")?)
    }
}
