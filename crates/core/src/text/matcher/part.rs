//! A given name or a surname: how it may be spelled.

use itertools::Itertools;

use super::hash_list::HashList;
use super::inflection::{stems, without_affixes};
use super::transliteration::{Alphabet, sound, spell_out_umlauts};
use crate::letters::{fold_word, initial, joined_hash, word_hash};
use crate::text::words::{Gap, Word, is_initial};

/// The words on each side of a name that tell the language: about a sentence.
const NEARBY: usize = 20;

#[derive(Clone, Debug, Default)]
pub struct Part {
    /// The hash of each spelling.
    hashes: HashList,
    /// The folded spellings. A literal part has none, and is matched by its hash alone.
    spellings: Vec<String>,
    /// What inflection may leave of them.
    stems: Vec<String>,
    /// The [`sound`] of each of those two.
    sounds: Vec<String>,
    stem_sounds: Vec<String>,
    alphabet: Option<Alphabet>,
    /// A bit for each capital from A that a spelling other than the typed ones may start with.
    ascii_starts: u32,
    is_initial: bool,
}

impl Part {
    /// From its spellings as typed, the plainest first.
    pub fn new(typed: impl Iterator<Item = String>) -> Self {
        let both_ways = |typed: String| [fold_word(&typed), spell_out_umlauts(&typed)];
        let spellings = typed.flat_map(both_ways).unique().collect_vec();
        let stems = spellings.iter().flat_map(|spelling| stems(spelling)).collect_vec();
        let alphabet = Alphabet::of(&spellings[0]);
        let may_start = |&capital: &char| match alphabet {
            Some(Alphabet::Latin) => {
                spellings.iter().any(|spelling| spelling.starts_with(capital.to_ascii_lowercase()))
            }
            other => other.is_some(),
        };
        Self {
            hashes: spellings.iter().map(|spelling| word_hash(spelling)).collect(),
            sounds: spellings.iter().map(|spelling| sound(spelling)).collect(),
            stem_sounds: stems.iter().map(|stem| sound(stem)).collect(),
            ascii_starts: ('A'..='Z')
                .filter(may_start)
                .map(|capital| 1 << (capital as u8 - b'A'))
                .sum(),
            is_initial: is_initial(&spellings[0]),
            spellings,
            stems,
            alphabet,
        }
    }

    pub fn literal(word: &str) -> Self {
        Self {
            hashes: HashList::from_iter([word_hash(word)]),
            alphabet: Alphabet::of(word),
            ..Self::default()
        }
    }

    pub fn is_initial(&self) -> bool {
        self.is_initial
    }

    /// The longest start that the first spelling keeps before any ending.
    pub fn stem(&self) -> Option<&str> {
        let spelling = self.spellings.first()?;
        let starts = self.stems.iter().filter(|stem| spelling.starts_with(stem.as_str()));
        starts.min_by_key(|stem| stem.len()).map(String::as_str)
    }

    pub fn has_case(&self) -> bool {
        self.alphabet.is_some()
    }

    pub fn shares_initial_with(&self, word: &Word) -> bool {
        if Alphabet::of(word.text) == self.alphabet {
            return self.spellings[0].chars().next() == initial(word.text);
        }
        let first = sound(&fold_word(word.text)).chars().next();
        first.is_some_and(|first| self.sounds[0].starts_with(first))
    }

    /// Where this part ends, if it starts at `words[at]`. Every word of every page comes here, and
    /// most are turned away by their first byte.
    #[inline(always)]
    pub fn end_from(&self, words: &[Word], at: usize) -> Option<usize> {
        let word = &words[at];
        let first = word.text.as_bytes()[0];
        let starts = self.ascii_starts.unbounded_shr(first.wrapping_sub(b'A').into());
        let may_be_respelled = !first.is_ascii() || starts & 1 == 1;
        let respelled = if may_be_respelled { self.end_of_respelling(words, at) } else { None };
        respelled.or(self.hashes.contains(word.hash).then_some(at + 1))
    }

    #[inline(never)]
    fn end_of_respelling(&self, words: &[Word], at: usize) -> Option<usize> {
        let word = &words[at];
        let is_written_as_name =
            if self.has_case() { word.is_capitalised() } else { !word.has_case() };
        if self.spellings.is_empty() || !is_written_as_name || self.starts_otherwise(word.text) {
            return None;
        }
        let is_second_half = |next: &&Word| {
            next.gap == Gap::Joint
                || (next.gap == Gap::Space && !next.text.starts_with(char::is_lowercase))
        };
        // "Robert's" is not "Roberts", and in "A. M. Roe" the second initial is the middle one.
        let next = words.get(at + 1).filter(is_second_half).filter(|next| !next.is_initial());
        if next.is_some_and(|next| self.hashes.contains(joined_hash([word.text, next.text]))) {
            return Some(at + 2);
        }
        let nearby = &words[at.saturating_sub(NEARBY)..words.len().min(at + NEARBY)];
        (!self.is_initial && self.is_respelled_as(word.text, nearby)).then_some(at + 1)
    }

    /// A quick refusal. Within one alphabet, every form starts as one of the stems does. Scripts
    /// without capitals have prefixes.
    fn starts_otherwise(&self, word: &str) -> bool {
        if !self.has_case() || Alphabet::of(word) != self.alphabet {
            return false;
        }
        let prefix = &word[..word.floor_char_boundary(2)];
        if prefix.is_ascii() {
            let has_prefix = |stem: &String| {
                stem.get(..prefix.len()).is_some_and(|it| it.eq_ignore_ascii_case(prefix))
            };
            return !self.stems.iter().any(has_prefix);
        }
        let start = fold_word(prefix);
        !self.stems.iter().any(|stem| stem.starts_with(&start))
    }

    fn is_respelled_as(&self, word: &str, nearby: &[Word]) -> bool {
        if Alphabet::of(word) != self.alphabet {
            let folded = fold_word(word);
            let has_stem = |base: &str, _| self.stem_sounds.contains(&sound(base));
            return self.sounds.contains(&sound(&folded))
                || without_affixes(&folded, nearby, has_stem);
        }

        let is_latin = self.alphabet == Some(Alphabet::Latin);
        if is_latin && !word.is_ascii() && self.spellings.contains(&spell_out_umlauts(word)) {
            return true;
        }
        let has_stem = |base: &str, may_be_cut: bool| {
            let known = if may_be_cut { &self.stems } else { &self.spellings };
            known.iter().any(|known| known == base)
        };
        // Trying every ending is slow, and few words hold a stem at all.
        let folded = fold_word(word);
        self.spellings.contains(&folded)
            || (self.stems.iter().any(|stem| folded.contains(stem.as_str()))
                && without_affixes(&folded, nearby, has_stem))
    }
}
