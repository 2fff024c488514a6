//! A labels file that several processes, and the user's editor, may change.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use namesakes_input::{Encoding, LabelChange, LabelTable};

use crate::error::{Error, Result};
use crate::files::write_atomically;

type TableReader = fn(&Path, Option<Encoding>) -> namesakes_input::Result<LabelTable>;

/// A CSV or TSV file of labels that can be edited.
#[derive(Clone)]
pub struct LabelFile {
    path: PathBuf,
    encoding: Option<Encoding>,
    read_table: TableReader,
    /// For a file that has no header yet.
    default_separator: u8,
    /// The bytes that were last read.
    pub(crate) content: Vec<u8>,
    pub(crate) table: LabelTable,
}

impl LabelFile {
    /// Creates the file if it is missing, and fails now if it could not be edited later.
    pub(crate) fn open(path: &Path, encoding: Option<Encoding>) -> Result<Self> {
        Self::open_with_reader(path, encoding, LabelTable::read)
    }

    pub(crate) fn open_with_reader(
        path: &Path,
        encoding: Option<Encoding>,
        read_table: TableReader,
    ) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let default_separator = match extension.as_str() {
            "csv" | "txt" | "" => b',',
            "tsv" | "tab" => b'\t',
            _ => return Err(Error::LabelsNotDelimited(path.into())),
        };
        if path.exists() && !path.is_file() {
            return Err(Error::NotAFile(path.into()));
        }
        let (content, table) = Default::default();
        let mut file =
            Self { path: path.into(), encoding, read_table, default_separator, content, table };
        let _lock = file.lock()?;
        file.reload()?;
        let unchanged = file.render_change(&LabelChange::default())?;
        if !path.exists() {
            file.write(&unchanged)?;
        }
        Ok(file)
    }

    /// The path as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Blocks other processes until the result is dropped. Hold it from `reload` to `write`.
    pub(crate) fn lock(&self) -> Result<File> {
        let path = get_lock_path(&self.path);
        let lock_file = || -> io::Result<File> {
            std::fs::create_dir_all(path.with_file_name(""))?;
            let file = File::options().create(true).truncate(false).write(true).open(&path)?;
            file.lock()?;
            Ok(file)
        };
        lock_file().map_err(|error| Error::Write(path.clone(), error))
    }

    /// Reads the file again, and returns whether it had changed.
    pub(crate) fn reload(&mut self) -> Result<bool> {
        let content = match std::fs::read(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            result => result.map_err(|error| Error::Read(self.path.clone(), error))?,
        };
        if content == self.content {
            return Ok(false);
        }
        self.table = match content[..] {
            [] => LabelTable::default(),
            _ => (self.read_table)(&self.path, self.encoding)?,
        };
        self.content = content;
        Ok(true)
    }

    /// The content that the file would have after `change`.
    pub(crate) fn render_change(&self, change: &LabelChange) -> Result<Vec<u8>> {
        Ok(change.apply(&self.table, &self.content, self.encoding, self.default_separator)?.into())
    }

    /// Replaces the file and reads it back, so that `table` is what a later run will read.
    pub(crate) fn write(&mut self, content: &[u8]) -> Result<()> {
        write_atomically(&self.path, content)?;
        self.reload().map(drop)
    }
}

/// The lock is on a file of its own, since each write replaces the labels file.
pub fn get_lock_path(labels_path: &Path) -> PathBuf {
    let path = labels_path.canonicalize().unwrap_or_else(|_| labels_path.into());
    path.with_file_name(format!(".{}.lock", path.file_name().unwrap_or_default().display()))
}
