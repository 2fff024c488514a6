//! The web pages of a folder of results: an overview, and a page for each experiment.

use itertools::Itertools;
use namesakes_input::REPORT_MARK;

use crate::escape::{link_part, markup};

pub const FILE: &str = "index.html";

const START: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>namesakes: "#;
/// What every version of this program has put in an overview.
pub const OVERVIEW_MARK: &str = "<title>namesakes: results</title>";

/// One experiment in the overview.
pub struct Listing {
    /// Its folder.
    pub name: String,
    /// The file to open there.
    pub page: &'static str,
    pub title: String,
    pub group: String,
    pub order: i32,
    pub summary: String,
}

/// A whole page around `body`, with the style of our tables.
pub fn page(title: &str, body: &str) -> String {
    format!(
        "{START}{}</title>\n{REPORT_MARK}\n<style>\n{}</style>\n{body}",
        markup(title),
        include_str!("index.css")
    )
}

pub fn experiment(title: &str, body: &str, source_files: &[String]) -> String {
    let links =
        source_files.iter().map(|file| format!("<a href=\"{file}\">{file}</a> · ")).join("");
    let body = format!(
        "<p><a href=\"../{FILE}\">All results</a></p>\n<h1>{}</h1>\n{body}\
         <p>Made from {links}<a href=\"provenance.toml\">provenance.toml</a></p>\n",
        markup(title)
    );
    page(title, &body)
}

/// The groups come in the order of their first experiments.
pub fn overview(mut listings: Vec<Listing>) -> String {
    listings.sort_by_key(|listing| listing.order);
    let mut body = String::from("<h1>Results</h1>\n");
    for group in listings.iter().map(|listing| &listing.group).unique() {
        let heading = if group.is_empty() { "Experiments" } else { group };
        body += &format!("<h2>{}</h2>\n<dl>\n", markup(heading));
        for Listing { name, page, title, summary, .. } in
            listings.iter().filter(|own| own.group == *group)
        {
            let folder = link_part(name.as_bytes());
            let [name, title, summary] = [name, title, summary].map(|text| markup(text));
            body += &format!(
                "<dt><a href=\"{folder}/{page}\">{title}</a> <code>{name}</code>\n<dd>{summary}\n"
            );
        }
        body += "</dl>\n";
    }
    page("results", &body)
}
