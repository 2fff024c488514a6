//! What a page states of its person that another page can contradict.

use std::mem::discriminant;

use itertools::Itertools;

/// Sources often disagree on a year of birth by this much.
pub const BIRTH_YEAR_TOLERANCE: u64 = 2;

/// Each holds a hash, but for the year.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Claim {
    Suffix(u64),
    MiddleInitial(u64),
    GivenName(u64),
    BirthYear(u64),
    /// The page is one authorship of a paper that lists the name twice.
    SharedPaper(u64),
}

impl Claim {
    fn contradicts(self, other: Self) -> bool {
        match (self, other) {
            (Self::BirthYear(left), Self::BirthYear(right)) => {
                left.abs_diff(right) > BIRTH_YEAR_TOLERANCE
            }
            (Self::SharedPaper(left), Self::SharedPaper(right)) => left == right,
            _ => discriminant(&self) == discriminant(&other) && self != other,
        }
    }
}

pub struct Claims(pub Vec<Claim>);

impl Claims {
    pub fn list(&self) -> impl Iterator<Item = Claim> + Clone {
        self.0.iter().copied()
    }

    #[inline(always)]
    pub fn list_conflicts(&self, other: &Self) -> impl Iterator<Item = [Claim; 2]> {
        let pairs = self.list().cartesian_product(other.list());
        pairs.filter(|(left, right)| left.contradicts(*right)).map(Into::into)
    }

    #[inline(always)]
    pub fn contradict(&self, other: &Self) -> bool {
        (!self.0.is_empty() & !other.0.is_empty()) && self.list_conflicts(other).next().is_some()
    }
}
