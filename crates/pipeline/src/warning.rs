//! The warnings of a job.

use std::fmt;

use itertools::Itertools;
use namesakes_core::Message;

/// Something that does not stop a job, but that the user should check.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// Part of the pages or labels was skipped, or its meaning was guessed.
    Input(Message),
    /// A warning about the name or the seeds of one block.
    Block {
        /// The method's warning.
        warning: namesakes_algorithm::Warning,
        /// The id that a label must use for the page that `warning` names, if that id differs.
        label_id: Option<String>,
    },
    /// Most pages of the block do not mention this name, which is that of the block.
    NameMostlyMissing(String),
    /// The labels have rows for these names, which are not in the input.
    UnusedLabels(Vec<String>),
    /// The [`SnippetProvider`](crate::SnippetProvider) says which source it uses or builds.
    Snippets(String),
}

impl Warning {
    /// The text, for a front end to render.
    pub fn to_message(&self) -> Message {
        match self {
            Self::Input(message) => message.clone(),
            Self::Block { warning, label_id: None } => warning.to_message(),
            Self::Block { warning, label_id: Some(id) } => {
                warning.to_message() + format!(", by the id {id:?}")
            }
            Self::NameMostlyMissing(name) => format!(
                "most pages do not mention {name:?}, but all are clustered; `link` selects the documents that mention a person"
            )
            .into(),
            Self::UnusedLabels(names) => {
                let names = names.iter().map(|name| format!("{name:?}")).collect_vec();
                let names = namesakes_input::examples(&names);
                format!("labels are kept for names that were not clustered: {names}").into()
            }
            Self::Snippets(text) => text.as_str().into(),
        }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.to_message().fmt(formatter)
    }
}
