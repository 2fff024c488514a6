//! Guesses whose name a set of pages shares.

use std::cmp::Reverse;

use itertools::Itertools;

use super::matcher::NameMatcher;
use super::words::{Word, words};
use crate::Page;
use crate::letters::{is_hangul, is_unspaced};

/// Enough to find a name that most pages give, and a bound on the time it takes.
const PAGES: usize = 200;
const WORDS: usize = 10_000;
/// Without capitals to go by, only the opening of a text is searched. Further on, a language's
/// common phrases would be in every page too.
const OPENING: usize = 60;
/// A dictionary seldom cuts a name into more words than this.
const MOST_PIECES: usize = 5;
/// The commonest phrases are counted again, in all their forms.
const FINALISTS: usize = 12;
/// Those that the commonest outnumbers by more than this are not.
const LONGEST_ODDS: usize = 3;
/// A longer phrase is the whole name if it is in so many of every ten pages that have its piece.
const WHOLE_IN_TEN: usize = 9;

/// The name that the most pages give, if that is over half of them. It is sought among pairs of
/// capitalised words, and among the phrases of scripts that have no capitals.
pub fn guess_name(pages: &[Page]) -> Option<String> {
    let readable = pages.iter().filter(|page| !page.is_empty());
    let sample = readable.k_smallest_by_key(PAGES, |page| page.content());
    let sample = sample.map(|page| page.texts().map(Text::new)).collect_vec();

    let phrases = sample.iter().flat_map(|page| page.iter().flat_map(Text::phrases).unique());
    let commonest = (phrases.counts().into_iter())
        .k_smallest_by_key(FINALISTS, |(phrase, count)| (Reverse(*count), phrase.clone()))
        .collect_vec();
    let most = commonest.first()?.1;
    let finalists = (commonest.into_iter())
        .filter(|(_, count)| LONGEST_ODDS * count >= most)
        .map(|(phrase, _)| (pages_with(&phrase, &sample), phrase))
        .collect_vec();

    let (count, best) = finalists.iter().min_by_key(|(count, _)| Reverse(*count))?;
    // Every piece of 王小明 is in as many pages as the whole, or in a few more.
    let is_whole = |(other_count, other): &&(usize, String)| {
        other == best
            || (best.contains(is_unspaced)
                && other.contains(best)
                && 10 * other_count >= WHOLE_IN_TEN * count)
    };
    let (_, name) = finalists.iter().filter(is_whole).max_by_key(|(_, phrase)| phrase.len())?;
    (*count > 1 && count * 2 > sample.len()).then(|| name.clone())
}

fn pages_with(name: &str, pages: &[[Text; 3]]) -> usize {
    let matcher = NameMatcher::new(name, &[]);
    let has_name = |text: &Text| matcher.find(&text.words).iter().any(|mention| mention.is_full);
    pages.iter().filter(|page| page.iter().any(has_name)).count()
}

struct Text<'a> {
    text: &'a str,
    words: Vec<Word<'a>>,
}

impl<'a> Text<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, words: words(text).take(WORDS).collect() }
    }

    /// The phrases that could be a name.
    fn phrases(&self) -> Vec<String> {
        let mut phrases = Vec::new();
        for (a, b) in self.words.iter().filter(|word| !word.is_initial()).tuple_windows() {
            if a.is_capitalised() && b.is_capitalised() && b.continues_phrase() {
                phrases.push([a.text, b.text].join(" "));
            }
        }
        for start in 0..self.words.len().min(OPENING) {
            let longest = &self.words[start..self.words.len().min(start + MOST_PIECES)];
            let runs = (1..=longest.len()).map(|length| &longest[..length]);
            for run in
                runs.take_while(|run| is_caseless_phrase(run)).filter(|run| has_name_length(run))
            {
                phrases.push(self.text[run[0].start..run[run.len() - 1].end()].to_owned());
            }
        }
        phrases
    }
}

/// Japanese writes its grammar in hiragana, and few names.
fn is_caseless_phrase(run: &[Word]) -> bool {
    let is_hiragana = |c| ('ぁ'..='ゖ').contains(&c);
    run.iter().all(|word| !word.has_case() && !word.text.starts_with(is_hiragana))
        && run[1..].iter().all(Word::continues_phrase)
}

fn has_name_length(run: &[Word]) -> bool {
    let first = run[0].text;
    if first.starts_with(is_hangul) {
        run.len() == 1 && first.chars().count() == 3
    } else if first.starts_with(is_unspaced) {
        let is_han = |c| ('一'..='鿿').contains(&c);
        run.len() > 1 || first.matches(is_han).count() >= 3
    } else {
        run.len() == 2
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn guess(texts: &[&str]) -> Option<String> {
        guess_name(&texts.iter().map(|text| Page::new("", *text)).collect_vec())
    }

    #[test]
    fn the_name_is_guessed_only_when_most_pages_share_it() {
        let texts = ["Jim H. Clark in New York", "Jim Clark", "New York", "by Jim Clark"];
        assert_eq!(guess(&texts).as_deref(), Some("Jim Clark"));
        assert_eq!(guess(&texts[2..]), None);
        assert_eq!(guess(&["今天下雨", "他去北京", "我们吃饭"]), None);
    }

    #[test]
    fn the_name_is_guessed_in_other_scripts() {
        for (name, texts) in [
            ("Олег Мороз", ["дом Олега Мороза", "сын Олега Мороза", "пришёл Олег Мороз"]),
            ("林志远", ["记者林志远报道", "林志远是一名厨师", "冠军属于林志远。"]),
            ("山田花子", ["山田花子は医者です", "歌手の山田花子です", "山田花子さんです"]),
            ("박지훈", ["박지훈은 요리사다", "가수 박지훈 공연", "박지훈의 논문"]),
            ("سمير حداد", ["قال سمير حداد اليوم", "سمير حداد طبيب", "كتاب لسمير حداد"]),
        ] {
            assert_eq!(guess(&texts).as_deref(), Some(name));
        }
    }
}
