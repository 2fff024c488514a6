//! The measurements that an experiment records. Field names are column names.

use std::collections::BTreeMap;
use std::sync::Arc;

use namesakes_algorithm::Note;
use namesakes_core::{Measure, Scores};
use serde::{Serialize, Serializer};
use strum::{IntoStaticStr, VariantNames};

/// The measured columns of one row. The variant's name is that of its result table.
#[derive(Clone, Serialize, IntoStaticStr, VariantNames)]
#[serde(untagged)]
#[strum(serialize_all = "lowercase")]
pub enum Record {
    /// The thresholds that give the same clusters share one outcome.
    Scores(#[serde(serialize_with = "serialize_shared")] Arc<Outcome>),
    /// The mean over the development corpora, under the name of the tuned measure.
    Tuning(BTreeMap<&'static str, f64>),
    /// The wall-clock time of an outside command on one corpus.
    Times {
        seconds: f64,
    },
    Keywords {
        person: usize,
        label: String,
        pages: usize,
        keywords: String,
    },
    Retrieval {
        query: &'static str,
        rank: usize,
        #[serde(flatten)]
        scores: RetrievalScores,
    },
    Queries {
        person: usize,
        keyword: String,
        person_1: usize,
        person_2: usize,
        others: usize,
        hits: usize,
    },
    Calibration {
        bin: usize,
        weight: usize,
        confidence: f64,
        well_placed: f64,
    },
    Answers {
        questions: &'static str,
        answers: usize,
        bcubed_f: f64,
    },
    Absent {
        seed: String,
        found: usize,
        claims_none: f64,
    },
    Present {
        seed: String,
        found: usize,
        #[serde(flatten)]
        scores: RetrievalScores,
        f1_confirmed: f64,
    },
    Links {
        person: String,
        measure: &'static str,
        weight: usize,
        fraction: f64,
    },
    #[strum(serialize = "link_calibration")]
    LinkCalibration {
        bin: usize,
        weight: usize,
        probability: f64,
        correct: f64,
    },
    Pages {
        id: String,
        cluster: usize,
        key: String,
        elements: String,
    },
    Merges {
        step: usize,
        page_a: String,
        page_b: String,
        height: f64,
    },
    Authorships {
        given_names: &'static str,
        split: &'static str,
        system: &'static str,
        authorships: usize,
        bcubed_precision: f64,
        bcubed_recall: f64,
        bcubed_f: f64,
    },
    Words {
        pair: String,
        phrase: String,
        word: String,
        share: f64,
    },
    Similarities {
        pair: String,
        similarity: f64,
    },
}

impl Record {
    pub const SCORES: &str = "scores";
    /// The only result table that differs between two runs on the same input.
    pub const TIMES: &str = "times";
}

/// The result of one setting on one block.
#[derive(Clone, Serialize)]
#[serde(tag = "status")]
pub enum Outcome {
    #[serde(rename = "ok")]
    Scored(Box<ScoreRecord>),
    #[serde(rename = "failed")]
    Failed { reason: String },
    #[serde(rename = "not applicable")]
    NotApplicable,
}

#[derive(Clone, Serialize)]
pub struct ScoreRecord {
    bcubed_precision: f64,
    bcubed_recall: f64,
    bcubed_f: f64,
    bcubed_f02: f64,
    purity: f64,
    inverse_purity: f64,
    purity_f: f64,
    purity_f02: f64,
    accuracy: f64,
    two_way_accuracy: f64,
    listed: usize,
    pages: usize,
    missing: usize,
    people: usize,
    clusters: usize,
    detected: usize,
    undetected: usize,
    pairwise_precision: f64,
    pairwise_recall: f64,
    pairwise_f: f64,
    /// Columns that the method itself defines.
    #[serde(flatten, serialize_with = "serialize_notes")]
    notes: Vec<(&'static str, Note)>,
}

impl ScoreRecord {
    /// `listed` counts the block's pages, including those without a gold label.
    pub fn new(
        scores: &Scores,
        two_way_accuracy: f64,
        listed: usize,
        notes: Vec<(&'static str, Note)>,
    ) -> Self {
        Self {
            bcubed_precision: scores.bcubed_precision,
            bcubed_recall: scores.bcubed_recall,
            bcubed_f: scores.get(Measure::BcubedF),
            bcubed_f02: scores.get(Measure::BcubedF02),
            purity: scores.purity,
            inverse_purity: scores.inverse_purity,
            purity_f: scores.get(Measure::PurityF),
            purity_f02: scores.get(Measure::PurityF02),
            accuracy: scores.get(Measure::Accuracy),
            two_way_accuracy,
            listed,
            pages: scores.pages,
            missing: scores.missing,
            people: scores.people,
            clusters: scores.clusters,
            detected: scores.detected,
            undetected: scores.people - scores.detected,
            pairwise_precision: scores.pairwise_precision,
            pairwise_recall: scores.pairwise_recall,
            pairwise_f: scores.get(Measure::PairwiseF),
            notes,
        }
    }
}

fn serialize_shared<S: Serializer>(outcome: &Outcome, serializer: S) -> Result<S::Ok, S::Error> {
    outcome.serialize(serializer)
}

fn serialize_notes<S: Serializer>(
    notes: &[(&str, Note)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let to_value = |note: Note| match note {
        Note::Count(count) => toml::Value::from(count as i64),
        Note::Share(fraction) => fraction.into(),
        Note::Text(text) => text.into(),
    };
    serializer.collect_map(notes.iter().map(|&(column, note)| (column, to_value(note))))
}

#[derive(Clone, Copy, Serialize)]
pub struct RetrievalScores {
    pub precision: f64,
    pub recall: f64,
    pub f1: f64,
}

impl RetrievalScores {
    /// An empty `retrieved` scores 0.
    pub fn new(retrieved: &[usize], relevant: &[usize]) -> Self {
        let hit_count = retrieved.iter().filter(|page| relevant.contains(page)).count() as f64;
        let precision = hit_count / retrieved.len().max(1) as f64;
        let recall = hit_count / relevant.len() as f64;
        Self { precision, recall, f1: namesakes_core::f_measure(0.5, precision, recall) }
    }
}

#[cfg(test)]
mod tests {
    use namesakes_core::Clustering;

    use super::*;

    #[test]
    fn records_every_measure_under_its_name() {
        let [gold, output] = [[0, 0, 0, 1, 1, 2], [0, 0, 1, 1, 1, 1]].map(Clustering::from_labels);
        let scores = Scores::of(&gold, &output);
        let columns = toml::Table::try_from(ScoreRecord::new(&scores, 0.0, 6, Vec::new())).unwrap();
        for measure in Measure::ALL {
            assert_eq!(columns[measure.name()].as_float(), Some(scores.get(measure)));
        }
    }
}
