//! Reads a table of the user's labels.

use std::path::Path;

use itertools::Itertools;
use namesakes_core::{Contradiction, Label, Labels, Message, Name, Page, Subject, UnorderedName};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::cell::is_missing;
use crate::column::plain;
use crate::error::{At, Error, Result, bail, ensure};
use crate::formats::read_records;
use crate::given::Given;
use crate::label_ids::LabelIds;
use crate::notice::examples;
use crate::records::Records;
use crate::text::Encoding;

/// The columns that hold labels, in the order of [`Column`].
pub const HEADERS: [&str; 5] = ["name", "id", "person", "other_id", "same"];

#[derive(Clone, Copy)]
enum Column {
    Name,
    Id,
    Person,
    OtherId,
    Same,
}

/// The labels of any number of blocks.
#[derive(Clone, Default)]
pub struct LabelTable {
    pub(crate) headers: Vec<String>,
    rows: Vec<Row>,
    /// The indices of the rows that hold a label.
    rows_by_name: FxHashMap<UnorderedName, Vec<usize>>,
    /// What was guessed in reading the file.
    pub warnings: Vec<Message>,
}

#[derive(Clone)]
struct Row {
    location: String,
    cells: Vec<String>,
    label: Option<Label>,
}

/// The labels of one block.
#[derive(Default)]
pub struct NameLabels {
    /// They refer to a page by its id in the collection.
    pub labels: Labels,
    /// For each label, the index of its row in the table.
    pub rows: Vec<usize>,
    /// What the user should check.
    pub warnings: Vec<Message>,
}

/// The pairs of pages that a table lists, answered or not.
pub struct ListedPairs<'a>(FxHashSet<(UnorderedName, [&'a str; 2])>);

impl ListedPairs<'_> {
    /// Whether a row has these ids, in either order, under `name` or under no name.
    pub fn contains(&self, name: &str, [left, right]: [&str; 2]) -> bool {
        let ids = [left.min(right), left.max(right)];
        [name, ""].into_iter().any(|name| self.0.contains(&(to_key(name), ids)))
    }
}

impl LabelTable {
    /// Reads a table in any input format. An empty file has no labels.
    pub fn read(path: &Path, encoding: Option<Encoding>) -> Result<Self> {
        if is_empty_file(path) {
            return Ok(Self::default());
        }
        let is_known = |header: &str| find_column(&HEADERS, header).is_some();
        Self::from_records(&read_records(path, &is_known, encoding)?)
    }

    /// Like [`LabelTable::read`], for a frame too.
    pub fn from_given(given: &Given, encoding: Option<Encoding>) -> Result<Self> {
        match given {
            Given::Path(path) => Self::read(path, encoding),
            Given::Frame(frame) => Self::from_records(&frame.0),
        }
    }

    pub(crate) fn from_records(records: &Records) -> Result<Self> {
        check_headers(&records.headers).at(|| records.path.display())?;
        Self::parse_rows(records, Self::parse_label)
    }

    /// `parse_label` gets the table with its headers, and the cells of one row.
    pub(crate) fn parse_rows(
        records: &Records,
        parse_label: impl Fn(&Self, &[String]) -> Result<Option<Label>>,
    ) -> Result<Self> {
        let warnings = records.warnings.iter().cloned().map_into().collect();
        let mut table = Self { headers: records.headers.clone(), warnings, ..Self::default() };
        for row in records.rows() {
            let cells = (0..table.headers.len()).map(|column| records.cell(row, column).to_owned());
            let (location, cells) = (records.place(row), cells.collect_vec());
            let label = parse_label(&table, &cells).at(|| &location)?;
            if label.is_some() {
                let key = to_key(table.get_cell(&cells, Column::Name));
                table.rows_by_name.entry(key).or_default().push(table.rows.len());
            }
            table.rows.push(Row { location, cells, label });
        }
        Ok(table)
    }

    /// Every label, whatever its name, with its row's index and its location in the file.
    pub(crate) fn list_labels(&self) -> impl Iterator<Item = (usize, Label, String)> {
        let rows = self.rows.iter().enumerate();
        rows.filter_map(|(index, row)| Some((index, row.label.clone()?, row.location.clone())))
    }

    /// Fails if a label has no name and the input has more than one block.
    pub fn check_names(&self, block_count: usize) -> Result<()> {
        if let Some(rows) = self.rows_by_name.get(&to_key("")).filter(|_| block_count > 1) {
            let location = &self.rows[rows[0]].location;
            bail!(
                Malformed,
                "{location}: the input has several names, so each label needs its `name`"
            );
        }
        Ok(())
    }

    /// The names that have labels and are not among `names`, in row order.
    pub fn list_other_names<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Vec<&str> {
        let mut others = self.rows_by_name.clone();
        for name in names.into_iter().chain([""]) {
            others.remove(&to_key(name));
        }
        let first_rows = others.into_values().map(|rows| rows[0]).sorted();
        first_rows.map(|row| self.get_cell(&self.rows[row].cells, Column::Name)).collect()
    }

    /// The pairs of `id` and `other_id` in all rows.
    pub fn list_pairs(&self) -> ListedPairs<'_> {
        let pairs = self.list_cells().map(|cells| {
            let [name, id, other_id] = [Column::Name, Column::Id, Column::OtherId]
                .map(|column| self.get_cell(cells, column));
            (to_key(name), [id.min(other_id), id.max(other_id)])
        });
        ListedPairs(pairs.collect())
    }

    /// The labels for `name`, and those without a name. `get_ids` is called only if there are any.
    pub fn select<'a>(
        &self,
        name: &str,
        pages: &[Page],
        get_ids: impl Fn() -> &'a LabelIds,
    ) -> Result<NameLabels> {
        let keys = [to_key(name), to_key("")].into_iter().dedup();
        let rows = keys.filter_map(|key| self.rows_by_name.get(&key)).flatten().copied();
        let rows = rows.sorted().collect_vec();
        let (mut labels, mut missing_ids) = (Vec::new(), Vec::new());
        for Row { location, label, .. } in rows.iter().map(|&row| &self.rows[row]) {
            let Some(mut label) = label.clone() else { continue };
            for id in label.ids_mut() {
                match get_ids().find(id).at(|| location)? {
                    Some(page) => id.clone_from(&pages[page].id),
                    None if id.starts_with(Label::SEED_ID_PREFIX) => {}
                    None => missing_ids.push(id.clone()),
                }
            }
            labels.push(label);
        }
        let labels = Labels::new(labels).map_err(|Contradiction(chain)| {
            let locations =
                chain.iter().map(|&label| &self.rows[rows[label]].location).join("\n  ");
            Error::malformed(format_args!(
                "contradictory labels; correct or remove one:\n  {locations}"
            ))
        })?;
        let warnings =
            [describe_missing_pages(name, &missing_ids), describe_similar_people(&labels)];
        Ok(NameLabels {
            warnings: warnings.into_iter().flatten().map_into().collect(),
            labels,
            rows,
        })
    }

    pub(crate) fn list_cells(&self) -> impl Iterator<Item = &[String]> {
        self.rows.iter().map(|row| &row.cells[..])
    }

    fn get_cell<'a>(&self, cells: &'a [String], column: Column) -> &'a str {
        let cell = find_column(&self.headers, HEADERS[column as usize]).map(|index| &*cells[index]);
        // As in a table of pages, an id may be any text.
        cell.filter(|cell| matches!(column, Column::Id) || !is_missing(cell)).unwrap_or_default()
    }

    /// `None` for a row without a label, such as an unanswered question.
    pub(crate) fn parse_label(&self, cells: &[String]) -> Result<Option<Label>> {
        let [id, person, other_id, answer] =
            [Column::Id, Column::Person, Column::OtherId, Column::Same]
                .map(|column| self.get_cell(cells, column));
        let other = match (person, other_id, answer) {
            ("", _, "") => return Ok(None),
            ("", "", _) => bail!(Malformed, "`same` needs a `person` or an `other_id` beside it"),
            (person, "", _) => Subject::Person(person.into()),
            ("", other_id, _) => Subject::Page(other_id.into()),
            _ => {
                bail!(Malformed, "the row has both a `person` and an `other_id`; make it two rows")
            }
        };
        ensure!(!id.is_empty(), Malformed, "the `id` is empty; fill it in");
        let same = match answer.to_lowercase().as_str() {
            "" | "yes" | "y" | "true" | "1" | "1.0" => Some(true),
            "no" | "n" | "false" | "0" | "0.0" => Some(false),
            "unsure" | "?" => None,
            _ => bail!(Malformed, "`same` is {answer:?}; write yes, no or unsure"),
        };
        Ok(Some(Label { page: id.into(), other, same }))
    }
}

fn check_headers(headers: &[String]) -> Result<()> {
    for expected in HEADERS {
        let count = headers.iter().filter(|header| plain(header) == plain(expected)).count();
        ensure!(count < 2, Malformed, "two columns are called `{expected}`; rename one");
    }
    let has_column = |header| find_column(headers, header).is_some();
    ensure!(
        headers.is_empty() || has_column("id") && (has_column("person") || has_column("other_id")),
        Malformed,
        "labels need the column `id`, and either `person` or `other_id` and `same`"
    );
    Ok(())
}

/// The index of `expected` in `headers`, ignoring case and punctuation.
pub fn find_column(headers: &[impl AsRef<str>], expected: &str) -> Option<usize> {
    let expected = plain(expected);
    headers.iter().position(|header| plain(header.as_ref()) == expected)
}

pub fn is_empty_file(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.len() == 0)
}

fn to_key(name: &str) -> UnorderedName {
    Name::parse(name).in_any_order()
}

fn describe_missing_pages(name: &str, ids: &[String]) -> Option<String> {
    let ids = ids.iter().unique().map(|id| format!("{id:?}")).collect_vec();
    (!ids.is_empty()).then(|| {
        format!(
            "labels of {name:?} are kept for pages that are not in the input: {}",
            examples(&ids)
        )
    })
}

/// Two person labels that differ only in case or accents are most likely a typing error.
fn describe_similar_people(labels: &Labels) -> Option<String> {
    let people = labels.all().iter().filter_map(|label| match &label.other {
        Subject::Person(person) => Some(person),
        Subject::Page(_) => None,
    });
    let mut spellings = FxHashMap::default();
    people.unique().find_map(|person| {
        let earlier = spellings.insert(namesakes_core::fold_word(person), person)?;
        Some(format!("the labels {earlier:?} and {person:?} are read as two people"))
    })
}
