//! Finds the terms of one page, and how near they come to the name.

use itertools::Itertools;
use namesakes_core::Page;
use namesakes_core::text::{Gap, NameMatcher, distances_by};

use super::corpus_statistics::Entry;
use super::stop_words::is_form_of_address;
use super::term_counter::Occurrence;
use super::terms::Proximity;
use super::text::is_record;
use super::token::{Role, Shape, Token};
use super::vocabulary::{Language, Vocabulary};

/// At these distances from the name, in words, a term counts half as around it, as beside it, and
/// as adjacent to it. They were chosen on the development corpora.
const PARAGRAPH_HALF_DISTANCE: f32 = 60.0;
const SENTENCE_HALF_DISTANCE: f32 = 7.0;
const APPOSITION_HALF_DISTANCE: f32 = 3.0;
/// From here on, all three round to nothing.
const OUT_OF_REACH: usize = 1000;
/// Nothing farther is adjacent.
const TITLE_REACH: u32 = 9;
/// A record is about its person throughout, so none of its words is farther than this.
const IN_A_RECORD: u32 = 12;

/// A profile starts by describing its person, with or without the name, so this many of its words
/// count as an apposition. Hand-set, to the length of a long sentence.
pub const DESCRIPTION_WORDS: usize = 40;

/// What is needed to read one page.
pub struct Reader<'a> {
    pub page: &'a Page,
    pub language: Language,
    /// Whether the page's authors wrote about the person, and not with them.
    pub has_byline: bool,
    /// Whether the page describes a known person.
    pub is_profile: bool,
    pub name: &'a NameMatcher,
    pub vocabulary: &'a Vocabulary<'a>,
}

impl Reader<'_> {
    /// The tokens of the title, the snippet and the text.
    pub fn occurrences(&self, tokens: &[Token]) -> Vec<Occurrence> {
        self.vocabulary.lexicon.corpus.prefetch(tokens.iter().map(|token| token.hash));
        let farthest = if is_record(self.page, self.has_byline) { IN_A_RECORD } else { u32::MAX };
        let (mut to_name, mut to_title) = (distances(tokens), title_distances(tokens));
        if self.is_profile {
            for distances in [&mut to_name, &mut to_title] {
                distances.iter_mut().take(DESCRIPTION_WORDS).for_each(|distance| *distance = 1);
            }
        }
        let occurrence = |(at, token)| {
            let proximity = proximity(u32::min(to_name[at], farthest), to_title[at]);
            self.occurrence(token, tokens.get(at + 1), proximity)
        };
        tokens.iter().enumerate().map(occurrence).collect()
    }

    #[inline(always)]
    pub fn occurrence(
        &self,
        token: &Token,
        next: Option<&Token>,
        proximity: Proximity,
    ) -> Occurrence {
        let mut entry = self.vocabulary.look_up(token, self.page, self.language);
        let token = &Token { shape: self.language.restore_case(token.shape, &entry), ..*token };
        let is_address = proximity.apposition > 0 && is_form_of_address(token.hash);
        if token.role != Role::Other || is_address || self.name.is_name_word(token.hash) {
            entry = Entry { idf: 0, is_generic: true, ..entry };
        }
        // The corpus statistics have only a few genres, and such a word is commoner still in others.
        let is_filler = entry.is_generic & (entry.stem > 0) & (token.shape == Shape::Lower);
        entry.idf -= u8::from(is_filler) * (entry.idf / 3);
        // A possessive does not cut a word short, as the rest of an address does.
        let is_cut = next.is_some_and(|next| (next.gap == Gap::Joint) & (next.length > 1));
        let is_whole = (token.shape == Shape::Caseless) | ((token.gap != Gap::Joint) & !is_cut);
        Occurrence {
            token: *token,
            entry,
            proximity,
            is_proper: self.language.is_proper(
                token,
                &entry,
                token.span().start < self.page.title.len(),
            ),
            is_readable: is_whole & (token.length > 1) & (token.shape != Shape::Digit),
            is_filler,
            in_header: token.span().start < self.page.title.len() + self.page.snippet.len(),
        }
    }
}

/// From a word's [`distances`] and [`title_distances`].
#[inline]
pub fn proximity(to_name: u32, to_title: u32) -> Proximity {
    static BY_DISTANCE: [Proximity; OUT_OF_REACH + 1] = {
        const fn near(distance: usize, half: f32) -> u8 {
            (255.0 / (1.0 + (distance as f32 / half) * (distance as f32 / half))) as u8
        }
        let (mut table, mut at) = ([Proximity { paragraph: 0, sentence: 0, apposition: 0 }; _], 0);
        while at < OUT_OF_REACH {
            let apposition =
                if at <= TITLE_REACH as usize { near(at, APPOSITION_HALF_DISTANCE) } else { 0 };
            table[at] = Proximity {
                paragraph: near(at, PARAGRAPH_HALF_DISTANCE),
                sentence: near(at, SENTENCE_HALF_DISTANCE),
                apposition,
            };
            at += 1;
        }
        table
    };
    let at = |distance: u32| BY_DISTANCE[OUT_OF_REACH.min(distance as usize)];
    Proximity { apposition: at(to_title).apposition, ..at(to_name) }
}

/// How many words each token is from the nearest mention. A break counts for several.
fn distances(tokens: &[Token]) -> Vec<u32> {
    let cost = |token: &Token| match token.gap {
        Gap::Sentence => 3,
        Gap::Block => 4,
        _ => 1,
    };
    let mentions = tokens.iter().positions(Token::is_block_name).map(|at| at..at + 1);
    distances_by(&tokens.iter().map(cost).collect_vec(), mentions)
}

/// How far each token is from the name, as a place for a description of the person. A title stands
/// right before the name, and an apposition after a comma; what simply follows is mostly a verb.
fn title_distances(tokens: &[Token]) -> Vec<u32> {
    let cost = |at: usize| match tokens[at].gap {
        Gap::Joint | Gap::Space => 1,
        Gap::Pause => 3,
        Gap::Block => 6,
        Gap::Sentence => TITLE_REACH + 1,
    };
    let mut distances = vec![u32::MAX; tokens.len()];
    for at in tokens.iter().positions(Token::is_block_name) {
        let is_full = tokens[at].role == Role::FullName;
        let mut distance = if is_full { 0 } else { 3 };
        for before in (0..at).rev().take(TITLE_REACH as usize) {
            distance += cost(before + 1);
            distances[before] = distances[before].min(distance);
        }
        if !is_full {
            continue;
        }
        // An apposition is longer than a title, so each of its words counts as a half.
        let is_apposition = tokens.get(at + 1).is_some_and(|next| next.gap == Gap::Pause);
        let mut halves = if is_apposition { 0 } else { 4 };
        for after in (at + 1..tokens.len()).take(2 * TITLE_REACH as usize) {
            let is_inside = is_apposition && (after == at + 1 || cost(after) == 1);
            halves += if is_inside { 1 } else { 2 * cost(after) };
            distances[after] = distances[after].min(halves / 2);
        }
    }
    distances
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::features::text::Text;

    #[test]
    fn a_title_and_an_apposition_are_nearer_than_what_follows_the_sentence() {
        let page = Page::new("", "Racing driver Jim Clark, of Duns, won. Rain fell");
        let tokens = Text::new(&page, &NameMatcher::new("Jim Clark", &[])).tokens;
        assert_eq!(distances(&tokens), [2, 1, 0, 0, 1, 2, 3, 6, 7]);
        let titles = title_distances(&tokens);
        assert_eq!([titles[0], titles[1], titles[4], titles[5], titles[6]], [2, 1, 0, 1, 4]);
        assert_eq!(proximity(6, titles[7]).apposition, 0);
        assert_eq!(proximity(7, 3), Proximity { paragraph: 251, sentence: 127, apposition: 127 });
    }
}
