//! PDF documents.

use std::panic::catch_unwind;

use itertools::Itertools;
use namesakes_core::Page;
use pdftext::{Document, Error, Letter, Word};
use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};
use unicode_normalization::UnicodeNormalization;

use crate::unpack::MAX_PAGE_BYTES;

const DAMAGED: &str = "a corrupt PDF";
/// A shorter line is a heading or a paragraph's last. A column of a paper holds about 45 letters.
const FULL_LINE_BYTES: usize = 35;

/// The page, or what the file is if it gives none.
pub fn parse(bytes: &[u8]) -> Result<Page, &'static str> {
    catch_unwind(|| read(bytes)).unwrap_or(Err(DAMAGED))
}

fn read(bytes: &[u8]) -> Result<Page, &'static str> {
    let document = Document::open(bytes).map_err(|error| match error {
        Error::Password => "a PDF with a password",
        _ => DAMAGED,
    })?;
    let (mut text, mut unpacked) = (String::new(), 0);
    for page in document.pages() {
        unpacked += page.content_bytes().len();
        if (unpacked + text.len()) as u64 > MAX_PAGE_BYTES {
            return Err("a PDF that decompresses to more than the limit for a page");
        }
        push_words(&mut text, page.content().words());
    }
    if text.trim().is_empty() {
        return Err("a PDF without text, such as a scan");
    }
    let title = document.info("Title").unwrap_or_default().trim().into();
    // Compatibility forms turn ligatures into their letters.
    Ok(Page { title, ..Page::new("", text.trim().nfkc().collect::<String>()) })
}

/// Words go in the order in which they were drawn, which keeps a paper's columns apart. The lines
/// of a paragraph are joined, so that a name may run over a line's end.
fn push_words(text: &mut String, mut words: Vec<Word>) {
    words.retain(|word| !word.letters.is_empty() && !word.text.trim().is_empty());
    words.sort_by_key(|word| word.letters[0].sequence);
    let is_same_line = |last: &Word, next: &Word| {
        let (last, next) = (&last.letters[0], &next.letters[0]);
        (last.start.y - next.start.y).abs() <= last.point_size.max(next.point_size) / 2.0
    };
    for line in words.chunk_by(is_same_line) {
        if text.ends_with("- ") && line[0].text.starts_with(char::is_lowercase) {
            text.truncate(text.len() - "- ".len());
        }
        let line = join_words(line);
        text.push_str(&line);
        text.push(if line.len() < FULL_LINE_BYTES || line.ends_with('.') { '\n' } else { ' ' });
    }
}

/// One line in logical order. A PDF stores only glyph positions, so right-to-left text is in visual
/// order. Applying the bidirectional algorithm to that order reverses it again.
fn join_words(line: &[Word]) -> String {
    let count_letters = |classes: &[BidiClass]| {
        let letters = line.iter().flat_map(|word| word.text.chars());
        letters.filter(|&letter| classes.contains(&bidi_class(letter))).count()
    };
    let is_ascii = line.iter().all(|word| word.text.is_ascii());
    let right_to_left_count =
        if is_ascii { 0 } else { count_letters(&[BidiClass::R, BidiClass::AL]) };
    if right_to_left_count == 0 {
        return line.iter().map(|word| &word.text).join(" ");
    }
    let compare_x = |left: &Letter, right: &Letter| left.start.x.total_cmp(&right.start.x);
    let mut glyphs = Vec::new();
    for word in line.iter().sorted_by(|left, right| compare_x(&left.letters[0], &right.letters[0]))
    {
        let letters = word.letters.iter().filter(|letter| !letter.text.is_empty());
        let letters = letters.sorted_by(|left, right| compare_x(left, right));
        // A ligature's own letters are in logical order already, so each glyph moves as a unit.
        glyphs.extend(letters.map(|letter| letter.text.as_str()).chain([" "]));
    }
    glyphs.pop();
    let is_right_to_left = right_to_left_count > count_letters(&[BidiClass::L]);
    let base_level = if is_right_to_left { Level::rtl() } else { Level::ltr() };
    let visual: String = glyphs.iter().filter_map(|glyph| glyph.chars().next()).collect();
    let levels = ParagraphBidiInfo::new(&visual, Some(base_level))
        .reordered_levels_per_char(0..visual.len());
    ParagraphBidiInfo::reorder_visual(&levels).into_iter().map(|index| glyphs[index]).collect()
}
