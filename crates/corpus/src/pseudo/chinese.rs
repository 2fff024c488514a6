//! Finds and hides Chinese names of three characters.
//!
//! It goes by characters and not by words, since segmenters often cut a rare name in the wrong
//! places. Names are compared by their sound, which is the same in both scripts.

use std::collections::BTreeMap;

use itertools::Itertools;
use namesakes_core::stable_hash;
use rayon::prelude::*;

use super::alias::Alias;
use super::roster::{Person, Roster, Sex};
use super::vocabulary::VOCABULARY;
use crate::Article;
use crate::case::fold_by_hash;

/// A pronoun within so many characters after a name is taken to be that person's.
const PRONOUN_REACH: usize = 60;

/// A listed surname and the two characters after it.
struct Sighting<'a> {
    name: &'a str,
    before: &'a str,
    after: &'a str,
}

pub fn roster(articles: &[Article]) -> Roster {
    let seen: Vec<Vec<Sighting>> = articles.par_iter().map(|it| sightings(&it.text)).collect();
    let terms = seen.iter().map(|own| own.iter().map(|it| term(it.name)).collect()).collect();
    let mut names: BTreeMap<&str, Vec<(usize, &Sighting)>> = BTreeMap::new();
    for (at, own) in seen.iter().enumerate() {
        for sighting in own {
            names.entry(sighting.name).or_default().push((at, sighting));
        }
    }
    names.retain(|name, own| {
        own.iter().any(|&(at, sighting)| sighting.is_confirmed(&articles[at]))
            && !VOCABULARY.left_out.iter().any(|other| other == name)
    });
    let person = |(name, own): (&str, Vec<(usize, &Sighting)>)| {
        let pronouns = own.iter().filter_map(|(_, sighting)| sighting.pronoun()).collect_vec();
        let feminine = pronouns.iter().filter(|&&pronoun| pronoun == '她').count();
        Person {
            name: name.into(),
            id: String::new(),
            sex: if 2 * feminine > pronouns.len() { Sex::Female } else { Sex::Male },
            fold: fold_by_hash(&sound(name)),
            term: term(name),
            articles: own.iter().map(|&(at, _)| at).dedup().collect(),
        }
    };
    Roster::new(names.into_iter().map(person).collect(), terms)
}

fn sightings(text: &str) -> Vec<Sighting<'_>> {
    let lists = &VOCABULARY.chinese;
    let is_given = |character| is_han(character) && !lists.not_given.contains(character);
    let sighting =
        |((start, surname), (_, first), (at, second)): ((_, char), (_, _), (_, char))| {
            let end = at + second.len_utf8();
            let is_name = is_han(surname) && lists.surnames.contains(surname);
            (is_name && is_given(first) && is_given(second)).then(|| Sighting {
                name: &text[start..end],
                before: &text[..start],
                after: &text[end..],
            })
        };
    text.char_indices().tuple_windows().filter_map(sighting).collect()
}

impl Sighting<'_> {
    /// Whether it opens its own biography, or follows a title and clearly ends where it does.
    fn is_confirmed(&self, article: &Article) -> bool {
        let lists = &VOCABULARY.chinese;
        let is_subject = self.before.is_empty() && article.title == self.name;
        let ends = self.after.starts_with(|next| !is_han(next) || lists.after_names.contains(next));
        (is_subject && self.after.starts_with('（') && self.pronoun().is_some())
            || (ends && lists.titles.split_whitespace().any(|title| self.before.ends_with(title)))
    }

    fn pronoun(&self) -> Option<char> {
        let mut pairs = self.after.chars().take(PRONOUN_REACH).tuple_windows();
        // 其他 means "other".
        pairs.find(|&(before, it)| "他她".contains(it) && before != '其').map(|(_, it)| it)
    }
}

/// The full name becomes the alias, and so do the given name on its own and the surname before a
/// title.
pub fn mask(text: &str, person: &Person, alias: &Alias) -> String {
    let full = format!("{}{}", alias.surname, alias.given);
    let spellings = sightings(text).into_iter().map(|sighting| sighting.name);
    let spellings = spellings.filter(|name| term(name) == person.term).chain([&*person.name]);
    let mut masked = text.to_owned();
    for name in spellings.unique() {
        let (surname, given) = name.split_at(name.ceil_char_boundary(1));
        masked = masked.replace(name, &full).replace(given, &alias.given);
        for title in VOCABULARY.chinese.titles.split_whitespace() {
            masked = masked.replace(&[surname, title].concat(), &[&alias.surname, title].concat());
        }
    }
    masked
}

fn is_han(character: char) -> bool {
    ('\u{4e00}'..='\u{9fff}').contains(&character)
}

fn sound(name: &str) -> String {
    deunicode::deunicode(name)
}

fn term(name: &str) -> u64 {
    stable_hash(sound(name).bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_after_a_title_is_found_and_hidden_in_both_scripts() {
        let text = "導演陳美華表示，她很高興。陈美华的朋友叫她美華或陳導演。林間小路很長。";
        let roster = roster(&[Article { text: text.into(), ..Article::default() }]);
        let person = roster.people.iter().exactly_one().unwrap();
        assert_eq!((person.name.as_str(), person.sex), ("陳美華", Sex::Female));
        let alias = Alias { given: "淑芬".into(), surname: "方".into() };
        assert_eq!(
            mask(text, person, &alias),
            "導演方淑芬表示，她很高興。方淑芬的朋友叫她淑芬或方導演。林間小路很長。"
        );
    }
}
