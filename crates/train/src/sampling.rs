//! One labelled block gives many samples. The networks then meet the same pages in other company,
//! and cannot tell from a block's size and shape which one it is.

use itertools::Itertools;
use namesakes_core::Random;
use namesakes_corpus::Case;

use crate::config::SamplingConfig;

/// Samples a log-uniform number of pages without replacement. Half of the samples are weighted by
/// person. The seeds are kept.
pub fn sample_block(case: &Case, config: &SamplingConfig, random: &mut Random) -> Case {
    let size =
        (2.0 * libm::pow(f64::from(config.max_size) / 2.0 + 0.5, random.fraction())) as usize;
    let skew = if random.below(2) == 0 { config.skew } else { 0.0 };
    let mut draw_rate = || libm::exp(skew * random.fraction());
    let mut rates = vec![draw_rate(); case.collection.pages.len()];
    for pages in case.key.clusters() {
        let rate = draw_rate();
        pages.iter().for_each(|&page| rates[page] = rate);
    }
    // The smallest exponential variates are a weighted sample.
    let keys = rates.iter().map(|rate| -libm::log(random.fraction()) / rate).collect_vec();
    let order = (0..keys.len()).sorted_by(|&left, &right| keys[left].total_cmp(&keys[right]));
    let mut sample = case.subset(&order.take(size).collect_vec());
    sample.collection.seeds.clone_from(&case.collection.seeds);
    sample
}

#[cfg(test)]
mod tests {
    use namesakes_core::{Clustering, Collection, Page};

    use super::*;
    use crate::TrainingConfig;

    /// Each page's text is its person's label.
    fn build_case(size: usize) -> Case {
        let people = ["a", "b", "c"].map(String::from).to_vec();
        let make_page = |index: usize| Page::new(index.to_string(), &people[index % 3]);
        let collection = Collection::new("Jim Clark", (0..size).map(make_page).collect());
        let key = Clustering::from_labels((0..size).map(|index| index % 3));
        Case { collection, key, people, ..Case::default() }
    }

    #[test]
    fn sizes_span_their_range() {
        let config = SamplingConfig { max_size: 20, ..TrainingConfig::default().sampling };
        let find_range = |size| {
            let (case, mut random) = (build_case(size), Random::new(1));
            let sizes =
                (0..500).map(|_| sample_block(&case, &config, &mut random).collection.pages.len());
            sizes.minmax().into_option().unwrap()
        };
        assert_eq!([find_range(100), find_range(9)], [(2, 20), (2, 9)]);
    }

    #[test]
    fn keeps_each_page_once_with_its_gold_label() {
        let config = TrainingConfig::default().sampling;
        for random_seed in 0..20 {
            let sample = sample_block(&build_case(30), &config, &mut Random::new(random_seed));
            assert!(sample.ids().into_iter().all_unique());
            for (pages, person) in sample.key.clusters().iter().zip(&sample.people) {
                assert!(pages.iter().all(|&page| sample.collection.pages[page].text == **person));
            }
        }
    }
}
