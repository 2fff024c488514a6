//! Extracts each page's features. None of them depends on how many other pages have a term.

use std::ops::Range;

use itertools::Itertools;
use namesakes_core::text::{NameMatcher, compute_skeleton, word_hash};
use namesakes_core::{Name, Page, stable_hash};
use rayon::prelude::*;

use super::authors::{AuthorList, Match};
use super::claims::{Claim, Claims};
use super::embedding::{Embedding, Embeddings};
use super::hashed::combine;
use super::page_statistics::PageStatistics;
use super::reading::Reader;
use super::term_counter::{Occurrence, TermCounter};
use super::terms::{Kind, Term, keep_best};
use super::text::{Text, is_record, slice};
use super::token::{Role, Token};
use super::vocabulary::{Language, Lexicon, Vocabulary};
use super::{boilerplate, excerpt, fields, urls};

/// A longer page keeps its most salient terms, which bounds its memory.
const MAX_TERMS: usize = 2500;
/// A proper noun sounds like its first consonants, since later ones may be an inflection. Hand-set.
const SOUND_LENGTHS: Range<usize> = 3..6;
/// What each of those consonants adds to the IDF of a sound: about one word in five has a given one.
const CONSONANT_IDF: u8 = 26;
/// So many bytes of each part tell one page from another.
const HASHED_PREFIX: usize = 200;

/// What one page says, in a form that can be compared with any other page of its name.
pub struct PageFeatures {
    pub(crate) statistics: PageStatistics,
    pub(crate) claims: Claims,
    pub(crate) stated_age: Option<u64>,
    /// The sums of its words' embeddings.
    pub embeddings: Embeddings,
    /// Only in a block that has profiles: the words near the name, each with its unit embedding.
    pub near_words: Vec<(Term, Embedding)>,
    /// No two have the same key.
    pub terms: Vec<Term>,
    /// The passage to show, in the concatenation of the page's parts.
    pub(crate) excerpt: Range<usize>,
    /// Orders the pages at random, in a way that another page does not disturb.
    pub(crate) hash: u64,
}

impl PageFeatures {
    /// Overrides the language that was detected.
    pub fn set_language(&mut self, language: Language) {
        self.statistics.language = language;
    }
}

/// The pages are read together only to find their boilerplate, their languages, and whether their
/// author lists include the name. Those after the first `result_count` are profiles.
pub fn extract_pages(
    pages: &[&Page],
    result_count: usize,
    name: &Name,
    matcher: &NameMatcher,
    lexicon: Lexicon,
) -> Vec<PageFeatures> {
    let read_page = |page: &&Page| (Text::new(page, matcher), AuthorList::new(page, name, matcher));
    let (mut texts, mut authors): (Vec<_>, Vec<_>) = pages.par_iter().map(read_page).unzip();
    boilerplate::remove(&mut texts[..result_count]);
    if authors.iter().all(|list| list.get_best_match() != Match::Exact) {
        authors.iter_mut().for_each(AuthorList::discard_surname_matches);
    }
    let vocabulary = &Vocabulary::new(&texts, lexicon);
    let is_multilingual = lexicon.is_multilingual || !vocabulary.languages.iter().all_equal();
    let extract = |(index, text, mut authors, &language): (usize, Text, AuthorList, _)| {
        let (page, is_profile) = (pages[index], index >= result_count);
        // One reporter writes about many people, so a byline is no link between them.
        let is_named =
            |token: &Token| token.role == Role::FullName && token.span().start >= page.title.len();
        let has_byline =
            text.tokens.iter().any(is_named) && authors.get_best_match() > Match::Variant;
        if has_byline {
            authors.0.clear();
        }
        let reader = Reader { page, language, has_byline, is_profile, name: matcher, vocabulary };
        extract_page(&reader, text, &authors, name, is_multilingual, pages.len() > result_count)
    };
    (0..pages.len(), texts, authors, &vocabulary.languages).into_par_iter().map(extract).collect()
}

fn extract_page(
    reader: &Reader,
    text: Text,
    authors: &AuthorList,
    name: &Name,
    is_multilingual: bool,
    has_profiles: bool,
) -> PageFeatures {
    let (Text { tokens, skipped, mut name_forms }, page) = (text, reader.page);
    let occurrences = reader.occurrences(&tokens);
    let title_length = find_abstract(reader, &tokens);
    let mut counter = TermCounter::new(tokens.len(), reader.vocabulary.lexicon.corpus);
    counter.add_text(&occurrences[..title_length.unwrap_or(tokens.len())]);
    fields::add_fields(reader, authors, &mut counter);
    urls::add_urls(reader, &mut counter);
    if is_multilingual {
        add_sounds(page, &mut counter);
    }
    if reader.is_profile {
        name_forms.add_profile_birth_year(page);
    }
    name_forms.add_author_forms(authors, name);
    name_forms.add_terms(reader.name, &mut counter);
    let near_words = if has_profiles { counter.embed_near_words() } else { Vec::new() };
    let (embeddings, mut terms) = (counter.embed_terms(), counter.terms);
    if title_length.is_some() {
        terms.extend(count_abstract(reader, &occurrences));
    }
    keep_best(&mut terms, MAX_TERMS, Term::salience);
    let claims =
        name_forms.list_claims().chain(authors.hash_shared_paper(page).map(Claim::SharedPaper));
    let prefixes = page.texts().into_iter().flat_map(|text| text.bytes().take(HASHED_PREFIX));
    PageFeatures {
        statistics: PageStatistics::new(
            reader,
            &occurrences[..title_length.unwrap_or(tokens.len())],
            skipped * usize::from(title_length.is_none()),
        ),
        claims: Claims(claims.collect()),
        stated_age: name_forms.ages.iter().copied().exactly_one().ok(),
        embeddings,
        near_words,
        // A copy has no spare capacity.
        terms: terms[..].into(),
        excerpt: excerpt::choose(page, &tokens),
        hash: stable_hash(prefixes.chain(page.url.bytes())),
    }
}

/// The index of the first token after the title, if the page is a publication with an abstract: a
/// record that does not mention the name. An abstract says what a whole field shares, so it is
/// compared apart, and adding one leaves every other feature as it was.
fn find_abstract(reader: &Reader, tokens: &[Token]) -> Option<usize> {
    let start = tokens.partition_point(|token| token.span().start < reader.page.title.len());
    let is_publication = is_record(reader.page, reader.has_byline)
        && tokens.iter().all(|token| token.role != Role::FullName);
    (is_publication && !reader.is_profile && (1..tokens.len()).contains(&start)).then_some(start)
}

fn count_abstract(reader: &Reader, occurrences: &[Occurrence]) -> impl Iterator<Item = Term> {
    let mut counter = TermCounter::new(occurrences.len(), reader.vocabulary.lexicon.corpus);
    counter.add_text(occurrences);
    let kind = Kind::Abstract;
    counter.terms.into_iter().map(move |term| Term {
        key: combine(term.key, kind as u64),
        kind,
        ..term
    })
}

/// Adds the consonant skeleton of each proper noun, which other languages and scripts mostly share.
fn add_sounds(page: &Page, counter: &mut TermCounter) {
    let proper_nouns =
        counter.terms.iter().filter(|term| term.kind == Kind::Word && term.is_proper());
    for term in proper_nouns.copied().collect_vec() {
        let start = term.start as usize;
        let mut skeleton = compute_skeleton(slice(page, start..start + usize::from(term.length)));
        skeleton.truncate(SOUND_LENGTHS.end - 1);
        if SOUND_LENGTHS.contains(&skeleton.len()) {
            let (kind, idf) = (Kind::Sound, term.idf.min(CONSONANT_IDF * skeleton.len() as u8));
            let key = combine(word_hash(&skeleton), kind as u64);
            counter.add(Term { key, kind, idf, is_readable: false, ..term });
        }
    }
}

#[cfg(test)]
mod tests {
    use namesakes_core::Field;

    use super::*;
    use crate::features::KindSet;
    use crate::linkage::pair::Pair;
    use crate::testing::{extract_block, pages};

    fn count_shared_terms(pages: &[Page], kinds: [Kind; 2]) -> [usize; 2] {
        let count = |_, overlaps: &crate::features::Overlaps| {
            kinds.map(|kind| overlaps[kind as usize].count)
        };
        extract_block(pages).map_overlaps(&Pair::list_all(2), KindSet::ALL, count)[0]
    }

    #[test]
    fn compares_abstracts_apart_from_titles() {
        let records = ["Parsing", "Tagging"].map(|title| Page {
            title: title.into(),
            fields: vec![(Field::COAUTHORS, "Jim Clark".into())],
            ..Page::new("", "transformers")
        });
        assert_eq!(count_shared_terms(&records, [Kind::Word, Kind::Abstract]), [0, 1]);
    }

    #[test]
    fn matches_proper_nouns_across_scripts_by_sound() {
        let pages = pages([
            "Jim Clark has been in Warsaw for years, and he is one of the best at Zeltweg.",
            "Как и в прошлом году, он был на трассе в Зельтвеге, но не так уж и долго.",
        ]);
        assert_eq!(count_shared_terms(&pages, [Kind::Word, Kind::Sound]), [0, 1]);
    }
}
