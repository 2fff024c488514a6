//! Lays a page's tokens out in lines.

use super::elements::{self, Display, Focus, Names, Role};
use super::lines::{Line, Lines, MarkedBlock, push_collapsed, tidy};
use super::tokens::{NAME_BYTES, Tag, Token, Tokens};

/// Deeper elements are read as their parent's content, so that an end tag is matched quickly.
const MAX_OPEN_ELEMENTS: usize = 256;

pub fn read(html: &str) -> Lines {
    let mut reader = Reader::default();
    reader.page.text.reserve(html.len());
    let mut tokens = Tokens(html);
    let mut has_title_end_tag = true;
    while let Some(token) = tokens.next() {
        match token {
            Token::Text(text) => reader.text(text),
            Token::Start(tag) => {
                reader.start_tag(&tag);
                // A title holds no tags. Without an end tag it would swallow the page, so then the
                // next block ends it.
                if reader.is_in_title && has_title_end_tag {
                    match tokens.take_raw_text(b"title") {
                        Some(title) => reader.text(title),
                        None => has_title_end_tag = false,
                    }
                }
            }
            Token::End(tag) => reader.end_tag(&tag),
            Token::Declaration(content) => reader.declaration(content),
        }
    }
    reader.end_line();
    reader.page.head.title = tidy(&reader.title);
    reader.page
}

#[derive(Default)]
struct Reader {
    page: Lines,
    title: Vec<u8>,
    line: Vec<u8>,
    linked: usize,
    open: Vec<OpenElement>,
    context: Context,
    is_in_link: bool,
    is_in_title: bool,
    /// Where in the line an inline element last ended.
    inline_end: usize,
    /// Where in the line one inline element last followed another.
    seam: usize,
}

/// What an element passes down to its content.
#[derive(Clone, Copy, Default)]
struct Context {
    block: Option<usize>,
    focus: Focus,
    is_silent: bool,
    is_preformatted: bool,
    is_svg: bool,
}

struct OpenElement {
    key: [u8; NAME_BYTES],
    outside: Context,
}

impl OpenElement {
    fn has_name(&self, name: &[u8]) -> bool {
        // These names are too short to be worth a call to `memcmp`.
        self.key[name.len()] == 0 && self.key.iter().zip(name).all(|(left, right)| left == right)
    }
}

impl Reader {
    fn end_line(&mut self) {
        if self.line.is_empty() {
            return;
        }
        let text = &mut self.page.text;
        let start = text.len();
        // In UTF-8, C2 AD is a soft hyphen and C2 A0 a no-break space.
        let is_special = |at: usize| matches!(self.line.get(at + 1), Some(0xad | 0xa0));
        if memchr::memchr_iter(0xc2, &self.line).any(is_special) {
            text.extend_from_slice(tidy(&self.line).as_bytes());
        } else {
            text.extend_from_slice(self.line.trim_ascii_end());
        }
        if text.len() > start {
            let unlinked = (text.len() - start).saturating_sub(self.linked);
            let Context { block, focus, .. } = self.context;
            self.page.lines.push(Line { range: start..text.len(), unlinked, block, focus });
        }
        self.line.clear();
        (self.linked, self.inline_end, self.seam) = (0, 0, 0);
    }

    fn push_text(&mut self, bytes: &[u8]) {
        // A style sheet sets `<span>Ann</span><span>Lee</span>` apart, and no word is written so.
        if self.seam == self.line.len()
            && self.line.last().is_some_and(u8::is_ascii_lowercase)
            && bytes.first().is_some_and(u8::is_ascii_uppercase)
        {
            self.line.push(b' ');
        }
        let before = self.line.len();
        push_collapsed(&mut self.line, bytes);
        if self.is_in_link {
            self.linked += self.line.len() - before;
        }
    }

    fn part(&mut self, display: Display) {
        match display {
            _ if self.context.is_silent => {}
            Display::Inline | Display::Hidden | Display::Unknown => {}
            Display::Gap | Display::Control => push_collapsed(&mut self.line, b" "),
            Display::Break | Display::Block => self.end_line(),
        }
    }

    fn close_from(&mut self, depth: usize) {
        self.context = self.open[depth].outside;
        self.open.truncate(depth);
    }

    fn close_if_innermost(&mut self, name: &[u8]) {
        if self.open.last().is_some_and(|open| open.has_name(name)) {
            self.close_from(self.open.len() - 1);
        }
    }

    /// Closes the innermost element in `names`, unless one in `scope` is nested in it.
    fn close_in_scope(&mut self, names: Names, scope: Names) {
        let is_in = |open: &OpenElement, names: Names| names.iter().any(|name| open.has_name(name));
        let depth = self.open.iter().rposition(|open| is_in(open, names) || is_in(open, scope));
        if let Some(depth) = depth.filter(|&depth| is_in(&self.open[depth], names)) {
            self.close_from(depth);
        }
    }

    fn open(&mut self, tag: &Tag) {
        self.open.push(OpenElement { key: tag.key, outside: self.context });
    }

    fn open_block(&mut self, tag: &Tag) {
        self.open(tag);
        match tag.name() {
            b"pre" => self.context.is_preformatted = true,
            b"svg" => self.context.is_svg = true,
            b"article" | b"aside" | b"nav" | b"header" | b"footer" => self.page.is_modern = true,
            b"main" => {
                self.page.is_modern = true;
                if let Some(block) = self.context.block {
                    self.page.blocks[block].holds_main = true;
                }
            }
            _ => {}
        }
        let role = Role::of_block(tag, self.page.is_modern);
        self.context.focus = self.context.focus.max(role.focus);
        if let Some(mark) = role.mark {
            let parent = self.context.block.replace(self.page.blocks.len());
            self.page.blocks.push(MarkedBlock { mark, parent, holds_main: false });
        }
    }

    fn read_link(&mut self, tag: &Tag) {
        let target = tag.attribute("href");
        self.is_in_link = target.is_some();
        if let Some(target) = target
            && let Some((scheme, _)) = target.split_once(':')
            && ["http", "https", "mailto"].iter().any(|known| known.eq_ignore_ascii_case(scheme))
        {
            self.page.links.push((self.page.lines.len(), target.into_owned()));
        }
    }

    fn read_metadata(&mut self, tag: &Tag) -> Option<()> {
        let kind = ["name", "property", "rel"].iter().find_map(|name| tag.attribute(name))?;
        let head = &mut self.page.head;
        match kind.to_ascii_lowercase().as_str() {
            "description" => head.snippet = tidy(tag.attribute("content")?.as_bytes()),
            "og:url" => head.url = tag.attribute("content")?.into(),
            "canonical" => {
                head.url = tag.attribute("href").filter(|url| url.contains("://"))?.into()
            }
            "viewport" => self.page.is_modern = true,
            _ => {}
        }
        Some(())
    }

    #[inline(always)]
    fn text(&mut self, text: &str) {
        let is_blank = self.line.is_empty() && text.trim_ascii_start().is_empty();
        if is_blank || (self.context.is_silent && !self.is_in_title) {
            return;
        }
        // Old pages pad their tables with thousands of `&nbsp;`, which are slow to look up.
        let text = match text {
            "&nbsp;" => " ".into(),
            _ if memchr::memchr(b'&', text.as_bytes()).is_none() => text.into(),
            _ => htmlize::unescape(text.replace("&nbsp;", "\u{a0}")),
        };
        let bytes = text.as_bytes();
        if self.is_in_title {
            self.title.extend_from_slice(bytes);
        } else if self.context.is_preformatted {
            for line in bytes.split_inclusive(|&byte| byte == b'\n') {
                self.push_text(line);
                if line.ends_with(b"\n") {
                    self.end_line();
                }
            }
        } else {
            self.push_text(bytes);
        }
    }

    fn start_tag(&mut self, tag: &Tag) {
        let name = tag.name();
        let display = match elements::display(name) {
            Display::Hidden if tag.attribute("shadowrootmode").is_some() => Display::Block,
            Display::Unknown if Role::of_block(tag, self.page.is_modern).mark.is_some() => {
                Display::Block
            }
            display => display,
        };
        if display != Display::Inline {
            self.is_in_title = false;
            self.close_if_innermost(b"title");
            self.part(display);
            if display == Display::Block {
                self.close_if_innermost(b"p");
            }
            if let Some((names, scope)) = elements::get_implied_ends(name) {
                let was_silent = self.context.is_silent;
                self.close_in_scope(names, scope);
                if was_silent {
                    self.part(display);
                }
            }
        }
        if !self.context.is_silent {
            match name {
                b"a" => self.read_link(tag),
                b"meta" | b"link" => drop(self.read_metadata(tag)),
                b"title" => self.is_in_title = self.title.is_empty() && !self.context.is_svg,
                _ => {}
            }
        }
        if tag.is_self_closing() || self.open.len() == MAX_OPEN_ELEMENTS {
            return;
        }
        let is_span = matches!(name, b"span" | b"a") || display == Display::Unknown;
        // Old pages have thousands of <font> tags, whose attributes are not worth parsing.
        let can_hide = is_span
            || (self.page.is_modern
                && display == Display::Inline
                && !matches!(name, b"meta" | b"link" | b"wbr"));
        if display == Display::Block {
            self.open_block(tag);
        } else if matches!(display, Display::Control | Display::Hidden)
            || (is_span && self.context.is_silent)
            || (can_hide && elements::is_hidden(tag))
        {
            self.open(tag);
            self.context.is_silent = true;
        } else if is_span && self.inline_end == self.line.len() {
            self.seam = self.inline_end;
        }
    }

    fn end_tag(&mut self, tag: &Tag) {
        let name = tag.name();
        let display = elements::display(name);
        self.is_in_link &= name != b"a";
        if matches!(display, Display::Inline | Display::Unknown) {
            self.inline_end = self.line.len();
        }
        if display != Display::Inline {
            self.is_in_title = false;
        } else if !self.context.is_silent {
            return;
        } else if name == b"ruby" {
            self.close_in_scope(&[b"rt", b"rp"], &[]);
        }
        let depth = self.open.iter().rposition(|open| open.key == tag.key);
        // These are on the stack, and not silent, only if they were opened as blocks.
        let is_block = matches!(display, Display::Unknown | Display::Hidden) && depth.is_some();
        self.part(if is_block { Display::Block } else { display });
        if let Some(depth) = depth {
            self.close_from(depth);
        }
    }

    fn declaration(&mut self, content: &str) {
        // Browsers mark a saved page with `<!-- saved from url=(0019)http://example.org/ -->`.
        if let Some(mark) = content.strip_prefix("-- saved from url=(")
            && let Some((_, url)) = mark.split_once(')')
        {
            self.page.head.url = url.trim_end_matches("--").trim().to_owned();
        }
        self.page.is_modern |= content.trim_end().eq_ignore_ascii_case("doctype html");
    }
}
