//! Looks up each page's words in the tables of its language.

use itertools::Itertools;
use namesakes_core::Page;
use namesakes_core::text::Gap;
use rayon::prelude::*;

use super::corpus_statistics::{CorpusStatistics, Entry, UNKNOWN};
use super::text::{Text, slice};
use super::token::{Shape, Token};
use super::word_lists::{ENGLISH, GERMAN, List, Votes, WordLists, is_chinese, stem};

/// A page's language is detected from this many of its words, spread over it.
const SAMPLE: usize = 60;
/// In running text, a language's most frequent words are about half of all. With a smaller fraction
/// than this, and mostly unknown words, the language is one for which there is no list.
const MIN_MARKER_FRACTION: f32 = 0.15;
/// Words of up to this many bytes are in every large vocabulary, so knowing them proves nothing.
const SHORT: u8 = 3;
/// The IDF of a word that its language's list lacks. The lists end at about 130.
const UNLISTED: u8 = 145;
/// A word of a list that is more common than this is a function word, or too vague for a keyword.
const VAGUE: u8 = 38;
/// Where capitals say nothing, a word as rare as this is taken for a name.
const NAME_IDF: u8 = 85;

/// Where the statistics of a block's words come from. Training degrades it, to simulate unseen text.
#[derive(Clone, Copy)]
pub struct Lexicon<'a> {
    /// The statistics of English.
    pub corpus: &'a CorpusStatistics,
    /// Which tables are used.
    pub coverage: Coverage,
    /// Whether to treat the block as multilingual even if one language is detected.
    pub is_multilingual: bool,
    /// Applied to each word's entry after the look-up.
    pub rewrite_entry: Option<&'a (dyn Fn(Entry) -> Entry + Sync)>,
}

/// Which tables a [`Lexicon`] has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// The corpus statistics for English, and word lists for other languages.
    Full,
    /// Word lists, for English too.
    WordLists,
    /// No table for any language.
    None,
}

impl<'a> Lexicon<'a> {
    /// The lexicon of inference.
    pub fn new(corpus: &'a CorpusStatistics) -> Self {
        Self { corpus, coverage: Coverage::Full, is_multilingual: false, rewrite_entry: None }
    }
}

/// Which table a page is read with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    /// With the corpus statistics, which also have phrases and embeddings.
    English,
    /// With the word list of this index.
    Listed(List),
    /// With none.
    Unlisted,
}

/// How the pages of one name are read.
pub struct Vocabulary<'a> {
    pub lexicon: Lexicon<'a>,
    lists: WordLists,
    /// Each page's.
    pub languages: Vec<Language>,
    /// All pages use the same stems, so that they can share names: those of the corpus statistics if four in
    /// five are in English, or else those of the word lists.
    has_english_stems: bool,
}

impl<'a> Vocabulary<'a> {
    pub fn new(texts: &[Text], lexicon: Lexicon<'a>) -> Self {
        let lists = WordLists::embedded();
        let sample = |text: &Text| {
            let words = text.tokens.iter().step_by(text.tokens.len() / SAMPLE + 1);
            let mut sample = Vec::with_capacity(words.len());
            sample.extend(words.filter(|token| token.shape != Shape::Digit).copied());
            sample
        };
        let samples: Vec<_> = texts.par_iter().map(sample).collect();
        let votes: Vec<_> = samples
            .par_iter()
            .map(|words| lists.votes(words.iter().map(|word| word.hash)))
            .collect();
        let mut all = Votes([0; _]);
        for page in &votes {
            all.0.iter_mut().zip(&page.0).for_each(|(sum, count)| *sum += count);
        }
        let main = all.winner(ENGLISH);

        let words = || samples.iter().flatten();
        let is_english = |word: &&Token| lexicon.corpus.look_up(word.hash).idf < UNKNOWN;
        let long = || words().filter(|word| word.length > SHORT);
        let has_no_list = (all.0[main] as f32) < MIN_MARKER_FRACTION * words().count() as f32
            && 2 * long().filter(is_english).count() < long().count();
        let language = |votes: &Votes| match (votes.winner(main), lexicon.coverage) {
            (_, Coverage::None) => Language::Unlisted,
            (list, _) if has_no_list && list == main => Language::Unlisted,
            (ENGLISH, Coverage::Full) => Language::English,
            (list, _) => Language::Listed(list),
        };
        let languages = votes.iter().map(language).collect_vec();
        let english = languages.iter().filter(|&&language| language == Language::English).count();
        let has_english_stems = 5 * english >= 4 * languages.len();
        Self { lexicon, lists, languages, has_english_stems }
    }

    #[inline(always)]
    pub fn look_up(&self, token: &Token, page: &Page, language: Language) -> Entry {
        let entry = self.find_entry(token, || slice(page, token.span()), language);
        self.lexicon.rewrite_entry.map_or(entry, |rewrite| rewrite(entry))
    }

    /// Like [`Self::look_up`], for a word from anywhere, and without the lexicon's rewriting.
    #[inline(always)]
    pub fn find_entry<'w>(
        &self,
        token: &Token,
        get_word: impl FnOnce() -> &'w str,
        language: Language,
    ) -> Entry {
        let english = self.lexicon.corpus.look_up(token.hash);
        match language {
            Language::English if self.has_english_stems => english,
            _ => self.look_up_by_stem(token, get_word(), language, english),
        }
    }

    #[inline(never)]
    fn look_up_by_stem(
        &self,
        token: &Token,
        word: &str,
        language: Language,
        english: Entry,
    ) -> Entry {
        let stem = stem(word);
        let key = if self.has_english_stems { english.key } else { stem };
        let idf = match language {
            Language::English => return Entry { key, ..english },
            // Numbers are as rare in one language as in another.
            _ if token.shape == Shape::Digit => english.idf,
            Language::Listed(list) => {
                self.lists.idf(list, stem).unwrap_or_else(|| estimate_idf_by_length(word, 3))
            }
            Language::Unlisted => estimate_idf_by_length(word, 1),
        };
        Entry { key, idf, is_generic: idf < VAGUE, ..Entry::unknown(key) }
    }
}

impl Language {
    /// The shape that a word of a text in one letter case would probably have in mixed case.
    #[inline(always)]
    pub(super) fn restore_case(self, shape: Shape, entry: &Entry) -> Shape {
        let is_proper =
            || if self == Self::English { !entry.is_ordinary } else { entry.idf > NAME_IDF };
        match shape {
            Shape::Folded if is_proper() => Shape::Capital,
            Shape::Folded => Shape::Lower,
            _ => shape,
        }
    }

    /// Whether the word looks like a name. In German all nouns have a capital, and in Chinese none.
    /// In English, an ordinary word gets one at the start of a sentence, and in a headline.
    pub(super) fn is_proper(self, token: &Token, entry: &Entry, in_headline: bool) -> bool {
        let is_rare = entry.idf > NAME_IDF;
        match (token.shape, self) {
            (Shape::Capital, Self::English) => {
                !entry.is_ordinary || (token.gap < Gap::Sentence && !in_headline)
            }
            (Shape::Capital, Self::Listed(GERMAN)) | (Shape::Caseless, _) => is_rare,
            (Shape::Capital, _) => is_rare || token.gap < Gap::Sentence,
            (Shape::Lower | Shape::Digit | Shape::Folded, _) => false,
        }
    }
}

/// The IDF of a word that no list has. In any language, the common words are the short ones.
fn estimate_idf_by_length(word: &str, factor: usize) -> u8 {
    const PER_LETTER: usize = 16;
    let letters = word.chars().count() * if is_chinese(word) { 2 } else { 1 };
    (letters.saturating_sub(1) * PER_LETTER * factor).min(UNLISTED.into()) as u8
}

#[cfg(test)]
mod tests {
    use namesakes_core::text::NameMatcher;

    use super::*;

    const ENGLISH: &str = "She is one of the best vets in Omsk, and she has been there for years.";
    const RUSSIAN: &str =
        "Она уже много лет работает в Омске, и все говорят, что это очень хорошо.";
    const SWAHILI: &str = "Daktari huyo amefanya kazi katika hospitali hiyo kwa miaka mingi sana.";

    /// Each page's language, and the key of its word for Omsk.
    fn read(texts: &[&str]) -> Vec<(Language, Option<u64>)> {
        let pages = texts.iter().map(|&text| Page::new("", text)).collect_vec();
        let texts = pages.iter().map(|page| Text::new(page, &NameMatcher::default())).collect_vec();
        let corpus = CorpusStatistics::embedded();
        let vocabulary = Vocabulary::new(&texts, Lexicon::new(&corpus));
        let describe = |(page, text, &language): (&Page, &Text, _)| {
            let city = text.tokens[1..].iter().find(|token| token.shape == Shape::Capital);
            (language, city.map(|token| vocabulary.look_up(token, page, language).key))
        };
        itertools::izip!(&pages, &texts, &vocabulary.languages).map(describe).collect()
    }

    #[test]
    fn each_page_has_its_language_and_they_share_a_place() {
        let read = read(&[RUSSIAN, RUSSIAN, ENGLISH]);
        assert!(matches!((read[0].0, read[2].0), (Language::Listed(_), Language::English)));
        assert_eq!(read[0].1, read[2].1);
    }

    #[test]
    fn a_language_without_a_list_is_not_taken_for_another() {
        let with_short_words = "Mama wa mtoto wa shule ya Moshi ya wasichana.";
        for text in [SWAHILI, with_short_words] {
            assert_eq!(read(&[text])[0].0, Language::Unlisted, "{text}");
        }
    }
}
