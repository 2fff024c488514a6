//! News articles, in the layout of each source.

use std::path::Path;

use anyhow::Result;
use itertools::Itertools;
use namesakes_input::html;
use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::files::{filled_lines, read_files};
use super::markup::{element, elements};
use crate::Article;

/// Shorter texts are stubs, captions and tables of results.
const FEWEST_BYTES: usize = 400;
/// Articles that start with so many equal bytes are a story and its update.
const OPENING_BYTES: usize = 120;

/// WikiExtractor's JSON Lines.
pub fn wikinews(root: &Path) -> Result<Vec<Article>> {
    #[derive(Deserialize)]
    struct Line {
        id: String,
        url: String,
        title: String,
        text: String,
    }
    let parse = |line: &str| {
        let Line { id, url, title, text } = serde_json::from_str(line)?;
        // WikiExtractor escapes these, and nothing else.
        let [title, text] = [title, text]
            .map(|text| text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&"));
        Ok(Article { id: id.parse()?, url, title, text: paragraphs(&text), ..Article::default() })
    };
    Ok(distinct(read_files(root, "", |content| content.lines().map(parse).collect())?))
}

/// A JSON file for each article.
pub fn allsides(root: &Path) -> Result<Vec<Article>> {
    #[derive(Deserialize)]
    struct File {
        url: String,
        title: String,
        content_original: String,
    }
    let articles = read_files(root, ".json", |content| {
        let File { url, title, content_original } = serde_json::from_str(content)?;
        Ok(vec![Article { url, title, text: paragraphs(&content_original), ..Article::default() }])
    })?;
    Ok(distinct(numbered(articles)))
}

/// A JSON list for each day.
pub fn daily(root: &Path) -> Result<Vec<Article>> {
    #[derive(Deserialize)]
    struct Entry {
        url: String,
        title: String,
        article: String,
    }
    let article = |Entry { url, title, article }| Article {
        url,
        title,
        text: paragraphs(&part_fused_paragraphs(&article)),
        ..Article::default()
    };
    let articles = read_files(root, ".json", |content| {
        Ok(serde_json::from_str::<Vec<Entry>>(content)?.into_iter().map(article).collect())
    })?;
    Ok(distinct(numbered(articles)))
}

/// The scraper joined paragraphs with nothing between, as in "de agua.El buque".
fn part_fused_paragraphs(text: &str) -> String {
    let mut parted = String::with_capacity(text.len());
    let mut before = [' '; 2];
    for letter in text.chars() {
        if before[1] == '.' && !before[0].is_uppercase() && letter.is_uppercase() {
            parted.push('\n');
        }
        parted.push(letter);
        before = [before[1], letter];
    }
    parted
}

/// Reuters-21578's SGML, where lines are wrapped and a paragraph starts with an indent.
pub fn reuters(root: &Path) -> Result<Vec<Article>> {
    let article = |story: &str| {
        let body = element(story, "BODY").replace("&#3;", "");
        let text = body.split("\n    ").map(html::inline_text).join("\n");
        Article { title: html::inline_text(element(story, "TITLE")), text, ..Article::default() }
    };
    let articles =
        read_files(root, ".sgm", |content| Ok(elements(content, "REUTERS").map(article).collect()));
    Ok(distinct(numbered(articles?)))
}

fn paragraphs(text: &str) -> String {
    filled_lines(text).join("\n")
}

fn numbered(articles: Vec<Article>) -> Vec<Article> {
    articles.into_iter().zip(1..).map(|(article, id)| Article { id, ..article }).collect()
}

/// In order of id, without stubs, and with only the first of those that share a title or an opening.
fn distinct(mut articles: Vec<Article>) -> Vec<Article> {
    articles.retain(|article| article.text.len() >= FEWEST_BYTES);
    articles.sort_by_key(|article| article.id);
    let (mut titles, mut openings) = (FxHashSet::default(), FxHashSet::default());
    articles.retain(|article| {
        titles.insert(article.title.clone())
            && openings.insert(article.text.as_bytes()[..OPENING_BYTES].to_vec())
    });
    articles
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::loaders::testing::folder_of;

    fn long(start: &str) -> String {
        format!("{start}{}", " more".repeat(FEWEST_BYTES))
    }

    #[test]
    fn wikinews_loses_its_escapes_stubs_and_repeats() {
        let line = |id: &str, title: &str, text: &str| {
            json!({"id": id, "url": "u", "title": title, "text": text}).to_string()
        };
        let lines = [
            line("9", "Update", &long("R&amp;D \n\nNext")),
            line("7", "First", &long("R&amp;D \n\nNext")),
            line("8", "First", &long("Same title")),
            line("5", "Stub", "Short."),
        ];
        let articles = wikinews(folder_of(&[("AA/wiki_00", lines.join("\n"))]).path()).unwrap();
        let article = articles.into_iter().exactly_one().unwrap();
        assert_eq!((article.id, article.text), (7, long("R&D\nNext")));
    }

    #[test]
    fn json_sources_give_their_original_paragraphs() {
        let file = json!({"url": "u", "title": "T", "content": "x", "content_original": long("A")});
        let articles = allsides(folder_of(&[("1.json", file.to_string())]).path()).unwrap();
        assert_eq!(articles[0].text, long("A"));
        let day = json!([{"url": "u", "title": "T", "article": long("En EE.UU. llueve.Él no")}]);
        let articles = daily(folder_of(&[("1.json", day.to_string())]).path()).unwrap();
        assert_eq!(articles[0].text, long("En EE.UU. llueve.\nÉl no"));
    }

    #[test]
    fn reuters_lines_are_unwrapped() {
        let body = long("Acme &lt;ACM> said\nso.\n    It");
        let story =
            format!("<REUTERS ID=\"1\"><TITLE>ACME</TITLE><BODY>{body}\n&#3;</BODY></REUTERS>");
        let folder = folder_of(&[("reut2-000.sgm", story.as_str()), ("README.txt", "<REUTERS>")]);
        let article = reuters(folder.path()).unwrap().remove(0);
        assert_eq!((&*article.title, article.text), ("ACME", long("Acme <ACM> said so.\nIt")));
    }
}
