//! Adds what sites put on every page. It goes to pages at random, so it says nothing of people.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use itertools::Itertools;
use namesakes_core::{Page, Random};
use serde::Deserialize;

use crate::Case;

/// A name's pages are on one of these numbers of sites.
const SITES: [usize; 6] = [1, 1, 1, 2, 3, 7];
/// One of these shares of a name's pages gets boilerplate.
const COVERAGES: [f64; 5] = [1.0, 1.0, 0.7, 0.4, 0.2];

/// Which wordings to use. They share no sentence, so a test shows a model nothing that it knows.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Wording {
    Development,
    Test,
}

/// `corpora/boilerplate.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Wordings {
    development: Parts,
    test: Parts,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Parts {
    sites: Vec<String>,
    menu: Vec<String>,
    notices: Vec<String>,
    footers: Vec<String>,
}

static WORDINGS: LazyLock<Wordings> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../../corpora/boilerplate.toml")).expect("valid boilerplate")
});

/// What one site puts around its text.
struct Template {
    header: String,
    footer: String,
}

pub fn add(mut case: Case, wording: Wording, random: &mut Random) -> Case {
    let parts = match wording {
        Wording::Development => &WORDINGS.development,
        Wording::Test => &WORDINGS.test,
    };
    let sites = SITES[random.below(SITES.len())];
    let coverage = COVERAGES[random.below(COVERAGES.len())];
    // Some scrapers keep line breaks, and some run everything together.
    let joint = ["\n", "\n", " "][random.below(3)];
    let templates = (0..sites).map(|_| Template::new(parts, joint, random)).collect_vec();
    for page in &mut case.collection.pages {
        if random.fraction() < coverage && !page.is_empty() {
            templates[random.below(sites)].apply(page, joint);
        }
    }
    case
}

impl Template {
    /// A notice, a menu or a footer, or two of them, or all three.
    fn new(parts: &Parts, joint: &str, random: &mut Random) -> Self {
        let site = &parts.sites[random.below(parts.sites.len())];
        let separator = [joint, " | ", " · "][random.below(3)];
        let mut blocks = [
            some_of(&parts.notices, 1..=4, random).join(" "),
            some_of(&parts.menu, 6..=24, random).join(separator),
            some_of(&parts.footers, 2..=6, random).join(joint),
        ];
        let mut dropped = [0, 1, 2];
        random.shuffle(&mut dropped);
        for block in dropped.into_iter().take(random.below(3)) {
            blocks[block].clear();
        }
        let [notice, menu, footer] = blocks.map(|block| block.replace("SITE", site));
        if random.below(2) == 0 {
            Self { header: join([&notice, &menu], joint), footer }
        } else {
            Self { header: menu, footer: join([&footer, &notice], joint) }
        }
    }

    /// A search result has no text, so there the snippet takes it.
    fn apply(&self, page: &mut Page, joint: &str) {
        let (text, joint) =
            if page.text.is_empty() { (&mut page.snippet, " ") } else { (&mut page.text, joint) };
        let [header, footer] = [&self.header, &self.footer].map(|it| it.replace('\n', joint));
        *text = join([&header, text, &footer], joint);
    }
}

fn some_of<'a>(
    all: &'a [String],
    count: RangeInclusive<usize>,
    random: &mut Random,
) -> Vec<&'a str> {
    let mut chosen = all.iter().map(String::as_str).collect_vec();
    random.shuffle(&mut chosen);
    chosen.truncate(random.within(count));
    chosen
}

fn join<const N: usize>(blocks: [&str; N], joint: &str) -> String {
    blocks.into_iter().filter(|block| !block.is_empty()).join(joint)
}
