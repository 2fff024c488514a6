//! Pseudo-names whose pages are whole articles.

use itertools::Itertools;
use namesakes_core::{Random, stable_hash};
use rayon::prelude::*;
use serde::Deserialize;

use super::language::Language;
use super::roster::{Person, Roster};
use super::topics::{Index, Topic};
use crate::case::FOLDS;
use crate::conflate::shuffled_case;
use crate::{Article, Case};

/// Longer articles are transcripts and lists.
const MOST_BYTES: usize = 30_000;
/// Each of a name's people is one of at least so many who could have been taken.
const CHOICE: usize = 5;
/// A rival is the nearest of so many people.
const RIVAL_CANDIDATES: usize = 60;

/// What a name is like.
struct Shape {
    people: usize,
    /// The most pages that the largest person may have.
    largest: usize,
    /// Whether the others are picked from the largest person's field.
    has_rivals: bool,
}

/// Each fold's names cycle through these. Like the names of WePS, they run from one famous person
/// to a crowd of people with a page each.
const SHAPES: [Shape; 16] = [
    Shape { people: 7, largest: 40, has_rivals: false },
    Shape { people: 30, largest: 20, has_rivals: false },
    Shape { people: 3, largest: 35, has_rivals: true },
    Shape { people: 1, largest: 36, has_rivals: false },
    Shape { people: 16, largest: 32, has_rivals: false },
    Shape { people: 3, largest: 4, has_rivals: false },
    Shape { people: 38, largest: 3, has_rivals: false },
    Shape { people: 12, largest: 16, has_rivals: true },
    Shape { people: 2, largest: 50, has_rivals: false },
    Shape { people: 45, largest: 20, has_rivals: false },
    Shape { people: 10, largest: 36, has_rivals: false },
    Shape { people: 2, largest: 2, has_rivals: false },
    Shape { people: 4, largest: 52, has_rivals: false },
    Shape { people: 5, largest: 24, has_rivals: true },
    Shape { people: 1, largest: 6, has_rivals: false },
    Shape { people: 22, largest: 28, has_rivals: false },
];

/// The names of a narrow field alternate between nearly all singletons and a few larger people.
const FIELD_SHAPES: [Shape; 8] = [
    Shape { people: 12, largest: 2, has_rivals: false },
    Shape { people: 30, largest: 15, has_rivals: false },
    Shape { people: 45, largest: 3, has_rivals: false },
    Shape { people: 10, largest: 12, has_rivals: false },
    Shape { people: 22, largest: 1, has_rivals: false },
    Shape { people: 40, largest: 12, has_rivals: false },
    Shape { people: 32, largest: 3, has_rivals: false },
    Shape { people: 18, largest: 15, has_rivals: false },
];

const CROWD: Shape = Shape { people: 88, largest: 2, has_rivals: false };

/// The recipe for a set of pseudo-names.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Namesakes {
    /// The id of a source of articles.
    pub source: String,
    pub language: Language,
    names: usize,
    /// Which half of the people to draw from, 0 or 1, if another corpus has the other.
    half: Option<u64>,
    /// Whether each name is instead a crowd of as many people as the source can give.
    #[serde(default)]
    crowds: bool,
    /// Each name is drawn from so many articles of one field, if this is given.
    field: Option<usize>,
    /// Whether a name may have people of several folds, as suits a corpus that trains nothing.
    #[serde(default)]
    spans_folds: bool,
    seed: u64,
}

/// A person of a name, with the positions of their pages' articles.
struct Member<'a> {
    person: &'a Person,
    articles: Vec<usize>,
}

impl Namesakes {
    pub fn generate(&self, articles: &[Article], roster: &Roster) -> Vec<Case> {
        let is_ours = |person: &&Person| {
            self.half.is_none_or(|half| stable_hash(person.term.to_le_bytes()) % 2 == half)
        };
        let people = roster.people.iter().filter(is_ours).collect_vec();
        let folds = people.iter().copied().into_group_map_by(|person| person.fold);
        let fields = self.field.map(|size| (size, Index::of_openings(articles)));
        let name = |number: usize| {
            let people = if self.spans_folds { &people } else { folds.get(&(number % FOLDS))? };
            let random = &mut Random::for_label(self.seed, &format!("{} {number}", self.source));
            let Some((size, index)) = &fields else {
                return self.name(number, &Draw { articles, roster, people }, random);
            };
            let people = people_of_a_field(people, index, *size, random)?;
            self.name(
                number,
                &Draw { articles, roster, people: &people.iter().collect_vec() },
                random,
            )
        };
        (0..self.names).into_par_iter().filter_map(name).collect()
    }

    fn name(&self, number: usize, draw: &Draw, random: &mut Random) -> Option<Case> {
        let turn = if self.spans_folds { number } else { number / FOLDS };
        let shape = match self.field {
            _ if self.crowds => &CROWD,
            Some(_) => &FIELD_SHAPES[turn % FIELD_SHAPES.len()],
            None => &SHAPES[turn % SHAPES.len()],
        };
        let members = draw.members(shape, random);
        let sex = members.first()?.person.sex;
        let alias = self.language.alias(number, sex, random);
        // Users' tables come with addresses and without.
        let has_addresses = random.below(2) == 0;

        let (mut labelled, mut used) = (Vec::new(), Vec::new());
        for Member { person, articles } in members {
            for article in articles.into_iter().map(|at| &draw.articles[at]) {
                let mut page = self.language.page(article, person, &alias);
                if !has_addresses && article.html.is_none() {
                    page.url.clear();
                }
                labelled.push((page, person.name.as_str()));
                used.push(article.id);
            }
        }
        used.sort_unstable();
        let case = shuffled_case(&self.language.write(&alias, sex), labelled, random);
        Some(Case { fold: number % FOLDS, articles: used, ..case })
    }
}

/// Those of `people` who are in the field of a random one's article, with their articles there.
fn people_of_a_field(
    people: &[&Person],
    index: &Index,
    size: usize,
    random: &mut Random,
) -> Option<Vec<Person>> {
    let seed = random.bits();
    let known = people.iter().filter(|person| person.articles.len() > 1);
    let first = known.min_by_key(|person| Random::for_label(seed, &person.name).bits())?;
    let field = index.field(first.articles[random.below(first.articles.len())], size);
    let within = |&person: &&Person| {
        let articles = person.articles.iter().filter(|at| field.binary_search(at).is_ok());
        let articles = articles.copied().collect_vec();
        (!articles.is_empty()).then(|| Person { articles, ..person.clone() })
    };
    Some(people.iter().filter_map(within).collect())
}

/// What a name can be made of.
struct Draw<'a> {
    articles: &'a [Article],
    roster: &'a Roster,
    /// The people of one fold.
    people: &'a [&'a Person],
}

impl<'a> Draw<'a> {
    /// People of one sex, none of whom is mentioned in another's articles.
    fn members(&self, shape: &Shape, random: &mut Random) -> Vec<Member<'a>> {
        let mut people = self.people.to_vec();
        // Unlike a shuffle, this order does not hang on who else was found.
        let seed = random.bits();
        people.sort_by_cached_key(|person| Random::for_label(seed, &person.name).bits());
        let mut members: Vec<Member> = Vec::new();
        let mut field = None;
        for size in shape.sizes(random) {
            // Where few have so many articles, fewer must do, or every name would have those few.
            let counts = people.iter().map(|person| person.articles.len());
            let mut sizes = (1..=counts.k_largest(CHOICE).fold(size, usize::min)).rev();
            let found = sizes.find_map(|size| self.member(&people, size, &members, field.as_ref()));
            let Some(mut member) = found else { break };
            random.shuffle(&mut member.articles);
            member.articles.truncate(size);
            if members.is_empty() {
                people.retain(|person| person.sex == member.person.sex);
                field = shape.has_rivals.then(|| self.roster.names.topic(&member.articles));
            }
            members.push(member);
        }
        members
    }

    /// The first of `people` who can add `size` pages to the name, or the nearest to `field`.
    fn member(
        &self,
        people: &[&'a Person],
        size: usize,
        members: &[Member],
        field: Option<&Topic>,
    ) -> Option<Member<'a>> {
        let is_stranger = |person: &Person| {
            let mut taken = members.iter().flat_map(|member| &member.articles);
            !taken.any(|&article| self.roster.mentions(article, person))
        };
        let is_usable = |&article: &usize| {
            self.articles[article].text.len() <= MOST_BYTES
                && !members.iter().any(|member| self.roster.mentions(article, member.person))
        };
        let mut able = (people.iter())
            .filter(|person| person.articles.len() >= size && is_stranger(person))
            .map(|&person| {
                let articles = person.articles.iter().copied().filter(is_usable).collect();
                Member { person, articles }
            })
            .filter(|member| member.articles.len() >= size);
        let Some(field) = field else { return able.next() };
        let nearness = |member: &Member| -> f64 {
            member.articles[..size].iter().map(|&at| self.roster.names.nearness(at, field)).sum()
        };
        let candidates = able.take(RIVAL_CANDIDATES).map(|member| (nearness(&member), member));
        candidates.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, member)| member)
    }
}

impl Shape {
    /// Pages for each person. They fall by Zipf's law or, in a third of the names, faster.
    fn sizes(&self, random: &mut Random) -> Vec<usize> {
        let largest = self.largest - random.below(self.largest / 3 + 1);
        let is_steep = random.below(3) == 0;
        let share = |place: usize| if is_steep { place * (place + 1) / 2 } else { place };
        (1..=self.people).map(|place| (largest / share(place)).max(1)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// 300 people, of whom the first have many articles. Every third article names a second person.
    fn articles() -> Vec<Article> {
        let name = |person: usize| {
            let letter = |place: usize| char::from(b'a' + (person / place % 26) as u8);
            format!("{} Zor{}{}q", ["Carl", "Carl", "Eva"][person % 3], letter(1), letter(26))
        };
        let mut random = Random::new(1);
        let article = |id: u32| {
            let [first, second] = [0, 1].map(|_| name(random.below(300) * random.below(300) / 300));
            let other = if id.is_multiple_of(3) { second } else { "nobody".into() };
            Article {
                id,
                text: format!("{first} said so, and {other} said not."),
                ..Article::default()
            }
        };
        (0..1500).map(article).collect()
    }

    #[test]
    fn a_name_has_people_of_one_sex_and_fold_and_a_page_has_one_of_them() {
        let recipe: Namesakes =
            toml::from_str("source = 'toy'\nlanguage = 'english'\nnames = 32\nseed = 1").unwrap();
        let articles = articles();
        let cases = recipe.generate(&articles, &recipe.language.roster(&articles));
        assert!(cases.iter().map(|case| &case.collection.name).all_unique());
        assert!(cases.iter().any(|case| case.people.len() == 1));
        assert!(cases.iter().any(|case| case.people.len() >= 30));
        for Case { collection, people, articles, .. } in &cases {
            assert!(people.iter().map(|person| person.starts_with("Eva")).all_equal());
            assert!(articles.iter().all_unique());
            for page in &collection.pages {
                assert!(page.text.contains(&collection.name));
                assert!(!people.iter().any(|person| page.text.contains(&person[4..])));
            }
        }
        let folds = cases.iter().flat_map(|case| case.people.iter().map(|it| (it, case.fold)));
        assert!(folds.unique().map(|(person, _)| person).all_unique());
    }
}
