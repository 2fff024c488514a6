//! What each method takes and depends on. Callers ask here, and never match on the method.

use super::Method;
use super::seeded::{SeedType, Window};

/// What a method takes and depends on, with its current settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capabilities {
    /// It reads the word statistics that were counted on the development corpora.
    pub uses_background: bool,
    /// It applies the trained networks, and so takes a model file and training settings.
    pub uses_networks: bool,
    /// It applies the part-of-speech and entity taggers.
    pub uses_taggers: bool,
    /// It queries a snippet source.
    pub uses_snippets: bool,
    /// That snippet source is the Wikipedia index.
    pub searches_wikipedia: bool,
    /// It obeys a user's labels, and can rank questions.
    pub takes_labels: bool,
    /// It makes use of a collection's seeds.
    pub takes_seeds: bool,
    /// An experiment gives it a corpus's seeds unless `use_seeds` is false.
    pub expects_seeds: bool,
    /// It is meaningless on a bag of tokens.
    pub needs_running_text: bool,
}

impl Capabilities {
    const NONE: Self = Self {
        uses_background: false,
        uses_networks: false,
        uses_taggers: false,
        uses_snippets: false,
        searches_wikipedia: false,
        takes_labels: false,
        takes_seeds: false,
        expects_seeds: false,
        needs_running_text: false,
    };

    /// Whether it was fitted on the development corpora, and so must be retrained out of fold there.
    pub fn is_trained(&self) -> bool {
        self.uses_background || self.uses_networks
    }
}

impl Method {
    /// The match has no wildcard, so a new method must declare its capabilities.
    pub fn capabilities(&self) -> Capabilities {
        match self {
            Self::Learned(_) => Capabilities {
                uses_background: true,
                uses_networks: true,
                takes_labels: true,
                takes_seeds: true,
                ..Capabilities::NONE
            },
            Self::Tfidf(_) => Capabilities {
                uses_background: true,
                takes_labels: true,
                takes_seeds: true,
                ..Capabilities::NONE
            },
            #[cfg(feature = "term-entity")]
            Self::TermEntity(settings) => Capabilities {
                uses_taggers: true,
                uses_snippets: true,
                searches_wikipedia: settings.use_wikipedia && settings.recorded_snippets.is_none(),
                needs_running_text: true,
                ..Capabilities::NONE
            },
            Self::Seeded(settings) => Capabilities {
                takes_seeds: settings.seed_type == SeedType::Wikipedia,
                expects_seeds: true,
                needs_running_text: [settings.seed_window, settings.page_window]
                    != [Window::Page; 2],
                ..Capabilities::NONE
            },
            Self::SharedCoauthor {} | Self::AllInOne {} | Self::OneInOne {} | Self::Combined {} => {
                Capabilities::NONE
            }
        }
    }
}
