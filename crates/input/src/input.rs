//! A user's folders, pages and tables, grouped by name.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use itertools::Itertools;
use namesakes_core::{Collection, Page};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::column::Column;
use crate::document::Reading;
use crate::error::{Error, ErrorKind, Result, bail, ensure};
use crate::given::Given;
use crate::grouping::{Named, by_name};
use crate::large_table::LargeTable;
use crate::listing::Listing;
use crate::options::Options;
use crate::sources::{Origin, Sources};
use crate::warning::{Omissions, Warning};

/// A smaller table is read whole, which finds all its faults before any output.
const LARGE_TABLE_BYTES: u64 = 16 << 20;
/// The pages of one name are in memory together.
const MAX_TEXT_BYTES_PER_NAME: usize = 1 << 30;

/// Everything that was listed. Pages are read one name at a time, by [`Input::load`].
pub struct Input {
    store: Store,
    /// What was skipped or guessed.
    pub warnings: Vec<Warning>,
}

enum Store {
    InMemory { sources: Sources, names: Vec<Named> },
    OnDisk(LargeTable),
}

/// The pages of one name, with what the input said beside them.
#[derive(Default)]
pub struct Group {
    /// The name is empty if none was given.
    pub collection: Collection,
    /// The name as each page's row spells it.
    pub spellings: Vec<String>,
    /// Each page's saved file, if it has one.
    pub files: Vec<Option<PathBuf>>,
    /// For each page, whether its id would still name it after others were added to the input.
    pub has_own_id: Vec<bool>,
    /// `(row, page)` for each row of a table. A page may have several.
    pub rows: Vec<(usize, usize)>,
    /// `(page, person)` for each row with a `person`.
    pub labels: Vec<(usize, String)>,
    /// Pages whose content could not be used, or whose encoding was guessed.
    pub warnings: Vec<Warning>,
}

impl Input {
    /// Lists folders, pages and tables, where `-` is standard input.
    pub fn read(paths: &[PathBuf], options: &Options) -> Result<Self> {
        Self::of(paths.iter().map_into().collect(), options)
    }

    /// Like [`Input::read`], for frames too. A frame without rows has no names, and is no error.
    pub fn of(inputs: Vec<Given>, options: &Options) -> Result<Self> {
        if let [Given::Path(path)] = &inputs[..]
            && options.name.is_none()
            && path.metadata().is_ok_and(|file| file.len() >= LARGE_TABLE_BYTES)
            && let Some(input) = Self::on_disk(path, options)?
        {
            return Ok(input);
        }
        if matches!(&inputs[..], [Given::Frame(frame)] if frame.0.rows().is_empty()) {
            let options = Options::default();
            return Self::new(Listing::of(Vec::new(), &options)?, &options);
        }
        let titles = inputs.iter().map(|input| input.title().display()).join(", ");
        let input = Self::new(Listing::of(inputs, options)?, options)?;
        if input.names().is_empty() {
            let message = format!(
                "no pages in {titles}; give HTML, PDF or text files, a directory of them, or a table with rows"
            );
            let error = Error::new(ErrorKind::Empty, message);
            return Err(input
                .warnings
                .into_iter()
                .fold(error, |error, warning| error + "\n" + warning));
        }
        Ok(input)
    }

    /// Lists a table that is already in memory. Messages call it `path`.
    pub fn of_table(content: &str, path: &Path) -> Result<Self> {
        let options = Options::default();
        let mut listing = Listing::of(Vec::new(), &options)?;
        listing.add_table(content.as_bytes(), path)?;
        Self::new(listing, &options)
    }

    fn new(listing: Listing, options: &Options) -> Result<Self> {
        let mut warnings = Vec::new();
        let sources = Sources::new(listing, &mut warnings)?;
        let names = by_name(&sources, options.name.as_deref(), &mut warnings)?;
        Ok(Self { store: Store::InMemory { sources, names }, warnings })
    }

    pub(crate) fn on_disk(path: &Path, options: &Options) -> Result<Option<Self>> {
        let mut warnings = Vec::new();
        let table = LargeTable::open(path, options, &mut warnings)?;
        Ok(table.map(|table| Self { store: Store::OnDisk(table), warnings }))
    }

    /// The positions of the names, in order of first appearance.
    pub fn names(&self) -> std::ops::Range<usize> {
        match &self.store {
            Store::InMemory { names, .. } => 0..names.len(),
            Store::OnDisk(table) => table.list_blocks(),
        }
    }

    /// One of [`Self::names`] as it is first spelled, or empty if none was given.
    pub fn name(&self, name: usize) -> &str {
        match &self.store {
            Store::InMemory { names, .. } => &names[name].name,
            Store::OnDisk(table) => table.get_name(name),
        }
    }

    /// The position of the `id` column, if the input is one table in memory that has one.
    pub fn id_column(&self) -> Option<usize> {
        let Store::InMemory { sources, .. } = &self.store else { return None };
        sources.tables.iter().exactly_one().ok()?.positions(Column::Id).next()
    }

    /// Reads the pages of one of [`Self::names`].
    pub fn load(&self, name: usize) -> Result<Group> {
        match &self.store {
            Store::InMemory { sources, names } => {
                Group::read(sources, self.name(name), &names[name].origins)
            }
            Store::OnDisk(table) => {
                let sources = table.read_block(name)?;
                Group::read(&sources, self.name(name), &sources.origins().collect_vec())
            }
        }
    }
}

impl Group {
    fn read(sources: &Sources, name: &str, origins: &[Origin]) -> Result<Self> {
        let readings = read_pages(sources, name, origins, MAX_TEXT_BYTES_PER_NAME)?;
        let mut group = Group { collection: Collection::new(name, Vec::new()), ..Group::default() };
        let mut unread = Omissions::default();
        let mut guessed_encodings = BTreeMap::new();
        let mut seen = FxHashMap::<String, (usize, Origin)>::default();
        for (&origin, reading) in origins.iter().zip(readings) {
            let Reading { page, problem, guessed_encoding } = reading;
            let person = sources.cell(origin, Column::Person);
            let position = match seen.entry(page.id.clone()) {
                // A labelled corpus repeats a page's row for each of its people.
                Entry::Occupied(first)
                    if group.collection.pages[first.get().0] == page
                        && sources.cell(first.get().1, Column::Person) != person =>
                {
                    first.get().0
                }
                Entry::Occupied(first) => bail!(
                    Malformed,
                    "{}: the id {:?} was already used ({}); give each page of a name its own id",
                    sources.place(origin),
                    page.id,
                    sources.place(first.get().1)
                ),
                Entry::Vacant(entry) => {
                    let describe = || {
                        sources
                            .file(origin)
                            .map_or(page.id.clone(), |file| file.display().to_string())
                    };
                    if let Some(problem) = problem {
                        unread.add(problem, describe());
                    }
                    if let Some(encoding) = guessed_encoding {
                        guessed_encodings
                            .entry(encoding.name())
                            .or_insert((encoding, Vec::new()))
                            .1
                            .push(describe());
                    }
                    entry.insert((group.add(page, sources, origin), origin)).0
                }
            };
            if let Origin::Row { row, .. } = origin {
                group.rows.push((row, position));
            }
            if !person.is_empty() {
                group.labels.push((position, person.into()));
            }
        }
        let guesses = guessed_encodings
            .into_values()
            .map(|(encoding, items)| Warning::GuessedEncoding { encoding, items });
        Ok(Group { warnings: unread.into_left_empty().chain(guesses).collect(), ..group })
    }

    /// Gives the page's position.
    fn add(&mut self, page: Page, sources: &Sources, origin: Origin) -> usize {
        let Collection { name, pages, .. } = &mut self.collection;
        let own = sources.cell(origin, Column::Name);
        let is_query = sources.table(origin).is_some_and(|table| table.is_response());
        self.spellings.push(if own.is_empty() || is_query { name.clone() } else { own.into() });
        self.files.push(sources.file(origin));
        self.has_own_id.push(sources.has_own_id(origin));
        pages.push(page);
        pages.len() - 1
    }
}

/// Reads in parallel, and stops once the pages' text exceeds `max_bytes`.
fn read_pages(
    sources: &Sources,
    name: &str,
    origins: &[Origin],
    max_bytes: usize,
) -> Result<Vec<Reading>> {
    let byte_count = AtomicUsize::new(0);
    let is_within_limit = || byte_count.load(Ordering::Relaxed) <= max_bytes;
    let read_page = |&origin: &Origin| {
        let reading = is_within_limit().then(|| sources.read(origin, name))?;
        if let Ok(Reading { page, .. }) = &reading {
            byte_count.fetch_add(page.texts().map(str::len).iter().sum(), Ordering::Relaxed);
        }
        Some(reading)
    };
    let readings: Vec<_> = origins.par_iter().map(read_page).collect();
    ensure!(
        is_within_limit(),
        TooLarge,
        "the pages of {name:?} have more text than the limit of {} MiB; split the input",
        max_bytes >> 20
    );
    readings.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rejects_a_name_whose_text_exceeds_the_limit() {
        let input = Input::of_table("text\nbees\nhives\n", Path::new("t.csv")).unwrap();
        let Store::InMemory { sources, names } = &input.store else { panic!("not in memory") };
        let read = |max_bytes| read_pages(sources, "", &names[0].origins, max_bytes);
        assert_eq!(read(9).unwrap().len(), 2);
        assert_eq!(read(8).err().unwrap().kind(), ErrorKind::TooLarge);
    }
}
