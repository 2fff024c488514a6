//! Word classes: words that have the same neighbours in a large text share a class.

use std::cmp::Reverse;

use itertools::Itertools;
use namesakes_core::text::word_hash;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::sentences;
use crate::features::hashed::{HashedTable, combine};

/// How many classes there are, from coarse to fine.
const CLASSES: [usize; 3] = [24, 80, 250];
/// Neighbours are told apart only among this many of the most frequent words.
const CONTEXT_WORDS: usize = 3000;
/// Where a neighbour may stand.
const PLACES: usize = 6;
const CONTEXTS: usize = PLACES * (CONTEXT_WORDS + 2);
/// The classes are fitted to this many of the most frequent words. The rest join the nearest.
const FITTED_WORDS: usize = 25_000;
/// Of k-means.
const ROUNDS: usize = 12;
/// The end of a name is sought within so many words.
const NAME_REACH: isize = 5;

/// For a word with or without a capital: its three classes, then the log of its count.
type Table<'a> = HashedTable<'a, 4>;
type Contexts = Vec<(usize, f32)>;

#[derive(Clone, Copy)]
pub struct Lexicon<'a>(Table<'a>);

/// Class 0 is for unknown words.
pub struct Entry {
    pub classes: [u64; 3],
    pub usual_classes: [u64; 3],
    /// 0 for an unknown word, 1 if it always has a capital and 2 if never. Otherwise from 4 to 9,
    /// rising with the odds of a capital.
    pub capitals: u8,
}

fn key(word: u64, is_capitalised: bool) -> u64 {
    combine(word, is_capitalised.into())
}

fn is_capitalised(word: &str) -> bool {
    word.starts_with(char::is_uppercase)
}

impl<'a> Lexicon<'a> {
    pub const BYTES: usize = Table::BYTES;

    pub fn new(bytes: &'a [u8]) -> Self {
        Self(HashedTable(bytes))
    }

    pub fn look_up(&self, word: &str) -> Entry {
        let hash = word_hash(word);
        let [lower, upper] =
            [false, true].map(|capital| self.0.get(key(hash, capital)).unwrap_or_default());
        let classes = |capital: bool| {
            let [coarse, middle, fine, _] = if capital { upper } else { lower };
            [coarse, middle, fine].map(|class| 2 * u64::from(class) + u64::from(capital))
        };
        Entry {
            classes: classes(is_capitalised(word)),
            usual_classes: classes(upper[3] > lower[3]),
            capitals: match (lower[3], upper[3]) {
                (0, 0) => 0,
                (0, _) => 1,
                (_, 0) => 2,
                (lower, upper) => {
                    (7 + (i32::from(upper) - i32::from(lower)).div_euclid(3).clamp(-3, 2)) as u8
                }
            },
        }
    }

    pub fn build(texts: &[&str]) -> Vec<u8> {
        let keyed = |text: &&str| {
            let keyed =
                |word: &str| (key(word_hash(word), is_capitalised(word)), is_capitalised(word));
            sentences(text)
                .iter()
                .map(|words| words.iter().map(|word| keyed(word)).collect_vec())
                .collect_vec()
        };
        let sentences: Vec<Vec<(u64, bool)>> = texts.par_iter().flat_map_iter(keyed).collect();
        // A sentence's first word has a capital whatever it is, so it is not counted.
        let mut counts = FxHashMap::<(u64, bool), u32>::default();
        for &word in sentences.iter().flat_map(|sentence| sentence.iter().skip(1)) {
            *counts.entry(word).or_default() += 1;
        }
        let by_count = counts.into_iter().sorted_by_key(|&(word, count)| (Reverse(count), word));
        let vocabulary = by_count.take(Table::CAPACITY).collect_vec();

        // Words with a capital get classes of their own, so that kinds of name are told apart.
        let described = vocabulary.iter().zip(weighted_contexts(&sentences, &vocabulary));
        let (upper, lower): (Vec<_>, Vec<_>) =
            described.partition(|(((_, capital), _), _)| *capital);
        Table::build([lower, upper].into_iter().flat_map(|words| {
            let (words, contexts): (Vec<_>, Vec<_>) = words.into_iter().unzip();
            let classes = CLASSES.map(|count| classify(&contexts, count));
            words.into_iter().enumerate().map(move |(rank, &((word, _), count))| {
                let [coarse, middle, fine] =
                    classes.each_ref().map(|classes| classes[rank] as u8 + 1);
                (word, [coarse, middle, fine, (u64::from(count).pow(2).ilog2() + 1) as u8])
            })
        }))
    }
}

/// For each word, a unit vector of how much more often than chance it has each neighbour.
fn weighted_contexts(
    sentences: &[Vec<(u64, bool)>],
    vocabulary: &[((u64, bool), u32)],
) -> Vec<Contexts> {
    let ranks: FxHashMap<u64, usize> =
        vocabulary.iter().map(|((word, _), _)| *word).zip(0..).collect();
    let mut neighbours = vec![Vec::<u16>::new(); vocabulary.len()];
    let mut totals = vec![0.0_f32; CONTEXTS];
    for sentence in sentences {
        let ranked = sentence
            .iter()
            .map(|(word, capital)| (ranks.get(word).copied(), *capital))
            .collect_vec();
        for (at, &(word, is_name)) in ranked.iter().enumerate() {
            let Some(word) = word else { continue };
            let beside = |offset: isize| ranked.get(at.wrapping_add_signed(offset));
            // What surrounds a whole name says more of its kind than the name's other words do.
            let past_name = |step: isize| {
                let is_outside =
                    |&offset: &isize| beside(offset).is_none_or(|(_, capital)| !capital);
                (1..NAME_REACH)
                    .map(|count| count * step)
                    .find(is_outside)
                    .unwrap_or(NAME_REACH * step)
            };
            let (before, after) = (past_name(-1), past_name(1));
            let offsets: [isize; PLACES] = [-1, 1, before, after, before - 1, after + 1];
            for (place, &offset) in offsets[..if is_name { PLACES } else { 2 }].iter().enumerate() {
                let Some(&(neighbour, capital)) = beside(offset) else { continue };
                let rare = CONTEXT_WORDS + usize::from(capital);
                let context =
                    PLACES * neighbour.filter(|&rank| rank < CONTEXT_WORDS).unwrap_or(rare) + place;
                totals[context] += 1.0;
                neighbours[word].push(context as u16);
            }
        }
    }
    let all: f32 = totals.iter().sum();
    let weigh = |mut seen: Vec<u16>| {
        seen.sort_unstable();
        let weight = |(count, &context): (usize, &u16)| {
            let expected = seen.len() as f32 * totals[usize::from(context)] / all;
            (usize::from(context), (count as f32).sqrt() * libm::log1pf(count as f32 / expected))
        };
        let vector = seen.iter().dedup_with_count().map(weight).collect_vec();
        let length = vector.iter().map(|(_, weight)| weight * weight).sum::<f32>().sqrt();
        vector.into_iter().map(|(context, weight)| (context, weight / length)).collect()
    };
    neighbours.into_par_iter().map(weigh).collect()
}

/// Spherical k-means.
fn classify(words: &[Contexts], classes: usize) -> Vec<usize> {
    let fitted = &words[..words.len().min(FITTED_WORDS)];
    let mut assigned = (0..fitted.len()).map(|rank| rank % classes).collect_vec();
    for round in 1..=ROUNDS {
        let mut centres = vec![vec![0.0_f32; classes]; CONTEXTS];
        for (word, &class) in fitted.iter().zip(&assigned) {
            for &(context, weight) in word {
                centres[context][class] += weight;
            }
        }
        let length =
            |class: usize| centres.iter().map(|row| row[class] * row[class]).sum::<f32>().sqrt();
        let lengths = (0..classes).map(|class| length(class).max(f32::EPSILON)).collect_vec();
        let nearest = |word: &Contexts| {
            let mut dots = vec![0.0; classes];
            for &(context, weight) in word {
                for (dot, centre) in dots.iter_mut().zip(&centres[context]) {
                    *dot += weight * centre;
                }
            }
            dots.iter()
                .zip(&lengths)
                .map(|(dot, length)| dot / length)
                .position_max_by(f32::total_cmp)
                .unwrap_or(0)
        };
        assigned = if round == ROUNDS { words } else { fitted }.par_iter().map(nearest).collect();
    }
    assigned
}
