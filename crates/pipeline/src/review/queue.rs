//! What `web/queue.js` asks of a session.

use serde::{Deserialize, Serialize};

/// A queue of links, each between a document and a person, to confirm or reject.
pub trait Queue: Send {
    /// Renders the app under the current content of the labels file.
    fn render_app(&mut self) -> anyhow::Result<String>;

    /// The whole text of a document.
    fn get_text(&self, document: usize) -> Option<String>;

    /// Saves the answer. Returns JSON with `stale`, the indices of the people that it may have
    /// changed, and `people`, their replacements.
    fn save_answer(&mut self, request: AnswerRequest) -> anyhow::Result<String>;
}

/// Replaces the labels of one link.
#[derive(Deserialize)]
pub struct AnswerRequest {
    /// The index of a known person, or of the authorship that stands for a person.
    pub(super) other: usize,
    pub(super) document: usize,
    /// `None` only removes them.
    pub(super) answer: Option<Answer>,
}

#[derive(Deserialize)]
pub(super) struct TextRequest {
    pub document: usize,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Answer {
    Yes,
    No,
    Unsure,
}

impl Answer {
    /// The `same` of its label.
    pub fn to_same(self) -> Option<bool> {
        (self != Self::Unsure).then_some(self == Self::Yes)
    }
}

impl From<Option<bool>> for Answer {
    fn from(same: Option<bool>) -> Self {
        same.map_or(Self::Unsure, |same| if same { Self::Yes } else { Self::No })
    }
}
