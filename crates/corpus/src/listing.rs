//! Lists the files of a source.

use std::path::{Path, PathBuf};

use anyhow::Result;

/// What macOS and Windows add to a directory that is browsed or archived.
const METADATA_NAMES: [&str; 4] = [".DS_Store", "__MACOSX", "Thumbs.db", "desktop.ini"];
/// The prefix of macOS's AppleDouble files.
const METADATA_PREFIX: &str = "._";

/// The relative and the full path of each file below `root`, sorted, without file managers' metadata.
pub fn list_files(root: &Path) -> Result<Vec<(String, PathBuf)>> {
    let is_metadata =
        |name: &str| METADATA_NAMES.contains(&name) || name.starts_with(METADATA_PREFIX);
    let mut files = namesakes_input::folder::list_files(root)?;
    files.retain(|(relative_path, _)| !relative_path.split('/').any(is_metadata));
    Ok(files)
}
