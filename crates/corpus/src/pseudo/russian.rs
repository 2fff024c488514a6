//! Finds people by NEREL's links, and hides them behind an alias in the same grammatical case.

use std::collections::BTreeMap;

use itertools::Itertools;
use namesakes_core::Name;
use namesakes_core::text::{Word, word_hash, words};

use super::alias::Alias;
use super::roster::{Person, Roster, Sex, fold_of};
use crate::article::{Article, Link};
use crate::rewrite::Rewrite;

/// No ending of a case is longer, as in "Навальн-ого".
const ENDING_LETTERS: usize = 3;

/// The people who are somewhere given as two words of their Wikidata label, which is uninflected.
pub fn roster(articles: &[Article]) -> Roster {
    let mut links: BTreeMap<&str, Vec<(usize, &Link)>> = BTreeMap::new();
    for (at, article) in articles.iter().enumerate() {
        for link in &article.people {
            links.entry(&link.id).or_default().push((at, link));
        }
    }
    let mut terms = articles.iter().map(capitalised_stems).collect_vec();
    let mut people = Vec::new();
    for links in links.values() {
        let names = links.iter().filter(|(_, link)| is_plain_name(link)).map(|(_, it)| &it.words);
        let Some((name, _)) = names.counts().into_iter().max_by_key(|&(name, n)| (n, name)) else {
            continue;
        };
        let term = word_hash(stem(parts(name).1));
        for &(at, _) in links {
            terms[at].push(term);
        }
        let in_full = links.iter().filter(|(_, link)| link.words.contains(' '));
        let own = in_full.map(|&(at, _)| at).dedup().collect_vec();
        let sex = sex(name, own.iter().map(|&at| &articles[at]));
        let id = links[0].1.id.clone();
        people.push(Person {
            name: name.clone(),
            id,
            sex,
            fold: fold_of(name),
            term,
            articles: own,
        });
    }
    Roster::new(people, terms)
}

fn is_plain_name(link: &Link) -> bool {
    let label = Name::parse(&link.label);
    let is_in_label = |part: &str| {
        let is_word = part.chars().all(char::is_alphabetic) && part.ends_with(char::is_lowercase);
        is_word && Name::parse(part).words().iter().all(|word| label.words().contains(word))
    };
    link.words.split(' ').count() == 2 && link.words.split(' ').all(is_in_label)
}

fn capitalised_stems(article: &Article) -> Vec<u64> {
    words(&article.text).filter(Word::is_capitalised).map(|it| word_hash(stem(it.text))).collect()
}

/// By the gender of the verbs after the surname, and by the ending of the given name.
fn sex<'a>(name: &str, articles: impl Iterator<Item = &'a Article>) -> Sex {
    let (given, surname) = parts(name);
    let pairs = articles.flat_map(|article| words(&article.text).tuple_windows());
    let next = pairs.filter(|(word, _)| word.text == surname).map(|(_, it)| it.text).collect_vec();
    let count = |endings: [&str; 2]| {
        next.iter().filter(|word| endings.iter().any(|ending| word.ends_with(ending))).count()
    };
    let feminine = count(["ла", "лась"]) + usize::from(given.ends_with(['а', 'я']));
    if feminine > count(["л", "лся"]) { Sex::Female } else { Sex::Male }
}

fn parts(name: &str) -> (&str, &str) {
    name.split_once(' ').unwrap_or(("", name))
}

/// What stays of a name in every case.
fn stem(word: &str) -> &str {
    let adjectival = ["ий", "ый", "ой", "ая"].iter().find_map(|ending| word.strip_suffix(ending));
    adjectival.or_else(|| word.strip_suffix(['а', 'я', 'й', 'ь'])).unwrap_or(word)
}

fn is_form_of(word: &str, name: &str) -> bool {
    word.strip_prefix(stem(name)).is_some_and(|ending| ending.chars().count() <= ENDING_LETTERS)
}

/// Each linked mention becomes the full alias, its given name or its surname, as fits. So does the
/// surname where it is not linked, as in a relative's name.
pub fn mask(text: &str, article: &Article, person: &Person, alias: &Alias) -> String {
    let (given, surname) = parts(&person.name);
    let linked = article.people.iter().filter(|link| link.id == person.id);
    let forms = linked.map(|link| words(&link.words).map(|it| it.hash).collect_vec()).collect_vec();
    let words = words(text).collect_vec();
    let hashes = words.iter().map(|word| word.hash).collect_vec();

    let mut masked = Rewrite::of(text);
    for (at, word) in words.iter().enumerate() {
        let linked = forms.iter().filter(|form| hashes[at..].starts_with(form)).map(Vec::len).max();
        let length = linked.unwrap_or(usize::from(is_form_of(word.text, surname)));
        let is_given = length == 1 && is_form_of(word.text, given);
        let starts_other_name =
            words.get(at + 1).is_some_and(|next| next.continues_phrase() && next.is_capitalised());
        if length == 0 || masked.has_passed(word.start) || (is_given && starts_other_name) {
            continue;
        }
        let mention = &words[at..at + length];
        let [given_ending, surname_ending] = endings(mention, person);
        let new_given = format!("{}{given_ending}", stem(&alias.given));
        let new_surname = format!("{}{surname_ending}", alias.surname);
        let new = match length {
            1 if is_given => new_given,
            1 => new_surname,
            _ => format!("{new_given} {new_surname}"),
        };
        masked.replace(word.start..mention[length - 1].end(), &new);
    }
    masked.finish()
}

/// The endings of a given name such as Антон or Ирина, and of a surname in -ов, in the case that
/// the mention's ending suggests.
fn endings(mention: &[Word], person: &Person) -> [&'static str; 2] {
    let (given, surname) = parts(&person.name);
    let is_inflected =
        |word: &&str| [given, surname].iter().any(|part| word != part && is_form_of(word, part));
    let inflected = mention.iter().map(|word| word.text).rfind(is_inflected);
    match (person.sex, inflected.and_then(|word| word.chars().last())) {
        (Sex::Male, None) => ["", ""],
        (Sex::Male, Some('м' | 'й')) => ["ом", "ым"],
        (Sex::Male, Some('у' | 'ю')) => ["у", "у"],
        (Sex::Male, Some('е')) => ["е", "е"],
        (Sex::Male, Some(_)) => ["а", "а"],
        (Sex::Female, None) => ["а", "а"],
        (Sex::Female, Some('у' | 'ю')) => ["у", "у"],
        (Sex::Female, Some(_)) => ["ы", "ой"],
    }
}

/// The uninflected alias.
pub fn write(alias: &Alias, sex: Sex) -> String {
    format!("{} {}{}", alias.given, alias.surname, if sex == Sex::Female { "а" } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_alias_takes_the_case_of_each_mention() {
        let text = "Павел Громов ушёл. С Павлом Громовым и П. Громову. Жена Громова, Павел Белых.";
        let link = |words: &str| Link {
            id: "Q1".into(),
            label: "Павел Ильич Громов".into(),
            words: words.into(),
        };
        let people = ["Павел Громов", "Павлом Громовым", "П. Громову"].map(link).into();
        let articles = [Article { text: text.into(), people, ..Article::default() }];
        let person = &roster(&articles).people[0];
        assert_eq!((person.name.as_str(), person.sex), ("Павел Громов", Sex::Male));
        let alias = Alias { given: "Антон".into(), surname: "Зимов".into() };
        assert_eq!(
            mask(text, &articles[0], person, &alias),
            "Антон Зимов ушёл. С Антоном Зимовым и Антону Зимову. Жена Зимова, Павел Белых."
        );
    }
}
