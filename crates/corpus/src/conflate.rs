//! Hides several names behind one, which gives a labelled corpus without labelling.

use anyhow::{Result, ensure};
use itertools::Itertools;
use namesakes_core::text::{self, Gap, Mention, NameMatcher};
use namesakes_core::{Collection, Name, Page, Random, fold_word};

use crate::Case;
use crate::rewrite::Rewrite;

/// From this length, a capitalised word that starts with the surname is taken to be made from it,
/// as "Clintonism" is. "Leeds" is not made from "Lee".
const DISTINCT_SURNAME: usize = 5;

/// Keeps the pages that give exactly one of `names` in full, and writes `alias` for every form of
/// every name. Addresses, links, ranks and ids would betray the label, so the pages lose them and
/// are numbered in an order drawn from `seed`.
pub fn conflate(pages: &[Page], names: &[String], alias: &str, seed: u64) -> Result<Case> {
    let parsed: Vec<Name> = names.iter().map(|name| Name::parse(name)).collect();
    let are_usable =
        parsed.iter().all(|name| name.surname().is_some()) && parsed.iter().all_unique();
    ensure!(are_usable && names.len() > 1, "give two or more different names");
    let matchers = parsed.iter().map(NameMatcher::literal).collect_vec();
    let mut labelled = Vec::new();
    for page in pages.iter().sorted_by_key(|page| page.content()) {
        let fields = page.texts().map(words_for_masking);
        let is_named = |matcher: &NameMatcher| {
            fields.iter().flat_map(|words| matcher.find(words)).any(|mention| mention.is_full)
        };
        if let Ok(person) = matchers.iter().positions(is_named).exactly_one() {
            let [title, snippet, text] = page.texts().map(|field| mask(field, &parsed, alias));
            labelled
                .push((Page { title, snippet, text, ..Page::default() }, names[person].as_str()));
        }
    }
    ensure!(!labelled.is_empty(), "no page gives exactly one of the names in full");
    Ok(shuffled_case(alias, labelled, &mut Random::new(seed)))
}

/// A case whose ids and ranks say nothing of the people.
pub fn shuffled_case(name: &str, mut labelled: Vec<(Page, &str)>, random: &mut Random) -> Case {
    random.shuffle(&mut labelled);
    let labels = labelled.iter().map(|(_, person)| *person).enumerate().collect_vec();
    let number = |((page, _), rank): ((Page, _), u32)| Page {
        id: rank.to_string(),
        rank: Some(rank),
        ..page
    };
    Case::new(Collection::new(name, labelled.into_iter().zip(1..).map(number).collect()), &labels)
}

/// Writes `alias` for each full name, surname, word made from a surname, and lone given name.
pub fn mask(text: &str, names: &[Name], alias: &str) -> String {
    let words = words_for_masking(text);
    let mut lengths = vec![0; words.len()];
    for name in names {
        for Mention { words: span, .. } in NameMatcher::literal(name).find(&words) {
            lengths[span.start] = lengths[span.start].max(span.len());
        }
        for (at, length) in lengths.iter_mut().enumerate() {
            *length = trace_length(text, &words[at..], name).max(*length);
        }
    }

    let (mut masked, mut at) = (Rewrite::of(text), 0);
    while at < words.len() {
        if lengths[at] > 0 {
            let last = &words[at + lengths[at] - 1];
            masked.replace(words[at].start..last.end(), alias);
            // "Gates'" would stand out from "Clinton's".
            let after_apostrophe = text[last.end()..].strip_prefix(['\'', '’']);
            if let Some(rest) = after_apostrophe.filter(|rest| rest.starts_with(' '))
                && fold_word(last.text).ends_with('s')
            {
                masked.replace(last.end()..text.len() - rest.len(), "'s");
            }
        }
        at += lengths[at].max(1);
    }
    masked.finish()
}

/// The words, with the gaps that masking goes by. No part of a name may be left behind, so a name
/// runs on over a quoted nickname or a wrapped line. The only pause is a comma.
fn words_for_masking(text: &str) -> Vec<text::Word<'_>> {
    let mut words = text::words(text).collect_vec();
    for at in 1..words.len() {
        let previous = words[at - 1];
        let between = &text[previous.end()..words[at].start];
        let is_joining =
            |c| " \u{a0}-_'’\"“”·・".contains(c) || (c == '.' && previous.text.len() == 1);
        words[at].gap = match between {
            _ if between == "\n" || between.chars().all(is_joining) => Gap::Space,
            _ if between.trim() == "," => Gap::Pause,
            _ => Gap::Sentence,
        };
    }
    words
}

/// How many of the first `words` would betray the name without giving it in full: 0, 1 or 2.
fn trace_length(text: &str, words: &[text::Word], name: &Name) -> usize {
    let Some(surname) = name.surname() else { return 0 };
    let (word, next) = (&words[0], words.get(1).filter(|next| next.continues_phrase()));
    let folded = fold_word(word.text);
    // The first part of a surname such as O'Neil or Day-Lewis.
    if name.words()[1..].contains(&folded)
        && next.is_some_and(|next| fold_word(next.text) == surname)
    {
        return 2;
    }

    let after_given =
        folded.strip_prefix(name.given().unwrap_or_default()).filter(|rest| rest.contains(surname));
    let is_surname = match after_given.unwrap_or(&folded).strip_prefix(surname) {
        Some("" | "s" | "es") => true,
        Some(_) => {
            after_given.is_some() || (word.is_capitalised() && surname.len() >= DISTINCT_SURNAME)
        }
        None => false,
    };
    let is_given_alone = word.is_capitalised()
        && name.given() == Some(&folded)
        && !next.is_some_and(|next| next.is_capitalised());
    let is_mailbox = text[word.end()..].starts_with('@')
        && name.given().into_iter().chain([surname]).any(|part| folded.contains(part));
    usize::from(is_surname || is_given_alone || is_mailbox)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_is_masked() {
        let names = ["Bill Gates", "Bill Clinton", "Eugène O'Neill"].map(Name::parse);
        for (text, expected) in [
            ("Bill H. Gates met CLINTON.", "X met X."),
            ("Gates' firm and Clinton's party", "X's firm and X's party"),
            ("the Clintons, Clintonism, billclinton.org", "the X, X, X.org"),
            ("bill@a.org, bgates@a.org", "X@a.org, X@a.org"),
            ("Gates, Bill. Ask Bill or Bill Murray", "X. Ask X or Bill Murray"),
            ("Eugene O’Neill; O'Neill wrote a bill", "X; X wrote a bill"),
        ] {
            assert_eq!(mask(text, &names, "X"), expected);
        }
    }

    #[test]
    fn a_name_without_spaces_is_masked() {
        let names = ["林志远", "比尔·罗伊"].map(Name::parse);
        assert_eq!(mask("记者林志远说，比尔·罗伊来了。罗伊说", &names, "X"), "记者X说，X来了。X说");
    }

    #[test]
    fn pages_naming_two_or_none_are_dropped_and_order_is_seeded() {
        let texts = ["Tom Cruise acts", "Tiger Woods putts", "Tom Cruise met Tiger Woods", "Woods"];
        let mut pages = texts.map(|text| Page { url: text.into(), ..Page::new(text, text) });
        let names = ["Tom Cruise".into(), "Tiger Woods".into()];
        let case = conflate(&pages, &names, "X", 1).unwrap();
        assert_eq!(case.key.clusters().len(), 2);
        assert!(!format!("{:?}", case.collection).contains("Woods"));
        pages.reverse();
        assert_eq!(conflate(&pages, &names, "X", 1).unwrap().collection, case.collection);
    }
}
