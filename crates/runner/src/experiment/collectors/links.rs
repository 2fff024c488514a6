//! How well one profile finds its person's pages, and rejects the block when they are absent.

use itertools::Itertools;
use namesakes_algorithm::{Collection, Documents, Error, Link, Method, Page, Seed, Status};
use namesakes_core::Random;
use namesakes_corpus::{Case, SeedForm, make_profile};

use super::calibration::bin_predictions;
use super::seeds::MIN_PAGES;
use crate::experiment::trial::PreparedCase;
use crate::record::Record;

/// A form that any person can have is tried for this many people of a block, to bound the run time.
const MAX_SAMPLED_PEOPLE: usize = 2;
/// For each profile, this many random pages are each left out once, and so "added".
const ADDED_PAGE_COUNT: usize = 2;
const RANDOM_SEED: u64 = 1;

/// The outcome for one page with a gold label.
#[derive(Clone, Copy)]
struct Decision {
    page: usize,
    status: Status,
    probability: f64,
    is_relevant: bool,
}

/// The decisions for one profile.
struct Outcomes {
    present: Vec<Decision>,
    /// Without the person's pages.
    absent: Vec<Decision>,
    /// Each without one page.
    before_additions: Vec<Vec<Decision>>,
}

/// Each profile is evaluated alone, since a namesake's profile would compete for the other pages.
pub fn collect_records(prepared: &PreparedCase, method: &Method) -> Result<Vec<Record>, Error> {
    let case = prepared.case;
    let random = &mut Random::for_label(RANDOM_SEED, &case.collection.name);
    let (mut records, mut predictions) = (Vec::new(), Vec::new());
    let gold_pages = case.key.pages();
    for (person, profile, source) in select_profiles(case, prepared.entry.profile_form, random) {
        let relevant = &case.key.clusters()[person];
        let decide_without = |removed: &[usize]| -> Result<Vec<Decision>, Error> {
            let is_kept = |page: &usize| !removed.contains(page) && Some(*page) != source;
            let kept = (0..case.collection.pages.len()).filter(is_kept).collect_vec();
            let collection = Collection {
                name: case.collection.name.clone(),
                pages: kept.iter().map(|&page| case.collection.pages[page].clone()).collect(),
                seeds: vec![Seed { label: String::new(), pages: vec![profile.clone()] }],
            };
            let links = method.analyse(&Documents::new(collection), prepared.resources)?.links()?;
            let create_decision = |(page, &Link { status, probability, .. }): (usize, &Link)| {
                Decision { page, status, probability, is_relevant: relevant.contains(&page) }
            };
            let decisions = kept.into_iter().zip(links[0].iter()).map(create_decision);
            Ok(decisions.filter(|it| gold_pages.binary_search(&it.page).is_ok()).collect())
        };
        let present = decide_without(&[])?;
        let added_pages = (0..ADDED_PAGE_COUNT).map(|_| present[random.below(present.len())].page);
        let before_additions = added_pages.map(|page| decide_without(&[page])).try_collect()?;
        let outcomes = Outcomes { present, absent: decide_without(relevant)?, before_additions };

        let decisions = outcomes.present.iter().chain(&outcomes.absent);
        predictions.extend(decisions.map(|it| (it.probability, it.is_relevant)));
        records.extend(outcomes.count_measures().map(|(measure, count, total)| Record::Links {
            person: case.people[person].clone(),
            measure,
            weight: total,
            fraction: count as f64 / total.max(1) as f64,
        }));
    }
    records.extend(bin_predictions(predictions).map(|bin| Record::LinkCalibration {
        bin: bin.index,
        weight: bin.count,
        probability: bin.mean_probability,
        correct: bin.accuracy,
    }));
    Ok(records)
}

/// `(person, profile, the page that it was made from)` for people with [`MIN_PAGES`] other pages.
fn select_profiles(
    case: &Case,
    form: SeedForm,
    random: &mut Random,
) -> Vec<(usize, Page, Option<usize>)> {
    let clusters = case.key.clusters();
    let mut people = clusters.iter().positions(|pages| pages.len() >= MIN_PAGES).collect_vec();
    random.shuffle(&mut people);
    let create_profile = |person: usize| {
        let (profile, source) = make_profile(case, person, form, random)?;
        let page_count = clusters[person].len() - usize::from(source.is_some());
        (page_count >= MIN_PAGES).then_some((person, profile, source))
    };
    let is_sampled = !matches!(form, SeedForm::Description | SeedForm::Typed);
    let limit = if is_sampled { MAX_SAMPLED_PEOPLE } else { usize::MAX };
    people.into_iter().filter_map(create_profile).take(limit).collect()
}

impl Outcomes {
    /// Each measure's name, numerator and denominator.
    fn count_measures(&self) -> [(&'static str, usize, usize); 6] {
        // With no other person's page in the block, absence is trivial and is not counted.
        let absent_count = usize::from(!self.absent.is_empty());
        let best_absent = self.absent.iter().map(|it| it.status).min();
        let relevant = self.present.iter().filter(|it| it.is_relevant).map(|it| it.status);
        let relevant = relevant.collect_vec();
        let count_relevant = |worst| relevant.iter().filter(|&&status| status <= worst).count();
        let match_count = self.present.iter().filter(|it| it.status == Status::Match).count();
        let earlier = self.before_additions.concat();
        let is_flipped = |before: &&Decision| {
            let after = &self.present[self.present.partition_point(|it| it.page < before.page)];
            matches!(
                [before.status, after.status],
                [Status::Match, Status::No] | [Status::No, Status::Match]
            )
        };
        [
            ("absent: no match", usize::from(best_absent > Some(Status::Match)), absent_count),
            ("absent: nothing", usize::from(best_absent == Some(Status::No)), absent_count),
            ("present: match or possible", count_relevant(Status::Possible), relevant.len()),
            ("present: match", count_relevant(Status::Match), relevant.len()),
            ("match precision", count_relevant(Status::Match), match_count),
            ("flipped rows", earlier.iter().filter(is_flipped).count(), earlier.len()),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A letter for each page: `m`, `p` or `n` for its status, or `-` if it is left out. The first
    /// four pages are relevant.
    fn parse_decisions(letters: &str) -> Vec<Decision> {
        let parse_letter = |(page, letter)| {
            let status = [Status::Match, Status::Possible, Status::No]["mpn".find(letter)?];
            Some(Decision { page, status, probability: 0.0, is_relevant: page < 4 })
        };
        letters.char_indices().filter_map(parse_letter).collect()
    }

    #[test]
    fn counts_each_measure() {
        let count_measures = |absent| {
            let outcomes = Outcomes {
                present: parse_decisions("mmpnmn"),
                absent: parse_decisions(absent),
                before_additions: ["-nmmmn", "pm-nmp"].map(parse_decisions).into(),
            };
            outcomes.count_measures().map(|(_, count, total)| (count, total))
        };
        assert_eq!(count_measures("----pn"), [(1, 1), (0, 1), (3, 4), (2, 4), (2, 3), (2, 10)]);
        assert_eq!(count_measures("----mn")[..2], [(0, 1), (0, 1)]);
        assert_eq!(count_measures("----nn")[..2], [(1, 1), (1, 1)]);
        assert_eq!(count_measures("------")[..2], [(0, 0), (0, 0)]);
    }
}
