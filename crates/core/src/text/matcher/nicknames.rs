//! Common English short forms of given names.

use std::collections::HashMap;
use std::sync::LazyLock;

use itertools::Itertools;

use crate::letters::{fold_word, initial, word_hash};
use crate::text::words::Word;

/// A line for each name: the name, and then its short forms. The list is model-written.
const NICKNAMES: &str = include_str!("nicknames.txt");

/// What else someone with a given name may be called.
#[derive(Clone, Debug, Default)]
pub struct Nicknames {
    hashes: Vec<u64>,
    /// Of the names that the given one is short for.
    initials: Vec<char>,
}

impl Nicknames {
    /// Alex may be Alexander or Alexandra, but Alexander is never Alexandra.
    pub fn new(given: &str) -> Self {
        static LINES_BY_NAME: LazyLock<HashMap<&str, Vec<&str>>> = LazyLock::new(|| {
            let list_names = |line: &'static str| line.split(' ').map(move |name| (name, line));
            NICKNAMES.lines().flat_map(list_names).into_group_map()
        });
        let (given, mut nicknames) = (fold_word(given), Self::default());
        for line in LINES_BY_NAME.get(given.as_str()).into_iter().flatten() {
            nicknames.hashes.extend(line.split(' ').filter(|&name| name != given).map(word_hash));
            nicknames.initials.extend(initial(line));
        }
        nicknames
    }

    pub fn contains(&self, word: &Word) -> bool {
        self.hashes.contains(&word.hash)
    }

    /// Whether the word is like the W. of a Bill.
    pub fn has_initial(&self, word: &Word) -> bool {
        word.is_initial() && initial(word.text).is_some_and(|it| self.initials.contains(&it))
    }
}
