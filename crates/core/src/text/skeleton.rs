//! What spellings of one name share across languages and scripts.

use super::matcher::sound;
use crate::letters::fold_word;

/// The consonants of `text` in the Latin script, with those that romanisations confuse made one.
///
/// ```
/// use namesakes_core::text::compute_skeleton;
///
/// assert_eq!(["Theresa", "Тереза", "Tereza"].map(compute_skeleton), ["trs"; 3]);
/// ```
pub fn compute_skeleton(text: &str) -> String {
    // `sound` folds the case of ASCII itself.
    let mut letters =
        if text.is_ascii() { sound(text) } else { sound(&fold_word(text)) }.into_bytes();
    letters.retain(|letter| {
        letter.is_ascii_alphabetic() && !matches!(letter, b'a' | b'e' | b'i' | b'o' | b'u')
    });
    letters.iter_mut().filter(|letter| **letter == b'z').for_each(|letter| *letter = b's');
    letters.dedup();
    String::from_utf8(letters).expect("the consonants are ASCII")
}
