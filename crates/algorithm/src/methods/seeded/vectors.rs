//! Pages as vectors of gain weights.

use std::fmt;

use frostem::{Algorithm, Stemmer};
use itertools::Itertools;
use namesakes_core::fold_word;
use namesakes_core::text::{Gap, Mention, Word, distances, words};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::documents::Documents;
use crate::features::stop_words::is_stop_word;
use crate::linkage::matrix::SparseVector;

/// The part of a page that is read. A page that lacks the name is read whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Window {
    /// All of it, written `page`.
    Page,
    /// This many words on each side of each mention, written `10 words`.
    Words(u32),
    /// The sentence of each mention and this many on each side, written `2 sentences`.
    Sentences(u32),
}

impl TryFrom<String> for Window {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match text.split_once(' ').map(|(count, unit)| (count.parse(), unit)) {
            None if text == "page" => Ok(Self::Page),
            Some((Ok(count), "word" | "words")) => Ok(Self::Words(count)),
            Some((Ok(count), "sentence" | "sentences")) => Ok(Self::Sentences(count)),
            _ => {
                Err(format!("unknown window `{text}`, expected `page`, `N words` or `N sentences`"))
            }
        }
    }
}

impl fmt::Display for Window {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Page => write!(f, "page"),
            Self::Words(count) => write!(f, "{count} words"),
            Self::Sentences(count) => write!(f, "{count} sentences"),
        }
    }
}

impl From<Window> for String {
    fn from(window: Window) -> Self {
        window.to_string()
    }
}

/// How far a word is from the name.
#[derive(Clone, Copy, Default)]
struct Reach {
    words: u32,
    sentences: u32,
}

/// For each page its stems, each with how near it comes to the name.
pub struct Stems {
    pages: Vec<Vec<(u32, Reach)>>,
    count: usize,
}

impl Stems {
    pub fn of(documents: &Documents) -> Self {
        let stemmer = Stemmer::new(Algorithm::Porter);
        let mut ids = FxHashMap::<String, u32>::default();
        let mut stem_of_word = FxHashMap::<u64, Option<u32>>::default();
        let mut pages = Vec::new();
        for page in documents.pages().raw {
            let words = page.texts().into_iter().flat_map(words).collect_vec();
            let mut nearest = FxHashMap::<u32, Reach>::default();
            for (word, reach) in words.iter().zip(reaches(&words, &documents.name.find(&words))) {
                let stem = stem_of_word.entry(word.hash).or_insert_with(|| {
                    let next = ids.len() as u32;
                    let id =
                        || *ids.entry(stemmer.stem(&fold_word(word.text)).into()).or_insert(next);
                    (!is_stop_word(word.hash)).then(id)
                });
                if let Some(stem) = *stem {
                    let best = nearest.entry(stem).or_insert(reach);
                    best.words = best.words.min(reach.words);
                    best.sentences = best.sentences.min(reach.sentences);
                }
            }
            pages.push(nearest.into_iter().sorted_unstable_by_key(|(stem, _)| *stem).collect());
        }
        Self { pages, count: ids.len() }
    }
}

/// How far each word is from a mention, in words and in sentences; 0 if there is none.
fn reaches(words: &[Word], mentions: &[Mention]) -> Vec<Reach> {
    let spans = || mentions.iter().map(|mention| mention.words.clone());
    let in_words = distances(words, spans(), |_| 1);
    let in_sentences = distances(words, spans(), |gap| u32::from(gap >= Gap::Sentence));
    let reach = |(words, sentences)| {
        if mentions.is_empty() { Reach::default() } else { Reach { words, sentences } }
    };
    in_words.into_iter().zip(in_sentences).map(reach).collect()
}

/// A vector for each page, empty where `window` gives none. Only the first `results` pages count
/// towards document frequencies, so a word found only in a seed weighs nothing.
pub fn gain_vectors(
    stems: &Stems,
    results: usize,
    window: impl Fn(usize) -> Option<Window>,
) -> Vec<SparseVector> {
    let inside = |(page, stems): (usize, &Vec<(u32, Reach)>)| {
        let window = window(page);
        let is_inside = |&&(_, Reach { words, sentences }): &&(u32, Reach)| match window {
            Some(Window::Words(most)) => words <= most,
            Some(Window::Sentences(most)) => sentences <= most,
            Some(Window::Page) => true,
            None => false,
        };
        stems.iter().filter(is_inside).map(|(stem, _)| *stem).collect_vec()
    };
    let pages = stems.pages.iter().enumerate().map(inside).collect_vec();
    let mut frequencies = vec![0; stems.count];
    for &stem in pages[..results].iter().flatten() {
        frequencies[stem as usize] += 1;
    }
    let gains = (0..=results).map(|frequency| gain(frequency, results)).collect_vec();
    let entry = |&stem: &u32| {
        let frequency = frequencies[stem as usize];
        (frequency > 0).then(|| (stem, gains[frequency]))
    };
    pages.iter().map(|stems| stems.iter().filter_map(entry).collect()).collect()
}

/// Papineni's gain of a word that is in `frequency` of `pages` pages.
fn gain(frequency: usize, pages: usize) -> f64 {
    let share = frequency as f64 / pages as f64;
    share * (share - 1.0 - libm::log(share))
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;

    use super::*;
    use namesakes_core::text::NameMatcher;

    #[test]
    fn gain_by_hand() {
        assert_abs_diff_eq!(gain(1, 4), 0.25 * (4_f64.ln() - 0.75), epsilon = 1e-12);
        assert_eq!(gain(4, 4), 0.0);
    }

    #[test]
    fn windows_reach_both_ways() {
        let words = words("One two. Then Jim Clark won. Far. Off").collect_vec();
        let found = reaches(&words, &NameMatcher::new("Jim Clark", &[]).find(&words));
        let found = found.iter().map(|reach| [reach.words, reach.sentences]).collect_vec();
        assert_eq!(found, [[3, 1], [2, 1], [1, 0], [0, 0], [0, 0], [1, 0], [2, 1], [3, 2]]);
    }

    #[test]
    fn words_outside_the_window_or_only_in_a_seed_weigh_nothing() {
        let at = |words| Reach { words, sentences: 0 };
        let pages = vec![vec![(0, at(1)), (1, at(2))], vec![], vec![(0, at(0)), (2, at(0))]];
        let vectors = gain_vectors(&Stems { pages, count: 3 }, 2, |_| Some(Window::Words(1)));
        assert_eq!(vectors, [vec![(0, gain(1, 2))], vec![], vec![(0, gain(1, 2))]]);
    }
}
