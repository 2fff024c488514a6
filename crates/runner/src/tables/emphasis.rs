//! Which cells are the best, and which differ significantly from a reference.

use anyhow::{Context, Result};
use itertools::Itertools;

use super::frame::Frame;
use super::statistics::{SIGNIFICANT, Test, holm};
use super::table::Style;

/// How the cells of a table are judged.
pub struct Judge<'a> {
    pub decimals: usize,
    pub bold: bool,
    /// The method that the others are tested against.
    pub against: Option<&'a str>,
    pub test: Test,
}

impl Judge<'_> {
    /// A style for each of `rivals`, which are runs on the same names.
    pub fn styles(&self, rivals: &[&Frame], score: &str) -> Result<Vec<Style>> {
        let mut shown = Vec::new();
        for rival in rivals {
            // A figure in sample wins nothing, and figures that look alike tie.
            let is_fair = rival.problem().is_none() && !rival.is_in_sample();
            let mean = if is_fair { rival.mean(score)? } else { None };
            shown.push(
                mean.and_then(|mean| format!("{mean:.*}", self.decimals).parse::<f64>().ok()),
            );
        }
        let is_contest = self.bold && shown.iter().flatten().count() > 1;
        let best = shown.iter().flatten().copied().reduce(f64::max).filter(|_| is_contest);
        let style = |mean: &Option<f64>| Style {
            is_best: best.is_some() && *mean == best,
            is_significant: false,
        };
        let mut styles = shown.iter().map(style).collect_vec();

        let Some(reference) = self.reference(rivals)?.filter(|&at| shown[at].is_some()) else {
            return Ok(styles);
        };
        let (mut tested, mut ps) = (Vec::new(), Vec::new());
        for at in (0..rivals.len()).filter(|&at| at != reference && shown[at].is_some()) {
            if let Some(p) = self.test.p(&rivals[at].differences(rivals[reference], score)?) {
                tested.push(at);
                ps.push(p);
            }
        }
        for (at, p) in tested.into_iter().zip(holm(&ps)) {
            styles[at].is_significant = p < SIGNIFICANT;
        }
        Ok(styles)
    }

    fn reference(&self, rivals: &[&Frame]) -> Result<Option<usize>> {
        let Some(against) = self.against else { return Ok(None) };
        let is_reference =
            |rival: &&Frame| rival.texts("method").is_ok_and(|methods| methods[0] == against);
        let found = rivals.iter().positions(is_reference).at_most_one().ok();
        found.with_context(|| format!("{against} has several settings; pick one with `where`"))
    }

    /// The key to the marks.
    pub fn key(&self) -> Option<String> {
        let (against, test) = (self.against?, self.test.name());
        Some(format!(
            "† differs from {against} at p < {SIGNIFICANT}, by {test} over names with Holm's correction."
        ))
    }
}
