//! A corpus in memory, with what methods have extracted from it.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use anyhow::Result;
use namesakes_algorithm::{Collection, Documents};
use namesakes_corpus::{Case, Store, hex_digest, write_cases};

use super::subject::Subject;

pub struct Loaded {
    pub subject: Subject,
    pub cases: Arc<Vec<Case>>,
    /// Of what `corpus export` prints.
    pub digest: String,
    plain: Vec<OnceLock<Documents>>,
    seeded: Vec<OnceLock<Documents>>,
}

impl Loaded {
    pub fn read(subject: &Subject, store: &Store, allowed_directories: &[PathBuf]) -> Result<Self> {
        let cases = match subject {
            Subject::Own(own) => {
                Store::load_own(&own.path, own.seeds.as_deref(), allowed_directories)?.into()
            }
            Subject::Catalogued(corpus) => store.load(corpus)?,
        };
        let mut exported = Vec::new();
        write_cases(&cases, &mut exported)?;
        let unread = || cases.iter().map(|_| OnceLock::new()).collect();
        let (plain, seeded) = (unread(), unread());
        Ok(Self { subject: subject.clone(), cases, digest: hex_digest(&exported), plain, seeded })
    }

    /// The documents of one case.
    pub fn documents(&self, name: usize, use_seeds: bool) -> &Documents {
        let collection = &self.cases[name].collection;
        if use_seeds && !collection.seeds.is_empty() {
            return self.seeded[name].get_or_init(|| Documents::new(collection.clone()));
        }
        let without_seeds = || Collection { seeds: Vec::new(), ..collection.clone() };
        self.plain[name].get_or_init(|| Documents::new(without_seeds()))
    }

    /// A digest of all that a run reads: the pages and gold labels, the folds and the seeds.
    pub fn compute_input_digest(&self) -> Result<String> {
        let mut bytes =
            serde_json::to_vec(&(&self.digest, self.subject.family(), self.has_running_text()))?;
        for case in self.cases.iter() {
            serde_json::to_writer(&mut bytes, &(case.fold, &case.articles))?;
            for seed in &case.collection.seeds {
                let collection = Collection::new(&seed.label, seed.pages.clone());
                write_cases(&[Case { collection, ..Case::default() }], &mut bytes)?;
            }
        }
        Ok(hex_digest(&bytes))
    }

    pub fn has_running_text(&self) -> bool {
        self.subject.catalogued().is_none_or(|corpus| corpus.running_text)
    }
}
