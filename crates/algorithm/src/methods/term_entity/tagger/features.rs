//! What the taggers know of a word and its neighbours.

use itertools::Itertools;
use namesakes_core::stable_hash;
use namesakes_core::text::word_hash;

use super::lexicon::Lexicon;
use crate::features::hashed::combine;

/// A word's traits, each as a key.
#[derive(Clone, Copy, Default)]
pub struct Token {
    word: u64,
    /// Such as `Xx` or `d.d`.
    shape: u64,
    prefixes: [u64; 2],
    suffixes: [u64; 4],
    /// From coarse to fine, for the word as it is written.
    classes: [u64; 3],
    /// The same for the word's usual spelling, which helps with text in the wrong case.
    usual_classes: [u64; 3],
    /// How often the word has a capital inside a sentence.
    capitals: u64,
}

impl Token {
    pub fn all(sentence: &[&str], lexicon: Lexicon) -> Vec<Self> {
        sentence.iter().map(|word| Self::new(word, lexicon)).collect()
    }

    fn new(word: &str, lexicon: Lexicon) -> Self {
        let shape = word.chars().map(|c| match c {
            _ if c.is_uppercase() => b'X',
            _ if c.is_alphabetic() => b'x',
            _ if c.is_numeric() => b'd',
            _ => u8::try_from(c).unwrap_or(b'?'),
        });
        let lower = || word.bytes().map(|byte| byte.to_ascii_lowercase());
        let entry = lexicon.look_up(word);
        Self {
            word: word_hash(word),
            shape: stable_hash(shape.dedup().chain([word.len().min(2) as u8])),
            prefixes: [1, 3].map(|length| stable_hash(lower().take(length))),
            suffixes: [1, 2, 3, 4].map(|length| stable_hash(lower().rev().take(length))),
            classes: entry.classes,
            usual_classes: entry.usual_classes,
            capitals: entry.capitals.into(),
        }
    }
}

/// The two tokens before, the token, and the two after. Beyond the sentence they are blank.
fn window(tokens: &[Token], at: usize) -> [Token; 5] {
    [-2, -1, 0, 1, 2]
        .map(|offset| tokens.get(at.wrapping_add_signed(offset)).copied().unwrap_or_default())
}

/// Numbers the features, so that equal values of different features get different keys.
fn add(keys: &mut Vec<u64>, values: &[u64]) {
    for &value in values {
        keys.push(combine(keys.len() as u64 + 1, value));
    }
}

fn shared_features([far_left, left, this, right, far_right]: &[Token; 5], keys: &mut Vec<u64>) {
    add(keys, &[0, far_left.word, left.word, this.word, right.word, far_right.word]);
    add(keys, &[left.shape, this.shape, right.shape, this.prefixes[1], this.suffixes[2]]);
    add(keys, &this.classes);
    add(keys, &this.usual_classes);
    add(keys, &[left.classes[0], left.classes[2], right.classes[0], right.classes[2]]);
    add(keys, &[combine(this.capitals, combine(this.shape, u64::from(left.word == 0)))]);
    add(keys, &[combine(left.shape, combine(this.shape, right.shape))]);
}

pub fn speech_features(tokens: &[Token], at: usize, keys: &mut Vec<u64>) {
    let window @ [_, left, this, right, far_right] = &window(tokens, at);
    shared_features(window, keys);
    add(keys, &[this.prefixes[0], this.suffixes[0], this.suffixes[1], this.suffixes[3]]);
    add(keys, &[left.suffixes[1], right.suffixes[1], far_right.classes[0]]);
    add(keys, &[combine(left.classes[0], this.word), combine(this.word, right.classes[0])]);
}

pub fn entity_features(tokens: &[Token], at: usize, keys: &mut Vec<u64>) {
    let window @ [far_left, left, this, right, far_right] = &window(tokens, at);
    shared_features(window, keys);
    add(
        keys,
        &[left.usual_classes[1], right.usual_classes[1], far_left.classes[1], far_right.classes[1]],
    );
    add(keys, &[combine(left.capitals, left.shape), combine(right.capitals, right.shape)]);
    add(keys, &[combine(left.word, this.shape), combine(this.shape, right.word)]);
    add(keys, &[combine(left.word, this.word), combine(this.word, right.word)]);
    add(keys, &[this.prefixes[0], this.suffixes[1], this.suffixes[3], this.capitals]);
    add(
        keys,
        &[
            combine(this.shape, this.usual_classes[1]),
            combine(this.capitals, this.usual_classes[0]),
        ],
    );
}
