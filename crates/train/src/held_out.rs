//! What a model must not have seen.

use namesakes_corpus::{Catalogue, Corpus};
use serde::Serialize;

/// What a model has not seen, in its networks or its corpus statistics.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub enum HeldOut {
    /// It has seen every development corpus.
    Nothing,
    /// The names of this fold, in every corpus.
    Fold(usize),
    /// Every corpus that is made from this source.
    Source(&'static str),
}

impl HeldOut {
    /// Whether it covers the names of `fold` in the corpus or source `id`.
    pub(crate) fn covers(self, id: &str, fold: usize) -> bool {
        self == Self::Fold(fold) || self.covers_whole(id)
    }

    pub(crate) fn covers_whole(self, id: &str) -> bool {
        let Self::Source(held_out) = self else { return false };
        Catalogue::embedded()
            .sources_of(id)
            .unwrap_or_default()
            .iter()
            .any(|source| source.id == held_out)
    }
}

/// The source that a corpus's text comes from.
pub fn get_origin(corpus: &Corpus) -> &'static str {
    let sources = Catalogue::embedded().sources_of(&corpus.id).unwrap_or_default();
    sources.last().map_or("", |source| &source.id)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_source_covers_every_corpus_that_uses_it() {
        let ids = ["pseudo-dev-few", "mixed-languages", "news-wikinews"];
        assert_eq!(ids.map(|id| HeldOut::Source("enwiki-2018").covers(id, 0)), [true, true, false]);
        assert_eq!([0, 1].map(|fold| HeldOut::Fold(1).covers("frus", fold)), [false, true]);
    }
}
