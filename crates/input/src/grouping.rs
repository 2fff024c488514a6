//! Decides which name each page belongs to.

use std::collections::hash_map::Entry;

use namesakes_core::{Name, Parameter};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::column::Column;
use crate::error::{Error, Result, ensure};
use crate::sources::{Origin, Sources};
use crate::table::Table;
use crate::warning::Warning;

pub const MAX_PAGES_PER_NAME: usize = 200_000;

/// A name as it is first spelled, and its pages.
pub struct Named {
    pub name: String,
    pub origins: Vec<Origin>,
}

/// The names in order of first appearance. `wanted` goes to pages that have no name, and leaves out
/// the rows of other names.
pub fn by_name(
    sources: &Sources,
    wanted: Option<&str>,
    warnings: &mut Vec<Warning>,
) -> Result<Vec<Named>> {
    let mut groups: Vec<Named> = Vec::new();
    let mut positions = FxHashMap::default();
    let mut left_out = 0;
    // Rows come in runs of one name, and parsing a name is slow.
    let mut last: Option<(&str, Option<usize>)> = None;
    for origin in sources.origins() {
        let (own, table) = (sources.cell(origin, Column::Name), sources.table(origin));
        if own.is_empty() && wanted.is_none() && table.is_some_and(|table| table.has(Column::Name))
        {
            let message =
                format!("{}: the name is empty; fill it in, or give ", sources.place(origin));
            return Err(Error::malformed(message) + Parameter::Name);
        }
        let position = match last {
            Some((spelling, position)) if spelling == own => position,
            _ => name_of(own, wanted, table.is_some_and(Table::is_response)).map(|name| {
                *positions.entry(Name::parse(name)).or_insert_with(|| {
                    groups.push(Named { name: name.into(), origins: Vec::new() });
                    groups.len() - 1
                })
            }),
        };
        last = Some((own, position));
        match position {
            Some(position) => {
                let group = &mut groups[position];
                group.origins.try_reserve(1)?;
                group.origins.push(origin);
                check_page_count(group)?;
            }
            None => left_out += 1,
        }
    }
    if left_out > 0 {
        warnings.push(Warning::OtherNames { row_count: left_out });
    }

    let groups = join_word_orders(groups, sources, warnings);
    groups.iter().try_for_each(check_page_count)?;
    let pages: usize = groups.iter().map(|group| group.origins.len()).sum();
    if groups.len() > 2 && pages < 2 * groups.len() {
        warnings.push(Warning::MostNamesHaveOnePage);
    }
    Ok(groups)
}

fn check_page_count(Named { name, origins }: &Named) -> Result<()> {
    ensure!(
        origins.len() <= MAX_PAGES_PER_NAME,
        TooLarge,
        "{name:?} has too many pages: the limit is {MAX_PAGES_PER_NAME}; split the input"
    );
    Ok(())
}

/// `None` for a row of another name. A query may add words to the name, such as a town.
fn name_of<'a>(own: &'a str, wanted: Option<&'a str>, is_query: bool) -> Option<&'a str> {
    let Some(wanted) = wanted else { return Some(own) };
    let [own_name, wanted_name] = [own, wanted].map(Name::parse);
    if !own.is_empty() && own_name.in_any_order() == wanted_name.in_any_order() {
        return Some(own);
    }
    let is_in_query =
        is_query && wanted_name.words().iter().all(|word| own_name.words().contains(word));
    (own.is_empty() || is_in_query).then_some(wanted)
}

/// `Velde Nora` is `Nora Velde`, unless the two use the same ids, as only different names may.
fn join_word_orders(
    groups: Vec<Named>,
    sources: &Sources,
    warnings: &mut Vec<Warning>,
) -> Vec<Named> {
    let mut joined: Vec<Named> = Vec::new();
    let mut positions = FxHashMap::default();
    let mut reordered = Vec::new();
    for group in groups {
        match positions.entry(Name::parse(&group.name).in_any_order()) {
            Entry::Vacant(entry) => {
                entry.insert(joined.len());
            }
            Entry::Occupied(entry) => {
                let first = &mut joined[*entry.get()];
                let ids: FxHashSet<_> =
                    first.origins.iter().map(|&origin| sources.id(origin)).collect();
                if !group.origins.iter().any(|&origin| ids.contains(&sources.id(origin))) {
                    reordered.push(format!("{:?} is read as {:?}", group.name, first.name));
                    first.origins.extend(group.origins);
                    first.origins.sort();
                    continue;
                }
            }
        }
        joined.push(group);
    }
    if !reordered.is_empty() {
        warnings.push(Warning::ReorderedNames { items: reordered });
    }
    joined
}
