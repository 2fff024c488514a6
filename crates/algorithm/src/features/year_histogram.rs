//! A histogram of the years in a page, which says when its events took place.

use namesakes_core::Page;

use super::term_counter::Occurrence;
use super::text::slice;
use super::token::Shape;
use super::year::parse_year;
use crate::simd::dot;

pub const PERIOD_COUNT: usize = 16;
/// Where each period ends. Recent ones are shorter, since more is written about them, but none is
/// so short as to cut one career in the news in pieces.
const PERIODS: [u16; PERIOD_COUNT] = [
    1300, 1500, 1620, 1700, 1760, 1800, 1830, 1860, 1885, 1905, 1925, 1945, 1962, 1980, 1998, 2100,
];
/// How much a year counts in its own period, and in those one and two away.
const SPREAD: [f32; 3] = [1.0, 0.6, 0.2];
/// What a year counts for far from the name, beside the 1 that it gains next to it.
const FAR: f32 = 0.02;

#[derive(Clone, Copy, Default)]
pub struct YearHistogram {
    /// A unit vector, or all zeros for a page without years.
    pub(super) periods: [f32; PERIOD_COUNT],
    /// The mean of the years' periods.
    centre: f32,
    /// How many years the page gives, each by its proximity to the name.
    pub weight: f32,
}

impl YearHistogram {
    pub fn new(page: &Page, text: &[Occurrence]) -> Self {
        let mut histogram = Self::default();
        for word in text.iter().filter(|word| word.token.shape == Shape::Digit) {
            let Some(period) = find_period(slice(page, word.token.span())) else { continue };
            let weight = FAR + f32::from(word.proximity.paragraph) / 255.0;
            for (other, sum) in histogram.periods.iter_mut().enumerate() {
                *sum += weight * SPREAD.get(other.abs_diff(period)).unwrap_or(&0.0);
            }
            histogram.centre += weight * period as f32;
            histogram.weight += weight;
        }
        let length = histogram.compute_cosine(&histogram).sqrt().max(f32::MIN_POSITIVE);
        histogram.periods = histogram.periods.map(|sum| sum / length);
        histogram.centre /= histogram.weight.max(FAR);
        histogram
    }

    /// A cosine.
    #[inline(always)]
    pub fn compute_cosine(&self, other: &Self) -> f32 {
        dot(&self.periods, &other.periods)
    }

    /// In periods, or 0 unless both pages give a year.
    #[inline(always)]
    pub fn compute_distance(&self, other: &Self) -> f32 {
        f32::from((self.weight > 0.0) & (other.weight > 0.0)) * (self.centre - other.centre).abs()
    }
}

/// That of a year or a decade, such as "1965" or "1960s".
fn find_period(word: &str) -> Option<usize> {
    // Round numbers are mostly amounts.
    let is_date = |year: &u16| !year.is_multiple_of(100) || *year >= 1900;
    let year = parse_year(word.trim_end_matches('s')).filter(is_date)?;
    PERIODS.iter().position(|&end| year < end)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{extract_block, pages};

    #[test]
    fn years_and_decades_count_but_not_amounts() {
        assert_eq!(["1965", "1960s", "2000"].map(find_period), [Some(13), Some(12), Some(15)]);
        assert_eq!(["1500", "965", "2500", "1965th"].map(find_period), [None; 4]);
    }

    #[test]
    fn pages_of_one_lifetime_are_alike() {
        let texts =
            ["Jim Clark won in 1963", "Jim Clark died in 1968", "Jim Clark, 1705", "Jim Clark"];
        let histograms: Vec<_> =
            extract_block(&pages(texts)).pages.iter().map(|page| page.statistics.years).collect();
        let cosines =
            [1, 2, 3].map(|other| histograms[0].compute_cosine(&histograms[other]).round());
        assert_eq!(cosines, [1.0, 0.0, 0.0]);
        assert_eq!(
            [1, 2, 3].map(|other| histograms[0].compute_distance(&histograms[other]).round()),
            [0.0, 9.0, 0.0]
        );
    }
}
