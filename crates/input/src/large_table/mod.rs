//! A large CSV or JSON table stays on disk. One pass indexes its rows by name, in whatever order
//! they are, and each block is read when it is needed.

mod delimited;
mod index;
mod json;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use self::delimited::DelimitedSyntax;
use self::index::{Index, Span};
use self::json::JsonSyntax;
use crate::error::{At, Result};
use crate::formats::delimited::MAX_PREAMBLE_BYTES;
use crate::formats::kind::{Format, extension};
use crate::listing::Listing;
use crate::options::Options;
use crate::records::Records;
use crate::sources::Sources;
use crate::table::Table;
use crate::warning::Warning;

/// A larger block is read in chunks of about this size, in parallel.
const MAX_CHUNK_BYTES: u32 = 4 << 20;

pub struct LargeTable {
    file: TableFile,
    index: Index,
    /// Its columns apply to every row.
    sample: Sources,
}

struct TableFile {
    path: PathBuf,
    syntax: Syntax,
}

enum Syntax {
    Delimited(DelimitedSyntax),
    Json(JsonSyntax),
}

impl LargeTable {
    /// `None` for a file that is not plain UTF-8, or whose rows cannot be parsed separately. That is
    /// left to be read whole, which also reports its errors.
    pub fn open(
        path: &Path,
        options: &Options,
        warnings: &mut Vec<Warning>,
    ) -> Result<Option<Self>> {
        let Some((syntax, index)) = scan_file(path, options) else { return Ok(None) };
        let file = TableFile { path: path.into(), syntax };
        let mut listing = Listing::of(Vec::new(), options)?;
        listing.tables.push(Table::new(file.read_spans(&index.sample)?, &options.columns)?);
        let sample = Sources::new(listing, warnings)?;
        Ok(Some(Self { file, index, sample }))
    }

    pub fn list_blocks(&self) -> Range<usize> {
        0..self.index.blocks.len()
    }

    pub fn get_name(&self, block: usize) -> &str {
        &self.index.blocks[block].name
    }

    pub fn read_block(&self, block: usize) -> Result<Sources> {
        let columns = &self.sample.tables[0];
        let ranks_are_ids = self.index.has_distinct_ranks && !columns.has_own_ids();
        let read_chunk = |spans: &[Span]| {
            let row_indices = spans.iter().flat_map(Span::list_rows).collect();
            Ok(columns.with_records(self.file.read_spans(spans)?, row_indices, ranks_are_ids))
        };
        let chunks = split_chunks(&self.index.blocks[block].spans);
        let tables: Vec<_> = chunks.into_par_iter().map(read_chunk).collect();
        Ok(self.sample.with_tables(tables.into_iter().collect::<Result<_>>()?))
    }
}

fn scan_file(path: &Path, options: &Options) -> Option<(Syntax, Index)> {
    let (mut file, mut prefix) = (File::open(path).ok()?, Vec::new());
    file.by_ref().take(MAX_PREAMBLE_BYTES as u64).read_to_end(&mut prefix).ok()?;
    file.rewind().ok()?;
    match Format::of(&extension(path), &prefix) {
        Format::Delimited => DelimitedSyntax::scan_file(file, &prefix, path, options)
            .map(|(syntax, index)| (Syntax::Delimited(syntax), index)),
        Format::Json => JsonSyntax::scan_file(file, path, options)
            .map(|(syntax, index)| (Syntax::Json(syntax), index)),
        _ => None,
    }
}

fn split_chunks(mut spans: &[Span]) -> Vec<&[Span]> {
    let mut chunks = Vec::new();
    while !spans.is_empty() {
        let mut length = 0;
        let last = spans.iter().position(|span| {
            length += u64::from(span.length);
            length > MAX_CHUNK_BYTES.into()
        });
        chunks.extend(spans.split_off(..last.map_or(spans.len(), |index| index + 1)));
    }
    chunks
}

impl TableFile {
    fn read_spans(&self, spans: &[Span]) -> Result<Records> {
        let read_records = || {
            let mut file = File::open(&self.path)?;
            let read_span = |span: &Span| {
                let mut bytes = vec![0; span.length as usize];
                file.seek(SeekFrom::Start(span.offset))?;
                file.read_exact(&mut bytes)?;
                String::from_utf8(bytes).map_err(std::io::Error::other)
            };
            let texts = spans.iter().map(read_span).collect::<std::io::Result<Vec<_>>>()?;
            match &self.syntax {
                Syntax::Delimited(syntax) => syntax.parse_spans(spans, &texts, &self.path),
                Syntax::Json(syntax) => syntax.parse_spans(spans, &texts, &self.path),
            }
        };
        read_records().at(|| format!("cannot read the table {}", self.path.display()))
    }
}
