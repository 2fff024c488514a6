//! The model-written word lists by which people are found and aliases are made.

use std::sync::LazyLock;

use namesakes_core::text::word_hash;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;

use super::roster::Sex;

/// The lists of `corpora/vocabulary.toml`, which says what each is for.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Vocabulary {
    men: String,
    women: String,
    pub not_surnames: Words,
    pub left_out: Vec<String>,
    pub english: Lists,
    pub german: Lists,
    pub spanish: Lists,
    pub russian: Lists,
    pub chinese: Characters,
}

/// The lists of a language without spaces.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Characters {
    pub surnames: String,
    pub not_given: String,
    pub titles: String,
    pub after_names: String,
    pub alias_men: Vec<String>,
    pub alias_women: Vec<String>,
    pub alias_surnames: String,
}

/// The lists of a language that is written in words.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Lists {
    pub determiners: Words,
    pub before_things: Words,
    pub beside_people: Words,
    pub he: Words,
    pub she: Words,
    pub alias_men: Vec<String>,
    pub alias_women: Vec<String>,
    pub alias_starts: Vec<String>,
    pub alias_ends: Vec<String>,
}

/// A set of words, whatever their case and accents.
#[derive(Default, Deserialize)]
#[serde(from = "String")]
pub struct Words(FxHashSet<u64>);

impl From<String> for Words {
    fn from(list: String) -> Self {
        Self(list.split_whitespace().map(word_hash).collect())
    }
}

impl Words {
    pub fn has(&self, hash: u64) -> bool {
        self.0.contains(&hash)
    }
}

pub static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../../corpora/vocabulary.toml")).expect("valid word lists")
});

/// The sex of those who bear a given name, if it is listed.
pub fn sex_of(given: u64) -> Option<Sex> {
    static SEXES: LazyLock<FxHashMap<u64, Sex>> = LazyLock::new(|| {
        let of = |names: &'static str, sex| {
            names.split_whitespace().map(move |name| (word_hash(name), sex))
        };
        of(&VOCABULARY.men, Sex::Male).chain(of(&VOCABULARY.women, Sex::Female)).collect()
    });
    SEXES.get(&given).copied()
}
