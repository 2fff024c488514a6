//! A `[[table]]`: rows grouped and averaged, beside published figures.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use itertools::{Itertools, chain};
use serde::Deserialize;

use super::emphasis::Judge;
use super::frame::Frame;
use super::reshape::join;
use super::selection::{self, Filter, Frames};
use super::statistics::{Test, TestKind};
use super::table::{Cell, Heading, NOTHING, Style, Table, get_decimals};
use super::value::Value;
use crate::console::count;

const NOT_INSTALLED: &str = "not installed";

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pivot {
    pub name: String,
    title: String,
    #[serde(default)]
    note: String,
    #[serde(default = "selection::scores")]
    from: String,
    #[serde(default, rename = "where")]
    filter: Filter,
    rows: Vec<String>,
    /// A column whose values each get their own columns.
    columns: Option<String>,
    values: Vec<String>,
    /// Whether to end with the mean over all names.
    #[serde(default)]
    mean: bool,
    /// A header, then rows that start with the same keys as ours.
    #[serde(default)]
    published: Vec<Vec<String>>,
    /// The text to print, in every format, in place of a row key or a heading.
    #[serde(default)]
    rename: BTreeMap<String, String>,
    decimals: Option<u8>,
    /// Whether the best of the runs on the same names is in bold, as it is by default.
    bold: Option<bool>,
    against: Option<String>,
    #[serde(default)]
    test: TestKind,
    seed: Option<u64>,
}

/// The rows behind one place in the table, which has a cell for each value.
struct Part {
    row: Vec<String>,
    column: Vec<String>,
    frame: Frame,
    cells: Vec<Cell>,
}

impl Pivot {
    /// The table of an experiment that defines none.
    pub fn summary(frames: &Frames) -> Self {
        let values = ["names = {names}", "bcubed_f", "purity_f", "accuracy", "clusters"];
        Self {
            name: "summary".into(),
            title: "Means over names".into(),
            from: selection::scores(),
            rows: chain!(["corpus".into()], frames.run_keys.clone()).collect(),
            values: values.map(Into::into).into(),
            ..Self::default()
        }
    }

    pub fn table(&self, frames: &Frames) -> Result<Table> {
        ensure!(
            !self.rows.is_empty() && !self.values.is_empty(),
            "a table needs `rows` and `values`"
        );
        let values: Vec<_> = self.values.iter().map(|value| Value::parse(value)).try_collect()?;
        let judge = Judge {
            decimals: get_decimals(self.decimals)?,
            bold: self.bold.unwrap_or(true),
            against: self.against.as_deref(),
            test: Test::new(self.test, self.seed),
        };
        let frame = frames.select(&self.from, &self.filter)?;
        if let Some(against) = &self.against {
            frames.require_method(&frame, against)?;
        }
        let mut parts = self.parts(frames, &frame)?;
        self.fill(&mut parts, &values, &judge, frames)?;

        let columns =
            frame.groups(self.columns.as_slice())?.into_iter().map(|(key, _)| key).collect_vec();
        let mut header = self.rows.iter().cloned().map(Heading::Plain).collect_vec();
        for (column, value) in columns.iter().cartesian_product(&values) {
            header.push(match column.first().cloned() {
                None => value.heading.into(),
                Some(group) if values.len() == 1 => Heading::Plain(group),
                Some(group) => Heading::Grouped { group, text: value.heading.into() },
            });
        }
        let note = chain!([self.note.trim().into()], judge.key()).join(" ");
        let mut table = Table {
            title: self.title.clone(),
            note: note.trim().into(),
            header,
            rows: spread(&parts, &columns, values.len())?,
            keys: self.rows.len(),
            is_unmeasured: parts.is_empty(),
        };
        self.add_published(&mut table)?;
        self.rename_keys(&mut table);
        Ok(table)
    }

    /// Applies `rename` to the row keys and to the headings that come from ids.
    fn rename_keys(&self, table: &mut Table) {
        let headings = table.header.iter_mut().filter_map(|heading| match heading {
            Heading::Plain(text) | Heading::Grouped { group: text, .. } => Some(text),
            Heading::Published(_) => None,
        });
        let key_cells = table.rows.iter_mut().flat_map(|row| row.iter_mut().take(self.rows.len()));
        for text in headings.chain(key_cells.map(|cell| &mut cell.text)) {
            if let Some(replacement) = self.rename.get(text.as_str()) {
                text.clone_from(replacement);
            }
        }
    }

    fn parts(&self, frames: &Frames, frame: &Frame) -> Result<Vec<Part>> {
        // Rows that share their first key stand together.
        let mut groups = Vec::new();
        for (_, block) in frame.groups(&self.rows[..1])? {
            groups.extend(block.groups(&self.rows)?);
        }
        if self.mean && !frame.is_empty() {
            let mut key = vec![String::new(); self.rows.len()];
            key[0] = format!("Mean of {}", count(frame.names().len(), "name", "names"));
            groups.push((key, frame.clone()));
        }
        // Nobody takes the figures of two corpora for a contest.
        let may_differ = self.columns.iter().any(|across| across == "corpus" || across == "name");
        let mut parts = Vec::new();
        for (row, group) in groups {
            let columns = group.groups(self.columns.as_slice())?;
            ensure!(
                may_differ
                    || columns.len() < 2
                    || columns.iter().map(|(_, frame)| frame.names()).all_equal(),
                "the columns of the row {} cover different names; add `corpus` or `name` to `rows`",
                row.join(", ")
            );
            for (column, frame) in columns {
                frames.require_one_run(&frame, "add that to `rows`, or pick one with `where`")?;
                parts.push(Part { row: row.clone(), column, frame, cells: Vec::new() });
            }
        }
        Ok(parts)
    }

    /// Parts are rivals if they differ in nothing but their method and its settings.
    fn fill(
        &self,
        parts: &mut [Part],
        values: &[Value],
        judge: &Judge,
        frames: &Frames,
    ) -> Result<()> {
        let mut contests = BTreeMap::<_, Vec<&mut Part>>::new();
        let part_frames = parts.iter().map(|part| part.frame.clone()).collect_vec();
        for (part, frame) in parts.iter_mut().zip(&part_frames) {
            let keys = chain!(&self.rows, &self.columns).zip(chain!(&part.row, &part.column));
            let shared = keys.filter(|(key, _)| !frames.run_keys.contains(key));
            let shared = shared.map(|(_, value)| value.clone()).collect_vec();
            contests.entry((shared, frame.names())).or_default().push(part);
        }
        for rivals in contests.values_mut() {
            for value in values {
                let styles = match value.score() {
                    Some(score) => {
                        judge.styles(&rivals.iter().map(|part| &part.frame).collect_vec(), score)?
                    }
                    None => vec![Style::default(); rivals.len()],
                };
                for (part, style) in rivals.iter_mut().zip(styles) {
                    part.cells.push(Cell { text: value.cell(&part.frame, judge.decimals)?, style });
                }
            }
        }
        Ok(())
    }

    /// The published rows come first, in their order.
    fn add_published(&self, table: &mut Table) -> Result<()> {
        let Some((header, published)) = self.published.split_first() else { return Ok(()) };
        let (keys, ours) = (table.keys, table.header.len());
        ensure!(
            header.len() > keys && published.iter().all(|row| row.len() == header.len()),
            "each row of `published` needs the keys and the same further cells"
        );
        table
            .header
            .extend(header[keys..].iter().map(|heading| Heading::Published(heading.clone())));
        let published: Vec<Vec<Cell>> =
            published.iter().map(|row| row.iter().map(Cell::new).collect()).collect();
        let measured = std::mem::take(&mut table.rows);
        let key = |row: &Vec<Cell>| row[..keys].iter().map(|key| key.text.to_lowercase()).collect();
        let sides = [&published, &measured].map(|rows| rows.iter().map(key).collect());
        for positions in join(&sides)? {
            let theirs = positions[0].map_or(&[][..], |at| &published[at]);
            let mut row =
                positions[1].map_or_else(|| theirs[..keys].into(), |at| measured[at].clone());
            row.resize(ours, Cell::new(NOT_INSTALLED));
            row.extend(theirs.iter().skip(keys).cloned());
            row.resize(table.header.len(), Cell::new(NOTHING));
            table.rows.push(row);
        }
        Ok(())
    }
}

/// A line for each row key, with `width` cells for each of `columns`.
fn spread(parts: &[Part], columns: &[Vec<String>], width: usize) -> Result<Vec<Vec<Cell>>> {
    let rows = parts.iter().map(|part| part.row.clone()).dedup().collect_vec();
    let in_column =
        |column: &Vec<String>| parts.iter().filter(|part| part.column == *column).collect_vec();
    let columns = columns.iter().map(in_column).collect_vec();
    let keys = columns.iter().map(|parts| parts.iter().map(|part| part.row.clone()).collect());
    let joined = join(&chain!([rows.clone()], keys).collect_vec())?;
    let mut lines = Vec::new();
    for (row, positions) in rows.iter().zip(joined) {
        let mut line = row.iter().map(Cell::new).collect_vec();
        for (parts, position) in columns.iter().zip(&positions[1..]) {
            line.extend(
                position.map_or(vec![Cell::new(NOTHING); width], |at| parts[at].cells.clone()),
            );
        }
        lines.push(line);
    }
    Ok(lines)
}
