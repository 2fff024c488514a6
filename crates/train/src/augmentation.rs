//! Users' pages will be of fields, genres and languages that no corpus here has. Augmentations
//! simulate those, which teaches the networks when not to trust what two pages share.

use std::collections::BTreeMap;

use itertools::Itertools;
use namesakes_algorithm::stages::{
    Coverage, DocumentVec, Embeddings, Entry, Kind, Language, Lexicon, PageFeatures, UNKNOWN,
    combine,
};
use namesakes_algorithm::{CorpusStatistics, Documents};
use namesakes_core::{Author, Clustering, Field, Name, Page, Random, stable_hash};
use namesakes_corpus::Case;
use serde::{Deserialize, Serialize};

/// Invented sites, which write about anybody.
const SITES: [&str; 5] = ["quorbix", "zendle", "marrowpost", "vextra", "plimsoll"];

/// A change to a block, or to how it is read. The ranges and probabilities of each are hand-set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Augmentation {
    None,
    /// Some common words are taken to be rare, as the jargon of an unseen field is.
    Jargon,
    /// English is read as other languages are, with only a word list.
    WordLists,
    /// Every language is read as one that has no list.
    NoLexicon,
    /// The name is in no page.
    AbsentName,
    /// All pages are on a few sites, as in a newspaper or a social network.
    FewSites,
    /// The pages are in several languages, which share only some terms.
    Translation,
    /// Each page keeps only some of its terms, as if it mentioned the person in passing.
    TermDropout,
    /// The table lacks some columns.
    MissingColumns,
    /// All authors publish in the same few venues, on the same subjects.
    NarrowField,
    /// Each author gets namesakes who write on the same subjects, with other people and elsewhere.
    SameField,
    /// Some papers have dozens of further authors.
    LongAuthorLists,
}

impl Augmentation {
    pub fn choose(frequencies: &BTreeMap<Self, usize>, random: &mut Random) -> Self {
        let mut choices =
            frequencies.iter().flat_map(|(&it, &count)| std::iter::repeat_n(it, count));
        choices.nth(random.below(frequencies.values().sum())).unwrap_or(Self::None)
    }

    /// `corpus` has the other blocks of the same kind.
    pub fn change_pages(self, case: &mut Case, corpus: &[Case], random: &mut Random) {
        let block = &mut case.collection;
        match self {
            Self::SameField => split_people(case, corpus, random),
            Self::AbsentName => block.name = "Absent Namesake".into(),
            Self::FewSites => move_to_few_sites(&mut block.pages, random),
            Self::MissingColumns => drop_columns(&mut block.pages, random),
            Self::NarrowField => narrow_field(&mut block.pages, corpus, random),
            Self::LongAuthorLists => lengthen_author_lists(&mut block.pages, corpus, random),
            _ => {}
        }
    }

    pub fn extract_pages(
        self,
        documents: &Documents,
        corpus: &CorpusStatistics,
        random: &mut Random,
    ) -> DocumentVec<PageFeatures> {
        let (jargon_seed, jargon_fraction) = (random.bits(), 0.05 + 0.4 * random.fraction());
        let rewrite_entry = |entry| make_jargon(entry, jargon_seed, jargon_fraction);
        let mut lexicon = Lexicon::new(corpus);
        match self {
            Self::Jargon => lexicon.rewrite_entry = Some(&rewrite_entry),
            Self::WordLists => lexicon.coverage = Coverage::WordLists,
            Self::NoLexicon => lexicon.coverage = Coverage::None,
            Self::Translation => {
                (lexicon.coverage, lexicon.is_multilingual) = (Coverage::WordLists, true)
            }
            _ => {}
        }
        let mut pages = documents.extract_pages(lexicon);
        match self {
            Self::Jargon => narrow_embeddings(&mut pages.raw, 1.5 * jargon_fraction as f32),
            Self::NarrowField => narrow_embeddings(&mut pages.raw, random.fraction() as f32),
            Self::Translation => translate(&mut pages.raw, random),
            Self::TermDropout => drop_terms(&mut pages.raw, random),
            _ => {}
        }
        pages
    }
}

fn move_to_few_sites(pages: &mut [Page], random: &mut Random) {
    let site_count = random.within(1..=SITES.len());
    for page in pages {
        let site = SITES[random.below(site_count)];
        page.url = format!("https://{site}.example/people/{}", random.below(1_000_000));
    }
}

fn drop_columns(pages: &mut [Page], random: &mut Random) {
    let dropped = Field::SCORED.iter().filter(|_| random.fraction() < 0.4).collect_vec();
    let has_abstracts = random.fraction() < 0.5;
    for page in pages {
        page.fields.retain(|(field, _)| !dropped.contains(&field));
        if !has_abstracts {
            page.text.clear();
        }
    }
}

/// Deals out a few of the block's venues, and words of its titles, without regard to person. Half of
/// the time, each abstract also gets titles from the whole corpus and from the block.
fn narrow_field(pages: &mut [Page], corpus: &[Case], random: &mut Random) {
    let mut venues = list_values(pages, Field::VENUE).cloned().collect_vec();
    random.shuffle(&mut venues);
    venues.truncate(random.within(2..=8));
    let words = pages.iter().flat_map(|page| page.title.split(' ')).map(String::from).collect_vec();
    let titles = pages.iter().map(|page| page.title.clone()).collect_vec();
    let (affiliation_probability, has_abstracts) = (random.fraction(), random.below(2) == 0);
    for page in pages {
        for (_, venue) in page.fields.iter_mut().filter(|(field, _)| *field == Field::VENUE) {
            venue.clone_from(&venues[random.below(venues.len())]);
        }
        if random.fraction() > affiliation_probability {
            page.fields.retain(|(field, _)| *field != Field::AFFILIATION);
        }
        for _ in 0..usize::from(has_abstracts) * 3 {
            let others = &corpus[random.below(corpus.len())].collection.pages;
            let words = titles[random.below(titles.len())]
                .split(' ')
                .filter(|_| random.below(3) == 0)
                .join(", ");
            page.text =
                format!("{}. {words}. {}", others[random.below(others.len())].title, page.text);
        }
        for _ in 0..random.below(4) {
            page.title = format!("{}, {}", page.title, words[random.below(words.len())]);
        }
    }
}

/// Deals each person's pages to a few people, and gives those their own coauthors and affiliations.
fn split_people(case: &mut Case, corpus: &[Case], random: &mut Random) {
    let donors =
        (0..20).map(|_| &corpus[random.below(corpus.len())].collection.pages).collect_vec();
    let list_donated =
        |field| donors.iter().flat_map(|pages| list_values(pages, field)).unique().collect_vec();
    let replacements =
        [Field::COAUTHORS, Field::AFFILIATION].map(|field| (field, list_donated(field)));
    let (name, variant_count) = (Name::parse(&case.collection.name), random.within(2..=3));
    let variants = case.collection.pages.iter().map(|_| random.below(variant_count)).collect_vec();
    for (page, &variant) in
        case.collection.pages.iter_mut().zip(&variants).filter(|(_, variant)| **variant > 0)
    {
        for (field, value) in &mut page.fields {
            let Some((_, values)) =
                replacements.iter().find(|(it, values)| it == field && !values.is_empty())
            else {
                continue;
            };
            if !Author::parse(value).is_some_and(|author| author.is(&name)) {
                let mut random = Random::new(stable_hash(value.bytes()) ^ variant as u64);
                value.clone_from(values[random.below(values.len())]);
            }
        }
    }
    let people = case.key.clusters().iter().enumerate();
    let memberships =
        people.flat_map(|(person, pages)| pages.iter().map(move |&page| (page, person)));
    case.key =
        Clustering::from_pairs(memberships.map(|(page, person)| (page, (person, variants[page]))));
    case.people.resize(case.key.clusters().len(), String::new());
}

fn lengthen_author_lists(pages: &mut [Page], corpus: &[Case], random: &mut Random) {
    let donors = (0..20).map(|_| &corpus[random.below(corpus.len())].collection.pages);
    let authors = donors.flat_map(|pages| list_values(pages, Field::COAUTHORS)).collect_vec();
    for page in pages.iter_mut().filter(|_| !authors.is_empty()) {
        let count = if random.fraction() < 0.4 { random.within(10..=55) } else { 0 };
        page.fields.extend(
            (0..count).map(|_| (Field::COAUTHORS, authors[random.below(authors.len())].clone())),
        );
    }
}

fn list_values(pages: &[Page], field: Field) -> impl Iterator<Item = &String> {
    let fields = pages.iter().flat_map(|page| &page.fields);
    fields.filter(move |(other, _)| *other == field).map(|(_, value)| value)
}

fn make_jargon(entry: Entry, random_seed: u64, fraction: f64) -> Entry {
    let mut random = Random::new(random_seed ^ entry.key);
    // No field has its own words for "the" and "of".
    if entry.idf < 3 || random.fraction() >= fraction {
        return entry;
    }
    let idf = entry.idf.saturating_add(30 + random.below(100) as u8).min(UNKNOWN);
    Entry { idf, stem: if idf == UNKNOWN { 0 } else { entry.stem }, ..entry }
}

/// Moves all the embeddings towards their mean, as those of one field are.
fn narrow_embeddings(pages: &mut [PageFeatures], weight: f32) {
    let mut sum = Embeddings::default();
    pages.iter().for_each(|page| sum.blend(&page.embeddings, 1.0));
    let mean = sum.normalise();
    for page in pages {
        page.embeddings.blend(&mean, weight);
        page.embeddings = page.embeddings.normalise();
    }
}

/// Gives each page one of a few invented languages. Each of those has its own key for most terms,
/// and keeps those of proper nouns and sounds most often.
fn translate(pages: &mut [PageFeatures], random: &mut Random) {
    let languages = (0..random.within(2..=6))
        .map(|_| (random.bits(), 0.3 + 0.6 * random.fraction()))
        .collect_vec();
    for page in pages {
        let index = random.below(languages.len());
        let (language_seed, similarity) = languages[index];
        page.set_language(Language::Listed(index));
        for term in &mut page.terms {
            let retention = match term.kind {
                Kind::Sound => 0.5 + 0.5 * similarity,
                Kind::Word if term.is_proper() => similarity,
                Kind::Word => 0.4 * similarity,
                _ if term.is_proper() => similarity * similarity,
                _ => 0.0,
            };
            let translated = combine(term.key, language_seed);
            if Random::new(translated).fraction() >= retention {
                term.key = translated;
            }
        }
    }
}

/// A dropped term gets a key of its own, so that the page keeps its length.
fn drop_terms(pages: &mut [PageFeatures], random: &mut Random) {
    let retention = 0.2 + 0.5 * random.fraction();
    for term in pages.iter_mut().flat_map(|page| &mut page.terms) {
        if random.fraction() >= retention {
            term.key = random.bits();
        }
    }
}

#[cfg(test)]
mod tests {
    use namesakes_core::Collection;
    use namesakes_core::text::Address;

    use super::*;

    #[test]
    fn chooses_by_frequency() {
        let frequencies =
            [(Augmentation::None, 3), (Augmentation::Jargon, 0), (Augmentation::FewSites, 1)]
                .into();
        let mut random = Random::new(1);
        let counts =
            (0..1000).map(|_| Augmentation::choose(&frequencies, &mut random) as usize).counts();
        assert_eq!(counts.len(), 2);
        assert!(counts[&(Augmentation::None as usize)].abs_diff(750) < 50);
    }

    #[test]
    fn moves_many_pages_to_few_sites() {
        let mut pages = vec![Page::default(); 20];
        move_to_few_sites(&mut pages, &mut Random::new(1));
        let hosts = pages.iter().map(|page| Address::new(&page.url).host().to_owned());
        assert!(hosts.unique().count() <= SITES.len());
        assert!(pages.iter().map(|page| &page.url).all_unique());
    }

    #[test]
    fn deals_few_venues_to_all_authors() {
        let make_record = |number: usize| Page {
            fields: vec![(Field::VENUE, number.to_string())],
            ..Page::default()
        };
        let mut pages = (0..50).map(make_record).collect_vec();
        let corpus = [Case { collection: Collection::new("", pages.clone()), ..Case::default() }];
        narrow_field(&mut pages, &corpus, &mut Random::new(1));
        assert!((2..=8).contains(&list_values(&pages, Field::VENUE).unique().count()));
    }
}
