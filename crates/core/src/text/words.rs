use std::array::from_fn;
use std::ops::Range;

use super::segmenter::split_run;
use crate::Page;
use crate::letters::{Role, has_case, is_invisible, role, word_hash};
use crate::random::StableHasher;

/// Words whose full stop ends no sentence.
const ABBREVIATIONS: [&str; 12] =
    ["Mr", "Mrs", "Ms", "Dr", "Prof", "St", "Jr", "Sr", "Rev", "Gen", "Sen", "Rep"];

/// The full stops and question marks of other scripts, which need no space after them.
const SENTENCE_ENDS: [char; 12] = ['。', '｡', '！', '？', '।', '॥', '؟', '۔', '։', '።', '။', '។'];

/// What stands between a word and the one before, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    /// One mark and no space, as in `Day-Lewis`, `O'Neil` or `me@example.org`.
    Joint,
    /// White space within a line, or nothing at all in a script without spaces.
    Space,
    /// A comma, bracket or the like.
    Pause,
    /// The end of a sentence.
    Sentence,
    /// A new paragraph, cell or field.
    Block,
}

/// A run of letters and digits, or a dictionary's word in a script without spaces.
#[derive(Clone, Copy, Debug)]
pub struct Word<'a> {
    /// As it is written.
    pub text: &'a str,
    /// Its byte offset in the text.
    pub start: usize,
    /// The [`word_hash`] of the text.
    pub hash: u64,
    /// What stands before it.
    pub gap: Gap,
}

impl Word<'_> {
    /// The byte offset just past it.
    #[inline]
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// Whether it starts with a capital.
    #[inline]
    pub fn is_capitalised(&self) -> bool {
        self.text.starts_with(char::is_uppercase)
    }

    /// Whether its script has capitals, so that [`Self::is_capitalised`] says something.
    #[inline]
    pub fn has_case(&self) -> bool {
        self.text.starts_with(|c: char| c.is_ascii() || has_case(c))
    }

    /// Whether it is a single letter, of a script that has capitals.
    #[inline]
    pub fn is_initial(&self) -> bool {
        is_initial(self.text)
    }

    /// Whether a full stop after it ends no sentence.
    pub fn is_abbreviation(&self) -> bool {
        is_abbreviation(self.text)
    }

    /// Whether it can be in one phrase with the word before.
    #[inline]
    pub fn continues_phrase(&self) -> bool {
        self.gap <= Gap::Space
    }
}

/// The words of a text, in order.
#[inline]
pub fn words(text: &str) -> impl Iterator<Item = Word<'_>> {
    Words { text, previous: 0..0, waiting: Vec::new().into_iter() }
}

/// For each of `phrases`, whether the page holds its words in a row, as a search would find it.
pub fn contains_phrase(page: &Page, phrases: &[&str]) -> Vec<bool> {
    let hashes = |text| words(text).map(|word| word.hash).collect::<Vec<_>>();
    let fields = page.texts().map(hashes);
    let is_held = |phrase: Vec<u64>| {
        !phrase.is_empty()
            && fields.iter().any(|field| field.windows(phrase.len()).any(|run| run == phrase))
    };
    phrases.iter().map(|phrase| is_held(hashes(phrase))).collect()
}

struct Words<'a> {
    text: &'a str,
    previous: Range<usize>,
    /// The rest of a run of words without spaces.
    waiting: std::vec::IntoIter<Range<usize>>,
}

/// Each ASCII letter and digit in lower case, and 0 for any other byte.
const FOLDED_ASCII: [u8; 256] = {
    let (mut table, mut byte) = ([0; 256], 0u8);
    while byte.is_ascii() {
        if byte.is_ascii_alphanumeric() {
            table[byte as usize] = byte.to_ascii_lowercase();
        }
        byte += 1;
    }
    table
};

impl<'a> Iterator for Words<'a> {
    type Item = Word<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Word<'a>> {
        let (span, hash) = self.next_ascii().or_else(|| self.next_in_any_script())?;
        let gap = match &self.text.as_bytes()[self.previous.end..span.start] {
            _ if self.previous.is_empty() => Gap::Block,
            b" " => Gap::Space,
            b"\n" => Gap::Block,
            _ => gap(&self.text[self.previous.clone()], &self.text[self.previous.end..span.start]),
        };
        self.previous = span.clone();
        Some(Word { start: span.start, text: &self.text[span], hash, gap })
    }
}

impl Words<'_> {
    /// The next word and its hash, if there is only ASCII up to and just past it. This is the
    /// program's hottest loop, so it hashes as it reads.
    #[inline(always)]
    fn next_ascii(&self) -> Option<(Range<usize>, u64)> {
        let bytes = self.text.as_bytes();
        let mut start = self.previous.end;
        while FOLDED_ASCII[usize::from(*bytes.get(start).filter(|byte| byte.is_ascii())?)] == 0 {
            start += 1;
        }
        let (mut end, mut hasher) = (start, StableHasher::new());
        // Eight bytes at a time, since a branch on each would be mispredicted once in every word.
        loop {
            let (mut prefixes, mut stops) = ([hasher; 9], 1_u32 << 8);
            for (at, &byte) in eight_from(bytes, end).iter().enumerate() {
                let folded = FOLDED_ASCII[usize::from(byte)];
                hasher.push(folded);
                prefixes[at + 1] = hasher;
                stops |= u32::from(folded == 0) << at;
            }
            let letters = stops.trailing_zeros() as usize;
            end += letters;
            if letters < 8 {
                let is_whole = bytes.get(end).is_none_or(u8::is_ascii);
                return is_whole.then(|| (start..end, prefixes[letters].finish()));
            }
        }
    }

    fn next_in_any_script(&mut self) -> Option<(Range<usize>, u64)> {
        let span = self.waiting.next().or_else(|| self.read_word())?;
        Some((span.clone(), word_hash(&self.text[span])))
    }

    fn read_word(&mut self) -> Option<Range<usize>> {
        let from = self.previous.end;
        let characters = self.text[from..].char_indices();
        let mut rest = characters.map(|(at, c)| (from + at..from + at + c.len_utf8(), role(c)));
        let (mut word, first) =
            rest.find(|(_, role)| matches!(role, Role::Letter | Role::Unspaced))?;
        if first == Role::Unspaced {
            self.waiting = split_run(self.text, word.start).into_iter();
            return self.waiting.next();
        }
        for (span, role) in rest {
            match role {
                Role::Letter | Role::Mark => word.end = span.end,
                Role::Invisible => {}
                Role::Unspaced | Role::Other => break,
            }
        }
        Some(word)
    }
}

/// Padded with zeros.
#[inline(always)]
fn eight_from(bytes: &[u8], start: usize) -> [u8; 8] {
    let rest = &bytes[start..];
    rest.first_chunk().copied().unwrap_or_else(|| from_fn(|at| *rest.get(at).unwrap_or(&0)))
}

#[inline]
pub fn is_initial(word: &str) -> bool {
    word.chars().nth(1).is_none() && word.starts_with(has_case)
}

fn is_abbreviation(word: &str) -> bool {
    (is_initial(word) && word.starts_with(char::is_uppercase)) || ABBREVIATIONS.contains(&word)
}

fn gap(previous: &str, between: &str) -> Gap {
    match between {
        "" | " " | "\u{a0}" | " & " => Gap::Space,
        ", " => Gap::Pause,
        "-" | "'" | "’" | "." | "@" | "_" | "&" | "‐" | "‑" | "·" | "・" | "‧" | "־" | "׳"
        | "״" => Gap::Joint,
        ".-" if is_initial(previous) => Gap::Joint,
        ". " | ".\u{a0}" if is_abbreviation(previous) => Gap::Space,
        ". " => Gap::Sentence,
        _ if between.bytes().any(|byte| byte == b'\n') => Gap::Block,
        _ if between.contains(is_invisible) => gap(previous, &between.replace(is_invisible, "")),
        _ if between.trim().is_empty() => Gap::Space,
        _ if between.contains(['.', '!', '?', '…']) && between.contains(' ') => Gap::Sentence,
        _ if !between.is_ascii() && between.contains(SENTENCE_ENDS) => Gap::Sentence,
        _ => Gap::Pause,
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::Gap::*;
    use super::*;

    /// The words, with a sign for each gap.
    fn split(text: &str) -> String {
        let sign = |gap| match gap {
            Joint => "-",
            Space => " ",
            Pause => ",",
            Sentence => ".",
            Block => "/",
        };
        words(text).flat_map(|word| [sign(word.gap), word.text]).collect()
    }

    #[test]
    fn gaps_tell_initials_from_sentence_ends() {
        assert_eq!(split("Dr. J. O’Neil, 40. Él\nwon"), "/Dr J O-Neil,40.Él/won");
        assert_eq!(split("Пришёл И. Ковач. J.-P. Roy"), "/Пришёл И Ковач.J-P Roy");
    }

    #[test]
    fn scripts_without_spaces_are_split_into_words() {
        assert_eq!(
            split("医生在北京工作，喜欢NBA比赛。你呢？好"),
            "/医生 在 北京 工作,喜欢 NBA 比赛.你 呢.好"
        );
        assert_eq!(split("東京の大学、コンピューター"), "/東京 の 大学,コンピューター");
        assert_eq!(split("หมอรักษาม้า"), "/หมอ รักษา ม้า");
    }

    #[test]
    fn marks_stay_in_their_word_and_start_none() {
        assert_eq!(split("डॉक्टर शर्मा आए। ❤\u{fe0f} ठीक"), "/डॉक्टर शर्मा आए.ठीक");
        assert_eq!(split("مَن أنت؟ أنا، هو"), "/مَن أنت.أنا,هو");
    }

    #[test]
    fn only_some_scripts_have_capitals_and_initials() {
        let found = words("a Я 7 王 김 و ა").map(|word| (word.has_case(), word.is_initial()));
        let expected = [(true, true), (true, true), (true, false)];
        assert_eq!(found.collect_vec(), [&expected[..], &[(false, false); 4]].concat());
    }

    #[test]
    fn an_endless_clause_loses_no_letter() {
        let text = "北京大学".repeat(500);
        assert_eq!(words(&text).map(|word| word.text).collect::<String>(), text);
    }

    const MIXED: &str = "[a-cA-C1é\u{301}жЖ北京大学のカหมอ้र्ा .,。\n’-]{0,24}";

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn words_hold_every_letter_once(text in prop_oneof![MIXED, "\\PC{0,24}"]) {
            let letters = |text: &str| {
                text.matches(|c| matches!(role(c), Role::Letter | Role::Unspaced)).count()
            };
            let (mut end, mut held) = (0, 0);
            for word in words(&text) {
                prop_assert!(word.start >= end && letters(word.text) > 0);
                prop_assert_eq!(word.hash, word_hash(&text[word.start..word.end()]));
                (end, held) = (word.end(), held + letters(word.text));
            }
            prop_assert_eq!(held, letters(&text));
        }

        #[test]
        fn invisible_characters_change_no_word(
            (before, after) in (MIXED, MIXED),
            invisible in "[\u{ad}\u{200b}-\u{200d}\u{feff}]",
        ) {
            let read = |text: String| words(&text).map(|word| (word.hash, word.gap)).collect_vec();
            prop_assert_eq!(read(format!("{before}{invisible}{after}")), read(before + &after));
        }
    }
}
