//! Picks the lines that are a page's content. Doubt keeps a line: a menu that stays costs a little
//! precision, but a byline that goes may be the only mention of the person.
//!
//! The numbers were chosen on the `modern-pages` corpus.

use namesakes_core::{Name, fold_word};

use super::elements::{Focus, Mark};
use super::lines::{Line, Lines};

/// A line with this many bytes outside links reads as a sentence.
const SENTENCE_BYTES: usize = 80;
/// A page with this many bytes of sentences holds an article.
const ARTICLE_BYTES: usize = 300;
/// With less than a third of the page's sentences, what the markup calls an article is a teaser.
const MAX_PAGE_TO_ARTICLE: usize = 3;
/// A block that is surely furniture must hold this many times the rest of the page's text to be
/// taken for an unclosed or misused element. For other marks it need only hold more.
const FURNITURE_ODDS: usize = 8;
/// Fewer link-only lines in a row may be a byline or a source.
const LINK_RUN: usize = 3;

/// Whether a line names the person.
type Mentions<'a> = &'a dyn Fn(usize) -> bool;

/// Whether to keep each line. `name` is whom the page was found for, and may be empty.
pub fn select(page: &Lines, name: &str) -> Vec<bool> {
    let mut marks = line_marks(page);
    let focus = article_focus(page, &marks);
    let has_article = focus.is_some();
    for (line, mark) in page.lines.iter().zip(&mut marks) {
        if Some(line.focus) < focus {
            mark.get_or_insert(Mark::Aside);
        }
    }
    let mut kept: Vec<bool> = marks
        .iter()
        .map(|&mark| mark.is_none() || (mark == Some(Mark::Aside) && !has_article))
        .collect();
    let name = Name::parse(name);
    let mentions =
        |line: usize| name.surname().is_some_and(|surname| holds_word(page.line(line), surname));
    if has_article {
        drop_link_runs(&page.lines, &mentions, &mut kept);
    }
    if !kept.contains(&true) {
        return vec![true; kept.len()];
    }
    restore_mentions(page, &marks, &mentions, &mut kept);
    kept
}

fn is_sentence(line: &Line) -> bool {
    line.unlinked >= SENTENCE_BYTES
}

/// Commas and bars between links do not make a text.
fn is_link(line: &Line) -> bool {
    line.unlinked * 4 < line.range.len()
}

/// The surest mark of any block around each line. The blocks that wrap the content have none.
fn line_marks(page: &Lines) -> Vec<Option<Mark>> {
    let mut own_marks: Vec<Option<Mark>> =
        page.blocks.iter().map(|block| Some(block.mark)).collect();
    let with_main = (0..page.blocks.len()).filter(|&block| page.blocks[block].holds_main);
    for wrapper in with_main.chain(outweighing_block(page)) {
        for block in std::iter::successors(Some(wrapper), |&block| page.blocks[block].parent) {
            own_marks[block] = None;
        }
    }
    let mut marks: Vec<Option<Mark>> = Vec::with_capacity(own_marks.len());
    for (block, own) in page.blocks.iter().zip(own_marks) {
        let inherited = block.parent.and_then(|parent| marks[parent]);
        marks.push(own.into_iter().chain(inherited).min());
    }
    page.lines.iter().map(|line| marks[line.block?]).collect()
}

/// The marked block, if any, with so much text of its own that it must be the content.
fn outweighing_block(page: &Lines) -> Option<usize> {
    let mut sizes = vec![0; page.blocks.len()];
    let (mut unmarked, mut article) = (0, 0);
    for line in &page.lines {
        match line.block {
            Some(block) => sizes[block] += line.unlinked,
            None if line.focus == Focus::Article => article += line.unlinked,
            None => unmarked += line.unlinked,
        }
    }
    let outweighs = |&block: &usize| {
        let odds = if page.blocks[block].mark == Mark::Furniture { FURNITURE_ODDS } else { 1 };
        sizes[block] >= SENTENCE_BYTES && sizes[block] > odds * (unmarked + article)
    };
    (0..sizes.len())
        .filter(|_| article < ARTICLE_BYTES)
        .filter(outweighs)
        .max_by_key(|&block| sizes[block])
}

/// The narrowest part of the page that holds its article, if it has one.
fn article_focus(page: &Lines, marks: &[Option<Mark>]) -> Option<Focus> {
    let prose = |focus: Focus| -> usize {
        let unmarked = page.lines.iter().zip(marks).filter(|(_, mark)| mark.is_none());
        let sentences = unmarked.filter(|(line, _)| line.focus >= focus && is_sentence(line));
        sentences.map(|(line, _)| line.unlinked).sum()
    };
    if !page.is_modern {
        return None;
    }
    let enough = ARTICLE_BYTES.max(prose(Focus::Page) / MAX_PAGE_TO_ARTICLE);
    [Focus::Article, Focus::Main, Focus::Page].into_iter().find(|&focus| prose(focus) >= enough)
}

/// Drops the lists of links before an article's first sentence and after its last. One that names
/// the person is a list of staff or authors.
fn drop_link_runs(lines: &[Line], mentions: Mentions, kept: &mut [bool]) {
    let shown: Vec<usize> = (0..lines.len()).filter(|&line| kept[line]).collect();
    let in_article = |&line: &usize| is_sentence(&lines[line]);
    let before = shown.split(in_article).next().unwrap_or_default();
    let after = shown.rsplit(in_article).next().unwrap_or_default();
    for side in [before, after] {
        for run in side.split(|&line| !is_link(&lines[line])).filter(|run| run.len() >= LINK_RUN) {
            if !run.iter().any(|&line| mentions(line)) {
                run.iter().for_each(|&line| kept[line] = false);
            }
        }
    }
}

/// Takes back each line that names the person, with the rest of its block. Furniture comes back
/// only if the person is named nowhere else.
fn restore_mentions(page: &Lines, marks: &[Option<Mark>], mentions: Mentions, kept: &mut [bool]) {
    let lines = 0..kept.len();
    let mut lost: Vec<usize> =
        lines.clone().filter(|&line| !kept[line]).filter(|&line| mentions(line)).collect();
    if lost.is_empty() {
        return;
    }
    let is_furniture = |line: usize| marks[line].is_some_and(|mark| mark != Mark::Aside);
    if lost.iter().any(|&line| !is_furniture(line))
        || lines.filter(|&line| kept[line]).any(mentions)
    {
        lost.retain(|&line| !is_furniture(line));
    }
    let mut is_restored = vec![false; page.blocks.len()];
    for line in lost {
        kept[line] = true;
        if let Some(block) = page.lines[line].block {
            is_restored[block] = true;
        }
    }
    for (line, kept) in page.lines.iter().zip(kept) {
        *kept |= !is_link(line) && line.block.is_some_and(|block| is_restored[block]);
    }
}

/// `word` is folded. Scripts without spaces have no edges of words to check.
fn holds_word(text: &str, word: &str) -> bool {
    let text = if text.is_ascii() { text.to_ascii_lowercase() } else { fold_word(text) };
    let is_letter = |c: char| c.is_ascii_alphabetic();
    let is_whole = |(at, _): (usize, &str)| {
        !text[..at].ends_with(is_letter) && !text[at + word.len()..].starts_with(is_letter)
    };
    text.contains(word) && text.match_indices(word).any(is_whole)
}
