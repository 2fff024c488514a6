//! An earlier output of `cluster` or `authors`, from which person ids are carried over.

use itertools::Itertools;

use crate::column::plain;
use crate::error::{Result, ensure};
use crate::given::Given;

/// Reads the cells under `headers` from each row of an earlier output. The first `required_count`
/// columns must exist, and any other that is missing gives empty cells.
pub fn read_previous_rows<const N: usize>(
    given: &Given,
    headers: [&str; N],
    required_count: usize,
) -> Result<Vec<[String; N]>> {
    let is_known = |header: &str| headers.iter().any(|known| plain(known) == plain(header));
    given.with_records(&is_known, None, |table| {
        let columns = headers.map(|header| table.find_column(header));
        ensure!(
            columns[..required_count].iter().all(Option::is_some),
            Malformed,
            "{} is not an earlier output of this command: expected the columns {}",
            table.path.display(),
            headers[..required_count].iter().join(", ")
        );
        let read_row =
            |row| columns.map(|it| it.map_or("", |column| table.cell(row, column)).into());
        Ok(table.rows().map(read_row).collect())
    })
}
