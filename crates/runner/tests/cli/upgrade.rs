//! The files and command lines of earlier releases keep working. Each release wrote or shipped the
//! files of its directory, apart from their inputs. `results.rs` tests the results of 0.1.0.

use approx::assert_abs_diff_eq;
use include_dir::{Dir, include_dir};
use itertools::Itertools;
use namesakes_corpus::Catalogue;
use serde_json::Value;

use crate::{Sandbox, column};

static RELEASE_0_1_0: Dir = include_dir!("$CARGO_MANIFEST_DIR/tests/release-0.1.0");
static RELEASE_0_2_0: Dir = include_dir!("$CARGO_MANIFEST_DIR/tests/release-0.2.0");
static RELEASES: [&Dir; 2] = [&RELEASE_0_1_0, &RELEASE_0_2_0];

fn extract_files(release: &Dir) -> Sandbox {
    let sandbox = Sandbox::new();
    release.extract(sandbox.path("")).unwrap();
    sandbox
}

fn list_files(release: &'static Dir, directory: &str) -> impl Iterator<Item = &'static str> {
    release.get_dir(directory).unwrap().files().map(|file| file.path().to_str().unwrap())
}

/// Whether `new` has all of `old`'s keys, at every depth.
fn has_keys_of(new: &Value, old: &Value) -> bool {
    match old {
        Value::Object(old) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| has_keys_of(new, old)))
        }
        Value::Array(old) => has_keys_of(&new[0], &old[0]),
        _ => std::mem::discriminant(new) == std::mem::discriminant(old),
    }
}

#[test]
fn old_outputs_get_their_old_scores() {
    for sandbox in RELEASES.map(extract_files) {
        let old = sandbox.read("scores.csv");
        let header = old.lines().next().unwrap();
        for output in ["people.csv", "people.json", "people.xml"] {
            let new =
                sandbox.run(&format!("score --gold pages.csv --system {output} --format csv"));
            assert!(new.starts_with(header), "{new}");
            for measure in header.split(',').skip(1) {
                let get_mean =
                    |scores| column(scores, measure).pop().unwrap().parse::<f64>().unwrap();
                assert_abs_diff_eq!(get_mean(&new), get_mean(&old), epsilon = 1e-12);
            }
        }
    }
}

#[test]
fn new_outputs_only_add_columns_and_keys() {
    for sandbox in RELEASES.map(extract_files) {
        let [new, old] =
            [sandbox.run("cluster pages.csv --format csv"), sandbox.read("people.csv")];
        assert!(new.starts_with(old.lines().next().unwrap()));
        assert_eq!(column(&new, "id"), column(&old, "id"));
        let [new, old] =
            [sandbox.run("cluster pages.csv --format json"), sandbox.read("people.json")]
                .map(|json| serde_json::from_str(&json).unwrap());
        assert!(has_keys_of(&new, &old), "{new}\n{old}");
    }
}

#[test]
fn old_settings_and_experiments_open() {
    for release in RELEASES {
        let sandbox = extract_files(release);
        for config in list_files(release, "configs") {
            let people = sandbox.run(&format!("cluster sample.csv --config {config} --format csv"));
            assert!(!column(&people, "person").is_empty());
        }
        for experiment in list_files(release, "experiments") {
            assert!(!sandbox.run(&format!("run {experiment} --needs")).trim().is_empty());
        }
    }
}

/// A source is a directory named by its id, whose files are checked against the digest.
#[test]
fn installed_corpora_need_no_new_install() {
    for sandbox in RELEASES.map(extract_files) {
        let sources = sandbox.read("sources.csv");
        for (id, digest) in column(&sources, "id").iter().zip(column(&sources, "digest")) {
            assert_eq!(Catalogue::embedded().source(id).unwrap().digest, Some(digest));
        }
    }
}

/// `unkeyed.csv` has no ids, so the labels and questions name its pages by URL or fingerprint.
#[test]
fn labels_and_questions_of_0_2_0_name_the_same_pages() {
    let sandbox = extract_files(&RELEASE_0_2_0);
    let command = "cluster unkeyed.csv --method tfidf --format csv --labels";
    let (actual, warnings) = sandbox.output(&format!("{command} labels.csv"), true);
    assert_eq!(warnings, "");
    for header in ["id", "person", "label"] {
        assert_eq!(column(&actual, header), column(&sandbox.read("labelled.csv"), header));
    }

    // The questions are about the first two pages and the next two, which TF-IDF would join.
    let answers = sandbox.read("questions.csv").replace(",,Ferret", ",no,Ferret");
    sandbox.write("answers.csv", answers.replace(",,Müller", ",no,Müller"));
    let people = column(&sandbox.run(&format!("{command} answers.csv")), "person");
    assert!(people.iter().all_unique(), "{people:?}");
}

#[test]
fn results_of_0_2_0_are_checked_and_can_be_replaced() {
    let sandbox = extract_files(&RELEASE_0_2_0);
    assert_eq!(sandbox.run("check"), "mine: ok\n");
    let (path, recorded) = ("results/mine/scores.csv", sandbox.read("results/mine/scores.csv"));
    sandbox.write(path, recorded.replace("0.833333", "0.933333"));
    sandbox.fails("check", "difference -0.100000");
    sandbox.run("run mine.toml --out results");
    assert_eq!(sandbox.run("check"), "mine: ok\n");
    assert_eq!(column(&sandbox.read(path), "bcubed_f"), column(&recorded, "bcubed_f"));
}

#[test]
fn rejects_a_0_2_0_output_without_person_ids_as_previous() {
    let sandbox = extract_files(&RELEASE_0_2_0);
    sandbox.fails("cluster pages.csv --format csv --previous people.csv", "person_id");
}

#[test]
fn old_command_lines_run() {
    let sandbox = extract_files(&RELEASE_0_1_0);
    sandbox.write("chef.txt", "Imre Saltash is the head chef of Saffron Quay.");
    sandbox.write("mine.toml", "corpora = ['sample']\n[[method]]\nmethod = 'tfidf'\n");
    let methods =
        ["learned", "tfidf", "term-entity", "seeded", "all-in-one", "one-in-one", "combined"];
    let by_method = methods.map(|method| format!("cluster sample.csv --method {method}"));
    for line in by_method.iter().map(String::as_str).chain([
        "--threads 1 cluster pages.csv --seed chef.txt --threshold 0.4 --format weps --html report.html",
        "cluster chef.txt --name Saltash --format text",
        "score --gold pages.csv --system people.csv --format json",
        "run mine.toml --out results --details",
        "check mine.toml",
        "corpus list",
        "corpus conflate sample.csv --name Saltash --name Quillon --alias Person-Y --seed 2",
        "completions bash",
    ]) {
        assert!(!sandbox.run(line).is_empty(), "{line}");
    }
}
