//! Indexes a JSON array or a JSON Lines file, and parses any of its items.

use std::fs::File;
use std::path::Path;

use itertools::Itertools;

use super::index::{Entry, Index, IndexBuilder, Span};
use crate::column::Column;
use crate::error::Result;
use crate::formats::json::{ItemParser, ItemStream};
use crate::options::Options;
use crate::records::{Records, Shape};
use crate::table::Table;

pub struct JsonSyntax {
    is_array: bool,
    /// Every key that some record has.
    headers: Vec<String>,
}

impl JsonSyntax {
    pub fn scan_file(file: File, path: &Path, options: &Options) -> Option<(Self, Index)> {
        let mut stream = ItemStream::new(file)?;
        let (mut parser, mut builder) = (ItemParser::new(path, &[]), IndexBuilder::default());
        let create_columns = |headers: &[String]| {
            let mut records = Records::new(path, Shape::Objects);
            records.headers = headers.into();
            Table::new(records, &options.columns).ok()
        };
        let mut columns = create_columns(&[])?;
        while let Some((bytes, item)) = stream.read_item()? {
            let records = parser.parse_item(&item, &|header| options.knows(header))?;
            let has_new_header = records.headers.len() > columns.records.headers.len();
            if has_new_header {
                columns = create_columns(&records.headers)?;
            }
            let get_cells = |column| {
                let columns = &columns;
                records.rows().map(move |row| {
                    columns
                        .positions(column)
                        .find_map(|it| records.get(row, it))
                        .unwrap_or_default()
                })
            };
            let (name, ranks) =
                (get_cells(Column::Name).all_equal_value().ok()?, get_cells(Column::Rank));
            builder.add_entry(Entry { bytes, line_offset: 0, name, ranks, has_new_header })?;
        }
        let syntax = Self { is_array: stream.is_array, headers: columns.records.headers };
        Some((syntax, builder.build()?))
    }

    /// `texts` are the contents of `spans`. Rows get their record numbers in the file.
    pub fn parse_spans(&self, spans: &[Span], texts: &[String], path: &Path) -> Result<Records> {
        let content = if self.is_array { format!("[{}]", texts.join(",")) } else { texts.concat() };
        let mut records = ItemParser::new(path, &self.headers).parse_all(&content)?;
        let rows = spans.iter().flat_map(Span::list_rows);
        records.list_locations_mut().zip(rows).for_each(|(location, row)| *location = row + 1);
        Ok(records)
    }
}
