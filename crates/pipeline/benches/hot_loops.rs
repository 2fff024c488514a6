//! Micro-benchmarks of the hand-tuned loops, on generated pages and one thread.

use std::array::from_fn;

use divan::counter::{BytesCount, ItemsCount};
use divan::{Bencher, black_box};
use itertools::Itertools;
use namesakes_algorithm::stages::{
    BlockFeatures, Features, Graph, Lexicon, Network, Packed, PairExtractor, PairFeatures,
    QuantisedNetwork, map_contexts, with_simd,
};
use namesakes_algorithm::{Collection, CorpusStatistics, Documents, Page};
use namesakes_core::Random;
use namesakes_core::text::{NameMatcher, words};

const NAME: &str = "Jim Clark";
const PAGE_COUNT: usize = 120;
/// The words in a page: a snippet, and an article.
const PAGE_LENGTHS: [usize; 2] = [30, 600];
/// English text to draw words from.
const SOURCE_TEXT: &str = include_str!("../../../corpora/sample.csv");

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
    divan::main();
}

fn generate_text(word_count: usize, random: &mut Random) -> String {
    let vocabulary = SOURCE_TEXT.split_whitespace().collect_vec();
    let text = (0..word_count).map(|_| vocabulary[random.below(vocabulary.len())]).join(" ");
    format!("{NAME} {text}")
}

fn generate_documents(word_count: usize) -> Documents {
    let mut random = Random::new(1);
    let pages = (0..PAGE_COUNT).map(|_| Page::new("", generate_text(word_count, &mut random)));
    Documents::new(Collection::new(NAME, pages.collect()))
}

fn extract_block(documents: &Documents) -> BlockFeatures {
    let pages = documents.extract_pages(Lexicon::new(&CorpusStatistics::embedded()));
    BlockFeatures::new(pages, &[], 0.0)
}

/// Random weights, and inputs of which half are 0, as in a pair's features.
fn generate_network() -> (Network<{ PairFeatures::COUNT }>, Packed<{ PairFeatures::COUNT }>) {
    let (mut network, mut random) = (Network::default(), Random::new(1));
    network.0.as_flattened_mut().fill_with(|| random.fraction() as f32 - 0.5);
    (network, Packed(from_fn(|index| (index / 4 % 2 * random.below(256)) as u8)))
}

#[divan::bench]
fn parse_html(bencher: Bencher) {
    let mut random = Random::new(1);
    let create_row = |_| {
        let text = generate_text(20, &mut random);
        format!(
            "<tr><td class=\"cell\" width=50>\n  <a href=\"https://example.org/\">{text}</a></td></tr>\n"
        )
    };
    let html = format!("<table>{}</table>", (0..500).map(create_row).join(""));
    bencher.counter(BytesCount::of_str(&html)).bench(|| namesakes_input::html::parse(&html));
}

#[divan::bench]
fn split_words(bencher: Bencher) {
    let text = generate_text(10_000, &mut Random::new(1));
    bencher.counter(BytesCount::of_str(&text)).bench(|| words(&text).collect_vec());
}

#[divan::bench]
fn find_mentions(bencher: Bencher) {
    let text = generate_text(10_000, &mut Random::new(1));
    let (words, matcher) = (words(&text).collect_vec(), NameMatcher::new(NAME, &[]));
    bencher.counter(ItemsCount::new(words.len())).bench(|| matcher.find(&words));
}

#[divan::bench(args = PAGE_LENGTHS)]
fn extract_page_features(bencher: Bencher, word_count: usize) {
    let documents = generate_documents(word_count);
    bencher.counter(ItemsCount::new(PAGE_COUNT)).bench_local(|| extract_block(&documents));
}

#[divan::bench(args = PAGE_LENGTHS)]
fn extract_pair_features(bencher: Bencher, word_count: usize) {
    let block = extract_block(&generate_documents(word_count));
    let (pairs, extractor) = (block.choose_pairs(usize::MAX), PairExtractor::new(&block));
    let bencher = bencher.counter(ItemsCount::new(pairs.len()));
    bencher.bench_local(|| extractor.map_pairs(&pairs, |&row| row));
}

#[divan::bench]
fn extract_context_features(bencher: Bencher) {
    let block = extract_block(&generate_documents(PAGE_LENGTHS[0]));
    let (pairs, extractor) = (block.choose_pairs(usize::MAX), PairExtractor::new(&block));
    let predictions = vec![Default::default(); pairs.len()];
    let (mut graph, mut random) = (Graph::new(PAGE_COUNT, pairs, &predictions), Random::new(1));
    let indices = 0..predictions.len() as u32;
    graph.set_probabilities(indices.map(|pair| (pair, random.fraction().powi(4) as f32)));
    let bencher = bencher.counter(ItemsCount::new(predictions.len()));
    bencher.bench_local(|| map_contexts(&graph, &extractor.shapes, &predictions, |&row| row));
}

#[divan::bench]
fn apply_float_network(bencher: Bencher) {
    let (network, row) = generate_network();
    let features: PairFeatures = row.unpack();
    bencher.bench_local(|| network.compute_logit(black_box(&features)));
}

#[divan::bench]
fn apply_quantised_network(bencher: Bencher) {
    let (network, row) = generate_network();
    let network = QuantisedNetwork::new(&network);
    bencher.bench_local(|| {
        with_simd(
            #[inline(always)]
            || network.compute_sparse_logit(black_box(&row)),
        )
    });
}
