//! One name in other letters.

use unicode_normalization::UnicodeNormalization;

use crate::letters::{fold_word, has_case};

/// The scripts that have capitals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alphabet {
    Latin,
    Greek,
    Cyrillic,
    Other,
}

impl Alphabet {
    pub fn of(word: &str) -> Option<Self> {
        match word.chars().next()? {
            '\0'..'\u{250}' | '\u{1e00}'..'\u{1f00}' | 'Ａ'..='ｚ' => Some(Self::Latin),
            '\u{370}'..'\u{400}' | '\u{1f00}'..'\u{2000}' => Some(Self::Greek),
            '\u{400}'..'\u{530}' => Some(Self::Cyrillic),
            other => has_case(other).then_some(Self::Other),
        }
    }
}

/// The folded word as a passport spells it: `muehler` for Mühler.
pub fn spell_out_umlauts(word: &str) -> String {
    let mut spelled = String::new();
    for letter in word.nfc().flat_map(char::to_lowercase) {
        match letter {
            'ä' => spelled.push_str("ae"),
            'ö' | 'ø' => spelled.push_str("oe"),
            'ü' => spelled.push_str("ue"),
            'å' => spelled.push_str("aa"),
            'đ' => spelled.push_str("dj"),
            _ => spelled.push(letter),
        }
    }
    fold_word(&spelled)
}

/// The length and the sound of the letters that `text` starts with. Romanisations spell one sound
/// in several ways, and the first that fits is taken.
fn split_sound(text: &[u8]) -> (usize, &[u8]) {
    match text {
        [b't', b's', b'c', b'h', ..] => (4, b"k"),
        [b't', b'c', b'h', ..] => (3, b"k"),
        [b's', b'c', b'h', ..] => (3, b"s"),
        [b'd', b'z', b'h', ..] => (3, b"i"),
        [b'k', b'h', ..] => (2, b""),
        [b'c', b'z', ..] | [b't', b's' | b'z', ..] => (2, b"k"),
        [b's', b'z', ..] => (2, b"s"),
        [b'p', b'h', ..] => (2, b"f"),
        [b'o', b'u', ..] => (2, b"u"),
        [b'f', b'f', ..] => (2, b"v"),
        [b'c' | b'q', ..] => (1, b"k"),
        [b'x', ..] => (1, b"ks"),
        [b'w', ..] => (1, b"v"),
        [b'j' | b'y', ..] => (1, b"i"),
        [b'h' | b'\'' | b'"', ..] => (1, b""),
        _ => (1, &text[..1]),
    }
}

/// What a folded word has in common with its romanisations: Ковач with Kovach, Kovač and
/// Kowatsch. It blurs too much to compare two words of one alphabet.
pub fn sound(word: &str) -> String {
    let mut latin = deunicode::deunicode(word);
    latin.make_ascii_lowercase();
    let (mut sound, mut rest) = (Vec::with_capacity(latin.len()), latin.as_bytes());
    while !rest.is_empty() {
        let (length, replacement) = split_sound(rest);
        rest = &rest[length..];
        for &letter in replacement {
            match (sound.last_mut(), letter) {
                // The Cyrillic е and ё are e, ye or yo.
                (Some(last @ b'i'), b'e' | b'o') => *last = b'e',
                (Some(last), _) if *last == letter => {}
                _ => sound.push(letter),
            }
        }
    }
    String::from_utf8(sound).expect("a romanisation is ASCII")
}
