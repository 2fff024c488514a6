//! What each document of a block has in common with a known person's profile.

use itertools::Itertools;
use namesakes_core::DocumentIndex;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::claims::{BIRTH_YEAR_TOLERANCE, Claim};
use super::embedding::Embedding;
use super::extraction::PageFeatures;
use super::phrase::Phrase;
use super::terms::{Kind, Proximity, Term, keep_best};
use super::vectors::compute_local_idf;
use super::vocabulary::Language;

/// A biography keeps this many of its most salient terms.
const MAX_TERMS: usize = 96;
/// Nobody is written about before this age. Hand-set.
const MIN_AGE: u64 = 10;

/// A profile, compared with each document of its block.
#[derive(Serialize, Deserialize)]
pub struct ProfileEvidence {
    pub(crate) terms: Vec<ProfileTerm>,
    pub(crate) word_count: usize,
    pub(crate) is_english: bool,
    /// In order of [`DocumentIndex`].
    pub(crate) documents: Vec<DocumentEvidence>,
}

#[derive(Serialize, Deserialize)]
pub struct ProfileTerm {
    pub weight: f32,
    pub is_proper: bool,
    pub is_phrase: bool,
    /// From 1 for a term that few of the documents have, to nearly 0.
    pub local_idf: f32,
    /// The profile's page that has it, and where.
    #[serde(skip)]
    pub source: Option<(DocumentIndex, Phrase)>,
}

#[derive(Serialize, Deserialize)]
pub struct DocumentEvidence {
    /// The index of each profile term that the document has, and its proximity to the name there.
    pub matches: Vec<(u8, Proximity)>,
    /// The cosines of the embeddings, in the sentence window and of the whole text.
    pub embeddings: [f32; 2],
    pub years: f32,
    /// The fraction of the document's titles and appositions that the profile has.
    pub described: f32,
    /// How near in meaning its words beside the name come to the profile's proper nouns, to its
    /// common words, and its titles to the profile. So "Sen." supports "senator".
    pub soft_coverages: [f32; 3],
    pub facts: Facts,
}

/// How the facts that a document states compare with the profile's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Facts {
    Unknown,
    SameBirthYear(u64),
    OtherBirthYear {
        profile: u64,
        document: u64,
    },
    /// The document is too old to be about someone born then.
    TooEarly {
        profile: u64,
        date: u64,
    },
    /// Another middle initial, given name or suffix.
    OtherNameForm,
}

impl Facts {
    pub fn is_conflict(self) -> bool {
        !matches!(self, Self::Unknown | Self::SameBirthYear(_))
    }
}

impl ProfileEvidence {
    /// `profile` has the indices of at least one of `pages`, and the first `result_count` are compared.
    pub(super) fn new(
        pages: &[PageFeatures],
        profile: &[DocumentIndex],
        result_count: usize,
    ) -> Self {
        let is_compared = |term: &Term| {
            matches!(term.kind, Kind::Word | Kind::Phrase | Kind::Sound) && !term.in_url
        };
        let list_terms =
            |&page: &DocumentIndex| pages[page.index()].terms.iter().map(move |term| (page, term));
        let terms = profile.iter().flat_map(list_terms).filter(|(_, term)| is_compared(term));
        let mut terms = terms.unique_by(|(_, term)| term.key).collect_vec();
        keep_best(&mut terms, MAX_TERMS, |(_, term)| term.salience());
        let indices: FxHashMap<u64, u8> = terms.iter().map(|(_, term)| term.key).zip(0..).collect();

        let first_page = &pages[profile[0].index()];
        let documents = pages[..result_count]
            .iter()
            .map(|page| compare_document(first_page, &indices, page))
            .collect_vec();
        let frequencies =
            documents.iter().flat_map(|it| &it.matches).counts_by(|(term, _)| usize::from(*term));
        let describe_term = |(index, (page, term)): (usize, (DocumentIndex, &Term))| ProfileTerm {
            weight: f32::from(term.idf) / 16.0
                * term.frequency()
                * (0.25 + f32::from(term.proximity.sentence) / 255.0),
            is_proper: term.is_proper(),
            is_phrase: term.kind == Kind::Phrase,
            local_idf: compute_local_idf(
                frequencies.get(&index).copied().unwrap_or(0),
                result_count,
            ),
            source: Some((page, Phrase::new(term, u8::MAX))),
        };
        Self {
            terms: terms.into_iter().enumerate().map(describe_term).collect(),
            word_count: profile.iter().map(|page| pages[page.index()].statistics.words).sum(),
            is_english: first_page.statistics.language == Language::English,
            documents,
        }
    }
}

fn compare_document(
    profile: &PageFeatures,
    indices: &FxHashMap<u64, u8>,
    page: &PageFeatures,
) -> DocumentEvidence {
    let (mut matches, mut described_weight, mut apposition_weight) = (Vec::new(), 0.0, 1.0);
    for term in &page.terms {
        let is_word = term.kind == Kind::Word;
        let weight = f32::from(is_word) * f32::from(term.proximity.apposition) / 255.0
            * term.weight().sqrt();
        apposition_weight += weight;
        if let Some(&index) = indices.get(&term.key) {
            matches.push((index, term.proximity));
            described_weight += weight;
        }
    }
    let (left, right) = (&profile.embeddings, &page.embeddings);
    DocumentEvidence {
        matches,
        embeddings: [left.sentence.dot(&right.sentence), left.whole.dot(&right.whole)],
        years: profile.statistics.years.compute_cosine(&page.statistics.years),
        described: described_weight / apposition_weight,
        soft_coverages: [
            cover_softly(&profile.near_words, &page.near_words, |term| f32::from(term.is_proper())),
            cover_softly(&profile.near_words, &page.near_words, |term| {
                f32::from(!term.is_proper())
            }),
            cover_softly(&page.near_words, &profile.near_words, |term| {
                f32::from(term.proximity.apposition) / 255.0
            }),
        ],
        facts: compare_facts(profile, page),
    }
}

/// The weighted mean, over `words`, of the highest squared cosine with any of `others`.
fn cover_softly(
    words: &[(Term, Embedding)],
    others: &[(Term, Embedding)],
    get_factor: fn(&Term) -> f32,
) -> f32 {
    let (mut sum, mut total_weight) = (0.0, 1.0);
    for (term, embedding) in words.iter().filter(|(term, _)| get_factor(term) > 0.0) {
        let compare = |(other, other_embedding): &(Term, Embedding)| {
            let proximity = other.proximity.sentence.max(other.proximity.apposition);
            embedding.dot(other_embedding).max(0.0).powi(2) * f32::from(proximity) / 255.0
        };
        let weight = get_factor(term) * f32::from(term.idf) / 16.0;
        sum += weight * others.iter().map(compare).fold(0.0, f32::max);
        total_weight += weight;
    }
    sum / total_weight
}

fn compare_facts(profile: &PageFeatures, page: &PageFeatures) -> Facts {
    let get_birth_year = |page: &PageFeatures| {
        page.claims
            .list()
            .find_map(|claim| if let Claim::BirthYear(year) = claim { Some(year) } else { None })
    };
    let date = page.statistics.year.map(|year| year as u64);
    let from_age = date.zip(page.stated_age).map(|(date, age)| date - age);
    match (get_birth_year(profile), get_birth_year(page).or(from_age), date) {
        (Some(profile), Some(document), _) if profile.abs_diff(document) > BIRTH_YEAR_TOLERANCE => {
            Facts::OtherBirthYear { profile, document }
        }
        (Some(profile), Some(_), _) => Facts::SameBirthYear(profile),
        (Some(profile), _, Some(date)) if date < profile + MIN_AGE => {
            Facts::TooEarly { profile, date }
        }
        _ if profile.claims.contradict(&page.claims) => Facts::OtherNameForm,
        _ => Facts::Unknown,
    }
}

#[cfg(test)]
mod tests {
    use namesakes_core::{Collection, Field, Page, Seed};

    use super::*;
    use crate::{CorpusStatistics, Documents};

    fn compare(profile: Page, text: &str, date: &str) -> Facts {
        let page = Page { fields: vec![(Field::YEAR, date.into())], ..Page::new("", text) };
        let seeds = vec![Seed { label: "profile".into(), pages: vec![profile] }];
        let documents =
            Documents::new(Collection { seeds, ..Collection::new("Jim Clark", vec![page]) });
        documents.get_features(&CorpusStatistics::embedded()).profiles[0].documents[0].facts
    }

    #[test]
    fn compares_a_birth_year_with_dates_ages_and_birth_years() {
        let typed =
            Page { fields: vec![(Field::BIRTH_YEAR, "1980".into())], ..Page::new("", "a welder") };
        for profile in [typed, Page::new("", "a welder, born in 1980")] {
            for (text, date, expected) in [
                ("Jim Clark, 25, welds.", "2005-03-01", Facts::SameBirthYear(1980)),
                (
                    "The 60-year-old chairman Jim Clark left.",
                    "2005",
                    Facts::OtherBirthYear { profile: 1980, document: 1945 },
                ),
                (
                    "Jim Clark (born 1936) won.",
                    "",
                    Facts::OtherBirthYear { profile: 1980, document: 1936 },
                ),
                ("Jim Clark won.", "1963", Facts::TooEarly { profile: 1980, date: 1963 }),
                ("Jim Clark, 25 minutes late, won.", "2020", Facts::Unknown),
            ] {
                assert_eq!(compare(profile.clone(), text, date), expected, "{text}");
            }
        }
    }

    #[test]
    fn notes_another_form_of_the_name() {
        assert_eq!(
            compare(Page::new("", "Jim H. Clark welds"), "Jim A. Clark won", ""),
            Facts::OtherNameForm
        );
    }
}
