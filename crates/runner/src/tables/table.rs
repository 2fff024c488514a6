//! A finished table, as text, Markdown, CSV and HTML.

use std::fmt;

use anyhow::{Result, ensure};
use itertools::{Itertools, chain, izip};
use namesakes_input::guard_cell;
use textwrap::core::display_width;

use crate::delimited;
use crate::escape::{markdown, markup, printable};

pub const NOTHING: &str = "–";
const EMPTY_NOTE: &str = "No rows: the corpus is not installed, or `where` matches nothing.";
const BOLD_NOTE: &str = "Bold marks the best score among the methods on the same names.";

/// A cell of more bytes holds prose.
const MAX_NUMBER_BYTES: usize = 30;
const PARAGRAPH_WIDTH: usize = 100;

#[derive(Clone, Default)]
pub struct Table {
    pub title: String,
    /// The legend, which stays beside the table.
    pub note: String,
    pub header: Vec<Heading>,
    pub rows: Vec<Vec<Cell>>,
    /// How many columns name the row.
    pub keys: usize,
    /// Whether it holds only published figures.
    pub is_unmeasured: bool,
}

/// LaTeX and HTML set a group above its columns. Other formats have one header line.
#[derive(Clone)]
pub enum Heading {
    Plain(String),
    Grouped { group: String, text: String },
    Published(String),
}

#[derive(Clone)]
pub struct Cell {
    pub text: String,
    pub style: Style,
}

#[derive(Clone, Copy, Default)]
pub struct Style {
    /// Bold, in LaTeX and HTML.
    pub is_best: bool,
    /// A dagger, in every format but CSV.
    pub is_significant: bool,
}

impl From<&str> for Heading {
    fn from(text: &str) -> Self {
        Self::Plain(text.into())
    }
}

impl Heading {
    fn get_group(&self) -> Option<&str> {
        match self {
            Self::Plain(_) => None,
            Self::Grouped { group, .. } => Some(group),
            Self::Published(_) => Some("published"),
        }
    }

    pub fn get_text(&self) -> &str {
        let (Self::Plain(text) | Self::Grouped { text, .. } | Self::Published(text)) = self;
        text
    }
}

impl fmt::Display for Heading {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Plain(text) => write!(formatter, "{text}"),
            Self::Grouped { group, text } => write!(formatter, "{group} {text}"),
            Self::Published(text) => write!(formatter, "{text} (published)"),
        }
    }
}

impl Cell {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), style: Style::default() }
    }

    fn to_text(&self) -> String {
        printable(&self.text) + if self.style.is_significant { "†" } else { "" }
    }

    fn to_html(&self) -> String {
        let text = markup(&self.to_text());
        if self.style.is_best { format!("<b>{text}</b>") } else { text }
    }
}

/// Four, unless the file asks for others. Result tables hold six.
pub fn get_decimals(requested: Option<u8>) -> Result<usize> {
    let decimals = requested.unwrap_or(4);
    ensure!(decimals <= 6, "`decimals` must be in [0, 6], got {decimals}");
    Ok(decimals.into())
}

/// A mean of counts keeps at most one decimal.
pub fn format_mean_count(mean: f64) -> String {
    ((mean * 10.0).round() / 10.0).to_string()
}

pub fn wrap_paragraph(paragraph: &str) -> String {
    textwrap::fill(printable(paragraph).trim(), PARAGRAPH_WIDTH)
}

impl Table {
    /// A table without rows, whose columns are all left-aligned.
    pub fn from_header(header: &[&str]) -> Self {
        Self {
            header: header.iter().copied().map_into().collect(),
            keys: header.len(),
            ..Self::default()
        }
    }

    pub fn add_row(&mut self, cells: impl IntoIterator<Item = impl Into<String>>) {
        self.rows.push(cells.into_iter().map(Cell::new).collect());
    }

    /// The header and the rows, with each cell as `render` writes it.
    fn render_lines(&self, render: impl Fn(&Cell) -> String) -> Vec<Vec<String>> {
        let header = self.header.iter().map(|heading| Cell::new(heading.to_string())).collect_vec();
        chain!([&header], &self.rows).map(|line| line.iter().map(&render).collect()).collect()
    }

    /// Each run of columns with the same group, and its width. `None` if no column has a group.
    pub(super) fn list_column_groups(&self) -> Option<Vec<(Option<&str>, usize)>> {
        let groups = self.header.iter().map(Heading::get_group).dedup_with_count();
        let groups = groups.map(|(width, group)| (group, width)).collect_vec();
        groups.iter().any(|(group, _)| group.is_some()).then_some(groups)
    }

    /// For each column, `right` if it holds numbers, and `left` if it holds keys or prose.
    pub(super) fn list_alignments<T: Copy>(&self, left: T, right: T) -> Vec<T> {
        let is_left = |column: usize| {
            column < self.keys
                || self.rows.iter().any(|row| row[column].text.len() > MAX_NUMBER_BYTES)
        };
        (0..self.header.len()).map(|column| if is_left(column) { left } else { right }).collect()
    }

    fn get_note(&self) -> &str {
        if self.rows.is_empty() { EMPTY_NOTE } else { self.note.trim() }
    }

    /// The note for a format that has bold text.
    pub(super) fn get_styled_note(&self) -> String {
        let has_bold = self.rows.iter().flatten().any(|cell| cell.style.is_best);
        chain!([self.get_note()], has_bold.then_some(BOLD_NOTE)).join(" ").trim().into()
    }

    pub fn to_text(&self) -> String {
        let mut lines = self.render_lines(Cell::to_text);
        let get_width = |column: usize| lines.iter().map(|line| display_width(&line[column])).max();
        let widths = (0..self.header.len()).filter_map(get_width).collect_vec();
        lines.insert(1, widths.iter().map(|width| "-".repeat(*width)).collect());
        let are_left = self.list_alignments(true, false);
        let render_line = |line: &Vec<String>| {
            let mut padded = izip!(line, &widths, &are_left).map(|(cell, width, is_left)| {
                let padding = " ".repeat(width - display_width(cell));
                if *is_left { format!("{cell}{padding}") } else { padding + cell }
            });
            format!("{}\n", padded.join("  ").trim_end())
        };
        let render_prose =
            |text: &str| if text.is_empty() { String::new() } else { wrap_paragraph(text) + "\n" };
        render_prose(&self.title)
            + &lines.iter().map(render_line).join("")
            + &render_prose(self.get_note())
    }

    pub fn to_markdown(&self) -> String {
        let mut lines = self.render_lines(|cell| markdown(&cell.to_text()));
        lines.insert(1, self.list_alignments("---", "---:").into_iter().map_into().collect());
        let table = lines.iter().map(|line| format!("| {} |\n", line.join(" | "))).join("");
        match self.get_note() {
            "" => table,
            note => format!("{table}\n{}\n", markdown(note)),
        }
    }

    pub fn to_csv(&self) -> Result<String> {
        let guard = |Cell { text, .. }: &Cell| {
            if text.parse().is_ok_and(f64::is_finite) {
                text.clone()
            } else {
                guard_cell(text).into()
            }
        };
        Ok(delimited::write(b',', self.render_lines(guard)))
    }

    pub fn to_html(&self) -> String {
        let classes = self.list_alignments(" class=l", "");
        let render_line = |tag: &str, cells: Vec<String>| {
            let mut cells =
                cells.iter().zip(&classes).map(|(cell, class)| format!("<{tag}{class}>{cell}"));
            format!("<tr>{}\n", cells.join(""))
        };
        let render_group = |(group, width): (Option<&str>, usize)| {
            format!("<th colspan={width}>{}", markup(group.unwrap_or_default()))
        };
        let groups = self.list_column_groups().map(|groups| {
            format!("<tr class=groups>{}\n", groups.into_iter().map(render_group).join(""))
        });
        let headings = self.header.iter().map(|heading| markup(heading.get_text())).collect();
        let head = groups.unwrap_or_default() + &render_line("th", headings);
        let body = self
            .rows
            .iter()
            .map(|row| render_line("td", row.iter().map(Cell::to_html).collect()))
            .join("");
        let [title, note] = [&self.title, &self.get_styled_note()].map(|text| markup(text));
        let column_count = self.header.len();
        format!(
            "<h2>{title}</h2>\n<p class=key>{note}</p>\n<div class=table tabindex=0>\
             <table style=\"--columns: {column_count}\">\n<thead>{head}<tbody>\n{body}</table></div>\n"
        )
    }
}
