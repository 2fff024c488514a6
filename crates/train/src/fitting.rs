//! Fits the networks in turn, each to the output of those before it.

use std::array::from_fn;

use itertools::{Itertools, izip};
use namesakes_algorithm::stages::{
    ConfidenceFeatures, ContextFeatures, Feature, FeatureGroup, Features, Graph, LinkFeatures,
    Network, Networks, Packed, Pair, PairFeatures, extract_confidence_features,
    extract_link_features, logistic, map_contexts,
};
use namesakes_core::{Clustering, DocumentIndex};
use rayon::prelude::*;

use crate::config::{LossConfig, TrainingConfig};
use crate::example::Example;
use crate::optimiser::{Sample, train_network};

/// An example with its weights: in the loss of the clustering networks, and in that of the linker.
pub struct WeightedExample<'a> {
    pub example: &'a Example,
    pub weight: f32,
    pub link_weight: f32,
}

/// Whether a sample is positive, and its weight in the loss.
type Label = (bool, f32);

/// The same examples and `config` give the same bytes.
pub fn fit_networks(examples: &[WeightedExample], config: &TrainingConfig) -> Networks {
    let mut networks = Networks { without: config.without.clone(), ..Networks::default() };
    let labels: Vec<_> =
        examples.par_iter().map(|it| label_pairs(it.example, it.weight, &config.loss)).collect();
    let rows = examples.iter().flat_map(|it| it.example.get_pair_features());
    let samples = rows.zip(labels.iter().flatten()).filter_map(make_sample).collect_vec();
    networks.pair = fit_network::<PairFeatures, _>(&samples, config.optimiser.pair_steps, config);
    drop(samples);

    // The graphs are built twice, since together they would take an eighth of the memory.
    let build_graph = |networks: &Networks, example: &Example| {
        let rows = example.get_pair_features().iter();
        let predict = |row: Packed<_>| {
            let logit = networks.pair.compute_logit(&row.unpack::<PairFeatures>());
            networks.build_prediction(&row, logit)
        };
        let predictions = rows.copied().map(Packed).map(predict).collect_vec();
        (Graph::new(example.get_size(), example.list_pairs().collect(), &predictions), predictions)
    };
    let extract_contexts = |WeightedExample { example, .. }: &WeightedExample| {
        let (graph, predictions) = build_graph(&networks, example);
        map_contexts(&graph, &example.unpack_shapes(), &predictions, |&row| row)
    };
    let contexts: Vec<_> = examples.par_iter().map(extract_contexts).collect();
    let rows = izip!(&contexts, &labels).flat_map(|(contexts, labels)| {
        contexts.iter().map(|(pair, row)| (&row.0, &labels[*pair as usize]))
    });
    let samples = rows.filter_map(make_sample).collect_vec();
    networks.context =
        fit_network::<ContextFeatures, _>(&samples, config.optimiser.context_steps, config);
    drop(samples);

    let label_pages = |(weighted, contexts): (&WeightedExample, Vec<(u32, Packed<_>)>)| {
        let &WeightedExample { example, weight, link_weight } = weighted;
        let (mut graph, _) = build_graph(&networks, example);
        graph.set_probabilities(contexts.iter().map(|(pair, row)| {
            let compute_logit = || networks.context.compute_logit(&row.unpack::<ContextFeatures>());
            (*pair, logistic(networks.rescore(row, compute_logit)))
        }));
        let clusters = graph.cut_at_default_threshold();
        (
            label_placements(example, weight, &graph, &clusters, &config.loss),
            label_links(example, link_weight, &graph, &clusters, &config.loss),
        )
    };
    let (placements, links): (Vec<_>, Vec<_>) =
        (examples, contexts).into_par_iter().map(label_pages).unzip();
    let samples = placements
        .iter()
        .flatten()
        .filter_map(|(row, label)| make_sample((&row.0, label)))
        .collect_vec();
    networks.confidence =
        fit_network::<ConfidenceFeatures, _>(&samples, config.optimiser.confidence_steps, config);
    let samples = links
        .iter()
        .flatten()
        .filter_map(|(row, label)| make_sample((&row.0, label)))
        .collect_vec();
    networks.link = fit_network::<LinkFeatures, _>(&samples, config.optimiser.link_steps, config);
    networks
}

fn make_sample<'a, const INPUTS: usize>(
    (inputs, &(is_positive, weight)): (&'a [u8; INPUTS], &Label),
) -> Option<Sample<'a, INPUTS>> {
    (weight > 0.0).then_some(Sample { inputs, is_positive, weight })
}

fn fit_network<T: Features, const INPUTS: usize>(
    samples: &[Sample<INPUTS>],
    steps: usize,
    config: &TrainingConfig,
) -> Network<INPUTS> {
    let features = T::describe(&Feature::default());
    let is_used: [bool; INPUTS] =
        from_fn(|input| !features[input].groups.iter().any(|it| config.without.contains(it)));
    let get_noise = |input: usize| {
        let is_shape = features[input].groups.contains(&FeatureGroup::PageShape);
        if is_shape { config.optimiser.shape_noise } else { 0.0 }
    };
    train_network(
        samples,
        is_used,
        from_fn(get_noise),
        steps,
        &config.optimiser,
        config.random_seed,
    )
}

/// B-cubed charges more for a mistake about people with few pages, and so do these weights. They go
/// by the larger person, so that joining a large one rightly or wrongly counts the same. A pair with
/// a page that has no gold label has the weight 0.
fn label_pairs(example: &Example, weight: f32, config: &LossConfig) -> Vec<Label> {
    let gold = example.get_gold();
    let people = gold.memberships(example.get_size());
    let get_person_size =
        |people: &Vec<usize>| people.iter().map(|&it| gold.clusters()[it].len()).max();
    let sizes = people.iter().map(get_person_size).collect_vec();
    let weight =
        weight / libm::powf(sizes.iter().flatten().count() as f32, 1.0 + config.size_exponent);
    let is_small = example.get_size() <= config.small_block_size;
    let label_pair = |pair: Pair| {
        let [left, right] = pair.ends.map(|end| end.index());
        let is_same = people[left].iter().any(|person| people[right].contains(person));
        let partner_count = sizes[left]?.max(sizes[right]?).max(2) - 1;

        let class_factor =
            if is_small && !is_same { config.small_block_negative_weight } else { 1.0 };
        Some((is_same, weight * class_factor / (partner_count as f32).sqrt()))
    };
    example.list_pairs().map(|pair| label_pair(pair).unwrap_or_default()).collect()
}

/// A page is well placed when its cluster and its person are each other's best match.
fn label_placements(
    example: &Example,
    weight: f32,
    graph: &Graph,
    clusters: &[Vec<DocumentIndex>],
    config: &LossConfig,
) -> Vec<(Packed<{ ConfidenceFeatures::COUNT }>, Label)> {
    let features = extract_confidence_features(graph, &example.unpack_shapes(), clusters).raw;
    let clusters = clusters.iter().map(|cluster| cluster.iter().map(|it| it.index()).collect());
    let placements = Clustering::new(clusters).well_placed(&example.get_gold());
    let weight = weight / placements.len() as f32;
    let label_page = |(document, is_placed): (usize, bool)| {
        let factor = if is_placed { 1.0 } else { config.misplaced_weight };
        (Packed::new(&features[document]), (is_placed, factor * weight))
    };
    placements.into_iter().map(label_page).collect()
}

/// A sample for each profile and each document that has a gold label.
fn label_links(
    example: &Example,
    weight: f32,
    graph: &Graph,
    clusters: &[Vec<DocumentIndex>],
    config: &LossConfig,
) -> Vec<(Packed<{ LinkFeatures::COUNT }>, Label)> {
    let (shapes, mut samples) = (example.unpack_shapes(), Vec::new());
    let labelled = example.get_gold().pages();
    let weight = weight / (labelled.len() as f32).sqrt();
    for (profile, linked) in &example.profiles {
        let features = extract_link_features(profile, graph, &shapes, clusters).raw;
        let label_document = |&document: &usize| {
            let is_linked = linked.contains(&document);
            let factor = if is_linked { 1.0 } else { config.false_link_weight };
            (Packed::new(&features[document]), (is_linked, factor * weight))
        };
        samples.extend(labelled.iter().map(label_document));
    }
    samples
}

#[cfg(test)]
mod tests {
    use namesakes_algorithm::{CorpusStatistics, Documents, Method, Model, Resources};
    use namesakes_core::{Collection, Page};
    use namesakes_corpus::Case;

    use namesakes_algorithm::stages::THRESHOLD;

    use super::*;
    use crate::config::MixEntry;
    use crate::example::draw_examples;

    /// Twenty pages, of which those with one word for a subject have one person.
    fn build_case(subject: &str) -> Case {
        let make_page =
            |index: usize| Page::new("", format!("Jim Clark, {subject}{}, own{index}", index % 4));
        Case {
            collection: Collection::new("Jim Clark", (0..20).map(make_page).collect()),
            key: Clustering::from_labels((0..20).map(|index| index % 4)),
            people: ["a", "b", "c", "d"].map(String::from).into(),
            ..Case::default()
        }
    }

    fn train_model(overrides: &str) -> Model {
        let steps = "optimiser = { pair_steps = 300, context_steps = 300, confidence_steps = 20, batch_size = 8 }";
        let config =
            TrainingConfig::from_overrides(format!("{steps}\n{overrides}").parse().unwrap())
                .unwrap();
        let corpus = CorpusStatistics::embedded();
        let blocks = draw_examples(
            &MixEntry { corpus: "test", weight: 0.1, profile_forms: &[] },
            &[build_case("alpha")],
            &config.sampling,
            |_, _| &corpus,
        );
        let examples = blocks[0]
            .examples
            .iter()
            .map(|example| WeightedExample { example, weight: 1.0, link_weight: 0.0 })
            .collect_vec();
        Model::new(corpus.clone(), fit_networks(&examples, &config))
    }

    #[test]
    fn learns_from_one_block_and_clusters_another() {
        let Case { collection, key, .. } = build_case("beta");
        let resources = Resources { model: train_model(""), ..Resources::default() };
        let analysis = Method::default().analyse(&Documents::new(collection), &resources).unwrap();
        let sort_clusters = |it: &Clustering| it.clusters().iter().cloned().sorted().collect_vec();
        assert_eq!(sort_clusters(&analysis.cut(THRESHOLD)), sort_clusters(&key));
    }

    #[test]
    fn weights_depend_on_the_settings_and_not_on_the_thread_count() {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
        let expected = train_model("").to_bytes();
        assert!(pool.install(|| train_model("").to_bytes()) == expected);
        assert!(train_model("random_seed = 2").to_bytes() != expected);
    }
}
