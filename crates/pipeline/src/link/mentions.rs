//! Finds the mentions of many names in one document.

use std::ops::Range;

use itertools::Itertools;
use namesakes_core::Page;
use namesakes_core::text::{Gap, Word, words};

use super::name_index::NameIndex;

/// The matcher reads up to 20 words on each side of a name, to detect the language of an ending.
const CONTEXT_WORDS: usize = 24;

/// Where a document gives a full name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    /// The name's index in the [`NameIndex`].
    pub name: usize,
    /// An index into [`Page::texts`].
    pub part: usize,
    /// The bytes of that text.
    pub span: Range<usize>,
}

impl Mention {
    pub fn overlaps(&self, other: &Self) -> bool {
        self.part == other.part
            && self.span.start < other.span.end
            && other.span.start < self.span.end
    }
}

/// The mentions, by part and then by name.
pub fn find_mentions(page: &Page, index: &NameIndex) -> Vec<Mention> {
    let mut mentions = Vec::new();
    for (part, text) in page.texts().into_iter().enumerate() {
        let words = words(text).collect_vec();
        let has_capitals = words.iter().any(Word::is_capitalised);
        let candidates = index.find_candidates(&words);
        let is_near = |left: &(usize, usize), right: &(usize, usize)| {
            left.0 == right.0 && right.1 - left.1 <= 2 * CONTEXT_WORDS
        };
        for run in candidates.chunk_by(is_near) {
            let ((name, first), (_, last)) = (run[0], run[run.len() - 1]);
            let window =
                &words[first.saturating_sub(CONTEXT_WORDS)..words.len().min(last + CONTEXT_WORDS)];
            for mention in index.matchers[name].find(window) {
                let matched = &window[mention.words.clone()];
                let is_common_noun =
                    has_capitals && matched.iter().all(|it| it.has_case() && !it.is_capitalised());
                if mention.is_full && !is_common_noun && !spans_two_names(window, &mention.words) {
                    let span = matched[0].start..matched[matched.len() - 1].end();
                    mentions.push(Mention { name, part, span });
                }
            }
        }
    }
    mentions
}

/// The matcher takes the middle of "Odo Pell, Ida Roos" for Ida Pell, surname first.
fn spans_two_names(words: &[Word], span: &Range<usize>) -> bool {
    let comma_count =
        words[span.start + 1..span.end].iter().filter(|it| it.gap == Gap::Pause).count();
    let is_surname =
        |next: &Word| next.continues_phrase() && next.is_capitalised() && !next.is_initial();
    comma_count == 1 && words.get(span.end).is_some_and(is_surname)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn list_mentions<'a>(names: &[&str], text: &'a str) -> Vec<(usize, &'a str)> {
        let mentions = find_mentions(&Page::new("", text), &NameIndex::new(names));
        mentions.into_iter().map(|mention| (mention.name, &text[mention.span])).collect()
    }

    #[test]
    fn finds_each_documented_form_of_a_name_among_many() {
        let cases = [
            ("Nora Velde", "N. Velde"),
            ("Nora Velde", "VELDE, Nora"),
            ("Nora Velde", "Velde NM"),
            ("Nora Velde", "NoraVelde"),
            ("Nora Velde", "Nora Veldes"),
            ("Velde, Dr. Nora", "Nora M. Velde"),
            ("Velde Nora", "Nora Velde"),
            ("Xiao-Ming O'Dowd", "Xiaoming ODowd"),
            ("Anna DeVries", "Anna De Vries"),
            ("Jörg Mühler", "Joerg Muehler"),
            ("Joerg Muehler", "Jörg Mühler"),
            ("Пётр Ковач", "Pyotr Kovach"),
            ("Petr Kovač", "Петр Ковач"),
            ("Иван Ковач", "Иваном Петровичем Ковачем"),
            ("William Clark Jr.", "William \"Bill\" Clark"),
            ("Jan Nowak", "Janem Nowakiem"),
            ("Aino Lahtinen", "Aino Lahtiselle"),
            ("Mei Ou", "Mei Ou"),
            ("김민수", "김민수에게"),
            ("דוד לוי", "לדוד לוי"),
            ("王小明", "王小明"),
            ("山田 花子", "山田花子"),
        ];
        let (names, filler) = (cases.map(|(name, _)| name), "der jest että ".repeat(30));
        for (name, (_, form)) in cases.into_iter().enumerate() {
            let text = format!("{filler}{form} {filler}");
            assert!(list_mentions(&names, &text).contains(&(name, form)), "{form}");
        }
    }

    #[test]
    fn ignores_surnames_common_nouns_and_lists_of_other_people() {
        let text = "Odo Pell, Ida Roos and Mr Pell set the mark price.";
        assert_eq!(list_mentions(&["Ida Pell", "Mark Price", "Ida Roos"], text), [(2, "Ida Roos")]);
        assert_eq!(list_mentions(&["Ida Roos"], "so says ida roos"), [(0, "ida roos")]);
    }
}
