//! The thresholds at which the slider stops.

use itertools::Itertools;

use crate::block::ClusteredBlock;

/// Multiples of the odds of the block's threshold, since each method has its own scale. Hand-set.
const ODDS_FACTORS: [f64; 5] = [1.4, 2.0, 4.0, 8.0, 16.0];

/// Ascending thresholds in [0, 1], the block's own among them, each with more people than the last.
/// A method's last step can give fewer people at a higher threshold; such a stop is omitted.
pub fn select_stops(block: &ClusteredBlock) -> Vec<f64> {
    let default = block.threshold;
    let odds = if 0.0 < default && default < 1.0 { default / (1.0 - default) } else { 1.0 };
    let to_threshold = |odds: f64| {
        let exact = odds / (1.0 + odds);
        let scale = if (0.1..0.9).contains(&exact) { 100.0 } else { 1000.0 };
        (exact * scale).round() / scale
    };
    let scaled_odds = ODDS_FACTORS.into_iter().flat_map(|factor| [odds / factor, odds * factor]);
    let candidates = scaled_odds.chain([odds]).map(to_threshold).chain([0.0, 1.0]);
    let (lower, higher): (Vec<_>, Vec<_>) =
        candidates.sorted_by(f64::total_cmp).partition(|&stop| stop < default);

    let count_people = |threshold| block.get_analysis(threshold).cut(threshold).clusters().len();
    let (mut min_count, mut max_count) = (count_people(default), count_people(default));
    let mut stops = vec![default];
    for stop in lower.into_iter().rev() {
        let count = count_people(stop);
        if count < min_count {
            stops.push(stop);
            min_count = count;
        }
    }
    stops.reverse();
    for stop in higher {
        let count = count_people(stop);
        if count > max_count {
            stops.push(stop);
            max_count = count;
        }
    }
    stops
}
