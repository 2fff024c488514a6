//! Words in scripts that have no spaces, by ICU's dictionaries.

use std::ops::Range;
use std::sync::LazyLock;

use icu_segmenter::{WordSegmenter, WordSegmenterBorrowed};

use crate::letters::{Role, role};

/// The bytes that are split at a time, since ICU takes quadratic time. Few clauses are as long.
const LONGEST_RUN: usize = 1000;

static SEGMENTER: LazyLock<WordSegmenterBorrowed> =
    LazyLock::new(|| WordSegmenter::new_dictionary(Default::default()));

/// Where the words are in the run of unspaced letters that begins at `start`.
pub fn split_run(text: &str, start: usize) -> Vec<Range<usize>> {
    // `offsets` has the place in `text` of each byte of `visible`.
    let (mut visible, mut offsets) = (String::new(), Vec::new());
    for (offset, c) in text[start..].char_indices() {
        match role(c) {
            Role::Unspaced if visible.len() >= LONGEST_RUN => break,
            Role::Unspaced | Role::Mark => {
                visible.push(c);
                offsets.extend((0..c.len_utf8()).map(|byte| start + offset + byte));
            }
            Role::Invisible => {}
            Role::Letter | Role::Other => break,
        }
    }

    let (mut words, mut first) = (Vec::new(), 0);
    for end in SEGMENTER.segment_str(&visible).filter(|&end| end > 0) {
        let next = visible[end..].chars().next();
        if next.is_none_or(|c| role(c) != Role::Mark) {
            words.push(offsets[first]..offsets[end - 1] + 1);
            first = end;
        }
    }
    words
}
