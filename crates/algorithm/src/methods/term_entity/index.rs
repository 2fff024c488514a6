//! A search engine over snippet-sized passages, in place of the paper's Google.

use std::cmp::Reverse;
use std::path::PathBuf;

use itertools::Itertools;
use namesakes_core::text::{Gap, Word, words};
use namesakes_core::{Random, fold_word, stable_hash};
use ordered_float::OrderedFloat;
use tantivy::columnar::Column;
use tantivy::directory::{Directory, RamDirectory};
use tantivy::indexer::NoMergePolicy;
use tantivy::query::{EnableScoring, PhraseQuery, Query, TermQuery};
use tantivy::schema::{FAST, Field, IndexRecordOption, Schema, TextFieldIndexing, TextOptions};
use tantivy::{Index, IndexWriter, ReloadPolicy, Searcher, TantivyDocument, Term};

use super::found::{Found, new_source_id, word_id};
use crate::error::{Error, Result};

/// How much the writer may hold before it starts another segment.
const WRITER_BYTES: usize = 500_000_000;

/// An index of documents, cut into passages of 16 to 48 words.
pub struct PassageIndex {
    pub(super) id: u64,
    searcher: Searcher,
    text: Field,
    segments: Vec<Segment>,
}

/// What is stored about the passages of one part of the index.
struct Segment {
    /// Each passage's document and position. They are decoded once, since every match reads one.
    locations: Vec<u64>,
    word_ids: Column<u64>,
}

impl PassageIndex {
    /// Changes whenever an index built earlier can no longer be used.
    pub const VERSION: u32 = 2;

    /// Indexes `(id, text)` documents, in memory.
    pub fn build<'a>(documents: impl Iterator<Item = (u32, &'a str)>) -> Result<Self> {
        // Without length norms, a phrase's score rises with its count in the passage and nothing else.
        let indexing = TextFieldIndexing::default()
            .set_tokenizer("whitespace")
            .set_fieldnorms(false)
            .set_index_option(IndexRecordOption::WithFreqsAndPositions);
        let mut schema = Schema::builder();
        let text =
            schema.add_text_field("text", TextOptions::default().set_indexing_options(indexing));
        let [place, word_ids] = ["place", "words"].map(|name| schema.add_u64_field(name, FAST));
        let index = Index::create_in_ram(schema.build());
        let mut writer: IndexWriter = index.writer_with_num_threads(1, WRITER_BYTES)?;
        writer.set_merge_policy(Box::new(NoMergePolicy));
        for (id, content) in documents {
            for (passage, position) in passages(&words(content).collect_vec()).zip(0..) {
                let mut document = TantivyDocument::new();
                document.add_text(text, passage.iter().map(|word| fold_word(word.text)).join(" "));
                document.add_u64(place, u64::from(id) << 32 | position);
                for word in passage {
                    document.add_u64(word_ids, word_id(word.hash).into());
                }
                writer.add_document(document)?;
            }
        }
        writer.commit()?;
        writer.wait_merging_threads()?;
        Self::of(&index)
    }

    /// The search engine's files as one: a line that lists them, their content, and a checksum.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let directory = self.searcher.index().directory();
        let (mut listing, mut content) = (Vec::new(), Vec::new());
        for path in directory.list_managed_files().into_iter().sorted() {
            let file = directory.atomic_read(&path).map_err(tantivy::TantivyError::from)?;
            listing.push((path, file.len()));
            content.extend(file);
        }
        let mut bytes = serde_json::to_vec(&listing).map_err(std::io::Error::from)?;
        bytes.push(b'\n');
        bytes.append(&mut content);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        Ok(bytes)
    }

    /// Reads what [`Self::to_bytes`] gave. Any change to it is an error.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let unpack = || {
            let (content, checksum) = bytes.split_last_chunk()?;
            let is_whole = crc32fast::hash(content) == u32::from_le_bytes(*checksum);
            let end = content.iter().position(|&byte| byte == b'\n').filter(|_| is_whole)?;
            let listing: Vec<(PathBuf, usize)> = serde_json::from_slice(&content[..end]).ok()?;
            let (directory, mut rest) = (RamDirectory::create(), &content[end + 1..]);
            for (path, length) in listing {
                directory.atomic_write(&path, rest.split_off(..length)?).ok()?;
            }
            Some(directory)
        };
        Self::of(&Index::open(unpack().ok_or(Error::DamagedIndex)?)?)
    }

    fn of(index: &Index) -> Result<Self> {
        let searcher =
            index.reader_builder().reload_policy(ReloadPolicy::Manual).try_into()?.searcher();
        let mut segments = Vec::new();
        for segment in searcher.segment_readers() {
            let fields = segment.fast_fields();
            let locations = fields.u64("place")?.values.iter().collect();
            segments.push(Segment { locations, word_ids: fields.u64("words")? });
        }
        Ok(Self {
            id: new_source_id(),
            text: index.schema().get_field("text")?,
            searcher,
            segments,
        })
    }

    /// The best passages that hold `query` as a phrase, leaving out the sorted `hidden` documents.
    pub(super) fn search(&self, query: &str, limit: usize, hidden: &[u32]) -> Result<Found> {
        let mut terms =
            query.split(' ').map(|word| Term::from_field_text(self.text, word)).collect_vec();
        let query: Box<dyn Query> = match terms.len() {
            1 => Box::new(TermQuery::new(terms.remove(0), IndexRecordOption::WithFreqs)),
            _ => Box::new(PhraseQuery::new(terms)),
        };
        let weight = query.weight(EnableScoring::enabled_from_searcher(&self.searcher))?;
        let (mut matches, mut documents) = (Vec::new(), Vec::new());
        for (segment, reader) in self.searcher.segment_readers().iter().enumerate() {
            weight.for_each(reader, &mut |passage, score| {
                let location = self.segments[segment].locations[passage as usize];
                let document = (location >> 32) as u32;
                if hidden.binary_search(&document).is_err() {
                    documents.push(document);
                    // Ties go by a scrambled id, so that no part of the collection always wins.
                    matches.push((
                        Reverse(OrderedFloat(score)),
                        Random::new(location).bits(),
                        segment,
                        passage,
                    ));
                }
            })?;
        }
        let words = |(_, _, segment, passage): (_, _, usize, u32)| {
            let Column { index, values } = &self.segments[segment].word_ids;
            let rows = index.value_row_ids(passage);
            let mut ids = vec![0; rows.len()];
            values.get_range(rows.start.into(), &mut ids);
            ids.iter().map(|&id| id as u32).collect()
        };
        // A document's passages come in a row, so the first pass leaves little to sort.
        let hits = documents.into_iter().dedup().sorted().dedup().count();
        Ok(Found { hits, snippets: matches.into_iter().k_smallest(limit).map(words).collect() })
    }

    /// Every word in the index, with its id.
    pub(super) fn vocabulary(&self) -> Result<Vec<(u32, String)>> {
        let mut vocabulary = Vec::new();
        for segment in self.searcher.segment_readers() {
            let index = segment.inverted_index(self.text)?;
            let mut terms = index.terms().stream()?;
            while let Some((word, _)) = terms.next() {
                let id = word_id(stable_hash(word.iter().copied()));
                vocabulary.push((id, String::from_utf8_lossy(word).into()));
            }
        }
        Ok(vocabulary)
    }
}

/// The longer a passage grows, the slighter the gap that ends it.
fn passages<'a>(mut words: &'a [Word<'a>]) -> impl Iterator<Item = &'a [Word<'a>]> {
    std::iter::from_fn(move || {
        let ends = |(length, next): (usize, &Word)| match length {
            ..16 => false,
            16..32 => next.gap >= Gap::Sentence,
            32..48 => next.gap >= Gap::Pause,
            _ => true,
        };
        let length = words.iter().enumerate().position(ends).unwrap_or(words.len());
        words.split_off(..length).filter(|passage| !passage.is_empty())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn phrases_are_counted_by_document_and_hidden_ones_are_left_out() {
        let long =
            "A racing driver won the race on the long and wet track in the north last week. "
                .repeat(2);
        let documents = [(1, &*long), (2, "Racing driver, racing driver"), (3, "driver racing")];
        let index = PassageIndex::build(documents.into_iter()).unwrap();
        let found = index.search("racing driver", 2, &[]).unwrap();
        assert_eq!(
            (found.hits, found.snippets.iter().map(Vec::len).collect_vec()),
            (2, vec![4, 17])
        );
        assert_eq!(index.search("racing driver", 9, &[1]).unwrap().snippets.len(), 1);
        assert_eq!(index.search("rally", 9, &[]).unwrap().hits, 0);
    }

    #[test]
    fn saved_bytes_give_the_index_back_unless_any_is_changed() {
        let bytes = PassageIndex::build([(1, "a rally")].into_iter()).unwrap().to_bytes().unwrap();
        assert_eq!(
            PassageIndex::from_bytes(&bytes).unwrap().search("rally", 9, &[]).unwrap().hits,
            1
        );
        for at in 0..bytes.len() {
            let mut changed = bytes.clone();
            changed[at] ^= 1;
            assert!(
                PassageIndex::from_bytes(&changed).is_err()
                    && PassageIndex::from_bytes(&bytes[..at]).is_err()
            );
        }
    }
}
