//! Which files an input may lead to. A table or directory from someone else must not be able to put
//! the user's private files into a report.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use namesakes_core::Parameter;

use crate::error::{At, Error, ErrorKind, Result};

/// The directories below which files may be read, without symbolic links in their paths.
#[derive(Clone, Default)]
pub struct Access(Vec<PathBuf>);

impl Access {
    pub fn to(directories: &[PathBuf]) -> Result<Self> {
        directories.iter().try_fold(Self::default(), |access, directory| access.and(directory))
    }

    /// An empty path is the working directory.
    pub fn and(&self, directory: &Path) -> Result<Self> {
        let real = Path::new(".").join(directory).canonicalize();
        let real = real.at(|| format!("cannot open the directory {}", directory.display()))?;
        Ok(Self([&self.0[..], &[real]].concat()))
    }

    /// Follows symbolic links and `..`, and refuses a hidden file or one that is elsewhere.
    pub fn check(&self, path: &Path) -> Result<()> {
        let real = path.canonicalize().at(|| format!("cannot read {}", path.display()))?;
        let ways =
            self.0.iter().filter_map(|directory| real.strip_prefix(directory).ok()).collect_vec();
        let is_hidden = |part: &OsStr| part.as_encoded_bytes().starts_with(b".");
        if ways.iter().any(|way| !way.iter().any(is_hidden)) {
            return Ok(());
        }
        let problem =
            if ways.is_empty() { "is outside the input's directory" } else { "is hidden" };
        let message =
            format!("{} resolves to {}, which {problem}; ", path.display(), real.display());
        Err(Error::new(ErrorKind::Forbidden, message)
            + Parameter::AllowDirectory
            + " lets the visible files below DIR be read")
    }
}
