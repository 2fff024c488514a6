#![allow(dead_code, reason = "each test file uses some of these")]

mod folder;

use std::io::Write;

pub use folder::folder_of;
use itertools::Itertools;
use namesakes_core::{Collection, Page};
use namesakes_input::{Input, Options, Result};

/// Every name of a file, with the warnings. The folder also holds `pages/a.HTM`.
pub fn read_with(
    file: &str,
    content: impl AsRef<[u8]>,
    options: &Options,
) -> Result<(Vec<Collection>, String)> {
    let folder = folder_of(&[
        (file, content.as_ref()),
        ("pages/a.HTM", b"<title>T</title><p>caf\xe9 cr\xe8me"),
    ]);
    let input = Input::read(&[folder.path().join(file)], options)?;
    let (mut collections, mut warnings) = (Vec::new(), input.warnings.clone());
    for name in input.names() {
        let group = input.load(name)?;
        collections.push(group.collection);
        warnings.extend(group.warnings);
    }
    Ok((collections, warnings.iter().join("\n")))
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// The pages of a file's first name.
pub fn read(file: &str, content: impl AsRef<[u8]>) -> Result<Vec<Page>> {
    Ok(read_with(file, content, &Options::default())?.0.remove(0).pages)
}
