//! The sentence that shows a reader how a document mentions a person.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;
use namesakes_core::Page;
use namesakes_core::text::{Gap, words};

use super::mentions::Mention;

/// A sentence that goes on for longer on either side of the name is a list, and is truncated.
const MAX_SIDE_BYTES: usize = 500;
/// A shorter sentence is a heading, a caption or a byline. Hand-set.
const MIN_PROSE_WORDS: usize = 6;
/// Of a document that repeats a name throughout, only the first mentions are compared.
const MAX_COMPARED_MENTIONS: usize = 6;

/// The first sentence of prose with one of `mentions`, from the text if it has one.
pub fn extract_excerpt(page: &Page, mentions: &[Mention]) -> String {
    let ranked = mentions.iter().sorted_by_key(|it| (Reverse(it.part), it.span.start));
    let sentences = ranked.map(|it| extract_sentence(page.texts()[it.part], &it.span));
    let is_prose = |sentence: &String| words(sentence).count() >= MIN_PROSE_WORDS;
    sentences.take(MAX_COMPARED_MENTIONS).find_or_first(is_prose).unwrap_or_default()
}

fn extract_sentence(text: &str, span: &Range<usize>) -> String {
    let offset = text.floor_char_boundary(span.start.saturating_sub(MAX_SIDE_BYTES));
    let window = &text[offset..text.ceil_char_boundary(span.end + MAX_SIDE_BYTES)];
    let (mut start, mut end) = (None, None);
    for (previous, word) in words(window).tuple_windows().filter(|(_, it)| it.gap >= Gap::Sentence)
    {
        // Closing punctuation precedes the whitespace between sentences, and opening quotes follow.
        let whitespace = window[previous.end()..word.start].rfind(char::is_whitespace);
        let boundary = whitespace.map_or(word.start, |index| previous.end() + index);
        if offset + boundary <= span.start {
            start = Some(boundary);
        } else if offset + boundary >= span.end {
            end = Some(boundary);
            break;
        }
    }
    let prefix = (start.is_none() && offset > 0).then_some("…");
    let suffix = (end.is_none() && offset + window.len() < text.len()).then_some("…");
    let sentence = &window[start.unwrap_or(0)..end.unwrap_or(window.len())];
    prefix.into_iter().chain(sentence.split_whitespace()).chain(suffix).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn extract(text: &str, name: &str) -> String {
        let create_mention =
            |(start, _)| Mention { name: 0, part: 2, span: start..start + name.len() };
        extract_excerpt(
            &Page::new("", text),
            &text.match_indices(name).map(create_mention).collect_vec(),
        )
    }

    #[test]
    fn extracts_the_first_whole_sentence_of_prose() {
        let sentence = "\"The bees are well,\" said Dr. Ida Roos (of Hive Ltd).";
        let text = format!("Ida Roos\nIt rained. {sentence} \"Ida Roos knows them all by name.\"");
        assert_eq!(extract(&text, "Ida Roos"), sentence);
        assert_eq!(extract("Staff\nIda Roos, Room 12\nHome", "Ida Roos"), "Ida Roos, Room 12");
        assert_eq!(extract("下雨了。王小明是医生。他很忙。", "王小明"), "王小明是医生。");
    }

    #[test]
    fn marks_a_truncated_list() {
        let excerpt = extract(&format!("{0}Ida Roos, {0}", "é, ".repeat(900)), "Ida Roos");
        assert!(excerpt.starts_with('…') && excerpt.ends_with('…') && excerpt.contains("Ida Roos"));
        assert!(excerpt.len() < 3 * MAX_SIDE_BYTES);
    }
}
