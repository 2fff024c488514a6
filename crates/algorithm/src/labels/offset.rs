//! Recalibrates a block's merges by its answers, since the method may merge too much or too little
//! on the block as a whole. This changes which questions are asked, and never the clusters.

use namesakes_core::NodeIndex;

use crate::linkage::merge::Merge;
use crate::linkage::union_find::UnionFind;

/// The prior variance of the offset, in log-odds. On the development corpora, 0.3 and 1 gain about
/// as much.
const PRIOR_VARIANCE: f64 = 0.3;
/// Far more than the fit needs to converge.
const ITERATION_COUNT: usize = 20;

/// Whether two pages are about one person.
#[derive(Clone, Copy)]
pub struct Answer {
    pub ends: [NodeIndex; 2],
    pub same: bool,
}

/// Fits a factor on the odds of the method's `merges` by logistic regression. Each answer is the
/// outcome of the merge that first joins its two pages.
pub fn fit_odds_factor(node_count: usize, merges: &[Merge], answers: &[Answer]) -> f64 {
    let (mut sets, mut pending, mut outcomes) =
        (UnionFind::new(node_count), answers.to_vec(), Vec::new());
    for merge in merges {
        sets.union(merge.ends.map(NodeIndex::from));
        let is_joined =
            |answer: &mut Answer| sets.find(answer.ends[0]) == sets.find(answer.ends[1]);
        let joined = pending.extract_if(.., is_joined);
        outcomes.extend(joined.map(|answer| (merge.height.min(1.0), answer.same)));
    }
    // No answer adds more than a quarter to the curvature, so these steps never overshoot.
    let curvature = outcomes.len() as f64 / 4.0 + 1.0 / PRIOR_VARIANCE;
    let mut offset = 0.0;
    for _ in 0..ITERATION_COUNT {
        let compute_residual =
            |&(height, same): &(f64, bool)| f64::from(same) - scale_odds(height, libm::exp(offset));
        let gradient = outcomes.iter().map(compute_residual).sum::<f64>() - offset / PRIOR_VARIANCE;
        offset += gradient / curvature;
    }
    libm::exp(offset)
}

/// Multiplies the odds of each merge by `factor`, and keeps it on its side of `threshold`.
pub fn recalibrate_merges(merges: &mut [Merge<NodeIndex>], factor: f64, threshold: f64) {
    for Merge { height, .. } in merges.iter_mut().filter(|merge| (0.0..1.0).contains(&merge.height))
    {
        let scaled = scale_odds(*height, factor);
        *height = if *height >= threshold {
            scaled.max(threshold)
        } else {
            scaled.min(threshold.next_down())
        };
    }
}

fn scale_odds(probability: f64, factor: f64) -> f64 {
    probability * factor / (probability * factor + (1.0 - probability))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn raises_the_odds_after_a_yes_and_lowers_them_after_a_no() {
        let merges: [Merge; 2] =
            [[0, 1], [2, 3]].map(|ends| Merge { ends: ends.map(Into::into), height: 0.5 });
        let fit_factor = |outcomes: &[bool]| {
            let to_answer =
                |(merge, &same): (&Merge, _)| Answer { ends: merge.ends.map(Into::into), same };
            fit_odds_factor(4, &merges, &Vec::from_iter(merges.iter().zip(outcomes).map(to_answer)))
        };
        // To first order, the offset is 0.5 / (1 / 4 + 1 / 0.3) = 0.14.
        approx::assert_abs_diff_eq!(fit_factor(&[true]).ln(), 0.14, epsilon = 0.001);
        approx::assert_abs_diff_eq!(fit_factor(&[false]).ln(), -0.14, epsilon = 0.001);
        assert_eq!([fit_factor(&[]), fit_factor(&[true, false])], [1.0; 2]);
    }

    #[test]
    fn keeps_each_merge_on_its_side_of_the_threshold() {
        let mut merges = [0.5, 0.4, 0.25].map(|height| Merge { ends: [NodeIndex(0); 2], height });
        recalibrate_merges(&mut merges, 2.0, 0.5);
        assert_eq!(merges.map(|merge| merge.height), [2.0 / 3.0, 0.5_f64.next_down(), 0.4]);
    }
}
