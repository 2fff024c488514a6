//! Pseudo-names whose people each have pages in several languages.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use aho_corasick::AhoCorasick;
use anyhow::Result;
use itertools::{Itertools, iproduct};
use namesakes_core::{Page, Random};
use rayon::prelude::*;
use serde::Deserialize;

use super::alias::Alias;
use super::language::Language;
use super::mask::mask;
use super::roster::{Sex, fold_of};
use crate::case::FOLDS;
use crate::conflate::shuffled_case;
use crate::{Article, Case};

const PEOPLE_PER_BLOCK: RangeInclusive<usize> = 3..=8;
const PAGES_PER_LANGUAGE: RangeInclusive<usize> = 2..=6;
/// A longer article is reduced to the paragraphs that mention the person.
const MAX_ARTICLE_BYTES: usize = 8000;

/// The recipe for a set of multilingual pseudo-names.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Multilingual {
    /// The language of each source of articles, by id.
    pub sources: BTreeMap<String, Language>,
    /// The ids of the corpora whose articles must not be used.
    pub exclude: Vec<String>,
    names: usize,
    seed: u64,
}

struct Person {
    name: String,
    sex: Sex,
    /// The full name in Latin letters, and then in each Chinese spelling.
    full_names: Vec<String>,
    /// Likewise for the surname.
    surnames: Vec<String>,
}

static PEOPLE: LazyLock<Vec<Person>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct Tables {
        men: BTreeMap<String, [String; 2]>,
        women: BTreeMap<String, [String; 2]>,
    }
    let Tables { men, women } =
        toml::from_str(include_str!("../../../../corpora/multilingual.toml"))
            .expect("multilingual.toml is valid");
    let men = men.into_iter().map(|(name, chinese)| Person::new(name, Sex::Male, &chinese));
    let women = women.into_iter().map(|(name, chinese)| Person::new(name, Sex::Female, &chinese));
    men.chain(women).collect()
});

/// A person, with the articles of each language that have the full name.
type Candidate<'a> = (&'a Person, BTreeMap<Language, Vec<&'a Article>>);

impl Person {
    fn new(name: String, sex: Sex, [given_names, surnames]: &[String; 2]) -> Self {
        let full_names = iproduct!(given_names.split(' '), surnames.split(' '))
            .map(|(given_name, surname)| format!("{given_name}·{surname}"));
        let surnames = name.rsplit(' ').take(1).chain(surnames.split(' ')).map_into().collect();
        Self {
            full_names: [name.clone()].into_iter().chain(full_names).collect(),
            surnames,
            name,
            sex,
        }
    }

    fn count_mentions(&self, text: &str) -> usize {
        self.surnames.iter().map(|surname| text.matches(surname).count()).sum()
    }

    /// The alias is in Latin letters in every language, since a block has one name.
    fn mask_text(&self, text: &str, alias: &Alias) -> String {
        let full_alias = format!(" {} {} ", alias.given, alias.surname);
        let surname_alias = format!(" {} ", alias.surname);
        let replacements = (self.full_names[1..].iter().map(|name| (name, &full_alias)))
            .chain(self.surnames[1..].iter().map(|name| (name, &surname_alias)));
        let masked = mask(text, &self.name, alias);
        replacements.fold(masked, |text, (name, alias)| text.replace(name, alias))
    }

    fn extract_page(&self, article: &Article) -> Page {
        let is_kept =
            |line: &&str| article.text.len() <= MAX_ARTICLE_BYTES || self.count_mentions(line) > 0;
        let text = article.text.lines().filter(is_kept).join("\n");
        Page { title: article.title.clone(), ..Page::new("", text) }
    }
}

impl Multilingual {
    pub fn generate_cases(&self, articles: &[(Language, &Article)]) -> Result<Vec<Case>> {
        let candidates = find_candidates(&PEOPLE, articles)?;
        let generate_case = |index| generate_case(&candidates, index, self.seed);
        Ok((0..self.names).into_par_iter().filter_map(generate_case).collect())
    }
}

fn find_candidates<'a>(
    people: &'a [Person],
    articles: &[(Language, &'a Article)],
) -> Result<Vec<Candidate<'a>>> {
    let (patterns, person_indices): (Vec<_>, Vec<_>) = (people.iter().enumerate())
        .flat_map(|(index, person)| person.full_names.iter().map(move |name| (name, index)))
        .unzip();
    let finder = AhoCorasick::new(patterns)?;
    let find_people = |(_, article): &(Language, &Article)| {
        let matches = finder.find_iter(&article.text);
        matches.map(|found| person_indices[found.pattern().as_usize()]).unique().collect_vec()
    };
    let mentioned: Vec<_> = articles.par_iter().map(find_people).collect();
    let mut candidates: Vec<Candidate> = people.iter().map(|it| (it, BTreeMap::new())).collect();
    for (&(language, article), person_indices) in articles.iter().zip(mentioned) {
        for index in person_indices {
            candidates[index].1.entry(language).or_default().push(article);
        }
    }
    Ok(candidates)
}

/// A block of people of one fold and sex, or `None` if under two have pages in several languages.
fn generate_case(candidates: &[Candidate], index: usize, random_seed: u64) -> Option<Case> {
    let random = &mut Random::for_label(random_seed, &index.to_string());
    let fold = index % FOLDS;
    let is_eligible =
        |(person, articles): &&Candidate| articles.len() > 1 && fold_of(&person.name) == fold;
    let mut members = candidates.iter().filter(is_eligible).collect_vec();
    random.shuffle(&mut members);
    let sex = members.first()?.0.sex;
    members.retain(|(person, _)| person.sex == sex);
    members.truncate(random.within(PEOPLE_PER_BLOCK));
    let alias = Language::English.alias(index, sex, random);

    let mut labelled = Vec::new();
    for (person, articles_by_language) in &members {
        let others = members.iter().filter(|(other, _)| other.name != person.name).collect_vec();
        let mentions_other = |article: &Article| {
            let texts = [&article.title, &article.text];
            iproduct!(&others, texts).any(|((other, _), text)| other.count_mentions(text) > 0)
        };
        let sample_pages = |articles: &Vec<&Article>| {
            let mut articles = articles.clone();
            random.shuffle(&mut articles);
            // Articles that mention the person only once come last.
            articles.sort_by_cached_key(|article| person.count_mentions(&article.text) < 2);
            let usable = articles.into_iter().filter(|article| !mentions_other(article));
            let sample = usable.take(random.within(PAGES_PER_LANGUAGE));
            sample.map(|article| person.extract_page(article)).collect_vec()
        };
        let samples = articles_by_language.values().map(sample_pages);
        let samples = samples.filter(|pages| !pages.is_empty()).collect_vec();
        if samples.len() > 1 {
            labelled.extend(samples.iter().flatten().map(|page| {
                let [title, _, text] = page.texts().map(|text| person.mask_text(text, &alias));
                (Page { title, ..Page::new("", text) }, person.name.as_str())
            }));
        }
    }
    let case = shuffled_case(&Language::English.write(&alias, sex), labelled, random);
    (case.people.len() > 1).then_some(Case { fold, ..case })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn block_has_masked_people_who_appear_in_several_languages() {
        let names = (b'a'..=b'z').map(|letter| format!("Carl Molnar{}", char::from(letter)));
        let [first, second, third] = names.filter(|it| fold_of(it) == 0).next_array().unwrap();
        let people =
            [(&first, "莫纳"), (&second, "伦德"), (&third, "韦斯")].map(|(name, surname)| {
                Person::new(name.clone(), Sex::Male, &["卡尔".into(), surname.into()])
            });
        let articles = [
            (Language::English, format!("{first} sang.")),
            (Language::Chinese, "卡尔·莫纳唱歌。莫纳".into()),
            (Language::English, format!("{second} ran.")),
            (Language::German, format!("{second} lief.")),
            (Language::German, format!("{first} traf {second}.")),
            (Language::English, format!("{third} is in one language.")),
        ];
        let articles =
            articles.map(|(language, text)| (language, Article { text, ..Article::default() }));
        let articles = articles.each_ref().map(|(language, article)| (*language, article));
        let case = generate_case(&find_candidates(&people, &articles).unwrap(), 0, 1).unwrap();

        let (given_name, surname) = case.collection.name.split_once(' ').unwrap();
        let rows = case.collection.pages.iter().enumerate().map(|(index, page)| {
            let text = page.text.replace(surname, "S").replace(given_name, "G");
            (case.people_of(index).join(""), text)
        });
        let expected = [
            (&first, " G S 唱歌。 S "),
            (&first, "G S sang."),
            (&second, "G S lief."),
            (&second, "G S ran."),
        ];
        assert_eq!(
            rows.sorted().collect_vec(),
            expected.map(|(it, text)| (it.clone(), text.into()))
        );
    }

    #[test]
    fn embedded_people_have_distinct_names() {
        assert!(PEOPLE.iter().flat_map(|person| &person.full_names).all_unique());
    }
}
