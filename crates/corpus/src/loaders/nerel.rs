//! NEREL: a text, and beside it the annotations in brat's format.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result};
use itertools::Itertools;

use super::files::filled_lines;
use crate::article::{Article, Link};
use crate::listing::list_files;

/// What NEREL links to when Wikidata lacks the person.
const UNKNOWN: &str = "Wikidata:NULL";

pub fn load(root: &Path) -> Result<Vec<Article>> {
    let read = |path: &Path, id| -> Result<Article> {
        let content = std::fs::read_to_string(path)?;
        let mut lines = filled_lines(&content);
        let title = lines.next().unwrap_or_default().into();
        let people = links(&std::fs::read_to_string(path.with_extension("ann"))?);
        Ok(Article { id, title, text: lines.join("\n"), people, ..Article::default() })
    };
    let texts = list_files(root)?.into_iter().filter(|(name, _)| name.ends_with(".txt"));
    let articles = texts.zip(1..).map(|((_, path), id)| {
        read(&path, id).with_context(|| format!("cannot read {}", path.display()))
    });
    articles.collect()
}

/// From lines such as `T7 TAB PERSON 0 5 TAB words` and `N1 TAB Reference T7 Wikidata:Q1 TAB label`.
fn links(annotations: &str) -> Vec<Link> {
    let rows = || annotations.lines().filter_map(|line| line.splitn(3, '\t').collect_tuple());
    let mentions: HashMap<&str, &str> = rows()
        .filter(|(_, kind, _): &(&str, &str, &str)| kind.starts_with("PERSON "))
        .map(|(mention, _, words)| (mention, words))
        .collect();
    let link = |(_, reference, label): (&str, &str, &str)| {
        let (mention, id) = reference.strip_prefix("Reference ")?.split_once(' ')?;
        let words = mentions.get(mention).filter(|_| id != UNKNOWN)?;
        Some(Link { id: id.into(), label: label.into(), words: words.to_string() })
    };
    rows().filter_map(link).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::loaders::testing::folder_of;

    #[test]
    fn only_people_whom_wikidata_has_are_linked() {
        let annotations = "T1\tPERSON 0 4\tИван\nT2\tCITY 5 9\tОмск\nT3\tPERSON 11 15\tПётр\n\
            N1\tReference T1 Wikidata:Q1\tИван Ли\nN2\tReference T2 Wikidata:Q2\tОмск\n\
            N3\tReference T3 Wikidata:NULL\t\n";
        let folder = folder_of(&[("1.txt", "Иван Омск\n\nПётр"), ("1.ann", annotations)]);
        let article = load(folder.path()).unwrap().remove(0);
        assert_eq!([article.title, article.text], ["Иван Омск", "Пётр"]);
        let link = Link {
            id: "Wikidata:Q1".into(), label: "Иван Ли".into(), words: "Иван".into()
        };
        assert_eq!(article.people, [link]);
    }
}
