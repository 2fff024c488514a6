//! Selects the blocks of a corpus from a source of real namesakes.

use std::collections::BTreeMap;

use itertools::Itertools;
use namesakes_core::{Collection, Name, Page, Random};
use serde::Deserialize;

use crate::case::{Case, hash_folds};

/// One name in this many is in the blind split.
const BLIND_DIVISOR: usize = 3;
/// Defines the blind split, so it must never change.
const BLIND_RANDOM_SEED: u64 = 3;
/// Defines the sample of blocks that have one person.
const SAMPLE_RANDOM_SEED: u64 = 1;

/// The rows of one name, before they are converted to pages.
pub struct Block<Row> {
    pub name: String,
    /// Each row with its gold label.
    pub rows: Vec<(Row, String)>,
    /// One line for each gold label, if the source describes its people.
    pub descriptions: BTreeMap<String, String>,
}

/// Which blocks a corpus has. The corpus's role selects the split.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Selection {
    /// Inclusive bounds on the row count of a block of several people.
    #[serde(default)]
    min_rows: usize,
    max_rows: Option<usize>,
    /// A sample of the blocks of one person to add.
    unambiguous: Option<Sample>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Sample {
    names: usize,
    min_rows: usize,
    max_rows: usize,
}

impl Selection {
    /// The selected blocks of the blind or the development split, sorted by name.
    pub fn build_cases<Row>(
        &self,
        mut blocks: Vec<Block<Row>>,
        is_blind: bool,
        to_page: impl Fn(&Row) -> Page,
    ) -> Vec<Case> {
        blocks.retain(|block| is_blind_name(&block.name) == is_blind);
        let (mut unambiguous, mut selected): (Vec<_>, Vec<_>) = (blocks.into_iter())
            .partition(|block| block.rows.iter().map(|(_, person)| person).all_equal());
        let bounds = self.min_rows..=self.max_rows.unwrap_or(usize::MAX);
        selected.retain(|block| bounds.contains(&block.rows.len()));
        if let Some(Sample { names, min_rows, max_rows }) = self.unambiguous {
            unambiguous.retain(|block| (min_rows..=max_rows).contains(&block.rows.len()));
            Random::new(SAMPLE_RANDOM_SEED).shuffle(&mut unambiguous);
            selected.extend(unambiguous.into_iter().take(names));
        }
        let build_case = |Block { name, rows, descriptions }: Block<Row>| {
            let pages = rows.iter().map(|(row, _)| to_page(row)).collect();
            let labels = rows.iter().map(|(_, person)| person).enumerate().collect_vec();
            Case { descriptions, ..Case::new(Collection::new(name, pages), &labels) }
        };
        let mut cases = selected.into_iter().map(build_case).collect_vec();
        hash_folds(&mut cases);
        cases
    }
}

/// Whether `name` is in the blind split of `acl-anthology` or `frus`. Letter case, accents, hyphens
/// and spaces do not affect the result.
pub fn is_blind_name(name: &str) -> bool {
    let letters = Name::parse(name).words().concat();
    Random::for_label(BLIND_RANDOM_SEED, &letters).below(BLIND_DIVISOR) == 0
}

#[cfg(test)]
mod tests {
    use super::*;

    /// 600 blocks of 1 to 20 rows. The first 300 have one person.
    fn select_blocks(selection: &str, is_blind: bool) -> Vec<Case> {
        let build_block = |index: usize| Block {
            name: format!("Wei Surname{index}"),
            rows: (0..=index % 20).map(|row| ((), (row * (index / 300)).to_string())).collect(),
            descriptions: BTreeMap::new(),
        };
        let selection: Selection = toml::from_str(selection).unwrap();
        selection.build_cases((0..600).map(build_block).collect(), is_blind, |()| Page::default())
    }

    #[test]
    fn splits_are_disjoint_and_a_third_is_blind() {
        let [development, blind] = [false, true].map(|it| select_blocks("min_rows = 10", it));
        let names = development.iter().chain(&blind).map(|case| &case.collection.name);
        assert_eq!(names.unique().count(), 165);
        assert_eq!(development.len() + blind.len(), 165);
        assert!((40..70).contains(&blind.len()));
    }

    #[test]
    fn samples_unambiguous_blocks_within_their_own_bounds() {
        let selection = "max_rows = 9\nunambiguous = { names = 7, min_rows = 12, max_rows = 13 }";
        let (sampled, shared): (Vec<_>, Vec<_>) =
            select_blocks(selection, false).into_iter().partition(|case| case.people.len() == 1);
        assert_eq!(sampled.len(), 7);
        assert!(sampled.iter().all(|case| matches!(case.collection.pages.len(), 12 | 13)));
        assert_eq!(shared.iter().map(|case| case.collection.pages.len()).max(), Some(9));
    }

    #[test]
    fn spellings_of_a_name_share_a_split() {
        for index in 0..20 {
            let spellings = ["Seong-ho Lé", "SEONGHO LE", "Seong Ho Le"];
            assert!(spellings.iter().map(|it| is_blind_name(&format!("{it}{index}"))).all_equal());
        }
    }
}
