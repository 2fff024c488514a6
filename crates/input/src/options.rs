//! What a user can say about an input.

use std::path::PathBuf;

use crate::column::Mapping;
use crate::table::Table;
use crate::text::Encoding;

/// How to read an input. The default suits most.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Goes to pages that have no name, and leaves out the rows of other names.
    pub name: Option<String>,
    /// What headers mean, where that is not what they say.
    pub columns: Vec<Mapping>,
    /// Where `path` cells and symbolic links may lead, besides the input's own folder.
    pub allowed_folders: Vec<PathBuf>,
    /// Files at or under these paths are no pages.
    pub except: Vec<PathBuf>,
    /// The encoding of files that are not UTF-8 and declare none. By default it is guessed.
    pub encoding: Option<Encoding>,
}

impl Options {
    /// Whether a header names one of the columns or fields of a table of pages.
    pub fn knows(&self, header: &str) -> bool {
        Table::knows(header, &self.columns)
    }
}
