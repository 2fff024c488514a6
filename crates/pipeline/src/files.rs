//! Reads and writes the files that a user names.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use namesakes_algorithm::Model;

use crate::error::{Error, Result};

/// Every output format has its marker in a prefix of this length.
const MARKER_PREFIX_BYTES: u64 = 1024;

/// Loads the model at `path`, or the embedded one.
pub fn load_model(path: Option<&Path>) -> Result<Model> {
    let Some(path) = path else { return Ok(Model::default()) };
    Model::load(path).map_err(|error| Error::Model(path.into(), error))
}

/// Whether `path` exists, and is the same file as one of `others`.
pub(crate) fn is_among<'a>(path: &Path, mut others: impl Iterator<Item = &'a Path>) -> bool {
    path.canonicalize()
        .is_ok_and(|path| others.any(|other| other.canonicalize().is_ok_and(|it| it == path)))
}

/// Fails unless `path` is missing, empty, or an earlier output, which `marker` identifies. Call it
/// before the work whose result goes to `path`.
pub fn check_replaceable(path: &Path, marker: impl AsRef<[u8]>) -> Result<()> {
    if path.is_dir() {
        return Err(Error::NotAFile(path.into()));
    }
    if !path.is_file() {
        return Ok(());
    }
    let (marker, mut prefix) = (marker.as_ref(), Vec::new());
    File::open(path)
        .and_then(|file| file.take(MARKER_PREFIX_BYTES).read_to_end(&mut prefix))
        .map_err(|error| Error::Read(path.into(), error))?;
    let has_marker = prefix.windows(marker.len()).any(|window| window == marker);
    if prefix.is_empty() || has_marker { Ok(()) } else { Err(Error::NotReplaceable(path.into())) }
}

/// Replaces `path` so that readers see the old content or the new, never a part. On Linux the
/// temporary file has no name, so a killed process leaves nothing behind.
pub fn write_atomically(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    let write_file = || -> io::Result<()> {
        // A device or a pipe must be written to, not replaced.
        if path.exists() && !path.is_file() {
            return std::fs::write(path, &content);
        }
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        std::fs::create_dir_all(path.with_file_name(""))?;
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(content.as_ref())?;
        file.commit()
    };
    write_file().map_err(|error| Error::Write(path.into(), error))
}
