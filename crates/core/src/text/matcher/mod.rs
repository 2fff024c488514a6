//! Finds a name in pages, in the forms that docs/names.md lists.

mod hash_list;
mod inflection;
mod mention;
mod nicknames;
mod part;
mod spaced;
mod transliteration;
mod unspaced;

use std::cmp::Reverse;

use itertools::Itertools;

use self::hash_list::HashList;
pub use self::mention::Mention;
use self::spaced::SpacedName;
pub(super) use self::transliteration::sound;
use self::unspaced::UnspacedName;
use super::words::{Word, is_initial, words};
use crate::letters::{is_hangul, is_unspaced, word_hash};
use crate::name_parts::{NameParts, Style, is_patronymic, words_of};
use crate::{Name, Page};

/// The first pages that give the name show how it is written. They are sought among so many
/// pages, and so many words of each, to keep this cheap beside reading the pages.
const VOTERS: usize = 5;
const PAGES_ASKED: usize = 20;
const WORDS_ASKED: usize = 1500;
/// So many pages settle what an initial stands for.
const PAGES_FOR_INITIAL: usize = 200;
/// With fewer than these, its other meanings are still sought.
const PAGES_FOR_RULE: usize = 10;

/// Finds a name among words.
#[derive(Clone, Debug, Default)]
pub struct NameMatcher {
    search: Search,
    words: HashList,
}

#[derive(Clone, Debug, Default)]
enum Search {
    #[default]
    Nothing,
    Spaced(Box<SpacedName>),
    Unspaced(UnspacedName),
}

impl NameMatcher {
    /// A matcher for the name in the order that the pages use, since a user may well write the
    /// surname first with no comma.
    pub fn new(name: &str, pages: &[&Page]) -> Self {
        let NameParts { parts, suffix, .. } = NameParts::new(name, Style::Typed);
        let typed = parts.into_iter().flat_map(words_of).collect_vec();
        let mut own = words(&typed.join(" ")).map(|word| word.hash).collect_vec();
        own.extend(
            typed.iter().copied().chain(suffix.into_iter().flat_map(words_of)).map(word_hash),
        );

        let search = if typed.is_empty() {
            Search::Nothing
        } else if name.contains(is_unspaced) {
            Search::Unspaced(UnspacedName::new(&typed))
        } else {
            let (mut name, spellings) = reading_in_use(readings(&typed), pages);
            if !name.has_only_initial() {
                own.extend(spellings);
            } else if let Some(usual) = usual_given_name(&name, pages) {
                own.push(word_hash(usual.spelling));
                // An initial matches too much, such as "Velde Node", so it goes where it can.
                if usual.is_the_rule {
                    name = name.with_given(usual.spelling);
                }
            }
            Search::Spaced(name.into())
        };
        Self { search, words: own.into_iter().collect() }
    }

    /// A matcher for the name's own words: it takes only `Jim Clark`, `Jim H. Clark` and
    /// `Clark, Jim` for the full name, and no initial, nickname or other spelling.
    pub fn literal(name: &Name) -> Self {
        let typed = name.without_suffix().iter().map(String::as_str).collect_vec();
        let search = if typed.is_empty() {
            Search::Nothing
        } else if typed.iter().any(|word| word.contains(is_unspaced)) {
            Search::Unspaced(UnspacedName::new(&typed))
        } else {
            Search::Spaced(SpacedName::literal(&typed).into())
        };
        Self { search, words: name.words().iter().map(|word| word_hash(word)).collect() }
    }

    /// Whether a [`word_hash`] is that of a part of the name, as typed or as the first pages spell
    /// it. Rarer forms are known only by being inside a [`Mention`].
    #[inline]
    pub fn is_name_word(&self, hash: u64) -> bool {
        self.words.contains(hash)
    }

    /// What the surname's plain forms start with, in lower case, if it is in the Latin script.
    pub fn surname_stem(&self) -> Option<&str> {
        let Search::Spaced(name) = &self.search else { return None };
        name.surname_stem().filter(|stem| stem.is_ascii())
    }

    /// Every mention, in order. No two share a word.
    pub fn find(&self, words: &[Word]) -> Vec<Mention> {
        match &self.search {
            Search::Nothing => Vec::new(),
            Search::Spaced(name) => name.find(words),
            Search::Unspaced(name) => name.find(words),
        }
    }
}

/// What the typed words may mean, from the likeliest down.
fn readings(typed: &[&str]) -> Vec<SpacedName> {
    if typed.iter().all(|word| word.starts_with(is_hangul)) {
        // Korean names are written as one word.
        return vec![SpacedName::new(&[&typed.concat()])];
    }
    let last = typed.len() - 1;
    let mut orders = vec![typed.to_vec()];
    if last >= 1 {
        // Tao Xiao-Ming
        orders.push([&typed[1..], &typed[..1]].concat());
    }
    if last >= 2 {
        // Day-Lewis Ann
        orders.push([&typed[last..], &typed[..last]].concat());
        // Luis Vega Ortiz, whom pages call Luis Vega
        orders.push(typed[..last].to_vec());
    }
    orders.retain(|order| order == typed || !is_initial(order[order.len() - 1]));
    orders.iter().map(|order| SpacedName::new(order)).collect()
}

/// The reading that most of the first pages use, and the hashes of its words as they spell them.
fn reading_in_use(mut readings: Vec<SpacedName>, pages: &[&Page]) -> (SpacedName, Vec<u64>) {
    let vote = |page: &&Page| {
        let texts = page.texts().into_iter();
        let words = texts.flat_map(words).take(WORDS_ASKED).collect_vec();
        let first_use = |(position, reading): (usize, &SpacedName)| {
            Some((position, reading.first_proof(&words)?.words))
        };
        // The reading with the most words, and of those the one that the page uses first.
        let (position, span) = (readings.iter().enumerate().filter_map(first_use)).min_by_key(
            |(position, span)| (Reverse(readings[*position].word_count()), span.start),
        )?;
        let ends = [&words[span.start], &words[span.end - 1]];
        let spelled_out =
            ends.into_iter().filter(|word| !word.is_initial() && !is_patronymic(word.text));
        Some((position, spelled_out.map(|word| word.hash).collect_vec()))
    };
    let votes = pages.iter().take(PAGES_ASKED).filter_map(vote).take(VOTERS).into_group_map();
    let most = votes.into_iter().min_by_key(|(position, votes)| (Reverse(votes.len()), *position));
    let (position, spellings) = most.unwrap_or_default();
    (readings.swap_remove(position), spellings.concat())
}

/// What an initial stands for in most pages that spell it out. That is no evidence or keyword.
struct UsualName<'a> {
    spelling: &'a str,
    /// Whether three in four of those pages have it, and they are enough to tell.
    is_the_rule: bool,
}

fn usual_given_name<'a>(name: &SpacedName, pages: &[&'a Page]) -> Option<UsualName<'a>> {
    let spelled_out = |text: &'a str| {
        let words = words(text).collect_vec();
        let in_order =
            name.find(&words).into_iter().filter(|found| name.is_in_order(found, &words));
        let mut firsts = in_order.map(|mention| words[mention.words.start]);
        firsts.find(|word| !word.is_initial())
    };
    let found = pages.iter().filter_map(|page| page.texts().into_iter().find_map(spelled_out));
    let found = found.take(PAGES_FOR_INITIAL).collect_vec();
    let counts = found.iter().counts_by(|word| word.hash);
    let usual = found.iter().find(|word| 2 * counts[&word.hash] > found.len())?;
    let is_the_rule = found.len() >= PAGES_FOR_RULE && 4 * counts[&usual.hash] >= 3 * found.len();
    Some(UsualName { spelling: usual.text, is_the_rule })
}
