//! The readings of an author's name, and whether two can be one person's.

use itertools::Itertools;
use namesakes_core::{Author, Name, fold_word};

/// One way to divide a spelling into given names and a surname. All words are folded.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NameForm {
    /// The first given name without its hyphens, or its initial. Empty for a mononym.
    pub first: String,
    /// The last word of the surname.
    pub surname: String,
    /// The words before the surname.
    pub given_words: Vec<String>,
    /// Such as `jr`, or a second surname that this reading omits.
    suffix: Option<String>,
    /// The first given name and the surname, which is what the model is told to look for.
    pub block_name: String,
}

impl NameForm {
    /// The most likely reading of `spelling`, and then the other possible ones.
    pub fn list_readings(spelling: &str) -> Vec<Self> {
        let name = Name::parse(spelling);
        let suffix = name.words().get(name.without_suffix().len());
        let normalised = Author::normalise(spelling);
        let parts = normalised.split(' ').collect_vec();
        let read = |parts: &[&str]| Self::new(parts, suffix.cloned());
        let mut readings = vec![read(&parts)];
        let [first, .., last] = parts[..] else { return readings };
        let (is_first_full, given_parts) =
            (!readings[0].is_abbreviated(), &parts[..parts.len() - 1]);
        let is_full = |part: &str| split_words(part).any(|word| !is_initial(&word));
        // The surname may come first, unless a comma or an initial says where it is.
        if !spelling.contains([',', '，']) && parts.iter().all(|part| is_full(part)) {
            readings.push(read(&[&parts[1..], &[first]].concat()));
        }
        // The second of two surnames is often omitted.
        let omit_last = |parts: &[&str]| Self::new(parts, split_words(last).last());
        if let Some((first_surname, _)) = last.split_once(['-', '‐', '–']) {
            readings.push(omit_last(&[given_parts, &[first_surname]].concat()));
        } else if given_parts[1..].last().is_some_and(|part| is_full(part)) {
            readings.push(omit_last(given_parts));
        }
        // J. Robert Roe is also Robert Roe.
        if !is_first_full && given_parts.get(1).is_some_and(|part| is_full(part)) {
            readings.push(read(&parts[1..]));
        }
        readings
    }

    fn new(parts: &[&str], suffix: Option<String>) -> Self {
        let (last, given_parts) = parts.split_last().unwrap_or((&"", &[]));
        let first_part = given_parts.first().copied().unwrap_or_default();
        Self {
            first: split_words(first_part).join(""),
            surname: split_words(last).last().unwrap_or_default(),
            given_words: given_parts.iter().flat_map(|part| split_words(part)).collect(),
            suffix,
            block_name: format!("{first_part} {last}").trim().into(),
        }
    }

    /// Whether the first given name is only an initial.
    pub fn is_abbreviated(&self) -> bool {
        is_initial(&self.first)
    }

    /// The letters of the name, which no choice of spaces and hyphens affects.
    pub fn join_letters(&self) -> String {
        let last = self.block_name.rsplit(' ').next().unwrap_or_default();
        self.given_words.iter().cloned().chain(split_words(last)).collect()
    }

    /// The surname and the first initial, which every spelling of the name has.
    pub fn get_citation_key(&self) -> (&str, Option<char>) {
        (&self.surname, self.first.chars().next())
    }

    /// Whether the given names or the suffixes rule out one person. Surnames are not compared.
    pub fn contradicts(&self, other: &Self) -> bool {
        if self
            .suffix
            .as_ref()
            .zip(other.suffix.as_ref())
            .is_some_and(|(left, right)| left != right)
        {
            return true;
        }
        let mut lists = [&self.given_words[..], &other.given_words[..]];
        lists.sort_by_key(|words| words.len());
        let [[first, middles @ ..], [other_first, other_middles @ ..]] = lists else {
            return false;
        };
        let mut remaining = other_middles.iter();
        let is_subsequence = are_compatible(first, other_first)
            && middles.iter().all(|middle| remaining.any(|other| are_compatible(middle, other)));
        !is_subsequence
            && lists[0].concat() != lists[1].concat()
            && self.join_letters() != other.join_letters()
    }
}

fn split_words(part: &str) -> impl Iterator<Item = String> {
    let is_separator = |c: char| c.is_ascii_punctuation() || matches!(c, '‐'..='’');
    part.split(is_separator).map(fold_word).filter(|word| !word.is_empty())
}

/// One character of a script without case, such as Chinese, is a whole name.
fn is_initial(word: &str) -> bool {
    word.chars().exactly_one().is_ok_and(char::is_lowercase)
}

fn are_compatible(left: &str, right: &str) -> bool {
    let abbreviates = |initial: &str, word: &str| is_initial(initial) && word.starts_with(initial);
    left == right || abbreviates(left, right) || abbreviates(right, left)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_each_possible_reading() {
        for (spelling, expected) in [
            ("Zhou Yu", "Zhou Yu|Yu Zhou"),
            ("Yu, Zhou", "Zhou Yu"),
            ("Smith JA", "J Smith"),
            ("Ruiz-Costa, Marta", "Marta Ruiz-Costa|Marta Ruiz"),
            ("Roe, J. Robert", "J Roe|J Robert|Robert Roe"),
            ("Sukarno", "Sukarno"),
        ] {
            let readings = NameForm::list_readings(spelling);
            assert_eq!(readings.iter().map(|form| &form.block_name).join("|"), expected);
        }
    }

    #[test]
    fn only_different_given_names_and_suffixes_contradict() {
        for (left, right, expected) in [
            ("J. Smith", "John A. Smith", false),
            ("Smith JA", "John Albert Smith", false),
            ("Xiao-Ming Li", "Li, Xiaoming", false),
            ("Marta E. Ruiz Costa", "Marta Ruiz Costa", false),
            ("John Smith", "Jane Smith", true),
            ("Smith JA", "John B. Smith", true),
            ("John Smith Jr.", "Smith, John, Sr.", true),
        ] {
            let [left, right] = [left, right].map(|it| NameForm::list_readings(it).remove(0));
            assert_eq!(
                [left.contradicts(&right), right.contradicts(&left)],
                [expected; 2],
                "{left:?}"
            );
        }
    }
}
