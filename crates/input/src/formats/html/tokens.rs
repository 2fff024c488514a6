//! Splits HTML into tags and text, by the standard's rules.
//!
//! Reading HTML is a large part of a run, and most of a page is attributes that we never ask for.
//! So this skips to each tag's end and parses attributes on demand, which general tokenizers
//! cannot. A property test compares its tokens with html5gum's, and `examples/tokenize.rs` its speed.

use std::borrow::Cow;

use memchr::{memchr, memmem};

pub enum Token<'a> {
    /// With its entities still in it.
    Text(&'a str),
    Start(Tag<'a>),
    End(Tag<'a>),
    /// What stands between `<!` and `>`, such as a comment or the doctype.
    Declaration(&'a str),
}

/// No element that we know has a longer name, and the rest need only be told apart.
pub const NAME_BYTES: usize = 16;

pub struct Tag<'a> {
    /// In lower case, and padded with zeros.
    pub key: [u8; NAME_BYTES],
    name_length: usize,
    /// All between the name and the `>`.
    attributes: &'a str,
}

impl<'a> Tag<'a> {
    pub fn name(&self) -> &[u8] {
        &self.key[..self.name_length]
    }

    /// The slash of `<a href=/news/>` is part of the value.
    pub fn is_self_closing(&self) -> bool {
        self.attributes.ends_with('/')
            && !self.attributes().last().is_some_and(|(_, value)| {
                value.as_bytes().as_ptr_range().end == self.attributes.as_bytes().as_ptr_range().end
            })
    }

    /// Whether the attributes have these two lower-case letters in a row, in any case.
    #[inline(always)]
    pub fn has_letters(&self, [first, second]: [u8; 2]) -> bool {
        let bytes = self.attributes.as_bytes();
        let pairs = bytes.iter().zip(bytes.get(1..).unwrap_or_default());
        pairs.fold(false, |found, (left, right)| {
            found | (left | 0x20 == first) & (right | 0x20 == second)
        })
    }

    /// Each attribute's name and value, as they are written.
    pub fn attributes(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let mut rest = self.attributes;
        std::iter::from_fn(move || {
            take_while(&mut rest, |byte| byte.is_ascii_whitespace() || byte == b'/');
            if rest.is_empty() {
                return None;
            }
            let name =
                take_while(&mut rest, |byte| !byte.is_ascii_whitespace() && !b"/=".contains(&byte));
            let Some(value) = rest.trim_ascii_start().strip_prefix('=') else {
                return Some((name, ""));
            };
            rest = value.trim_ascii_start();
            let Some(&quote @ (b'"' | b'\'')) = rest.as_bytes().first() else {
                return Some((name, take_while(&mut rest, |byte| !byte.is_ascii_whitespace())));
            };
            let end = 1 + find(quote, &rest.as_bytes()[1..])?;
            let value = &rest[1..end];
            rest = &rest[end + 1..];
            Some((name, value))
        })
    }

    pub fn attribute(&self, name: &str) -> Option<Cow<'a, str>> {
        let (_, value) = self.attributes().find(|(own, _)| own.eq_ignore_ascii_case(name))?;
        Some(htmlize::unescape_attribute(value.trim()))
    }
}

/// The tokens of a page. The content of scripts, styles and text areas is passed over.
pub struct Tokens<'a>(pub &'a str);

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Token<'a>> {
        let rest = self.0;
        Some(match rest.as_bytes() {
            [] => return None,
            [b'<', first, ..] if first.is_ascii_alphabetic() => {
                let tag = self.tag(&rest[1..])?;
                if matches!(tag.name(), b"script" | b"style" | b"textarea")
                    && !tag.is_self_closing()
                {
                    self.0 = &self.0[raw_text_length(self.0.as_bytes(), tag.name())..];
                }
                Token::Start(tag)
            }
            [b'<', b'/', first, ..] if first.is_ascii_alphabetic() => {
                Token::End(self.tag(&rest[2..])?)
            }
            [b'<', b'!' | b'?', ..] | [b'<', b'/', _, ..] => {
                let end = declaration_end(rest.as_bytes());
                self.0 = rest.get(end + 1..).unwrap_or_default();
                Token::Declaration(&rest[2..end])
            }
            [_, more @ ..] => {
                let (text, after) = rest.split_at(1 + find(b'<', more).unwrap_or(more.len()));
                self.0 = after;
                Token::Text(text)
            }
        })
    }
}

impl<'a> Tokens<'a> {
    /// Consumes everything up to the end tag `name` as text, if there is such a tag.
    pub fn take_raw_text(&mut self, name: &[u8]) -> Option<&'a str> {
        let (text, rest) = self.0.split_at(raw_text_length(self.0.as_bytes(), name));
        (!rest.is_empty()).then(|| {
            self.0 = rest;
            text
        })
    }

    /// Reads the tag whose name opens `rest`. One that never ends is dropped, as in a browser.
    #[inline(always)]
    fn tag(&mut self, mut rest: &'a str) -> Option<Tag<'a>> {
        let (mut key, mut length) = ([0; NAME_BYTES], 0);
        for byte in rest.bytes().take_while(|&byte| !ends_name(byte)) {
            if let Some(lower) = key.get_mut(length) {
                *lower = byte.to_ascii_lowercase();
            }
            length += 1;
        }
        rest = &rest[length..];
        let end = tag_end(rest.as_bytes())?;
        self.0 = &rest[end + 1..];
        Some(Tag { key, name_length: length.min(NAME_BYTES), attributes: &rest[..end] })
    }
}

/// `is_wanted` must treat all bytes beyond ASCII alike.
fn take_while<'a>(rest: &mut &'a str, is_wanted: impl Fn(u8) -> bool) -> &'a str {
    let taken;
    (taken, *rest) = rest.split_at(rest.bytes().take_while(|&byte| is_wanted(byte)).count());
    taken
}

/// What we look for is mostly a few bytes away, and then `memchr`'s call costs more than its work.
#[inline(always)]
fn find(byte: u8, bytes: &[u8]) -> Option<usize> {
    let Some((near, far)) = bytes.split_first_chunk::<16>() else { return memchr(byte, bytes) };
    match u128::from_le_bytes(near.map(|own| u8::from(own == byte).wrapping_neg())) {
        0 => memchr(byte, far).map(|at| near.len() + at),
        matches => Some(matches.trailing_zeros() as usize / 8),
    }
}

fn ends_name(byte: u8) -> bool {
    matches!(byte, b'>' | b'/' | b' ' | b'\t' | b'\n' | b'\x0c' | b'\r')
}

/// The position of the first `>` that is not in a quoted value.
#[inline(always)]
fn tag_end(bytes: &[u8]) -> Option<usize> {
    let mut at = 0;
    loop {
        match *bytes.get(at)? {
            b'>' => return Some(at),
            b'=' => {
                at = bytes.len() - bytes[at + 1..].trim_ascii_start().len();
                at += match *bytes.get(at)? {
                    quote @ (b'"' | b'\'') => 2 + find(quote, &bytes[at + 1..])?,
                    _ => bytes[at..]
                        .iter()
                        .position(|&byte| byte == b'>' || byte.is_ascii_whitespace())?,
                };
            }
            _ => at += 1,
        }
    }
}

/// The position of the `>` that ends a comment or a doctype, or else of the page's end.
fn declaration_end(bytes: &[u8]) -> usize {
    let is_comment = bytes.starts_with(b"<!--");
    let is_end = |&at: &usize| {
        !is_comment || bytes[..at].ends_with(b"--") || bytes["<!--".len()..at].ends_with(b"--!")
    };
    memchr::memchr_iter(b'>', bytes).find(is_end).unwrap_or(bytes.len())
}

/// How far it is to the element's end tag. Old scripts write scripts of their own from inside a
/// comment, and the end tags of those do not count.
fn raw_text_length(bytes: &[u8], name: &[u8]) -> usize {
    let opens_with_name = |rest: &[u8]| {
        rest.get(name.len()).is_some_and(|&next| ends_name(next))
            && rest[..name.len()].eq_ignore_ascii_case(name)
    };
    let (mut comment_end, mut inner_script_end) = (0, 0);
    for at in memchr::memchr_iter(b'<', bytes) {
        match &bytes[at + 1..] {
            [b'/', rest @ ..] if opens_with_name(rest) => {
                if at >= inner_script_end {
                    return at;
                }
                inner_script_end = 0;
            }
            [b'!', b'-', b'-', ..] if at >= comment_end && name == b"script" => {
                comment_end =
                    memmem::find(&bytes[at..], b"-->").map_or(bytes.len(), |end| at + end);
            }
            rest if at < comment_end && opens_with_name(rest) => inner_script_end = comment_end,
            _ => {}
        }
    }
    bytes.len()
}

#[cfg(test)]
mod tests {
    use html5gum::{DefaultEmitter, Tokenizer};
    use itertools::Itertools;
    use namesakes_core::Random;

    use super::*;

    fn ours(html: &str) -> String {
        let describe = |token| match token {
            Token::Text(text) => htmlize::unescape(text).into_owned(),
            Token::Start(tag) => {
                let closes = tag.is_self_closing();
                format!("[{} {:?} {closes}]", tag.name().escape_ascii(), tag.attribute("k"))
            }
            Token::End(tag) => format!("[/{}]", tag.name().escape_ascii()),
            Token::Declaration(_) => String::new(),
        };
        Tokens(html).map(describe).join("")
    }

    fn html5gum(html: &str) -> String {
        let mut emitter = DefaultEmitter::default();
        emitter.naively_switch_states(true);
        let short = |name: &[u8]| name[..name.len().min(NAME_BYTES)].escape_ascii().to_string();
        let (mut described, mut is_raw) = (String::new(), false);
        for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
            match token {
                html5gum::Token::String(text) if !is_raw => {
                    described += str::from_utf8(&text).unwrap()
                }
                html5gum::Token::StartTag(tag) => {
                    is_raw = matches!(&tag.name[..], b"script" | b"style");
                    let value = tag
                        .attributes
                        .get(&b"k"[..])
                        .map(|value| str::from_utf8(value).unwrap().trim());
                    described += &format!("[{} {value:?} {}]", short(&tag.name), tag.self_closing);
                }
                html5gum::Token::EndTag(tag) => {
                    is_raw = false;
                    described += &format!("[/{}]", short(&tag.name));
                }
                _ => {}
            }
        }
        described
    }

    #[test]
    fn tag_soup_is_split_as_a_general_tokenizer_splits_it() {
        let pieces = [
            "<a ",
            "<P>",
            "</b",
            "<",
            ">",
            ">",
            "/",
            " ",
            " k=v",
            " K = 'x>",
            " k=\"",
            "'",
            "\"",
            "<!--",
            "-->",
            "--!>",
            "<!",
            "<?",
            "</",
            "é",
            "&amp;",
            "&eacute ",
            "&#65;",
            "<script>",
            "</script>",
            "<style>",
            "</STYLE >",
        ];
        let mut random = Random::new(1);
        for _ in 0..20_000 {
            let html = (0..10).map(|_| pieces[random.below(pieces.len())]).join("");
            assert_eq!(ours(&html), html5gum(&html), "{html}");
        }
    }
}
