//! Labelled tables, and folders of pages with a label file or a subfolder for each person.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use namesakes_input::folder::{children, file_name};
use namesakes_input::{Answers, Input, Options, read_seeds};

use crate::Case;

pub fn load(path: &Path, options: &Options) -> Result<Vec<Case>> {
    let cases: Vec<Case> = if path.is_dir() {
        let directories = children(path)?.into_iter().filter(|path| path.is_dir());
        directories.map(|directory| load_folder(&directory, options)).try_collect()?
    } else {
        from_input(&Input::read(&[path.into()], options)?)?
    };
    ensure!(!cases.is_empty(), "{} has no subdirectory for a name", path.display());
    for case in &cases {
        let (path, name) = (path.display(), &case.collection.name);
        ensure!(!case.people.is_empty(), "{path}: no page of {name:?} is labelled with a person");
    }
    Ok(cases)
}

pub fn from_text(table: &str) -> Result<Vec<Case>> {
    from_input(&Input::of_table(table, Path::new("sample.csv"))?)
}

fn from_input(input: &Input) -> Result<Vec<Case>> {
    let groups = input.names().map(|name| input.load(name));
    Ok(groups.map_ok(|group| Case::new(group.collection, &group.labels)).try_collect()?)
}

fn load_folder(folder: &PathBuf, options: &Options) -> Result<Case> {
    let name = file_name(folder).replace('_', " ");
    let options = Options { name: Some(name), ..options.clone() };
    let collection = Input::read(std::slice::from_ref(folder), &options)?.load(0)?.collection;
    let ids = collection.pages.iter().map(|page| page.id.as_str()).collect_vec();
    let label_file = folder.join("labels.csv");
    let labels: Vec<(usize, String)> = if label_file.exists() {
        let answers = Answers::read(&label_file)?;
        let labels = answers.all().into_iter().flat_map(|answer| answer.labels(&ids));
        labels.map(|(page, person)| (page, person.into())).collect()
    } else {
        let label = |(page, id): (usize, &&str)| Some((page, id.split_once('/')?.0.into()));
        ids.iter().enumerate().filter_map(label).collect()
    };
    Ok(Case::new(collection, &labels))
}

pub fn add_seeds(cases: &mut [Case], root: &Path, options: &Options) -> Result<()> {
    for folder in children(root)?.iter().filter(|path| path.is_dir()) {
        let case = cases.iter_mut().find(|case| case.has_name(&file_name(folder)));
        let case =
            case.with_context(|| format!("{} is not a name of the corpus", folder.display()))?;
        case.collection.seeds = read_seeds(&children(folder)?, options)?;
    }
    Ok(())
}
