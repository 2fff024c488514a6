//! How well a seed retrieves its person's pages, and no others.

use namesakes_algorithm::{Analysis, Collection, Documents, Error, Label, Labels, Method, Warning};
use namesakes_corpus::Case;

use crate::experiment::trial::PreparedCase;
use crate::record::{Record, RetrievalScores};

/// With fewer pages, a person's F is mostly 0 or 1.
pub const MIN_PAGES: usize = 5;

/// A record for each seed, whose label is a gold person or else someone who is absent.
///
/// Each seed is evaluated alone, as a user would give it. Beside a namesake's seed it could not
/// take that namesake's pages, which would inflate its precision.
pub fn collect_records(prepared: &PreparedCase, method: &Method) -> Result<Vec<Record>, Error> {
    let (case, threshold) = (prepared.case, method.threshold());
    let mut records = Vec::new();
    for seed in &prepared.documents.collection().seeds {
        let collection = Collection { seeds: vec![seed.clone()], ..case.collection.clone() };
        let analysis = method.analyse(&Documents::new(collection), prepared.resources)?;
        let warnings = analysis.warnings(&analysis.people(threshold));
        records.extend(evaluate_seed(case, &seed.label, &analysis, threshold, warnings));
    }
    Ok(records)
}

/// `None` for a person with fewer than [`MIN_PAGES`]. Pages without a gold label do not count.
fn evaluate_seed(
    case: &Case,
    label: &str,
    analysis: &Analysis,
    threshold: f64,
    warnings: Vec<Warning>,
) -> Option<Record> {
    let gold_pages = case.key.pages();
    let retrieve_pages = |analysis: &Analysis| -> Vec<usize> {
        let people = analysis.people(threshold);
        let seeded = people.iter().filter(|person| person.seed.is_some());
        seeded
            .flat_map(|person| person.pages())
            .filter(|page| gold_pages.binary_search(page).is_ok())
            .collect()
    };
    let retrieved = retrieve_pages(analysis);
    let (seed, found) = (label.to_owned(), retrieved.len());
    let Some(person) = case.people.iter().position(|person| person == label) else {
        return Some(Record::Absent { seed, found, claims_none: f64::from(found == 0) });
    };
    let relevant = &case.key.clusters()[person];
    (relevant.len() >= MIN_PAGES).then(|| {
        let scores = RetrievalScores::new(&retrieved, relevant);
        let confirmed = confirm_suggestion(case, analysis, threshold, warnings, relevant);
        let confirmed = confirmed.as_ref().map_or(retrieved, retrieve_pages);
        Record::Present {
            seed,
            found,
            scores,
            f1_confirmed: RetrievalScores::new(&confirmed, relevant).f1,
        }
    })
}

/// The analysis after a simulated user labels the page that a warning suggests, if it is `relevant`.
fn confirm_suggestion(
    case: &Case,
    analysis: &Analysis,
    threshold: f64,
    warnings: Vec<Warning>,
    relevant: &[usize],
) -> Option<Analysis> {
    let is_relevant = |id: &str| relevant.iter().any(|&page| case.collection.pages[page].id == id);
    let label = warnings.into_iter().find_map(|warning| match warning {
        Warning::DoubtfulSeed { label, page } if is_relevant(&page) => {
            Some(Label::person(page, label))
        }
        _ => None,
    })?;
    analysis.with_labels(&Labels::new(vec![label]).ok()?, threshold).ok()
}

#[cfg(test)]
mod tests {
    use namesakes_algorithm::{Clustering, Page, Resources, Seed, Tfidf};

    use super::*;

    /// The seed shares no word with any page, and a stub warning suggests `suggested_page`.
    fn compute_f1_before_and_after(suggested_page: &str) -> [f64; 2] {
        let texts = ["crampons glacier", "saffron risotto"];
        let create_page =
            |index: usize| Page::new(index.to_string(), format!("{} w{index}", texts[index / 5]));
        let mut collection = Collection::new("Jo Ash", (0..7).map(create_page).collect());
        collection.seeds =
            vec![Seed { label: "climber".into(), pages: vec![Page::new("seed", "mountaineer")] }];
        let key = Clustering::from_labels((0..7).map(|index| index / 5));
        let people = vec!["climber".into(), "chef".into()];
        let case = Case { collection, key, people, ..Case::default() };
        let documents = Documents::new(case.collection.clone());
        let analysis =
            Method::Tfidf(Tfidf::default()).analyse(&documents, &Resources::default()).unwrap();
        let warning =
            Warning::DoubtfulSeed { label: "climber".into(), page: suggested_page.into() };
        match evaluate_seed(&case, "climber", &analysis, 0.02, vec![warning]) {
            Some(Record::Present { scores, f1_confirmed, .. }) => [scores.f1, f1_confirmed],
            _ => panic!("expected a Present record"),
        }
    }

    #[test]
    fn confirms_a_suggested_page_only_if_it_is_correct() {
        assert_eq!(compute_f1_before_and_after("0"), [0.0, 1.0]);
        assert_eq!(compute_f1_before_and_after("6"), [0.0, 0.0]);
    }
}
