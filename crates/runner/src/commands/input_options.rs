//! The options that say how to read pages.

use std::path::PathBuf;

use namesakes_input::{Encoding, Mapping, Options};

#[derive(clap::Args)]
pub struct InputArguments {
    /// Read a table's HEADER as FIELD, as in text=Article; FIELD= reads no column as that field
    #[arg(long = "column", value_name = "FIELD=HEADER")]
    columns: Vec<Mapping>,
    /// Encoding of files that are not UTF-8 and declare none, such as windows-1252 [default: guessed]
    #[arg(long, value_name = "LABEL")]
    encoding: Option<Encoding>,
    /// Let `path` cells and symbolic links resolve to files below this directory too
    #[arg(long = "allow-dir", value_name = "DIR")]
    allowed_directories: Vec<PathBuf>,
}

impl From<InputArguments> for Options {
    fn from(InputArguments { columns, encoding, allowed_directories }: InputArguments) -> Self {
        Self { columns, encoding, allowed_folders: allowed_directories, ..Self::default() }
    }
}
