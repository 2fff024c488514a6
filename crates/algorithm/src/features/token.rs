//! A word of a page, reduced to what the features need.

use std::ops::Range;

use namesakes_core::text::{Gap, Word};

/// A word without its text, so that all the pages of a large name fit in memory at once.
#[derive(Clone, Copy)]
pub struct Token {
    pub hash: u64,
    /// Its offset in the concatenation of the page's parts.
    pub start: u32,
    pub length: u8,
    pub gap: Gap,
    pub shape: Shape,
    pub role: Role,
}

/// How a word starts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Lower,
    Capital,
    /// With a letter of a script that has no capitals.
    Caseless,
    /// With a letter of a text that is all in one case, so that its own says nothing.
    Folded,
    Digit,
}

/// What a word has to do with the name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Other,
    /// Part of the name in full.
    FullName,
    /// The surname alone.
    Surname,
    /// The surname after another given name.
    Relative,
}

impl Token {
    #[inline]
    pub fn new(word: &Word) -> Self {
        let shape = match word.text.chars().next().unwrap_or_default() {
            letter if letter.is_ascii() => {
                // The digits, capitals and small letters each have a block of 32 codes.
                [Shape::Digit, Shape::Digit, Shape::Capital, Shape::Lower][letter as usize / 32]
            }
            letter if letter.is_lowercase() => Shape::Lower,
            letter if letter.is_uppercase() => Shape::Capital,
            letter if letter.is_numeric() => Shape::Digit,
            _ => Shape::Caseless,
        };
        let length = word.text.floor_char_boundary(u8::MAX.into()) as u8;
        let Word { hash, gap, .. } = *word;
        Self { hash, start: word.start as u32, length, gap, shape, role: Role::Other }
    }

    pub fn span(&self) -> Range<usize> {
        self.start as usize..self.start as usize + usize::from(self.length)
    }

    pub fn is_block_name(&self) -> bool {
        matches!(self.role, Role::FullName | Role::Surname)
    }
}
