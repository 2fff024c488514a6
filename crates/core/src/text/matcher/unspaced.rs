//! A name in a script without spaces. The dictionary may cut it anywhere, or join its first or
//! last letter to a neighbour, so it is sought letter by letter.

use itertools::Itertools;

use super::mention::Mention;
use crate::letters::{Role, fold_word, role};
use crate::text::words::Word;

/// A part of one character, such as 王, is in too many other words to be sought alone.
const SHORTEST_PART: usize = 2;

#[derive(Clone, Debug)]
pub struct UnspacedName {
    /// The folded letters of each form, and whether it is the full name. Full ones come first.
    forms: Vec<(String, bool)>,
}

impl UnspacedName {
    /// From one word or more, as spaces or dots part them.
    pub fn new(typed: &[&str]) -> Self {
        let parts = typed.iter().map(|part| fold_word(part)).collect_vec();
        let mut forms = vec![(parts.concat(), true)];
        if let [first, .., last] = &parts[..] {
            forms.extend([(format!("{first}{last}"), true), (format!("{last}{first}"), true)]);
            let long =
                [first, last].into_iter().filter(|part| part.chars().count() >= SHORTEST_PART);
            forms.extend(long.map(|part| (part.clone(), false)));
        }
        Self { forms: forms.into_iter().unique().collect() }
    }

    /// A mention takes every word that holds a letter of the name.
    pub fn find(&self, words: &[Word]) -> Vec<Mention> {
        let (mut letters, mut starts) = (String::new(), Vec::with_capacity(words.len()));
        for word in words {
            if !word.continues_phrase() {
                letters.push(' ');
            }
            starts.push(letters.len());
            letters.push_str(&fold_word(word.text));
        }
        let words_before = |offset: usize| starts.partition_point(|&start| start < offset);

        let (mut mentions, mut is_taken) = (Vec::new(), vec![false; words.len()]);
        for (form, is_full) in &self.forms {
            for (start, _) in letters.match_indices(form.as_str()) {
                let end = start + form.len();
                let span = words_before(start + 1) - 1..words_before(end);
                // A mark would make the last letter another.
                let is_whole = !letters[end..].starts_with(|c| role(c) == Role::Mark);
                if is_whole && !is_taken[span.clone()].contains(&true) {
                    is_taken[span.clone()].fill(true);
                    mentions.push(Mention::new(span, *is_full));
                }
            }
        }
        mentions.sort_by_key(|mention| mention.words.start);
        mentions
    }
}
