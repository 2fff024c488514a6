//! Reads the many files of a source at once.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rayon::prelude::*;

use crate::listing::list_files;

/// What `parse` finds in each UTF-8 file below `root` whose name has this ending, in order of path.
pub fn read_files<T: Send>(
    root: &Path,
    ending: &str,
    parse: impl Fn(&str) -> Result<Vec<T>> + Sync,
) -> Result<Vec<T>> {
    let read = |path: &Path| parse(&String::from_utf8_lossy(&std::fs::read(path)?));
    let files = list_files(root)?.into_par_iter().filter(|(name, _)| name.ends_with(ending));
    let found = files.map(|(_, path): (String, PathBuf)| {
        read(&path).with_context(|| format!("cannot read {}", path.display()))
    });
    Ok(found.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}

/// The lines that are not blank, trimmed.
pub fn filled_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}
