//! What a plot shows, ready to be drawn.

use std::ops::Range;

use itertools::{Itertools, chain};
use serde::Deserialize;

/// A line with more points gets a marker on only some.
pub const MAX_MARKERS_PER_LINE: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Line,
    Scatter,
    /// Horizontal, so that long labels can be read.
    Bar,
}

pub struct Point {
    /// For a bar, a position among the categories.
    pub x: f64,
    pub y: f64,
    /// Half the width of the interval around `y`.
    pub margin: Option<f64>,
}

pub struct Series {
    pub label: String,
    pub points: Vec<Point>,
}

/// A line across the plot, at a value of `x` or of `y`.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reference {
    pub x: Option<f64>,
    pub y: Option<f64>,
    #[serde(default)]
    pub label: String,
}

pub struct Figure {
    pub title: String,
    pub kind: Kind,
    pub x_label: String,
    pub y_label: String,
    pub categories: Vec<String>,
    pub series: Vec<Series>,
    pub diagonal: bool,
    pub references: Vec<Reference>,
}

impl Point {
    /// The ends of the interval.
    pub fn interval(&self) -> Option<[f64; 2]> {
        self.margin.map(|margin| [self.y - margin, self.y + margin])
    }
}

impl Figure {
    pub fn points(&self) -> impl Iterator<Item = &Point> {
        self.series.iter().flat_map(|series| &series.points)
    }

    pub fn x_range(&self) -> Range<f64> {
        let references = self.references.iter().filter_map(|line| line.x);
        self.range(self.points().map(|point| point.x).chain(references))
    }

    pub fn y_range(&self) -> Range<f64> {
        let values = self.points().flat_map(|point| point.interval().unwrap_or([point.y; 2]));
        self.range(values.chain(self.references.iter().filter_map(|line| line.y)))
    }

    /// All of `values`, with a little room at each end.
    fn range(&self, values: impl Iterator<Item = f64>) -> Range<f64> {
        let ends = self.diagonal.then_some([0.0, 1.0]).into_iter().flatten();
        let (low, high) = chain!(values, ends).minmax().into_option().unwrap_or_default();
        let room = if high > low { (high - low) * 0.04 } else { 0.05 };
        low - room..high + room
    }
}
