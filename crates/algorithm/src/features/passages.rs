//! A quick search for the parts of a long text that can matter. Splitting the rest into words would
//! take a tenth of a run on web pages.

use std::ops::Range;

use memchr::memmem;

/// The first `opening` bytes, and those within `margin` of `word` in any case, up to the next space.
/// `None` if the text is short, or lacks the word, which must be lower-case ASCII.
pub fn around(text: &str, word: &str, opening: usize, margin: usize) -> Option<Vec<Range<usize>>> {
    if text.len() <= opening + margin {
        return None;
    }
    let lower = text.as_bytes().to_ascii_lowercase();
    let next_space = |from: usize| {
        (from..lower.len()).find(|&at| lower[at].is_ascii_whitespace()).unwrap_or(lower.len())
    };
    let mut spots = memmem::find_iter(&lower, word).peekable();
    spots.peek()?;
    let (mut passages, mut open) = (Vec::new(), 0..next_space(opening));
    for spot in spots {
        if spot > open.end + margin {
            // With no space in between, the word must not be passed over.
            let start = (spot - margin..spot).find(|&at| lower[at].is_ascii_whitespace());
            if let Some(start) = start {
                passages.push(std::mem::replace(&mut open, start..start));
            }
        }
        if spot + margin > open.end {
            open.end = next_space(spot + margin);
        }
    }
    passages.push(open);
    Some(passages)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kept<'a>(text: &'a str, word: &str) -> Option<Vec<&'a str>> {
        Some(around(text, word, 3, 8)?.into_iter().map(|span| text[span].trim()).collect())
    }

    #[test]
    fn whole_words_near_the_word_are_kept_with_the_opening() {
        let text = "Début two three four five six CLARK won it at last, by far";
        assert_eq!(kept(text, "clark").unwrap(), ["Début", "six CLARK won"]);
        assert_eq!(kept(text, "smith"), None);
        assert_eq!(
            kept("one two three-four-five-Clark", "clark").unwrap(),
            ["one two three-four-five-Clark"]
        );
    }
}
