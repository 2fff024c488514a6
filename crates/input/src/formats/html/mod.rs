//! HTML to text. It reads a stream of tags and builds no tree, so nesting costs nothing.

mod elements;
mod lines;
mod main_text;
mod reader;
mod tokens;

use std::borrow::Cow;

use namesakes_core::Page;
use rustc_hash::FxHashSet;

use crate::text::decode_prefix;
use elements::Display;
use tokens::{Token, Tokens};

/// Browsers accept a `<meta charset>` anywhere in the head, and few heads are longer than this.
const MAX_HEAD_BYTES: usize = 64 << 10;

/// The page's title, description (as the snippet) and own address, and the text and absolute links
/// of its content: menus, footers, cookie notices and the like are left out.
pub fn parse(html: &str) -> Page {
    parse_about(html, "")
}

/// Like [`parse`], but a sidebar, byline or list that mentions `name` counts as content.
pub fn parse_about(html: &str, name: &str) -> Page {
    let whole = reader::read(html);
    let kept = main_text::select(&whole, name);
    let lines = whole.lines.iter().zip(&kept).filter_map(|(line, is_kept)| is_kept.then_some(line));
    let text = whole.text(lines);
    // A link around an image has no line, and goes with the next one, or else the last.
    let is_kept = |line: usize| *kept.get(line).or(kept.last()).unwrap_or(&true);
    let links = whole.links.into_iter().filter(|link| is_kept(link.0)).map(|link| link.1).collect();
    Page { text, links, ..whole.head }
}

/// The encoding label that the page's first `<meta charset>` or `<meta http-equiv>` declares.
pub(crate) fn find_meta_charset(bytes: &[u8]) -> Option<String> {
    let head = decode_prefix(bytes, MAX_HEAD_BYTES);
    let is_body = |token: &Token| matches!(token, Token::Start(tag) if tag.name() == b"body");
    Tokens(&head).take_while(|token| !is_body(token)).find_map(|token| match token {
        Token::Start(tag) if tag.name() == b"meta" => {
            tag.attribute("charset").map(Into::into).or_else(|| {
                tag.attribute("http-equiv")
                    .filter(|header| header.eq_ignore_ascii_case("content-type"))?;
                mailparse::parse_content_type(&tag.attribute("content")?).params.remove("charset")
            })
        }
        _ => None,
    })
}

/// A title or snippet on one line, without the tags and entities that a search engine left in it.
pub fn inline_text(markup: &str) -> String {
    without_markup(markup).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Text without its tags and entities. What only looks like a tag stays, as `<ann@example.org>`.
pub(crate) fn without_markup(text: &str) -> Cow<'_, str> {
    if memchr::memchr2(b'<', b'&', text.as_bytes()).is_none() {
        return text.into();
    }
    let closed: FxHashSet<_> = Tokens(text)
        .filter_map(|token| if let Token::End(tag) = token { Some(tag.key) } else { None })
        .collect();
    let mut plain = String::with_capacity(text.len());
    let (mut tokens, mut rest) = (Tokens(text), text);
    while let Some(token) = tokens.next() {
        let written = &rest[..rest.len() - tokens.0.len()];
        match token {
            Token::Start(tag) | Token::End(tag) => {
                let display = elements::display(tag.name());
                let needs_end_tag =
                    matches!(display, Display::Block | Display::Unknown) && tag.name() != b"p";
                // In `a<b and c>d`, the words would be attributes without values.
                let has_bare_words = || tag.attributes().any(|(_, value)| value.is_empty());
                if !closed.contains(&tag.key) && (needs_end_tag || has_bare_words()) {
                    plain += written;
                } else if display != Display::Inline && !plain.ends_with(char::is_whitespace) {
                    plain.push(' ');
                }
            }
            _ => plain += &htmlize::unescape_attribute(written),
        }
        rest = tokens.0;
    }
    (plain + &htmlize::unescape_attribute(rest)).into()
}
