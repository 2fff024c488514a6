//! A web page of an output's mistakes, the most costly first.

use std::path::Path;

use anyhow::Result;
use itertools::Itertools;
use namesakes_input::{PagePreview, REPORT_MARK, ScoredName};

use super::mistakes::{COST_NOTE, Group, Kind, NO_MISTAKES, Page, Part, mistakes};
use super::rows::Rows;
use crate::console::count;
use crate::escape::markup;
use crate::files::{check_replaceable, write_atomically};
use crate::tables::{Table, index};

// What is visible without a click. The rest is in collapsed elements.
const VISIBLE_MISTAKES: usize = 20;
const EXPANDED_MISTAKES: usize = 3;
const VISIBLE_PARTS: usize = 3;
const VISIBLE_PAGES: usize = 2;

/// Writes the page of `score --html`. It replaces only an earlier report.
pub fn write(path: &Path, names: &[ScoredName]) -> Result<()> {
    check_replaceable(path, REPORT_MARK)?;
    write_atomically(path, render_report(names))?;
    Ok(())
}

fn render_report(names: &[ScoredName]) -> String {
    let mistakes = mistakes(names);
    let rendered =
        mistakes.iter().enumerate().map(|(index, mistake)| render_mistake(index, mistake));
    let list =
        collapse_after(VISIBLE_MISTAKES, rendered.collect(), ["more mistake", "more mistakes"]);
    let note = if mistakes.is_empty() { NO_MISTAKES } else { COST_NOTE };
    let scores = Table { title: "Scores".into(), ..Rows::of(names).table() }.to_html();
    let style = include_str!("mistakes.css");
    index::page(
        "scores",
        &format!(
            "<style>\n{style}</style>\n<h1>Mistakes, by cost</h1>\n<p class=key>{note}</p>\n{list}{scores}"
        ),
    )
}

fn render_mistake(index: usize, Group { name, kind, cost, parts }: &Group) -> String {
    let (part_count, first) = (parts.len(), &parts[0]);
    let (description, measure, nouns) = match kind {
        Kind::Merged => (
            format!("cluster {} merges {}", first.cluster, count(part_count, "person", "people")),
            "precision",
            ["more person", "more people"],
        ),
        Kind::Split => (
            format!(
                "person {} is split over {}",
                first.person,
                count(part_count, "cluster", "clusters")
            ),
            "recall",
            ["more cluster", "more clusters"],
        ),
    };
    let render_part = |Part { person, cluster, pages }: &Part| {
        let heading = if *kind == Kind::Merged {
            format!("Person {person}")
        } else {
            format!("Cluster {cluster}")
        };
        let list = collapse_after(
            VISIBLE_PAGES,
            pages.iter().map(render_page).collect(),
            ["more page", "more pages"],
        );
        format!(
            "<section><h3>{} ({})</h3>\n{list}</section>\n",
            markup(&heading),
            count(pages.len(), "page", "pages")
        )
    };
    format!(
        "<details class=mistake{}><summary>{}. <b>{}</b> {} <span class=cost>−{cost:.4} {measure}</span></summary>\n{}</details>\n",
        if index < EXPANDED_MISTAKES { " open" } else { "" },
        index + 1,
        markup(name),
        markup(&description),
        collapse_after(VISIBLE_PARTS, parts.iter().map(render_part).collect(), nouns)
    )
}

fn render_page(Page { id, preview }: &Page) -> String {
    let PagePreview { title, excerpt, url } = preview;
    let [id, title, excerpt] =
        [*id, if title.is_empty() { url } else { title }, excerpt].map(markup);
    format!("<p><code>{id}</code> <b>{title}</b> {excerpt}</p>\n")
}

/// Joins `items`, with those after the first `visible_count` in a collapsed element.
fn collapse_after(
    visible_count: usize,
    items: Vec<String>,
    [singular, plural]: [&str; 2],
) -> String {
    match items.split_at_checked(visible_count) {
        Some((visible, rest)) if !rest.is_empty() => format!(
            "{}<details><summary>{}</summary>\n{}</details>\n",
            visible.concat(),
            count(rest.len(), singular, plural),
            rest.concat()
        ),
        _ => items.into_iter().join(""),
    }
}
