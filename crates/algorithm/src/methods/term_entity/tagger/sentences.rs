use namesakes_core::text::{Gap, words};

/// Splits text as the treebank does: marks and `'s` are tokens, and `Dr.` keeps its stop. Each
/// token is a slice of `text`.
pub fn sentences(text: &str) -> Vec<Vec<&str>> {
    let mut sentences = Vec::new();
    let mut sentence = Vec::new();
    let mut words = words(text).peekable();
    let mut done = 0;
    while let Some(word) = words.next() {
        let is_possessive = word.text == "s" && ["'", "’"].contains(&&text[done..word.start]);
        let start = if is_possessive { done } else { word.start };
        sentence.extend(marks(&text[done..start]));
        if word.gap >= Gap::Sentence && !sentence.is_empty() {
            sentences.push(std::mem::take(&mut sentence));
        }
        done = word.end();
        let is_cut_short =
            word.is_abbreviation() && words.peek().is_some_and(|next| next.continues_phrase());
        done += usize::from(is_cut_short && text[done..].starts_with('.'));
        sentence.push(&text[start..done]);
    }
    sentence.extend(marks(&text[done..]));
    sentences.push(sentence);
    sentences
}

/// The first few, since a rule of dashes says no more than one.
fn marks(gap: &str) -> impl Iterator<Item = &str> {
    gap.matches(|c: char| !c.is_whitespace()).take(3)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_and_possessives_are_tokens() {
        let expected =
            [vec!["Dr.", "Li", "'s", "co", "-", "op", "(", "new", ")", "."], vec!["Go", "!"]];
        assert_eq!(sentences("Dr. Li's co-op (new). Go!"), expected);
    }
}
