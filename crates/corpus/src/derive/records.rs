//! Steps for records of publications.

use itertools::Itertools;
use namesakes_core::{Field, Name, Page, Random};

use super::select::{Chosen, pooled};
use crate::Case;

/// Initials and surnames of which libraries have many bearers, with the given names behind each.
const INITIALS: [(&str, [&str; 8]); 4] = [
    ("J", ["Jian", "Jun", "Julia", "James", "Jae Ho", "Jing", "Jorge", "Ji Young"]),
    ("S", ["Sanjay", "Susan", "Shu", "Stefan", "Sang Min", "Sara", "Satoshi", "Simon"]),
    ("M", ["Ming", "Maria", "Michael", "Min Soo", "Manoj", "Monica", "Masaki", "Mark"]),
    ("A", ["Anil", "Anna", "Andrew", "Ai Ling", "Akira", "Ahmed", "Alice", "Antonio"]),
];
const SURNAMES: [&str; 8] = ["Lee", "Kumar", "Chen", "Miller", "Suzuki", "Garcia", "Kim", "Jones"];
/// The share of PubMed-like records that give the author's initial alone, as old ones do.
const INITIAL_ONLY: f64 = 0.25;
/// The chance that a table lacks a field, and that a record does in a table that has it.
const GAP: f64 = 0.3;

/// The records of three or more names, but no more than an initial has given names for.
pub fn choose<'a>(mut members: Vec<&'a Case>, random: &mut Random) -> Chosen<'a> {
    members.truncate(random.within(3..=INITIALS[0].1.len()));
    let pages = |case: &'a Case| (0..case.collection.pages.len()).map(move |page| (case, page));
    members.into_iter().flat_map(pages).collect()
}

/// As in a citation index: every author is an initial and a surname, and there is no affiliation.
pub fn as_initials(chosen: Chosen, number: usize, random: &mut Random) -> Case {
    let (initial, _, surname) = alias(number);
    let name = format!("{initial} {surname}");
    let has_years = random.below(2) == 0;
    pooled(chosen, &name, |case, page| {
        let mut page = with_own_name(page, case, &name);
        page.fields.retain(|(field, _)| {
            *field != Field::AFFILIATION && (has_years || *field != Field::YEAR)
        });
        for (_, author) in page.fields.iter_mut().filter(|(field, _)| *field == Field::COAUTHORS) {
            *author = abbreviate(author);
        }
        Page { snippet: String::new(), text: String::new(), ..page }
    })
}

/// As in PubMed: the name is an initial and a surname, but most records spell the given name out.
pub fn with_given_names(chosen: Chosen, number: usize, random: &mut Random) -> Case {
    let (initial, givens, surname) = alias(number);
    let members = chosen.iter().map(|(case, _)| &case.collection.name).unique().collect_vec();
    pooled(chosen, &format!("{initial} {surname}"), |case, page| {
        let member = members.iter().position(|&name| *name == case.collection.name).unwrap_or(0);
        let given = if random.fraction() < INITIAL_ONLY { initial } else { givens[member] };
        with_own_name(page, case, &format!("{given} {surname}"))
    })
}

/// Takes some fields from the whole name, and the others from some of its records.
pub fn with_gaps(mut case: Case, random: &mut Random) -> Case {
    let mut draw = || Field::SCORED.iter().filter(|_| random.fraction() < GAP).collect_vec();
    let absent = draw();
    for page in &mut case.collection.pages {
        let missing = draw();
        page.fields.retain(|(field, _)| !absent.contains(&field) && !missing.contains(&field));
    }
    case
}

fn alias(number: usize) -> (&'static str, [&'static str; 8], &'static str) {
    let (initial, givens) = INITIALS[number % INITIALS.len()];
    (initial, givens, SURNAMES[number / INITIALS.len() % SURNAMES.len()])
}

/// The record with `name` in place of its author's, who is added if the list lacks them.
fn with_own_name(page: &Page, case: &Case, name: &str) -> Page {
    let own = Name::parse(&abbreviate(&case.collection.name));
    let is_own = |(field, author): &&mut (Field, String)| {
        *field == Field::COAUTHORS && Name::parse(&abbreviate(author)) == own
    };
    let mut page = page.clone();
    match page.fields.iter_mut().find(is_own) {
        Some((_, author)) => *author = name.into(),
        None => page.fields.insert(0, (Field::COAUTHORS, name.into())),
    }
    page
}

fn abbreviate(author: &str) -> String {
    match author.rsplit_once(' ') {
        Some((given, surname)) => format!("{:.1} {surname}", given.to_uppercase()),
        None => author.into(),
    }
}
