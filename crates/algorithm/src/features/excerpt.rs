//! The part of a page that a reader is shown: whole sentences about the person.

use std::ops::Range;

use itertools::Itertools;
use namesakes_core::Page;
use namesakes_core::text::Gap;

use super::text::slice;
use super::token::{Role, Shape, Token};

/// An excerpt grows by whole sentences up to this many words.
const WORDS: usize = 40;
/// A longer sentence is a list, and is cut to this many words around the name.
const LONGEST: usize = 70;
/// With fewer words that are neither names nor numbers, a line is a heading, a caption or a menu.
const PROSE_WORDS: usize = 4;

/// The first sentence of prose that gives the name, or failing that the nearest thing to it.
pub fn choose(page: &Page, tokens: &[Token]) -> Range<usize> {
    let after_title = tokens.partition_point(|token| token.span().start < page.title.len());
    let sentences =
        tokens[after_title..].chunk_by(|_, next| next.gap < Gap::Sentence).collect_vec();
    let is_prose = |sentence: &[Token]| {
        let plain = sentence
            .iter()
            .filter(|token| matches!(token.shape, Shape::Lower | Shape::Caseless | Shape::Folded));
        plain.count() >= PROSE_WORDS && sentence.len() <= LONGEST
    };
    let merit = |sentence: &&[Token]| {
        let has_name = sentence.iter().any(Token::is_block_name);
        let is_full = sentence.iter().any(|token| token.role == Role::FullName);
        let in_text = sentence[0].span().start >= page.title.len() + page.snippet.len();
        (has_name && is_prose(sentence), is_full, is_prose(sentence), in_text)
    };
    let Some(best) =
        sentences.iter().position_min_by_key(|sentence| std::cmp::Reverse(merit(sentence)))
    else {
        return 0..0;
    };

    let mut shown = sentences[best];
    if shown.len() > LONGEST {
        let name = shown.iter().position(Token::is_block_name).unwrap_or(0);
        shown = &shown[name.saturating_sub(WORDS / 2)..shown.len().min(name + WORDS / 2)];
        return shown[0].span().start..shown[shown.len() - 1].span().end;
    }
    let (start, mut words) = (shown[0].span().start, shown.len());
    for &next in &sentences[best + 1..] {
        words += next.len();
        if next[0].gap == Gap::Block || words > WORDS {
            break;
        }
        shown = next;
    }
    start..shown[shown.len() - 1].span().end
}

/// The text of `span`, with the marks that close its last sentence.
pub fn show(page: &Page, span: Range<usize>) -> String {
    let is_closing = |text: &str| text.ends_with(|c| ".!?…。！？।؟\"”’)»」".contains(c));
    let mut text = slice(page, span.clone());
    // A mark has up to three bytes, and a slice that would split one is empty.
    while let Some(longer) = (1..=3)
        .map(|more| slice(page, span.start..span.start + text.len() + more))
        .find(|longer| !longer.is_empty())
        .filter(|longer| is_closing(longer) && longer.len() < span.len() + 8)
    {
        text = longer;
    }
    text.split_whitespace().join(" ").chars().take(600).collect()
}

#[cfg(test)]
mod tests {
    use namesakes_core::text::NameMatcher;

    use super::*;
    use crate::features::text::Text;

    fn excerpt(text: &str) -> String {
        let page = Page::new("", text);
        show(&page, choose(&page, &Text::new(&page, &NameMatcher::new("Jim Clark", &[])).tokens))
    }

    #[test]
    fn prose_with_the_name_wins_over_a_menu_and_is_shown_whole() {
        let prose = "On Sunday Jim Clark won the race at Monza. He said it was \"easy.\"";
        assert_eq!(
            excerpt(&format!("Home | Jim Clark | News\nIt rained all day long. {prose}\nShare")),
            prose
        );
    }

    #[test]
    fn without_prose_or_the_name_something_is_still_shown() {
        assert_eq!(excerpt("Staff\nJim Clark, Room 12"), "Jim Clark, Room 12");
        assert_eq!(excerpt("Home\nIt rained all day long."), "It rained all day long.");
    }
}
