use std::ops::Range;

use super::words::{Gap, Word};

/// How far each word is from the nearest of `spans`, where crossing each gap has a `cost`.
pub fn distances(
    words: &[Word],
    spans: impl Iterator<Item = Range<usize>>,
    cost: impl Fn(Gap) -> u32,
) -> Vec<u32> {
    let costs: Vec<u32> = words.iter().map(|word| cost(word.gap)).collect();
    distances_by(&costs, spans)
}

/// [`distances`], given the cost of the gap before each word.
pub fn distances_by(costs: &[u32], spans: impl Iterator<Item = Range<usize>>) -> Vec<u32> {
    let mut distances = vec![u32::MAX; costs.len()];
    for span in spans {
        distances[span].fill(0);
    }
    for at in 1..costs.len() {
        distances[at] = distances[at].min(distances[at - 1].saturating_add(costs[at]));
    }
    for at in (1..costs.len()).rev() {
        distances[at - 1] = distances[at - 1].min(distances[at].saturating_add(costs[at]));
    }
    distances
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearer_span_counts() {
        let spans = [1..2, 5..6].into_iter();
        assert_eq!(distances_by(&[9, 1, 1, 4, 1, 1], spans), [1, 0, 1, 2, 1, 0]);
    }
}
