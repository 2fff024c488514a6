//! A method's result for the documents of one block.

use crate::linkage::merge::Merge;
use crate::linkage::pair::PairScores;
use crate::methods::learned::LearnedFit;
use crate::methods::seeded::SeedCounts;
#[cfg(feature = "term-entity")]
use crate::methods::term_entity::TermEntityFit;

pub struct Fit {
    pub merges: Vec<Merge>,
    pub details: Details,
}

/// What a method keeps beside its merges.
pub enum Details {
    None,
    Learned(LearnedFit),
    Scored(PairScores),
    #[cfg(feature = "term-entity")]
    TermEntity(TermEntityFit),
    Seeded(SeedCounts),
    /// Every cut also has one cluster of all documents.
    Combined,
}

impl Fit {
    pub fn new<T>((merges, details): (Vec<Merge>, T), wrap: fn(T) -> Details) -> Self {
        Self { merges, details: wrap(details) }
    }

    pub fn from_merges(merges: Vec<Merge>) -> Self {
        Self { merges, details: Details::None }
    }

    /// `None` for a method that cannot relink under labels.
    pub fn get_scores(&self) -> Option<&PairScores> {
        match &self.details {
            Details::Learned(fit) => Some(&fit.graph.scores),
            Details::Scored(scores) => Some(scores),
            #[cfg(feature = "term-entity")]
            Details::TermEntity(_) => None,
            Details::None | Details::Seeded(_) | Details::Combined => None,
        }
    }
}
