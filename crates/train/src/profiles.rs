//! Profiles of present and absent people, for the linker to train on.

use itertools::Itertools;
use namesakes_algorithm::stages::{DocumentVec, Embeddings, PageFeatures, Term};
use namesakes_core::{DocumentIndex, Random, Seed};
use namesakes_corpus::{Case, SeedForm, make_profile};

/// Each block gets profiles of up to this many people.
const MAX_PROFILES: usize = 6;

/// Gives `case` a profile in one of `forms` for some of its people. It loses the pages that they
/// were made from, and all the pages of half of those people.
pub fn add_profiles(case: &Case, forms: &[SeedForm], random: &mut Random) -> Case {
    let people = case.key.clusters();
    // A person is drawn as often as one of their pages would be.
    let mut draws =
        (0..people.len()).flat_map(|person| vec![person; people[person].len()]).collect_vec();
    random.shuffle(&mut draws);
    let (mut seeds, mut removed) = (Vec::new(), Vec::new());
    let form = forms[random.below(forms.len())];
    for person in draws.into_iter().unique() {
        let Some((page, source)) = make_profile(case, person, form, random) else { continue };
        removed.extend(source);
        if random.below(2) == 0 {
            removed.extend(&people[person]);
        }
        seeds.push(Seed { label: case.people[person].clone(), pages: vec![page] });
        if seeds.len() == MAX_PROFILES {
            break;
        }
    }
    let kept = (0..case.collection.pages.len()).filter(|page| !removed.contains(page));
    let mut case = case.subset(&kept.collect_vec());
    case.collection.seeds = seeds;
    case
}

/// Turns `profile` into a hard negative: someone of the same employer and place in the trade of
/// `donor`, or the reverse. Returns false, and changes nothing, if that would not be another person.
pub fn make_hard_negative(
    pages: &mut DocumentVec<PageFeatures>,
    [profile, donor]: [DocumentIndex; 2],
    random: &mut Random,
) -> bool {
    let swaps_proper_nouns = random.below(2) == 0;
    let is_swapped = |term: &Term| term.is_proper() == swaps_proper_nouns;
    let donated = pages[donor].terms.iter().copied().filter(is_swapped).collect_vec();
    let terms = &pages[profile].terms;
    let is_shared = |term: &Term| terms.iter().any(|other| other.key == term.key);
    if donated.is_empty()
        || donated.iter().any(is_shared)
        || terms.iter().map(is_swapped).all_equal()
    {
        return false;
    }
    let donated_embeddings: Embeddings = pages[donor].embeddings;
    let donated_words =
        pages[donor].near_words.iter().copied().filter(|it| is_swapped(&it.0)).collect_vec();
    let profile = &mut pages[profile];
    profile.near_words.retain(|(term, _)| !is_swapped(term));
    profile.near_words.extend(donated_words);
    profile.terms.retain(|term| !is_swapped(term));
    profile.terms.extend(donated);
    profile.embeddings.blend(&donated_embeddings, 1.0);
    profile.embeddings = profile.embeddings.normalise();
    true
}

#[cfg(test)]
mod tests {
    use namesakes_core::{Clustering, Collection, Page};

    use super::*;

    #[test]
    fn removes_the_source_of_each_profile_and_the_pages_of_absent_people() {
        let pages = (0..12).map(|index| Page::new("", format!("page {index}"))).collect();
        let (key, people) = (
            Clustering::from_labels((0..12).map(|index| index % 3)),
            ["a", "b", "c"].map(String::from).into(),
        );
        let case = Case {
            collection: Collection::new("Jim Clark", pages),
            key,
            people,
            ..Case::default()
        };
        let mut sizes = Vec::new();
        for random_seed in 0..40 {
            let Collection { pages, seeds, .. } =
                add_profiles(&case, &[SeedForm::Page], &mut Random::new(random_seed)).collection;
            assert_eq!(seeds.len(), 3);
            assert!(seeds.iter().all(|seed| !pages.contains(&seed.pages[0])));
            sizes.push(pages.len());
        }
        assert_eq!(sizes.into_iter().sorted().dedup().collect_vec(), [0, 3, 6, 9]);
    }
}
