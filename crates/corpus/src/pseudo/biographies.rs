//! Ambiguous names made by conflating people in Wikipedia.

use std::cmp::Reverse;

use aho_corasick::AhoCorasick;
use anyhow::Result;
use itertools::Itertools;
use namesakes_core::{Name, Page, Random, Seed, stable_hash};
use rayon::prelude::*;
use serde::Deserialize;

use super::roster::{PERSON_X, fold_of};
use crate::case::FOLDS;
use crate::conflate::{conflate, mask, shuffled_case};
use crate::{Article, Case};

/// Shorter paragraphs of a biography are headings and captions.
const PARAGRAPH_BYTES: usize = 200;
/// A biography gives the dates of birth and death within so many bytes.
const OPENING_BYTES: usize = 250;
/// As many as Sugiyama and Okumura try at most.
const SEEDS: usize = 5;

/// A page for each article that names one of `names`: its paragraphs that do so.
pub fn conflate_articles(
    articles: &[Article],
    names: &[String],
    alias: &str,
    seed: u64,
) -> Result<Case> {
    let excerpt = |article: &Article| {
        let naming =
            article.text.lines().filter(|line| names.iter().any(|name| line.contains(name)));
        Page::new("", naming.collect_vec().join("\n"))
    };
    let (ids, pages): (Vec<u32>, Vec<Page>) = (articles.par_iter())
        .map(|article| (article.id, excerpt(article)))
        .filter(|(_, page)| !page.is_empty())
        .unzip();
    Ok(Case { articles: ids, ..conflate(&pages, names, alias, seed)? })
}

/// The recipe for a set of pseudo-names.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PseudoNames {
    /// Which half of the people to draw from, 0 or 1. Nobody is in both.
    pub half: u64,
    names: usize,
    /// The names cycle through these numbers of people.
    people: Vec<usize>,
    /// The fewest and the most pages of a name's largest person.
    largest: [usize; 2],
    /// Starts each name's surname.
    prefix: String,
    /// The share of pages that are a whole article. Of the rest, half are one paragraph, and half
    /// every paragraph that names the person.
    whole_articles: f64,
    /// Whether the pages are instead paragraphs of the person's own biography, with no seeds.
    #[serde(default)]
    from_biographies: bool,
    /// Whether a name may have people of several folds, as suits a corpus that is only tested on.
    #[serde(default)]
    spans_folds: bool,
    seed: u64,
}

struct Person<'a> {
    fold: usize,
    biography: &'a Article,
    /// The other articles that give the full name.
    mentions: Vec<&'a Article>,
}

impl PseudoNames {
    /// `found` is what [`find_people`] gives for this recipe's half.
    pub fn generate(&self, articles: &[Article], found: &[Biography]) -> Vec<Case> {
        let person = |Biography { article, mentions }: &Biography| Person {
            fold: fold_of(&articles[*article].title),
            biography: &articles[*article],
            mentions: mentions.iter().map(|&at| &articles[at]).collect(),
        };
        let people = found.iter().map(person).collect_vec();
        (0..self.names).into_par_iter().map(|number| self.name(number, &people)).collect()
    }

    fn name(&self, number: usize, people: &[Person]) -> Case {
        let alias = format!("Person-{}{:02}", self.prefix, number + 1);
        let mut random = Random::for_label(self.seed, &alias);
        let (round, shape) = (number / self.people.len(), number % self.people.len());
        let sizes = skewed_sizes(self.people[shape], self.largest, &mut random);
        // Each round shifts the folds, so that each fold has names of every size.
        let fold = (round + shape) % FOLDS;
        let people = people.iter().filter(|it| self.spans_folds || it.fold == fold).collect_vec();
        let mut chosen = choose(people, &sizes, &mut random);

        let masked = |text: &str, person: &Person| {
            Page::new("", mask(text, &[Name::parse(&person.biography.title)], &alias))
        };
        let mut used = chosen.iter().map(|person| person.biography.id).collect_vec();
        let mut labelled = Vec::new();
        for (person, size) in chosen.iter().zip(sizes) {
            let name = person.biography.title.as_str();
            if self.from_biographies {
                let lines = person.biography.text.lines();
                let mut paragraphs =
                    lines.filter(|line| line.len() > PARAGRAPH_BYTES).collect_vec();
                random.shuffle(&mut paragraphs);
                labelled.extend(
                    paragraphs.into_iter().take(size).map(|text| (masked(text, person), name)),
                );
                continue;
            }
            let mut mentions = person.mentions.clone();
            mentions.retain(|article| !used.contains(&article.id));
            random.shuffle(&mut mentions);
            let contexts = mentions
                .iter()
                .map(|article| (article.id, self.context(article, name, &mut random)));
            let names_one = |text: &str| {
                chosen.iter().filter(|p| text.contains(&p.biography.title)).count() == 1
            };
            for (id, text) in contexts.filter(|(_, text)| names_one(text)).take(size) {
                used.push(id);
                labelled.push((masked(&text, person), name));
            }
        }

        let mut case = shuffled_case(&alias, labelled, &mut random);
        // Seeds go by fame in all of Wikipedia, as a search would rank them, not by the key.
        chosen.sort_by_key(|person| (Reverse(person.mentions.len()), person.biography.id));
        let seed = |(person, number): (&&Person, usize)| Seed {
            label: format!("biography {number}"),
            pages: vec![masked(&person.biography.text, person)],
        };
        if !self.from_biographies {
            chosen.truncate(SEEDS);
            case.collection.seeds = chosen.iter().zip(1..).map(seed).collect();
            case.seed_people = chosen.iter().map(|person| person.biography.title.clone()).collect();
        }
        Case { fold, articles: used.into_iter().sorted().collect(), ..case }
    }

    fn context(&self, article: &Article, name: &str, random: &mut Random) -> String {
        let naming = article.text.lines().filter(|line| line.contains(name)).collect_vec();
        if random.fraction() < self.whole_articles {
            article.text.clone()
        } else if random.below(2) == 0 {
            naming[random.below(naming.len())].into()
        } else {
            naming.join("\n")
        }
    }
}

/// For each size, another person who is named in that many articles.
fn choose<'a>(
    mut free: Vec<&'a Person<'a>>,
    sizes: &[usize],
    random: &mut Random,
) -> Vec<&'a Person<'a>> {
    let mut chosen = Vec::new();
    for &size in sizes {
        // Where nobody has so many articles, those who have the most must do.
        let size = size.min(free.iter().map(|person| person.mentions.len()).max().unwrap_or(0));
        let able = free.iter().positions(|person| person.mentions.len() >= size).collect_vec();
        if let Some(&at) = able.get(random.below(able.len())) {
            chosen.push(free.remove(at));
        }
    }
    chosen
}

/// Pages for each person, by Zipf's law: the second has half the pages of the first, and so on.
fn skewed_sizes(people: usize, [fewest, most]: [usize; 2], random: &mut Random) -> Vec<usize> {
    let largest = random.within(fewest..=most);
    (1..=people).map(|place| (largest / place).max(1)).collect()
}

/// A title like a personal name, a year of birth near the start, and talk of "he" or "she".
fn is_biography(article: &Article) -> bool {
    let words = article.title.split(' ').collect_vec();
    let is_name = |word: &&str| {
        word.starts_with(char::is_uppercase) && word.chars().all(|c| c.is_alphabetic() || c == '.')
    };
    let [given, .., surname] = words[..] else { return false };
    let opening = &article.text[..article.text.floor_char_boundary(OPENING_BYTES)];
    let dates = opening.split_once('(').map_or("", |(_, rest)| rest);
    let count = |pronouns: &[&str]| {
        pronouns.iter().map(|word| article.text.matches(word).count()).sum::<usize>()
    };
    words.len() <= 3
        && words.iter().all(is_name)
        && given != "The"
        && surname.chars().filter(|c| c.is_lowercase()).count() >= 3
        && (dates.contains("born ") || dates.contains('–'))
        && count(&[" his ", "He ", " her ", "She "]) > count(&[" its ", "It ", " their ", "They "])
}

/// The position of a person's article, and those of the other articles that give the full name.
pub struct Biography {
    article: usize,
    mentions: Vec<usize>,
}

/// The people of one half.
pub fn find_people(articles: &[Article], half: u64) -> Result<Vec<Biography>> {
    let is_ours = |article: &Article| {
        stable_hash(article.title.bytes()) % 2 == half
            && !PERSON_X.contains(&article.title.as_str())
            && is_biography(article)
    };
    let biographies = articles.iter().positions(is_ours);
    let mut people =
        biographies.map(|article| Biography { article, mentions: Vec::new() }).collect_vec();
    let finder = AhoCorasick::new(people.iter().map(|person| &articles[person.article].title))?;
    let named_in = |article: &Article| {
        let is_whole = |found: &aho_corasick::Match| {
            !article.text[found.end()..].starts_with(char::is_alphanumeric)
                && !article.text[..found.start()].ends_with(char::is_alphanumeric)
        };
        finder
            .find_iter(&article.text)
            .filter(is_whole)
            .map(|found| found.pattern().as_usize())
            .unique()
            .collect_vec()
    };
    let named: Vec<Vec<usize>> = articles.par_iter().map(named_in).collect();
    for (article, named) in named.into_iter().enumerate() {
        for person in named {
            if people[person].article != article {
                people[person].mentions.push(article);
            }
        }
    }
    Ok(people)
}
