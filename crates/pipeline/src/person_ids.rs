//! Person ids that are unique in an output, and that an update carries over.

use std::cmp::Reverse;
use std::fmt;
use std::sync::Mutex;

use itertools::{Either, Itertools};
use namesakes_core::{Author, Name, stable_hash};
use namesakes_input::{Given, parse_rank, read_previous_rows};
use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::output::Cell;

/// What identifies a row across runs.
pub(crate) struct RowKey {
    /// Unique in an output.
    exact: u64,
    /// Tried first, as it survives changes to the row's other cells.
    stable: Option<u64>,
    /// Rows with one scope are always assigned their ids together.
    scope: u64,
}

impl RowKey {
    /// The surname is in the key, so that an id does not pass to another author who takes the
    /// position in a corrected list.
    pub fn from_authorship(paper_id: &str, position: usize, name: &str) -> Self {
        let surname = Author::parse(name).map_or(0, |author| author.surname_hash());
        let key = hash_cells([&paper_id.to_lowercase(), &format!("{position} {surname}")]);
        Self { exact: hash_cells([paper_id, &position.to_string()]), stable: Some(key), scope: 0 }
    }

    /// Without an id of its own, a page has its rank or row number, which other rows can shift.
    pub fn from_page(name: &Name, [id, title, url]: [&str; 3], has_own_id: bool) -> Self {
        let name = name.words().join(" ");
        let stable = match has_own_id {
            true => Some(hash_cells([&name, id])),
            false => {
                (!title.is_empty() || !url.is_empty()).then(|| hash_cells([&name, title, url]))
            }
        };
        Self { exact: hash_cells([&name, id, title, url]), stable, scope: hash_cells([&name]) }
    }
}

/// Ignores whitespace and control codes, which do not all survive in a table.
pub(crate) fn hash_cells<const N: usize>(cells: [&str; N]) -> u64 {
    let is_visible = |c: &char| !c.is_whitespace() && !c.is_control();
    stable_hash(cells.into_iter().flat_map(|cell| {
        let bytes = match cell.is_ascii() {
            true => Either::Left(cell.bytes().filter(u8::is_ascii_graphic)),
            false => {
                let visible: String = cell.chars().filter(is_visible).collect();
                Either::Right(visible.into_bytes().into_iter())
            }
        };
        bytes.chain(*b"\n")
    }))
}

/// How the people of an output differ from those of an earlier one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ChangeSummary {
    /// People who have no row of the earlier output.
    pub new_count: usize,
    /// People who have rows of several earlier people.
    pub merged_count: usize,
    /// Earlier people whose rows are now several people's.
    pub split_count: usize,
    /// Rows that have no id, title or URL, and so were matched by their number alone.
    pub numbered_row_count: usize,
}

impl fmt::Display for ChangeSummary {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { new_count, merged_count, split_count, numbered_row_count } = *self;
        write!(
            formatter,
            "people since the previous output: {new_count} new, {merged_count} merged, {split_count} split"
        )?;
        if numbered_row_count > 0 {
            write!(
                formatter,
                "\nrows matched only by their number: {numbered_row_count}; their ids are wrong if the rows have moved, so add an `id` column"
            )?;
        }
        Ok(())
    }
}

/// Assigns person ids, from any thread. The default has no earlier output.
#[derive(Default)]
pub struct PersonIds {
    previous: Option<Previous>,
    summary: Mutex<ChangeSummary>,
}

#[derive(Default)]
struct Previous {
    /// For each key, the index of its person, or `None` if several people have the key.
    people_by_key: FxHashMap<u64, Option<usize>>,
    /// Each person's id, and the one scope that may inherit it.
    people: Vec<(String, u64)>,
    indices_by_id: FxHashMap<String, usize>,
}

/// The ids of the people of one block.
pub(crate) struct Identities {
    /// For each person.
    pub ids: Vec<String>,
    /// For each row, its id in the earlier output, if there is an earlier output.
    previous_ids: Option<Vec<Option<String>>>,
}

impl PersonIds {
    /// With the ids of an earlier output of `cluster`, if there is one.
    pub(crate) fn from_pages(given: Option<&Given>) -> Result<Self> {
        let Some(given) = given else { return Ok(Self::default()) };
        let mut previous = Previous::default();
        for [person_id, id, name, title, url] in
            read_previous_rows(given, ["person_id", "id", "name", "title", "url"], 2)?
        {
            let name = Name::parse(&name);
            // The output does not say whether the id was the page's own.
            let keys = [true, false].map(|it| RowKey::from_page(&name, [&id, &title, &url], it));
            keys.iter().for_each(|key| previous.insert(key, &person_id));
        }
        Ok(Self { previous: Some(previous), ..Self::default() })
    }

    /// With the ids of an earlier output of `authors`, if there is one.
    pub(crate) fn from_authorships(given: Option<&Given>) -> Result<Self> {
        let Some(given) = given else { return Ok(Self::default()) };
        let mut previous = Previous::default();
        for [person_id, paper_id, position, name] in
            read_previous_rows(given, ["person_id", "paper_id", "position", "name"], 4)?
        {
            let position = parse_rank(&position).unwrap_or_default() as usize;
            previous.insert(&RowKey::from_authorship(&paper_id, position, &name), &person_id);
        }
        Ok(Self { previous: Some(previous), ..Self::default() })
    }

    /// The header of the column that an output has only after an earlier one.
    pub fn get_change_header(&self) -> Option<&'static str> {
        self.previous.as_ref().map(|_| "change")
    }

    /// The changes since the last call, if there is an earlier output.
    pub fn take_summary(&self) -> Option<ChangeSummary> {
        self.previous.as_ref().map(|_| std::mem::take(&mut *self.lock_summary()))
    }

    fn lock_summary(&self) -> std::sync::MutexGuard<'_, ChangeSummary> {
        self.summary.lock().expect("no panic while holding the lock")
    }

    /// `people` are lists of indices into `keys`. Pairs of a person and an earlier person are
    /// matched greedily, by the number of rows that they share.
    pub(crate) fn assign(&self, keys: &[RowKey], people: &[Vec<usize>]) -> Identities {
        let no_previous = Previous::default();
        let previous = self.previous.as_ref().unwrap_or(&no_previous);
        let earlier_people = keys.iter().map(|key| previous.find_person(key)).collect_vec();
        let mut overlaps = FxHashMap::<(usize, usize), usize>::default();
        for (person, rows) in people.iter().enumerate() {
            for &row in rows {
                let earlier =
                    earlier_people[row].filter(|&it| previous.people[it].1 == keys[row].scope);
                earlier.into_iter().for_each(|it| *overlaps.entry((person, it)).or_default() += 1);
            }
        }
        let (mut inherited, mut heirs) = (vec![None; people.len()], FxHashMap::default());
        for (&(person, earlier), _) in
            overlaps.iter().sorted_by_key(|&(pair, count)| (Reverse(count), pair))
        {
            if inherited[person].is_none() && *heirs.entry(earlier).or_insert(person) == person {
                inherited[person] = Some(previous.people[earlier].0.clone());
            }
        }

        let count_repeated = |counts: Vec<usize>| counts.into_iter().duplicates().count();
        let (current, earlier): (Vec<_>, Vec<_>) = overlaps.into_keys().unzip();
        let numbered = keys
            .iter()
            .zip(&earlier_people)
            .filter(|(key, it)| key.stable.is_none() && it.is_some());
        let mut summary = self.lock_summary();
        summary.numbered_row_count += numbered.count();
        summary.new_count += people.len() - current.iter().unique().count();
        summary.merged_count += count_repeated(current);
        summary.split_count += count_repeated(earlier);
        drop(summary);

        // Only the baseline `combined` has people that share a row.
        let mut seed_counts = FxHashMap::<u64, u64>::default();
        let select_id = |(rows, inherited): (&Vec<usize>, Option<String>)| {
            inherited.unwrap_or_else(|| {
                let seed = rows.iter().map(|&row| keys[row].exact).min().unwrap_or_default();
                previous.create_id(seed, seed_counts.entry(seed).or_default())
            })
        };
        let get_id = |earlier: &Option<usize>| earlier.map(|it| previous.people[it].0.clone());
        Identities {
            ids: people.iter().zip(inherited).map(select_id).collect(),
            previous_ids: self
                .previous
                .as_ref()
                .map(|_| earlier_people.iter().map(get_id).collect()),
        }
    }
}

impl Previous {
    fn insert(&mut self, key: &RowKey, person_id: &str) {
        if person_id.is_empty() {
            return;
        }
        let person = *self.indices_by_id.entry(person_id.into()).or_insert_with(|| {
            self.people.push((person_id.into(), key.scope));
            self.people.len() - 1
        });
        for hash in key.stable.into_iter().chain([key.exact]) {
            self.people_by_key.entry(hash).or_insert(Some(person)).take_if(|it| *it != person);
        }
    }

    fn find_person(&self, key: &RowKey) -> Option<usize> {
        let get_exact = || *self.people_by_key.get(&key.exact)?;
        match key.stable {
            Some(stable) => self.people_by_key.get(&stable)?.or_else(get_exact),
            None => get_exact(),
        }
    }

    /// The next id for `seed` that the earlier output does not have.
    fn create_id(&self, seed: u64, attempt: &mut u64) -> String {
        loop {
            let id = format!("p{:016x}", seed.wrapping_add(*attempt));
            *attempt += 1;
            if !self.indices_by_id.contains_key(&id) {
                return id;
            }
        }
    }
}

impl Identities {
    /// The `change` cell of a row of `person`, if there is an earlier output.
    pub fn describe_change(&self, row: usize, person: usize) -> Option<Cell> {
        Some(match &self.previous_ids.as_ref()?[row] {
            None => "new".into(),
            Some(id) if *id != self.ids[person] => "changed".into(),
            Some(_) => Cell::Empty,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each letter of `people` is a row, and rows with one letter are one person.
    fn assign_ids(person_ids: &PersonIds, people: &str) -> (Vec<RowKey>, Vec<String>) {
        let create_key = |row| RowKey::from_authorship("paper", row, "Ada Brill");
        let keys = (0..people.len()).map(create_key).collect_vec();
        let people = namesakes_core::Clustering::from_labels(people.chars());
        let ids = person_ids.assign(&keys, people.clusters()).ids;
        let row_ids = people.memberships(keys.len()).iter().map(|it| ids[it[0]].clone()).collect();
        (keys, row_ids)
    }

    #[test]
    fn the_largest_overlap_inherits_an_id_and_no_other_person_gets_it() {
        // Each row in turn is split off, so once it is the row that the id was derived from.
        for (people, split_row) in [("xaabbbn", 0), ("axabbbn", 1), ("aaxbbbn", 2)] {
            let (keys, old_ids) = assign_ids(&PersonIds::default(), "aaabcc");
            let mut previous = Previous::default();
            keys.iter().zip(&old_ids).for_each(|(key, id)| previous.insert(key, id));
            let person_ids = PersonIds { previous: Some(previous), ..PersonIds::default() };
            let (_, ids) = assign_ids(&person_ids, people);
            assert_eq!([&ids[(split_row + 1) % 3], &ids[3]], [&old_ids[0], &old_ids[4]]);
            assert!(!old_ids.contains(&ids[split_row]) && !old_ids.contains(&ids[6]));
            let expected = ChangeSummary {
                new_count: 1,
                merged_count: 1,
                split_count: 1,
                numbered_row_count: 0,
            };
            assert_eq!(person_ids.take_summary(), Some(expected));
        }
    }
}
