//! Which runs `check` skips, with a stub in place of training.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use namesakes_algorithm::Model;
use namesakes_corpus::{FOLDS, Store};
use namesakes_train::TrainingConfig;
use tempfile::TempDir;

use super::*;
use crate::experiment::directory::save_results;
use crate::experiment::entry::Entry;
use crate::experiment::loaded::Loaded;
use crate::experiment::session::ModelProvider;

const PAGES: &str =
    "name,person,text\nA B,x,Lotus Monza\nA B,y,Netscape\nC D,x,Lotus Spa\nC D,x,Lotus Monza\n";
/// `training_seed` makes an entry need training on any corpus.
const EXPERIMENT: &str = "\
corpora = [{ path = 'dev.csv', role = 'development' }, { path = 'test.csv', role = 'test' }]
[[method]]
method = 'all-in-one'
[[method]]
label = 'retrained'
method = 'learned'
training_seed = 2
threshold = [0.3, 0.6]
tune = { on = ['dev'], measure = 'bcubed_f' }
";

struct StubProvider {
    digest: &'static str,
    training_count: Rc<Cell<usize>>,
}

impl ModelProvider for StubProvider {
    fn list_sources(&self, _: &TrainingConfig) -> Vec<&'static str> {
        Vec::new()
    }

    fn compute_digest(&mut self, _: &Store, _: &TrainingConfig) -> Result<String> {
        Ok(self.digest.into())
    }

    fn get_fold_models(
        &mut self,
        _: &Store,
        corpus: &Loaded,
        entry: &Entry,
        _: &[Arc<Loaded>],
    ) -> Result<Vec<Model>> {
        self.training_count
            .update(|count| count + usize::from(entry.needs_training_for(&corpus.subject)));
        Ok(vec![Model::default(); FOLDS])
    }
}

struct Project(TempDir);

impl Project {
    /// Records the experiment under the digest "old", as code that gave `stale_method` other rows would have.
    fn new(stale_method: Option<&str>) -> Self {
        let project = Self(TempDir::new().unwrap());
        for (name, content) in [("dev.csv", PAGES), ("test.csv", PAGES), ("e.toml", EXPERIMENT)] {
            std::fs::write(project.0.path().join(name), content).unwrap();
        }
        let (mut session, experiment, _) = project.open("old");
        let mut measured = session.run(&experiment).unwrap();
        let scores = measured.tables.get_mut(Record::SCORES).unwrap();
        let mut rows = scores.read_rows().unwrap();
        for row in rows.iter_mut().filter(|row| Some(row["method"].as_str()) == stale_method) {
            row.insert("purity".into(), "0.123456".into());
        }
        *scores = scores.with_rows(&rows).unwrap();
        save_results(project.0.path(), &experiment, &measured).unwrap();
        project
    }

    fn open(&self, digest: &'static str) -> (Session, Experiment, Rc<Cell<usize>>) {
        let training_count = Rc::default();
        let provider = StubProvider { digest, training_count: Rc::clone(&training_count) };
        let path = self.0.path().join("e.toml").display().to_string();
        let experiment = Experiment::find_all(&[path]).unwrap().remove(0);
        (
            Session::new(Store::at(self.0.path().join("corpora")), provider),
            experiment,
            training_count,
        )
    }

    fn edit_file(&self, name: &str, old: &str, new: &str) {
        let path = self.0.path().join(name);
        let text = std::fs::read_to_string(&path).unwrap();
        assert!(text.contains(old), "{name} does not contain {old:?}");
        std::fs::write(path, text.replace(old, new)).unwrap();
    }

    /// Also returns on how many corpora a model was trained.
    fn check(&self, digest: &'static str, retrain: bool) -> (Comparison, usize) {
        let (mut session, experiment, training_count) = self.open(digest);
        let rules = Rules { retrain, ..Rules::default() };
        let comparison = compare(&mut session, &experiment, &self.0.path().join("e"), &rules);
        (comparison.unwrap(), training_count.get())
    }
}

#[test]
fn skips_tuning_and_scoring_if_the_digest_is_unchanged() {
    let (comparison, training_count) = Project::new(Some("retrained")).check("old", false);
    assert_eq!((comparison.problems, training_count), (vec![], 0));
    assert_eq!(
        comparison.notes,
        ["skipped, as it needs training and its inputs are unchanged: retrained on dev, test"]
    );
}

#[test]
fn reruns_and_fails_after_a_changed_digest_or_with_retrain() {
    let project = Project::new(Some("retrained"));
    for (digest, retrain) in [("new", false), ("old", true)] {
        let (comparison, training_count) = project.check(digest, retrain);
        assert_eq!((comparison.problems.len(), training_count), (4, 2));
        assert!(comparison.problems[0].contains("retrained), purity: expected 0.123456"));
    }
}

#[test]
fn passes_after_a_changed_digest_if_the_rows_hold() {
    let (comparison, training_count) = Project::new(None).check("new", false);
    assert_eq!((comparison.problems, training_count), (vec![], 2));
}

#[test]
fn always_reruns_methods_that_need_no_training() {
    let (comparison, training_count) = Project::new(Some("all-in-one")).check("old", false);
    assert_eq!((comparison.problems.len(), training_count), (4, 0));
}

#[test]
fn reruns_after_a_change_to_settings_corpora_or_recorded_rows() {
    for (file, old, new) in [
        ("e.toml", "training_seed = 2", "training_seed = 4"),
        ("e.toml", "corpora = ", "collect = ['calibration']\ncorpora = "),
        ("dev.csv", "Netscape", "Mosaic"),
        ("test.csv", "Netscape", "Mosaic"),
        ("e/scores.csv", "0.123456", "0.654321"),
    ] {
        let project = Project::new(Some("retrained"));
        project.edit_file(file, old, new);
        let (comparison, training_count) = project.check("old", false);
        assert!(training_count >= 2 && !comparison.problems.is_empty(), "{file}: {new}");
    }
}
