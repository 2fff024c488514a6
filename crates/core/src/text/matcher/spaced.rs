//! A name in a script that puts spaces between words: how its parts may be arranged.

use std::ops::Range;

use super::mention::Mention;
use super::nicknames::Nicknames;
use super::part::Part;
use crate::letters::{joined_hash, word_hash};
use crate::name_parts::{is_capital_initials, is_patronymic, is_suffix_or_degree, is_title};
use crate::text::words::{Gap, Word};

/// So many words may be written as one, as in VanDerBerg.
const MOST_JOINED: usize = 3;

#[derive(Clone, Debug)]
pub struct SpacedName {
    given: Option<Part>,
    surname: Part,
    nicknames: Nicknames,
    /// The hash of each typed word.
    words: Vec<u64>,
    /// The hash of them all as one word.
    joined: Option<u64>,
    is_literal: bool,
}

impl SpacedName {
    /// From one word or more, with the surname last.
    pub fn new(typed: &[&str]) -> Self {
        let last = typed.len() - 1;
        // Xiao-Ming may be Xiaoming, and O'Dowd may be ODowd.
        let given = (1..=last.min(MOST_JOINED)).map(|end| typed[..end].concat());
        let surname =
            (last.min(1)..=last).rev().take(MOST_JOINED).map(|start| typed[start..].concat());
        Self {
            given: (last > 0).then(|| Part::new(given)),
            surname: Part::new(surname),
            nicknames: Nicknames::new(typed[0]),
            words: typed.iter().map(|word| word_hash(word)).collect(),
            joined: Some(joined_hash(typed.iter().copied())),
            is_literal: false,
        }
    }

    pub fn literal(typed: &[&str]) -> Self {
        let last = typed.len() - 1;
        Self {
            given: (last > 0).then(|| Part::literal(typed[0])),
            surname: Part::literal(typed[last]),
            nicknames: Nicknames::default(),
            words: typed.iter().map(|word| word_hash(word)).collect(),
            joined: None,
            is_literal: true,
        }
    }

    /// The same name, with its first initial spelled out.
    pub fn with_given(mut self, given: &str) -> Self {
        self.words[0] = word_hash(given);
        let (given, nicknames) = (Part::new([given.to_owned()].into_iter()), Nicknames::new(given));
        Self { given: Some(given), nicknames, ..self }
    }

    pub fn word_count(&self) -> usize {
        self.words.len()
    }

    pub fn surname_stem(&self) -> Option<&str> {
        self.surname.stem()
    }

    pub fn has_only_initial(&self) -> bool {
        self.given.as_ref().is_some_and(Part::is_initial)
    }

    pub fn find(&self, words: &[Word]) -> Vec<Mention> {
        // The words before `free` belong to an earlier full mention.
        let (mut mentions, mut at, mut free) = (Vec::<Mention>::new(), 0, 0);
        while at < words.len() {
            let Some(mention) = self.mention_at(words, at, free) else {
                at += 1;
                continue;
            };
            // A given name may be spelled like the surname, as in Jerome K. Jerome.
            while mentions.pop_if(|last| last.words.start >= mention.words.start).is_some() {}
            at = mention.words.end;
            if mention.is_full {
                free = at;
            }
            mentions.push(mention);
        }
        mentions
    }

    /// The mention whose surname starts at `at`.
    #[inline]
    fn mention_at(&self, words: &[Word], at: usize, free: usize) -> Option<Mention> {
        let Some(end) = self.surname.end_from(words, at) else {
            let is_joined = Some(words[at].hash) == self.joined && words[at].is_capitalised();
            return is_joined.then(|| Mention::new(at..at + 1, true));
        };
        let full =
            self.given_first(words, at..end, free).or_else(|| self.surname_first(words, at..end));
        full.or(Some(Mention::new(at..end, self.given.is_none())))
    }

    /// Whether the mention is the full name, and ends in the surname.
    pub fn is_in_order(&self, mention: &Mention, words: &[Word]) -> bool {
        let span = &mention.words;
        mention.is_full && (self.given.is_none() || self.given_end(words, span.start).is_some())
    }

    /// The first mention that shows which word is the surname: the last, unless a patronymic follows.
    pub fn first_proof(&self, words: &[Word]) -> Option<Mention> {
        let has_patronymic = |at: usize| words.get(at).is_some_and(|word| is_patronymic(word.text));
        self.find(words).into_iter().find(|mention| {
            if self.is_in_order(mention, words) {
                !has_patronymic(mention.words.end)
            } else {
                mention.middle.is_some_and(has_patronymic)
            }
        })
    }

    /// Where the given name ends, if any form of it starts at `at`.
    fn given_end(&self, words: &[Word], at: usize) -> Option<usize> {
        let (given, word) = (self.given.as_ref()?, words.get(at)?);
        let stands_for_it = || {
            let is_spelled_out =
                given.is_initial() && !is_title(word.text) && !is_suffix_or_degree(word.text);
            ((word.is_initial() || is_spelled_out) && given.shares_initial_with(word))
                || self.nicknames.contains(word)
                || self.nicknames.has_initial(word)
        };
        let other_form =
            || (!self.is_literal && word.is_capitalised() && stands_for_it()).then_some(at + 1);
        given.end_from(words, at).or_else(other_form)
    }

    /// `Jim Clark`, `J. H. Clark` or `James "Jim" Clark`.
    fn given_first(&self, words: &[Word], surname: Range<usize>, free: usize) -> Option<Mention> {
        let earliest = surname.start.saturating_sub(self.words.len() + 1).max(free);
        let mention_from = |start: usize| {
            let end = self.given_end(words, start)?.min(surname.start);
            let is_middle = |&at: &usize| {
                !self.words[1..].contains(&words[at].hash) && !self.is_called(&words[at])
            };
            let middle = (end..surname.start).find(is_middle);
            let mention = Mention { words: start..surname.end, is_full: true, middle };
            self.may_be_inside(&words[start], &words[end..=surname.start]).then_some(mention)
        };
        let mut nearest = (earliest..surname.start).rev().find_map(mention_from)?;
        // In "John J. Smith", the initial is the middle name.
        while let Some(longer) = nearest.words.start.checked_sub(1).and_then(mention_from) {
            if longer.words.start < earliest {
                break;
            }
            nearest = longer;
        }
        Some(nearest)
    }

    /// Whether the word is the given name or a nickname, and so no middle name.
    fn is_called(&self, word: &Word) -> bool {
        !self.is_literal
            && !word.is_initial()
            && (self.nicknames.contains(word) || word.hash == self.words[0])
    }

    /// Whether the words after the given name, up to and including the surname, are one name.
    fn may_be_inside(&self, given: &Word, words: &[Word]) -> bool {
        let between = &words[..words.len() - 1];
        let is_in_quotes =
            matches!(between, [word] if word.gap == Gap::Pause && self.is_called(word));
        let widest = if is_in_quotes { Gap::Pause } else { Gap::Space };
        // In lower-case text an initial is small too. In a script without capitals, any one word
        // may be a middle name.
        let may_be_middle = |word: &Word| {
            word.is_capitalised()
                || self.words.contains(&word.hash)
                || (!self.is_literal && word.is_initial() && !given.is_capitalised())
                || (!self.surname.has_case() && !word.has_case() && between.len() == 1)
        };
        words.iter().all(|word| word.gap <= widest) && between.iter().all(may_be_middle)
    }

    /// `Clark, Jim H.`, `Clark JH` or `Ковач Иван Петрович`.
    fn surname_first(&self, words: &[Word], surname: Range<usize>) -> Option<Mention> {
        let next = words.get(surname.end).filter(|next| next.gap <= Gap::Pause)?;
        let Some(end) = self.given_end(words, surname.end) else {
            let is_initials = !self.is_literal
                && next.gap == Gap::Space
                && is_capital_initials(next.text)
                && !is_suffix_or_degree(next.text)
                && words[surname.start].text.contains(char::is_lowercase)
                && self.given.as_ref()?.shares_initial_with(next);
            return is_initials.then_some(Mention::new(surname.start..surname.end + 1, true));
        };
        if self.is_literal {
            return (next.gap == Gap::Pause).then_some(Mention::new(surname.start..end, true));
        }

        let is_middle = |word: &&Word| {
            word.continues_phrase()
                && word.is_capitalised()
                && (word.is_initial() || is_patronymic(word.text))
        };
        let Some(middle) = words.get(end).filter(is_middle) else {
            return Some(Mention::new(surname.start..end, true));
        };
        let middle = (!self.words[1..].contains(&middle.hash)).then_some(end);
        Some(Mention { words: surname.start..end + 1, is_full: true, middle })
    }
}
