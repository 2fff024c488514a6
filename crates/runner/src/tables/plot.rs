//! A `[[plot]]`: which numbers to draw.

use std::ops::Range;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use serde::Deserialize;

use super::figure::{Figure, Kind, Point, Reference, Series};
use super::frame::Frame;
use super::selection::{self, Filter, Frames};
use super::statistics::{margin, pearson};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plot {
    pub name: String,
    title: String,
    kind: Kind,
    #[serde(default = "selection::scores")]
    from: String,
    #[serde(default, rename = "where")]
    filter: Filter,
    x: String,
    y: Vec<String>,
    /// Columns whose values each get a series.
    #[serde(default)]
    series: Vec<String>,
    /// The column whose values each get a point, if not `x`.
    by: Option<String>,
    x_label: Option<String>,
    y_label: Option<String>,
    /// Whether to draw the line y = x.
    #[serde(default)]
    diagonal: bool,
    /// Whether to draw the 95% interval of each mean over names.
    #[serde(default)]
    intervals: bool,
    #[serde(default)]
    lines: Vec<Reference>,
}

impl Plot {
    /// `None` if there is nothing to draw. `get_label` gives the text for an id.
    pub fn build_figure(
        &self,
        frames: &Frames,
        get_label: impl Fn(&str) -> String,
    ) -> Result<Option<Figure>> {
        ensure!(!self.y.is_empty(), "a plot needs a column in `y`");
        for Reference { x, y, .. } in &self.lines {
            ensure!(
                x.xor(*y).is_some_and(f64::is_finite),
                "each of `lines` needs a number for either `x` or `y`"
            );
            ensure!(x.is_none() || self.kind != Kind::Bar, "the `lines` of a bar plot need `y`");
        }
        let frame = frames.select(&self.from, &self.filter)?;
        let categories = match self.kind {
            Kind::Bar => frame.texts(&self.x)?.into_iter().unique().map_into().collect(),
            _ => Vec::new(),
        };
        let mut series = Vec::new();
        for (key, rows) in frame.groups(&self.series)? {
            let groups = rows.groups(std::slice::from_ref(self.by.as_ref().unwrap_or(&self.x)))?;
            for (_, group) in &groups {
                frames.require_one_run(group, "add that to `series`, or pick one with `where`")?;
            }
            for y in &self.y {
                let points = self.points(&groups, y, &categories)?;
                let measure = (self.y.len() > 1 || key.is_empty()).then_some(y);
                let mut label = key.iter().chain(measure).map(|id| get_label(id)).join(", ")
                    + &rows.describe_caveats();
                let pairs = points.iter().map(|point| (point.x, point.y)).collect_vec();
                if let Some(r) = pearson(&pairs).filter(|_| self.kind == Kind::Scatter) {
                    label += &format!(" (r = {r:.3})");
                }
                if let Some(problem) = rows.problem() {
                    label += &format!(" (gaps: {problem})");
                }
                series.push(Series { label, points });
            }
        }
        if series.iter().all(|series| series.points.is_empty()) {
            return Ok(None);
        }
        let y_label = self
            .y_label
            .clone()
            .unwrap_or_else(|| self.y.iter().map(|id| get_label(id)).join(", "));
        let figure = Figure {
            title: self.title.clone(),
            kind: self.kind,
            x_label: self.x_label.clone().unwrap_or_else(|| get_label(&self.x)),
            y_label: y_label + if self.intervals { ", with 95% intervals" } else { "" },
            categories: categories.iter().map(|id| get_label(id)).collect(),
            series,
            diagonal: self.diagonal,
            references: self.lines.clone(),
        };
        // The search for ticks would never end.
        let is_finite = |range: Range<f64>| (range.end - range.start).is_finite();
        ensure!(
            is_finite(figure.x_range()) && is_finite(figure.y_range()),
            "the numbers are too far apart to draw; check `lines`, `x` and `y`"
        );
        Ok(Some(figure))
    }

    fn points(
        &self,
        groups: &[(Vec<String>, Frame)],
        y: &str,
        categories: &[String],
    ) -> Result<Vec<Point>> {
        let mut points = Vec::new();
        for (key, group) in groups.iter().filter(|(_, group)| group.problem().is_none()) {
            let mean = |column| {
                group.mean(column)?.with_context(|| {
                    format!("{column} is not a number in every row; narrow the plot with `where`")
                })
            };
            let category = categories.iter().position(|category| *category == key[0]);
            points.push(Point {
                x: category.map_or_else(|| mean(&self.x), |at| Ok(at as f64))?,
                y: mean(y)?,
                margin: if self.intervals { margin(&group.by_name(y)?) } else { None },
            });
        }
        points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
        points.dedup_by_key(|point| (point.x, point.y));
        Ok(points)
    }
}
