//! What a caller hands over: a path, or a table that is already in memory.

use std::path::{Path, PathBuf};

use crate::error::{At, Result};
use crate::formats::{IsKnown, read_records};
use crate::records::{Records, Shape};
use crate::text::Encoding;

/// Pages, labels, a seed, a key or an output.
pub enum Given {
    /// A file or a folder.
    Path(PathBuf),
    /// A table in memory.
    Frame(Frame),
}

impl Given {
    /// None for a frame.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Path(path) => Some(path),
            Self::Frame(_) => None,
        }
    }

    /// Calls `read` with the frame's rows, or with those of the table at the path.
    pub(crate) fn with_records<T>(
        &self,
        is_known: IsKnown,
        encoding: Option<Encoding>,
        read: impl FnOnce(&Records) -> Result<T>,
    ) -> Result<T> {
        match self {
            Self::Path(path) => read(&read_records(path, is_known, encoding)?),
            Self::Frame(frame) => read(&frame.0),
        }
    }

    /// What messages call it.
    pub(crate) fn title(&self) -> &Path {
        match self {
            Self::Path(path) => path,
            Self::Frame(frame) => &frame.0.path,
        }
    }
}

impl<P: AsRef<Path>> From<P> for Given {
    fn from(path: P) -> Self {
        Self::Path(path.as_ref().into())
    }
}

/// A table in memory, such as a data frame. Its headers and cells mean what they do in a file, but
/// no row is passed over as blank or as a total. Its `path` cells are relative to the working folder.
pub struct Frame(pub(crate) Records);

impl Frame {
    /// Messages call it `title`, and count its rows from 0.
    pub fn new(title: &str, headers: &[impl AsRef<str>]) -> Self {
        let mut records = Records::new(Path::new(title), Shape::Frame);
        records.headers = headers.iter().map(|header| header.as_ref().trim().into()).collect();
        Self(records)
    }

    /// Adds a row, whose cells are in the order of the headers.
    pub fn push(&mut self, cells: &[impl AsRef<str>]) -> Result<()> {
        let records = &mut self.0;
        let cells = (0..records.headers.len()).zip(cells.iter().map(|cell| cell.as_ref().trim()));
        let pushed = records.push(records.rows().len(), cells.filter(|(_, text)| !text.is_empty()));
        pushed.at(|| records.path.display())
    }
}
