use std::ops::Range;

use crate::name_parts::is_title;
use crate::text::words::Word;

/// A place where the surname occurs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    /// The positions of its words.
    pub words: Range<usize>,
    /// Whether the given name, or its initial, is there too.
    pub is_full: bool,
    /// The position of the first middle name or initial.
    pub middle: Option<usize>,
}

impl Mention {
    pub(super) fn new(words: Range<usize>, is_full: bool) -> Self {
        Self { words, is_full, middle: None }
    }

    /// Whether this is the surname after some other given name.
    pub fn is_of_another(&self, words: &[Word]) -> bool {
        let at = self.words.start;
        let is_name = |word: &Word| {
            word.is_capitalised()
                && (word.is_initial() || !(word.is_abbreviation() || is_title(word.text)))
        };
        !self.is_full && at > 0 && words[at].continues_phrase() && is_name(&words[at - 1])
    }
}
