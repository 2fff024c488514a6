//! Steps that put pages of several names under one.

use std::ops::RangeInclusive;

use itertools::Itertools;
use namesakes_core::text::{word_hash, words};
use namesakes_core::{Name, Page, Random};
use rayon::prelude::*;

use super::records;
use super::select::{Chosen, largest_person, pooled};
use crate::case::{Case, FOLDS};
use crate::rewrite::Rewrite;

const BLENDS_PER_FOLD: usize = 8;
/// As many as a name has in WePS.
const WEB_PAGES: usize = 110;
/// As many as a common name has in PubMed's labelled sets.
const PUBMED_RECORDS: usize = 100;
/// How many names go into a name of rivals, and into a crowd.
const RIVAL_NAMES: RangeInclusive<usize> = 2..=6;
const CROWD_NAMES: RangeInclusive<usize> = 2..=7;
/// One of these is the most pages that a name's rivals have each.
const RIVAL_SIZES: [usize; 8] = [2, 3, 4, 6, 9, 14, 22, 40];
/// One of these is the most pages that a person keeps in a crowd.
const CROWD_SIZES: [usize; 8] = [1, 1, 2, 3, 5, 9, 16, 30];
/// How many of each name's discarded pages go into a crowd.
const DISCARDED: usize = 4;

/// The [steps](super::Step) of the same names say what each is.
#[derive(Clone, Copy, Debug)]
pub enum Blend {
    Crowd,
    Rival,
    Initials,
    GivenNames,
}

/// New names, each made of some names of one fold.
pub fn blends(cases: &[Case], kind: Blend, seed: u64) -> Vec<Case> {
    // The prefix seeds each block's sample, so it is part of the corpus's definition.
    let prefix = match kind {
        Blend::Crowd => "Crowd",
        Blend::Rival => "Rival",
        Blend::Initials => "Initials",
        Blend::GivenNames => "GivenNames",
    };
    let blend = |number: usize| {
        let (fold, surname) = (number % FOLDS, format!("{prefix}{:02}", number + 1));
        let random = &mut Random::for_label(seed, &surname);
        let mut members = cases.iter().filter(|case| case.fold == fold).collect_vec();
        random.shuffle(&mut members);
        let (mut chosen, most) = match kind {
            Blend::Crowd => (crowd(members, random), WEB_PAGES),
            Blend::Rival => (rivals(members, random), WEB_PAGES),
            Blend::Initials => (records::choose(members, random), usize::MAX),
            Blend::GivenNames => (records::choose(members, random), PUBMED_RECORDS),
        };
        random.shuffle(&mut chosen);
        chosen.truncate(most);
        let case = match kind {
            Blend::Crowd | Blend::Rival => under_one_name(chosen, &surname),
            Blend::Initials => records::as_initials(chosen, number, random),
            Blend::GivenNames => records::with_given_names(chosen, number, random),
        };
        Case { fold, ..case }
    };
    (0..FOLDS * BLENDS_PER_FOLD).into_par_iter().map(blend).collect()
}

pub fn pool<'a>(members: impl Iterator<Item = &'a Case>, fold: usize) -> Case {
    let pages =
        members.flat_map(|case| (0..case.collection.pages.len()).map(move |page| (case, page)));
    Case { fold, ..under_one_name(pages.collect(), &format!("Pool{}", fold + 1)) }
}

fn rivals<'a>(mut members: Vec<&'a Case>, random: &mut Random) -> Chosen<'a> {
    members.truncate(random.within(RIVAL_NAMES));
    let most = RIVAL_SIZES[random.below(RIVAL_SIZES.len())];
    let sample = |case: &'a Case| {
        let mut pages = largest_person(case).to_vec();
        random.shuffle(&mut pages);
        pages.into_iter().take(most - random.below(most / 2 + 1)).map(move |page| (case, page))
    };
    members.into_iter().flat_map(sample).collect()
}

fn crowd<'a>(mut members: Vec<&'a Case>, random: &mut Random) -> Chosen<'a> {
    members.truncate(random.within(CROWD_NAMES));

    let mut chosen = Vec::new();
    for case in members {
        let keyed = case.key.memberships(case.collection.pages.len());
        let mut discarded = keyed.iter().positions(Vec::is_empty).collect_vec();
        random.shuffle(&mut discarded);
        let mut pages = discarded.into_iter().take(DISCARDED).collect_vec();
        for mut own in case.key.clusters().iter().cloned() {
            random.shuffle(&mut own);
            pages.extend(own.into_iter().take(CROWD_SIZES[random.below(CROWD_SIZES.len())]));
        }
        chosen.extend(pages.into_iter().unique().map(|page| (case, page)));
    }
    chosen
}

fn under_one_name(chosen: Chosen, surname: &str) -> Case {
    let rewrite =
        |case: &Case, page: &Page| rename(page, &Name::parse(&case.collection.name), surname);
    pooled(chosen, &format!("Forename {surname}"), rewrite)
}

/// Word for word, which keeps middle names and titles as they were.
fn rename(page: &Page, name: &Name, surname: &str) -> Page {
    let changes = [(name.given(), "Forename"), (name.surname(), surname)];
    let changes = changes.into_iter().filter_map(|(old, new)| Some((old?, new))).collect_vec();
    let [title, snippet, text] = page.texts().map(|field| {
        let mut renamed = Rewrite::of(field);
        for word in words(field) {
            if let Some((_, new)) = changes.iter().find(|(old, _)| word_hash(old) == word.hash) {
                renamed.replace(word.start..word.end(), new);
            }
        }
        renamed.finish()
    });
    let address = |url: &String| {
        changes.iter().fold(url.to_lowercase(), |url, (old, new)| url.replace(old, new))
    };
    Page {
        url: address(&page.url),
        links: page.links.iter().map(address).collect(),
        title,
        snippet,
        text,
        ..page.clone()
    }
}
