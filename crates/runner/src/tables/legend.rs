//! A figure's title, and the colour and marker that stand for each series.

use anyhow::Result;
use itertools::Itertools;
use plotters::coord::Shift;
use plotters::prelude::*;

use super::figure::Figure;
use crate::escape::printable;

pub const FONT: &str = "sans-serif";
pub const WIDTH: u32 = 820;
/// Okabe and Ito's palette, which stays distinct under colour blindness.
const COLOURS: [RGBColor; 8] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(213, 94, 0),
    RGBColor(204, 121, 167),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
    RGBColor(200, 190, 40),
];
/// Outlines, in pixels from the centre. Solid and hollow, they tell ten series apart in grey.
const SHAPES: [&[(i32, i32)]; 5] = [
    &[(-2, -4), (2, -4), (4, -2), (4, 2), (2, 4), (-2, 4), (-4, 2), (-4, -2)],
    &[(0, -5), (5, 4), (-5, 4)],
    &[(-4, -4), (4, -4), (4, 4), (-4, 4)],
    &[(0, -5), (5, 0), (0, 5), (-5, 0)],
    &[(0, 5), (5, -4), (-5, -4)],
];
const LINE_HEIGHT: i32 = 20;
const TITLE_HEIGHT: i32 = 24;
/// How many characters fit across the figure, with room for wide letters.
const TITLE_CHARACTERS: usize = 80;
const LABEL_CHARACTERS: usize = 100;

pub type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

pub fn colour(series: usize) -> RGBColor {
    COLOURS[series % COLOURS.len()]
}

pub fn draw_marker(area: &Area, series: usize, (x, y): (i32, i32)) -> Result<()> {
    let shape = SHAPES[series % SHAPES.len()];
    let outline = shape.iter().chain(&shape[..1]).map(|(dx, dy)| (x + dx, y + dy)).collect_vec();
    let is_hollow = series / SHAPES.len() % 2 == 1;
    area.draw(&Polygon::new(outline.clone(), if is_hollow { WHITE } else { colour(series) }))?;
    Ok(area.draw(&PathElement::new(outline, colour(series)))?)
}

/// Long titles and labels are wrapped, and labels stand side by side only if all are short.
pub struct Legend {
    title: Vec<String>,
    /// Each with its top left corner.
    labels: Vec<((i32, i32), Vec<String>)>,
    pub height: u32,
}

impl Legend {
    pub fn of(figure: &Figure) -> Self {
        let wrap = |text: &str, width: usize| {
            textwrap::wrap(&printable(text), width).into_iter().map(String::from).collect_vec()
        };
        let title = wrap(&figure.title, TITLE_CHARACTERS);
        let widths =
            figure.series.iter().map(|series| textwrap::core::display_width(&series.label));
        let columns = (LABEL_CHARACTERS / (widths.max().unwrap_or(0) + 7)).clamp(1, 4);
        let mut top = 18 + TITLE_HEIGHT * title.len() as i32;
        let mut labels = Vec::new();
        for row in figure.series.chunks(columns) {
            let mut lines = 1;
            for (series, column) in row.iter().zip(0..) {
                let label = wrap(&series.label, LABEL_CHARACTERS);
                lines = lines.max(label.len() as i32);
                labels.push(((20 + column * (WIDTH as i32 - 40) / columns as i32, top), label));
            }
            top += lines * LINE_HEIGHT;
        }
        Self { title, labels, height: top as u32 }
    }

    pub fn draw(&self, area: &Area) -> Result<()> {
        for (line, at) in self.title.iter().zip(0..) {
            area.draw(&Text::new(line.as_str(), (20, 12 + at * TITLE_HEIGHT), (FONT, 21)))?;
        }
        for (series, &((x, y), ref lines)) in self.labels.iter().enumerate() {
            area.draw(&PathElement::new(
                [(x, y + 6), (x + 24, y + 6)],
                colour(series).stroke_width(2),
            ))?;
            draw_marker(area, series, (x + 12, y + 6))?;
            for (line, at) in lines.iter().zip(0..) {
                area.draw(&Text::new(line.as_str(), (x + 32, y + at * LINE_HEIGHT), (FONT, 16)))?;
            }
        }
        Ok(())
    }
}
