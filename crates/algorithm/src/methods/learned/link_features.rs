//! The features of the linker, which scores a document and its cluster against a profile.

use itertools::{Itertools, izip};
use namesakes_core::DocumentIndex;

use super::extractor::Shapes;
use super::feature_set::{Features, features};
use super::graph::Graph;
use super::pair::{BlockShape, PageShape};
use crate::features::{DocumentEvidence, ProfileEvidence, ProfileTerm, Proximity};
use crate::linkage::pair::DocumentVec;
use crate::simd::squash;

/// The weight of matched terms that maps to one half: that of two fairly rare words.
const HALF_WEIGHT: f32 = 10.0;

/// Some of a profile's terms, each with its proximity to the name in a document or a cluster.
pub struct Matches<'a> {
    terms: &'a [ProfileTerm],
    matches: &'a [(u8, Proximity)],
}

impl Matches<'_> {
    fn sum(
        &self,
        get_weight: impl Fn(&ProfileTerm) -> f32,
        get_proximity: fn(Proximity) -> u8,
    ) -> f32 {
        let weigh = |&(term, proximity): &(u8, _)| {
            get_weight(&self.terms[usize::from(term)]) * f32::from(get_proximity(proximity))
        };
        self.matches.iter().map(weigh).sum::<f32>() / 255.0
    }

    /// The square root of the matched fraction of the weight of the terms that are `is_selected`.
    fn cover(
        &self,
        is_selected: fn(&ProfileTerm) -> bool,
        get_proximity: fn(Proximity) -> u8,
    ) -> f32 {
        let get_weight = |term: &ProfileTerm| f32::from(is_selected(term)) * term.weight;
        (self.sum(get_weight, get_proximity)
            / self.terms.iter().map(get_weight).sum::<f32>().max(1.0))
        .sqrt()
    }

    /// The weight of the heaviest term that is `is_selected` and has no match.
    fn find_heaviest_missing(&self, is_selected: fn(&ProfileTerm) -> bool) -> f32 {
        let terms = self.terms.iter().zip(0..).filter(|(term, _)| is_selected(term));
        let missing = terms.filter(|(_, index)| self.matches.iter().all(|(term, _)| term != index));
        squash(missing.map(|(term, _)| term.weight).fold(0.0, f32::max), HALF_WEIGHT / 2.0)
    }
}

fn is_proper_noun(term: &ProfileTerm) -> bool {
    term.is_proper && !term.is_phrase
}

fn is_common_word(term: &ProfileTerm) -> bool {
    !term.is_proper && !term.is_phrase
}

features! {
    /// How much of a profile is matched, in each window around the name.
    pub struct Coverage(matches: &Matches) {
        proper_apposition: f32 [] = matches.cover(is_proper_noun, |it| it.apposition),
        proper_sentence: f32 [] = matches.cover(is_proper_noun, |it| it.sentence),
        proper_paragraph: f32 [] = matches.cover(is_proper_noun, |it| it.paragraph),
        common_apposition: f32 [] = matches.cover(is_common_word, |it| it.apposition),
        common_sentence: f32 [] = matches.cover(is_common_word, |it| it.sentence),
        common_paragraph: f32 [] = matches.cover(is_common_word, |it| it.paragraph),
        phrase_sentence: f32 [] = matches.cover(|term| term.is_phrase, |it| it.sentence),
        word_sentence: f32 [] = matches.cover(|term| !term.is_phrase, |it| it.sentence),
        word_anywhere: f32 [] = matches.cover(|term| !term.is_phrase, |_| u8::MAX),
        weight_sentence: f32 [] = squash(matches.sum(|term| term.weight, |it| it.sentence), HALF_WEIGHT),
        weight_local: f32 [] = squash(matches.sum(|term| term.weight * term.local_idf, |it| it.paragraph), HALF_WEIGHT),
    }
}

features! {
    /// How well one document matches a profile, or the mean of that over several.
    pub struct Agreement(terms: &[ProfileTerm], document: &DocumentEvidence) {
        coverage: Coverage [] = Coverage::new(&Matches { terms, matches: &document.matches }),
        embedding_sentence: f32 [Embeddings] = document.embeddings[0].max(0.0),
        embedding: f32 [Embeddings] = document.embeddings[1].max(0.0),
        years: f32 [Years] = document.years,
        described: f32 [] = document.described.sqrt(),
        soft_proper: f32 [Embeddings] = document.soft_coverages[0],
        soft_common: f32 [Embeddings] = document.soft_coverages[1],
        soft_described: f32 [Embeddings] = document.soft_coverages[2],
    }
}

/// How often one of a profile's terms is in the documents of a cluster, and in the others.
#[derive(Clone, Copy)]
pub struct TermFrequency {
    weight: f32,
    inside: f32,
    outside: f32,
}

features! {
    /// A union of many documents has most terms by chance. These say how regularly it has them.
    pub struct Regularity(frequencies: &[TermFrequency]) {
        mean: f32 [] = compute_term_mean(frequencies, |it| it.inside.sqrt()),
        contrast: f32 [] = compute_term_mean(frequencies, |it| (it.inside.sqrt() - it.outside.sqrt()).max(0.0)),
        deficit: f32 [] = compute_term_mean(frequencies, |it| (it.outside.sqrt() - it.inside.sqrt()).max(0.0)),
        max_contrast: f32 [] = squash(frequencies.iter().map(|it| it.weight * (it.inside - it.outside)).fold(0.0, f32::max), 2.0),
    }
}

fn compute_term_mean(frequencies: &[TermFrequency], get_value: fn(&TermFrequency) -> f32) -> f32 {
    compute_mean(frequencies.iter().map(|it| (get_value(it), it.weight)).chain([(0.0, 1.0)])).0
}

features! {
    pub struct ClusterFeatures(mean: &Agreement, union: &Matches, regularities: [Regularity; 2], size: usize, block_size: usize) {
        mean: Agreement [] = *mean,
        union: Coverage [] = Coverage::new(union),
        proper: Regularity [] = regularities[0],
        common: Regularity [] = regularities[1],
        missing_proper: f32 [] = union.find_heaviest_missing(is_proper_noun),
        missing_common: f32 [] = union.find_heaviest_missing(is_common_word),
        size: f32 [] = squash(size as f32, 4.0),
        fraction: f32 [] = (size as f32 / block_size as f32).sqrt(),
    }
}

impl ClusterFeatures {
    /// Ranks the clusters, to find each one's strongest competitor.
    fn compute_rank_score(&self) -> f32 {
        let Agreement { coverage, embedding_sentence, .. } = self.mean;
        coverage.word_sentence
            + coverage.word_anywhere
            + self.union.word_sentence
            + embedding_sentence
    }
}

features! {
    pub struct ProfileShape(profile: &ProfileEvidence) {
        length: f32 [] = squash(profile.word_count as f32, 30.0),
        proper_weight: f32 [] = squash(profile.terms.iter().filter(|it| is_proper_noun(it)).map(|it| it.weight).sum(), HALF_WEIGHT),
        common_weight: f32 [] = squash(profile.terms.iter().filter(|it| is_common_word(it)).map(|it| it.weight).sum(), HALF_WEIGHT),
        is_english: f32 [] = profile.is_english.into(),
    }
}

features! {
    /// A document's place in the graph.
    pub struct Neighbourhood(mean: &Agreement, mass: f32, membership: f32) {
        /// Over all documents, each weighted by its probability with this one.
        mean: Agreement [] = *mean,
        mass: f32 [] = squash(mass, 4.0),
        /// Its mean probability with the members of its cluster.
        membership: f32 [] = membership,
    }
}

features! {
    /// The inputs of the linker's network.
    pub struct LinkFeatures(document: &Agreement, neighbourhood: &Neighbourhood, cluster: &ClusterFeatures, competitor: &ClusterFeatures, profile: &ProfileShape, page: &PageShape, block: &BlockShape) {
        document: Agreement [] = *document,
        neighbourhood: Neighbourhood [] = *neighbourhood,
        cluster: ClusterFeatures [] = *cluster,
        margin: f32 [] = 0.5 + 0.5 * (cluster.compute_rank_score() - competitor.compute_rank_score()).clamp(-1.0, 1.0),
        competitor_score: f32 [] = competitor.compute_rank_score() / 4.0,
        competitor_size: f32 [] = competitor.size,
        profile: ProfileShape [] = *profile,
        page_length: f32 [PageShape] = page.length,
        page_mentions: f32 [PageShape] = page.mentions,
        block_size: f32 [] = block.size,
    }
}

/// The features of each document. Every document must be in one of `clusters`.
pub fn extract_link_features(
    profile: &ProfileEvidence,
    graph: &Graph,
    shapes: &Shapes,
    clusters: &[Vec<DocumentIndex>],
) -> DocumentVec<LinkFeatures> {
    let (terms, size) = (&profile.terms[..], profile.documents.len());
    let agreements: DocumentVec<_> =
        profile.documents.iter().map(|it| Agreement::new(terms, it)).collect();
    let weights = &graph.scores.weights;
    let mut assignments = DocumentVec::repeat(0, size);
    let count_terms = |documents: &mut dyn Iterator<Item = &DocumentEvidence>| {
        let mut counts = vec![0.0_f32; terms.len()];
        documents
            .flat_map(|it| &it.matches)
            .for_each(|&(term, _)| counts[usize::from(term)] += 1.0);
        counts
    };
    let block_counts = count_terms(&mut profile.documents.iter());
    let mut describe_cluster = |(index, cluster): (usize, &Vec<DocumentIndex>)| {
        cluster.iter().for_each(|&document| assignments[document] = index);
        let (mean, _) = compute_mean(cluster.iter().map(|&it| (&agreements[it], weights[it])));
        let matches = unite_matches(profile, cluster);
        let counts = count_terms(&mut cluster.iter().map(|it| &profile.documents[it.index()]));
        let regularities = [is_proper_noun, is_common_word].map(|is_selected| {
            let selected =
                izip!(terms, &counts, &block_counts).filter(|(term, ..)| is_selected(term));
            let frequencies = selected.map(|(term, count, block_count)| TermFrequency {
                weight: term.weight,
                inside: count / cluster.len() as f32,
                outside: (block_count - count) / (size - cluster.len() + 1) as f32,
            });
            Regularity::new(&frequencies.collect_vec())
        });
        ClusterFeatures::new(
            &mean,
            &Matches { terms, matches: &matches },
            regularities,
            cluster.len(),
            size,
        )
    };
    let cluster_features = clusters.iter().enumerate().map(&mut describe_cluster).collect_vec();
    let get_score = |&cluster: &usize| cluster_features[cluster].compute_rank_score();
    let best = (0..clusters.len())
        .k_largest_by(2, |left, right| get_score(left).total_cmp(&get_score(right)))
        .collect_vec();
    let profile_shape = ProfileShape::new(profile);
    let describe_document = |(document, &cluster): (DocumentIndex, &usize)| {
        let others = graph.list_neighbours(document);
        let neighbours = others.map(|(other, probability, weight)| {
            (&agreements[other], probability * probability * weight)
        });
        let (mean, mass) = compute_mean(
            neighbours.filter(|(_, weight)| *weight > 1e-3).chain([(&agreements[document], 1.0)]),
        );
        let members =
            graph.list_neighbours(document).filter(|(other, ..)| assignments[*other] == cluster);
        let (membership, _) = compute_mean(
            members.map(|(_, probability, weight)| (probability, weight)).chain([(1.0, 0.01)]),
        );
        let competitor =
            best.iter().find(|&&other| other != cluster).map(|&other| cluster_features[other]);
        LinkFeatures::new(
            &agreements[document],
            &Neighbourhood::new(&mean, mass, membership),
            &cluster_features[cluster],
            &competitor.unwrap_or_default(),
            &profile_shape,
            &shapes.pages[document],
            &shapes.block,
        )
    };
    assignments.iter_enumerated().map(describe_document).collect()
}

/// The weighted mean, and the sum of the weights.
fn compute_mean<T: Features + Default>(
    samples: impl Iterator<Item = (impl std::borrow::Borrow<T>, f32)>,
) -> (T, f32) {
    let (mut sum, mut total_weight) = (T::default(), 0.0);
    for (sample, weight) in samples {
        sum = sum.zip(sample.borrow(), |sum, value| sum + weight * value);
        total_weight += weight;
    }
    (sum.zip(&sum, |sum, _| sum / total_weight), total_weight)
}

/// Each term that any document of `cluster` has, with its highest proximity.
pub fn unite_matches(profile: &ProfileEvidence, cluster: &[DocumentIndex]) -> Vec<(u8, Proximity)> {
    let mut proximities = vec![None; profile.terms.len()];
    for &(term, proximity) in cluster.iter().flat_map(|it| &profile.documents[it.index()].matches) {
        let highest: &mut Proximity = proximities[usize::from(term)].get_or_insert_default();
        *highest = Proximity {
            apposition: highest.apposition.max(proximity.apposition),
            ..proximity.max(*highest)
        };
    }
    proximities
        .into_iter()
        .zip(0..)
        .filter_map(|(proximity, term)| Some((term, proximity?)))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn covers_by_weight_and_proximity() {
        let terms = [(3.0, true), (9.0, true), (5.0, false)].map(|(weight, is_proper)| {
            ProfileTerm { weight, is_proper, is_phrase: false, local_idf: 1.0, source: None }
        });
        let matches = Matches {
            terms: &terms,
            matches: &[(0, Proximity { paragraph: 255, sentence: 0, apposition: 0 })],
        };
        let coverage = Coverage::new(&matches);
        // The square root of 3 / (3 + 9).
        assert_eq!(
            [coverage.proper_paragraph, coverage.proper_sentence, coverage.common_paragraph],
            [0.5, 0.0, 0.0]
        );
        assert_eq!(matches.find_heaviest_missing(is_common_word), 0.5);
    }
}
