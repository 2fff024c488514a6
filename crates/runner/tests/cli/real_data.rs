//! Tests that need the installed corpora. CI runs them with `--ignored`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use namesakes_algorithm::Taggers;
use namesakes_corpus::{Catalogue, Role, Split, Store};

use crate::{Sandbox, column};

#[test]
#[ignore = "needs the corpora, and the official scorer's figures in SCORER_CASES"]
fn score_agrees_with_the_official_scorer() {
    let cases = PathBuf::from(std::env::var_os("SCORER_CASES").unwrap()).canonicalize().unwrap();
    let gold = Store::open().unwrap().root().join("weps-keys/weps-2/clustering/test/gold_standard");
    let expected = std::fs::read_to_string(cases.join("expected.csv")).unwrap();
    let (systems, names) = (column(&expected, "system"), column(&expected, "name"));
    let mut compared = 0;
    for system in systems.iter().collect::<BTreeSet<_>>() {
        let sandbox = Sandbox::new();
        let output = sandbox
            .command("score --format csv --gold")
            .arg(&gold)
            .arg("--system")
            .arg(cases.join(format!("{system}.csv")))
            .output();
        let ours = String::from_utf8(output.unwrap().stdout).unwrap();
        for measure in expected.lines().next().unwrap().split(',').skip(2) {
            let (ours_named, values) = (column(&ours, "name"), column(&ours, measure));
            for (row, theirs) in column(&expected, measure)
                .iter()
                .enumerate()
                .filter(|(row, _)| systems[*row] == *system)
            {
                let at = ours_named
                    .iter()
                    .position(|name| name.replace(' ', "_").eq_ignore_ascii_case(&names[row]))
                    .unwrap();
                let difference =
                    values[at].parse::<f64>().unwrap() - theirs.parse::<f64>().unwrap();
                assert!(
                    difference.abs() <= 0.005 + 1e-9,
                    "{system} {} {measure}: {} against {theirs}",
                    names[row],
                    values[at]
                );
                compared += 1;
            }
        }
    }
    assert_eq!(compared, 6 * 30 * 8);
}

#[test]
#[ignore = "needs the corpora"]
fn the_taggers_reach_their_targets() {
    let (store, taggers) = (Store::open().unwrap(), Taggers::embedded());
    assert!(taggers.accuracy(&store.treebank(Split::Test).unwrap()) >= 0.94);
    assert!(taggers.entity_f1(&store.entities(Split::Test).unwrap()) >= 0.70);
}

#[test]
#[ignore = "needs the corpora"]
fn pseudo_names_hide_their_people() {
    let store = Store::open().unwrap();
    let corpora = Catalogue::embedded().corpora.iter();
    for corpus in corpora.filter(|corpus| corpus.article_source().is_some()) {
        for case in store.load(corpus).unwrap().iter() {
            for (pages, person) in case.key.clusters().iter().zip(&case.people) {
                let surname = person.rsplit(' ').next().unwrap();
                let has_trace = |text: &str| {
                    text.contains(person)
                        || text.split(|c: char| !c.is_alphanumeric()).any(|word| word == surname)
                };
                let mut texts = pages.iter().flat_map(|&page| case.collection.pages[page].texts());
                assert!(!texts.any(has_trace), "{person} in {}", corpus.id);
            }
        }
    }
}

#[test]
#[ignore = "needs the corpora"]
fn no_person_is_in_two_folds_or_in_both_halves_of_a_source() {
    let store = Store::open().unwrap();
    let (mut folds, mut roles) = (BTreeMap::new(), BTreeMap::new());
    for corpus in &Catalogue::embedded().corpora {
        let Some(source) = corpus.article_source() else { continue };
        // Person-X is one name, and the large modern names span the folds and train nothing.
        let is_dealt = corpus.role == Role::Development
            && !["person-x", "modern-pages-large"].iter().any(|id| corpus.id.starts_with(id));
        for case in store.load(corpus).unwrap().iter() {
            for person in &case.people {
                let role = *roles.entry((source, person.clone())).or_insert(corpus.role);
                assert_eq!(role, corpus.role, "{person} in {}", corpus.id);
                if is_dealt {
                    let fold = *folds.entry(person.clone()).or_insert(case.fold);
                    assert_eq!(fold, case.fold, "{person} in {}", corpus.id);
                }
            }
        }
    }
    assert!(folds.len() > 3000);
}
