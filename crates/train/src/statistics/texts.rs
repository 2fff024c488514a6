//! Selects the texts that the corpus statistics count.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::Result;
use itertools::Itertools;
use namesakes_algorithm::CorpusStatistics;
use namesakes_core::Page;
use namesakes_corpus::{Article, Case, Catalogue, Role, Store};

use super::counting::{Genres, count_statistics};
use crate::config::StatisticsConfig;
use crate::digest::{digest_pages, digest_texts, digest_value};
use crate::held_out::HeldOut;

/// The English development sources, less what is held out.
pub struct Texts {
    encyclopaedia: Articles,
    news: Vec<Articles>,
    web: Blocks,
    publications: Vec<Blocks>,
}

struct Articles {
    all: Arc<Vec<Article>>,
    hidden_ids: BTreeSet<u32>,
}

struct Blocks {
    all: Arc<Vec<Case>>,
    id: String,
    held_out: HeldOut,
}

impl Texts {
    pub fn load(store: &Store, config: &StatisticsConfig, held_out: HeldOut) -> Result<Self> {
        let load_articles = |source: &String| Articles::load(store, source, held_out);
        let load_blocks = |id: &String| {
            anyhow::Ok(Blocks {
                all: store.load(Catalogue::embedded().corpus(id)?)?,
                id: id.clone(),
                held_out,
            })
        };
        Ok(Self {
            encyclopaedia: load_articles(&config.encyclopaedia)?,
            news: config.news.iter().map(load_articles).try_collect()?,
            web: load_blocks(&config.web)?,
            publications: config.publications.iter().map(load_blocks).try_collect()?,
        })
    }

    pub fn count(&self) -> CorpusStatistics {
        count_statistics(&self.list_genres())
    }

    pub fn compute_digest(&self) -> String {
        let Genres { encyclopaedia, news, web, publications } = self.list_genres();
        let articles =
            [encyclopaedia].iter().chain(&news).map(|texts| digest_texts(texts)).collect_vec();
        let blocks =
            [web, publications].map(|blocks| blocks.into_iter().map(digest_pages).collect_vec());
        digest_value(&(articles, blocks))
    }

    fn list_genres(&self) -> Genres<'_> {
        Genres {
            encyclopaedia: self.encyclopaedia.list_visible(),
            news: self
                .news
                .iter()
                .map(Articles::list_visible)
                .filter(|it| !it.is_empty())
                .collect(),
            web: self.web.list_visible(),
            publications: self.publications.iter().flat_map(Blocks::list_visible).collect(),
        }
    }
}

impl Articles {
    /// Hides the articles that a test block, or a block that is held out, was cut from.
    fn load(store: &Store, source: &str, held_out: HeldOut) -> Result<Self> {
        let (all, mut hidden_ids) = (store.articles(source)?, BTreeSet::new());
        if held_out.covers_whole(source) {
            hidden_ids.extend(all.iter().map(|article| article.id));
        }
        for corpus in
            Catalogue::embedded().corpora.iter().filter(|it| it.article_source() == Some(source))
        {
            for case in store.load(corpus)?.iter() {
                if corpus.role != Role::Development || held_out == HeldOut::Fold(case.fold) {
                    hidden_ids.extend(&case.articles);
                }
            }
        }
        Ok(Self { all, hidden_ids })
    }

    fn list_visible(&self) -> Vec<&str> {
        let visible = self.all.iter().filter(|article| !self.hidden_ids.contains(&article.id));
        visible.map(|article| article.text.as_str()).collect()
    }
}

impl Blocks {
    fn list_visible(&self) -> Vec<&[Page]> {
        let visible = self.all.iter().filter(|case| !self.held_out.covers(&self.id, case.fold));
        visible.map(|case| &case.collection.pages[..]).collect()
    }
}
