//! A page as a run of tokens: the title, the snippet, the text and then the fields' values.

use std::ops::Range;

use namesakes_core::text::{Gap, Mention, NameMatcher, Word, words};
use namesakes_core::{FieldKind, Page};

use super::name_forms::NameForms;
use super::passages::around;
use super::token::{Role, Shape, Token};

/// Past its opening, a page is read only within this many words of the name.
const FAR: usize = 100;
/// An article has given its subject by then. Reading on joins more strangers in news from a source
/// that was left out of training.
const OPENING: usize = 200;
/// For a web page, which may start with menus, and for a text without the name, which gives no hint
/// of where else to read. Reading more gains nothing on the development corpora.
const LONG_OPENING: usize = 600;
/// About the length of an English word with its space.
const WORD_BYTES: usize = 6;
/// Few texts have shorter words on average, so a list of words seldom has to grow.
const SHORT_WORD_BYTES: usize = 4;

/// The title, the snippet, the text, and the value of each field.
pub fn parts(page: &Page) -> impl Iterator<Item = &str> {
    page.texts().into_iter().chain(page.fields.iter().map(|(_, value)| value.as_str()))
}

/// The text at `span` of the page's [`parts`], laid end to end.
pub fn slice(page: &Page, span: Range<usize>) -> &str {
    let mut start = span.start;
    for part in parts(page) {
        if start < part.len() {
            return part.get(start..start + span.len()).unwrap_or_default();
        }
        start -= part.len();
    }
    ""
}

/// Whether the page has fields that describe its person. A date alone does not, nor a byline.
pub fn is_record(page: &Page, has_byline: bool) -> bool {
    page.fields.iter().any(|(field, _)| match field.kind {
        FieldKind::Time => false,
        FieldKind::People => !has_byline,
        _ => true,
    })
}

/// The part of a page's title, snippet and text that is worth reading.
pub struct Text {
    pub tokens: Vec<Token>,
    /// How many words were too far from the name to be kept.
    pub skipped: usize,
    pub name_forms: NameForms,
}

impl Text {
    pub fn new(page: &Page, name: &NameMatcher) -> Self {
        let text = page.text.as_str();
        let folded_parts = find_folded_parts(page);
        let is_folded = |offset: usize| folded_parts.iter().any(|part| part.contains(&offset));
        let opening = if page.links.is_empty() { OPENING } else { LONG_OPENING };
        let read = |passages: &[Range<usize>]| {
            let all = words_in(page, passages);
            let bytes = passages.iter().map(Range::len).sum::<usize>();
            (name.find(&all), all, (text.len() - bytes) / WORD_BYTES)
        };
        let search = |stem| around(text, stem, opening * WORD_BYTES, FAR * WORD_BYTES);
        let header = page.title.len() + page.snippet.len();
        let in_text = |mentions: &[Mention], all: &[Word]| {
            mentions.iter().any(|mention| all[mention.words.start].start >= header)
        };
        // If the quick search misses the name, the page may spell it in another way.
        let (mentions, all, unread) = (name.surname_stem().and_then(search))
            .map(|passages| read(&passages))
            .filter(|(mentions, all, _)| {
                mentions.iter().any(|it| it.is_full) && in_text(mentions, all)
            })
            .unwrap_or_else(|| read(std::slice::from_ref(&(0..text.len()))));

        let is_named = in_text(&mentions, &all);
        let mut read_to = all.len().min(if is_named { opening } else { LONG_OPENING });
        let mut tokens = Vec::with_capacity(all.len().min(LONG_OPENING));
        tokens.extend(all[..read_to].iter().map(Token::new));
        for mention in &mentions {
            let role = get_role(mention, &all, is_folded(all[mention.words.start].start));
            let margin = if role == Role::Relative { 0 } else { FAR };
            let start = mention.words.start.saturating_sub(margin).max(read_to);
            let end = (mention.words.end + margin).min(all.len());
            if start < end {
                let first = tokens.len();
                tokens.extend(all[start..end].iter().map(Token::new));
                if start > read_to {
                    tokens[first].gap = Gap::Block;
                }
                read_to = end;
            }
            let start_of = |word: usize| all[word].start as u32;
            let first = tokens.partition_point(|token| token.start < start_of(mention.words.start));
            tokens[first..]
                .iter_mut()
                .take(mention.words.len())
                .for_each(|token| token.role = role);
        }
        if !folded_parts.is_empty() {
            let cased = tokens
                .iter_mut()
                .filter(|token| matches!(token.shape, Shape::Lower | Shape::Capital));
            cased
                .filter(|token| is_folded(token.span().start))
                .for_each(|token| token.shape = Shape::Folded);
        }
        let name_forms = NameForms::new(&all, &mentions);
        Self { skipped: unread + all.len() - tokens.len(), tokens, name_forms }
    }
}

/// The words of the title, the snippet, and these passages of the text.
fn words_in<'a>(page: &'a Page, passages: &[Range<usize>]) -> Vec<Word<'a>> {
    let header = page.title.len() + page.snippet.len();
    let body = passages.iter().map(|span| (header + span.start, &page.text[span.clone()]));
    let byte_count = header + passages.iter().map(Range::len).sum::<usize>();
    let mut all = Vec::with_capacity(byte_count / SHORT_WORD_BYTES);
    for (offset, part) in
        [(0, &*page.title), (page.title.len(), &page.snippet)].into_iter().chain(body)
    {
        all.extend(words(part).map(|word| Word { start: offset + word.start, ..word }));
    }
    all
}

/// The spans of those of the title, the snippet and the text that are all in one letter case.
fn find_folded_parts(page: &Page) -> Vec<Range<usize>> {
    let (mut spans, mut start) = (Vec::new(), 0);
    for part in page.texts() {
        if part.contains(char::is_lowercase) != part.contains(char::is_uppercase) {
            spans.push(start..start + part.len());
        }
        start += part.len();
    }
    spans
}

fn get_role(mention: &Mention, words: &[Word], is_folded: bool) -> Role {
    if mention.is_full {
        Role::FullName
    } else if is_folded {
        Role::Surname
    } else if mention.is_of_another(words) {
        Role::Relative
    } else if words[mention.words.start].text.starts_with(char::is_lowercase) {
        // A baker, not Baker.
        Role::Other
    } else {
        Role::Surname
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_in_another_spelling_is_found_far_down_a_page() {
        let page =
            Page::new("", format!("{}Jan Müller", "muller ".repeat(9) + &"word ".repeat(2000)));
        let text = Text::new(&page, &NameMatcher::new("Jan Muller", &[]));
        assert_eq!(text.tokens.last().unwrap().role, Role::FullName);
    }

    #[test]
    fn a_web_page_and_a_text_without_the_name_have_a_long_opening() {
        let read = |page: &Page| Text::new(page, &NameMatcher::new("Jim Clark", &[])).tokens.len();
        let nameless = Page::new("", "words ".repeat(2000));
        let article = Page::new("", format!("Jim Clark {}", nameless.text));
        let web = Page { links: vec!["a.example".into()], ..article.clone() };
        assert_eq!(
            [article, web, nameless].each_ref().map(read),
            [OPENING, LONG_OPENING, LONG_OPENING]
        );
    }

    #[test]
    fn a_longer_word_that_holds_the_surname_does_not_shorten_the_opening() {
        let text = format!("Clarksville {}", "words ".repeat(2000));
        let page = Page { title: "Jim Clark".into(), ..Page::new("", text) };
        assert_eq!(
            Text::new(&page, &NameMatcher::new("Jim Clark", &[])).tokens.len(),
            LONG_OPENING
        );
    }

    #[test]
    fn a_long_page_is_read_at_its_start_and_around_the_name() {
        let filler = "words ".repeat(2000);
        let page = Page::new("", format!("{filler}Jim Clark met Ann Clark. Clark won. {filler}"));
        let text = Text::new(&page, &NameMatcher::new("Jim Clark", &[]));
        assert!(text.tokens.len().abs_diff(OPENING + FAR + 6 + FAR) < 5);
        assert!((text.tokens.len() + text.skipped).abs_diff(4007) < 5);
        let named = text.tokens.iter().filter(|token| token.role != Role::Other);
        let named: Vec<_> = named.map(|token| (slice(&page, token.span()), token.role)).collect();
        let roles = [Role::FullName, Role::FullName, Role::Relative, Role::Surname];
        assert_eq!(
            named,
            ["Jim", "Clark", "Clark", "Clark"].into_iter().zip(roles).collect::<Vec<_>>()
        );
    }
}
