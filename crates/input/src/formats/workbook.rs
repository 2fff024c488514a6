//! Excel workbooks.

use std::cmp::Reverse;
use std::io::Cursor;
use std::path::Path;

use calamine::{DataRef, Dimensions, Reader, SheetType, SheetVisible, Xlsx};
use itertools::Itertools;

use super::header::{IsKnown, MAX_HEADER_ROW, NO_HEADER, find_header};
use crate::column::Column;
use crate::error::{At, Error, Result, ensure};
use crate::records::{Records, Shape};
use crate::unpack::{MAX_UNPACKED_BYTES, measure};
use crate::warning::Warning;

/// Excel's own limit.
const MAX_COLUMNS: usize = 1 << 14;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// A non-blank row.
struct Row {
    /// From 0.
    index: u32,
    /// The non-empty `(column, text)` cells.
    cells: Vec<(usize, String)>,
}

impl Row {
    fn iter_cells(&self) -> impl Iterator<Item = (usize, &str)> + Clone {
        self.cells.iter().map(|(column, text)| (*column, text.as_str()))
    }

    fn get_cell(&self, column: usize) -> Option<&str> {
        self.iter_cells().find(|cell| cell.0 == column).map(|(_, text)| text)
    }

    fn set_cell(&mut self, column: usize, text: &str) {
        self.cells.retain(|cell| cell.0 != column);
        self.cells
            .insert(self.cells.partition_point(|cell| cell.0 < column), (column, text.into()));
    }
}

/// Reads the first visible sheet among those whose header names the most columns.
pub fn read(bytes: &[u8], path: &Path, is_known: IsKnown) -> Result<Records> {
    check_decompressed_size(bytes)?;
    let read = std::panic::AssertUnwindSafe(|| read_best_sheet(bytes, path, is_known));
    std::panic::catch_unwind(read)
        .unwrap_or_else(|_| Err(Error::malformed("the workbook is corrupt")))
}

fn check_decompressed_size(bytes: &[u8]) -> Result<()> {
    let archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(Error::malformed);
    let mut archive = archive.at(|| "the workbook is corrupt or has a password")?;
    let mut size = 0;
    for index in 0..archive.len() {
        size += measure(archive.by_index(index).map_err(Error::malformed)?, MAX_UNPACKED_BYTES)?;
        check_size(size)?;
    }
    Ok(())
}

fn check_size(byte_count: u64) -> Result<()> {
    let limit = MAX_UNPACKED_BYTES >> 20;
    ensure!(
        byte_count <= MAX_UNPACKED_BYTES,
        TooLarge,
        "it decompresses to more than the limit of {limit} MiB; save it as CSV"
    );
    Ok(())
}

fn read_best_sheet(bytes: &[u8], path: &Path, is_known: IsKnown) -> Result<Records> {
    let mut workbook = Workbook::new(Cursor::new(bytes)).map_err(Error::malformed)?;
    let mut sheets = workbook.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    let mut candidates = Vec::new();
    for (index, sheet) in sheets.iter().enumerate() {
        if sheet.visible == SheetVisible::Visible {
            let rows = read_rows(&mut workbook, &sheet.name, MAX_HEADER_ROW)?;
            let rows = rows.iter().map(|row| row.iter_cells().collect()).collect_vec();
            candidates.extend(find_header(&rows, is_known).map(|header| (index, header)));
        }
    }
    let best = candidates.into_iter().min_by_key(|(_, header)| Reverse(header.known_count));
    let (sheet_index, header) = best.ok_or_else(|| Error::malformed(NO_HEADER))?;
    let sheet = sheets.remove(sheet_index).name;

    let mut rows = read_rows(&mut workbook, &sheet, usize::MAX)?.split_off(header.index);
    let mut records = Records::new(path, Shape::Sheet);
    records.passed_over =
        sheets.iter().map(|sheet| format!("the sheet {:?}", sheet.name)).collect();
    if header.index > 0 {
        let row_number = rows[0].index as usize + 1;
        records.warnings.push(Warning::GuessedHeader { path: path.into(), row_number });
    }
    let columns = rows.iter().flat_map(Row::iter_cells).map(|(column, _)| column + 1);
    records.headers = vec![String::new(); columns.max().unwrap_or(0)];
    for (column, text) in rows.remove(0).cells {
        records.headers[column] = text.trim().into();
    }
    fill_ranges(&mut workbook, &sheet, &records.headers, &mut rows)?;
    for row in &rows {
        if !records.is_filler(row.iter_cells()) {
            records.push_typed(row.index as usize + 1, row.iter_cells())?;
        }
    }
    Ok(records)
}

/// Copies each merged cell to all its rows, and replaces the text of a link in a URL column with
/// its target. Each takes another pass over the sheet, so it is done only if a cell needs it.
fn fill_ranges(
    workbook: &mut Workbook,
    sheet: &str,
    headers: &[String],
    rows: &mut [Row],
) -> Result<()> {
    let mut ranges: Vec<(Dimensions, String)> = Vec::new();
    let is_url_column = |column: usize| {
        let named = headers.get(column).and_then(|header| Column::named(header));
        matches!(named, Some((Column::Url, _)))
    };
    if rows.iter().any(|row| row.cells.len() < headers.len()) {
        for range in workbook.merge_cells_by_sheet_name(sheet).map_err(Error::malformed)? {
            let first_row = rows.binary_search_by_key(&range.start.0, |row| row.index).ok();
            let text = first_row.and_then(|index| rows[index].get_cell(range.start.1 as usize));
            ranges.extend(text.map(|text| (range, text.into())));
        }
    }
    let has_link_text = |column| {
        rows.iter().filter_map(|row| row.get_cell(column)).any(|text| !text.contains("://"))
    };
    if (0..headers.len()).filter(|&column| is_url_column(column)).any(has_link_text) {
        let links = workbook.hyperlinks_by_sheet_name(sheet).map_err(Error::malformed)?;
        let links = links.into_iter().filter(|link| is_url_column(link.range.start.1 as usize));
        ranges.extend(links.filter_map(|link| Some((link.range, link.target?))));
    }
    let mut size = 0;
    for (range, text) in ranges {
        let start = rows.partition_point(|row| row.index < range.start.0);
        for row in rows[start..].iter_mut().take_while(|row| row.index <= range.end.0) {
            size += (size_of::<(usize, String)>() + text.len()) as u64;
            check_size(size)?;
            row.set_cell(range.start.1 as usize, &text);
        }
    }
    Ok(())
}

/// The first `limit` non-blank rows.
fn read_rows(workbook: &mut Workbook, sheet: &str, limit: usize) -> Result<Vec<Row>> {
    let mut reader = workbook.worksheet_cells_reader(sheet).map_err(Error::malformed)?;
    let mut rows: Vec<Row> = Vec::new();
    // Many cells can refer to one long string.
    let mut size = 0;
    while let Some(cell) = reader.next_cell().map_err(Error::malformed)? {
        let (index, column) = (cell.get_position().0, cell.get_position().1 as usize);
        ensure!(column < MAX_COLUMNS, Malformed, "a row has more than {MAX_COLUMNS} columns");
        let text = format_cell(cell.get_value());
        size += text.len() as u64;
        check_size(size)?;
        let is_full = rows.len() == limit;
        match rows.last_mut() {
            _ if text.trim().is_empty() => {}
            Some(row) if row.index == index => row.cells.push((column, text)),
            _ if is_full => break,
            _ => rows.push(Row { index, cells: vec![(column, text)] }),
        }
    }
    Ok(rows)
}

fn format_cell(value: &DataRef) -> String {
    match value {
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.clone()
        }
        DataRef::SharedString(text) => (*text).into(),
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number.to_string(),
        DataRef::Bool(value) => value.to_string(),
        DataRef::DateTime(timestamp) => {
            let (year, month, day, hour, minute, second, millisecond) =
                timestamp.to_ymd_hms_milli();
            let text = format!(
                "{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}.{millisecond:03}"
            );
            text.trim_end_matches(".000").trim_end_matches(" 00:00:00").into()
        }
        DataRef::Error(_) | DataRef::Empty => String::new(),
    }
}
