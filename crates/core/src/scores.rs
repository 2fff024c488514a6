use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::{Clustering, Measure, bcubed};

/// How well an output for one name agrees with its key, by the rules of the WePS-2 scorer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scores {
    /// Pages in the key.
    pub pages: usize,
    /// Pages in the key that the output lacks. They are scored as one more cluster.
    pub missing: usize,
    /// People in the key.
    pub people: usize,
    /// Clusters that hold a page of the key.
    pub clusters: usize,
    /// People who have the most pages in at least one cluster.
    pub detected: usize,
    /// Also the disambiguation accuracy of Bollegala, Matsuo and Ishizuka (their eq. 9).
    pub purity: f64,
    /// Purity with the key and the output swapped.
    pub inverse_purity: f64,
    /// Extended B-cubed precision.
    pub bcubed_precision: f64,
    /// Extended B-cubed recall.
    pub bcubed_recall: f64,
    /// The share of the output's pairs that the key has too; 1 if it has none.
    pub pairwise_precision: f64,
    /// The share of the key's pairs that the output has too; 1 if it has none.
    pub pairwise_recall: f64,
}

impl Scores {
    /// Scores `output`, leaving out the pages that `key` lacks. An empty key scores 0.
    pub fn of(key: &Clustering, output: &Clustering) -> Self {
        let people = key.memberships(key.page_bound());
        let is_judged = |page: &usize| people.get(*page).is_some_and(|people| !people.is_empty());
        let placed = output.memberships(people.len());
        let judged = || (0..people.len()).filter(is_judged);
        let missing: Vec<usize> = judged().filter(|&page| placed[page].is_empty()).collect();
        let kept = output.clusters().iter().map(|c| c.iter().copied().filter(is_judged).collect());
        let output = Clustering::new(kept.chain([missing.clone()]));

        let majorities = output.best_matches(key);
        let detected: BTreeSet<_> = majorities.iter().flatten().map(|(person, _)| person).collect();
        let (precision, recall) =
            (bcubed::precision(key, &output), bcubed::precision(&output, key));
        Self {
            pages: judged().count(),
            missing: missing.len(),
            people: key.clusters().len(),
            clusters: output.clusters().len(),
            detected: detected.len(),
            purity: purity(&output, &majorities),
            inverse_purity: purity(key, &key.best_matches(&output)),
            bcubed_precision: precision.bcubed,
            bcubed_recall: recall.bcubed,
            pairwise_precision: precision.pairwise,
            pairwise_recall: recall.pairwise,
        }
    }

    /// The harmonic mean of B-cubed precision and recall.
    pub fn bcubed_f(&self) -> f64 {
        f_measure(0.5, self.bcubed_precision, self.bcubed_recall)
    }

    /// The value of one measure.
    pub fn get(&self, measure: Measure) -> f64 {
        match measure {
            Measure::BcubedPrecision => self.bcubed_precision,
            Measure::BcubedRecall => self.bcubed_recall,
            Measure::BcubedF => self.bcubed_f(),
            Measure::BcubedF02 => f_measure(0.2, self.bcubed_precision, self.bcubed_recall),
            Measure::Purity | Measure::Accuracy => self.purity,
            Measure::InversePurity => self.inverse_purity,
            Measure::PurityF => f_measure(0.5, self.purity, self.inverse_purity),
            Measure::PurityF02 => f_measure(0.2, self.purity, self.inverse_purity),
            Measure::PairwisePrecision => self.pairwise_precision,
            Measure::PairwiseRecall => self.pairwise_recall,
            Measure::PairwiseF => f_measure(0.5, self.pairwise_precision, self.pairwise_recall),
        }
    }

    /// The counts, each with what tables call it.
    pub fn counts(&self) -> [(&'static str, usize); 5] {
        [
            ("pages", self.pages),
            ("missing", self.missing),
            ("people", self.people),
            ("clusters", self.clusters),
            ("detected", self.detected),
        ]
    }
}

/// Van Rijsbergen's F, where `alpha` is the weight of precision. It is 0 if either side is.
pub fn f_measure(alpha: f64, precision: f64, recall: f64) -> f64 {
    if precision == 0.0 || recall == 0.0 {
        return 0.0;
    }
    1.0 / (alpha / precision + (1.0 - alpha) / recall)
}

/// The share of the key's pages that fall on the right side when the person with the most pages is
/// set against the rest, and the cluster that has most of that person's pages stands for them.
pub fn two_way_accuracy(key: &Clustering, output: &Clustering) -> f64 {
    let keyed = key.pages();
    let people = key.clusters().iter().zip(key.best_matches(output));
    let Some((pages, best)) = people.min_by_key(|(pages, _)| Reverse(pages.len())) else {
        return 0.0;
    };
    let (claimed, right) = best.map_or((0, 0), |(cluster, shared)| {
        let is_keyed = |page: &&usize| keyed.binary_search(page).is_ok();
        (output.clusters()[cluster].iter().filter(is_keyed).count(), shared)
    });
    1.0 - (pages.len() + claimed - 2 * right) as f64 / keyed.len() as f64
}

fn purity(clustering: &Clustering, best_matches: &[Option<(usize, usize)>]) -> f64 {
    let agreeing: usize = best_matches.iter().flatten().map(|(_, shared)| shared).sum();
    let all: usize = clustering.clusters().iter().map(Vec::len).sum();
    agreeing as f64 / all.max(1) as f64
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;

    use super::*;

    fn labels(labels: &str) -> Clustering {
        Clustering::from_pairs(labels.chars().enumerate().filter(|&(_, label)| label != '-'))
    }

    #[test]
    fn five_pages_by_hand() {
        let scores = Scores::of(&labels("aaabb"), &labels("xxyyy"));
        assert_abs_diff_eq!(scores.purity, 4.0 / 5.0);
        assert_abs_diff_eq!(scores.inverse_purity, 4.0 / 5.0);
        assert_abs_diff_eq!(scores.bcubed_precision, (2.0 + 5.0 / 3.0) / 5.0, epsilon = 1e-12);
        assert_eq!((scores.pairwise_precision, scores.pairwise_recall), (2.0 / 4.0, 2.0 / 4.0));
        assert_eq!((scores.clusters, scores.detected), (2, 2));
    }

    #[test]
    fn all_in_one_is_the_majority_baseline() {
        let scores = Scores::of(&labels("aaab"), &labels("xxxx"));
        assert_eq!((scores.purity, scores.inverse_purity, scores.detected), (0.75, 1.0, 1));
        assert_eq!((scores.bcubed_precision, scores.bcubed_recall), (0.625, 1.0));
        assert_abs_diff_eq!(scores.get(Measure::PurityF02), 1.0 / (0.2 / 0.75 + 0.8));
    }

    #[test]
    fn discarded_pages_are_removed_and_missing_pages_form_one_cluster() {
        let scores = Scores::of(&labels("aa-bb"), &labels("xxx--y"));
        assert_eq!((scores.pages, scores.missing, scores.clusters), (4, 2, 2));
        assert_eq!(Measure::ALL.map(|measure| scores.get(measure)), Measure::ALL.map(|_| 1.0));
    }

    #[test]
    fn a_tied_majority_goes_to_the_person_with_the_first_page() {
        assert_eq!(Scores::of(&labels("aba"), &labels("xxy")).detected, 1);
        assert_eq!(Scores::of(&labels("abb"), &labels("xxy")).detected, 2);
    }

    #[test]
    fn two_way_accuracy_counts_both_kinds_of_mistake() {
        assert_abs_diff_eq!(two_way_accuracy(&labels("aaabc-"), &labels("xxyxzx")), 0.6);
    }

    #[test]
    fn an_empty_key_scores_zero() {
        let scores = Scores::of(&labels("--"), &labels("xy"));
        assert_eq!(Measure::ALL.map(|measure| scores.get(measure)), Measure::ALL.map(|_| 0.0));
    }
}
