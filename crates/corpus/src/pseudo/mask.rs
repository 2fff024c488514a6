//! Writes an alias for a name part by part, so that the text reads as it did.

use itertools::Itertools;
use namesakes_core::text::{NameMatcher, Word, words};
use namesakes_core::{Name, fold_word};

use super::alias::Alias;
use crate::rewrite::Rewrite;

/// A surname of so many letters is seldom part of another word by chance.
const DISTINCTIVE_LETTERS: usize = 5;

/// The full name becomes the full alias, without middle names. The surname becomes the alias's,
/// for relatives too and inside words such as "Obamacare". So does the given name on its own.
pub fn mask(text: &str, person: &str, alias: &Alias) -> String {
    let name = Name::parse(person);
    let (given, surname) = (name.given().unwrap_or_default(), name.surname().unwrap_or_default());
    let words = words(text).collect_vec();
    let mentions = NameMatcher::new(person, &[]).find(&words);

    let mut masked = Rewrite::of(text);
    for (at, word) in words.iter().enumerate() {
        if masked.has_passed(word.start) {
            continue;
        }
        let full = mentions.iter().find(|mention| mention.is_full && mention.words.start == at);
        let starts_other_name =
            words.get(at + 1).is_some_and(|next| next.continues_phrase() && next.is_capitalised());
        let (new, last) = if let Some(mention) = full {
            let last = &words[mention.words.end - 1];
            let ending = ending_after(last.text, surname).unwrap_or_default();
            (format!("{} {}{ending}", alias.given, alias.surname), last)
        } else if let Some(ending) = ending_after(word.text, surname) {
            (format!("{}{ending}", alias.surname), word)
        } else if fold_word(word.text) == given && word.is_capitalised() && !starts_other_name {
            (alias.given.clone(), word)
        } else {
            continue;
        };
        masked.replace(word.start..last.end(), &in_case_of(last, new));
    }
    masked.finish()
}

/// An address, in which a name's parts may be joined in any way.
pub fn mask_address(address: &str, person: &str, alias: &Alias) -> String {
    let name = Name::parse(person);
    let changes = [(name.surname(), &alias.surname), (name.given(), &alias.given)];
    let mut masked = Rewrite::of(address);
    for word in words(address) {
        let has = |part: Option<&str>| part.is_some_and(|it| ending_after(word.text, it).is_some());
        if let Some((_, new)) = changes.iter().find(|(old, _)| has(*old)) {
            masked.replace(word.start..word.end(), &fold_word(new));
        }
    }
    masked.finish()
}

/// What follows `name` in a word that is made from it.
fn ending_after(word: &str, name: &str) -> Option<String> {
    let folded = fold_word(word);
    let (start, ending) = folded.split_once(name)?;
    // Scrapers fuse words, as in "LundThe".
    let is_fused = word.ends_with(char::is_lowercase)
        && word.chars().nth(name.chars().count()).is_some_and(char::is_uppercase);
    let is_plain = start.is_empty() && (matches!(ending, "" | "s") || is_fused);
    (is_plain || name.len() >= DISTINCTIVE_LETTERS).then(|| ending.to_owned())
}

fn in_case_of(word: &Word, new: String) -> String {
    if word.text.contains(char::is_lowercase) { new } else { new.to_uppercase() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_of_the_name_becomes_that_form_of_the_alias() {
        let alias = Alias { given: "Ian".into(), surname: "Ashby".into() };
        for (text, expected) in [
            ("Carl T. Molnar met Mr Molnar's aide.", "Ian Ashby met Mr Ashby's aide."),
            ("MOLNAR RESIGNS", "ASHBY RESIGNS"),
            ("Ask Carl, Eva Molnar or Carl Weiss", "Ask Ian, Eva Ashby or Carl Weiss"),
            ("The Molnárs, Molnarism, @realCarlMolnar", "The Ashbys, Ashbyism, @Ashby"),
        ] {
            assert_eq!(mask(text, "Carl Molnar", &alias), expected);
        }
        let address = mask_address("https://a.org/Carl-Molnar-quits", "Carl Molnar", &alias);
        assert_eq!(address, "https://a.org/ian-ashby-quits");
    }
}
