//! Pages about people whom the user knows.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use namesakes_core::{Page, Seed};

use crate::error::{At, Result, ensure};
use crate::given::Given;
use crate::input::Input;
use crate::options::Options;
use crate::people::has_several_people;

/// Reads a file, or a folder of pages, about one known person.
pub fn read_seed(path: &Path) -> Result<Seed> {
    read(path, &Options::default())
}

/// Reads a seed from each path. Each is labelled by its file's name or, where those are alike, by
/// its path. Only the options' allowed directories and encoding apply.
pub fn read_seeds(paths: &[PathBuf], options: &Options) -> Result<Vec<Seed>> {
    let paths = paths.iter().unique().collect_vec();
    let mut seeds: Vec<Seed> = paths.iter().map(|path| read(path, options)).try_collect()?;
    let longer_labels: [fn(&Path) -> PathBuf; 2] = [|path| path.with_extension(""), Path::to_owned];
    for label_of in longer_labels {
        let alike = seeds.iter().map(|seed| seed.label.clone()).duplicates().collect_vec();
        for (seed, path) in
            seeds.iter_mut().zip(&paths).filter(|(seed, _)| alike.contains(&seed.label))
        {
            seed.label = label_of(path).display().to_string();
        }
    }
    Ok(seeds)
}

/// Reads the pages about one known person. Only the options' allowed directories and encoding apply.
pub fn labelled_seed(label: &str, given: Given, options: &Options) -> Result<Seed> {
    Ok(Seed { label: label.into(), pages: pages(given, &format!("{label:?}"), options)? })
}

fn read(path: &Path, options: &Options) -> Result<Seed> {
    let pages = pages(path.into(), &path.display().to_string(), options)?;
    let label = if path.is_dir() { path.file_name() } else { path.file_stem() };
    Ok(Seed { label: label.unwrap_or(path.as_os_str()).to_string_lossy().into_owned(), pages })
}

/// Messages call the seed `title`.
fn pages(given: Given, title: &str, options: &Options) -> Result<Vec<Page>> {
    let options = Options {
        allowed_folders: options.allowed_folders.clone(),
        encoding: options.encoding,
        ..Options::default()
    };
    ensure!(
        !has_several_people(&given, &options),
        Malformed,
        "the seed {title} is a table of several people, but a seed describes one; `link` finds the documents about each person of such a table"
    );
    let read = || -> Result<Vec<Page>> {
        let input = Input::of(vec![given], &options)?;
        input.names().map(|name| Ok(input.load(name)?.collection.pages)).flatten_ok().collect()
    };
    let pages = read().at(|| format!("cannot use the seed {title}"))?;
    ensure!(!pages.iter().all(Page::is_empty), Empty, "the seed {title} has no text");
    Ok(pages)
}
