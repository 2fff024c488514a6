//! The list of methods.

pub mod capabilities;
pub mod learned;
pub mod seeded;
mod shared_coauthor;
#[cfg(feature = "term-entity")]
pub mod term_entity;
pub mod tfidf;

use learned::Learned;
use namesakes_core::{Collection, DocumentIndex};
use seeded::Seeded;
use serde::{Deserialize, Serialize};
use strum::VariantNames;
#[cfg(feature = "term-entity")]
use term_entity::TermEntity;
use tfidf::Tfidf;

use crate::fit::{Details, Fit};
use crate::linkage::matrix::check_size;
use crate::linkage::merge::Merge;
use crate::{Analysis, Documents, Person, Resources, Result, Step};

/// A method with its settings. In a file, the key `method` names it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, VariantNames)]
#[serde(tag = "method", rename_all = "kebab-case", deny_unknown_fields)]
#[strum(serialize_all = "kebab-case")]
pub enum Method {
    /// A trained model of whether two pages are about one person. The most accurate.
    Learned(Learned),
    /// Cosine similarity with background word frequencies.
    Tfidf(Tfidf),
    /// Bollegala, Matsuo and Ishizuka's method.
    #[cfg(feature = "term-entity")]
    TermEntity(TermEntity),
    /// Sugiyama and Okumura's method.
    Seeded(Seeded),
    /// Records that share a coauthor are one person's.
    SharedCoauthor {},
    /// All pages are one person: the Majority baseline.
    #[serde(alias = "majority")]
    AllInOne {},
    /// Each page is a person.
    OneInOne {},
    /// Both of those at once, which games purity F.
    Combined {},
}

impl Default for Method {
    fn default() -> Self {
        Self::Learned(Learned::default())
    }
}

impl Method {
    /// What files and the command line call the methods, the default first.
    pub const NAMES: &[&str] = Self::VARIANTS;

    /// The people in a collection, largest first, with nothing but the embedded models.
    pub fn cluster(&self, collection: &Collection) -> Result<Vec<Person>> {
        let documents = Documents::new(collection.clone());
        Ok(self.analyse(&documents, &Resources::default())?.people(self.threshold()))
    }

    /// Builds the dendrogram, which does not depend on the threshold.
    pub fn analyse(&self, documents: &Documents, resources: &Resources) -> Result<Analysis> {
        let is_trivial = self.clone().threshold_mut().is_none();
        let documents =
            if is_trivial { documents.without_deduplication() } else { documents.clone() };
        let Resources { model, progress, .. } = resources;
        let corpus = model.corpus_statistics();
        progress.start_step(Step::Reading)?;
        let fit = match self {
            Self::Learned(settings) => {
                Fit::new(settings.fit(&documents, model, progress)?, Details::Learned)
            }
            Self::Tfidf(settings) => Fit::new(settings.fit(&documents, corpus)?, Details::Scored),
            #[cfg(feature = "term-entity")]
            Self::TermEntity(settings) => {
                Fit::new(settings.fit(&documents, &resources.snippets)?, Details::TermEntity)
            }
            Self::Seeded(settings) => Fit::new(settings.fit(&documents)?, Details::Seeded),
            Self::SharedCoauthor {} => Fit::from_merges(shared_coauthor::fit(&documents)),
            Self::AllInOne {} => {
                let others = documents.copies.indices().skip(1);
                Fit::from_merges(
                    others.map(|other| Merge::new_forced([DocumentIndex(0), other])).collect(),
                )
            }
            Self::OneInOne {} => Fit::from_merges(Vec::new()),
            Self::Combined {} => Fit { merges: Vec::new(), details: Details::Combined },
        };
        Ok(Analysis::new(documents, corpus.clone(), fit))
    }

    /// Fails if the method queries snippets and `documents` are past its page limit, so that a
    /// caller can reject the block before it builds an index.
    pub fn check_size(&self, documents: &Documents) -> Result<()> {
        if self.capabilities().uses_snippets {
            check_size(documents.result_count())
        } else {
            Ok(())
        }
    }

    /// Where the dendrogram is cut. A trivial baseline gives the same clusters for any.
    pub fn threshold(&self) -> f64 {
        self.clone().threshold_mut().map_or(0.0, |threshold| *threshold)
    }

    /// The threshold setting, unless this is a trivial baseline.
    pub fn threshold_mut(&mut self) -> Option<&mut f64> {
        match self {
            Self::Learned(Learned { threshold, .. })
            | Self::Tfidf(Tfidf { threshold, .. })
            | Self::Seeded(Seeded { threshold, .. }) => Some(threshold),
            #[cfg(feature = "term-entity")]
            Self::TermEntity(TermEntity { threshold, .. }) => Some(threshold),
            Self::SharedCoauthor {} | Self::AllInOne {} | Self::OneInOne {} | Self::Combined {} => {
                None
            }
        }
    }
}
