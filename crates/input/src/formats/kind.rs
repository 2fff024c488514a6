//! Tells a file's format from its name and its first bytes.

use std::path::Path;

use crate::{text, unpack};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Html,
    Mhtml,
    Pdf,
    Text,
    Warc,
    Delimited,
    Json,
    Workbook,
    /// One that we do not read, as a message would call it.
    Other(&'static str),
    /// Text, under an extension that may stand for a format that we do not know.
    Unknown,
}

pub const BINARY: Format = Format::Other("an image or other binary file");
pub const BIBLIOGRAPHY: Format = Format::Other("a bibliography; use `authors` for it");
const DOCUMENT: Format = Format::Other("an office document; save it as PDF or text");
const XML: Format = Format::Other("XML; convert it to CSV or JSON");

/// Text has more characters than this for each control code. Compressed data has about ten.
const CHARACTERS_PER_CONTROL: usize = 40;

const EXTENSIONS: &[(Format, &[&str])] = &[
    (Format::Html, &["html", "htm", "xhtml", "shtml"]),
    (Format::Mhtml, &["mhtml", "mht"]),
    (Format::Pdf, &["pdf"]),
    (Format::Text, &["txt", "text", "md"]),
    (Format::Delimited, &["csv", "tsv", "tab"]),
    (Format::Json, &["json", "jsonl", "ndjson"]),
    (Format::Workbook, &["xlsx", "xlsm"]),
    (
        Format::Other("a workbook or data frame; save it as CSV or .xlsx"),
        &["xls", "xlsb", "ods", "numbers", "parquet", "feather"],
    ),
    (
        Format::Other("an archive; extract it first"),
        &["zip", "tar", "tgz", "bz2", "xz", "7z", "rar", "wacz"],
    ),
    (DOCUMENT, &["doc", "docx", "odt", "rtf", "ppt", "pptx", "pages", "epub"]),
    (BIBLIOGRAPHY, &["bib", "ris", "nbib", "enw"]),
    (XML, &["rss", "atom", "svg"]),
];

/// How formats open that could be taken for plain text.
const OPENINGS: &[(Format, &[&str])] = &[
    (BIBLIOGRAPHY, &["@article{", "@inproceedings{", "@book{", "@misc{", "ty  - ", "pmid- "]),
    (DOCUMENT, &["{\\rtf"]),
    (XML, &["<?xml", "<rss", "<feed"]),
];

/// The file's extension in lower case, less `.gz` or `.zst`.
pub fn extension(path: &Path) -> String {
    let last = |path: &Path| path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let outer = last(path);
    if unpack::EXTENSIONS.contains(&outer.as_str()) {
        last(&path.with_extension(""))
    } else {
        outer
    }
}

impl Format {
    /// Content outweighs a page's extension, because crawlers save all that they get as `.html`.
    pub fn of(extension: &str, bytes: &[u8]) -> Self {
        let opening = text::decode_prefix(bytes, text::MAGIC_PREFIX_BYTES);
        let named = Self::named(extension);
        match named {
            _ if opening.trim_start().starts_with("%PDF-") => Self::Pdf,
            _ if opening.starts_with("WARC/1.") || extension == "warc" => Self::Warc,
            Some(format @ (Self::Workbook | Self::Mhtml | Self::Other(_))) => format,
            None if opening.starts_with("PK\x03\x04") && opening.contains("xl/") => Self::Workbook,
            Some(Self::Pdf) if !looks_like_html(&opening) => Self::Pdf,
            _ if is_binary(&opening) => BINARY,
            Some(format @ (Self::Html | Self::Delimited | Self::Json)) => format,
            _ if looks_like_html(&opening) => Self::Html,
            _ => {
                let start = opening.trim_start().to_ascii_lowercase();
                let known = OPENINGS
                    .iter()
                    .find(|(_, signs)| signs.iter().any(|sign| start.starts_with(sign)));
                let is_text = named.is_some() || !extension.contains(char::is_alphabetic);
                known
                    .map_or(if is_text { Self::Text } else { Self::Unknown }, |&(format, _)| format)
            }
        }
    }

    pub fn named(extension: &str) -> Option<Self> {
        EXTENSIONS.iter().find(|(_, known)| known.contains(&extension)).map(|&(format, _)| format)
    }

    pub fn is_page(self) -> bool {
        matches!(self, Self::Html | Self::Mhtml | Self::Pdf | Self::Text)
    }

    pub fn is_table(self) -> bool {
        matches!(self, Self::Delimited | Self::Json | Self::Workbook)
    }
}

/// In lower case.
pub fn page_extensions() -> impl Iterator<Item = &'static str> {
    EXTENSIONS
        .iter()
        .filter(|(format, _)| format.is_page())
        .flat_map(|(_, known)| known.iter().copied())
}

pub fn looks_like_html(content: &str) -> bool {
    let content = content.trim_start();
    content.starts_with('<') && {
        let start =
            content[..content.floor_char_boundary(text::MAGIC_PREFIX_BYTES)].to_ascii_lowercase();
        ["<!doctype html", "<html", "<head", "<body", "<p>", "<div"]
            .iter()
            .any(|tag| start.contains(tag))
            || (start.contains("<title") && !start.starts_with("<?xml"))
    }
}

/// Real pages hold stray NUL bytes, so markup outweighs them.
fn is_binary(opening: &str) -> bool {
    // Text has those from tab to carriage return, and escape.
    let controls = opening.bytes().filter(|byte| matches!(byte, 0..=8 | 14..=26)).count();
    controls * CHARACTERS_PER_CONTROL > opening.chars().count() && !looks_like_html(opening)
}
