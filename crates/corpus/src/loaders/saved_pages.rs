//! The pages of the article extraction benchmark.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};
use flate2::read::GzDecoder;
use itertools::Itertools;
use rayon::prelude::*;
use serde::Deserialize;

use crate::Article;

#[derive(Deserialize)]
struct Truth {
    url: String,
    #[serde(rename = "articleBody")]
    main_text: String,
}

/// `ground-truth.json` gives the main text of each `html/KEY.html.gz`, and of pages that we lack.
pub fn load(root: &Path) -> Result<Vec<Article>> {
    let truths: BTreeMap<String, Truth> =
        serde_json::from_slice(&std::fs::read(root.join("ground-truth.json"))?)?;
    let paths = truths.into_iter().map(|(key, it)| (root.join(format!("html/{key}.html.gz")), it));
    let present = paths.filter(|(path, _)| path.exists()).zip(1..).collect_vec();
    let read = |path: &Path, Truth { url, main_text }, id| -> Result<Article> {
        let mut content = String::new();
        GzDecoder::new(File::open(path)?).read_to_string(&mut content)?;
        Ok(Article { id, url, text: main_text, html: Some(content), ..Article::default() })
    };
    let articles = present.into_par_iter().map(|((path, truth), id)| {
        read(&path, truth, id).with_context(|| format!("cannot read {}", path.display()))
    });
    articles.collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::loaders::gzip;
    use crate::loaders::testing::folder_of;

    #[test]
    fn only_the_pages_that_we_have_are_loaded() {
        let truths =
            r#"{"a": {"url": "u", "articleBody": "A"}, "b": {"url": "v", "articleBody": "B"}}"#;
        let folder =
            folder_of(&[("ground-truth.json", truths.into()), ("html/b.html.gz", gzip(b"<p>B"))]);
        let article = load(folder.path()).unwrap().into_iter().exactly_one().unwrap();
        assert_eq!([article.url, article.text, article.html.unwrap()], ["v", "B", "<p>B"]);
    }
}
