//! Corpora for other conditions, made from the ones we have.

mod blend;
mod boilerplate;
mod forms;
mod records;
pub mod seeds;
mod select;
mod stories;
mod walls;

use blend::{Blend, blends, pool};
use boilerplate::Wording;
use forms::{Form, reshape_all};
use namesakes_core::Random;
use rayon::prelude::*;
use seeds::SeedForm;
use serde::Deserialize;

use crate::case::{Case, FOLDS};

/// One change to a corpus.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Step {
    /// Only the pages of the person who has the most.
    OnePerson,
    /// Several names of one fold under one name, with the larger people thinned out.
    Crowd,
    /// The largest people of several names of one fold under one name, with nobody else.
    Rivals,
    /// From 2 to 25 pages of each name, as in a folder saved by hand.
    Few,
    /// A few people, each with a few pages that are much alike.
    Stories,
    /// One more page, which lists several of the people.
    Directory,
    /// All the names of each fold under one name.
    Pool,
    /// All the names under one name. It spans the folds, so it is no use for development.
    Whole,
    /// At most so many pages of each name.
    Sample(usize),
    /// Cookie notices, menus and footers on some or all pages.
    Boilerplate(Wording),
    /// Consent walls, error pages and robot checks, each a cluster of its own.
    Walls,
    /// Copies of a few pages, at other addresses.
    Mirrors,
    /// The records of several names of one fold, with every author as an initial and a surname.
    Initials,
    /// The records of several names of one fold, under an initial that stands for a different
    /// given name in each.
    GivenNames,
    /// Records with fields dropped at random.
    Gaps,
    /// A seed of a person who has pages, and one of a person who has none.
    Seeds(SeedForm),
    /// Only the names of several people.
    Ambiguous,
    /// Only the names of one person.
    Unambiguous,
    /// Each page in another form, which the catalogue names as a step of its own.
    #[serde(untagged)]
    Form(Form),
}

pub fn apply(cases: &[Case], steps: &[Step], seed: u64) -> Vec<Case> {
    steps.iter().fold(cases.to_vec(), |cases, &step| apply_step(cases, step, seed))
}

fn apply_step(mut cases: Vec<Case>, step: Step, seed: u64) -> Vec<Case> {
    match step {
        Step::Form(form) => each(cases, seed, |case, random| reshape_all(case, form, random)),
        Step::Crowd => blends(&cases, Blend::Crowd, seed),
        Step::Rivals => blends(&cases, Blend::Rival, seed),
        Step::Initials => blends(&cases, Blend::Initials, seed),
        Step::GivenNames => blends(&cases, Blend::GivenNames, seed),
        Step::Pool => (0..FOLDS)
            .map(|fold| pool(cases.iter().filter(|case| case.fold == fold), fold))
            .collect(),
        Step::Whole => vec![pool(cases.iter(), 0)],
        Step::OnePerson => cases.iter().map(select::one_person).collect(),
        Step::Few => each(cases, seed, |case, random| select::few(&case, random)),
        Step::Stories => each(cases, seed, |case, random| stories::stories(&case, random)),
        Step::Directory => each(cases, seed, stories::with_directory),
        Step::Sample(most) => each(cases, seed, |case, random| select::sample(&case, most, random)),
        Step::Mirrors => each(cases, seed, |case, random| select::with_mirrors(&case, random)),
        Step::Seeds(form) => each(cases, seed, |case, random| seeds::add(case, form, random)),
        Step::Walls => each(cases, seed, walls::add_walls),
        Step::Gaps => each(cases, seed, records::with_gaps),
        Step::Boilerplate(wording) => {
            each(cases, seed, |case, random| boilerplate::add(case, wording, random))
        }
        Step::Ambiguous => cases.extract_if(.., |case| case.people.len() > 1).collect(),
        Step::Unambiguous => cases.extract_if(.., |case| case.people.len() == 1).collect(),
    }
}

/// Changes each case with random numbers of its own.
fn each(
    cases: Vec<Case>,
    seed: u64,
    change: impl Fn(Case, &mut Random) -> Case + Sync,
) -> Vec<Case> {
    let seeded = |case: Case| {
        let mut random = Random::for_label(seed, &case.collection.name);
        change(case, &mut random)
    };
    cases.into_par_iter().map(seeded).collect()
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use namesakes_core::{Collection, Field, Page};

    use super::*;

    #[test]
    fn a_blended_name_has_pages_of_its_own_fold_only() {
        let case = |number: usize| {
            let collection = Collection::new(
                "Jim Clark",
                vec![Page::new("1", format!("Jim Clark {}", number % FOLDS))],
            );
            Case { fold: number % FOLDS, ..Case::new(collection, &[(0, "driver")]) }
        };
        for step in [Step::Crowd, Step::Rivals, Step::Pool] {
            for blend in apply(&(0..3 * FOLDS).map(case).collect_vec(), &[step], 1) {
                let expected = format!("{} {}", blend.collection.name, blend.fold);
                assert!(blend.collection.pages.len() > 1);
                assert!(blend.collection.pages.iter().all(|page| page.text == expected));
            }
        }
    }

    /// Sixteen names of 30 records each, by two people who alternate.
    fn records() -> Vec<Case> {
        let case = |number: usize| {
            let name = format!("Wei Surname{number}");
            let record = |id: usize| Page {
                fields: vec![
                    (Field::COAUTHORS, "ada k. lovelace".into()),
                    (Field::COAUTHORS, name.clone()),
                    (Field::AFFILIATION, "Lindow".into()),
                ],
                ..Page::new(id.to_string(), format!("Person {} of {number}.", id % 2))
            };
            let labels = (0..30).map(|page| (page, ["0", "1"][page % 2])).collect_vec();
            let collection = Collection::new(&name, (0..30).map(record).collect());
            Case { fold: number % FOLDS, ..Case::new(collection, &labels) }
        };
        (0..16).map(case).collect()
    }

    #[test]
    fn initials_leave_no_given_name_and_no_affiliation() {
        for Case { collection, .. } in apply(&records(), &[Step::Initials], 1) {
            let expected = ["A lovelace", &collection.name].map(|it| (Field::COAUTHORS, it.into()));
            assert!(collection.pages.iter().all(|page| page.fields == expected));
        }
    }

    #[test]
    fn a_person_has_one_given_name_or_its_initial() {
        for case in apply(&records(), &[Step::GivenNames], 1) {
            let name = &case.collection.name;
            for pages in case.key.clusters() {
                let forms = pages.iter().map(|&page| &case.collection.pages[page].fields[1].1);
                let spelled = forms.filter(|&form| form != name).all_equal_value().unwrap();
                assert!(spelled.starts_with(&name[..1]) && spelled.ends_with(&name[1..]));
            }
        }
    }

    #[test]
    fn boilerplate_keeps_the_text_and_the_key() {
        let cases = records();
        let changed = apply(&cases, &[Step::Boilerplate(Wording::Test)], 1);
        let mut shares = Vec::new();
        for (old, new) in cases.iter().zip(&changed) {
            assert_eq!(old.key, new.key);
            let pairs = old.collection.pages.iter().zip(&new.collection.pages).collect_vec();
            assert!(pairs.iter().all(|(old, new)| new.text.contains(&old.text)));
            shares.push(pairs.iter().filter(|(old, new)| old != new).count());
        }
        assert!(shares.contains(&30) && shares.iter().any(|&pages| pages < 15));
    }

    #[test]
    fn a_mirror_has_its_originals_person_and_an_id_of_its_own() {
        let cases = apply(&records(), &[Step::Mirrors], 1);
        assert!(cases.iter().any(|case| case.collection.pages.len() > 30));
        for case in cases {
            assert!(case.ids().iter().all_unique());
            for pages in case.key.clusters() {
                assert!(pages.iter().map(|&page| &case.collection.pages[page].text).all_equal());
            }
        }
    }
}
