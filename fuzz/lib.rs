//! What the fuzz targets share. A target passes unless it panics or hangs.

use std::path::PathBuf;

use namesakes_input::{Input, Options};
use tempfile::TempDir;

/// The file is alone in its folder, so a `path` column can lead nowhere.
pub fn file_of(bytes: &[u8], name: &str) -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, bytes).unwrap();
    (folder, path)
}

/// Reads the bytes as `cluster` would read a file of this name.
pub fn read_input(bytes: &[u8], name: &str) {
    let (_folder, path) = file_of(bytes, name);
    let options = Options { name: Some("Jim Clark".into()), ..Options::default() };
    if let Ok(input) = Input::read(&[path], &options) {
        input.names().for_each(|name| drop(input.load(name)));
    }
}
