//! Keys and system outputs: which page is about which person.

use std::collections::BTreeMap;
use std::path::Path;

use itertools::Itertools;
use namesakes_core::{Clustering, Name, stable_hash};
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use crate::column::Column;
use crate::error::{At, Result, ensure};
use crate::formats::kind::{Format, extension};
use crate::formats::parse_records;
use crate::given::Given;
use crate::table::Table;
use crate::unpack::{MAX_UNPACKED_BYTES, unpack};
use crate::{folder, text, xml};

/// What DBSCAN and its kin give each page that is in no cluster.
const NOISE_LABELS: [&str; 2] = ["-1", "-1.0"];

/// Enough of a cell to tell two rows apart.
const COMPARED_LETTERS: usize = 200;
const EXCERPT_CHARACTERS: usize = 200;

/// A key or an output, for any number of names.
#[derive(Default)]
pub struct Answers(BTreeMap<Name, Answer>);

/// A key or an output for one name.
#[derive(Clone, Debug, Default)]
pub struct Answer {
    /// The name as the file first spells it.
    pub name: String,
    pub(crate) rows: Vec<Row>,
    /// Whether the file names its pages, by an id or a path.
    pub(crate) has_own_ids: bool,
    /// Whether the ids are only the numbers of the rows.
    pub(crate) is_numbered: bool,
}

/// What a report shows of a scored page. A field is empty if the file does not have it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PagePreview {
    /// The `title` cell.
    pub title: String,
    /// The start of the snippet, or else of the text.
    pub excerpt: String,
    /// The `url` cell.
    pub url: String,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    pub id: String,
    pub preview: PagePreview,
    /// For each of [`Column::TEXTS`] that the row fills, a hash of its first words.
    pub texts: [Option<u64>; Column::TEXTS.len()],
    /// Empty for a discarded page.
    pub person: String,
}

impl Answers {
    /// Reads a table with `id` and `person` columns, WePS XML, or a folder of such files.
    pub fn read(path: &Path) -> Result<Self> {
        let mut answers = Self::default();
        if path.is_dir() {
            for file in folder::children(path)? {
                let extension = extension(&file);
                if extension == "xml" || Format::named(&extension).is_some_and(Format::is_table) {
                    answers.add_file(&file)?;
                }
            }
        } else {
            answers.add_file(path)?;
        }
        ensure!(
            !answers.0.is_empty(),
            Empty,
            "{} holds no table and no <clustering>",
            path.display()
        );
        Ok(answers)
    }

    /// Like [`Answers::read`], for a frame too.
    pub(crate) fn from_given(given: Given) -> Result<Self> {
        match given {
            Given::Path(path) => Self::read(&path),
            Given::Frame(frame) => {
                let mut answers = Self::default();
                answers.add_table(&Table::new(frame.0, &[])?)?;
                Ok(answers)
            }
        }
    }

    /// The answer for a name in any spelling.
    pub fn get(&self, name: &str) -> Option<&Answer> {
        self.0.get(&Name::parse(name))
    }

    /// The answers, in order of name.
    pub fn all(&self) -> Vec<&Answer> {
        self.0.values().collect()
    }

    fn entry(&mut self, name: &str) -> &mut Answer {
        let new = || Answer { name: name.into(), ..Answer::default() };
        self.0.entry(Name::parse(name)).or_insert_with(new)
    }

    fn add_file(&mut self, path: &Path) -> Result<()> {
        let at_file = || format!("cannot read {}", path.display());
        let packed = std::fs::read(path).at(at_file)?;
        let bytes = unpack(&packed, MAX_UNPACKED_BYTES).at(at_file)?;
        if text::decode_prefix(&bytes, text::MAGIC_PREFIX_BYTES).trim_start().starts_with('<') {
            let added = self.add_xml(&text::decode(&bytes), path);
            added.at(|| format!("cannot read the WePS XML in {}", path.display()))
        } else {
            let records = parse_records(&bytes, path, &|header| Table::knows(header, &[]), None)?;
            self.add_table(&Table::new(records, &[])?)
        }
    }

    fn add_table(&mut self, table: &Table) -> Result<()> {
        let path = table.path().display();
        ensure!(!table.rows().is_empty(), Empty, "{path} has no rows");
        ensure!(
            table.has(Column::Person),
            Malformed,
            "{path} has no `person` column; add or rename one"
        );
        let is_numbered = !table.has_own_ids() && table.ranks_as_ids.is_empty();
        ensure!(
            !is_numbered || table.has(Column::Url) || table.has_content(),
            Malformed,
            "{path} has no `id` or `url` column; add or rename one"
        );
        for (name, rows) in &table.rows().chunk_by(|&row| table.cell(row, Column::Name)) {
            let answer = self.entry(name);
            (answer.has_own_ids, answer.is_numbered) = (table.has_own_ids(), is_numbered);
            for row in rows {
                let (id, cell) = (table.id(row), |column| table.cell(row, column));
                let person = match cell(Column::Person) {
                    noise if NOISE_LABELS.contains(&noise) => format!("-1 (row {})", row + 1),
                    person => person.into(),
                };
                let hash = |column| {
                    let letters = cell(column)
                        .bytes()
                        .filter(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii());
                    (!cell(column).is_empty()).then(|| stable_hash(letters.take(COMPARED_LETTERS)))
                };
                let mut texts = [Column::Snippet, Column::Text].into_iter().map(cell);
                let text = texts.find(|text| !text.is_empty()).unwrap_or_default();
                let preview = PagePreview {
                    title: cell(Column::Title).into(),
                    excerpt: text.chars().take(EXCERPT_CHARACTERS).collect(),
                    url: cell(Column::Url).into(),
                };
                answer.rows.push(Row { id, preview, texts: Column::TEXTS.map(hash), person });
            }
        }
        Ok(())
    }

    fn add_xml(&mut self, content: &str, path: &Path) -> Result<()> {
        let file_name = folder::file_name(&path.with_extension(""));
        let elements = xml::parse(content)?;
        let mut answer = None;
        for element in &elements {
            let entity = element.parent.filter(|&parent| elements[parent].tag == "entity");
            match (element.tag.as_str(), entity, &mut answer) {
                ("clustering", ..) => {
                    let name = element.get("name").or(element.get("searchstring"));
                    answer = Some(self.entry(name.unwrap_or(file_name.trim_end_matches(".clust"))));
                }
                ("doc", Some(entity), Some(answer)) => {
                    let person =
                        elements[entity].get("id").map_or(format!("#{entity}"), Into::into);
                    answer.has_own_ids = true;
                    answer.rows.push(Row {
                        id: element.get("id").map_or_else(|| element.require("rank"), Ok)?.into(),
                        person,
                        ..Row::default()
                    });
                }
                _ => {}
            }
        }
        Ok(())
    }
}

impl Answer {
    fn labelled(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| !row.person.is_empty())
    }

    /// Each set of labels that differ only in case, spacing or Unicode form, as `"A" and "a"`.
    pub(crate) fn lookalike_labels(&self) -> Vec<String> {
        let labels = self.labelled().map(|row| &row.person).unique();
        let fold = |label: &&String| {
            label.nfkc().collect::<String>().to_lowercase().split_whitespace().join(" ")
        };
        let sets = labels.into_group_map_by(fold).into_values().filter(|labels| labels.len() > 1);
        sets.map(|labels| labels.iter().map(|label| format!("{label:?}")).join(" and "))
            .sorted()
            .collect()
    }

    /// The ids of the pages that have a person, in order.
    pub fn ids(&self) -> Vec<&str> {
        self.labelled().map(|row| row.id.as_str()).sorted().dedup().collect()
    }

    /// `(position in ids, person)` for each row whose page is among `ids`.
    ///
    /// WePS keys give ranks where its folders give file names, so an id that is not there as it
    /// stands matches by number: `007`, `7.0`, `007.html` and `raw/007/index.html` are all `7`.
    pub fn labels(&self, ids: &[&str]) -> Vec<(usize, &str)> {
        self.match_rows(ids).into_iter().map(|(index, row)| (index, row.person.as_str())).collect()
    }

    /// `(index in ids, row)` for each labelled row whose page is among `ids`.
    pub(crate) fn match_rows(&self, ids: &[&str]) -> Vec<(usize, &Row)> {
        let positions: FxHashMap<&str, usize> = ids.iter().copied().zip(0..).collect();
        let own_ids = self.ids();
        let unmatched = ids.iter().zip(0..).filter(|(id, _)| own_ids.binary_search(id).is_err());
        let by_number =
            unmatched.filter_map(|(id, at)| Some((parse_rank(id)?, at))).into_group_map();
        let position = |id: &str| {
            let same_number = || by_number.get(&parse_rank(id)?)?.iter().exactly_one().ok();
            positions.get(id).or_else(same_number).copied()
        };
        self.labelled().filter_map(|row| Some((position(&row.id)?, row))).collect()
    }

    /// The answer as clusters of positions in `ids`.
    pub fn clustering(&self, ids: &[&str]) -> Clustering {
        Clustering::from_pairs(self.labels(ids))
    }
}

/// The rank in an id such as `7`, `7.0`, `007.html` or `raw/007/index.html`.
pub fn parse_rank(id: &str) -> Option<u64> {
    let id = id.trim_end_matches("/index.html").trim_end_matches(".0");
    id.strip_prefix("raw/").unwrap_or(id).trim_end_matches(".html").parse().ok()
}
