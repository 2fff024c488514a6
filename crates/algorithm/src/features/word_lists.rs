//! How rare words are in many languages, and which language a text is in.

use std::borrow::Cow;

use itertools::Itertools;
use namesakes_core::text::word_hash;
use namesakes_core::{fold_word, stable_hash};
use rustc_hash::FxHashMap;

use super::hashed::HashedTable;
use crate::simd::with_simd;

/// For each of the most frequent words, a bit for each language that has it among its own.
type Markers<'a> = HashedTable<'a, 8, { 1 << 14 }>;
/// For each [`stem`] of one language, its IDF.
type IdfTable<'a> = HashedTable<'a, 1, { 1 << 15 }>;

/// As many of a language's words as let all the languages fit in [`Markers`].
const MARKERS: usize = 250;
/// The length of the text in which a word's frequency becomes a document frequency.
const DOCUMENT_WORDS: f64 = 300.0;
/// A stem is at most this many Latin letters.
const STEM_LETTERS: usize = 7;
const SHORTEST_STEM: usize = 3;

/// A word and its frequency in centibels: 300 is one word in a thousand.
pub type ListedWord = (String, u16);

/// The frequent words of each language. English and German are the first.
pub struct WordLists(Cow<'static, [u8]>);

/// A position among the [`WordLists`].
pub type List = usize;
pub const ENGLISH: List = 0;
pub const GERMAN: List = 1;

impl WordLists {
    /// The lists that are built into the program.
    // Inlining would put the bytes in the program twice.
    #[inline(never)]
    pub fn embedded() -> Self {
        Self(Cow::Borrowed(include_bytes!("../../models/word-lists.bin")))
    }

    /// The tables as they are stored.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// From up to 64 languages' codes and words, the most frequent word first.
    pub fn build(languages: &[(String, Vec<ListedWord>)]) -> Self {
        let lists = languages.iter().sorted_by_key(|(code, _)| (code != "en", code != "de", code));
        let mut markers = FxHashMap::<u64, u64>::default();
        let mut tables = Vec::new();
        for (list, (_, words)) in lists.enumerate() {
            let words = || words.iter().filter(|(word, _)| word.chars().all(is_letter));
            for (word, _) in words().take(MARKERS) {
                *markers.entry(word_hash(word)).or_default() |= 1 << list;
            }
            let mut frequencies = FxHashMap::<u64, f64>::default();
            for (word, centibels) in words() {
                *frequencies.entry(stem(word)).or_default() +=
                    libm::exp10(-f64::from(*centibels) / 100.0);
            }
            let idf = |frequency: f64| {
                (-16.0 * libm::log(1.0 - libm::exp(-DOCUMENT_WORDS * frequency))) as u8
            };
            let records = frequencies.into_iter().map(|(stem, frequency)| (stem, [idf(frequency)]));
            tables.extend(IdfTable::build(records.sorted_by_key(|&(stem, idf)| (idf, stem))));
        }
        let markers = markers.into_iter().sorted().map(|(word, lists)| (word, lists.to_le_bytes()));
        Self([Markers::build(markers), tables].concat().into())
    }

    /// As in the corpus statistics: 16 times the natural log of the inverse document frequency.
    pub(crate) fn idf(&self, list: List, stem: u64) -> Option<u8> {
        let table: IdfTable = HashedTable(&self.0[Markers::BYTES + list * IdfTable::BYTES..]);
        table.get(stem).map(|[idf]| idf)
    }

    /// Counts the frequent words of each language among `words`, which are at most 255 hashes.
    pub(crate) fn votes(&self, words: impl Iterator<Item = u64> + Clone) -> Votes {
        const LOWEST_BITS: u64 = u64::from_le_bytes([1; 8]);
        let table: Markers = HashedTable(&self.0);
        table.prefetch(words.clone());
        with_simd(
            #[inline(always)]
            || {
                // Each sum counts eight lists, one in each byte.
                let mut sums = [0_u64; 8];
                for word in words {
                    let lists = table.get(word).map_or(0, u64::from_le_bytes);
                    for (bit, sum) in sums.iter_mut().enumerate() {
                        *sum += (lists >> bit) & LOWEST_BITS;
                    }
                }
                let mut votes = Votes([0; 64]);
                for (byte, votes) in votes.0.as_chunks_mut::<8>().0.iter_mut().enumerate() {
                    for (count, sum) in votes.iter_mut().zip(sums) {
                        *count = u32::from((sum >> (8 * byte)) as u8);
                    }
                }
                votes
            },
        )
    }
}

/// For each list, how many of a text's words are among its most frequent.
#[derive(Clone, Copy)]
pub struct Votes(pub [u32; 64]);

impl Votes {
    /// The list with the most votes, if it clearly beats `usual`. A few words prove little.
    pub fn winner(&self, usual: List) -> List {
        let max_votes = self.0.into_iter().fold(0, u32::max);
        let find_best = || self.0.iter().position(|&votes| votes == max_votes);
        (2 * max_votes >= 3 * self.0[usual] + 6).then(find_best).flatten().unwrap_or(usual)
    }
}

fn is_letter(c: char) -> bool {
    !c.is_ascii() || c.is_ascii_alphabetic()
}

pub fn is_chinese(word: &str) -> bool {
    word.starts_with(|c| ('\u{3400}'..='\u{9fff}').contains(&c))
}

/// A hash that most forms of a word share in any language: that of its first letters in the Latin
/// script, less the vowels and the `s` at their end. So Омск, Омске and Omsk agree.
///
/// A Chinese word goes by its simplified characters.
pub fn stem(word: &str) -> u64 {
    if is_chinese(word) {
        return word_hash(&fast2s::convert(word));
    }
    let folded = if word.is_ascii() { Cow::Borrowed(word) } else { Cow::Owned(fold_word(word)) };
    let latin = folded.chars().filter_map(deunicode::deunicode_char).flat_map(str::bytes);
    let letters = latin.filter(u8::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase());
    let mut letters = letters.take(STEM_LETTERS).collect_vec();
    if letters.len() < 2 || word.starts_with(char::is_numeric) {
        return word_hash(word);
    }
    while letters.len() > SHORTEST_STEM && b"aeiouys".contains(&letters[letters.len() - 1]) {
        letters.pop();
    }
    stable_hash(letters)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forms_and_scripts_of_a_word_share_a_stem() {
        for forms in
            [["Омск", "Омске", "Omsk"], ["juicio", "Juicios", "JUICIO"], ["医院", "醫院", "医院"]]
        {
            assert!(forms.map(stem).iter().all_equal(), "{forms:?}");
        }
        assert_ne!(stem("1990"), stem("1991"));
    }

    #[test]
    fn a_list_gives_rarities_and_wins_on_its_own_words() {
        let list = |words: [(&str, u16); 2]| words.map(|(word, level)| (word.into(), level)).into();
        let lists = WordLists::build(&[
            ("de".into(), list([("und", 150), ("pferd", 500)])),
            ("en".into(), list([("and", 150), ("horse", 500)])),
        ]);
        // One word in 100,000 is in 0.3% of documents, and 16 ln(1 / 0.003) is 92.9.
        assert_eq!(
            ["und", "Pferde", "horse"].map(|word| lists.idf(1, stem(word))),
            [Some(0), Some(92), None]
        );
        let winner = |count| lists.votes(vec![word_hash("und"); count].into_iter()).winner(ENGLISH);
        assert_eq!([winner(1), winner(3)], [ENGLISH, 1]);
    }
}
