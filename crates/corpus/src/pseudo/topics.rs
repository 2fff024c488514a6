//! Which articles are about the same things.

use itertools::Itertools;
use namesakes_core::text::words;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::Article;

/// An article says what field it is of within so many bytes.
const OPENING_BYTES: usize = 900;
/// Shorter words are mostly function words.
const SHORTEST_WORD: usize = 5;

/// Articles as sets of terms.
pub struct Index {
    /// For each article, the sorted hashes of its terms.
    terms: Vec<Vec<u64>>,
    /// In how many articles each term is.
    frequencies: FxHashMap<u64, u32>,
}

/// What some articles are about, as a weight for each term.
pub type Topic = FxHashMap<u64, f64>;

impl Index {
    pub fn new(mut terms: Vec<Vec<u64>>) -> Self {
        let mut frequencies = FxHashMap::default();
        for own in &mut terms {
            own.sort_unstable();
            own.dedup();
            for &term in own.iter() {
                *frequencies.entry(term).or_default() += 1;
            }
        }
        Self { terms, frequencies }
    }

    /// Of the words with which each article opens.
    pub fn of_openings(articles: &[Article]) -> Self {
        let terms = |Article { text, .. }: &Article| {
            let opening = words(&text[..text.floor_char_boundary(OPENING_BYTES)]);
            opening.filter(|word| word.text.len() >= SHORTEST_WORD).map(|it| it.hash).collect()
        };
        Self::new(articles.par_iter().map(terms).collect())
    }

    pub fn has(&self, article: usize, term: u64) -> bool {
        self.terms[article].binary_search(&term).is_ok()
    }

    /// Weighs the terms of `articles` by their count and their rarity.
    pub fn topic(&self, articles: &[usize]) -> Topic {
        let counts = articles.iter().flat_map(|&article| &self.terms[article]).counts();
        let weigh = |(term, count): (&u64, usize)| {
            (*term, count as f64 / f64::from(self.frequencies[term]).sqrt())
        };
        counts.into_iter().map(weigh).collect()
    }

    /// The mean weight in `topic` of the article's terms.
    pub fn nearness(&self, article: usize, topic: &Topic) -> f64 {
        let terms = &self.terms[article];
        terms.iter().filter_map(|term| topic.get(term)).sum::<f64>() / terms.len().max(1) as f64
    }

    /// The positions of the `count` articles of the same field as `article`, in order.
    pub fn field(&self, article: usize, count: usize) -> Vec<usize> {
        let nearest = |members: &[usize], count| {
            let topic = self.topic(members);
            // Unlike the mean, this does not favour stubs.
            let score =
                |at: usize| self.nearness(at, &topic) * (self.terms[at].len() as f64).sqrt();
            let scored = (0..self.terms.len()).map(|at| (score(at), at));
            let best = scored.k_largest_by(count, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            best.map(|(_, at)| at).sorted().collect_vec()
        };
        // One article gives its story, and the articles near it give the field.
        nearest(&nearest(&[article], count / 10), count)
    }
}
