//! The lines that a browser would show, each with the marked block that it stands in.

use std::ops::Range;

use namesakes_core::Page;

use super::elements::{Focus, Mark};

const CUT_AT_ASCII: &str = "UTF-8 that was cut only at ASCII";

/// A whole page, before its main text is picked.
#[derive(Default)]
pub struct Lines {
    /// Only its title, snippet and address are filled in.
    pub head: Page,
    /// The lines, end to end. It is UTF-8, which is checked only for what is kept.
    pub text: Vec<u8>,
    pub lines: Vec<Line>,
    /// Each link's line and target.
    pub links: Vec<(usize, String)>,
    /// A parent comes before its children.
    pub blocks: Vec<MarkedBlock>,
    /// Whether the page is written in today's HTML.
    pub is_modern: bool,
}

pub struct Line {
    pub range: Range<usize>,
    /// How many of its bytes are outside links.
    pub unlinked: usize,
    /// The innermost marked block around it.
    pub block: Option<usize>,
    pub focus: Focus,
}

pub struct MarkedBlock {
    pub mark: Mark,
    pub parent: Option<usize>,
    /// Whether `<main>` is directly inside.
    pub holds_main: bool,
}

impl Lines {
    pub fn line(&self, line: usize) -> &str {
        str::from_utf8(&self.text[self.lines[line].range.clone()]).expect(CUT_AT_ASCII)
    }

    pub fn text<'a>(&self, lines: impl IntoIterator<Item = &'a Line>) -> String {
        let mut text = Vec::with_capacity(self.text.len() + self.lines.len());
        for line in lines {
            text.extend_from_slice(&self.text[line.range.clone()]);
            text.push(b'\n');
        }
        text.pop();
        simdutf8::basic::from_utf8(&text).expect(CUT_AT_ASCII).into()
    }
}

/// Removes soft hyphens (C2 AD in UTF-8), and collapses white space and no-break spaces (C2 A0).
pub fn tidy(bytes: &[u8]) -> String {
    let (mut replaced, mut copied_end) = (Vec::with_capacity(bytes.len()), 0);
    for index in memchr::memchr_iter(0xc2, bytes) {
        let replacement: &[u8] = match bytes[index + 1] {
            0xad => b"",
            0xa0 => b" ",
            _ => continue,
        };
        replaced.extend_from_slice(&bytes[copied_end..index]);
        replaced.extend_from_slice(replacement);
        copied_end = index + 2;
    }
    replaced.extend_from_slice(&bytes[copied_end..]);
    let text = simdutf8::basic::from_utf8(&replaced).expect(CUT_AT_ASCII);
    let mut tidied = Vec::with_capacity(text.len());
    push_collapsed(&mut tidied, text.trim().as_bytes());
    String::from_utf8(tidied).expect(CUT_AT_ASCII)
}

/// Runs of white space shrink to one space, and `output` starts with none.
#[inline]
pub fn push_collapsed(output: &mut Vec<u8>, bytes: &[u8]) {
    const CHUNK: usize = size_of::<u128>();
    let mut is_after_space = output.last().is_none_or(|&last| last == b' ');
    let (start, padding) = (output.len(), bytes.len().next_multiple_of(CHUNK) - bytes.len());
    // A padded chunk is quicker than a loop over the last bytes, whose end is mispredicted.
    output.extend_from_slice(bytes);
    output.extend_from_slice(&[b'x'; CHUNK]);
    let (buffer, mut length) = (&mut output[start..], 0);
    for offset in (0..bytes.len()).step_by(CHUNK) {
        let chunk: [u8; CHUNK] = *buffer[offset..].first_chunk().expect("the buffer is padded");
        let spaces = u128::from_le_bytes(chunk.map(|byte| u8::from(byte <= b' ')));
        if spaces & (spaces << 8 | u128::from(is_after_space)) == 0 {
            buffer[length..][..CHUNK].copy_from_slice(&chunk.map(|byte| byte.max(b' ')));
            (length, is_after_space) = (length + CHUNK, chunk[CHUNK - 1] <= b' ');
            continue;
        }
        // Every byte is written and a repeated space is then overwritten, which saves a branch.
        for byte in chunk {
            buffer[length] = byte.max(b' ');
            length += usize::from((byte > b' ') | !is_after_space);
            is_after_space = byte <= b' ';
        }
    }
    output.truncate(start + length - padding);
}
