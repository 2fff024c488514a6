//! A record's fields as terms, each compared with fields of its kind.
//!
//! Affiliations and the first coauthors also count as words near the name, so that a record can
//! match a page that has only text.

use std::sync::LazyLock;

use itertools::Itertools;
use namesakes_core::text::{Gap, Word, word_hash, words};
use namesakes_core::{Author, Field, FieldKind, Page};

use super::authors::{AuthorList, Match};
use super::corpus_statistics::{COMMON, UNKNOWN};
use super::hashed::combine;
use super::reading::{Reader, proximity};
use super::term_counter::{Occurrence, TermCounter};
use super::terms::{Kind, Term};
use super::token::Token;
use super::year::parse_year;

/// A paper by more people than this says little about any two of them, so the rest are not read.
const MAX_COAUTHORS: usize = 60;
/// Longer lists share common names by chance, so their IDFs are lowered. Hand-set, near the mean
/// length in the development corpora.
const USUAL_AUTHOR_COUNT: usize = 8;
/// What an initial adds to a surname's IDF: about one name in twelve has a given one.
const INITIAL_IDF: u8 = 40;
/// Hand-set bounds on the IDFs of an author's names. The corpus statistics have few names, so a
/// missing one need not be as rare as an unknown word.
const MIN_NAME_IDF: u8 = 30;
const MAX_SURNAME_IDF: u8 = 110;
const MAX_GIVEN_NAME_IDF: u8 = 80;
/// A place that has only these words says that there is none.
const PLACEHOLDER_WORDS: &str = "a affiliation affiliated an applicable author available consultant \
    employed freelance freelancer given independent individual investigator n na no none not null \
    practice private provided research researcher retired scholar scientist self specified student \
    unaffiliated unknown unspecified";

pub fn add_fields(reader: &Reader, authors: &AuthorList, counter: &mut TermCounter) {
    let page = reader.page;
    let coauthors = authors.0.iter().filter(|entry| entry.name_match == Match::None);
    let mut coauthors = coauthors.take(MAX_COAUTHORS).enumerate().peekable();
    let excess =
        authors.0.len().clamp(USUAL_AUTHOR_COUNT, MAX_COAUTHORS) as f32 / USUAL_AUTHOR_COUNT as f32;
    let idf_discount = (16.0 * libm::logf(excess)) as u8;
    let mut end: usize = page.texts().iter().map(|text| text.len()).sum();
    for (field_index, (field, value)) in page.fields.iter().enumerate() {
        end += value.len();
        let read_value = || read_occurrences(reader, field.kind, value, end - value.len());
        match field.kind {
            FieldKind::Time | FieldKind::Orcid => {}
            FieldKind::Identifier => {
                let (kind, term) = (Kind::Coauthor, describe_value(field, &read_value()));
                // It is as good as several rare coauthors.
                counter.add(Term {
                    key: combine(word_hash(value), kind as u64),
                    kind,
                    idf: u8::MAX,
                    count: 3,
                    ..term
                });
            }
            FieldKind::People => {
                let Some((rank, entry)) =
                    coauthors.next_if(|(_, it)| it.field_index == field_index)
                else {
                    continue;
                };
                let text = read_value();
                add_coauthor(
                    &entry.author,
                    &text,
                    describe_value(field, &text),
                    idf_discount,
                    counter,
                );
                if rank < USUAL_AUTHOR_COUNT {
                    add_as_words(text, counter);
                }
            }
            FieldKind::Place if is_placeholder(value) => {}
            FieldKind::Place => {
                let text = read_value();
                add_place(field, &text, counter);
                add_as_words(text, counter);
            }
            FieldKind::Outlet => add_venue(field, &read_value(), counter),
        }
    }
}

/// The first year in a field of dates.
pub fn find_year(page: &Page) -> Option<f32> {
    let dates = page.fields.iter().filter(|(field, _)| *field == Field::YEAR);
    dates.flat_map(|(_, value)| words(value)).find_map(|word| parse_year(word.text)).map(f32::from)
}

fn is_placeholder(value: &str) -> bool {
    static HASHES: LazyLock<Vec<u64>> =
        LazyLock::new(|| PLACEHOLDER_WORDS.split(' ').map(word_hash).collect());
    words(value).all(|word| HASHES.contains(&word.hash))
}

fn read_occurrences(
    reader: &Reader,
    kind: FieldKind,
    value: &str,
    offset: usize,
) -> Vec<Occurrence> {
    // As far from the name as such words are on a page about the person.
    let proximity = match kind {
        FieldKind::Place => proximity(3, 3),
        FieldKind::People => proximity(6, u32::MAX),
        _ => proximity(20, u32::MAX),
    };
    let to_token = |word: Word| Token::new(&Word { start: offset + word.start, ..word });
    words(value).map(|word| reader.occurrence(&to_token(word), None, proximity)).collect()
}

/// The field's own term is the keyword, so these are hidden.
fn add_as_words(text: Vec<Occurrence>, counter: &mut TermCounter) {
    counter.add_text(
        &text.into_iter().map(|word| Occurrence { is_readable: false, ..word }).collect_vec(),
    );
}

/// A term that shows `words` as a value of `field`.
fn describe_value(field: &Field, words: &[Occurrence]) -> Term {
    let (Some(first), Some(last)) = (words.first(), words.last()) else { return Term::default() };
    let length = u8::try_from(last.token.span().end - first.token.span().start);
    Term {
        start: first.token.start,
        length: length.unwrap_or_default(),
        words: words.len().min(4) as u8,
        is_readable: length.is_ok(),
        count: 1,
        proper: 1,
        proximity: first.proximity,
        field: Field::ALL.iter().position(|known| known == field).map(|index| index as u8),
        ..Term::default()
    }
}

/// Adds one term for the surname with the initial, and a rarer one for the name in full.
fn add_coauthor(
    author: &Author,
    text: &[Occurrence],
    term: Term,
    idf_discount: u8,
    counter: &mut TermCounter,
) {
    let get_idf = |hash: u64| {
        // A word of the block's name has the IDF 0 in text, and is a common name here.
        let word = text.iter().find(|word| word.token.hash == hash);
        word.map_or(UNKNOWN, |word| word.entry.idf.max(MIN_NAME_IDF))
    };
    let surname_idf = get_idf(author.surname_hash()).min(MAX_SURNAME_IDF);
    let idf = surname_idf + INITIAL_IDF - idf_discount;
    counter.add(Term { key: author.key(), kind: Kind::CoauthorInitial, idf, ..term });
    if let Some((key, given)) = author.full_key().zip(author.given_hash()) {
        let idf =
            surname_idf + get_idf(given).clamp(INITIAL_IDF, MAX_GIVEN_NAME_IDF) - idf_discount;
        counter.add(Term { key, kind: Kind::Coauthor, idf, is_readable: false, ..term });
    }
}

/// A venue is one term: the names of one field's venues share most of their words, and differ by year.
fn add_venue(field: &Field, text: &[Occurrence], counter: &mut TermCounter) {
    let informative = text.iter().filter(|word| word.entry.idf > COMMON);
    if let Some(key) = informative.map(|word| word.entry.key).reduce(combine) {
        let kind = Kind::Venue;
        counter.add(Term {
            key: combine(key, kind as u64),
            kind,
            idf: UNKNOWN,
            ..describe_value(field, text)
        });
    }
}

/// Adds a term for each word, and one for each segment between commas, such as a department or a town.
fn add_place(field: &Field, text: &[Occurrence], counter: &mut TermCounter) {
    let kind = Kind::Place;
    for segment in text.chunk_by(|_, next| next.token.gap <= Gap::Space) {
        let informative = || segment.iter().filter(|word| word.entry.idf > COMMON);
        let term = Term { kind, ..describe_value(field, segment) };
        for word in informative() {
            let (key, idf) = (combine(word.entry.key, kind as u64), word.entry.idf);
            counter.add(Term { key, idf, is_readable: false, ..term });
        }
        if let Some(idf) = informative().map(|word| word.entry.idf).max() {
            let key = segment.iter().map(|word| word.entry.key).fold(kind as u64, combine);
            counter.add(Term { key, idf, ..term });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::features::KindSet;
    use crate::linkage::pair::Pair;
    use crate::testing::extract_block;

    /// The dot product over `kinds` of two records, whose values are separated by semicolons.
    fn compute_dot(field: Field, kinds: &[Kind], cells: [&str; 2]) -> f32 {
        let make_record = |cell: &str| Page {
            fields: cell.split(';').map(|value| (field, value.into())).collect(),
            ..Page::default()
        };
        extract_block(&cells.map(make_record)).map_overlaps(
            &Pair::list_all(2),
            KindSet::ALL,
            |_, overlaps| kinds.iter().map(|&kind| overlaps[kind as usize].dots[0]).sum(),
        )[0]
    }

    fn compare_authors(left: &str, right: &str) -> f32 {
        compute_dot(Field::COAUTHORS, &[Kind::Coauthor, Kind::CoauthorInitial], [left, right])
    }

    #[test]
    fn weights_coauthors_by_rarity_and_completeness() {
        let by_initial = compare_authors("Zoë Quarnberg", "QUARNBERG, Z.");
        assert!(compare_authors("Zoë Quarnberg", "Quarnberg, Zoe") > by_initial);
        assert!(by_initial > compare_authors("John Smith", "Smith, J."));
        assert_eq!(compare_authors("Zoe Quarnberg", "Al Quarnberg"), 0.0);
        assert_eq!(compare_authors("Jim Clark", "Jim Clark"), 0.0);
    }

    #[test]
    fn discounts_a_coauthor_in_a_long_list() {
        let long_list = format!("Wang X{}", ";Ada Brill".repeat(50));
        assert!(compare_authors(&long_list, "Wang X") < 0.6 * compare_authors("Wang X", "Wang X"));
    }

    #[test]
    fn reads_the_fields_after_a_long_author_list() {
        let authors = (0..2 * MAX_COAUTHORS).map(|_| (Field::COAUTHORS, "Ada Brill".into()));
        let fields = authors.chain([(Field::VENUE, "Hives".into())]).collect();
        let block = extract_block(&[Page { fields, ..Page::default() }]);
        assert!(block.pages.raw[0].vectors.get_size(Kind::Venue) > 0);
    }

    #[test]
    fn matches_places_in_part_and_ignores_placeholders() {
        let compare = |left, right| {
            compute_dot(Field::AFFILIATION, &[Kind::Place, Kind::Word], [left, right])
        };
        assert!(compare("Dept. of Botany, Tarnby College", "Tarnby") > 0.0);
        assert_eq!(compare("Tarnby", "Oslo"), 0.0);
        for placeholder in ["Independent Scholar", "N/A", "self-employed", "No affiliation"] {
            assert_eq!(compare(placeholder, placeholder), 0.0, "{placeholder}");
        }
    }

    #[test]
    fn finds_the_year_in_any_date() {
        let make_page =
            |date: &str| Page { fields: vec![(Field::YEAR, date.into())], ..Page::default() };
        let years = ["04/03/1936", "1936-03-04", "spring"].map(|date| find_year(&make_page(date)));
        assert_eq!(years, [Some(1936.0), Some(1936.0), None]);
    }
}
