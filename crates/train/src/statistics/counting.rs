//! Counts the document frequencies of words and phrases.

use std::cmp::Reverse;

use frostem::{Algorithm, Stemmer};
use itertools::Itertools;
use namesakes_core::text::{word_hash, words};
use namesakes_core::{Page, fold_word};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use namesakes_algorithm::CorpusStatistics;
use namesakes_algorithm::stages::{Entry, UNKNOWN, combine, hash_stem, is_stop_word, parts};

use super::embeddings::learn_embeddings;
use super::passages::find_subjects;

/// The table's other slots go to phrases.
const WORDS: usize = 135_000;
/// This many of the most frequent words are in no phrase.
const FUNCTION_WORDS: usize = 60;
/// A term belongs to a genre, not to a subject, if it is in this fraction of the genre's documents
/// and [`GENRE_FACTOR`] times as common there as in an encyclopaedia. Chosen by reading keywords.
const MIN_GENRE_FRACTION: f64 = 0.01;
const GENRE_FACTOR: f64 = 2.5;

/// The texts that are counted. Any list may be empty.
#[derive(Default)]
pub struct Genres<'a> {
    /// Its articles.
    pub encyclopaedia: Vec<&'a str>,
    /// The articles of each source.
    pub news: Vec<Vec<&'a str>>,
    /// The pages of each name.
    pub web: Vec<&'a [Page]>,
    /// The records of each name.
    pub publications: Vec<&'a [Page]>,
}

/// For each term, the fraction of the documents that have it.
type Fractions = FxHashMap<u64, f64>;

/// A term's frequency is its highest in any genre, so that no genre's own words seem rare.
pub fn count_statistics(genres: &Genres) -> CorpusStatistics {
    let Genres { encyclopaedia, news, web, publications } = genres;
    let articles = encyclopaedia.iter().chain(news.iter().flatten()).copied().collect_vec();
    let stems = Stems::new(&articles, &[&web[..], publications].concat());
    let encyclopaedia = count_article_fractions(encyclopaedia, &stems);
    let news = news.iter().map(|source| count_article_fractions(source, &stems)).collect_vec();
    let [web, publications] = [web, publications].map(|names| count_page_fractions(names, &stems));

    let describe = |term: u64| {
        let fraction = |fractions: &Fractions| fractions.get(&term).copied().unwrap_or(0.0);
        let in_news = news.iter().map(fraction).sum::<f64>() / news.len().max(1) as f64;
        let highest =
            [&encyclopaedia, &web, &publications].map(fraction).into_iter().fold(in_news, f64::max);
        // What only one source of news is full of is its subject, not its style.
        let in_all_news = news.iter().map(fraction).reduce(f64::min).unwrap_or(0.0);
        let is_generic = in_all_news.max(fraction(&web))
            > MIN_GENRE_FRACTION.max(GENRE_FACTOR * fraction(&encyclopaedia));
        ((-16.0 * libm::log(highest)).min(UNKNOWN.into()) as u8, is_generic)
    };
    let word_records = stems.words.iter().map(|&(word, stem)| {
        let (idf, is_generic) = describe(hash_stem(stem));
        let (is_generic, is_ordinary) =
            (is_generic || is_stop_word(word), stems.ordinary.contains(&word));
        Entry { key: word, idf, is_generic, is_ordinary, stem }
    });
    let stem_keys: FxHashSet<u64> = stems.words.iter().map(|&(_, stem)| hash_stem(stem)).collect();
    let terms =
        [&encyclopaedia, &web, &publications].into_iter().chain(&news).flat_map(Fractions::keys);
    let phrases =
        terms.filter(|term| !stem_keys.contains(term)).map(|&term| (describe(term), term));
    let phrase_records = phrases.sorted_unstable().dedup().map(|((idf, is_generic), term)| Entry {
        idf,
        is_generic,
        ..Entry::unknown(term)
    });
    let table = CorpusStatistics::from_entries(word_records.chain(phrase_records));

    let sources = [&genres.encyclopaedia].into_iter().chain(&genres.news);
    let subjects = sources.map(|articles| find_subjects(articles, &table)).collect_vec();
    CorpusStatistics::from_bytes([table.bytes(), &learn_embeddings(&subjects)].concat())
}

/// Stemming is done here, once, so that clustering only has to look words up.
struct Stems {
    /// Each word's hash and stem, the most frequent first.
    words: Vec<(u64, u32)>,
    /// For each of those words, its stem's key, and whether it is too frequent to be in a phrase.
    keys: FxHashMap<u64, (u64, bool)>,
    /// The words that come first in lower case in a quarter of their documents or more.
    ordinary: FxHashSet<u64>,
}

impl Stems {
    fn new(articles: &[&str], names: &[&[Page]]) -> Self {
        let distinct = |texts: &mut dyn Iterator<Item = &str>| {
            let mut seen = FxHashSet::default();
            texts
                .flat_map(words)
                .filter(|word| seen.insert(word.hash))
                .map(|word| (fold_word(word.text), word.text.starts_with(char::is_lowercase)))
                .collect_vec()
        };
        let mut documents: Vec<_> =
            articles.par_iter().map(|text| distinct(&mut [*text].into_iter())).collect();
        documents.extend(names.iter().map(|pages| distinct(&mut pages.iter().flat_map(parts))));
        let mut counts = FxHashMap::<&str, (u32, u32)>::default();
        for (word, is_lower) in documents.iter().flatten() {
            let (all, lower) = counts.entry(word).or_default();
            *all += 1;
            *lower += u32::from(*is_lower);
        }
        let ordinary = counts.iter().filter(|(_, (all, lower))| 4 * lower >= *all);
        let ordinary = ordinary.map(|(word, _)| word_hash(word)).collect();
        let frequent = counts
            .into_iter()
            .sorted_by_key(|&(word, (count, _))| (Reverse(count), word))
            .take(WORDS);
        let stemmer = Stemmer::new(Algorithm::English);
        let mut numbers = FxHashMap::default();
        let number = |(word, _)| {
            let next = numbers.len() as u32 + 1;
            (word_hash(word), *numbers.entry(stemmer.stem(word)).or_insert(next))
        };
        let words = frequent.map(number).collect_vec();
        let is_frequent = |rank: usize| rank < FUNCTION_WORDS;
        let keys = words
            .iter()
            .enumerate()
            .map(|(rank, &(word, stem))| (word, (hash_stem(stem), is_frequent(rank))))
            .collect();
        Self { words, keys, ordinary }
    }

    /// The keys of the distinct stems, and of the pairs of neighbouring ones.
    fn terms<'a>(&self, texts: impl IntoIterator<Item = &'a str>) -> Vec<u64> {
        let mut terms = FxHashSet::default();
        let mut previous = None;
        for word in texts.into_iter().flat_map(words) {
            let known = self.keys.get(&word.hash);
            terms.extend(known.map(|(key, _)| key));
            let key = known.filter(|(_, is_frequent)| !is_frequent).map(|(key, _)| *key);
            if let (Some(first), Some(second), true) = (previous, key, word.continues_phrase()) {
                terms.insert(combine(first, second));
            }
            previous = key;
        }
        terms.into_iter().collect()
    }
}

/// A term in fewer than three articles is left out, to save memory.
fn count_article_fractions(articles: &[&str], stems: &Stems) -> Fractions {
    let mut terms: Vec<u64> =
        articles.par_iter().flat_map_iter(|text| stems.terms([*text])).collect();
    terms.par_sort_unstable();
    let repeated = terms.chunk_by(u64::eq).filter(|run| run.len() > 2);
    repeated.map(|run| (run[0], run.len() as f64 / articles.len() as f64)).collect()
}

/// The name that has a term most is left out of its count, since the term may be its own subject.
fn count_page_fractions(names: &[&[Page]], stems: &Stems) -> Fractions {
    let count = |pages: &&[Page]| pages.iter().flat_map(|page| stems.terms(parts(page))).counts();
    let mut sums = FxHashMap::<u64, (usize, usize)>::default();
    for (term, count) in names.par_iter().map(count).collect::<Vec<_>>().into_iter().flatten() {
        let (total, most) = sums.entry(term).or_default();
        *total += count;
        *most = count.max(*most);
    }
    let pages = names.iter().map(|pages| pages.len()).sum::<usize>() as f64;
    let shared = sums.into_iter().filter(|(_, (total, most))| total > most);
    shared.map(|(term, (total, most))| (term, (total - most) as f64 / pages)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_term_has_its_highest_frequency_and_a_genre_s_words_are_generic() {
        let genres = Genres {
            encyclopaedia: [vec!["cellos"; 3], vec!["cello"; 1], vec!["river"; 12]].concat(),
            news: vec![[vec!["quipped"; 3], vec!["river"; 3]].concat()],
            ..Genres::default()
        };
        let corpus = count_statistics(&genres);
        let [cello, cellos, quipped, river, absent] =
            ["cello", "cellos", "quipped", "river", "absent"]
                .map(|word| corpus.look_up(word_hash(word)));
        assert_eq!(cello.key, cellos.key);
        // 16 ln 4, 16 ln 2 and 16 ln (4 / 3).
        assert_eq!([cello, quipped, river, absent].map(|entry| entry.idf), [22, 11, 4, UNKNOWN]);
        assert_eq!([cello, quipped, river].map(|entry| entry.is_generic), [false, true, false]);
    }
}
