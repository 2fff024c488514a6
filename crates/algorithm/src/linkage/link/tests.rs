use approx::assert_abs_diff_eq;
use itertools::Itertools;
use proptest::prelude::*;

use super::*;
use crate::linkage::matrix::Matrix;
use crate::linkage::merge::{build_clusters, count_kept_merges};
use crate::testing::{random_matrix, seeded};

fn link_all(linkage: Linkage, matrix: &Matrix, seeds: &[Vec<usize>]) -> Vec<Merge<usize>> {
    link_under(&Constraints::from_seeds(seeds), linkage, &vec![1.0; matrix.size()], matrix.pairs())
}

fn link_under(
    constraints: &Constraints<usize>,
    linkage: Linkage,
    weights: &[f32],
    similarities: impl Iterator<Item = (Pair<usize>, f64)> + Clone + Sync,
) -> Vec<Merge<usize>> {
    link_clusters(constraints, linkage, &weights.to_vec().into(), similarities).collect()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn standard_linkages_agree_with_kodama(seed: u64, size in 2..14usize) {
        let matrix = random_matrix(seed, size);
        for (ours, theirs) in [
            (Linkage::Single, kodama::Method::Single),
            (Linkage::Average, kodama::Method::Average),
            (Linkage::Complete, kodama::Method::Complete),
        ] {
            let mut distances = (0..size).array_combinations().map(|[a, b]| 1.0 - matrix.get(a, b)).collect_vec();
            let expected = kodama::linkage(&mut distances, size, theirs);
            for (merge, step) in link_all(ours, &matrix, &[]).iter().zip_eq(expected.steps()) {
                assert_abs_diff_eq!(merge.height, 1.0 - step.dissimilarity, epsilon = 1e-9);
            }
        }
    }

    #[test]
    fn group_average_picks_the_merges_of_equation_6(seed: u64, size in 2..11usize) {
        let matrix = random_matrix(seed, size);
        let merges = link_all(Linkage::GroupAverage, &matrix, &[]);
        let correlation = |pages: &[usize]| {
            let sum: f64 = pages.iter().permutations(2).map(|pair| matrix.get(*pair[0], *pair[1])).sum();
            0.5 * sum / (pages.len() * (pages.len() - 1)) as f64
        };
        for step in 0..size - 1 {
            let before = build_clusters(size, &merges[..step]);
            let unions = before.iter().array_combinations().map(|[a, b]| a.iter().chain(b).copied().sorted().collect_vec());
            let best = unions.max_by(|a, b| correlation(a).total_cmp(&correlation(b))).unwrap();
            prop_assert!(build_clusters(size, &merges[..=step]).contains(&best));
            assert_abs_diff_eq!(merges[step].height / 2.0, correlation(&best), epsilon = 1e-9);
        }
    }

    #[test]
    fn anchors_stay_whole_with_cannot_links(seed: u64) {
        let merges = link_all(Linkage::Average, &random_matrix(seed, 9), &[vec![5, 6, 7], vec![8]]);
        let clusters = build_clusters(9, &merges);
        prop_assert_eq!(clusters.len(), 2);
        prop_assert!(clusters.iter().any(|pages| pages.ends_with(&[5, 6, 7])));
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn merges_alike_in_a_matrix_and_in_lists(seed: u64, size in 4..14usize) {
        // Quarters give exact sums and many ties.
        let matrix = random_matrix(seed, size);
        let pairs = matrix.pairs().map(|(pair, similarity)| (pair, (4.0 * similarity).round() / 4.0));
        let constraints = Constraints::from_seeds(&[vec![0_usize, 1], vec![2]]).with_cannot_links([[1, 3]]);
        for linkage in [Linkage::Single, Linkage::Average, Linkage::Complete, Linkage::GroupAverage] {
            // A further member without pairs makes the graph incomplete.
            let [dense, sparse] = [size, size + 1].map(|it| link_under(&constraints, linkage, &vec![1.0; it], pairs.clone()));
            prop_assert_eq!(dense, sparse);
        }
    }

    #[test]
    fn every_cut_obeys_the_constraints(seed: u64) {
        let must_links = vec![[0, 1], [2, 3], [4, 5]];
        let constraints = Constraints { must_links, ..Constraints::default() }.with_cannot_links([[0, 4], [6, 7]]);
        let merges = link_under(&constraints, Linkage::Average, &[1.0; 9], random_matrix(seed, 9).pairs());
        for kept in 3..=merges.len() {
            let clusters = build_clusters(9, &merges[..kept]);
            let share = |[a, b]: [usize; 2]| clusters.iter().any(|pages| pages.contains(&a) && pages.contains(&b));
            prop_assert!(constraints.must_links.iter().all(|&pages| share(pages)));
            prop_assert!(!share([0, 4]) && !share([6, 7]));
        }
    }
}

#[test]
fn pages_that_must_join_bring_their_like() {
    let matrix = Matrix::from_fn(6, |a, b| if a / 3 == b / 3 { 0.9 } else { 0.0 });
    let constraints = Constraints { must_links: vec![[0, 5]], ..Constraints::default() };
    let merges = link_under(&constraints, Linkage::Average, &[1.0; 6], matrix.pairs());
    assert_eq!(build_clusters(6, &merges[..count_kept_merges(&merges, 0.8)]).len(), 1);
}

#[test]
fn ties_go_to_the_earliest_pair() {
    let merges = link_all(Linkage::Average, &Matrix::from_fn(4, |_, _| 0.5), &[]);
    assert_eq!(build_clusters(4, &merges[..2]), [vec![0, 1, 2], vec![3]]);
}

#[test]
fn sampled_pairs_stand_for_those_not_compared() {
    let pair = |a, b, is_sampled, similarity| (Pair { ends: [a, b], is_sampled }, similarity);
    let pairs = [
        pair(0, 1, false, 1.0),
        pair(2, 3, false, 1.0),
        pair(0, 2, false, 0.9),
        pair(1, 3, true, 0.6),
    ];
    let merges =
        link_under(&Constraints::default(), Linkage::Average, &[1.0; 4], pairs.into_iter());
    assert_abs_diff_eq!(
        merges[2].height,
        (0.9 + 3.0 * 0.6 / (1.0 + 2.0 * 2.0 / 3.0)) / 4.0,
        epsilon = 1e-6
    );
}

#[test]
fn copies_of_a_page_count_once() {
    let matrix = Matrix::from_fn(4, |a, b| [[0.0; 3], [1.0; 3], [0.9; 3], [0.8, 0.8, 0.2]][a][b]);
    let merges = link_under(
        &Constraints::default(),
        Linkage::Average,
        &[0.5, 0.5, 1.0, 1.0],
        matrix.pairs(),
    );
    assert_abs_diff_eq!(merges[2].height, 0.5, epsilon = 1e-9);
}
