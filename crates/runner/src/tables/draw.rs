//! Draws a figure as SVG.

use anyhow::Result;
use itertools::Itertools;
use plotters::coord::types::RangedCoordf64;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::figure::{Figure, Kind, MAX_MARKERS_PER_LINE, Reference};
use super::legend::{Area, FONT, Legend, WIDTH, colour, draw_marker};
use crate::escape::printable;

const BAR_PIXELS: usize = 11;
/// A longer name of a category is wrapped.
const CATEGORY_CHARACTERS: usize = 40;

type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

pub fn svg(figure: &Figure) -> Result<String> {
    let legend = Legend::of(figure);
    let categories = figure.categories.iter().map(|category| {
        textwrap::fill(&printable(category), CATEGORY_CHARACTERS)
            .lines()
            .map(String::from)
            .collect_vec()
    });
    let categories = categories.collect_vec();
    let lines = categories.iter().map(Vec::len).max().unwrap_or(0);
    let band = (BAR_PIXELS * figure.series.len()).max(15 * lines) * 4 / 3;
    let height = if figure.kind == Kind::Bar { 80 + band * categories.len() } else { 420 };
    let mut svg = String::new();
    {
        let size = (WIDTH, legend.height + height as u32);
        let whole = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        whole.fill(&WHITE)?;
        legend.draw(&whole)?;
        let (_, below) = whole.split_vertically(legend.height);
        let mut builder = ChartBuilder::on(&below);
        builder.margin(16).x_label_area_size(46);
        if figure.kind == Kind::Bar {
            let longest =
                categories.iter().flatten().map(|line| textwrap::core::display_width(line));
            builder.y_label_area_size(40 + 7 * longest.max().unwrap_or(0) as u32);
            let rows = -(categories.len() as f64)..0.0;
            let chart = builder.build_cartesian_2d(0.0..figure.y_range().end, rows)?;
            draw_bars(figure, &categories, chart, &whole)?;
        } else {
            let chart = builder
                .y_label_area_size(64)
                .build_cartesian_2d(figure.x_range(), figure.y_range())?;
            draw_points(figure, chart, &whole)?;
        }
        whole.present()?;
    }
    Ok(svg)
}

fn draw_points(figure: &Figure, mut chart: Chart, whole: &Area) -> Result<()> {
    let distinct = figure.points().map(|point| point.x).sorted_by(f64::total_cmp).dedup().count();
    (chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.1))
        .label_style((FONT, 16)))
    .x_labels((distinct + 1).clamp(3, 11))
    .x_label_formatter(&tick)
    .y_label_formatter(&tick)
    .x_desc(printable(&figure.x_label))
    .y_desc(printable(&figure.y_label))
    .draw()?;
    if figure.diagonal {
        chart.draw_series(LineSeries::new([(0.0, 0.0), (1.0, 1.0)], BLACK.mix(0.4)))?;
    }
    for Reference { x, y, label } in &figure.references {
        draw_reference(&chart, whole, *x, *y, label)?;
    }
    for (at, series) in figure.series.iter().enumerate() {
        let mut step = 1;
        if figure.kind == Kind::Line {
            let line = series.points.iter().map(|point| (point.x, point.y));
            chart.draw_series(LineSeries::new(line, colour(at).stroke_width(2)))?;
            step = series.points.len().div_ceil(MAX_MARKERS_PER_LINE).max(1);
        }
        // Each series marks other points, so that intervals do not hide each other.
        for point in series.points.iter().skip(at % step).step_by(step) {
            if let Some(ends) = point.interval() {
                let ends = ends.map(|y| chart.backend_coord(&(point.x, y)));
                whole.draw(&PathElement::new(ends, colour(at)))?;
            }
            draw_marker(whole, at, chart.backend_coord(&(point.x, point.y)))?;
        }
    }
    Ok(())
}

fn draw_bars(
    figure: &Figure,
    categories: &[Vec<String>],
    mut chart: Chart,
    whole: &Area,
) -> Result<()> {
    (chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.1))
        .label_style((FONT, 16)))
    .disable_y_mesh()
    .y_labels(0)
    .x_label_formatter(&tick)
    .x_desc(printable(&figure.y_label))
    .y_desc(printable(&figure.x_label))
    .draw()?;
    let thickness = 0.75 / figure.series.len() as f64;
    for (at, series) in figure.series.iter().enumerate() {
        for point in &series.points {
            let top = -point.x - 0.125 - thickness * at as f64;
            let pixel = |value: f64| chart.backend_coord(&(value.max(0.0), top - thickness / 2.0));
            let corners =
                [(0.0, top), (point.y, top - thickness)].map(|corner| chart.backend_coord(&corner));
            whole.draw(&Rectangle::new(corners, colour(at).mix(0.6).filled()))?;
            if let Some(ends) = point.interval() {
                whole.draw(&PathElement::new(ends.map(pixel), BLACK))?;
            }
            draw_marker(whole, at, pixel(point.y))?;
        }
    }
    for Reference { y, label, .. } in &figure.references {
        draw_reference(&chart, whole, *y, None, label)?;
    }
    let style = TextStyle::from((FONT, 15)).pos(Pos::new(HPos::Right, VPos::Center));
    for (lines, at) in categories.iter().zip(0..) {
        let (x, middle) = chart.backend_coord(&(0.0, -0.5 - f64::from(at)));
        for (line, below) in lines.iter().zip(0..) {
            let y = middle + 15 * below - 15 * (lines.len() as i32 - 1) / 2;
            whole.draw(&Text::new(line.as_str(), (x - 6, y), &style))?;
        }
    }
    Ok(())
}

/// A dashed line at `across` on the horizontal axis, or at `up` on the vertical one.
fn draw_reference(
    chart: &Chart,
    whole: &Area,
    across: Option<f64>,
    up: Option<f64>,
    label: &str,
) -> Result<()> {
    let (xs, ys) = (chart.x_range(), chart.y_range());
    let ends = [(xs.start, ys.start), (xs.end, ys.end)]
        .map(|(x, y)| chart.backend_coord(&(across.unwrap_or(x), up.unwrap_or(y))));
    whole.draw(&DashedPathElement::new(ends, 6, 4, BLACK.mix(0.7)))?;
    let style = TextStyle::from((FONT, 15)).pos(Pos::new(HPos::Right, VPos::Bottom));
    Ok(whole.draw(&Text::new(printable(label), (ends[1].0, ends[1].1 - 2), style))?)
}

/// Without the noise of binary fractions. Adding 0 turns -0 into 0.
fn tick(value: &f64) -> String {
    ((value * 1e6).round() / 1e6 + 0.0).to_string()
}
