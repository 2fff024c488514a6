//! Counts the words and phrases of one page.

use std::collections::hash_map::Entry::{Occupied, Vacant};

use namesakes_core::text::Gap;
use rustc_hash::FxHashMap;

use super::corpus_statistics::{COMMON, CorpusStatistics, Entry};
use super::embedding::{DIMENSIONS, Embedding, Embeddings};
use super::hashed::combine;
use super::terms::{Kind, Proximity, Term};
use super::token::{Shape, Token};
use crate::simd::{positions, prefetch, with_simd};

const MAX_PHRASE_WORDS: usize = 4;
/// Room for the terms of a URL, of fields and of name forms, which a short page has most of.
const SPARE_TERM_COUNT: usize = 32;
/// Bounds the time that comparing a page with a profile takes.
const MAX_NEAR_WORDS: usize = 40;
/// The corpus statistics list only common phrases, and a word as rare as this is in none.
const RARE: u8 = 90;
/// Only articles and prepositions are more common than this.
const FUNCTION_WORD: u8 = 4;
/// A keyword has this many bytes.
const KEYWORD_LENGTHS: std::ops::RangeInclusive<usize> = 3..=60;

/// A word with what is known of it. Tests of it use `&` and `|`, as branches would be mispredicted.
pub struct Occurrence {
    pub token: Token,
    pub entry: Entry,
    pub proximity: Proximity,
    pub is_proper: bool,
    /// Whether it is a whole word: no initial, number or piece of an address.
    pub is_readable: bool,
    /// A genre's word in lower case, such as "told". Only the corpus statistics tell those from titles.
    pub is_filler: bool,
    pub in_header: bool,
}

impl Occurrence {
    /// A common word still counts as a title next to the name, such as "president".
    fn is_worth_counting(&self) -> bool {
        let is_title = (self.proximity.apposition > 0) & (self.entry.idf > FUNCTION_WORD);
        (self.entry.idf > COMMON) | (is_title & !self.is_filler)
    }

    /// A common word still counts in a name, such as "New York".
    fn may_be_in_phrase(&self) -> bool {
        let is_name = (self.token.shape != Shape::Lower) & (self.entry.idf > FUNCTION_WORD);
        is_name | self.is_worth_counting()
    }

    fn continues_phrase(&self) -> bool {
        self.token.gap <= Gap::Space
    }
}

pub struct TermCounter<'a> {
    corpus: &'a CorpusStatistics,
    pub terms: Vec<Term>,
    positions: FxHashMap<u64, u32>,
    /// The position and the embedding of each word that has one.
    embedded: Vec<(usize, &'a [u8; DIMENSIONS])>,
}

impl<'a> TermCounter<'a> {
    pub fn new(words: usize, corpus: &'a CorpusStatistics) -> Self {
        let expected = (words + SPARE_TERM_COUNT).min(4096);
        let positions = FxHashMap::with_capacity_and_hasher(expected, Default::default());
        Self {
            corpus,
            terms: Vec::with_capacity(expected),
            positions,
            embedded: Vec::with_capacity(expected / 2),
        }
    }

    /// Counts the words, their pairs, and the longer runs that are a name.
    pub fn add_text(&mut self, text: &[Occurrence]) {
        let is_pair = |at: usize| {
            text[at].may_be_in_phrase()
                & text[at + 1].may_be_in_phrase()
                & text[at + 1].continues_phrase()
        };
        let pairs = positions(text.len().saturating_sub(1), is_pair);
        self.corpus.prefetch(pairs.iter().map(|&at| hash_phrase(&text[at..at + 2])));
        for at in positions(text.len(), |at| text[at].is_worth_counting()) {
            self.add_word(make_term(&text[at..=at]), &text[at].entry);
        }
        for at in pairs {
            self.add_phrase(&text[at..at + 2]);
        }
        for run in find_proper_names(text).filter(|run| (3..=MAX_PHRASE_WORDS).contains(&run.len()))
        {
            self.add_phrase(run);
        }
    }

    /// Counts an occurrence, and gives the term's position if it is the first.
    #[inline(always)]
    pub fn add(&mut self, seen: Term) -> Option<usize> {
        match self.positions.entry(seen.key) {
            Occupied(position) => {
                let term = &mut self.terms[*position.get() as usize];
                term.count = term.count.saturating_add(seen.count);
                term.proper = term.proper.saturating_add(seen.proper);
                let apposition = term.proximity.apposition.max(seen.proximity.apposition);
                if seen.proximity > term.proximity {
                    term.proximity = seen.proximity;
                    if seen.is_readable {
                        (term.start, term.length) = (seen.start, seen.length);
                    }
                }
                term.proximity.apposition = apposition;
                None
            }
            Vacant(place) => {
                place.insert(self.terms.len() as u32);
                self.terms.push(seen);
                Some(self.terms.len() - 1)
            }
        }
    }

    #[inline(always)]
    pub fn add_word(&mut self, seen: Term, entry: &Entry) {
        // A common word is here as a title, and would otherwise weigh next to nothing.
        let idf = entry.idf.max(COMMON);
        if let Some(position) = self.add(Term { key: entry.key, idf, words: 1, ..seen })
            && let Some(stored) = self.corpus.get_embedding(entry.stem)
        {
            // It spans up to three cache lines.
            [0, DIMENSIONS / 2, DIMENSIONS - 1].iter().for_each(|&index| prefetch(&stored[index]));
            self.embedded.push((position, stored));
        }
    }

    #[inline(always)]
    fn add_phrase(&mut self, words: &[Occurrence]) {
        let key = hash_phrase(words);
        let seen = Term { key, kind: Kind::Phrase, ..make_term(words) };
        let Some(position) = self.add(seen) else { return };
        let idfs = || words.iter().map(|word| word.entry.idf);
        let may_be_listed = words.len() == 2 && idfs().all(|idf| idf < RARE);
        let known = if may_be_listed { self.corpus.look_up(key) } else { Entry::unknown(key) };
        self.terms[position].idf = idfs().fold(0, u8::saturating_add).min(known.idf);
        self.terms[position].is_readable &= !known.is_generic;
    }

    /// The unit embedding of each word that is near the name, with the word.
    pub fn embed_near_words(&self) -> Vec<(Term, Embedding)> {
        let embed_word = |&(index, stored): &(usize, _)| {
            let term =
                Some(self.terms[index]).filter(|term| term.proximity.sentence > u8::MAX / 4)?;
            Some((term, Embedding::from_stored(stored).normalise()))
        };
        self.embedded.iter().filter_map(embed_word).take(MAX_NEAR_WORDS).collect()
    }

    pub fn embed_terms(&self) -> Embeddings {
        let mut embeddings = Embeddings::default();
        with_simd(
            #[inline(always)]
            || {
                for &(position, stored) in &self.embedded {
                    let term = &self.terms[position];
                    let weight = f32::from(term.idf) * term.frequency();
                    embeddings.add(&Embedding::from_stored(stored), weight, term.proximity);
                }
            },
        );
        embeddings.normalise()
    }
}

#[inline(always)]
fn hash_phrase(words: &[Occurrence]) -> u64 {
    words.iter().map(|word| word.entry.key).reduce(combine).unwrap_or_default()
}

#[inline(always)]
fn make_term(words: &[Occurrence]) -> Term {
    let (first, last) = (&words[0], &words[words.len() - 1]);
    let length = last.token.span().end - first.token.span().start;
    let is_proper = first.is_proper & last.is_proper;
    let generic_ends = u8::from(first.entry.is_generic) + u8::from(last.entry.is_generic);
    Term {
        start: first.token.start,
        length: length as u8,
        words: words.len() as u8,
        is_readable: first.is_readable
            & last.is_readable
            & KEYWORD_LENGTHS.contains(&length)
            & (generic_ends <= u8::from(is_proper)),
        count: 1,
        proper: is_proper.into(),
        proximity: first.proximity.max(last.proximity),
        in_header: first.in_header,
        ..Term::default()
    }
}

/// The runs of words that look like a name, such as "University of Sheffield".
fn find_proper_names(text: &[Occurrence]) -> impl Iterator<Item = &[Occurrence]> {
    let of = namesakes_core::text::word_hash("of");
    let is_outer = |word: &Occurrence| word.is_proper && word.entry.idf > 0;
    let is_inner = move |word: &Occurrence| is_outer(word) || word.token.hash == of;
    let runs = text.chunk_by(move |a, b| is_inner(a) && is_inner(b) && b.continues_phrase());
    runs.filter(|run| run.len() > 1).filter_map(move |run| {
        Some(&run[run.iter().position(is_outer)?..=run.iter().rposition(is_outer)?])
    })
}

#[cfg(test)]
mod tests {
    use namesakes_core::Page;

    use crate::testing::extract_block;

    #[test]
    fn terms_are_stemmed_and_leave_out_the_name_and_its_form_of_address() {
        let text = "Mr Jim Clark, a cello tutor of the University of Sheffield";
        let page = Page { title: "Cellos".into(), ..Page::new("", text) };
        let block = extract_block(std::slice::from_ref(&page));
        let phrases = &block.pages.raw[0].phrases;
        let texts: Vec<_> = phrases.iter().map(|phrase| phrase.get_text(&page)).collect();
        assert!(texts.contains(&"cello tutor") && texts.contains(&"University of Sheffield"));
        assert!(!texts.concat().contains("Clark") && !texts.contains(&"Mr"), "{texts:?}");
        assert_eq!(texts.iter().filter(|text| ["Cellos", "cello"].contains(text)).count(), 1);
    }
}
