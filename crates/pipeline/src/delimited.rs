//! Writes CSV and TSV, without control codes that a terminal would run.

use std::borrow::Cow;

use namesakes_input::guard_cell;

use crate::escape::replace_control_codes;

/// Writes the cells without a formula guard, so the caller must have guarded any user text.
pub fn write(
    separator: u8,
    rows: impl IntoIterator<Item: IntoIterator<Item: AsRef<str>>>,
) -> String {
    write_cells(separator, rows, |cell| cell.into())
}

/// Writes the cells so that a spreadsheet runs none of them as a formula.
pub fn write_guarded(
    separator: u8,
    rows: impl IntoIterator<Item: IntoIterator<Item: AsRef<str>>>,
) -> String {
    write_cells(separator, rows, guard_cell)
}

fn write_cells(
    separator: u8,
    rows: impl IntoIterator<Item: IntoIterator<Item: AsRef<str>>>,
    guard: impl Fn(&str) -> Cow<'_, str>,
) -> String {
    const INFALLIBLE: &str = "writing to memory cannot fail";
    let mut writer =
        csv::WriterBuilder::new().delimiter(separator).flexible(true).from_writer(Vec::new());
    let mut record = csv::ByteRecord::new();
    for row in rows {
        record.clear();
        for cell in row {
            // Control codes go first, as the space that replaces one may expose a formula.
            record.push_field(guard(&replace_control_codes(cell.as_ref())).as_bytes());
        }
        writer.write_byte_record(&record).expect(INFALLIBLE);
    }
    String::from_utf8(writer.into_inner().expect(INFALLIBLE)).expect("the cells are UTF-8")
}
