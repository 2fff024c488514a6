//! What counts as a letter, and what stays of one when case and accents are ignored.

use unicode_normalization::char::{decompose_compatible, is_combining_mark};

use crate::random::{StableHasher, stable_hash};

/// The part that a character plays in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A letter or digit of a script that puts spaces between words.
    Letter,
    /// A letter of Chinese, Japanese, Thai, Lao, Khmer or Burmese.
    Unspaced,
    /// An accent or vowel sign. It belongs to the letter before it.
    Mark,
    /// A soft hyphen, zero-width character or direction mark. It is read as if it were not there.
    Invisible,
    /// White space, punctuation and symbols.
    Other,
}

#[inline]
pub fn role(c: char) -> Role {
    match c {
        // The commonest letters are spared the look-ups below.
        'a'..='z' | 'A'..='Z' | 'А'..='я' => Role::Letter,
        '一'..='鿿' => Role::Unspaced,
        _ if is_invisible(c) => Role::Invisible,
        _ if !c.is_ascii() && is_combining_mark(c) => Role::Mark,
        _ if !c.is_alphanumeric() => Role::Other,
        '\u{e00}'..'\u{f00}' // Thai and Lao
        | '\u{1000}'..'\u{10a0}' // Burmese
        | '\u{1780}'..'\u{1800}' // Khmer
        | '\u{3005}'..'\u{3100}' // Kana
        | '\u{ff66}'..'\u{ffa0}' // Half-width kana
        | '\u{3400}'..'\u{4dc0}' | '\u{f900}'..'\u{fb00}' | '\u{20000}'..'\u{40000}' // Rare Han
            => Role::Unspaced,
        _ => Role::Letter,
    }
}

pub fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{ad}' | '\u{61c}' | '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}'
    )
}

/// Whether this is a letter of a script that has capitals.
pub fn has_case(c: char) -> bool {
    // Georgian has capitals in Unicode, but starts no name with one.
    (c.is_lowercase() || c.is_uppercase()) && !('ა'..='ჿ').contains(&c)
}

pub fn is_unspaced(c: char) -> bool {
    role(c) == Role::Unspaced
}

pub fn is_hangul(c: char) -> bool {
    ('가'..='힣').contains(&c)
}

/// A word in lower case, without accents, vowel points or invisible characters, and with
/// ligatures and full-width forms written plainly.
pub fn fold_word(word: &str) -> String {
    if word.is_ascii() {
        return word.to_ascii_lowercase();
    }
    let mut folded = String::with_capacity(word.len());
    for c in word.chars() {
        fold_letter(c, &mut |letter| folded.push(letter));
    }
    folded
}

/// The first letter of the [folded](fold_word) word.
pub fn initial(word: &str) -> Option<char> {
    let mut first = None;
    fold_letter(word.chars().next()?, &mut |letter| first = first.or(Some(letter)));
    first
}

/// The same for every case and accent of a word: the hash of its [folded](fold_word) form.
#[inline]
pub fn word_hash(word: &str) -> u64 {
    if word.is_ascii() {
        return stable_hash(word.bytes().map(|byte| byte.to_ascii_lowercase()));
    }
    joined_hash([word])
}

/// The [`word_hash`] of the words written as one.
#[inline]
pub fn joined_hash<'a>(words: impl IntoIterator<Item = &'a str>) -> u64 {
    let mut hasher = StableHasher::new();
    for c in words.into_iter().flat_map(str::chars) {
        if c.is_ascii() {
            hasher.push(c.to_ascii_lowercase() as u8);
        } else {
            fold_letter(c, &mut |letter| {
                letter.encode_utf8(&mut [0; 4]).bytes().for_each(|byte| hasher.push(byte));
            });
        }
    }
    hasher.finish()
}

fn fold_letter(c: char, emit: &mut impl FnMut(char)) {
    // Hangul would fall apart into its sounds. The rest are only spared the look-ups.
    if is_hangul(c) || matches!(c, 'а'..='и' | 'к'..='я' | '一'..='鿿') {
        return emit(c);
    }
    decompose_compatible(c, |part| {
        for letter in part.to_lowercase().filter(|&letter| !is_optional(letter)) {
            match letter {
                'ς' => emit('σ'),
                // Latin letters whose stroke or ligature does not come off: ł, ø, ß, ı.
                '\u{c0}'..'\u{250}' | '\u{1e00}'..'\u{1f00}' => {
                    let plain = deunicode::deunicode_char(letter).unwrap_or_default();
                    plain.chars().for_each(|letter| emit(letter.to_ascii_lowercase()));
                }
                _ => emit(letter),
            }
        }
    });
}

/// Whether writers may leave the character out. The vowel signs of Indian scripts and Thai stay.
pub fn is_optional(c: char) -> bool {
    is_invisible(c)
        || matches!(c,
            '\u{300}'..'\u{370}' // Accents
            | '\u{2bb}' | '\u{2bc}' // Apostrophes that count as letters
            | '\u{591}'..='\u{5c7}' // Hebrew points
            | '\u{610}'..='\u{61a}' | '\u{640}' | '\u{64b}'..='\u{65f}' | '\u{670}' // Arabic points
            | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}' // Variation selectors
        )
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use unicode_normalization::UnicodeNormalization;

    use super::*;
    use crate::stable_hash;

    #[test]
    fn spellings_of_one_word_fold_alike() {
        for (folded, spellings) in [
            ("strasse", ["Straße", "STRASSE", "STRAẞE"]),
            ("isik", ["IŞIK", "ışık", "İşik"]),
            ("семен", ["Семён", "СЕМЕН", "Семе\u{308}н"]),
            ("οδοσ", ["οδός", "ΟΔΟΣ", "Οδός"]),
            ("office2", ["ＯＦＦＩＣＥ２", "oﬃce2", "of\u{ad}fi\u{200b}ce2"]),
            ("احمد", ["أَحْمَد", "أحمد", "احـمد"]),
            ("דוד", ["דָּוִד", "דוד\u{200f}", "דוד"]),
        ] {
            assert_eq!(spellings.map(fold_word), [folded; 3]);
        }
    }

    #[test]
    fn signs_that_make_another_word_stay() {
        for (a, b) in [("राम", "रम"), ("かき", "かぎ"), ("ป่า", "ปา"), ("수", "숙")]
        {
            assert_ne!(word_hash(a), word_hash(b));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn the_hash_is_that_of_the_folded_word(word in "\\PC{0,8}") {
            prop_assert_eq!(word_hash(&word), stable_hash(fold_word(&word).bytes()));
        }

        #[test]
        fn case_and_composition_do_not_matter(word in "[a-zà-öø-ſа-џά-ώạ-ỹ]{1,8}") {
            let folded = fold_word(&word);
            prop_assert_eq!(&fold_word(&word.to_uppercase()), &folded);
            prop_assert_eq!(&fold_word(&word.nfd().collect::<String>()), &folded);
            prop_assert_eq!(&fold_word(&folded), &folded);
        }
    }
}
