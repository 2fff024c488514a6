//! Where the rows of each name are in a file.

use std::ops::Range;

use namesakes_core::{Name, UnorderedName};
use rustc_hash::FxHashMap;

use super::MAX_CHUNK_BYTES;
use crate::cell::is_missing;
use crate::grouping::MAX_PAGES_PER_NAME;
use crate::table::{is_rank_or_missing, parse_rank};

/// The sample starts with this many rows.
const SAMPLE_ROWS: u32 = 1000;

/// Consecutive rows. A shuffled table has one for each row, so its fields are narrow.
#[derive(Clone, Copy)]
pub struct Span {
    pub offset: u64,
    pub length: u32,
    /// The number of line feeds between the start of the header and `offset`. JSON has no use for it.
    pub line_offset: u32,
    pub first_row: u32,
    pub row_count: u32,
}

pub struct Block {
    /// As it is first spelled.
    pub name: String,
    pub spans: Vec<Span>,
    row_count: usize,
    /// Runs of consecutive ranks, inclusive.
    rank_runs: Vec<[u32; 2]>,
}

pub struct Index {
    /// In order of first appearance.
    pub blocks: Vec<Block>,
    /// The rows that settle the meaning of the columns: the first ones, and any that would change it.
    pub sample: Vec<Span>,
    /// Whether each row has a rank that no other row of its block has.
    pub has_distinct_ranks: bool,
}

/// Its methods return `None` if the table must be read whole.
#[derive(Default)]
pub struct IndexBuilder {
    blocks: Vec<Block>,
    blocks_by_name: FxHashMap<UnorderedName, usize>,
    /// Parsing a name is slow.
    blocks_by_spelling: FxHashMap<String, usize>,
    sample: Vec<Span>,
    row_count: u32,
    has_unranked_row: bool,
    has_invalid_rank: bool,
}

/// Rows of one name that are parsed together: a CSV record, or a JSON item.
pub struct Entry<'a, Ranks> {
    pub bytes: Range<u64>,
    pub line_offset: u64,
    pub name: &'a str,
    /// Each row's `rank` cell.
    pub ranks: Ranks,
    pub has_new_header: bool,
}

impl Span {
    pub fn list_rows(&self) -> Range<usize> {
        self.first_row as usize..(self.first_row + self.row_count) as usize
    }

    /// Appends the span to `spans`, as part of the last one if it continues that.
    fn append_to(self, spans: &mut Vec<Self>) {
        if let Some(last) = spans.last_mut()
            && last.first_row + last.row_count == self.first_row
            && let Ok(length @ ..=MAX_CHUNK_BYTES) =
                u32::try_from(self.offset + u64::from(self.length) - last.offset)
        {
            (last.length, last.row_count) = (length, last.row_count + self.row_count);
        } else {
            spans.push(self);
        }
    }
}

impl IndexBuilder {
    pub fn add_entry<'a>(
        &mut self,
        entry: Entry<impl ExactSizeIterator<Item = &'a str>>,
    ) -> Option<()> {
        let span = Span {
            offset: entry.bytes.start,
            length: (entry.bytes.end - entry.bytes.start).try_into().ok()?,
            line_offset: entry.line_offset.try_into().ok()?,
            first_row: self.row_count,
            row_count: entry.ranks.len().try_into().ok()?,
        };
        self.row_count = self.row_count.checked_add(span.row_count)?;
        let block = self.find_block(entry.name)?;
        let block = &mut self.blocks[block];
        block.row_count += entry.ranks.len();
        span.append_to(&mut block.spans);

        let had_invalid_rank = self.has_invalid_rank;
        for cell in entry.ranks {
            self.has_invalid_rank |= !is_rank_or_missing(cell);
            match (parse_rank(cell), block.rank_runs.last_mut()) {
                (None, _) => self.has_unranked_row = true,
                _ if self.has_unranked_row => {}
                (Some(rank), Some([_, last])) if rank.checked_sub(1) == Some(*last) => *last = rank,
                (Some(rank), _) => block.rank_runs.push([rank, rank]),
            }
        }
        let is_early = span.first_row < SAMPLE_ROWS && span.offset < MAX_CHUNK_BYTES.into();
        if is_early || entry.has_new_header || self.has_invalid_rank != had_invalid_rank {
            span.append_to(&mut self.sample);
        }
        (block.row_count <= MAX_PAGES_PER_NAME).then_some(())
    }

    fn find_block(&mut self, spelling: &str) -> Option<usize> {
        if let Some(&block) = self.blocks_by_spelling.get(spelling) {
            return Some(block);
        }
        let name = Name::parse(spelling);
        let block = *self.blocks_by_name.entry(name.in_any_order()).or_insert_with(|| {
            let (spans, row_count, rank_runs) = Default::default();
            self.blocks.push(Block { name: spelling.into(), spans, row_count, rank_runs });
            self.blocks.len() - 1
        });
        self.blocks_by_spelling.insert(spelling.into(), block);
        // Whether two word orders are one name depends on the ids of all their rows.
        let is_valid = !is_missing(spelling) && Name::parse(&self.blocks[block].name) == name;
        is_valid.then_some(block)
    }

    pub fn build(self) -> Option<Index> {
        let Self { mut blocks, sample, row_count, has_unranked_row, .. } = self;
        let mut has_distinct_ranks = !has_unranked_row;
        for block in &mut blocks {
            let mut runs = std::mem::take(&mut block.rank_runs);
            runs.sort_unstable();
            has_distinct_ranks &= runs.array_windows().all(|[left, right]| left[1] < right[0]);
            block.spans.shrink_to_fit();
        }
        // Reading the table whole gives the warning that most names have one page.
        let is_valid = !sample.is_empty() && row_count as usize >= 2 * blocks.len();
        is_valid.then_some(Index { blocks, sample, has_distinct_ranks })
    }
}
