//! Small names in which it is easy to join strangers.

use std::ops::RangeInclusive;

use itertools::Itertools;
use namesakes_core::text::words;
use namesakes_core::{Page, Random};
use rustc_hash::FxHashSet;

use crate::Case;

/// How many people a name of stories has, and how many pages each.
const PEOPLE: RangeInclusive<usize> = 2..=4;
const PAGES: RangeInclusive<usize> = 2..=4;
/// A directory lists up to this many people, with this many bytes on each.
const LISTED: usize = 6;
const ENTRY_BYTES: usize = 160;

/// A few people, each with a few pages that are much alike, as those on one event are.
pub fn stories(case: &Case, random: &mut Random) -> Case {
    let vocabulary = |page: &Page| -> FxHashSet<u64> {
        page.texts().into_iter().flat_map(words).map(|word| word.hash).collect()
    };
    let vocabularies = case.collection.pages.iter().map(vocabulary).collect_vec();
    let jaccard = |a: usize, b: usize| {
        let (a, b) = (&vocabularies[a], &vocabularies[b]);
        a.intersection(b).count() as f64 / a.union(b).count().max(1) as f64
    };
    let mut people = case.key.clusters().iter().collect_vec();
    random.shuffle(&mut people);
    people.sort_by_key(|pages| pages.len() == 1);
    let mut chosen = Vec::new();
    for pages in people.into_iter().take(random.within(PEOPLE)) {
        let first = pages[random.below(pages.len())];
        let nearest =
            pages.iter().sorted_by(|&&a, &&b| jaccard(first, b).total_cmp(&jaccard(first, a)));
        chosen.extend(nearest.take(random.within(PAGES)));
    }
    case.subset(&chosen.into_iter().unique().collect_vec())
}

/// Adds a page that lists several of the people, and that the key discards.
pub fn with_directory(mut case: Case, random: &mut Random) -> Case {
    let name = &case.collection.name;
    let surname = name.rsplit(' ').next().unwrap_or_default();
    let mut entries = Vec::new();
    for pages in case.key.clusters().iter().take(LISTED) {
        let page = &case.collection.pages[pages[random.below(pages.len())]];
        if let Some(text) = page.texts().into_iter().rfind(|text| text.contains(surname)) {
            let start = text.find(surname).unwrap_or(0).saturating_sub(ENTRY_BYTES / 2);
            let end = text.floor_char_boundary(start + ENTRY_BYTES);
            entries.push(&text[text.floor_char_boundary(start)..end]);
        }
    }
    let directory = Page::new("directory", format!("People named {name}.\n{}", entries.join("\n")));
    case.collection.pages.push(directory);
    case
}
