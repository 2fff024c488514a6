//! A word or phrase of one page.

use std::num::NonZero;

use serde::{Deserialize, Serialize};

/// What a term is. Each kind is compared in a vector of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    /// A stem.
    #[default]
    Word,
    /// Two to four words, a URL, or a host.
    Phrase,
    /// The full name of a coauthor, or an identifier.
    Coauthor,
    /// The surname and the initial of a coauthor.
    CoauthorInitial,
    /// A word or a segment of an affiliation or a location.
    Place,
    /// A venue.
    Venue,
    /// A word or a phrase of a publication that has an abstract.
    Abstract,
    /// A middle name, a year of birth or the like.
    NameForm,
    /// The consonant skeleton of a proper noun, in a block of several languages.
    Sound,
}

pub const KINDS: usize = Kind::Sound as usize + 1;

/// A bit for each [`Kind`]. It iterates over their indices.
#[derive(Clone, Copy, Default)]
pub struct KindSet(u32);

impl KindSet {
    pub const ALL: Self = Self((1 << KINDS) - 1);

    #[inline(always)]
    pub fn new(kinds: &[Kind]) -> Self {
        Self(kinds.iter().fold(0, |bits, &kind| bits | 1 << kind as u32))
    }

    #[inline(always)]
    pub fn insert(&mut self, kind: usize) {
        self.0 |= 1 << kind;
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl std::ops::BitAnd for KindSet {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Iterator for KindSet {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let kind = NonZero::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(kind as usize)
    }
}

/// How near a term comes to the name, from 0 to 255, in three windows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Proximity {
    pub paragraph: u8,
    pub sentence: u8,
    /// Next to the full name, where a title or an employer stands.
    pub apposition: u8,
}

/// A term of one page.
#[derive(Clone, Copy, Default)]
pub struct Term {
    /// A hash, which is the same for the forms of a word.
    pub key: u64,
    /// The vector that it belongs to.
    pub kind: Kind,
    /// The term's index among all those of the block, once every page is read.
    pub(crate) number: u32,
    /// The offset of its occurrence nearest to the name, in the concatenation of the page's parts.
    pub(crate) start: u32,
    pub(crate) length: u8,
    pub(crate) words: u8,
    pub(crate) idf: u8,
    /// Whether it could be shown as a keyword.
    pub(crate) is_readable: bool,
    pub(crate) count: u16,
    /// How many of its occurrences look like a proper noun.
    pub(crate) proper: u16,
    pub(crate) proximity: Proximity,
    /// In the title or the snippet.
    pub(crate) in_header: bool,
    /// Only in the page's URL or its links.
    pub(crate) in_url: bool,
    /// For a field's value, its index in [`Field::ALL`](namesakes_core::Field::ALL).
    pub(crate) field: Option<u8>,
}

impl Term {
    /// The inverse document frequency to the power 1.5, which is the best for TF-IDF on the
    /// development corpora.
    pub fn weight(&self) -> f32 {
        let idf = f32::from(self.idf) / 16.0;
        idf * idf.sqrt()
    }

    /// The count with diminishing returns: 1 for 1, and towards 3.
    pub fn frequency(&self) -> f32 {
        3.0 * f32::from(self.count) / (f32::from(self.count) + 2.0)
    }

    /// Whether it mostly looks like a name.
    pub fn is_proper(&self) -> bool {
        self.proper > self.count / 2 || self.field.is_some()
    }

    /// High for the terms that say most about the person.
    pub fn salience(&self) -> f32 {
        let Proximity { paragraph, apposition, .. } = self.proximity;
        let prominence =
            f32::from(paragraph) / 64.0 + f32::from(apposition) / 32.0 + f32::from(self.in_header);
        self.weight() * (self.frequency() + prominence)
    }
}

/// Keeps the `most` items with the highest score, and of equals the earliest, without moving any.
pub fn keep_best<T>(items: &mut Vec<T>, most: usize, score: impl Fn(&T) -> f32) {
    if items.len() > most {
        let scores: Vec<f32> = items.iter().map(score).collect();
        let mut ranked = scores.clone();
        let (better, &mut cutoff, _) = ranked.select_nth_unstable_by(most, |a, b| b.total_cmp(a));
        let mut ties_left = better.iter().filter(|&&score| score == cutoff).count();
        let mut scores = scores.into_iter();
        items.retain(|_| match scores.next() {
            Some(score) if score == cutoff && ties_left > 0 => {
                ties_left -= 1;
                true
            }
            score => score > Some(cutoff),
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_best_stay_in_order_and_a_tie_goes_to_the_earlier() {
        let mut items = vec![('a', 2.0), ('b', 1.0), ('c', 2.0), ('d', 3.0), ('e', 2.0)];
        keep_best(&mut items, 3, |item| item.1);
        assert_eq!(items.iter().map(|item| item.0).collect::<String>(), "acd");
    }
}
