//! A directory of results. Only files that this program wrote there are ever replaced.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;
use itertools::Itertools;
use namesakes_corpus::Store;

use super::definition::Experiment;
use super::measured::Measured;
use super::provenance::Provenance;
use crate::files::{check_replaceable, write_atomically};
use crate::record::Record;
use crate::result_table::{ResultTable, ResultTables};
use crate::tables::{Files, Report, index};

/// The directory that `check` reads by default.
pub const RESULTS: &str = "results";

/// Fails unless the files of a dry run could be saved in `out`.
pub fn check_writable(
    out: &Path,
    experiment: &Experiment,
    dry_run: &Measured,
    store: &Store,
) -> Result<()> {
    // Replacing the record would drop the rows of a corpus that is no longer installed.
    if std::path::absolute(out)? == std::path::absolute(RESULTS)?
        && let Ok(Some(record)) = Provenance::read(&out.join(&experiment.name))
    {
        record.require_installed(store)?;
    }
    let mut files = dry_run.list_files();
    files.extend(dry_run.build_report(experiment)?.files);
    list_replaceable_files(&out.join(&experiment.name), &files)?;
    check_replaceable(&out.join(index::FILE), index::OVERVIEW_MARK)?;
    Ok(())
}

/// Writes an experiment's result tables and its report.
pub fn save_results(out: &Path, experiment: &Experiment, measured: &Measured) -> Result<Report> {
    let directory = out.join(&experiment.name);
    // If a table cannot be built, the measurements are still saved.
    let report = measured.build_report(experiment);
    let mut files = measured.list_files();
    files.extend(report.iter().flat_map(|report| report.files.clone()));
    let earlier_files = list_replaceable_files(&directory, &files)?;
    let mut provenance = measured.provenance.clone();
    provenance.describe_tables(&measured.tables);

    // Every byte is on disk before any earlier file is touched, so a full disk loses nothing. A
    // kill during the renames leaves whole files, which are marked as unfinished and stay replaceable.
    let stage_provenance = |files: Vec<String>, unfinished| {
        let text = toml::to_string(&Provenance { files, unfinished, ..provenance.clone() })?;
        stage_file(&directory.join(Provenance::FILE), &text)
    };
    let mut staged = vec![stage_provenance(
        earlier_files.iter().chain(files.keys()).unique().cloned().collect(),
        true,
    )?];
    for (name, content) in &files {
        staged.push(stage_file(&directory.join(name), content)?);
    }
    let finished = stage_provenance(files.keys().cloned().collect(), false)?;
    let commit = || -> std::io::Result<()> {
        staged.into_iter().try_for_each(AtomicWriteFile::commit)?;
        let stale = earlier_files.iter().filter(|file| !files.contains_key(*file));
        stale
            .map(|file| directory.join(file))
            .filter(|path| path.is_file())
            .try_for_each(std::fs::remove_file)?;
        finished.commit()
    };
    commit().with_context(|| format!("cannot replace the results in {}", directory.display()))?;
    write_index(out)?;
    report
}

/// Writes `content` to a temporary file, which replaces `path` when it is committed.
fn stage_file(path: &Path, content: &str) -> Result<AtomicWriteFile> {
    let write = || -> std::io::Result<_> {
        std::fs::create_dir_all(path.with_file_name(""))?;
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(content.as_bytes())?;
        file.sync_all()?;
        Ok(file)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// The files of an earlier run. It is an error if one of `new_files` would replace any other.
fn list_replaceable_files(directory: &Path, new_files: &Files) -> Result<Vec<String>> {
    let earlier = Provenance::read(directory).ok().flatten();
    require_replaceable(&directory.join(Provenance::FILE), earlier.is_some())?;
    let mut earlier_files = earlier.unwrap_or_default().files;
    earlier_files.retain(|file| Path::new(file).file_name() == Some(file.as_ref()));
    for file in new_files.keys() {
        require_replaceable(&directory.join(file), earlier_files.contains(file))?;
    }
    Ok(earlier_files)
}

fn require_replaceable(path: &Path, is_earlier_output: bool) -> Result<()> {
    let has_content = path.metadata().is_ok_and(|file| file.len() > 0);
    ensure!(
        is_earlier_output || !has_content,
        "will not overwrite {}, which no earlier run wrote; move it, or choose another --out",
        path.display()
    );
    Ok(())
}

/// The provenance and the result tables in `directory`. Where the record has no schema, as an older
/// one does not, the table has an empty one.
pub fn read_results(directory: &Path) -> Result<Measured> {
    let provenance = Provenance::read(directory)?
        .with_context(|| format!("nothing is recorded in {}", directory.display()))?;
    ensure!(!provenance.unfinished, "the run that wrote {} did not finish", directory.display());
    let mut tables = ResultTables::new();
    for name in provenance.list_tables() {
        let path = directory.join(name).with_extension("csv");
        // Times change on every run, so a repository may well ignore them.
        if name == Record::TIMES && !path.exists() {
            continue;
        }
        let csv = std::fs::read_to_string(&path)
            .with_context(|| format!("{name}.csv is not recorded"))?;
        let schema =
            provenance.tables.get(name).map(|table| table.schema.clone()).unwrap_or_default();
        tables.insert(name.into(), ResultTable { csv, schema });
    }
    Ok(Measured { tables, provenance, ..Measured::default() })
}

/// Each subdirectory of `out` that holds results, with its name.
fn list_results(out: &Path) -> Result<Vec<(String, Result<Provenance>)>> {
    let names =
        std::fs::read_dir(out)?.flatten().filter_map(|entry| entry.file_name().into_string().ok());
    let read = |name: String| Some((name.clone(), Provenance::read(&out.join(name)).transpose()?));
    Ok(names.sorted().filter_map(read).collect())
}

/// The file or name of each experiment that is recorded in `out`. It is an error if there is none.
pub fn list_definitions(out: &Path) -> Result<Vec<String>> {
    let results = if out.is_dir() { list_results(out)? } else { Vec::new() };
    let out = out.display();
    ensure!(
        !results.is_empty(),
        "nothing is recorded in {out}; record with `namesakes run EXPERIMENT --out {out}`"
    );
    results.into_iter().map(|(name, provenance)| Ok(provenance?.definition_of(name))).collect()
}

/// Writes the page that lists every experiment in `out`.
fn write_index(out: &Path) -> Result<()> {
    let mut listings = Vec::new();
    for (name, provenance) in list_results(out)? {
        let Ok(Provenance { title, group, order, summary, files, unfinished: false, .. }) =
            provenance
        else {
            continue;
        };
        let page =
            if files.iter().any(|file| file == index::FILE) { index::FILE } else { "README.md" };
        listings.push(index::Listing { name, page, title, group, order, summary });
    }
    write_atomically(&out.join(index::FILE), index::overview(listings))?;
    Ok(())
}
