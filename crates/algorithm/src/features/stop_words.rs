//! Words that say nothing on their own.

use std::sync::LazyLock;

use namesakes_core::text::word_hash;
use rustc_hash::FxHashSet;

/// Whether a [`word_hash`] is a form of address. Everyone has one, so it is no title.
pub fn is_form_of_address(hash: u64) -> bool {
    static FORMS: LazyLock<[u64; 22]> = LazyLock::new(|| {
        [
            "mr",
            "mrs",
            "ms",
            "miss",
            "herr",
            "herrn",
            "frau",
            "m",
            "mme",
            "monsieur",
            "madame",
            "señor",
            "señora",
            "sra",
            "senhor",
            "signor",
            "pan",
            "pani",
            "господин",
            "先生",
            "女士",
            "氏",
        ]
        .map(word_hash)
    });
    FORMS.contains(&hash)
}

/// Whether a [`word_hash`] is on the Stopwords ISO list for English.
pub fn is_stop_word(hash: u64) -> bool {
    static STOP_WORDS: LazyLock<FxHashSet<u64>> =
        LazyLock::new(|| stop_words::get("en").iter().map(|word| word_hash(word)).collect());
    STOP_WORDS.contains(&hash)
}
