use std::borrow::Cow;

use crate::letters::{has_case, initial, joined_hash, word_hash};
use crate::name::Name;
use crate::name_parts::{NameParts, Style, is_particle, words_of};
use crate::random::Random;

/// One entry of an author list, as hashes.
///
/// ```
/// use namesakes_core::{Author, Name};
///
/// let [short, long] = ["Varnhagen IM", "Ilse Varnhagen"].map(|entry| Author::parse(entry).unwrap());
/// assert_eq!(short.key(), long.key());
/// assert_eq!(short.middle_initials(), ['m']);
/// assert!(long.is(&Name::parse("Varnhagen I")));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Author {
    surname: u64,
    initial: Option<char>,
    given: Option<u64>,
    full: Option<u64>,
    middle_initials: Vec<char>,
}

impl Author {
    /// Reads `Ilse Varnhagen`, `Varnhagen, I.`, `VARNHAGEN IM`, `i varnhagen` and the like.
    /// An entry without a word is `None`.
    pub fn parse(entry: &str) -> Option<Self> {
        let entry = strip_markup(entry);
        let NameParts { parts, mut given, .. } = NameParts::new(&entry, Style::Citation);
        // As in "Borg, Pim ter".
        while given > 1 && is_particle(parts[given - 1]) {
            given -= 1;
        }
        let (last, others) = parts.split_last()?;
        let mut initials =
            parts[..given].iter().flat_map(|part| words_of(part)).filter_map(initial);
        let given = parts[..given].first().filter(|part| is_spelled_out(part));

        // A sum does not depend on which name comes first.
        let spelled_out = others.iter().filter(|part| is_spelled_out(part));
        let full = joined_hash(spelled_out.flat_map(|part| words_of(part)))
            .wrapping_add(joined_hash(words_of(last)));
        Some(Self {
            surname: word_hash(words_of(last).next_back()?),
            initial: initials.next(),
            given: given.map(|given| joined_hash(words_of(given))),
            full: given.map(|_| full),
            middle_initials: initials.collect(),
        })
    }

    /// The entry in plain text, with the given names first.
    pub fn normalise(entry: &str) -> String {
        NameParts::new(&strip_markup(entry), Style::Citation).parts.join(" ")
    }

    /// A hash of the surname and the first initial, which every way to cite a person shares.
    pub fn key(&self) -> u64 {
        Random::new(self.surname ^ self.initial.map_or(0, u64::from)).bits()
    }

    /// A hash of the name without its initials, if the given name is spelled out. `Xiao-Ming Li`,
    /// `Xiao Ming Li` and `Li Xiaoming` share it.
    pub fn full_key(&self) -> Option<u64> {
        self.full
    }

    /// The [`word_hash`] of the surname's last word.
    pub fn surname_hash(&self) -> u64 {
        self.surname
    }

    /// The [`word_hash`] of the first given name without its hyphens, if it is spelled out.
    pub fn given_hash(&self) -> Option<u64> {
        self.given
    }

    /// The folded initials after the first: `m` for `Varnhagen IM` and for `Xiao-Ming Li`.
    pub fn middle_initials(&self) -> &[char] {
        &self.middle_initials
    }

    /// Whether the entry could be a form of `name`, whichever end of that is the surname.
    pub fn is(&self, name: &Name) -> bool {
        let words = name.without_suffix();
        let has = |(surname, given): (&String, &[String])| {
            word_hash(surname) == self.surname && self.may_be_called(given)
        };
        let is_reversed = |reading: &(&String, &[String])| is_spelled_out(reading.0);
        words.split_last().is_some_and(has)
            || words.split_first().filter(is_reversed).is_some_and(has)
    }

    fn may_be_called(&self, given_names: &[String]) -> bool {
        let Some(first) = given_names.first() else { return true };
        let joined = |count: usize| joined_hash(given_names.iter().take(count).map(String::as_str));
        match self.given {
            Some(given) if is_spelled_out(first) => {
                // The last case is Xiao Ming Li for Xiaoming Li.
                given == joined(1)
                    || given == joined(2)
                    || self.full == Some(joined(1).wrapping_add(self.surname))
            }
            _ => self.initial == initial(first),
        }
    }
}

/// Removes LaTeX's accents and braces, and digits, such as dblp's homonym number or a Scopus id.
fn strip_markup(entry: &str) -> Cow<'_, str> {
    let is_markup = |c: char| c.is_ascii_digit() || matches!(c, '{' | '}');
    if !entry.contains(|c| is_markup(c) || c == '\\') {
        return entry.into();
    }
    let mut chunks = entry.split('\\');
    let mut plain = chunks.next().unwrap_or_default().to_owned();
    for command in chunks {
        let name_length = command.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(command.len());
        let (name, rest) = command.split_at(name_length);
        match name {
            // An accent that is a symbol, as in \"u.
            "" => plain.extend(rest.chars().skip(1)),
            // One that is a letter, as in \v{s} and \c c.
            "b" | "c" | "d" | "H" | "k" | "r" | "t" | "u" | "v" => {
                plain.push_str(rest.trim_start())
            }
            // A letter of its own, as in \o and \ss.
            _ => plain.extend([name, rest.strip_prefix(' ').unwrap_or(rest)]),
        }
    }
    plain.replace(is_markup, "").into()
}

fn is_spelled_out(part: &str) -> bool {
    words_of(part).any(|word| word.chars().nth(1).is_some() || !word.starts_with(has_case))
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    fn author(entry: &str) -> Author {
        Author::parse(entry).unwrap()
    }

    #[test]
    fn every_way_to_cite_a_person_has_one_key() {
        let entries = ["Éva Roe", "Roe, E.", "ROE E", "Roe EM", "e roe", "E.M. Roe", "Roe, Eva M."];
        assert!(entries.iter().map(|entry| author(entry).key()).all_equal());
        assert!(entries.iter().all(|entry| author(entry).surname_hash() == word_hash("roe")));
        assert!(
            ["Roe E", "Roe M", "Row E", "Roe"].map(|entry| author(entry).key()).iter().all_unique()
        );
        assert_eq!(Author::parse(" - "), None);
    }

    #[test]
    fn ignores_latex_accents_numbers_and_the_position_of_a_particle() {
        for (entry, expected) in [
            (r#"Dvo\v{r}{\'a}k, J{\"o}rn"#, "Jörn Dvořák"),
            (r"Fran\c cois Gau{\ss}", "François Gauß"),
            ("Eva Roe 0001", "Eva Roe"),
            ("Roe, Eva (57190001)", "Eva Roe"),
            ("Roe, Eva van der", "Eva van der Roe"),
        ] {
            assert_eq!(author(entry), author(expected), "{entry}");
        }
    }

    #[test]
    fn a_spelled_out_name_has_a_full_key_in_either_order() {
        let key = author("Xiao-Ming Li").full_key();
        for entry in ["Li, Xiaoming", "LI XIAOMING", "xiao ming li", "Li Xiao-Ming"] {
            assert_eq!(author(entry).full_key(), key, "{entry}");
        }
        assert_eq!(author("Xiao-Ming Li").given_hash(), Some(word_hash("xiaoming")));
        assert!(author("xiao ming li").is(&Name::parse("Xiaoming Li")));
        assert_ne!(author("Xiaomei Li").full_key(), key);
        assert_eq!((author("Li X.-M.").full_key(), author("Li XM").given_hash()), (None, None));
    }

    #[test]
    fn middle_initials_are_no_part_of_the_surname() {
        for (entry, expected) in [
            ("Roe MA", "a"),
            ("Roe JR Jr", "r"),
            ("Eva Maria van der Roe", "m"),
            ("Garcia Lopez, E.", ""),
            ("van der Roe EMK", "mk"),
        ] {
            assert_eq!(String::from_iter(author(entry).middle_initials()), expected, "{entry}");
        }
    }

    #[test]
    fn an_entry_is_the_name_when_nothing_contradicts_it() {
        for (name, is_jane, is_john) in [
            ("J Lee", true, true),
            ("Lee J", true, true),
            ("Jane Lee", true, false),
            ("Lee Jane", true, false),
            ("K Lee", false, false),
            ("Jane Leeds", false, false),
        ] {
            let name = Name::parse(name);
            assert_eq!(
                [is_jane, is_john],
                ["Jane K. Lee", "Lee, John"].map(|e| author(e).is(&name))
            );
            assert_eq!(author("Lee JK").is(&name), is_jane, "{name:?}");
        }
    }
}
