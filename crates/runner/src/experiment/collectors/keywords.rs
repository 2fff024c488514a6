//! How well each person's keywords retrieve that person's pages, as Bollegala, Matsuo and Ishizuka
//! measure it.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use itertools::Itertools;
use namesakes_algorithm::{Person, contains_phrase};
use namesakes_core::Clustering;
use namesakes_corpus::Case;

use crate::record::{Record, RetrievalScores};

/// How many keywords of each person are tried as queries.
const RANK_COUNT: usize = 5;
/// For how many keywords of the two largest people the hits are counted by person.
const COUNTED_RANKS: usize = 3;

/// A gold person who is the majority of some cluster.
struct DetectedPerson<'a> {
    label: &'a str,
    pages: &'a [usize],
    keywords: &'a [String],
    /// For each rank, the gold-labelled pages that contain its keyword.
    hits: [Vec<usize>; RANK_COUNT],
}

pub fn collect_records(case: &Case, people: &[Person], clustering: &Clustering) -> Vec<Record> {
    let detected = detect_people(case, people, clustering);
    let mut records = Vec::new();
    for rank in 0..RANK_COUNT {
        for (query, first_rank) in [("single", rank), ("or", 0)] {
            let scores = score_queries(&detected, first_rank..=rank);
            records.push(Record::Retrieval { query, rank: rank + 1, scores });
        }
    }
    records.extend(describe_people(&detected[..detected.len().min(2)]));
    records
}

/// The largest first. Each has the keywords of the cluster that holds most of their pages, among
/// the clusters in which they are the majority.
fn detect_people<'a>(
    case: &'a Case,
    people: &'a [Person],
    clustering: &Clustering,
) -> Vec<DetectedPerson<'a>> {
    let gold = case.key.clusters();
    let matches = clustering.best_matches(&case.key).into_iter().zip(people);
    let mut detected = matches
        .filter_map(|(best, cluster)| Some((best?, cluster)))
        .sorted_by_key(|&((person, overlap), _)| {
            (Reverse(gold[person].len()), person, Reverse(overlap))
        })
        .unique_by(|&((person, _), _)| person)
        .map(|((person, _), cluster)| DetectedPerson {
            label: &case.people[person],
            pages: &gold[person],
            keywords: &cluster.keywords,
            hits: Default::default(),
        })
        .collect_vec();

    // All keywords are searched at once, so that each page is read once.
    let (mut phrases, mut hits) = (Vec::new(), Vec::new());
    for person in &mut detected {
        for (keyword, pages) in person.keywords.iter().zip(&mut person.hits) {
            phrases.push(keyword.as_str());
            hits.push(pages);
        }
    }
    for page in case.key.pages() {
        let matches = contains_phrase(&case.collection.pages[page], &phrases);
        for phrase in matches.into_iter().positions(|is_match| is_match) {
            hits[phrase].push(page);
        }
    }
    detected
}

/// The means of eq. 10 to 12, for a query of any of the keywords at `ranks`. A keyword that is
/// missing, or has no hit, scores 0.
fn score_queries(detected: &[DetectedPerson], ranks: RangeInclusive<usize>) -> RetrievalScores {
    let score_query = |person: &DetectedPerson| {
        let hits = person.hits[ranks.clone()].iter().flatten().copied().unique().collect_vec();
        RetrievalScores::new(&hits, person.pages)
    };
    let scores = detected.iter().map(score_query).collect_vec();
    let compute_mean = |get_score: fn(&RetrievalScores) -> f64| {
        scores.iter().map(get_score).sum::<f64>() / scores.len().max(1) as f64
    };
    RetrievalScores {
        precision: compute_mean(|scores| scores.precision),
        recall: compute_mean(|scores| scores.recall),
        f1: compute_mean(|scores| scores.f1),
    }
}

/// The keywords of the two `largest` people, and whose pages the first few retrieve.
fn describe_people(largest: &[DetectedPerson]) -> Vec<Record> {
    let mut records = Vec::new();
    for (detected, person) in largest.iter().zip(1..) {
        records.push(Record::Keywords {
            person,
            label: detected.label.into(),
            pages: detected.pages.len(),
            keywords: detected.keywords.join("; "),
        });
        for (keyword, hits) in detected.keywords.iter().zip(&detected.hits).take(COUNTED_RANKS) {
            let [person_1, person_2] = [0, 1].map(|index| {
                let pages = largest.get(index).map_or(&[][..], |person| person.pages);
                hits.iter().filter(|page| pages.contains(page)).count()
            });
            let is_other =
                |page: &&usize| !largest.iter().any(|person| person.pages.contains(page));
            records.push(Record::Queries {
                person,
                keyword: keyword.clone(),
                person_1,
                person_2,
                others: hits.iter().filter(is_other).count(),
                hits: hits.len(),
            });
        }
    }
    records
}
