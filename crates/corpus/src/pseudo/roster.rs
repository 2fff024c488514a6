//! The people of a source, and the articles that name each.

use namesakes_core::Name;

use super::topics::Index;
use crate::case::fold_by_hash;

/// The people of Table 2's Person-X. No pseudo-name has them, so no model has seen them.
pub const PERSON_X: [&str; 4] = ["Bill Clinton", "Bill Gates", "Tom Cruise", "Tiger Woods"];

/// The fold of a person, in every source. It goes by the surname alone, which keeps Joe and
/// Joseph Biden together, and their relatives with them.
pub fn fold_of(person: &str) -> usize {
    fold_by_hash(Name::parse(person).surname().unwrap_or_default())
}

/// Real namesakes mostly share it, so pronouns must not tell a pseudo-name's people apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sex {
    Male,
    Female,
}

#[derive(Clone, Debug)]
pub struct Person {
    /// In full, as the articles write it.
    pub name: String,
    /// The id that the source's links give, if it has any.
    pub id: String,
    pub sex: Sex,
    pub fold: usize,
    /// The term of every article that may speak of this person, however briefly.
    pub term: u64,
    /// The positions of the articles that give the full name.
    pub articles: Vec<usize>,
}

pub struct Roster {
    /// In order of name.
    pub people: Vec<Person>,
    /// The names in each article: of people, places and things.
    pub names: Index,
}

impl Roster {
    pub fn new(mut people: Vec<Person>, terms: Vec<Vec<u64>>) -> Self {
        people.retain(|person| !PERSON_X.contains(&person.name.as_str()));
        people.sort_by(|a, b| a.name.cmp(&b.name));
        Self { people, names: Index::new(terms) }
    }

    /// Whether the article may speak of the person.
    pub fn mentions(&self, article: usize, person: &Person) -> bool {
        self.names.has(article, person.term)
    }
}
