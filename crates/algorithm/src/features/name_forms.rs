//! What stands in and right after the name, and so tells namesakes apart.

use std::sync::LazyLock;

use itertools::Itertools;
use namesakes_core::text::{Gap, Mention, NameMatcher, Word, word_hash, words};
use namesakes_core::{Field, Name, Page};

use super::authors::{AuthorList, Match};
use super::claims::Claim;
use super::hashed::combine;
use super::reading::DESCRIPTION_WORDS;
use super::stop_words::is_stop_word;
use super::term_counter::TermCounter;
use super::terms::{Kind, Term};
use super::year::parse_year;

/// A page that gives more forms of the name than this is a list, and more say nothing new.
const MAX_FORMS: usize = 12;
/// A year of birth comes within this many words of the name, as in "Jr., born on March 4, 1936".
const BIRTH_REACH: usize = 7;
/// Two years that are closer than this are a term of office, not a life.
const SHORTEST_LIFE: u64 = 25;
/// A number beside the name is taken for an age in this range.
const AGES: std::ops::RangeInclusive<u64> = 10..=105;
/// "32-year-old" starts within this many words before the name.
const AGE_REACH: usize = 5;
/// Hand-set IDFs: of an initial, a suffix or a year, and of a name.
const SHORT_FORM_IDF: u8 = 90;
const LONG_FORM_IDF: u8 = 150;
/// "Born", in the languages in which it stands before the date, without accents.
const BORN: [&str; 12] = [
    "born",
    "b",
    "geboren",
    "geb",
    "ne",
    "nee",
    "nacido",
    "nacida",
    "nato",
    "nata",
    "родился",
    "родилась",
];

/// Each list is a sorted set, of hashes but for the years.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NameForms {
    pub middle_initials: Vec<u64>,
    pub middle_names: Vec<u64>,
    /// The person's given name in a list of authors.
    pub given_names: Vec<u64>,
    /// Such as Jr.
    pub suffixes: Vec<u64>,
    /// A capitalised word that mostly comes with the name: "Roy" of "Roy Thomas Baker".
    pub extensions: Vec<u64>,
    pub birth_years: Vec<u64>,
    pub ages: Vec<u64>,
}

fn set(items: impl IntoIterator<Item = u64>) -> Vec<u64> {
    let mut items = Vec::from_iter(items);
    items.sort_unstable();
    items.dedup();
    items
}

impl NameForms {
    pub fn new(words: &[Word], mentions: &[Mention]) -> Self {
        let full = || mentions.iter().filter(|mention| mention.is_full);
        let middles = full().filter_map(|mention| words.get(mention.middle?));
        let middles = middles.unique_by(|word| word.hash).take(MAX_FORMS).collect_vec();
        let initial = |word: &&Word| word_hash(&word.text[..word.text.ceil_char_boundary(1)]);
        let is_suffix = |word: &&Word| {
            word.gap <= Gap::Pause
                && Name::SUFFIXES.iter().any(|suffix| word.text.eq_ignore_ascii_case(suffix))
        };
        let suffixes = full().filter_map(|mention| words.get(mention.words.end).filter(is_suffix));
        Self {
            middle_initials: set(middles.iter().map(initial)),
            middle_names: set(middles
                .iter()
                .filter(|word| !word.is_initial())
                .map(|word| word.hash)),
            given_names: Vec::new(),
            suffixes: set(suffixes.map(|word| word.hash)),
            extensions: extensions(words, full()),
            ages: set(full().filter_map(|mention| find_age(words, mention))),
            birth_years: set(full().filter_map(|mention| birth_year(&words[mention.words.end..]))),
        }
    }

    /// A profile may give its year of birth as a field, or without the name before it.
    pub fn add_profile_birth_year(&mut self, page: &Page) {
        let mut fields = page.fields.iter().filter(|(field, _)| *field == Field::BIRTH_YEAR);
        let typed = fields.find_map(|(_, value)| words(value).find_map(|word| year(&word)));
        let description = words(&page.text).take(DESCRIPTION_WORDS).collect_vec();
        let written = || birth_year(&description[description.iter().position(is_born)?..]);
        if let Some(year) = typed.or_else(written) {
            self.birth_years = vec![year];
        }
    }

    /// Notes how an author list spells the name, unless it has two candidates.
    pub fn add_author_forms(&mut self, authors: &AuthorList, name: &Name) {
        let own_entries = authors.0.iter().filter(|entry| entry.name_match != Match::None);
        let Ok(entry) = own_entries.exactly_one() else { return };
        // The "ho" of "Seong-ho Lee" is no middle name that rows could agree on.
        let is_typed =
            |initial: &&char| name.words().iter().skip(1).any(|word| word.starts_with(**initial));
        let middle_initial =
            entry.author.middle_initials().iter().find(|initial| !is_typed(initial));
        let middle_initial = middle_initial.map(|initial| word_hash(&initial.to_string()));
        self.middle_initials = set(self.middle_initials.iter().copied().chain(middle_initial));
        let typed_given = name.given().filter(|given| given.chars().nth(1).is_some());
        let typed_given = typed_given.filter(|_| entry.name_match != Match::Surname);
        self.given_names
            .extend(entry.author.given_hash().map(|given| typed_given.map_or(given, word_hash)));
    }

    /// Adds the forms as terms, so that one that most of the block shares counts for little.
    pub fn add_terms(&self, name: &NameMatcher, counter: &mut TermCounter) {
        let Self {
            middle_initials,
            middle_names,
            given_names,
            suffixes,
            extensions,
            birth_years,
            ..
        } = self;
        let short_forms = middle_initials.iter().chain(suffixes).chain(birth_years);
        let long_forms = middle_names.iter().chain(given_names).chain(extensions);
        let forms = short_forms
            .map(|form| (form, SHORT_FORM_IDF))
            .chain(long_forms.map(|form| (form, LONG_FORM_IDF)));
        for (&form, idf) in forms.filter(|(form, _)| !name.is_name_word(**form)) {
            let kind = Kind::NameForm;
            counter.add(Term {
                key: combine(form, kind as u64),
                kind,
                idf,
                count: 1,
                ..Term::default()
            });
        }
    }

    /// What the page plainly says of its person: the forms of which it gives just one.
    pub fn list_claims(&self) -> impl Iterator<Item = Claim> {
        let only = |forms: &[u64]| forms.iter().copied().exactly_one().ok();
        let claims = [
            only(&self.suffixes).map(Claim::Suffix),
            only(&self.middle_initials).map(Claim::MiddleInitial),
            only(&self.given_names).map(Claim::GivenName),
            only(&self.birth_years).map(Claim::BirthYear),
        ];
        claims.into_iter().flatten()
    }
}

/// From the words that follow the name: "born 1955", or "(4 March 1936 – 7 April 1968)".
fn birth_year(after: &[Word]) -> Option<u64> {
    let clause = after.iter().take_while(|word| word.gap != Gap::Block).take(BIRTH_REACH);
    let (at, first) = clause.enumerate().find_map(|(at, word)| Some((at, year(word)?)))?;
    let says_born = after[..at].iter().take(4).any(is_born);

    let is_date = |word: &Word| word.is_capitalised() || word.text.parse::<u8>().is_ok();
    let last = after[at + 1..].iter().take(3).find_map(year);
    let is_life = at <= 3
        && after[..at].iter().all(is_date)
        && last.is_some_and(|last| (first + SHORTEST_LIFE..first + 110).contains(&last));
    (says_born || is_life).then_some(first)
}

fn is_born(word: &Word) -> bool {
    static HASHES: LazyLock<[u64; BORN.len()]> = LazyLock::new(|| BORN.map(word_hash));
    HASHES.contains(&word.hash)
}

/// From "Jim Clark, 32, won" or "the 32-year-old driver Jim Clark".
fn find_age(words: &[Word], mention: &Mention) -> Option<u64> {
    let parse_age = |word: &Word| word.text.parse().ok().filter(|age| AGES.contains(age));
    let is_apposition = |index: usize| words.get(index).is_none_or(|word| word.gap >= Gap::Pause);
    let after = words
        .get(mention.words.end)
        .filter(|it| it.gap == Gap::Pause && is_apposition(mention.words.end + 1));
    let mut before =
        words[mention.words.start.saturating_sub(AGE_REACH)..mention.words.start].array_windows();
    let phrase = before.find(|[_, unit, old]| unit.text == "year" && old.text == "old");
    after.and_then(parse_age).or_else(|| parse_age(&phrase?[0]))
}

fn year(word: &Word) -> Option<u64> {
    parse_year(word.text).map(u64::from)
}

fn extensions<'a>(words: &[Word], mentions: impl Iterator<Item = &'a Mention>) -> Vec<u64> {
    let (mut found, mut count) = (Vec::new(), 0);
    for Mention { words: span, .. } in mentions {
        let before = span.start.checked_sub(1).filter(|_| words[span.start].gap == Gap::Space);
        let after =
            Some(span.end).filter(|&at| words.get(at).is_some_and(|word| word.gap == Gap::Space));
        for word in before.into_iter().chain(after).map(|at| &words[at]) {
            found.extend((word.is_capitalised() && !is_stop_word(word.hash)).then_some(word.hash));
        }
        count += 1;
    }
    let counted = found.into_iter().sorted_unstable().dedup_with_count();
    counted.filter(|(times, _)| 3 * times > 2 * count).map(|(_, word)| word).collect()
}

#[cfg(test)]
mod tests {
    use namesakes_core::Page;

    use super::*;
    use crate::features::claims::Claims;
    use crate::features::text::Text;

    fn forms(text: &str) -> NameForms {
        Text::new(&Page::new("", text), &NameMatcher::new("Jim Clark", &[])).name_forms
    }

    #[test]
    fn forms_of_the_name_are_noted() {
        let found = forms("Roy Jim Henry Clark, Jr. met Ann Clark. Then Roy Jim Clark won.");
        let expected = ["h", "henry", "jr", "roy"].map(|text| vec![word_hash(text)]);
        assert_eq!(
            [found.middle_initials, found.middle_names, found.suffixes, found.extensions],
            expected
        );
    }

    #[test]
    fn a_year_of_birth_is_told_from_other_years() {
        for text in ["Jim Clark (4 March 1936 – 7 April 1968)", "Jim Clark was born in 1936"] {
            assert_eq!(forms(text).birth_years, [1936], "{text}");
        }
        for text in ["Jim Clark (1993-2001)", "Jim Clark won in 1963", "Jim Clark ran it 1950-1990"]
        {
            assert!(forms(text).birth_years.is_empty(), "{text}");
        }
    }

    #[test]
    fn only_single_and_different_forms_contradict() {
        let contradict = |left, right| {
            let [left, right] =
                [left, right].map(|text| Claims(forms(text).list_claims().collect()));
            left.contradict(&right)
        };
        assert!(contradict("Jim Clark Sr.", "Jim Clark Jr."));
        assert!(contradict("Jim H. Clark", "Jim Albert Clark"));
        assert!(contradict("Jim Clark, born 1936", "Jim Clark (b. 1944)"));
        assert!(!contradict("Jim H. Clark", "Jim Henry Clark"));
        assert!(!contradict("Jim Clark Jr.", "Jim Clark"));
        assert!(!contradict("Jim Clark Jr.", "Jim Clark Sr. and Jim Clark Jr."));
    }
}
