//! Adds the pages that a crawler gets in place of a result: consent walls, error pages and robot
//! checks. They say nothing of a person, so each is a cluster of its own.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use itertools::Itertools;
use namesakes_core::{Clustering, Page, Random};
use serde::Deserialize;

use crate::Case;

const LANGUAGES_PER_BLOCK: RangeInclusive<usize> = 1..=2;
const SITES_PER_BLOCK: RangeInclusive<usize> = 2..=4;
const PAGES_PER_SITE: RangeInclusive<usize> = 1..=4;
/// The probability that a site omits a sentence of the template, and that one of its pages does.
const SITE_OMISSION_PROBABILITY: f64 = 0.2;
const PAGE_OMISSION_PROBABILITY: f64 = 0.05;
/// The probability that a page keeps the search result's title, which has the name.
const RESULT_TITLE_PROBABILITY: f64 = 0.25;

/// One language of `corpora/walls.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Wordings {
    sites: Vec<String>,
    result_titles: Vec<String>,
    /// Each has a title, and then sentences.
    templates: Vec<Vec<String>>,
}

static WORDINGS: LazyLock<BTreeMap<String, Wordings>> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../../corpora/walls.toml")).expect("walls.toml is valid")
});

pub fn add_walls(mut case: Case, random: &mut Random) -> Case {
    let mut languages = WORDINGS.values().collect_vec();
    random.shuffle(&mut languages);
    languages.truncate(random.within(LANGUAGES_PER_BLOCK));
    let pages = &mut case.collection.pages;
    let original_count = pages.len();
    let mut clusters = case.key.clusters().to_vec();
    for _ in 0..random.within(SITES_PER_BLOCK) {
        let wordings = *choose_item(&languages, random);
        let site = choose_item(&wordings.sites, random);
        let (title, sentences) =
            choose_item(&wordings.templates, random).split_first().expect("a template has a title");
        let sentences = omit_sentences(sentences.to_vec(), SITE_OMISSION_PROBABILITY, random);
        for _ in 0..random.within(PAGES_PER_SITE) {
            let has_result_title = random.fraction() < RESULT_TITLE_PROBABILITY;
            let title =
                if has_result_title { choose_item(&wordings.result_titles, random) } else { title };
            let text = omit_sentences(sentences.clone(), PAGE_OMISSION_PROBABILITY, random);
            let code = format!("{:08x}", random.bits() as u32);
            let [title, text] = [title, &text.join("\n")].map(|text| {
                let name = &case.collection.name;
                text.replace("{site}", site).replace("{code}", &code).replace("{name}", name)
            });
            // The rank, and whether there is a URL, must not identify a wall.
            let original = choose_item(&pages[..original_count], random);
            let (rank, has_url) = (original.rank, !original.url.is_empty());
            let url = if has_url { format!("https://{site}/{code}") } else { String::new() };
            let id = format!("wall-{}", pages.len() - original_count + 1);
            clusters.push(vec![pages.len()]);
            case.people.push(id.clone());
            pages.push(Page { rank, url, title, ..Page::new(id, text) });
        }
    }
    Case { key: Clustering::new(clusters), ..case }
}

fn choose_item<'a, T>(items: &'a [T], random: &mut Random) -> &'a T {
    &items[random.below(items.len())]
}

/// Omits each sentence but the first with `probability`.
fn omit_sentences(
    mut sentences: Vec<String>,
    probability: f64,
    random: &mut Random,
) -> Vec<String> {
    sentences.extract_if(1.., |_| random.fraction() < probability).for_each(drop);
    sentences
}

#[cfg(test)]
mod tests {
    use namesakes_core::Collection;

    use super::*;

    #[test]
    fn each_wall_is_a_cluster_and_few_have_the_name() {
        let pages = vec![Page::new("1", "a"), Page::new("2", "b")];
        let original = Case::new(Collection::new("Jo Ashby", pages), &[(0, "poet"), (1, "poet")]);
        let mut walls = Vec::new();
        for random_seed in 0..100 {
            let case = add_walls(original.clone(), &mut Random::new(random_seed));
            assert_eq!(case.collection.pages[..2], original.collection.pages);
            assert_eq!(case.key.clusters()[0], [0, 1]);
            for (index, page) in case.collection.pages.iter().enumerate().skip(2) {
                assert_eq!(case.key.clusters()[index - 1], [index]);
                assert_eq!(case.people[index - 1], page.id);
                assert!(!page.text.contains("Ashby") && !page.texts().concat().contains('{'));
                walls.push(page.clone());
            }
        }
        let named_count = walls.iter().filter(|page| page.title.contains("Jo Ashby")).count();
        assert!((walls.len() / 6..walls.len() / 3).contains(&named_count));
    }
}
