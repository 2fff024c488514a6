//! The IDFs and embeddings of English words and phrases.

use std::borrow::Cow;
use std::sync::{Arc, LazyLock};

use namesakes_core::text::word_hash;
use namesakes_core::{Name, Random};

use super::embedding::DIMENSIONS;
use super::hashed::HashedTable;

/// The encoded [`Entry`] of each word or phrase. The stems' embeddings follow it.
type Table<'a> = HashedTable<'a, 4>;

/// The IDF of a term that is not in the table: that of a term in one document of 12,000.
pub const UNKNOWN: u8 = 150;
/// A term with this IDF or less is not worth comparing: it is in two documents of five.
pub const COMMON: u8 = 15;
/// Above this IDF, the counts of a name are too few to tell how rare it is. Hand-set.
const RARE_NAME: u8 = 110;
const GENERIC: u32 = 1 << 8;
const ORDINARY: u32 = 1 << 9;
const STEM_SHIFT: u32 = 10;

/// The IDFs and embeddings of English words, counted in several genres.
#[derive(Clone)]
pub struct CorpusStatistics {
    bytes: Arc<Cow<'static, [u8]>>,
    checksum: u32,
}

/// The statistics of a word or phrase.
#[derive(Clone, Copy)]
pub struct Entry {
    /// The same for words with one stem.
    pub key: u64,
    /// 16 times the natural log of the inverse document frequency.
    pub idf: u8,
    /// A stop word, or a word of some genre rather than of any subject, such as "told".
    pub is_generic: bool,
    /// Often written in lower case, so that a capital need not make it a proper noun.
    pub is_ordinary: bool,
    /// Stems are numbered from 1, the most frequent first. 0 is for the unknown.
    pub stem: u32,
}

impl Entry {
    /// The entry of a term that is not in the table.
    pub fn unknown(key: u64) -> Self {
        Self { key, idf: UNKNOWN, is_generic: false, is_ordinary: false, stem: 0 }
    }

    fn encode(&self) -> [u8; 4] {
        let flags =
            (u32::from(self.is_generic) * GENERIC) | (u32::from(self.is_ordinary) * ORDINARY);
        (u32::from(self.idf) | flags | self.stem << STEM_SHIFT).to_le_bytes()
    }
}

impl CorpusStatistics {
    /// The statistics that are built into the program.
    pub fn embedded() -> Self {
        static EMBEDDED: LazyLock<CorpusStatistics> = LazyLock::new(|| {
            CorpusStatistics::from_bytes(&include_bytes!("../../models/background.bin")[..])
        });
        EMBEDDED.clone()
    }

    /// Builds a table without embeddings from as many of the first `entries` as fit. Each entry's
    /// key is the hash of a word, or the [combined](super::hashed::combine) keys of two stems.
    pub fn from_entries(entries: impl Iterator<Item = Entry>) -> Self {
        Self::from_bytes(Table::build(entries.map(|entry| (entry.key, entry.encode()))))
    }

    /// Takes what [`Self::bytes`] gave, followed by any embeddings as signed bytes, in stem order.
    pub fn from_bytes(bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        let bytes = bytes.into();
        Self { checksum: crc32fast::hash(&bytes), bytes: bytes.into() }
    }

    pub(crate) fn checksum(&self) -> u32 {
        self.checksum
    }

    /// The table as it is stored.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Loads the slots of `keys` into the processor's cache.
    pub(crate) fn prefetch(&self, keys: impl Iterator<Item = u64>) {
        (HashedTable(&self.bytes) as Table).prefetch(keys);
    }

    /// The entry of a word's hash or of a phrase's key.
    #[inline(always)]
    pub fn look_up(&self, key: u64) -> Entry {
        let Some(record) = (HashedTable(&self.bytes) as Table).get(key).map(u32::from_le_bytes)
        else {
            return Entry::unknown(key);
        };
        let stem = record >> STEM_SHIFT;
        let key = if stem == 0 { key } else { hash_stem(stem) };
        let [is_generic, is_ordinary] = [GENERIC, ORDINARY].map(|flag| record & flag != 0);
        Entry { key, idf: record as u8, is_generic, is_ordinary, stem }
    }

    /// From 0 for a name whose given name and surname are both rare, to 1 for a very common one.
    pub fn estimate_name_frequency(&self, name: &Name) -> f32 {
        let Some((surname, given_names)) = name.without_suffix().split_last() else { return 0.0 };
        let get_idf = |word: &str| f32::from(self.look_up(word_hash(word)).idf.min(RARE_NAME));
        1.0 - (get_idf(surname) + get_idf(&given_names.concat())) / (2.0 * f32::from(RARE_NAME))
    }

    #[inline(always)]
    pub(crate) fn get_embedding(&self, stem: u32) -> Option<&[u8; DIMENSIONS]> {
        self.bytes[Table::BYTES..].as_chunks().0.get((stem as usize).checked_sub(1)?)
    }
}

/// The key that the words of a stem share.
pub fn hash_stem(stem: u32) -> u64 {
    Random::new(stem.into()).bits()
}
