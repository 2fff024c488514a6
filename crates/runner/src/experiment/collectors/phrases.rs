//! What the snippets of an experiment's `phrases` have in common.

use anyhow::Result;
use itertools::Itertools;
use namesakes_algorithm::PassageIndex;

use crate::record::Record;

/// As many as the term-entity method takes for an element.
const SNIPPET_COUNT: usize = 100;
const MAX_WORDS: usize = 25;

/// For the first phrase with each of the others: their similarity, and the relative frequencies
/// of the most frequent words in their snippets.
pub fn collect_records(index: &PassageIndex, phrases: &[String]) -> Result<Vec<Record>> {
    let mut records = Vec::new();
    let Some((first, others)) = phrases.split_first() else { return Ok(records) };
    for other in others {
        let similarity = index.similarity([first, other], SNIPPET_COUNT)?;
        records.push(Record::Similarities { pair: other.clone(), similarity });
        let frequencies = [
            (first, index.word_shares(first, SNIPPET_COUNT)?),
            (other, index.word_shares(other, SNIPPET_COUNT)?),
        ];
        let words = frequencies.iter().flat_map(|(_, words)| words);
        let words = words.sorted_by(|left, right| right.1.total_cmp(&left.1));
        for word in words.map(|(word, _)| word).unique().take(MAX_WORDS) {
            for (phrase, words) in &frequencies {
                let found = words.iter().find(|(candidate, _)| candidate == word);
                records.push(Record::Words {
                    pair: other.clone(),
                    phrase: (*phrase).clone(),
                    word: word.clone(),
                    share: found.map_or(0.0, |(_, frequency)| *frequency),
                });
            }
        }
    }
    Ok(records)
}
