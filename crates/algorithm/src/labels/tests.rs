//! Labels on made-up probabilities, so that no trained model decides the outcome.

use itertools::Itertools;
use namesakes_core::{Collection, Label, Labels, Page, Random, Seed, Subject};
use proptest::prelude::*;

use crate::fit::{Details, Fit};
use crate::linkage::constraints::Constraints;
use crate::linkage::link::link_clusters;
use crate::linkage::pair::{Pair, PairScores};
use crate::testing::{random_matrix, seeded};
use crate::{Analysis, CorpusStatistics, Documents, Error, Linkage, Method, Resources};

/// Pages whose ids are their positions, and whose texts keep that order.
fn pages(texts: &[&str]) -> Collection {
    let pages = texts.iter().enumerate().map(|(id, text)| Page::new(id.to_string(), *text));
    Collection::new("Jim Clark", pages.collect())
}

fn analysis(
    pages: Collection,
    apart: &[[usize; 2]],
    value: impl Fn(usize, usize) -> f64,
) -> Analysis {
    let documents = Documents::new(pages);
    let pairs: Vec<Pair> = Pair::list_all(documents.len());
    let values =
        pairs.iter().map(|pair| value(pair.ends[0].index(), pair.ends[1].index())).collect_vec();
    let cannot_links = apart.iter().map(|ends| ends.map(Into::into)).collect_vec();
    let constraints =
        Constraints::from_seeds(&documents.seeds).with_cannot_links(cannot_links.clone());
    let (linkage, weights) = (Linkage::Average, vec![1.0; documents.len()].into());
    let similarities = pairs.iter().copied().zip(values.iter().copied());
    let merges = link_clusters(&constraints, linkage, &weights, similarities).collect();
    let values = values.into_iter().map(|value| value as f32).collect();
    let scores = PairScores { pairs, values, weights, linkage, cannot_links };
    Analysis::new(
        documents,
        CorpusStatistics::embedded(),
        Fit::new((merges, scores), Details::Scored),
    )
}

const SIX: [&str; 6] = ["a", "b", "c", "d", "e", "f"];

/// Pages 0 to 2 are alike, and so are 3 to 5.
fn two_groups(between: f64) -> Analysis {
    analysis(pages(&SIX), &[], |a, b| if a / 3 == b / 3 { 0.95 } else { between })
}

fn corrected(analysis: &Analysis, labels: &[Label]) -> Analysis {
    analysis.with_labels(&Labels::new(labels.into()).unwrap(), 0.5).unwrap()
}

fn groups(analysis: &Analysis, labels: &[Label]) -> Vec<Vec<usize>> {
    corrected(analysis, labels).cut(0.5).clusters().iter().cloned().sorted().collect()
}

#[test]
fn one_answer_joins_or_parts_whole_groups() {
    assert_eq!(groups(&two_groups(0.1), &[Label::pair("0", "5", Some(true))]).len(), 1);
    assert_eq!(groups(&two_groups(0.6), &[]).len(), 1);
    let parted = groups(&two_groups(0.6), &[Label::pair("0", "5", Some(false))]);
    assert_eq!(parted, [[0, 1, 2], [3, 4, 5]]);
    let named = groups(&two_groups(0.6), &[Label::person("0", "Ann"), Label::person("5", "Bo")]);
    assert_eq!(named, parted);
}

#[test]
fn a_wrong_page_at_the_heart_of_a_person_leaves_alone() {
    let tight = analysis(pages(&SIX), &[], |_, b| if b == 0 { 0.99 } else { 0.98 });
    let denial = Label { same: Some(false), ..Label::person("0", "Ann") };
    let expected = [vec![0], vec![1, 2, 3, 4, 5]];
    assert_eq!(groups(&tight, &[Label::person("5", "Ann"), denial]), expected);
}

#[test]
fn keeps_dissimilar_rejected_pages_separate() {
    let analysis =
        analysis(pages(&SIX), &[], |left, right| if left + right == 1 { 0.1 } else { 0.9 });
    let labels = ["0", "1"].map(|page| Label::pair(page, "5", Some(false)));
    assert_eq!(groups(&analysis, &labels), [vec![0], vec![1], vec![2, 3, 4, 5]]);
}

#[test]
fn counts_the_useful_questions() {
    // The four merges within the groups each gain at least 0.05 × 0.5 / 6, and the last 0.1 × 1.5 / 6.
    assert_eq!(two_groups(0.1).questions(0.5, 1).unwrap()[0].useful_count, 5);
    assert_eq!(two_groups(0.001).questions(0.5, 1).unwrap()[0].useful_count, 4);
}

#[test]
fn a_label_overrides_the_methods_contradictions_and_no_others() {
    let apart = (0..3).cartesian_product(3..6).map(Into::into).collect_vec();
    let relatives = analysis(pages(&SIX), &apart, |_, _| 0.9);
    assert_eq!(groups(&relatives, &[Label::person("0", "Senior")]).len(), 2);
    assert_eq!(groups(&relatives, &[Label::pair("0", "5", Some(true))]).len(), 1);
}

#[test]
fn a_seeds_label_means_its_person_and_another_label_may_name_it() {
    let seeds = vec![Seed { label: "driver".into(), pages: vec![Page::new("", "z")] }];
    let collection = Collection { seeds, ..pages(&["a", "b"]) };
    let seeded = analysis(collection, &[], |a, b| if [a, b] == [2, 0] { 0.9 } else { 0.0 });
    assert_eq!(groups(&seeded, &[Label::person("1", "driver")]), [[0, 1]]);
    let named = &corrected(&seeded, &[Label::person("0", "Jim")]).people(0.5)[0];
    assert_eq!((named.seed.as_deref(), named.label.as_deref()), (Some("driver"), Some("Jim")));
}

#[test]
fn the_doubtful_join_of_large_groups_is_asked_first_and_nothing_twice() {
    let analysis = two_groups(0.45);
    let (mut labels, mut asked) = (Vec::new(), Vec::new());
    while let Some(question) = corrected(&analysis, &labels).questions(0.5, 1).unwrap().pop() {
        let [a, b] = question.pages.map(|page| page.index());
        assert_eq!(a / 3 != b / 3, asked.is_empty());
        labels.push(Label::pair(a.to_string(), b.to_string(), Some(a / 3 == b / 3)));
        asked.push([a.min(b), a.max(b)]);
    }
    assert!(asked.len() == 5 && asked.iter().all_unique(), "{asked:?}");

    let [a, b] = asked[0].map(|page| page.to_string());
    let later = corrected(&analysis, &[Label::pair(a, b, None)]).questions(0.5, 9).unwrap();
    assert!(
        later
            .iter()
            .all(|question| question.pages.iter().all(|page| !asked[0].contains(&page.index())))
    );
}

#[test]
fn other_methods_refuse_labels() {
    let analysis = Method::OneInOne {}.analyse(&Documents::new(pages(&SIX)), &Resources::default());
    assert!(matches!(
        analysis.unwrap().with_labels(&Labels::default(), 0.5),
        Err(Error::LabelsNotTaken)
    ));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn changes_only_the_clusters_that_labels_name(seed: u64) {
        let (matrix, mut random) = (random_matrix(seed, 12), Random::new(seed));
        let collection = pages(&["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l"]);
        let analysis = analysis(collection, &[], |left, right| matrix.get(left, right));
        let (ends, same) = ([random.below(6), 6 + random.below(6)], random.below(2) == 0);
        let label = Label::pair(ends[0].to_string(), ends[1].to_string(), Some(same));
        let (before, after) = (groups(&analysis, &[]), groups(&analysis, &[label]));
        let (named, others): (Vec<_>, Vec<_>) =
            before.into_iter().partition(|pages| ends.iter().any(|end| pages.contains(end)));
        prop_assert!(others.iter().all(|pages| after.contains(pages)));
        prop_assert_eq!(after.len() - others.len(), if same { 1 } else { 2 }, "{:?} {:?}", named, after);
    }

    /// Among the pages are copies and empty ones, and page 10 is not there.
    #[test]
    fn every_cut_obeys_every_label(seed: u64, threshold in 0.0..1.0) {
        let mut random = Random::new(seed);
        let truth = (0..11).map(|_| random.below(3)).collect_vec();
        let mut label = || {
            let (page, other) = (random.below(11), random.below(14));
            let (other, person) = match truth.get(other) {
                Some(&person) => (Subject::Page(other.to_string()), person),
                None => (Subject::Person(format!("P{}", other - 11)), other - 11),
            };
            Label { page: page.to_string(), other, same: Some(truth[page] == person) }
        };
        let labels = (0..12).map(|_| label()).collect_vec();
        let matrix = random_matrix(seed, 10);
        let collection = pages(&["a", "a", "a", "b", "c", "d", "e", "f", "", ""]);
        let analysis = analysis(collection, &[[1, 2]], |a, b| matrix.get(a, b));
        let people = analysis.with_labels(&Labels::new(labels.clone()).unwrap(), threshold).unwrap().people(threshold);

        prop_assert!(people.iter().flat_map(|person| person.pages()).sorted().eq(0..10));
        let home = |id: &str| people.iter().find(|person| person.pages().contains(&id.parse::<usize>().unwrap()));
        for Label { page, other, same } in &labels {
            let found = home(page).and_then(|person| match other {
                Subject::Page(other) => Some(home(other)? == person),
                Subject::Person(label) => Some(person.label.as_ref() == Some(label)),
            });
            prop_assert!(found.is_none() || found == *same, "{page} {other:?}");
        }
    }
}
