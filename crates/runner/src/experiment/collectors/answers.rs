//! Accuracy against the number of answered questions, with a user simulated from the gold labels.

use anyhow::Result;
use itertools::Itertools;
use namesakes_algorithm::Analysis;
use namesakes_core::{Clustering, Label, Labels, Random, Scores};
use namesakes_corpus::Case;

use crate::record::Record;

const MAX_ANSWERS: usize = 20;
const RECORDED_ANSWER_COUNTS: [usize; 8] = [0, 1, 2, 3, 5, 10, 15, MAX_ANSWERS];
const RANDOM_SEED: u64 = 1;

struct Simulation {
    name: &'static str,
    strategy: QueryStrategy,
    /// The probability that an answer is inverted.
    error_rate: f64,
}

#[derive(Clone, Copy)]
enum QueryStrategy {
    /// `review` has a batch size of 1; `questions` asks a whole batch before any answer.
    Ranked {
        batch_size: usize,
    },
    Random,
}

const SIMULATIONS: [Simulation; 4] = {
    use QueryStrategy::{Random, Ranked};
    [
        Simulation { name: "ranked", strategy: Ranked { batch_size: 1 }, error_rate: 0.0 },
        Simulation {
            name: "ranked, ten at a time",
            strategy: Ranked { batch_size: 10 },
            error_rate: 0.0,
        },
        Simulation {
            name: "ranked, one answer in ten wrong",
            strategy: Ranked { batch_size: 1 },
            error_rate: 0.1,
        },
        Simulation { name: "random", strategy: Random, error_rate: 0.0 },
    ]
};

/// Empty for a method that takes no labels.
pub fn collect_records(case: &Case, analysis: &Analysis, threshold: f64) -> Vec<Record> {
    let mut records = Vec::new();
    for simulation in &SIMULATIONS {
        let Ok(scores) = simulation.run(case, analysis, threshold) else { break };
        records.extend(RECORDED_ANSWER_COUNTS.map(|answers| Record::Answers {
            questions: simulation.name,
            answers,
            bcubed_f: scores[answers],
        }));
    }
    records
}

impl Simulation {
    /// Returns B-cubed F before any answer, and after each.
    fn run(&self, case: &Case, analysis: &Analysis, threshold: f64) -> Result<Vec<f64>> {
        let (ids, mut random) = (case.ids(), Random::for_label(RANDOM_SEED, &case.collection.name));
        let gold = case.key.memberships(ids.len());
        let score = |output: Clustering| Scores::of(&case.key, &output).bcubed_f();
        let mut analysis = analysis.with_labels(&Labels::default(), threshold)?;
        let mut scores = vec![score(analysis.cut(threshold))];
        let (mut labels, mut pending) = (Vec::new(), Vec::new());
        for _ in 0..MAX_ANSWERS {
            if pending.is_empty() {
                pending = self.select_pairs(&analysis, threshold, &mut random)?;
                pending.reverse();
            }
            if let Some([left, right]) = pending.pop() {
                // A page without a gold label gets the answer "unsure", which counts too.
                let is_known = !gold[left].is_empty() && !gold[right].is_empty();
                let is_match = gold[left].iter().any(|person| gold[right].contains(person));
                let is_inverted = random.fraction() < self.error_rate;
                let answer = is_known.then_some(is_match != is_inverted);
                labels.push(Label::pair(ids[left], ids[right], answer));
                match Labels::new(labels.clone()) {
                    Ok(labels) => analysis = analysis.with_labels(&labels, threshold)?,
                    // A page about two people can make true answers contradict each other.
                    Err(_) => drop(labels.pop()),
                }
            }
            scores.push(score(analysis.cut(threshold)));
        }
        Ok(scores)
    }

    fn select_pairs(
        &self,
        analysis: &Analysis,
        threshold: f64,
        random: &mut Random,
    ) -> Result<Vec<[usize; 2]>> {
        Ok(match self.strategy {
            QueryStrategy::Ranked { batch_size } => analysis
                .questions(threshold, batch_size)?
                .iter()
                .map(|question| question.pages.map(|page| page.index()))
                .collect(),
            QueryStrategy::Random => {
                let mut pages = (0..analysis.collection().pages.len()).collect_vec();
                random.shuffle(&mut pages);
                pages.first_chunk().copied().into_iter().collect()
            }
        })
    }
}
