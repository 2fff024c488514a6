//! Takes out the passages that a name's pages repeat word for word: menus, notices and footers.
//!
//! They are found wherever they stand, also inside a line. Pages that share a sentence about the
//! person count as one source, so a mirrored page keeps its text.

use std::ops::Range;

use itertools::Itertools;
use namesakes_core::text::Gap;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::text::Text;
use super::token::{Role, Token};
use crate::linkage::union_find::UnionFind;
use crate::simd::prefetch;

/// Repeats are sought as runs of this many words.
const SHINGLE: usize = 5;
/// A shorter repeat may be a title or an address, which is good evidence.
const SHORTEST: usize = 8;
/// Next to the name, a repeat of up to this many words may still be one.
const LONGEST_TITLE: usize = 12;
/// Where a text has no line breaks, its paragraphs are taken to be this long.
const PARAGRAPH: usize = 60;
/// A sentence about the person is known by this many words on each side of the name.
const CONTEXT: usize = 6;

pub fn remove(texts: &mut [Text]) {
    let mut texts = find_sources(texts).into_iter().zip(texts).collect_vec();
    texts.sort_by_key(|&(source, _)| source);
    let counts = count_other_sources(&texts);
    let mut rest = &counts[..];
    let split_counts = |(_, text): &(_, &mut Text)| {
        rest.split_off(..text.tokens.len()).expect("there is a count for each word")
    };
    let counts = texts.iter().map(split_counts).collect_vec();
    (texts, counts).into_par_iter().for_each(|((_, text), counts)| {
        if counts.iter().any(|&count| count > 0) {
            drop_repeats(&mut text.tokens, counts);
        }
    });
}

/// For each word of `texts`, which are in order of source, how many other sources have the shingle
/// that starts with it.
fn count_other_sources(texts: &[(usize, &mut Text)]) -> Vec<u8> {
    let word_count = texts.iter().map(|(_, text)| text.tokens.len()).sum();
    let (mut table, mut counts) = (ShingleTable::new(word_count), vec![0_u8; word_count]);
    let (mut shingles, mut repeats, mut offset) = (Vec::new(), Vec::new(), 0);
    for source in texts.chunk_by(|left, right| left.0 == right.0) {
        let source_start = offset;
        for (_, text) in source {
            shingles.clear();
            visit_shingles(&text.tokens, |start, hash| {
                table.prefetch(hash);
                shingles.push((offset + start as u32, hash));
            });
            for &(word, hash) in &shingles {
                let Some(previous) = table.replace(hash, word) else { continue };
                let is_new_source = u8::from(previous < source_start);
                counts[word as usize] = counts[previous as usize].saturating_add(is_new_source);
                repeats.push([previous, word]);
            }
            offset += text.tokens.len() as u32;
        }
    }
    // A shingle's last occurrence has its total.
    for [previous, word] in repeats.into_iter().rev() {
        counts[previous as usize] = counts[word as usize];
    }
    counts
}

/// `counts` are those of [`count_other_sources`].
fn drop_repeats(tokens: &mut Vec<Token>, counts: &[u8]) {
    // For each word, the most sources that have a repeated shingle with it.
    let mut sources = vec![0; tokens.len()];
    for (start, count) in counts.iter().enumerate().filter(|(_, count)| **count > 0) {
        let count = count.saturating_add(1);
        sources[start..start + SHINGLE].iter_mut().for_each(|most| *most = count.max(*most));
    }
    let (mut runs, mut start) = (Vec::new(), 0);
    for run in sources.chunk_by(|&a, &b| (a > 0) == (b > 0)) {
        runs.extend(
            (run[0] > 0 && run.len() >= SHORTEST).then(|| Run::trimmed(start, run, tokens)),
        );
        start += run.len();
    }
    if runs.is_empty() {
        return;
    }
    let mut is_kept = vec![true; tokens.len()];
    for run in runs.into_iter().filter(|run| !run.words.is_empty()) {
        if !run.is_title(tokens) && !run.is_quotation(tokens) {
            if let Some(next) = tokens.get_mut(run.words.end) {
                next.gap = Gap::Block;
            }
            is_kept[run.words].fill(false);
        }
    }
    let mut is_kept = is_kept.into_iter();
    tokens.retain(|_| is_kept.next() == Some(true));
}

/// A passage that other sources have too.
struct Run {
    words: Range<usize>,
    /// The most that have any part of it.
    sources: u8,
}

impl Run {
    /// A menu may run straight into a job's title, which a few pages have too. So the words before
    /// the name stay if far fewer sources have them, as do a few that spill over from another line.
    fn trimmed(start: usize, sources: &[u8], tokens: &[Token]) -> Self {
        let most = sources.iter().copied().max().unwrap_or(0);
        let is_rare = |count: &&u8| **count < most - most / 3;
        let (mut end, title) =
            (start + sources.len(), sources.iter().rev().take_while(is_rare).count());
        if title < SHORTEST && tokens.get(end).is_some_and(Token::is_block_name) {
            end -= title;
        }
        let starts_line = |at: &usize| tokens.get(*at).is_none_or(|token| token.gap == Gap::Block);
        let start = (start..end).take(SHINGLE).find(starts_line).unwrap_or(start);
        let end = (start..=end).rev().take(SHINGLE).find(starts_line).unwrap_or(end);
        Self { words: start..end, sources: most }
    }

    /// Whether it is a short part of a sentence with the name.
    fn is_title(&self, tokens: &[Token]) -> bool {
        let Range { start, end } = self.words;
        let is_joined = |at: usize| tokens.get(at).is_some_and(|token| token.gap < Gap::Sentence);
        let follows_name = start > 0 && is_joined(start) && tokens[start - 1].is_block_name();
        let precedes_name = is_joined(end) && tokens[end].is_block_name();
        (follows_name || precedes_name)
            && end - start <= LONGEST_TITLE
            && (start + 1..end).all(is_joined)
    }

    /// Whether only two sources have it, and it is in a paragraph about the person.
    fn is_quotation(&self, tokens: &[Token]) -> bool {
        let Range { start, end } = self.words;
        let in_paragraph = |at: &usize| tokens[*at].gap < Gap::Block;
        let before = (1..=start).rev().take(PARAGRAPH).take_while(in_paragraph).map(|at| at - 1);
        let after = (end..tokens.len()).take(PARAGRAPH).take_while(in_paragraph);
        self.sources == 2 && before.chain(after).any(|at| tokens[at].is_block_name())
    }
}

/// Calls `visit` with the start and the hash of each run of [`SHINGLE`] words without the name.
#[inline(always)]
fn visit_shingles(tokens: &[Token], mut visit: impl FnMut(usize, u64)) {
    let (mut hash, mut length) = (0_u64, 0);
    for (at, token) in tokens.iter().enumerate() {
        if token.is_block_name() {
            (hash, length) = (0, 0);
            continue;
        }
        hash = hash.rotate_left(1) ^ token.hash;
        length += 1;
        if length > SHINGLE {
            hash ^= tokens[at - SHINGLE].hash.rotate_left(SHINGLE as u32);
        }
        if length >= SHINGLE {
            visit(at + 1 - SHINGLE, hash);
        }
    }
}

/// For each page, the first of the pages that shared sentences about the person link it with.
fn find_sources(texts: &[Text]) -> Vec<usize> {
    let mut sets = UnionFind::new(texts.len());
    let mut first_with = FxHashMap::default();
    let sentences: Vec<_> = texts.par_iter().map(sentences_with_the_name).collect();
    for (page, hashes) in sentences.into_iter().enumerate() {
        for hash in hashes {
            sets.union([page, *first_with.entry(hash).or_insert(page)]);
        }
    }
    (0..texts.len()).map(|page| sets.find(page)).collect()
}

/// A hash of the words around the name, for each sentence that has enough of them.
fn sentences_with_the_name(text: &Text) -> Vec<u64> {
    let mut hashes = Vec::new();
    for sentence in text.tokens.chunk_by(|_, next| next.gap < Gap::Sentence) {
        let Some(name) = sentence.iter().position(|token| token.role == Role::FullName) else {
            continue;
        };
        let context = sentence.iter().skip(name.saturating_sub(CONTEXT)).take(2 * CONTEXT + 2);
        let context = context.filter(|token| !token.is_block_name());
        if context.clone().count() >= CONTEXT {
            hashes.push(context.fold(0_u64, |hash, token| hash.rotate_left(1) ^ token.hash));
        }
    }
    hashes
}

/// Each shingle's last occurrence, in a hash table that keeps only a part of each key. A slot has
/// that fingerprint and the word's index plus 1, or zeros.
struct ShingleTable(Vec<[u32; 2]>);

impl ShingleTable {
    fn new(word_count: usize) -> Self {
        Self(vec![[0; 2]; (word_count + word_count / 3 + 1).next_power_of_two()])
    }

    #[inline(always)]
    fn prefetch(&self, hash: u64) {
        prefetch(&self.0[hash as usize & (self.0.len() - 1)]);
    }

    /// Records that the shingle starts at `word`, and returns where it last did.
    #[inline(always)]
    fn replace(&mut self, hash: u64, word: u32) -> Option<u32> {
        let (mask, fingerprint) = (self.0.len() - 1, (hash >> 32) as u32);
        let mut index = hash as usize & mask;
        while self.0[index][1] > 0 && self.0[index][0] != fingerprint {
            index = (index + 1) & mask;
        }
        std::mem::replace(&mut self.0[index], [fingerprint, word + 1])[1].checked_sub(1)
    }
}

#[cfg(test)]
mod tests {
    use namesakes_core::Page;
    use namesakes_core::text::NameMatcher;

    use super::*;
    use crate::features::text::slice;

    const NOTICE: &str = "we use cookies to make this site work well for you";

    fn cleaned<const N: usize>(texts: [String; N]) -> Vec<String> {
        let (pages, name) =
            (texts.map(|text| Page::new("", text)), NameMatcher::new("Jim Clark", &[]));
        let mut texts = pages.iter().map(|page| Text::new(page, &name)).collect_vec();
        remove(&mut texts);
        let words = |(page, text): (&Page, Text)| {
            text.tokens.iter().map(|token| slice(page, token.span())).join(" ")
        };
        pages.iter().zip(texts).map(words).collect()
    }

    #[test]
    fn a_notice_goes_wherever_it_stands() {
        let texts = [
            format!("{NOTICE}\nJim Clark won"),
            format!("Jim Clark sings {NOTICE} in Leeds"),
            format!("Jim Clark paints. {NOTICE}."),
        ];
        assert_eq!(
            cleaned(texts),
            ["Jim Clark won", "Jim Clark sings in Leeds", "Jim Clark paints"]
        );
    }

    #[test]
    fn a_title_that_a_notice_runs_into_stays() {
        let titles = ["Finance Minister", "Finance Minister", "Coach", "Poet", "Judge", "Nurse"];
        let kept = cleaned(titles.map(|title| format!("{NOTICE} {title} Jim Clark")));
        assert_eq!(kept, titles.map(|title| format!("{title} Jim Clark")));
    }

    #[test]
    fn mirrors_keep_their_text() {
        let story = "Jim Clark won the race at Monza on Sunday\nHis Lotus led from the start to the very last lap";
        let kept = cleaned(["One", "Two", "Three"].map(|site| format!("{site}\n{story}")));
        assert!(kept.iter().all(|text| text.ends_with("the very last lap")), "{kept:?}");
    }
}
