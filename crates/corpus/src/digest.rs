//! The digests that pin what is installed.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use itertools::Itertools;
use rayon::prelude::*;
use sha2::{Digest, Sha256};

use crate::Source;
use crate::listing::list_files;

/// SHA-256 in hexadecimal.
pub fn hex_digest(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The digest of what `sha256sum` prints for the folder's files, in order of path.
pub fn checked_digest(source: &Source, folder: &Path) -> Result<String> {
    let line = |(name, path): &(String, PathBuf)| {
        Ok(format!("{}  {name}\n", hex_digest(&std::fs::read(path)?)))
    };
    let files = list_files(folder)?;
    let (file_count, min_files) = (files.len(), source.min_files);
    ensure!(file_count >= min_files, "expected at least {min_files} files, found {file_count}");
    let lines = files.par_iter().map(line).collect::<Result<Vec<_>>>()?;
    let found = hex_digest(lines.iter().join("").as_bytes());
    if let Some(expected) = &source.digest {
        ensure!(found == *expected, "the files have the digest {found}, not {expected}");
    }
    Ok(found)
}
