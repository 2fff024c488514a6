//! Steps that choose among a name's pages, and the pooling of pages from several names.

use itertools::Itertools;
use namesakes_core::{Collection, Page, Random};

use crate::Case;

/// The sizes of folders that people save by hand.
const FEW: [usize; 8] = [2, 3, 4, 6, 9, 13, 18, 25];
/// The chance that a page is mirrored, and the chance of each further mirror.
const FIRST_MIRROR: f64 = 0.08;
const FURTHER_MIRROR: f64 = 0.5;

/// Pages of several cases.
pub type Chosen<'a> = Vec<(&'a Case, usize)>;

pub fn largest_person(case: &Case) -> &[usize] {
    case.key
        .clusters()
        .iter()
        .max_by_key(|pages| pages.len())
        .expect("a labelled case has a person")
}

pub fn one_person(case: &Case) -> Case {
    let alone = case.subset(largest_person(case));
    // A page that also names someone else must not bring that person along.
    let labels = (0..alone.collection.pages.len()).map(|page| (page, "largest")).collect_vec();
    Case { fold: case.fold, articles: alone.articles, ..Case::new(alone.collection, &labels) }
}

pub fn few(case: &Case, random: &mut Random) -> Case {
    let mut pages = case.key.clusters().iter().flatten().copied().unique().collect_vec();
    random.shuffle(&mut pages);
    pages.truncate(FEW[random.below(FEW.len())]);
    case.subset(&pages)
}

pub fn sample(case: &Case, most: usize, random: &mut Random) -> Case {
    let mut pages = (0..case.collection.pages.len()).collect_vec();
    random.shuffle(&mut pages);
    pages.truncate(most);
    case.subset(&pages)
}

pub fn with_mirrors(case: &Case, random: &mut Random) -> Case {
    let originals = case.collection.pages.len();
    let mut pages = (0..originals).collect_vec();
    for page in 0..originals {
        let mut chance = FIRST_MIRROR;
        while random.fraction() < chance {
            pages.push(page);
            chance = FURTHER_MIRROR;
        }
    }
    let mut case = case.subset(&pages);
    for (mirror, number) in case.collection.pages[originals..].iter_mut().zip(1..) {
        mirror.id = format!("mirror-{number}");
        mirror.rank = mirror.rank.map(|_| originals as u32 + number);
        if !mirror.url.is_empty() {
            mirror.url = format!("https://mirror{number}.example/story");
        }
    }
    case
}

/// The chosen pages under `name`, each as `rewrite` gives it. Different cases' people stay apart.
pub fn pooled(chosen: Chosen, name: &str, mut rewrite: impl FnMut(&Case, &Page) -> Page) -> Case {
    let (mut pages, mut labels) = (Vec::new(), Vec::new());
    for (position, (case, page)) in chosen.into_iter().enumerate() {
        let own = &case.collection.name;
        labels.extend(case.people_of(page).map(|person| (position, format!("{own} {person}"))));
        pages
            .push(Page { id: position.to_string(), ..rewrite(case, &case.collection.pages[page]) });
    }
    Case::new(Collection::new(name, pages), &labels)
}
