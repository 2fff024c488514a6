//! What the unit tests share.

use namesakes_core::text::NameMatcher;
use namesakes_core::{Name, Page, Random};
use proptest::test_runner::{Config, RngSeed};

use crate::features::{BlockFeatures, CorpusStatistics, Lexicon, extract_pages};
use crate::linkage::matrix::Matrix;

pub fn seeded() -> Config {
    Config {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn random_matrix(seed: u64, size: usize) -> Matrix {
    Matrix::from_fn(size, |a, b| Random::for_label(seed, &format!("{a} {b}")).fraction())
}

/// Pages about Jim Clark, read with the embedded background.
pub fn extract_block(pages: &[Page]) -> BlockFeatures {
    let (name, matcher) = (Name::parse("Jim Clark"), NameMatcher::new("Jim Clark", &[]));
    let pages: Vec<&Page> = pages.iter().collect();
    let corpus = CorpusStatistics::embedded();
    BlockFeatures::new(
        extract_pages(&pages, pages.len(), &name, &matcher, Lexicon::new(&corpus)).into(),
        &[],
        0.0,
    )
}

pub fn pages<const N: usize>(texts: [&str; N]) -> [Page; N] {
    texts.map(|text| Page::new("", text))
}
