//! Extended B-cubed (Amigó, Gonzalo, Artiles and Verdejo, 2009), with self-pairs, and
//! the pairwise measures, which count the same pairs.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::Clustering;

#[derive(Default)]
pub(crate) struct Precision {
    pub bcubed: f64,
    /// It is 1 where no two pages share a cluster, since no pair is wrong.
    pub pairwise: f64,
}

/// The precision of `output`; with the arguments swapped, recall. Both must cover the same
/// pages.
///
/// Pages with the same clusters on both sides score alike, and a pair scores only when it shares
/// a cluster on both sides, so a clustering without overlap takes about linear time.
pub(crate) fn precision(key: &Clustering, output: &Clustering) -> Precision {
    let bound = key.page_bound();
    let (people, clusters) = (key.memberships(bound), output.memberships(bound));
    let mut counts = BTreeMap::<(&[usize], &[usize]), f64>::new();
    for (people, clusters) in people.iter().zip(&clusters).filter(|(people, _)| !people.is_empty())
    {
        *counts.entry((people, clusters)).or_default() += 1.0;
    }
    let kinds: Vec<_> = counts.into_iter().collect();

    let mut kinds_in_cell = FxHashMap::<(usize, usize), Vec<usize>>::default();
    for (kind, &((people, clusters), _)) in kinds.iter().enumerate() {
        for cell in cells(people, clusters) {
            kinds_in_cell.entry(cell).or_default().push(kind);
        }
    }

    let (mut total, mut pages) = (0.0, 0.0);
    let (mut right_pairs, mut pairs) = (0.0, 0.0);
    for &((people, clusters), count) in &kinds {
        let mut partners: Vec<usize> =
            cells(people, clusters).flat_map(|cell| &kinds_in_cell[&cell]).copied().collect();
        partners.sort_unstable();
        partners.dedup();
        let correct = partners.iter().map(|&partner| {
            let ((their_people, their_clusters), their_count) = kinds[partner];
            let together = shared(clusters, their_clusters);
            their_count * shared(people, their_people).min(together) / together
        });
        let companions = union_size(output, clusters) as f64;
        total += count * correct.sum::<f64>() / companions;
        right_pairs += count * (partners.iter().map(|&kind| kinds[kind].1).sum::<f64>() - 1.0);
        pairs += count * (companions - 1.0);
        pages += count;
    }
    if pages == 0.0 {
        return Precision::default();
    }
    Precision {
        bcubed: total / pages,
        pairwise: if pairs == 0.0 { 1.0 } else { right_pairs / pairs },
    }
}

fn cells(people: &[usize], clusters: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    people.iter().flat_map(move |&person| clusters.iter().map(move |&cluster| (person, cluster)))
}

fn shared(a: &[usize], b: &[usize]) -> f64 {
    a.iter().filter(|item| b.binary_search(item).is_ok()).count() as f64
}

/// How many pages the clusters hold between them, without walking the largest.
fn union_size(clustering: &Clustering, clusters: &[usize]) -> usize {
    let mut members: Vec<_> = clusters.iter().map(|&at| &clustering.clusters()[at]).collect();
    members.sort_by_key(|pages| pages.len());
    let Some(largest) = members.pop() else { return 0 };
    let mut rest: Vec<_> =
        members.into_iter().flatten().filter(|page| largest.binary_search(page).is_err()).collect();
    rest.sort_unstable();
    rest.dedup();
    largest.len() + rest.len()
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;
    use proptest::collection::{btree_set, vec};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn agrees_with_the_definition(
            pages in vec((btree_set(0..4, 1..3), btree_set(0..5, 1..4)), 1..14)
        ) {
            let mut literal = 0.0;
            for (people, clusters) in &pages {
                let ratios: Vec<f64> = pages.iter().filter_map(|(other_people, other_clusters)| {
                    let together = clusters.intersection(other_clusters).count() as f64;
                    let alike = people.intersection(other_people).count() as f64;
                    (together > 0.0).then(|| together.min(alike) / together)
                }).collect();
                literal += ratios.iter().sum::<f64>() / ratios.len() as f64 / pages.len() as f64;
            }
            let numbered = || pages.iter().enumerate();
            let key = Clustering::from_pairs(
                numbered().flat_map(|(page, (people, _))| people.iter().map(move |p| (page, p))));
            let output = Clustering::from_pairs(
                numbered().flat_map(|(page, (_, clusters))| clusters.iter().map(move |c| (page, c))));
            assert_abs_diff_eq!(precision(&key, &output).bcubed, literal, epsilon = 1e-12);

            let pairs = numbered().flat_map(|(at, a)| pages[..at].iter().map(move |b| (a, b)));
            let together: Vec<_> = pairs.filter(|(a, b)| !a.1.is_disjoint(&b.1)).collect();
            let right = together.iter().filter(|(a, b)| !a.0.is_disjoint(&b.0)).count();
            let literal = if together.is_empty() { 1.0 } else { right as f64 / together.len() as f64 };
            assert_abs_diff_eq!(precision(&key, &output).pairwise, literal, epsilon = 1e-12);
        }
    }
}
