//! Finds the files in a folder.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use walkdir::{DirEntry, WalkDir};

use crate::access::Access;
use crate::error::{At, Result, ensure};
use crate::formats::kind::page_extensions;
use crate::warning::Omissions;

/// Marks an HTML report, which is often saved beside the pages and must not be read as one.
pub const REPORT_MARK: &str = "<meta name=\"generator\" content=\"namesakes\">";
const MAX_DEPTH: usize = 64;
/// What browsers add to the name of the folder that holds a saved page's images and frames.
const ASSET_SUFFIXES: [&str; 5] = ["_files", ".files", "-Dateien", "_fichiers", "_archivos"];

/// The files that could be input, each by its path below the folder and its whole path.
pub(crate) fn list_input(
    folder: &Path,
    access: &Access,
    skipped: &mut Omissions,
) -> Result<Vec<(String, PathBuf)>> {
    let access = access.and(folder)?;
    let mut files = Vec::new();
    let mut entries =
        WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
    while let Some(entry) = entries.next() {
        let entry = match entry {
            Err(error) if error.path().is_some_and(Path::is_symlink) => {
                skipped.add("a broken or circular link", error.path().unwrap_or(folder).display());
                continue;
            }
            entry => entry.at(|| format!("cannot list {}", folder.display()))?,
        };
        if let Some(reason) = reason_to_skip(&entry) {
            if entry.file_type().is_dir() {
                entries.skip_current_dir();
            }
            skipped.add(reason, entry.path().display());
            continue;
        }
        if entry.path_is_symlink() {
            access.check(entry.path())?;
        }
        if entry.file_type().is_file() {
            files.push((path_below(folder, entry.path()), entry.into_path()));
        } else {
            ensure!(
                entry.depth() <= MAX_DEPTH,
                TooLarge,
                "{} is more than {MAX_DEPTH} directories deep; give a subdirectory",
                entry.path().display()
            );
        }
    }
    Ok(files)
}

/// Every file under `folder`, in order, by its path below it.
pub fn list_files(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder) {
        let entry = entry.at(|| format!("cannot list {}", folder.display()))?;
        if entry.path().is_file() {
            files.push((path_below(folder, entry.path()), entry.into_path()));
        }
    }
    files.sort();
    Ok(files)
}

/// The visible entries directly in `folder`, in order.
pub fn children(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = WalkDir::new(folder).min_depth(1).max_depth(1).sort_by_file_name().into_iter();
    let paths = entries.filter_ok(|entry| !is_hidden(entry)).map_ok(DirEntry::into_path);
    paths.collect::<Result<_, walkdir::Error>>().at(|| format!("cannot list {}", folder.display()))
}

/// The last part of the path.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

fn path_below(folder: &Path, path: &Path) -> String {
    path.strip_prefix(folder).unwrap_or(path).iter().map(|part| part.to_string_lossy()).join("/")
}

fn is_hidden(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    name.starts_with('.') || name == "__MACOSX"
}

/// `page` is the path, less its extension, of the page that the folder would belong to.
fn reason_to_skip_assets(page: &Path) -> &'static str {
    let mut extensions = page_extensions().flat_map(|end| [end.into(), end.to_uppercase()]);
    if extensions.any(|extension| page.with_added_extension(extension).is_file()) {
        "a saved page's images and frames"
    } else {
        "named like a browser's asset directory; if it holds pages, give it as an input too"
    }
}

fn reason_to_skip(entry: &DirEntry) -> Option<&'static str> {
    if is_hidden(entry) {
        Some("hidden")
    } else if entry.file_type().is_dir() {
        let name = entry.file_name().to_string_lossy();
        let page = ASSET_SUFFIXES.iter().find_map(|suffix| name.strip_suffix(suffix))?;
        Some(reason_to_skip_assets(&entry.path().with_file_name(page)))
    } else {
        (!entry.file_type().is_file()).then_some("not a file")
    }
}
