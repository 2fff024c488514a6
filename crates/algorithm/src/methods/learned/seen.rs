//! Lets a model recognise the names that it was trained on, so that no score on them passes for a test.

use std::collections::BTreeSet;

use itertools::Itertools;
use namesakes_core::{Collection, Page, stable_hash};
use serde::{Deserialize, Serialize};

/// How many pages of each name are remembered. Four keep the list to a few percent of the pages.
const KEPT: usize = 4;
/// Two unrelated names can share one page, such as an error message.
const ENOUGH: usize = 2;

/// The hashes of a few pages of each name, in order. They give no text away.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seen(Vec<u32>);

impl Seen {
    /// Remembers a few pages of `collection`.
    pub fn new(collection: &Collection) -> Self {
        Self(hashes(collection).into_iter().take(KEPT).collect())
    }

    /// Remembers what any of `parts` does.
    pub fn union<'a>(parts: impl IntoIterator<Item = &'a Self>) -> Self {
        Self(parts.into_iter().flat_map(|part| &part.0).copied().sorted().dedup().collect())
    }

    pub(super) fn includes(&self, collection: &Collection) -> bool {
        hashes(collection).iter().filter(|hash| self.0.binary_search(hash).is_ok()).count()
            >= ENOUGH
    }
}

/// Only letters count, so that a page is the same after a trip through a table.
fn hashes(collection: &Collection) -> BTreeSet<u32> {
    let hash = |page: &Page| {
        let texts =
            if page.text.is_empty() { [&*page.title, &page.snippet] } else { [&*page.text, ""] };
        let is_letter = |byte: &u8| byte.is_ascii_alphanumeric() || !byte.is_ascii();
        let letters = texts.into_iter().flat_map(str::bytes).filter(is_letter).collect_vec();
        (!letters.is_empty()).then(|| stable_hash(letters) as u32)
    };
    collection.pages.iter().filter_map(hash).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn collection(texts: &[&str]) -> Collection {
        Collection::new("", texts.iter().map(|text| Page::new("", *text)).collect())
    }

    #[test]
    fn a_name_is_known_by_two_pages_whatever_their_spacing() {
        let seen = Seen::union([&Seen::new(&collection(&["a b", "c", "Not found", ""]))]);
        assert!(seen.includes(&collection(&["c", "new", "a\nb"])));
        assert!(!seen.includes(&collection(&["Not found", "Not found", "new", ""])));
    }
}
