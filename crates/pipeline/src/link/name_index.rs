//! A prefilter for the name matcher, so that a document is not searched for every name.

use std::sync::Mutex;

use aho_corasick::AhoCorasick;
use itertools::Itertools;
use namesakes_core::text::{NameMatcher, Word, compute_skeleton, word_hash, words};
use namesakes_core::{Name, fold_word};
use rustc_hash::FxHashMap;

/// Bounds each thread's cache at about 60 MB.
const MAX_CACHED_WORDS: usize = 1 << 19;
/// The matcher accepts a Latin case ending only near a word of its language. These are German,
/// Slavic, Finnish and Hungarian.
const LANGUAGE_CONTEXT: &str = "für jest että hogy";
/// Inflection replaces at most this many final letters, as in Virtanen and Virtasta.
const MAX_REPLACED_LETTERS: usize = 3;
/// Documents may add or drop it.
const ARABIC_ARTICLE: &str = "ال";

/// For each capitalised word, the names whose surname it may be.
type WordCache = FxHashMap<Box<str>, Box<[usize]>>;

/// One way to write a name's surname as a word.
struct Surname {
    name: usize,
    /// What every ASCII form starts with. Empty if the name is not ASCII, and so may be respelled.
    ascii_prefix: String,
}

/// Finds the words at which each of many names may have its surname.
pub struct NameIndex {
    pub matchers: Vec<NameMatcher>,
    /// Keyed by a skeleton prefix that the surname keeps under inflection and transliteration.
    names_by_skeleton: FxHashMap<String, Vec<Surname>>,
    /// For a surname in lower case, or in two words, such as De Vito for DeVito.
    names_by_hash: FxHashMap<u64, Vec<usize>>,
    /// Scripts without letter case have prefixes or no spaces, so they need a substring search.
    caseless_surnames: AhoCorasick,
    /// The name of each pattern of `caseless_surnames`.
    caseless_names: Vec<usize>,
    /// One for each thread.
    caches: Vec<Mutex<WordCache>>,
}

impl NameIndex {
    pub fn new(names: &[&str]) -> Self {
        let mut names_by_skeleton = FxHashMap::<_, Vec<_>>::default();
        let mut names_by_hash = FxHashMap::<_, Vec<_>>::default();
        let (mut patterns, mut caseless_names) = (Vec::new(), Vec::new());
        for (index, name) in names.iter().map(|name| Name::parse(name)).enumerate() {
            let (parts, Some(surname)) = (name.without_suffix(), name.surname()) else { continue };
            if words(surname).any(|word| !word.has_case()) {
                let stem = surname.strip_prefix(ARABIC_ARTICLE).filter(|stem| !stem.is_empty());
                patterns.push(stem.unwrap_or(surname).to_owned());
                caseless_names.push(index);
                continue;
            }
            names_by_hash.entry(word_hash(surname)).or_default().push(index);
            // The last parts may be written as one word, as in VanDerBerg.
            for word in (0..parts.len()).map(|start| parts[start..].concat()) {
                let prefix_length = word.len().saturating_sub(MAX_REPLACED_LETTERS).max(2);
                let prefix_length = if names[index].is_ascii() { prefix_length } else { 0 };
                let ascii_prefix = word.chars().take(prefix_length).collect();
                let surnames = names_by_skeleton.entry(create_key(&word)).or_default();
                surnames.push(Surname { name: index, ascii_prefix });
            }
        }
        Self {
            matchers: names.iter().map(|name| NameMatcher::new(name, &[])).collect(),
            names_by_skeleton,
            names_by_hash,
            caseless_surnames: AhoCorasick::new(patterns).expect("the surnames fit an automaton"),
            caseless_names,
            caches: (0..rayon::current_num_threads()).map(|_| Mutex::default()).collect(),
        }
    }

    /// `(name, word)` for each of `words` that may be a name's surname, in ascending order.
    pub fn find_candidates(&self, words: &[Word]) -> Vec<(usize, usize)> {
        let thread = rayon::current_thread_index().unwrap_or(0) % self.caches.len();
        let mut cache = self.caches[thread].lock().expect("no panic while holding the lock");
        if cache.len() > MAX_CACHED_WORDS {
            cache.clear();
        }
        let has_capitals = words.iter().any(Word::is_capitalised);
        let mut candidates = self.find_caseless_candidates(words);
        for (index, word) in words.iter().enumerate() {
            let mut add_names =
                |names: &[usize]| candidates.extend(names.iter().map(|&it| (it, index)));
            if !word.is_capitalised() {
                // Many surnames are common words, such as An and He.
                if !has_capitals || index > 0 && words[index - 1].is_capitalised() {
                    add_names(self.get_exact_names(word.hash));
                }
                continue;
            }
            match cache.get(word.text) {
                Some(names) => add_names(names),
                None => add_names(cache.entry(word.text.into()).or_insert(self.find_names(word))),
            }
            if let Some(next) = words.get(index + 1).filter(|next| next.is_capitalised()) {
                add_names(self.get_exact_names(word_hash(&[word.text, next.text].concat())));
            }
        }
        candidates.sort_unstable();
        candidates
    }

    fn get_exact_names(&self, surname_hash: u64) -> &[usize] {
        self.names_by_hash.get(&surname_hash).map_or(&[], Vec::as_slice)
    }

    fn find_names(&self, word: &Word) -> Box<[usize]> {
        let context = words(LANGUAGE_CONTEXT).chain([*word]).collect_vec();
        let may_match = |&name: &usize| !self.matchers[name].find(&context).is_empty();
        let skeleton = compute_skeleton(word.text);
        let lists =
            (0..=skeleton.len()).filter_map(|end| self.names_by_skeleton.get(&skeleton[..end]));
        let folded = word.text.is_ascii().then(|| fold_word(word.text));
        let has_prefix = |surname: &&Surname| {
            folded.as_ref().is_none_or(|it| it.starts_with(&surname.ascii_prefix))
        };
        lists
            .flatten()
            .filter(has_prefix)
            .map(|surname| surname.name)
            .filter(may_match)
            .unique()
            .collect()
    }

    fn find_caseless_candidates(&self, words: &[Word]) -> Vec<(usize, usize)> {
        if self.caseless_names.is_empty() || words.iter().all(Word::has_case) {
            return Vec::new();
        }
        let (mut letters, mut ends) = (String::new(), Vec::with_capacity(words.len()));
        for word in words {
            letters += &fold_word(word.text);
            ends.push(letters.len());
        }
        let hits = self.caseless_surnames.find_overlapping_iter(&letters);
        let find_word = |offset| ends.partition_point(|&end| end <= offset);
        hits.map(|hit| (self.caseless_names[hit.pattern()], find_word(hit.start()))).collect()
    }
}

/// An ending may change the last consonant, as in Virtanen and Virtasen.
fn create_key(surname: &str) -> String {
    let mut skeleton = compute_skeleton(surname);
    skeleton.truncate(skeleton.len().saturating_sub(1).max(1));
    skeleton
}
