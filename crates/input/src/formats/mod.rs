//! One module for each format. Those of tables yield rows, and the others pages.

pub mod delimited;
mod header;
pub mod html;
pub mod json;
pub mod kind;
pub mod mhtml;
pub mod pdf;
pub mod warc;
mod workbook;

use std::path::Path;

use crate::error::{At, Result, bail};
use crate::records::Records;
use crate::text::{self, Decoded, Encoding};
use crate::unpack::{MAX_UNPACKED_BYTES, unpack};
use crate::warning::Warning;
pub use header::IsKnown;
use kind::Format;

/// Enough of a file to hold all the lines that may stand above a header.
pub const OPENING_BYTES: usize = 64 << 10;

/// Like [`Format::of`], but text that holds a table is one, unless it is Markdown.
pub fn sniff(extension: &str, bytes: &[u8], is_known: IsKnown) -> Format {
    let format = Format::of(extension, bytes);
    if !matches!(format, Format::Text | Format::Unknown) || extension == "md" {
        return format;
    }
    let opening = text::decode_prefix(bytes, OPENING_BYTES);
    if json::starts_like_json(&opening) {
        Format::Json
    } else if delimited::is_table(&opening, is_known) {
        Format::Delimited
    } else {
        format
    }
}

/// Reads a table in any format. `is_known` identifies its header, and `encoding` applies if it is
/// not UTF-8.
pub fn read_records(path: &Path, is_known: IsKnown, encoding: Option<Encoding>) -> Result<Records> {
    let at_file = || format!("cannot read {}", path.display());
    let bytes = std::fs::read(path).at(at_file)?;
    parse_records(&unpack(&bytes, MAX_UNPACKED_BYTES).at(at_file)?, path, is_known, encoding)
}

pub fn parse_records(
    bytes: &[u8],
    path: &Path,
    is_known: IsKnown,
    encoding: Option<Encoding>,
) -> Result<Records> {
    let parse = || match Format::of(&kind::extension(path), bytes) {
        Format::Workbook => workbook::read(bytes, path, is_known),
        Format::Other(what) => bail!(Unsupported, "it is {what}"),
        format => {
            let Decoded { text, guessed_encoding } = text::decode_declared(bytes, || encoding);
            let mut records = if format == Format::Json || json::starts_like_json(&text) {
                json::read(&text, path, is_known)?
            } else {
                delimited::read(&text, path, is_known)?
            };
            let items = vec![path.display().to_string()];
            records.warnings.extend(
                guessed_encoding.map(|encoding| Warning::GuessedEncoding { encoding, items }),
            );
            Ok(records)
        }
    };
    parse().at(|| format!("cannot read the table {}", path.display()))
}
