//! One of the `corpora` of an experiment.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use namesakes_corpus::{Catalogue, Corpus, Role, Store};
use serde::Deserialize;
use toml::Value;

use crate::settings::Document;
use namesakes_train::get_origin;

/// A corpus that an experiment names.
#[derive(Clone)]
pub enum Subject {
    Catalogued(&'static Corpus),
    Own(OwnCorpus),
}

#[derive(Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OwnCorpus {
    #[serde(default)]
    id: String,
    pub path: PathBuf,
    role: Role,
    pub seeds: Option<PathBuf>,
}

/// Two experiments may give the same id to different corpora of their own.
impl PartialEq for Subject {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Own(left), Self::Own(right)) => left == right,
            _ => self.id() == other.id(),
        }
    }
}

impl Subject {
    pub fn parse(value: Value, document: &Document) -> Result<Self> {
        if let Value::String(id) = &value {
            return Ok(Self::Catalogued(Catalogue::embedded().corpus(id)?));
        }
        let mut own: OwnCorpus =
            value.try_into().map_err(|error| anyhow::anyhow!("{}", error.message()))?;
        if own.id.is_empty() {
            own.id = own.path.file_stem().unwrap_or_default().to_string_lossy().into();
        }
        ensure!(
            Catalogue::embedded().corpus(&own.id).is_err(),
            "{:?} is a catalogued corpus; give yours another id",
            own.id
        );
        own.path = document.resolve(&own.path);
        own.seeds = own.seeds.map(|seeds| document.resolve(&seeds));
        Ok(Self::Own(own))
    }

    pub fn id(&self) -> &str {
        match self {
            Self::Catalogued(corpus) => &corpus.id,
            Self::Own(own) => &own.id,
        }
    }

    /// Whether its cases' `articles` are those of the Wikipedia that snippets come from.
    pub fn is_from_wikipedia(&self) -> bool {
        self.catalogued().is_some_and(|corpus| get_origin(corpus) == Store::WIKIPEDIA)
    }

    pub fn role(&self) -> Role {
        match self {
            Self::Catalogued(corpus) => corpus.role,
            Self::Own(own) => own.role,
        }
    }

    pub fn catalogued(&self) -> Option<&'static Corpus> {
        if let Self::Catalogued(corpus) = self { Some(corpus) } else { None }
    }

    /// Corpora of one family have the same names in the same folds.
    pub fn family(&self) -> &str {
        self.catalogued().map_or(self.id(), Corpus::family)
    }
}
