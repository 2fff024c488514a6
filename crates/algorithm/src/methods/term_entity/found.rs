//! What the snippet sources have in common.

use std::sync::atomic::{AtomicU64, Ordering};

/// What a search for a phrase gives.
#[derive(Clone, Default)]
pub struct Found {
    /// How many documents hold the phrase.
    pub hits: usize,
    /// The [`word_id`]s of each snippet, best first.
    pub snippets: Vec<Vec<u32>>,
}

pub fn word_id(hash: u64) -> u32 {
    hash as u32
}

/// A number that no other source in this process has, so that caches can tell sources apart.
pub fn new_source_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
