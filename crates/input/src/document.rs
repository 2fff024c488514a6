//! One file as one page.

use std::path::Path;

use namesakes_core::Page;

use crate::error::{At, Result};
use crate::formats::kind::Format;
use crate::formats::{html, mhtml, pdf};
use crate::text::{Encoding, decode_declared, plain_text};
use crate::unpack::{MAX_PAGE_BYTES, check_page_size, unpack};

pub use crate::formats::kind::extension;

/// A page, which is empty if there is a problem.
#[derive(Default)]
pub(crate) struct Reading {
    pub page: Page,
    /// Why the content could not be used.
    pub problem: Option<&'static str>,
    pub guessed_encoding: Option<Encoding>,
}

impl From<Page> for Reading {
    fn from(page: Page) -> Self {
        Self { page, ..Self::default() }
    }
}

/// Parses the pages of one name.
#[derive(Clone, Copy)]
pub(crate) struct PageParser<'a> {
    /// Mentions of it are never dropped as boilerplate.
    pub name: &'a str,
    /// For files that are not UTF-8 and declare no encoding.
    pub encoding: Option<Encoding>,
}

/// The page, or `None` for an image, a corrupt PDF or other content that is not text. Mentions of
/// `name` are never dropped as boilerplate.
pub fn read_about(path: &Path, name: &str) -> Result<Option<Page>> {
    let Reading { page, problem, .. } = PageParser { name, encoding: None }.read_file(path)?;
    Ok(problem.is_none().then_some(page))
}

impl PageParser<'_> {
    pub fn read_file(self, path: &Path) -> Result<Reading> {
        let read = || {
            check_page_size(path.metadata()?.len())?;
            self.parse(&std::fs::read(path)?, &extension(path), None)
        };
        read().at(|| format!("cannot read {}", path.display()))
    }

    /// `charset` is from the HTTP `Content-Type`.
    pub fn parse(self, bytes: &[u8], extension: &str, charset: Option<&str>) -> Result<Reading> {
        check_page_size(bytes.len() as u64)?;
        let bytes = unpack(bytes, MAX_PAGE_BYTES)?;
        let reading = match Format::of(extension, &bytes) {
            Format::Html => Ok(self.parse_html(&bytes, charset)),
            Format::Mhtml => mhtml::extract_html(&bytes).map(|part| {
                let mut reading = self.parse_html(&part.body, part.charset.as_deref());
                reading.page.url = part.url.unwrap_or(reading.page.url);
                reading
            }),
            Format::Pdf => pdf::parse(&bytes).map(Reading::from),
            Format::Text | Format::Unknown => {
                let decoded = decode_declared(&bytes, || parse_charset(charset).or(self.encoding));
                let page = Page::new("", plain_text(&decoded.text));
                Ok(Reading { guessed_encoding: decoded.guessed_encoding, ..page.into() })
            }
            Format::Other(description) => Err(description),
            Format::Delimited | Format::Json | Format::Workbook | Format::Warc => {
                Err("a table or archive, not one page")
            }
        };
        Ok(reading
            .unwrap_or_else(|problem| Reading { problem: Some(problem), ..Reading::default() }))
    }

    fn parse_html(self, bytes: &[u8], charset: Option<&str>) -> Reading {
        // A <meta> that is legible as ASCII cannot be in UTF-16.
        let find_meta = || {
            let label = html::find_meta_charset(bytes);
            parse_charset(label.as_deref())
                .filter(|encoding| !encoding.name().starts_with("UTF-16"))
        };
        let decoded =
            decode_declared(bytes, || parse_charset(charset).or_else(find_meta).or(self.encoding));
        let page = html::parse_about(&decoded.text, self.name);
        Reading { guessed_encoding: decoded.guessed_encoding, ..page.into() }
    }
}

/// A declaration is consulted only for invalid UTF-8, so one of UTF-8 is not to be trusted.
fn parse_charset(label: Option<&str>) -> Option<Encoding> {
    Encoding::from_label(label?).filter(|&encoding| encoding != Encoding::UTF_8)
}
