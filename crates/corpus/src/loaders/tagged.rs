//! The tagged sentences that the taggers are trained and tested on.

use std::path::Path;

use anyhow::Result;
use namesakes_input::read_text;

/// `(word, tag)` for each word of a sentence.
pub type TaggedSentence = Vec<(String, String)>;

/// A part of the English Web Treebank.
#[derive(Clone, Copy, Debug)]
pub enum Split {
    /// For fitting.
    Train,
    /// For choosing features.
    Dev,
    /// For measuring.
    Test,
}

fn file_name(split: Split, extension: &str) -> String {
    let split = match split {
        Split::Train => "train",
        Split::Dev => "dev",
        Split::Test => "test",
    };
    format!("en_ewt-ud-{split}.{extension}")
}

pub fn treebank(root: &Path, split: Split) -> Result<Vec<TaggedSentence>> {
    Ok(numbered_words(&read_text(&root.join(file_name(split, "conllu")))?, 3))
}

pub fn uner(root: &Path, split: Split) -> Result<Vec<TaggedSentence>> {
    Ok(keep_entities(numbered_words(&read_text(&root.join(file_name(split, "iob2")))?, 2)))
}

pub fn wikigold(root: &Path) -> Result<Vec<TaggedSentence>> {
    let content = read_text(&root.join("data/wikigold/CONLL-format/data/wikigold.conll.txt"))?;
    let words =
        sentences(&content, |line| line.split_once(' ').filter(|(word, _)| *word != "-DOCSTART-"));
    Ok(keep_entities(words))
}

/// In CoNLL-U only lines with a whole number are words: `1-2` is a contraction of the words that
/// follow, and `8.1` an elided word.
fn numbered_words(content: &str, tag_column: usize) -> Vec<TaggedSentence> {
    sentences(content, |line| {
        let cells: Vec<&str> = line.split('\t').collect();
        cells[0].parse::<u32>().ok()?;
        Some((*cells.get(1)?, *cells.get(tag_column)?))
    })
}

fn sentences(content: &str, word: impl Fn(&str) -> Option<(&str, &str)>) -> Vec<TaggedSentence> {
    let lines: Vec<&str> = content.lines().collect();
    let sentence = |lines: &[&str]| -> TaggedSentence {
        lines
            .iter()
            .filter_map(|line| word(line))
            .map(|(word, tag)| (word.into(), tag.into()))
            .collect()
    };
    lines
        .split(|line| line.trim().is_empty())
        .map(sentence)
        .filter(|words| !words.is_empty())
        .collect()
}

/// Only people, organisations and places, each starting with a `B-` tag.
fn keep_entities(mut sentences: Vec<TaggedSentence>) -> Vec<TaggedSentence> {
    for sentence in &mut sentences {
        let mut previous = None;
        for (_, tag) in sentence {
            let kind = ["PER", "ORG", "LOC"].into_iter().find(|kind| tag.ends_with(kind));
            *tag = match kind {
                Some(kind) if tag.starts_with('I') && previous == Some(kind) => format!("I-{kind}"),
                Some(kind) => format!("B-{kind}"),
                None => "O".into(),
            };
            previous = kind;
        }
    }
    sentences
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_and_other_entities_are_dropped() {
        let content =
            "# text\n1-2\tAP's\t_\n1\tAP\tI-ORG\n2\t's\tB-O\n2.1\tx\t_\n3\t#\tB-OTH\n\n1\tHi\tO\n";
        let sentences = keep_entities(numbered_words(content, 2));
        let tags: Vec<_> = sentences[0].iter().map(|(_, tag)| tag).collect();
        assert_eq!(tags, ["B-ORG", "O", "O"]);
        assert_eq!(sentences.len(), 2);
    }
}
