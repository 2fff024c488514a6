//! Wikipedia as WikiExtractor writes it.

use std::path::Path;

use anyhow::{Context, Result};

use super::files::{filled_lines, read_files};
use crate::Article;

pub fn load(root: &Path) -> Result<Vec<Article>> {
    let mut articles = read_files(root, "", |content| {
        let documents = content.split("</doc>").filter(|document| !document.trim().is_empty());
        documents.map(parse).collect::<Option<_>>().context("a <doc> has no id")
    })?;
    articles.sort_by_key(|article| article.id);
    Ok(articles)
}

/// The text is not escaped, so this is not XML: a `<doc id="…">` line, the title, the paragraphs.
fn parse(document: &str) -> Option<Article> {
    let mut lines = filled_lines(document);
    let id = lines.next()?.strip_prefix("<doc id=\"")?.split('"').next()?.parse().ok()?;
    let title = lines.next().unwrap_or_default().into();
    Some(Article { id, title, text: lines.collect::<Vec<_>>().join("\n"), ..Article::default() })
}
