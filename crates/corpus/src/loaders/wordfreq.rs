//! The word lists of Robyn Speer's wordfreq.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use anyhow::{Context, Result};
use flate2::read::GzDecoder;
use rayon::prelude::*;

use crate::listing::list_files;
use serde::Deserialize;
use serde::de::IgnoredAny;

/// A language's code and its words, the commonest first. With each word stands its rarity in
/// centibels: a word of rarity `c` has the frequency `10^(-c/100)`.
pub type WordList = (String, Vec<(String, u16)>);

/// After a header, a file has a list of words for each centibel from 0.
#[derive(Deserialize)]
#[serde(untagged)]
enum Item {
    Words(Vec<String>),
    Header(IgnoredAny),
}

pub fn load(root: &Path) -> Result<Vec<WordList>> {
    let files = list_files(root)?;
    let lists = files.par_iter().filter_map(|(name, path)| {
        let language = name.rsplit_once("small_")?.1.strip_suffix(".msgpack.gz")?;
        let words = read(path).with_context(|| format!("cannot read {}", path.display()));
        Some(words.map(|words| (language.to_owned(), words)))
    });
    lists.collect()
}

fn read(path: &Path) -> Result<Vec<(String, u16)>> {
    let items: Vec<Item> = rmp_serde::from_read(BufReader::new(GzDecoder::new(File::open(path)?)))?;
    let mut words = Vec::new();
    for (item, centibels) in items.into_iter().skip(1).zip(0..) {
        if let Item::Words(list) = item {
            words.extend(list.into_iter().map(|word| (word, centibels)));
        }
    }
    Ok(words)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::loaders::gzip;
    use crate::loaders::testing::folder_of;

    #[test]
    fn a_words_rarity_is_the_number_of_its_list() {
        let header = std::collections::BTreeMap::from([("format", "cB")]);
        let content = rmp_serde::to_vec(&(header, ["a"], [""; 0], ["b", "c"])).unwrap();
        let folder =
            folder_of(&[("data/small_xx.msgpack.gz", gzip(&content)), ("NOTICE.md", Vec::new())]);
        let words = vec![("a".into(), 0), ("b".into(), 2), ("c".into(), 2)];
        assert_eq!(load(folder.path()).unwrap(), [("xx".into(), words)]);
    }
}
