//! Assigns each authorship to one block, within which the model compares all spellings.
//!
//! A block is a first name and a surname. A spelling that fits other blocks too, such as
//! "J. Smith", does not join them into one: each of its rows moves to the one that has its
//! coauthors, affiliation or ORCID. So blocks stay small, and John is never chained to Jane.

use std::collections::BTreeMap;

use itertools::Itertools;
use namesakes_core::stable_hash;
use rustc_hash::FxHashMap;

use super::name_form::NameForm;
use super::prior::{NameStatistics, apply_prior};
use super::rows::{MAX_COAUTHORS, Row, Spelling};

/// A row moves to a block that has at least this fraction of the occurrences of its features,
/// summed over them. Hand-set: a frequent coauthor name, such as Y. Wang, stays below it.
const MIN_AFFINITY: f64 = 0.05;
/// A row that has moved attracts others, for this many passes.
const MAX_PASSES: usize = 3;

/// The surname and the first name.
type BlockKey<'a> = (&'a str, &'a str);

#[derive(Clone, Copy)]
pub struct Member<'a> {
    pub row: usize,
    /// The reading under which the row is in its block.
    pub form: &'a NameForm,
}

pub struct Block<'a> {
    pub name: &'a str,
    pub members: Vec<Member<'a>>,
    /// The median of the members' expected numbers of namesakes.
    pub namesake_count: f64,
}

pub fn build_blocks<'a>(rows: &[Row], spellings: &'a [Spelling]) -> Vec<Block<'a>> {
    let mut blocker = Blocker::new(rows, spellings);
    // Full names move first, so that initials follow them, and the rarer spelling joins the other.
    let get_order = |it: &&Spelling| (it.readings[0].is_abbreviated(), it.rows.len());
    for spelling in spellings.iter().sorted_by_key(get_order) {
        blocker.move_rows(spelling);
    }
    let Blocker { blocks, statistics, .. } = blocker;
    let build_block = |(key, members): (BlockKey, Vec<Member<'a>>)| {
        let forms = members.iter().map(|member| member.form);
        let counts = forms.clone().map(|form| statistics.estimate_namesakes(form));
        let namesake_count = counts.sorted_by(f64::total_cmp).nth(members.len() / 2)?;
        let name = &forms.min_by_key(|&form| (form.first != key.1, &form.block_name))?.block_name;
        Some(Block { name, members, namesake_count })
    };
    blocks.into_iter().filter_map(build_block).collect()
}

struct Blocker<'a, 'b> {
    rows: &'b [Row<'b>],
    statistics: NameStatistics<'a>,
    /// For each [`NameForm::join_letters`], the form with the shortest surname and fewest words.
    canonical_forms: FxHashMap<String, &'a NameForm>,
    blocks: BTreeMap<BlockKey<'a>, Vec<Member<'a>>>,
    /// For each paper, the keys of its first authors.
    author_keys: Vec<Vec<u64>>,
    feature_counts: FxHashMap<u64, usize>,
}

impl<'a, 'b> Blocker<'a, 'b> {
    fn new(rows: &'b [Row<'b>], spellings: &'a [Spelling]) -> Self {
        let mut canonical_forms = FxHashMap::default();
        let forms = spellings.iter().map(|spelling| &spelling.readings[0]);
        let get_order = |form: &&NameForm| (form.surname.len(), form.given_words.len());
        for form in forms.filter(|it| !it.is_abbreviated()).sorted_by_key(get_order) {
            canonical_forms.entry(form.join_letters()).or_insert(form);
        }
        let mut author_keys = vec![Vec::new(); rows.last().map_or(0, |row| row.paper_index + 1)];
        let mut feature_counts = FxHashMap::default();
        let keys = spellings.iter().flat_map(|it| it.rows.iter().map(|&row| (row, it.key)));
        for (row, key) in keys.sorted_unstable() {
            let paper_keys = &mut author_keys[rows[row].paper_index];
            paper_keys.extend((paper_keys.len() < MAX_COAUTHORS).then_some(key));
            for feature in hash_details(&rows[row]).chain([key]) {
                *feature_counts.entry(feature).or_default() += 1;
            }
        }
        let (statistics, blocks) = (NameStatistics::new(spellings), BTreeMap::new());
        let mut blocker =
            Self { rows, statistics, canonical_forms, blocks, author_keys, feature_counts };
        for Spelling { readings, rows, .. } in spellings {
            let members = rows.iter().map(|&row| Member { row, form: &readings[0] });
            blocker.blocks.entry(blocker.get_key(&readings[0])).or_default().extend(members);
        }
        blocker
    }

    fn get_key(&self, form: &'a NameForm) -> BlockKey<'a> {
        let canonical = self.canonical_forms.get(&form.join_letters());
        let form = canonical.filter(|_| !form.is_abbreviated()).unwrap_or(&form);
        (&form.surname, &form.first)
    }

    /// The other blocks that `spelling` fits, each with the reading that fits it.
    fn list_candidates(&self, spelling: &'a Spelling) -> Vec<(BlockKey<'a>, &'a NameForm)> {
        let home = self.get_key(&spelling.readings[0]);
        let mut candidates = Vec::new();
        for form in &spelling.readings {
            let key = self.get_key(form);
            let is_match = |other: &BlockKey| {
                *other == key
                    || (form.is_abbreviated() && other.0 == key.0 && other.1.starts_with(key.1))
            };
            let blocks = self.blocks.range(key..).take_while(|(other, _)| is_match(other));
            let blocks = blocks.filter(|&(&other, members)| {
                other != home && members.iter().any(|member| !member.form.contradicts(form))
            });
            candidates.extend(blocks.map(|(&other, _)| (other, form)));
        }
        candidates
    }

    fn move_rows(&mut self, spelling: &'a Spelling) {
        let (candidates, primary) = (self.list_candidates(spelling), &spelling.readings[0]);
        if candidates.is_empty() {
            return;
        }
        let is_rare = |form| apply_prior(0.0, self.statistics.estimate_namesakes(form)) > 0.5;
        let is_unambiguous = matches!(candidates[..], [(_, form)]
            if (form == primary && form.is_abbreviated()) || (is_rare(form) && is_rare(primary)));
        let home = self.get_key(primary);
        let mut remaining = spelling.rows.clone();
        for _ in 0..MAX_PASSES {
            let targets = match is_unambiguous {
                true => vec![Some(0); remaining.len()],
                false => self.select_candidates(&remaining, spelling.key, &candidates),
            };
            if targets.iter().all(Option::is_none) {
                break;
            }
            for (row, target) in std::mem::take(&mut remaining).into_iter().zip(targets) {
                match target.map(|index| candidates[index]) {
                    Some((key, form)) => {
                        self.blocks.entry(key).or_default().push(Member { row, form })
                    }
                    None => remaining.push(row),
                }
            }
        }
        self.blocks.entry(home).or_default().retain(|member| {
            spelling.rows.binary_search(&member.row).is_err()
                || remaining.binary_search(&member.row).is_ok()
        });
    }

    /// For each of `rows`, the index of the candidate with the highest affinity, if that suffices.
    fn select_candidates(
        &self,
        rows: &[usize],
        own_key: u64,
        candidates: &[(BlockKey<'a>, &NameForm)],
    ) -> Vec<Option<usize>> {
        let list_features = |row: usize| {
            let keys = self.author_keys[self.rows[row].paper_index].iter().copied();
            keys.filter(move |&key| key != own_key).chain(hash_details(&self.rows[row]))
        };
        let mut occurrences = FxHashMap::<u64, BTreeMap<usize, usize>>::default();
        for (index, (key, _)) in candidates.iter().enumerate() {
            for feature in self.blocks[key].iter().flat_map(|member| list_features(member.row)) {
                *occurrences.entry(feature).or_default().entry(index).or_default() += 1;
            }
        }
        let select_candidate = |&row: &usize| {
            let mut affinities = BTreeMap::<usize, f64>::new();
            for feature in list_features(row) {
                for (&index, &count) in occurrences.get(&feature).into_iter().flatten() {
                    *affinities.entry(index).or_default() +=
                        count as f64 / self.feature_counts[&feature] as f64;
                }
            }
            let best = affinities.into_iter().max_by(|left, right| left.1.total_cmp(&right.1));
            best.filter(|&(_, affinity)| affinity >= MIN_AFFINITY).map(|(index, _)| index)
        };
        rows.iter().map(select_candidate).collect()
    }
}

fn hash_details(row: &Row) -> impl Iterator<Item = u64> {
    let details = row.author.affiliations.iter().chain(&row.author.orcid);
    details.map(|detail| stable_hash(detail.bytes()))
}
