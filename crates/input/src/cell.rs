//! Cells as spreadsheets and data frames write them.

use std::borrow::Cow;

/// Whether a cell is empty, or says so. Case counts, because Na and Nan are names.
pub fn is_missing(cell: &str) -> bool {
    matches!(
        cell,
        "" | "NA"
            | "N/A"
            | "n/a"
            | "#N/A"
            | "<NA>"
            | "NaN"
            | "nan"
            | "NaT"
            | "null"
            | "NULL"
            | "None"
            | "\\N"
    )
}

fn needs_guard(cell: &str) -> bool {
    cell.starts_with(['\'', '\t', '\r']) || cell.trim_start().starts_with(['=', '+', '-', '@'])
}

/// Puts `'` before text that a spreadsheet would run, or that starts with `'`. Our readers take
/// it off again.
pub fn guard_cell(cell: &str) -> Cow<'_, str> {
    if needs_guard(cell) { format!("'{cell}").into() } else { cell.into() }
}

/// Undoes [`guard_cell`].
pub fn unguard_cell(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(cell)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn guarding_is_undone_and_other_apostrophes_stay() {
        for cell in ["=1+1", " @x", "-", "'", "'=", "'t Hooft", "plain", ""] {
            assert_eq!(unguard_cell(&guard_cell(cell)), cell);
        }
        assert_eq!(guard_cell("=1+1"), "'=1+1");
        assert_eq!(unguard_cell("'t Hooft"), "'t Hooft");
    }
}
