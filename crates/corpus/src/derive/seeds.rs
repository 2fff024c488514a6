//! Gives each name two seeds: one of a person who has pages, and one of a person who has none.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use itertools::Itertools;
use namesakes_core::text::{Gap, Mention, NameMatcher, Word, words};
use namesakes_core::{Field, Page, Random, Seed};
use serde::{Deserialize, Serialize};

use crate::Case;

/// The present person has so many pages besides the seed's.
const FEWEST_PAGES: usize = 5;
/// How many words a user would write about someone.
const LINE_WORDS: RangeInclusive<usize> = 8..=40;
/// After a name, these start a description of the person.
const DESCRIBING: [&str; 8] = ["a", "an", "the", "who", "is", "was", "former", "chief"];
/// By judgement, users leave the name out of one description in so many.
const NAMELESS: usize = 4;

static DESCRIPTIONS: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../../corpora/descriptions.toml"))
        .expect("valid descriptions")
});

static TYPED_PROFILES: LazyLock<HashMap<String, TypedProfile>> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../../corpora/profiles.toml")).expect("valid profiles")
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TypedProfile {
    occupation: String,
    affiliation: String,
    location: String,
    birth_year: u16,
}

/// What a seed holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SeedForm {
    /// The biography's first sentence, or else the sentence that best describes the person.
    Line,
    /// A line such as a user would type: the source's, or else from `corpora/descriptions.toml`.
    #[default]
    Description,
    /// A row of a people table, from `corpora/profiles.toml`.
    Typed,
    /// One of the person's pages.
    Page,
    /// The person's own article in Wikipedia.
    Biography,
}

/// Each seed has its person's label in the key. The pages that seeds come from are taken out, and
/// so are all the absent person's. A name lacks a seed if it has nobody fit for it.
pub fn add(case: Case, form: SeedForm, random: &mut Random) -> Case {
    let people = case.key.clusters();
    // A person is drawn as often as one of their pages would be.
    let mut draws = (0..people.len()).flat_map(|it| vec![it; people[it].len()]).collect_vec();
    random.shuffle(&mut draws);
    let order = draws.into_iter().unique().collect_vec();

    let mut with_seed = |person: usize| Some((person, make_profile(&case, person, form, random)?));
    let large = order.iter().copied().filter(|&person| people[person].len() > FEWEST_PAGES);
    let present = large.filter_map(&mut with_seed).next();
    let own = present.as_ref().map_or(&[][..], |(person, _)| &people[*person]);
    let can_leave = |&person: &usize| {
        people[person].len() < case.key.pages().len()
            && !people[person].iter().any(|page| own.contains(page))
    };
    let absent = order.iter().copied().filter(can_leave).find_map(with_seed);

    let mut gone = absent.as_ref().map_or(Vec::new(), |(person, _)| people[*person].clone());
    let mut seeds = Vec::new();
    for (person, (page, source)) in present.into_iter().chain(absent) {
        gone.extend(source);
        seeds.push(Seed { label: case.people[person].clone(), pages: vec![page] });
    }
    random.shuffle(&mut seeds);
    let kept = (0..case.collection.pages.len()).filter(|page| !gone.contains(page));
    let mut seeded = case.subset(&kept.collect_vec());
    seeded.collection.seeds = seeds;
    seeded
}

/// A profile of the gold cluster `person`, and the index of the page that it was made from, if any.
pub fn make_profile(
    case: &Case,
    person: usize,
    form: SeedForm,
    random: &mut Random,
) -> Option<(Page, Option<usize>)> {
    if form == SeedForm::Typed {
        let profile = TYPED_PROFILES.get(&case.people[person])?;
        let fields = vec![
            (Field::AFFILIATION, profile.affiliation.clone()),
            (Field::LOCATION, profile.location.clone()),
            (Field::BIRTH_YEAR, profile.birth_year.to_string()),
        ];
        return Some((Page { fields, ..Page::new("", &profile.occupation) }, None));
    }
    if form == SeedForm::Description {
        let (label, name) = (&case.people[person], &case.collection.name);
        let from_source = case.descriptions.get(label).map(|line| format!("{name}, {line}"));
        let line = from_source.or_else(|| description(label, name, random))?;
        return Some((Page::new("", line), None));
    }
    let pages = &case.collection.pages;
    let memberships = case.key.memberships(pages.len());
    let mut own = case.key.clusters()[person].clone();
    own.retain(|&page| memberships[page].len() == 1 && !pages[page].is_empty());
    random.shuffle(&mut own);
    if form == SeedForm::Page {
        let page = *own.first()?;
        return Some((Page { rank: None, ..pages[page].clone() }, Some(page)));
    }
    if !case.seed_people.is_empty() {
        let at = case.seed_people.iter().position(|label| *label == case.people[person])?;
        let biography = &case.collection.seeds[at].pages[0].text;
        let text = if form == SeedForm::Line { first_sentence(biography)? } else { biography };
        return Some((Page::new("", text), None));
    }
    let matcher = NameMatcher::new(&case.collection.name, &[]);
    let lines = own.into_iter().filter_map(|page| Some((best_line(&pages[page], &matcher)?, page)));
    let ((_, line), page) = lines.max_by_key(|((merit, _), _)| *merit)?;
    (form == SeedForm::Line).then(|| (Page::new("", line), Some(page)))
}

fn description(person: &str, alias: &str, random: &mut Random) -> Option<String> {
    let line = DESCRIPTIONS.get(person)?;
    let bare = line.strip_prefix("is ").or(line.strip_prefix("was "));
    Some(match bare.filter(|_| random.below(NAMELESS) == 0) {
        Some(bare) => bare.into(),
        None if line.starts_with(',') => format!("{alias}{line}"),
        None => format!("{alias} {line}"),
    })
}

/// Full stops in the opening brackets of dates and pronunciations end no sentence.
fn first_sentence(text: &str) -> Option<&str> {
    let words = words(text).collect_vec();
    let brackets = text[..words.get(*LINE_WORDS.end())?.start].find(')').unwrap_or(0);
    let next = words.iter().find(|word| word.gap >= Gap::Sentence && word.start > brackets)?;
    Some(text[..next.start].trim_end())
}

/// The sentence that gives the full name with the most signs of a description, and their number.
fn best_line<'a>(page: &'a Page, matcher: &NameMatcher) -> Option<(usize, &'a str)> {
    let words = words(&page.text).collect_vec();
    let sentences = words.chunk_by(|_, next| next.gap < Gap::Sentence);
    let rate = |sentence: &[Word]| {
        let mention = matcher.find(sentence).into_iter().find(|mention| mention.is_full)?;
        let text = &page.text[sentence[0].start..sentence.last()?.end()];
        Some((signs_of_description(sentence, &mention), text))
    };
    let fitting = sentences.filter(|sentence| LINE_WORDS.contains(&sentence.len()));
    // Of equals, this takes the first, which is where a writer introduces the person.
    fitting.filter_map(rate).rev().max_by_key(|(signs, _)| *signs)
}

/// Capitalised words before the name, as in "Ohio Governor X", and an apposition after it.
fn signs_of_description(sentence: &[Word], mention: &Mention) -> usize {
    let before = sentence[..mention.words.start].iter().rev().take(3);
    let has_title = sentence[mention.words.start].continues_phrase();
    let titles = if has_title { before.filter(|word| word.is_capitalised()).count() } else { 0 };
    let after = sentence.get(mention.words.end);
    titles + 2 * usize::from(after.is_some_and(|word| DESCRIBING.contains(&word.text)))
}

#[cfg(test)]
mod tests {
    use namesakes_core::Collection;

    use super::*;

    #[test]
    fn one_seeds_person_keeps_the_other_pages_and_the_others_has_none() {
        let plain = "Then some people spoke with Jo Ashby about the matter.";
        let described = "It rained. Mayor Jo Ashby, a former nurse, opened the new bridge.";
        let texts = [plain, plain, described, plain, plain, plain, plain, plain];
        let pages = texts.iter().zip(0..).map(|(text, id)| Page::new(id.to_string(), *text));
        let labels = (0..8).map(|page| (page, if page < 6 { "mayor" } else { "poet" }));
        let case = Case::new(Collection::new("Jo Ashby", pages.collect()), &labels.collect_vec());

        let seeded = add(case, SeedForm::Line, &mut Random::new(1));
        assert_eq!(seeded.ids(), ["0", "1", "3", "4", "5"]);
        assert_eq!(seeded.people, ["mayor"]);
        let seeds = seeded.collection.seeds.iter().map(|seed| (&*seed.label, &*seed.pages[0].text));
        assert_eq!(
            seeds.sorted().collect_vec(),
            [
                ("mayor", "Mayor Jo Ashby, a former nurse, opened the new bridge"),
                ("poet", plain.trim_end_matches('.'))
            ]
        );
    }

    #[test]
    fn a_typed_profile_has_fields_and_belongs_to_a_described_person() {
        let collection = Collection::new("Jo Ashby", vec![Page::new("1", "text")]);
        let case = Case::new(collection, &[(0, "Carl Hahn")]);
        let (page, _) = make_profile(&case, 0, SeedForm::Typed, &mut Random::new(1)).unwrap();
        assert_eq!(
            (&*page.text, &page.fields[0]),
            ("chairman", &(Field::AFFILIATION, "Volkswagen".into()))
        );
        assert!(TYPED_PROFILES.keys().all(|person| DESCRIPTIONS.contains_key(person)));
    }

    #[test]
    fn a_description_has_the_alias_or_no_name() {
        let random = &mut Random::new(1);
        let lines = (0..20).filter_map(|_| description("Helmut Kohl", "Jo Ashby", random));
        assert_eq!(
            lines.sorted().dedup().collect_vec(),
            ["Jo Ashby is the chancellor of West Germany.", "the chancellor of West Germany."]
        );
        assert_eq!(description("Jo Ashby", "Jo Ashby", random), None);
    }
}
