//! Invented names.

use namesakes_core::Random;

use super::roster::Sex;
use super::vocabulary::{Characters, Lists};

/// The name behind which people are hidden.
pub struct Alias {
    pub given: String,
    pub surname: String,
}

impl Alias {
    /// The surname depends on `number` alone, and differs for each number below the product of
    /// the lengths of the two lists of syllables.
    pub fn new(lists: &Lists, number: usize, sex: Sex, random: &mut Random) -> Self {
        let givens = if sex == Sex::Male { &lists.alias_men } else { &lists.alias_women };
        let (starts, ends) = (&lists.alias_starts, &lists.alias_ends);
        let (start, end) = (number % starts.len(), number / starts.len() % ends.len());
        Self {
            given: givens[random.below(givens.len())].clone(),
            surname: format!("{}{}", starts[start], ends[end]),
        }
    }

    /// The surname differs for each number below the length of the list.
    pub fn chinese(lists: &Characters, number: usize, sex: Sex, random: &mut Random) -> Self {
        let givens = if sex == Sex::Male { &lists.alias_men } else { &lists.alias_women };
        Self {
            given: givens[random.below(givens.len())].clone(),
            surname: lists.alias_surnames.trim().chars().cycle().skip(number).take(1).collect(),
        }
    }
}
