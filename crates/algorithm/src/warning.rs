//! What a user should know about a result.

use std::fmt;

use namesakes_core::{Message, Parameter};

/// Something that is no error, but may mean that the input is not what the user meant.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// No name was given, and the pages share none.
    NoName,
    /// No name was given, so this one was taken from the pages.
    GuessedName(String),
    /// This name is in no page.
    AbsentName(String),
    /// No page is about the seed with this label.
    UnmatchedSeed(String),
    /// No page is clearly about a seed, but one may be.
    DoubtfulSeed {
        /// The seed's label.
        label: String,
        /// The id of the likeliest page.
        page: String,
    },
}

impl Warning {
    /// The text, with the parameters that it names left for a front end to spell.
    pub fn to_message(&self) -> Message {
        match self {
            Self::NoName => {
                Message::from("no name was given or found; ")
                    + Parameter::Name
                    + " gives better results"
            }
            Self::GuessedName(name) => {
                Message::from(format!("guessed the name {name:?}; if that is wrong, give "))
                    + Parameter::Name
            }
            Self::AbsentName(name) => format!(
                "the name {name:?} occurs in no page, so the pages were clustered by their whole text; check the spelling"
            )
            .into(),
            Self::UnmatchedSeed(label) => format!("no page joined the seed {label:?}").into(),
            Self::DoubtfulSeed { label, page } => format!(
                "no page joined the seed {label:?}, but the page {page:?} is a possible match; if it is about that person, label it {label:?}"
            )
            .into(),
        }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.to_message().fmt(formatter)
    }
}
