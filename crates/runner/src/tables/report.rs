//! All the tables and plots of one experiment.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use itertools::{Itertools, chain};
use toml::Spanned;

use super::comparison::Comparison;
use super::display_names::DisplayNames;
use super::figure::Figure;
use super::gate::Gate;
use super::pivot::Pivot;
use super::plot::Plot;
use super::selection::Frames;
use super::table::{Table, wrap_paragraph};
use super::{draw, index, latex};
use crate::escape::{markdown, markup, printable};
use crate::settings::Document;

/// File names and their content.
pub type Files = BTreeMap<String, String>;

/// What an experiment file says about showing its results.
pub struct Layout {
    pub document: Document,
    pub title: String,
    pub note: String,
    pub tables: Vec<Spanned<Pivot>>,
    pub comparisons: Vec<Spanned<Comparison>>,
    pub plots: Vec<Spanned<Plot>>,
    pub gates: Vec<Spanned<Gate>>,
    pub display_names: DisplayNames,
}

#[derive(Default)]
pub struct Report {
    pub files: Files,
    /// The tables, for the terminal.
    pub text: String,
    /// The tables that have rows, by name.
    pub tables: Vec<(String, Table)>,
}

/// A table or plot, with where its definition starts in the file.
struct Item {
    start: usize,
    name: String,
    content: Content,
}

enum Content {
    Table(Table),
    Plot {
        figure: Figure,
        latex_figure: Figure,
    },
    /// A plot with nothing to draw.
    Empty,
}

impl Layout {
    /// `README.md` and `index.html` with everything, and for each table or plot `NAME.md`, `.csv`
    /// and `.tex`, or `.svg` and `.tikz`. `source_files` are the files that they are built from.
    pub fn build(
        &self,
        frames: &Frames,
        not_installed: &[String],
        source_files: &[String],
    ) -> Result<Report> {
        let items = self.items(frames)?;
        let mut files = Files::new();
        for Item { start, name, content } in &items {
            let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
            let mut is_free = !name.is_empty() && name.chars().all(is_plain) && name != "readme";
            for (extension, content) in content.render_files(name, &self.display_names)? {
                let file = format!("{name}.{extension}");
                is_free &= !source_files.contains(&file) && files.insert(file, content).is_none();
            }
            let rule = "must be new, and of lower-case letters, digits and hyphens";
            ensure!(is_free, self.document.error_at(*start, format!("the name {name:?} {rule}")));
        }

        let mut pages = Pages::new(&self.title);
        self.note.split("\n\n").for_each(|paragraph| pages.paragraph(paragraph));
        let (measured, unmeasured): (Vec<_>, Vec<_>) =
            items.iter().partition(|item| item.content.is_measured());
        measured.into_iter().for_each(|item| pages.item(item));
        if !not_installed.is_empty() {
            pages.paragraph(&format!(
                "Not installed, and so in no table: {}.",
                not_installed.join(", ")
            ));
        }
        // Published figures that stand alone are for the record, and not for the terminal.
        let text = pages.text.clone();
        for item in unmeasured {
            if matches!(&item.content, Content::Table(table) if !table.rows.is_empty()) {
                pages.item(item);
            }
        }
        files.insert("README.md".into(), pages.markdown.trim_end().to_owned() + "\n");
        files.insert(index::FILE.into(), index::experiment(&self.title, &pages.html, source_files));
        let get_table = |item: Item| match item.content {
            Content::Table(table) if !table.rows.is_empty() => Some((item.name, table)),
            _ => None,
        };
        Ok(Report { files, text, tables: items.into_iter().filter_map(get_table).collect() })
    }

    /// A line for each corpus on which a gate fails.
    pub fn check_gates(&self, frames: &Frames) -> Result<Vec<String>> {
        self.gates.iter().map(|gate| gate.get_ref().list_failures(frames)).flatten_ok().collect()
    }

    /// In the order of the file.
    fn items(&self, frames: &Frames) -> Result<Vec<Item>> {
        let item = |start: usize, name: &String, content: Result<Content>| {
            let content =
                content.map_err(|error| self.document.error_at(start, format!("{error:#}")))?;
            anyhow::Ok(Item { start, name: name.clone(), content })
        };
        if self.tables.is_empty()
            && self.comparisons.is_empty()
            && self.plots.is_empty()
            && self.gates.is_empty()
        {
            let summary = Pivot::summary(frames);
            return Ok(vec![item(0, &summary.name, summary.table(frames).map(Content::Table))?]);
        }
        let tables = self.tables.iter().map(|table| {
            let (start, table) = (table.span().start, table.get_ref());
            item(start, &table.name, table.table(frames).map(Content::Table))
        });
        let comparisons = self.comparisons.iter().map(|table| {
            let (start, table) = (table.span().start, table.get_ref());
            item(start, &table.name, table.table(frames).map(Content::Table))
        });
        let plots = self.plots.iter().map(|plot| {
            let (start, plot) = (plot.span().start, plot.get_ref());
            let build_content = || {
                let figure = plot.build_figure(frames, str::to_owned)?;
                let figures =
                    figure.zip(plot.build_figure(frames, |id| self.display_names.get(id))?);
                Ok(figures.map_or(Content::Empty, |(figure, latex_figure)| Content::Plot {
                    figure,
                    latex_figure,
                }))
            };
            item(start, &plot.name, build_content())
        });
        let gates = self.gates.iter().map(|gate| {
            let (start, gate) = (gate.span().start, gate.get_ref());
            item(start, &gate.name, gate.build_table(frames).map(Content::Table))
        });
        let mut items = chain!(tables, comparisons, plots, gates).collect::<Result<Vec<_>>>()?;
        items.sort_by_key(|item| item.start);
        Ok(items)
    }
}

impl Content {
    fn is_measured(&self) -> bool {
        match self {
            Self::Table(table) => !table.is_unmeasured,
            Self::Plot { .. } => true,
            Self::Empty => false,
        }
    }

    /// By extension.
    fn render_files(
        &self,
        name: &str,
        display_names: &DisplayNames,
    ) -> Result<Vec<(&'static str, String)>> {
        Ok(match self {
            Self::Table(table) => vec![
                ("md", table.to_markdown()),
                ("csv", table.to_csv()?),
                ("tex", latex::render_table(table, name, display_names)),
            ],
            Self::Plot { figure, latex_figure } => {
                vec![("svg", draw::svg(figure)?), ("tikz", latex::render_plot(latex_figure, name))]
            }
            Self::Empty => Vec::new(),
        })
    }
}

/// The same report in three formats.
struct Pages {
    text: String,
    markdown: String,
    html: String,
}

impl Pages {
    fn new(title: &str) -> Self {
        let text = format!("== {} ==\n\n", printable(title));
        Self { text, markdown: format!("# {}\n\n", markdown(title)), html: String::new() }
    }

    fn paragraph(&mut self, paragraph: &str) {
        let paragraph = paragraph.trim();
        if !paragraph.is_empty() {
            self.text += &format!("{}\n\n", wrap_paragraph(paragraph));
            self.markdown += &format!("{}\n\n", markdown(paragraph));
            self.html += &format!("<p>{}</p>\n", markup(paragraph));
        }
    }

    fn item(&mut self, Item { name, content, .. }: &Item) {
        match content {
            Content::Table(table) => {
                self.text += &format!("{}\n", table.to_text());
                self.markdown +=
                    &format!("## {}\n\n{}\n", markdown(&table.title), table.to_markdown());
                self.html += &table.to_html();
            }
            Content::Empty => {}
            Content::Plot { figure: Figure { title, .. }, .. } => {
                self.markdown += &format!("![{}]({name}.svg)\n\n", markdown(title));
                self.html += &format!("<img src=\"{name}.svg\" alt=\"{}\">\n", markup(title));
            }
        }
    }
}
