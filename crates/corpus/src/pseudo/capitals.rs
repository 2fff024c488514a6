//! Finds people in languages that write a name as a capitalised given name and surname.
//!
//! Only plain names are taken, and only where the source leaves little doubt: a wrong label costs
//! more than a missed person.

use itertools::Itertools;
use namesakes_core::text::{Gap, Word, words};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::roster::{Person, Roster, Sex, fold_of};
use super::vocabulary::{Lists, VOCABULARY, sex_of};
use crate::Article;

// These four were set by reading samples of the people found in the development sources.
/// A pronoun within so many words after a name is taken to be that person's.
const PRONOUN_REACH: usize = 30;
/// A word is no surname if a greater share of its uses is in lower case or after a determiner.
const MOST_COMMON_USE: f64 = 0.3;
/// A name is no person's if a greater share of its mentions looks like a place's or a firm's.
const MOST_DOUBTFUL: f64 = 0.34;
/// A name may well be that of several people if chance alone would give it so many bearers.
const MOST_CHANCE_BEARERS: f64 = 0.25;

/// In letters.
const SHORTEST_SURNAME: usize = 4;

/// A listed given name with a capitalised word after it.
struct Sighting<'a> {
    given: Word<'a>,
    surname: Word<'a>,
    sex: Sex,
    article: usize,
    /// As in "at Dean Witter" or "George Mason University".
    is_doubtful: bool,
    /// By a word such as "said", a pronoun of the right sex, or the surname on its own.
    is_confirmed: bool,
}

/// How a word is used in the whole source.
#[derive(Clone, Copy, Default)]
struct Uses {
    all: u32,
    as_common_word: u32,
}

/// What has been read of a run of articles.
#[derive(Default)]
struct Reading<'a> {
    sightings: Vec<Sighting<'a>>,
    terms: Vec<Vec<u64>>,
    uses: FxHashMap<u64, Uses>,
}

pub fn roster(articles: &[Article], lists: &Lists) -> Roster {
    let Reading { sightings, terms, uses } = (articles.par_iter().enumerate())
        .fold(Reading::default, |reading, (at, article)| reading.read(at, article, lists))
        .reduce(Reading::default, Reading::join);
    let names = sightings.iter().into_group_map_by(|seen| (seen.given.hash, seen.surname.hash));
    let with_given = names.keys().counts_by(|&(given, _)| given);
    let with_surname = names.keys().counts_by(|&(_, surname)| surname);

    let mut people = Vec::new();
    for ((given, surname), sightings) in &names {
        let Uses { all, as_common_word } = uses[surname];
        let sure = sightings.iter().filter(|seen| !seen.is_doubtful).collect_vec();
        let chance_bearers =
            (with_given[given] * (with_surname[surname] - 1)) as f64 / names.len() as f64;
        if f64::from(as_common_word) <= MOST_COMMON_USE * f64::from(all)
            && (sightings.len() - sure.len()) as f64 <= MOST_DOUBTFUL * sightings.len() as f64
            && chance_bearers <= MOST_CHANCE_BEARERS
            && sure.iter().any(|seen| seen.is_confirmed)
        {
            let name = format!("{} {}", sure[0].given.text, sure[0].surname.text);
            people.push(Person {
                fold: fold_of(&name),
                name,
                id: String::new(),
                sex: sure[0].sex,
                term: *surname,
                articles: sure.iter().map(|seen| seen.article).dedup().collect(),
            });
        }
    }
    people.retain(|person| !VOCABULARY.left_out.contains(&person.name));
    Roster::new(people, terms)
}

impl<'a> Reading<'a> {
    fn read(mut self, position: usize, article: &'a Article, lists: &Lists) -> Self {
        let text = words(&article.text).collect_vec();
        for (at, word) in text.iter().enumerate() {
            let follows_determiner = at > 0 && lists.determiners.has(text[at - 1].hash);
            let uses = self.uses.entry(word.hash).or_default();
            uses.all += 1;
            uses.as_common_word += u32::from(!word.is_capitalised() || follows_determiner);
            self.sightings.extend(sighting(&text, at, position, lists));
        }
        let capitalised = words(&article.title).chain(text).filter(Word::is_capitalised);
        self.terms.push(capitalised.map(|word| word.hash).collect());
        self
    }

    fn join(mut self, later: Self) -> Self {
        self.sightings.extend(later.sightings);
        self.terms.extend(later.terms);
        for (word, more) in later.uses {
            let uses = self.uses.entry(word).or_default();
            uses.all += more.all;
            uses.as_common_word += more.as_common_word;
        }
        self
    }
}

/// The name that starts at `text[start]`, if one does.
fn sighting<'a>(
    text: &[Word<'a>],
    start: usize,
    article: usize,
    lists: &Lists,
) -> Option<Sighting<'a>> {
    let given = *text.get(start).filter(|word| is_name_like(word))?;
    let sex = sex_of(given.hash)?;
    let is_initial = |word: &Word| word.is_initial() && word.is_capitalised();
    let end = start + if is_initial(text.get(start + 1)?) { 2 } else { 1 };
    let surname = *text.get(end)?;
    if !is_name_like(&surname)
        || surname.text.chars().count() < SHORTEST_SURNAME
        || text[start + 1..=end].iter().any(|word| word.gap != Gap::Space)
        || sex_of(surname.hash).is_some()
        || VOCABULARY.not_surnames.has(surname.hash)
    {
        return None;
    }

    let before = text[..start].last().filter(|_| given.continues_phrase());
    let after = text.get(end + 1);
    let is_part_of_longer_name = given.gap == Gap::Joint
        || before.is_some_and(|word| word.is_capitalised() && sex_of(word.hash).is_some())
        || after.is_some_and(|word| word.continues_phrase() && word.is_capitalised());
    let is_doubtful =
        is_part_of_longer_name || before.is_some_and(|word| lists.before_things.has(word.hash));

    let pronouns = if sex == Sex::Male { &lists.he } else { &lists.she };
    let is_bare_surname = |[previous, word]: &[Word; 2]| {
        word.hash == surname.hash && !(word.continues_phrase() && previous.is_capitalised())
    };
    let is_confirmed =
        before.into_iter().chain(after).any(|word| lists.beside_people.has(word.hash))
            || text[end..].iter().take(PRONOUN_REACH).any(|word| pronouns.has(word.hash))
            || text[end..].array_windows().any(is_bare_surname);
    Some(Sighting { given, surname, sex, article, is_doubtful, is_confirmed })
}

/// Capitalised, but not all in capitals.
fn is_name_like(word: &Word) -> bool {
    word.is_capitalised() && word.text.ends_with(char::is_lowercase)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn people_are_told_from_firms_places_and_longer_names() {
        let texts = [
            "Senator Carl T. Molnar said no. Eva Lindqvist, who runs it, agreed.",
            "A dealer at Walter Brandt said that he had met Carl Molnar.",
            "Hugh Ostrow University is near. Then Peter Miller said: the miller is a miller.",
            "Nothing shows what Oscar Tangiers is.",
        ];
        let articles = texts.map(|text| Article { text: text.into(), ..Article::default() });
        let people = roster(&articles, &VOCABULARY.english).people;
        let found = people.iter().map(|it| (it.name.as_str(), it.sex, &it.articles[..]));
        let expected =
            [("Carl Molnar", Sex::Male, &[0, 1][..]), ("Eva Lindqvist", Sex::Female, &[0])];
        assert_eq!(found.collect_vec(), expected);
    }
}
