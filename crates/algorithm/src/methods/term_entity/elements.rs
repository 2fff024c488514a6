//! The terms and entities of one page.

use std::collections::BTreeMap;

use itertools::Itertools;
use namesakes_core::text::words;
use namesakes_core::{Page, fold_word};

use super::settings::TermEntity;
use super::tagger::{Taggers, sentences};

pub struct Element {
    /// As the page first writes it.
    pub text: String,
    pub is_entity: bool,
}

impl Element {
    fn new(text: &str, is_entity: bool) -> Self {
        Self { text: text.split_whitespace().join(" "), is_entity }
    }
}

/// The words of a phrase, folded and parted by single spaces. Elements with one query are one.
pub fn query(phrase: &str) -> String {
    words(phrase).map(|word| fold_word(word.text)).join(" ")
}

/// The page's entities, and its terms before the filter on hits, by query.
pub fn extract(page: &Page, taggers: &Taggers, settings: &TermEntity) -> BTreeMap<String, Element> {
    let mut elements = BTreeMap::new();
    let mut candidates = BTreeMap::<String, (usize, &str)>::new();
    for field in page.texts() {
        for sentence in sentences(field) {
            let tags = taggers.tag(&sentence);
            let place = |token: &str| field.substr_range(token).expect("a token of this field");
            let phrase = |tokens: &[&str]| {
                &field[place(tokens[0]).start..place(tokens[tokens.len() - 1]).end]
            };
            for (span, _) in tags.entities {
                let text = phrase(&sentence[span]).trim_matches(|c: char| !c.is_alphanumeric());
                elements.entry(query(text)).or_insert_with(|| Element::new(text, true));
            }
            for span in noun_phrases(&tags.parts_of_speech, settings.max_words.into()) {
                if sentence[span.clone()]
                    .iter()
                    .all(|token| token.starts_with(char::is_alphanumeric))
                {
                    let text = phrase(&sentence[span]);
                    candidates.entry(query(text)).or_insert((0, text)).0 += 1;
                }
            }
        }
    }
    let frequencies =
        candidates.iter().map(|(query, &(count, _))| (query.as_str(), count)).collect();
    for ((query, (_, text)), c_value) in candidates.iter().zip(c_values(&frequencies)) {
        if c_value > settings.min_c_value {
            elements.entry(query.clone()).or_insert_with(|| Element::new(text, false));
        }
    }
    elements.remove("");
    elements
}

/// Every match of `Noun+` and `Adjective Noun+` with two or more words; one word has C-value 0.
fn noun_phrases(tags: &[&str], max_words: usize) -> Vec<std::ops::Range<usize>> {
    let is_noun = |tag: &&str| matches!(*tag, "NOUN" | "PROPN");
    let from = |start: usize| {
        let nouns = tags[start + 1..]
            .iter()
            .take(max_words.saturating_sub(1))
            .take_while(|tag| is_noun(tag));
        (1..=nouns.count()).map(move |following| start..start + following + 1)
    };
    tags.iter().positions(|tag| is_noun(tag) || *tag == "ADJ").flat_map(from).collect()
}

/// Eq. 1 for each candidate, in order, from how often each occurs, nested or not.
fn c_values(frequencies: &BTreeMap<&str, usize>) -> Vec<f64> {
    let mut containers = BTreeMap::<String, (f64, f64)>::new();
    for (longer, &frequency) in frequencies {
        let words = longer.split(' ').collect_vec();
        let parts =
            (2..words.len()).flat_map(|length| words.windows(length)).map(|part| part.join(" "));
        for part in parts.unique() {
            let (count, total) = containers.entry(part).or_default();
            *count += 1.0;
            *total += frequency as f64;
        }
    }
    let c_value = |(candidate, &frequency): (&&str, &usize)| {
        let nested = containers.get(*candidate).map_or(0.0, |(count, total)| total / count);
        libm::log2(candidate.split(' ').count() as f64) * (frequency as f64 - nested)
    };
    frequencies.iter().map(c_value).collect()
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn c_values_are_equation_1(candidates in prop::collection::btree_map("[ab]( [ab]){1,3}", 1..9usize, 1..12)) {
            let frequencies = candidates.iter().map(|(text, &count)| (text.as_str(), count)).collect();
            for ((a, &frequency), found) in candidates.iter().zip(c_values(&frequencies)) {
                let longer = candidates.iter().filter(|(b, _)| *b != a && b.contains(a)).map(|(_, &f)| f as f64).collect_vec();
                let mean = if longer.is_empty() { 0.0 } else { longer.iter().sum::<f64>() / longer.len() as f64 };
                let words = a.len().div_ceil(2) as f64;
                assert_abs_diff_eq!(found, words.log2() * (frequency as f64 - mean), epsilon = 1e-9);
            }
        }
    }

    #[test]
    fn an_adjective_may_only_open_a_candidate() {
        let tags = ["ADJ", "ADJ", "NOUN", "PROPN", "NOUN", "VERB", "NOUN"];
        assert_eq!(noun_phrases(&tags, 3), [1..3, 1..4, 2..4, 2..5, 3..5]);
    }

    #[test]
    fn a_term_needs_a_c_value_above_two() {
        let text =
            "He drove a fast car. ".repeat(3) + &"She has a big house in Scotland. ".repeat(2);
        let elements = extract(&Page::new("", text), &Taggers::embedded(), &TermEntity::default());
        assert_eq!(elements.keys().collect_vec(), ["fast car", "scotland"]);
    }

    #[test]
    fn an_element_is_written_with_single_spaces() {
        let page = Page::new("", "He drove a fast \u{a0} car. ".repeat(3));
        let elements = extract(&page, &Taggers::embedded(), &TermEntity::default());
        assert_eq!(elements["fast car"].text, "fast car");
    }
}
