//! Everything that was listed, as numbered places from which one page each can be read.

use std::collections::BTreeSet;
use std::path::PathBuf;

use itertools::Itertools;
use namesakes_core::{Name, Parameter};

use crate::access::Access;
use crate::bibliography::is_export;
use crate::column::Column;
use crate::document::{PageParser, Reading};
use crate::error::{At, Error, Result};
use crate::formats::warc::Capture;
use crate::listing::Listing;
use crate::prose::{adopt_text, find_markup};
use crate::row::read_row;
use crate::table::Table;
use crate::text::Encoding;
use crate::warning::Warning;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Row { table: usize, row: usize },
    Capture(usize),
    File(usize),
}

pub struct Sources {
    pub tables: Vec<Table>,
    /// For each table, where its `path` cells may lead.
    access: Vec<Access>,
    /// The pieces of one large table do not count as several.
    has_several_tables: bool,
    files: Vec<(String, PathBuf)>,
    captures: Vec<(String, Capture)>,
    encoding: Option<Encoding>,
}

impl Sources {
    pub fn new(listing: Listing, warnings: &mut Vec<Warning>) -> Result<Self> {
        let Listing { mut tables, files, captures, skipped, access, options, .. } = listing;
        warnings.extend(skipped.into_skipped());
        for mapping in options.columns.iter().filter(|mapping| !mapping.header.is_empty()) {
            let mut headers = tables.iter().flat_map(|table| &table.records.headers);
            if !headers.any(|header| mapping.matches(header)) {
                let message =
                    format!(" names {:?}, and no table has such a header", mapping.header);
                return Err(Error::malformed("") + Parameter::Columns + message);
            }
        }
        for table in &mut tables {
            warnings.append(&mut table.records.warnings);
            if table.rows().is_empty() {
                continue;
            }
            if options.name.is_none() && !table.has(Column::Name) && is_export(&table.records) {
                let path = table.path().display();
                let message = format!(
                    "{path} is a bibliography; use `authors` for all its authors, or select one with "
                );
                return Err(Error::malformed(message) + Parameter::Name);
            }
            for warning in
                adopt_text(table, &options.columns)?.into_iter().chain(find_markup(table))
            {
                if !warnings.contains(&warning) {
                    warnings.push(warning);
                }
            }
            if !table.has(Column::Url) && !table.has_content() {
                let path = table.path().display();
                let message = format!(
                    "{path} has no column to read pages from; name one text, html, path, title or snippet, or give "
                );
                return Err(
                    Error::malformed(message) + Parameter::ColumnMapping(Some("text".into()))
                );
            }
        }
        drop_repeated_ids(&mut tables);
        warnings.extend(find_unread(&tables));
        let access_of = |table: &Table| match table.has(Column::Path) {
            true => access.and(&table.path().with_file_name("")),
            false => Ok(Access::default()),
        };
        let access = tables.iter().map(access_of).try_collect()?;
        Ok(Self {
            access,
            has_several_tables: tables.len() > 1,
            tables,
            files,
            captures,
            encoding: options.encoding,
        })
    }

    /// For other rows of the only table.
    pub fn with_tables(&self, tables: Vec<Table>) -> Self {
        Self {
            access: vec![self.access[0].clone(); tables.len()],
            tables,
            has_several_tables: false,
            files: Vec::new(),
            captures: Vec::new(),
            encoding: self.encoding,
        }
    }

    pub fn origins(&self) -> impl Iterator<Item = Origin> {
        let rows = self
            .tables
            .iter()
            .enumerate()
            .flat_map(|(table, own)| own.rows().map(move |row| Origin::Row { table, row }));
        rows.chain((0..self.captures.len()).map(Origin::Capture))
            .chain((0..self.files.len()).map(Origin::File))
    }

    pub fn table(&self, origin: Origin) -> Option<&Table> {
        match origin {
            Origin::Row { table, .. } => Some(&self.tables[table]),
            _ => None,
        }
    }

    pub fn cell(&self, origin: Origin, column: Column) -> &str {
        match origin {
            Origin::Row { table, row } => self.tables[table].cell(row, column),
            _ => "",
        }
    }

    pub fn id(&self, origin: Origin) -> String {
        match origin {
            Origin::File(file) => self.files[file].0.clone(),
            Origin::Capture(capture) => self.captures[capture].0.clone(),
            Origin::Row { table, row } => {
                let table = &self.tables[table];
                if self.has_several_tables && !table.has_own_ids() {
                    format!("{}:{}", table.path().display(), table.id(row))
                } else {
                    table.id(row)
                }
            }
        }
    }

    /// Whether the id would still name this page after others were added to the input.
    pub fn has_own_id(&self, origin: Origin) -> bool {
        match origin {
            Origin::File(_) => true,
            Origin::Capture(capture) => !self.captures[capture].1.url.is_empty(),
            Origin::Row { table, row } => self.tables[table].own_id(row).is_some(),
        }
    }

    pub fn file(&self, origin: Origin) -> Option<PathBuf> {
        match origin {
            Origin::File(file) => Some(self.files[file].1.clone()),
            Origin::Capture(_) => None,
            Origin::Row { table, row } => self.tables[table].file(row),
        }
    }

    /// Where the page is, for messages.
    pub fn place(&self, origin: Origin) -> String {
        match origin {
            Origin::File(file) => self.files[file].1.display().to_string(),
            Origin::Capture(capture) => self.captures[capture].0.clone(),
            Origin::Row { table, row } => self.tables[table].records.place(row),
        }
    }

    pub fn read(&self, origin: Origin, name: &str) -> Result<Reading> {
        let parser = PageParser { name, encoding: self.encoding };
        let mut reading = match origin {
            Origin::File(file) => parser.read_file(&self.files[file].1)?,
            Origin::Capture(capture) => {
                let (id, Capture { url, content, extension, charset }) = &self.captures[capture];
                let mut reading = parser.parse(content, extension, charset.as_deref()).at(|| id)?;
                if !url.is_empty() {
                    reading.page.url.clone_from(url);
                }
                reading
            }
            Origin::Row { table, row } => {
                read_row(&self.tables[table], row, parser, &self.access[table])
                    .at(|| self.place(origin))?
            }
        };
        reading.page.id = self.id(origin);
        Ok(reading)
    }
}

/// Some services number their results afresh in each response, and such an id names no page. In a
/// labelled table, an id is repeated for each of its page's people.
fn drop_repeated_ids(tables: &mut [Table]) {
    let is_foreign = |table: &Table| table.is_response() && !table.has(Column::Person);
    let responses = tables.iter().filter(|table| is_foreign(table) && table.has(Column::Id));
    let mut ids = responses.flat_map(|table| {
        table
            .rows()
            .map(|row| (Name::parse(table.cell(row, Column::Name)), table.cell(row, Column::Id)))
    });
    if !ids.all_unique() {
        tables.iter_mut().filter(|table| is_foreign(table)).for_each(Table::drop_ids);
    }
}

/// Names each unread column, list and sheet once, however many tables have it.
fn find_unread(tables: &[Table]) -> Option<Warning> {
    let mut unread = BTreeSet::new();
    let mut is_name_column_missing = false;
    for table in tables {
        let headers =
            table.unread().into_iter().map(|position| table.records.headers[position].as_str());
        let headers = headers.filter(|header| !header.is_empty()).collect_vec();
        is_name_column_missing |=
            !headers.is_empty() && !table.has(Column::Name) && !table.is_response();
        unread.extend(
            headers.into_iter().chain(table.records.passed_over.iter().map(String::as_str)),
        );
    }
    let items = unread.into_iter().map_into().collect_vec();
    (!items.is_empty()).then_some(Warning::Unread { items, is_name_column_missing })
}
