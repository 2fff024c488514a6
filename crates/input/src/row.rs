//! One row of a table as one page.

use namesakes_core::{Page, Parameter};

use crate::access::Access;
use crate::column::Column;
use crate::document::{PageParser, Reading};
use crate::error::{Error, Result};
use crate::formats::html::{self, without_markup};
use crate::formats::kind::looks_like_html;
use crate::table::Table;
use crate::text::plain_text;
use crate::{unpack, values};

/// The page has no id yet.
pub fn read_row(table: &Table, row: usize, parser: PageParser, access: &Access) -> Result<Reading> {
    let cell = |column| table.cell(row, column);
    unpack::check_page_size(table.records.cells(row).map(|(_, cell)| cell.len() as u64).sum())?;
    let text = cell(Column::Text);
    // Services return HTML fragments. A user's own cells are read as they are written.
    let to_text = |cell: &str| {
        plain_text(&if table.is_response() { without_markup(cell) } else { cell.into() })
    };
    let mut reading = match (table.file(row), cell(Column::Html)) {
        (None, "") if table.is_response() && looks_like_html(text) => {
            Reading::from(html::parse_about(text, parser.name))
        }
        (None, "") => Page::default().into(),
        (None, markup) => html::parse_about(markup, parser.name).into(),
        (Some(path), _) if !path.is_file() => {
            let message = format!(
                "there is no file {}; a path is relative to the table, and ",
                path.display()
            );
            return Err(Error::malformed(message)
                + Parameter::IgnoredColumn("path".into())
                + " ignores the column");
        }
        (Some(path), _) => {
            access.check(&path)?;
            parser.read_file(&path)?
        }
    };
    let page = &mut reading.page;
    page.rank = table.rank(row)?;
    page.links.extend(cell(Column::Links).lines().map(Into::into));
    if !cell(Column::Url).is_empty() {
        page.url = cell(Column::Url).into();
    }
    for (part, column) in [(&mut page.title, Column::Title), (&mut page.snippet, Column::Snippet)] {
        if !cell(column).is_empty() {
            *part = to_text(cell(column));
        }
    }
    if page.text.is_empty() {
        page.text = to_text(text);
    }
    for (field, cell) in table.fields(row) {
        page.fields.extend(values::split(cell, field.kind).into_iter().map(|value| (field, value)));
    }
    Ok(reading)
}
