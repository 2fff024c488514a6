//! A figure for the pgfplots package, which sets it in the document's own fonts.

use itertools::Itertools;
use plotters::style::RGBColor;

use super::escape::escape_latex;
use crate::tables::figure::{Figure, Kind, MAX_MARKERS_PER_LINE, Point, Reference, Series};
use crate::tables::legend::colour;

/// Solid and then hollow, as in the SVG.
const MARKERS: [&str; 8] =
    ["*", "triangle*", "square*", "diamond*", "o", "triangle", "square", "diamond"];
/// The fraction of a category's band that its bars fill.
const BAR_FILL: f64 = 0.75;
const BAR_POINTS: usize = 7;
const MIN_BAND_POINTS: usize = 14;
/// Leaves room for the legend and the caption on a page of the article class.
const MAX_HEIGHT_POINTS: usize = 400;

pub fn render_plot(figure: &Figure, label: &str) -> String {
    let [x_label, y_label] = [&figure.x_label, &figure.y_label].map(|text| escape_latex(text));
    let is_bar = figure.kind == Kind::Bar;
    let (x_range, y_range, options) = if is_bar {
        let category_count = figure.categories.len();
        let band = (BAR_POINTS * figure.series.len()).max(MIN_BAND_POINTS);
        let options = format!(
            "width=0.55\\linewidth, height={}pt, xbar=0pt, bar width={:.4}, area legend, y dir=reverse, xmajorgrids,\n  \
             ytick={{{}}}, yticklabels={{{}}},\n  xlabel={{{y_label}}}",
            (band * category_count).clamp(2 * MIN_BAND_POINTS, MAX_HEIGHT_POINTS),
            BAR_FILL / figure.series.len() as f64,
            (0..category_count).join(","),
            figure
                .categories
                .iter()
                .map(|category| format!("{{{}}}", escape_latex(category)))
                .join(","),
        );
        (0.0..figure.y_range().end, -0.5..category_count as f64 - 0.5, options)
    } else {
        let options = format!(
            "width=0.8\\linewidth, height=0.5\\linewidth, grid=major,\n  xlabel={{{x_label}}}, ylabel={{{y_label}}}"
        );
        (figure.x_range(), figure.y_range(), options)
    };
    let [x_min, x_max, y_min, y_max] = [x_range.start, x_range.end, y_range.start, y_range.end];

    let mut body = figure
        .series
        .iter()
        .enumerate()
        .map(|(index, series)| render_series(figure.kind, index, series))
        .join("");
    if figure.diagonal {
        body += "\\draw[gray] (axis cs:0,0) -- (axis cs:1,1);\n";
    }
    for Reference { x, y, label } in &figure.references {
        let (x, y) = if is_bar { (y, x) } else { (x, y) };
        let (top, bottom) = if is_bar { (y_min, y_max) } else { (y_max, y_min) };
        let [start, end] = [(x_min, bottom), (x_max, top)].map(|(x_end, y_end)| {
            format!("(axis cs:{:.6},{:.6})", x.unwrap_or(x_end), y.unwrap_or(y_end))
        });
        body += &format!(
            "\\draw[dashed] {start} -- {end} node[below left] {{{}}};\n",
            escape_latex(label)
        );
    }
    let caption = escape_latex(&figure.title);
    format!(
        r"% Needs \usepackage{{pgfplots}} and \pgfplotsset{{compat=1.18}}.
\begin{{figure}}
\centering
\begin{{tikzpicture}}
\begin{{axis}}[
  scale only axis, font=\small, scaled ticks=false, tick label style={{/pgf/number format/fixed, /pgf/number format/precision=4}},
  xmin={x_min:.6}, xmax={x_max:.6}, ymin={y_min:.6}, ymax={y_max:.6},
  legend style={{at={{(0.5,1.02)}}, anchor=south, draw=none, column sep=0.5em}}, legend cell align=left, legend columns=2,
  {options}]
{body}\end{{axis}}
\end{{tikzpicture}}
\caption{{{caption}}}
\label{{fig:{label}}}
\end{{figure}}
"
    )
}

fn render_series(kind: Kind, index: usize, Series { label, points }: &Series) -> String {
    let RGBColor(red, green, blue) = colour(index);
    let color = format!("{{rgb,255:red,{red};green,{green};blue,{blue}}}");
    let marker = MARKERS[index % MARKERS.len()];
    let marker_step = points.len().div_ceil(MAX_MARKERS_PER_LINE).max(1);
    let (style, axis) = match kind {
        Kind::Line => {
            (format!("color={color}, thick, mark={marker}, mark repeat={marker_step}"), 'y')
        }
        Kind::Scatter => (format!("color={color}, only marks, mark={marker}"), 'y'),
        Kind::Bar => (format!("fill={color}, draw=black, very thin"), 'x'),
    };
    let render_point = |&Point { x, y, margin }: &Point| {
        let (x, y) = if kind == Kind::Bar { (y, x) } else { (x, y) };
        let error = margin.map(|margin| format!(" +- ({margin:.6},{margin:.6})"));
        format!("  ({x:.6},{y:.6}){}\n", error.unwrap_or_default())
    };
    // pgfplots drops an empty plot, which would shift the legend's entries.
    if points.is_empty() {
        return format!(
            "\\addlegendimage{{{style}}}\n\\addlegendentry{{{}}}\n",
            escape_latex(label)
        );
    }
    format!(
        "\\addplot[{style}, error bars/.cd, {axis} dir=both, {axis} explicit, error mark=none] coordinates {{\n{}}};\n\\addlegendentry{{{}}}\n",
        points.iter().map(render_point).join(""),
        escape_latex(label)
    )
}
