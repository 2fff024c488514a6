//! The term-entity models of one name's pages.

use std::collections::BTreeMap;

use itertools::Itertools;
use namesakes_core::text::words;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::context::{Context, WordCounts, contexts, dot};
use super::elements::{Element, extract, query};
use super::settings::{Similarity, TermEntity};
use super::snippets::{Engine, SnippetSource};
use super::tagger::Taggers;
use crate::documents::Documents;
use crate::error::{Error, Result};
use crate::linkage::matrix::{Matrix, SparseVector};

/// As many as Tables 6 and 7 show.
const KEYWORDS: usize = 6;

pub struct Models {
    /// Each element's text, and its contextual similarity to the name.
    elements: Vec<(String, f64)>,
    /// The elements of each page.
    pages: Vec<Vec<usize>>,
    contextual: Matrix,
    /// The square root of each page's contextual similarity to itself.
    lengths: Vec<f64>,
    /// How many elements have too few snippets for eq. 2.
    fallbacks: usize,
}

impl Models {
    pub fn build(
        documents: &Documents,
        source: &SnippetSource,
        settings: &TermEntity,
    ) -> Result<Self> {
        let taggers = Taggers::embedded();
        let found = documents.cache.get_or((settings.min_c_value, settings.max_words), || {
            let pages = documents.results();
            pages.par_iter().map(|page| extract(page, &taggers, settings)).collect::<Vec<_>>()
        });
        let mut uses = BTreeMap::<&str, Vec<(usize, &Element)>>::new();
        for (page, elements) in found.iter().enumerate() {
            for (query, element) in elements {
                uses.entry(query).or_default().push((page, element));
            }
        }
        // The name itself tells nobody apart.
        uses.retain(|query, _| !words(query).all(|word| documents.name.is_name_word(word.hash)));

        let name = query(&documents.collection().name);
        let queries = [name.as_str()].into_iter().chain(uses.keys().copied()).collect_vec();
        let engine = Engine::new(source, &documents.results(), settings.snippet_count.into())?;
        let mut answers = look_up(&queries, &engine, settings)?.into_iter();
        let name = answers.next().unwrap_or_default().1;

        let (mut elements, mut contexts) = (Vec::new(), Vec::new());
        let mut pages = vec![Vec::new(); found.len()];
        for (mut uses, (hits, context)) in uses.into_values().zip(answers) {
            uses.retain(|(_, element)| element.is_entity || hits >= settings.min_hits as usize);
            let Some((_, first)) = uses.first() else { continue };
            for (page, _) in &uses {
                pages[*page].push(elements.len());
            }
            elements.push((first.text.clone(), dot(&name, &context)));
            contexts.push(context);
        }
        let fallbacks = contexts.iter().filter(|context| context.is_empty()).count();
        let means = mean_vectors(&pages, contexts);
        let length = |mean: &SparseVector| mean.iter().map(|(_, x)| x * x).sum::<f64>().sqrt();
        Ok(Self {
            contextual: Matrix::of_dot_products(&means),
            lengths: means.iter().map(length).collect(),
            elements,
            pages,
            fallbacks,
        })
    }

    pub fn similarities(&self, similarity: Similarity, normalise: bool) -> Matrix {
        let denominator: fn(f64, f64, f64) -> f64 = match similarity {
            Similarity::Contextual if normalise => return self.cosines(),
            Similarity::Contextual => return self.contextual.clone(),
            Similarity::Jaccard => |a, b, shared| a + b - shared,
            Similarity::Overlap => |a, b, _| a.min(b),
        };
        let indicator =
            |elements: &Vec<usize>| elements.iter().map(|&element| (element as u32, 1.0)).collect();
        let shared = Matrix::of_dot_products(&self.pages.iter().map(indicator).collect_vec());
        let size = |page: usize| self.pages[page].len() as f64;
        Matrix::from_fn(shared.size(), |a, b| {
            shared.get(a, b) / denominator(size(a), size(b), shared.get(a, b)).max(1.0)
        })
    }

    fn cosines(&self) -> Matrix {
        Matrix::from_fn(self.pages.len(), |a, b| {
            self.contextual.get(a, b) / (self.lengths[a] * self.lengths[b]).max(f64::MIN_POSITIVE)
        })
    }

    /// For each cluster, the elements that no other has, the closest to the name first.
    pub fn keywords(&self, clusters: &[Vec<usize>]) -> Vec<Vec<String>> {
        let union = |pages: &Vec<usize>| {
            pages.iter().flat_map(|&page| &self.pages[page]).copied().sorted().dedup().collect_vec()
        };
        let unions = clusters.iter().map(union).collect_vec();
        let owners = unions.iter().flatten().counts();
        let ranked = |union: &Vec<usize>| {
            let own = union
                .iter()
                .filter(|element| owners[element] == 1)
                .map(|&element| &self.elements[element]);
            own.sorted_by(|a, b| b.1.total_cmp(&a.1))
                .take(KEYWORDS)
                .map(|(text, _)| text.clone())
                .collect()
        };
        unions.iter().map(ranked).collect()
    }

    pub fn elements_of(&self, page: usize) -> Vec<String> {
        self.pages[page].iter().map(|&element| self.elements[element].0.clone()).collect()
    }

    pub fn empty_share(&self) -> f64 {
        self.pages.iter().filter(|elements| elements.is_empty()).count() as f64
            / self.pages.len().max(1) as f64
    }

    pub fn fallback_share(&self) -> f64 {
        self.fallbacks as f64 / self.elements.len().max(1) as f64
    }
}

/// The hits and the context of each query.
fn look_up(
    queries: &[&str],
    engine: &Engine,
    settings: &TermEntity,
) -> Result<Vec<(usize, Context)>> {
    let count = |query: &&str| {
        let Some(found) = engine.search(query)? else { return Ok(None) };
        Ok(Some((found.hits, WordCounts::of(&found.snippets, settings.drop_stop_words))))
    };
    let answers = queries.par_iter().map(count).collect::<Result<Vec<_>>>()?;
    let missing = answers.iter().filter(|answer| answer.is_none()).count();
    if missing > 0 {
        return Err(Error::MissingQueries(missing));
    }
    let (hits, counts): (Vec<_>, Vec<_>) = answers.into_iter().flatten().unzip();
    Ok(hits.into_iter().zip(contexts(counts, settings.idf)).collect())
}

/// Each page's mean element vector; their dot products are eq. 5. An element with no context gets
/// a dimension of its own, so it is like itself and nothing else.
fn mean_vectors(pages: &[Vec<usize>], mut contexts: Vec<Context>) -> Vec<SparseVector> {
    let mut dimensions = FxHashMap::default();
    let elements = contexts.len() as u32;
    for (context, element) in contexts.iter_mut().zip(0..) {
        for (word, _) in context.iter_mut() {
            let next = elements + dimensions.len() as u32;
            *word = *dimensions.entry(*word).or_insert(next);
        }
        if context.is_empty() {
            context.push((element, 1.0));
        }
    }
    let mean = |own: &Vec<usize>| -> SparseVector {
        let mut sums = vec![0.0; contexts.len() + dimensions.len()];
        for &(dimension, weight) in own.iter().flat_map(|&element| &contexts[element]) {
            sums[dimension as usize] += f64::from(weight);
        }
        (0..)
            .zip(sums)
            .filter(|(_, sum)| *sum > 0.0)
            .map(|(at, sum)| (at, sum / own.len() as f64))
            .collect()
    };
    pages.par_iter().map(mean).collect()
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::methods::term_entity::context::context_vector;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn mean_vectors_give_equation_5(
            snippets in vec(vec(vec(0..6u32, 1..5), 1..4), 5),
            pages in vec(prop::sample::subsequence(vec![0, 1, 2, 3, 4], 0..5), 2),
        ) {
            let contexts = snippets.iter().map(|snippets| context_vector(snippets)).collect_vec();
            let similarity = |(&a, &b): (&usize, &usize)| if a == b { 1.0 } else { dot(&contexts[a], &contexts[b]) };
            let sum: f64 = pages[0].iter().cartesian_product(&pages[1]).map(similarity).sum();
            let literal = sum / (pages[0].len() * pages[1].len()).max(1) as f64;
            assert_abs_diff_eq!(Matrix::of_dot_products(&mean_vectors(&pages, contexts)).get(0, 1), literal, epsilon = 1e-6);
        }
    }

    fn models() -> Models {
        let elements =
            [("a", 0.1), ("b", 0.9), ("c", 0.5), ("d", 0.7)].map(|(text, x)| (text.into(), x));
        let pages = vec![vec![0, 1, 2], vec![1, 3], vec![]];
        Models {
            elements: elements.into(),
            pages,
            contextual: Matrix::from_fn(3, |a, _| if a == 1 { 0.1 } else { 0.0 }),
            lengths: vec![0.5, 0.4, 0.0],
            fallbacks: 0,
        }
    }

    #[test]
    fn jaccard_and_overlap_by_hand() {
        let [jaccard, overlap] = [Similarity::Jaccard, Similarity::Overlap]
            .map(|kind| models().similarities(kind, false));
        assert_eq!((jaccard.get(0, 1), overlap.get(0, 1), overlap.get(0, 2)), (0.25, 0.5, 0.0));
    }

    #[test]
    fn normalising_gives_a_cosine_and_no_nan() {
        let cosines = models().similarities(Similarity::Contextual, true);
        assert_eq!((cosines.get(0, 1), cosines.get(0, 2)), (0.5, 0.0));
    }

    #[test]
    fn keywords_are_unshared_and_ranked_by_closeness_to_the_name() {
        assert_eq!(models().keywords(&[vec![0], vec![1, 2]]), [vec!["c", "a"], vec!["d"]]);
    }
}
