//! Keeps the tables in this project's README and docs equal to the recorded ones.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result};
use itertools::Itertools;

use super::report::Files;

const START_MARKER: &str = "<!-- table: ";
const END_MARKER: &str = "<!-- end of table -->";

/// The files of each experiment's report.
pub type Reports = BTreeMap<String, Files>;

/// The documents whose tables are out of date, with their new text. A table stands between a line
/// `<!-- table: EXPERIMENT/NAME -->` and a line `<!-- end of table -->`.
pub fn list_outdated(reports: &Reports) -> Result<Vec<(PathBuf, String)>> {
    let docs = std::fs::read_dir("docs").into_iter().flatten().flatten().map(|entry| entry.path());
    let paths = docs.chain(["README.md".into()]).filter(|path| {
        path.is_file() && path.extension().is_some_and(|extension| extension == "md")
    });
    let mut outdated = Vec::new();
    for path in paths.sorted() {
        let old_text = std::fs::read_to_string(&path)?;
        let new_text =
            splice_tables(&old_text, reports).with_context(|| path.display().to_string())?;
        if new_text != old_text {
            outdated.push((path, new_text));
        }
    }
    Ok(outdated)
}

fn splice_tables(document: &str, reports: &Reports) -> Result<String> {
    let mut spliced = String::new();
    let mut lines = document.split_inclusive('\n');
    while let Some(line) = lines.next() {
        spliced += line;
        let marker = line.trim_end().strip_circumfix(START_MARKER, " -->");
        let Some((experiment, name)) = marker.and_then(|path| path.split_once('/')) else {
            continue;
        };
        let table = reports.get(experiment).and_then(|files| files.get(&format!("{name}.md")));
        spliced += table.with_context(|| format!("no table {experiment}/{name} is recorded"))?;
        let next_marker =
            lines.find(|line| line.starts_with(END_MARKER) || line.starts_with(START_MARKER));
        spliced += next_marker
            .filter(|line| line.starts_with(END_MARKER))
            .with_context(|| format!("{experiment}/{name} has no {END_MARKER}"))?;
    }
    Ok(spliced)
}
