//! The Web People Search corpora, WePS-1 and WePS-2.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use namesakes_core::{Collection, Name, Page};
use namesakes_input::{Answers, document, folder, html, read_text, xml};
use rayon::prelude::*;

use crate::Case;
use crate::listing::list_files;

/// The search results in `results`, with text from raw `pages` or from `tokens`, if given.
pub fn load(
    results: &Path,
    keys: &Path,
    pages: Option<&Path>,
    tokens: Option<&Path>,
) -> Result<Vec<Case>> {
    let keys = Answers::read(keys)?;
    let files = pages.map(raw_files).transpose()?.unwrap_or_default();
    let load_name = |path: &PathBuf| {
        let stem = folder::file_name(&path.with_extension(""));
        let name = stem.replace('_', " ");
        let token_file = tokens.map(|folder| folder.join(format!("{stem}.txt")));
        let mut tokens = match token_file.filter(|file| file.exists()) {
            Some(file) => parse_tokens(&read_text(&file)?)?,
            None => HashMap::new(),
        };
        let mut pages = search_results(&xml::read(path)?)?;
        for page in &mut pages {
            let rank = page.rank.unwrap_or_default();
            page.text = tokens.remove(&rank).unwrap_or_default();
            if let Some(file) = files.get(&(Name::parse(&name), rank)) {
                add_raw(page, document::read_about(file, &name)?.unwrap_or_default());
            }
        }
        let ids: Vec<&str> = pages.iter().map(|page| page.id.as_str()).collect();
        let labels = keys.get(&name).context("the name has no gold labels")?.labels(&ids);
        anyhow::Ok(Case::new(Collection::new(name, pages), &labels))
    };
    let paths = list_files(results)?;
    paths
        .par_iter()
        .map(|(_, path)| load_name(path).with_context(|| path.display().to_string()))
        .collect()
}

fn add_raw(page: &mut Page, raw: Page) {
    (page.text, page.links) = (raw.text, raw.links);
    for (listed, own) in [(&mut page.title, raw.title), (&mut page.snippet, raw.snippet)] {
        if listed.is_empty() {
            *listed = own;
        }
    }
}

/// The files `NAME/raw/007/index.html` (WePS-1) and `NAME/007.html` (WePS-2), at any depth.
fn raw_files(root: &Path) -> Result<HashMap<(Name, u32), PathBuf>> {
    let identify = |(below, path): (String, PathBuf)| {
        let below = below.trim_end_matches("/index.html").trim_end_matches(".html");
        let mut parts = below.rsplit('/').filter(|&part| part != "raw");
        let rank = parts.next()?.parse().ok()?;
        Some(((Name::parse(parts.next()?), rank), path))
    };
    let files: HashMap<_, _> = list_files(root)?.into_iter().filter_map(identify).collect();
    ensure!(
        !files.is_empty(),
        "{} holds no NAME/raw/000/index.html or NAME/001.html",
        root.display()
    );
    Ok(files)
}

fn search_results(elements: &[xml::Element]) -> Result<Vec<Page>> {
    // WePS-1, known by this attribute, has the title in <snippet> and the snippet in `title`.
    let is_swapped = elements.first().is_some_and(|root| root.get("search_string").is_some());
    let mut pages = Vec::new();
    for (position, doc) in elements.iter().enumerate().filter(|(_, element)| element.tag == "doc") {
        if doc.get("inwepscorpus").is_some_and(|flag| flag != "yes") {
            continue;
        }
        let rank: u32 = doc.require("rank")?.parse().context("a rank is not a number")?;
        let child = elements.get(position + 1).filter(|next| next.tag == "snippet");
        let mut texts =
            [doc.get("title").unwrap_or_default(), child.map_or("", |child| &child.text)];
        if is_swapped {
            texts.reverse();
        }
        let [title, snippet] = texts.map(html::inline_text);
        let url = doc.get("url").unwrap_or_default().into();
        pages.push(Page {
            id: rank.to_string(),
            rank: Some(rank),
            url,
            title,
            snippet,
            ..Page::default()
        });
    }
    pages.sort_by_key(|page| page.rank);
    Ok(pages)
}

/// Lines of `rank TAB flag TAB tokens`.
fn parse_tokens(content: &str) -> Result<HashMap<u32, String>> {
    let parse = |line: &str| {
        let mut cells = line.splitn(3, '\t');
        let rank = cells.next().unwrap_or_default().parse().context("a token line has no rank")?;
        Ok((rank, cells.nth(1).unwrap_or_default().trim().into()))
    };
    content.lines().filter(|line| !line.trim().is_empty()).map(parse).collect()
}
