//! What a method may consult beside the pages.

use crate::methods::learned::model::Model;
#[cfg(feature = "term-entity")]
use crate::methods::term_entity::SnippetSource;
use crate::progress::ProgressCallback;

/// What a method may consult beside the pages. The default needs nothing installed.
#[derive(Clone, Default)]
pub struct Resources {
    /// The learned method applies its networks. TF-IDF and keywords read only its corpus statistics.
    pub model: Model,
    /// For the term-entity method.
    #[cfg(feature = "term-entity")]
    pub snippets: SnippetSource,
    /// For showing progress, and for cancelling.
    pub progress: ProgressCallback,
}
