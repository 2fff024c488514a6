//! What an element's name and attributes say about its content.

use super::tokens::Tag;

/// How a browser lays an element out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Display {
    /// It may stand inside a word.
    Inline,
    /// It parts words but not sentences, like an image or a footnote's number.
    Gap,
    /// It ends the line and holds nothing.
    Break,
    /// It has lines of its own.
    Block,
    /// A form control. It separates words, and its content is not the page's text.
    Control,
    /// Its content is not part of the line, like a template or a ruby annotation.
    Hidden,
    /// A custom or unknown element, which is inline unless a style sheet says otherwise.
    Unknown,
}

/// How the markup says that a block is not the page's content, from the surest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    /// Hidden, or navigation, a footer, a dialog or a cookie notice.
    Furniture,
    /// Its class or id suggests the same.
    LikelyFurniture,
    /// A sidebar or comments. Without an article beside them, they may be what the page is for.
    Aside,
}

/// How narrowly the markup says that a block is the page's content.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Focus {
    #[default]
    Page,
    Main,
    /// An article's headline or body.
    Article,
}

#[rustfmt::skip]
pub fn display(name: &[u8]) -> Display {
    match name {
        b"a" | b"abbr" | b"acronym" | b"b" | b"bdi" | b"bdo" | b"big" | b"blink" | b"cite" | b"code"
        | b"data" | b"del" | b"dfn" | b"em" | b"font" | b"i" | b"ins" | b"kbd" | b"label" | b"mark"
        | b"nobr" | b"q" | b"ruby" | b"s" | b"samp" | b"small" | b"span" | b"strike" | b"strong"
        | b"sub" | b"time" | b"tt" | b"u" | b"var" | b"wbr" | b"script" | b"style" | b"meta"
        | b"link" => Display::Inline,
        b"img" | b"sup" | b"input" | b"textarea" => Display::Gap,
        b"br" | b"hr" | b"area" | b"base" | b"col" | b"embed" | b"frame" | b"param" | b"source"
        | b"track" | b"html" | b"head" | b"body" => Display::Break,
        b"select" | b"button" => Display::Control,
        b"template" | b"datalist" | b"rt" | b"rp" | b"desc" | b"title" => Display::Hidden,
        b"p" | b"div" | b"td" | b"tr" | b"th" | b"li" | b"table" | b"tbody" | b"thead" | b"tfoot"
        | b"caption" | b"colgroup" | b"ul" | b"ol" | b"dl" | b"dt" | b"dd" | b"dir" | b"menu" | b"h1"
        | b"h2" | b"h3" | b"h4" | b"h5" | b"h6" | b"hgroup" | b"address" | b"article" | b"aside"
        | b"blockquote" | b"center" | b"details" | b"summary" | b"dialog" | b"fieldset" | b"legend"
        | b"figure" | b"figcaption" | b"footer" | b"header" | b"form" | b"main" | b"nav" | b"search"
        | b"section" | b"pre" | b"listing" | b"plaintext" | b"xmp" | b"marquee" | b"option"
        | b"optgroup" | b"frameset" | b"iframe" | b"noscript" | b"noframes" | b"noembed" | b"object"
        | b"applet" | b"video" | b"audio" | b"canvas" | b"svg" | b"text" | b"math" => Display::Block,
        _ => Display::Unknown,
    }
}

/// A set of element names.
pub type Names = &'static [&'static [u8]];

/// The open elements that a start tag closes, and the ancestors at which the search for them stops.
#[inline]
pub fn get_implied_ends(name: &[u8]) -> Option<(Names, Names)> {
    Some(match name {
        b"td" | b"th" => (&[b"td", b"th"], &[b"tr", b"table", b"template"]),
        b"tr" => (&[b"tr"], &[b"table", b"template"]),
        b"li" => (&[b"li"], &[b"ul", b"ol", b"menu", b"nav", b"table", b"template"]),
        b"dd" | b"dt" => (&[b"dd", b"dt"], &[b"dl", b"table", b"template"]),
        b"button" => (&[b"button"], &[b"table", b"template"]),
        b"input" | b"textarea" | b"select" => (&[b"select"], &[b"table", b"template"]),
        b"rb" | b"rt" | b"rp" => (&[b"rt", b"rp"], &[]),
        _ => return None,
    })
}

/// What an element's attributes say. Old pages used words such as `menu` for anything, so there
/// only the surest marks count.
#[derive(Default)]
pub struct Role {
    pub mark: Option<Mark>,
    pub focus: Focus,
}

impl Role {
    pub fn of_block(tag: &Tag, is_modern: bool) -> Self {
        let mut role = Self::default();
        match tag.name() {
            b"nav" | b"footer" | b"dialog" | b"noscript" | b"noframes" | b"noembed" | b"iframe"
            | b"video" | b"audio" | b"canvas" => role.add(Some(Mark::Furniture)),
            b"aside" | b"form" => role.add(Some(Mark::Aside)),
            b"h1" => role.focus = Focus::Article,
            b"main" => role.focus = Focus::Main,
            // Most attributes of old pages are on cells, and only lay them out.
            b"td" if !is_modern => return role,
            _ => {}
        }
        // The classes of these list a post's topics and the layout around it.
        let is_content = matches!(tag.name(), b"main" | b"article");
        for (name, value) in tag.attributes() {
            let is = |wanted: &str| name.eq_ignore_ascii_case(wanted);
            if is("class") || is("id") || is("itemprop") {
                for class in value.as_bytes().split(u8::is_ascii_whitespace) {
                    if names_article_body(class) {
                        role.focus = Focus::Article;
                    } else if !is_content {
                        role.add(mark_of_class(class));
                    }
                }
            } else if is("role") && value == "main" {
                role.focus = role.focus.max(Focus::Main);
            } else if is("role") {
                role.add(mark_of_role(value.as_bytes()));
            } else if is("aria-hidden") && value == "true" {
                role.add(Some(Mark::LikelyFurniture));
            } else if hides(name, value) {
                role.add(Some(Mark::Furniture));
            }
        }
        role.mark = role.mark.filter(|&mark| is_modern || mark == Mark::Furniture);
        role
    }

    fn add(&mut self, mark: Option<Mark>) {
        self.mark = self.mark.into_iter().chain(mark).min();
    }
}

pub fn is_hidden(tag: &Tag) -> bool {
    // Every link and span comes here, and few have a part of "hidden" or "style".
    (tag.has_letters(*b"dd") || tag.has_letters(*b"yl"))
        && tag.attributes().any(|(name, value)| hides(name, value))
}

/// `visibility: hidden` does not count, as scripts often reveal such content on load.
fn hides(attribute: &str, value: &str) -> bool {
    if !attribute.eq_ignore_ascii_case("style") {
        return attribute.eq_ignore_ascii_case("hidden") && value != "until-found";
    }
    value.as_bytes().split(|&byte| byte == b';').any(|declaration| {
        strip_keyword(declaration, b"display")
            .and_then(|rest| strip_keyword(rest, b":"))
            .and_then(|rest| strip_keyword(rest, b"none"))
            .is_some()
    })
}

/// Strips leading white space and a case-insensitive CSS `keyword`.
fn strip_keyword<'a>(css: &'a [u8], keyword: &[u8]) -> Option<&'a [u8]> {
    let (prefix, rest) = css.trim_ascii_start().split_at_checked(keyword.len())?;
    prefix.eq_ignore_ascii_case(keyword).then_some(rest)
}

/// Such as `entry-content`, `article__body` or `storyText`.
fn names_article_body(class: &[u8]) -> bool {
    ["article", "entry", "post", "story"].iter().any(|owner| {
        let Some(rest) = class.strip_prefix(owner.as_bytes()) else { return false };
        let part = rest.rsplit(|byte| b"-_".contains(byte)).next().unwrap_or_default();
        rest.len() - part.len() <= "__".len()
            && ["body", "content", "text"]
                .iter()
                .any(|known| part.eq_ignore_ascii_case(known.as_bytes()))
    })
}

fn mark_of_role(role: &[u8]) -> Option<Mark> {
    match role {
        b"navigation" | b"contentinfo" | b"dialog" | b"alertdialog" | b"menu" | b"menubar"
        | b"search" | b"toolbar" | b"tooltip" => Some(Mark::Furniture),
        b"complementary" | b"banner" => Some(Mark::Aside),
        _ => None,
    }
}

/// Goes by the words of a class such as `site-nav` or `cookieBanner`.
fn mark_of_class(class: &[u8]) -> Option<Mark> {
    let mut mark = None;
    for word in class.chunk_by(|last, next| last.is_ascii_alphabetic() && next.is_ascii_lowercase())
    {
        let mut buffer = [0; 16];
        let Some(lower) = buffer.get_mut(..word.len()).filter(|_| word.len() > 1) else { continue };
        lower.copy_from_slice(word);
        lower.make_ascii_lowercase();
        // What follows describes the block's surroundings or its topic, as in `has-sidebar`.
        if matches!(&*lower, b"has" | b"with" | b"no" | b"tag" | b"category") {
            break;
        }
        mark = mark.into_iter().chain(mark_of_word(lower)).min();
    }
    mark
}

#[rustfmt::skip]
fn mark_of_word(word: &[u8]) -> Option<Mark> {
    match word {
        b"cookie" | b"cookies" | b"cookiebar" | b"cookieconsent" | b"cookiebot" | b"consent"
        | b"gdpr" | b"onetrust" => Some(Mark::Furniture),
        b"nav" | b"navbar" | b"navigation" | b"menu" | b"submenu" | b"breadcrumb" | b"breadcrumbs"
        | b"pagination" | b"footer" | b"share" | b"sharing" | b"sharedaddy" | b"newsletter"
        | b"subscribe" | b"subscription" | b"signup" | b"login" | b"modal" | b"popup" | b"related"
        | b"relatedposts" | b"recommended" | b"recommendations" | b"trending" | b"promo" | b"ad"
        | b"ads" | b"advert" | b"advertisement" | b"sponsored" | b"outbrain" | b"taboola"
        | b"skip" | b"privacy" => Some(Mark::LikelyFurniture),
        b"sidebar" | b"aside" | b"rail" | b"comment" | b"comments" | b"disqus" | b"respond"
        | b"social" | b"popular" | b"teaser" | b"tags" | b"masthead" | b"copyright"
        | b"disclaimer" | b"widget" => Some(Mark::Aside),
        _ => None,
    }
}
