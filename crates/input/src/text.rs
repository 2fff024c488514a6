//! Bytes to text, for every format.

use std::borrow::Cow;
use std::path::Path;
use std::str::FromStr;

use compact_enc_det::{DetectHints, detect_encoding};
use encoding_rs::{ISO_2022_JP, MACINTOSH, UTF_8, WINDOWS_1252};

use crate::error::{At, Error, Result};

/// A format's magic bytes are within this prefix of a file.
pub const MAGIC_PREFIX_BYTES: usize = 1024;
const ESCAPE: u8 = 0x1b;
const MIN_UTF8_LEAD_BYTE: u8 = 0xc0;

/// A character encoding. It is parsed from a WHATWG label, such as `windows-1252` or `shift_jis`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    pub(crate) const UTF_8: Self = Self(UTF_8);

    pub(crate) fn from_label(label: &str) -> Option<Self> {
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Self)
    }

    /// The canonical label.
    pub fn name(self) -> &'static str {
        self.0.name()
    }
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(label: &str) -> Result<Self> {
        Self::from_label(label).ok_or_else(|| {
            Error::malformed(format_args!(
                "unknown encoding {label:?}; expected a label such as utf-8, windows-1252 or shift_jis"
            ))
        })
    }
}

pub struct Decoded<'a> {
    pub text: Cow<'a, str>,
    /// Set if the detector chose the encoding.
    pub guessed_encoding: Option<Encoding>,
}

/// Decodes by the first that applies: a BOM, valid UTF-8, `get_declared`, or the detector.
pub fn decode_declared(bytes: &[u8], get_declared: impl Fn() -> Option<Encoding>) -> Decoded<'_> {
    // ISO-2022-JP is ASCII with escape sequences, and so is valid UTF-8 too.
    if let Ok(text) = simdutf8::basic::from_utf8(bytes)
        && (memchr::memchr(ESCAPE, bytes).is_none()
            || get_declared() != Some(Encoding(ISO_2022_JP)))
    {
        return Decoded {
            text: text.trim_start_matches('\u{feff}').into(),
            guessed_encoding: None,
        };
    }
    let bom = encoding_rs::Encoding::for_bom(bytes).map(|(encoding, _)| Encoding(encoding));
    let declared = bom.or_else(get_declared);
    let encoding = declared.unwrap_or_else(|| guess_encoding(bytes));
    Decoded {
        text: encoding.0.decode(bytes).0,
        guessed_encoding: declared.is_none().then_some(encoding),
    }
}

fn guess_encoding(bytes: &[u8]) -> Encoding {
    // The detector takes UTF-8 with few accents and one invalid byte for a legacy encoding.
    let lossy = decode_prefix(bytes, bytes.len());
    // A sum of bytes runs in vector registers, and a chunk's cannot overflow.
    let count_lead_bytes =
        |chunk: &[u8]| chunk.iter().map(|&it| u8::from(it >= MIN_UTF8_LEAD_BYTE)).sum::<u8>();
    let non_ascii_count: usize =
        lossy.as_bytes().chunks(128).map(count_lead_bytes).map(usize::from).sum();
    if non_ascii_count >= 2 * memchr::memmem::find_iter(lossy.as_bytes(), "\u{fffd}").count() {
        return Encoding::UTF_8;
    }
    // The detector reads a prefix, which must not be all ASCII. It needs some context before it.
    let start = encoding_rs::Encoding::ascii_valid_up_to(bytes).saturating_sub(MAGIC_PREFIX_BYTES);
    // Without the hint, it takes a lone £ or © for a Central European letter.
    let encoding_hint = Some(compact_enc_det::Encoding::MSFT_CP1252);
    let detection =
        detect_encoding(&bytes[start..], DetectHints { encoding_hint, ..DetectHints::default() });
    // Its guesses of Mac Roman are mostly the curly quotes of windows-1252.
    Encoding::from_label(&detection.mime_name)
        .filter(|encoding| encoding.0 != MACINTOSH)
        .unwrap_or(Encoding(WINDOWS_1252))
}

/// Decodes text that declares no encoding.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    decode_declared(bytes, || None).text
}

/// Reads a text file in any encoding that a browser would read.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = std::fs::read(path).at(|| format!("cannot read {}", path.display()))?;
    Ok(decode(&bytes).into_owned())
}

/// Decodes up to `length` bytes. Only ASCII is exact, which suffices to identify a format.
pub fn decode_prefix(bytes: &[u8], length: usize) -> Cow<'_, str> {
    UTF_8.decode(&bytes[..bytes.len().min(length)]).0
}

/// Trims the text and converts its line endings to LF.
pub fn plain_text(content: &str) -> String {
    let content = content.trim();
    if content.contains('\r') {
        content.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        content.into()
    }
}
