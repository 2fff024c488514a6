//! Finds what a site sent in place of a page: a consent wall, an error, or a check for robots.
//!
//! In any language such a page is short, and lacks the name that the block's other pages have.

use itertools::Itertools;
use namesakes_core::Page;
use namesakes_core::text::{NameMatcher, words};

use super::text::is_record;

/// About 300 words. Hand-set, above the length of a usual consent wall.
const MAX_CHARACTERS: usize = 2000;

/// Flags each of `pages` that is short and lacks the name, unless such pages outnumber those that
/// mention it: a block of descriptions need not repeat the name at all.
pub fn find_interstitials(pages: &[&Page], name: &NameMatcher) -> Vec<bool> {
    let is_candidate = |page: &&Page| {
        (page.text.len() <= MAX_CHARACTERS || page.text.chars().nth(MAX_CHARACTERS).is_none())
            && !is_record(page, false)
            && !mentions_name(page, name)
    };
    let mut flags = pages.iter().map(is_candidate).collect_vec();
    let candidate_count = flags.iter().filter(|&&flag| flag).count();
    let named = pages.iter().filter(|page| mentions_name(page, name));
    if named.take(candidate_count).count() < candidate_count {
        flags.fill(false);
    }
    flags
}

fn mentions_name(page: &Page, name: &NameMatcher) -> bool {
    // The first test stops at the first word of the name, and so spares most pages the second.
    page.texts().into_iter().any(|text| words(text).any(|word| name.is_name_word(word.hash)))
        || page.texts().into_iter().any(|text| !name.find(&words(text).collect_vec()).is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn find_flags(texts: &[&str]) -> Vec<bool> {
        let pages = texts.iter().map(|text| Page::new("", *text)).collect_vec();
        find_interstitials(&pages.iter().collect_vec(), &NameMatcher::new("Jim Clark", &[]))
    }

    #[test]
    fn flags_short_pages_without_the_name_in_any_language() {
        let long_text = "word ".repeat(MAX_CHARACTERS);
        let texts = ["Jim Clark won", "Кларк победил", "Sivua ei löydy", "页面不存在", &long_text];
        assert_eq!(find_flags(&texts), [false, false, true, true, false]);
    }

    #[test]
    fn spares_a_block_in_which_most_pages_lack_the_name() {
        assert_eq!(find_flags(&["Jim Clark won", "a driver", "a farmer"]), [false; 3]);
    }
}
