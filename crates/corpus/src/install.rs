//! Fetches a source from git or from a mirror.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use itertools::Itertools;

use crate::Source;
use crate::digest::checked_digest;
use crate::listing::list_files;

/// Installs `source` below `root`.
///
/// The files are checked in a staging folder and then moved by one rename, so a failed or
/// killed install leaves nothing that looks installed.
pub fn install(
    root: &Path,
    source: &Source,
    mirror: Option<&Path>,
    progress: &dyn Fn(&str),
) -> Result<()> {
    let target = root.join(&source.id);
    if let Some(instructions) = &source.instructions {
        bail!("{} cannot be downloaded. In {} put: {instructions}", source.id, target.display());
    }
    fs::create_dir_all(root).with_context(|| format!("cannot create {}", root.display()))?;
    let lock = File::create(root.join(".lock"))?;
    lock.lock()?;
    // While we hold the lock, a staging folder can only be that of a killed install.
    let leftover = root.join(".staging");
    if leftover.exists() {
        fs::remove_dir_all(leftover)?;
    }
    let staging = tempfile::Builder::new().prefix(".staging").rand_bytes(0).tempdir_in(root)?;
    let [fetched, files] = ["fetched", "files"].map(|name| staging.path().join(name));
    fs::create_dir(&fetched)?;

    match mirror {
        Some(mirror) => unpack(&mirror.join(&source.id), &fetched, progress)?,
        None => fetch(source, &fetched, progress)?,
    }
    progress("checking");
    select(source, &fetched, &files)?;
    checked_digest(source, &files)?;
    if target.exists() {
        fs::rename(&target, staging.path().join("replaced"))?;
    }
    Ok(fs::rename(files, target)?)
}

fn unpack(mirrored: &Path, into: &Path, progress: &dyn Fn(&str)) -> Result<()> {
    if mirrored.is_dir() {
        progress("copying");
        for (name, path) in list_files(mirrored)? {
            fs::create_dir_all(into.join(&name).with_file_name(""))?;
            fs::copy(path, into.join(name))?;
        }
        return Ok(());
    }
    let path = mirrored.with_added_extension("tar.zst");
    let unpack = || -> Result<()> {
        let mut archive = tar::Archive::new(zstd::Decoder::new(File::open(&path)?)?);
        progress("extracting");
        for entry in archive.entries()? {
            let mut entry = entry?;
            // Without links, no entry can reach outside the folder.
            if entry.header().entry_type().is_file() {
                ensure!(
                    entry.unpack_in(into)?,
                    "{} resolves outside the directory",
                    entry.path()?.display()
                );
            }
        }
        Ok(())
    };
    unpack().with_context(|| format!("cannot extract {}", path.display()))
}

/// A shallow, sparse checkout, which downloads only the needed files.
fn fetch(source: &Source, into: &Path, progress: &dyn Fn(&str)) -> Result<()> {
    let git = |arguments: &[&str]| -> Result<()> {
        let output = Command::new("git")
            .args(["-c", "core.symlinks=false"])
            .args(arguments)
            .current_dir(into)
            .env("GIT_TERMINAL_PROMPT", "0")
            .env_remove("GIT_DIR")
            .env_remove("GIT_WORK_TREE")
            .env_remove("GIT_INDEX_FILE")
            .stdin(Stdio::null())
            .output()
            .context("cannot run git; install it, or use --from")?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "git {} failed: {}", arguments[0], complaint.trim());
        Ok(())
    };
    // The pinned commits are SHA-1, whatever the user's default is.
    git(&["init", "--quiet", "--object-format=sha1"])?;
    git(&["remote", "add", "origin", &source.repository])?;
    git(&["config", "core.sparseCheckout", "true"])?;
    git(&["config", "core.sparseCheckoutCone", "false"])?;
    let info = into.join(".git/info");
    fs::create_dir_all(&info)?;
    fs::write(
        info.join("sparse-checkout"),
        source.paths.iter().map(|path| format!("/{path}\n")).join(""),
    )?;
    // The digest is of the committed bytes, whatever the user's settings for line ends.
    fs::write(info.join("attributes"), "* -text -filter -ident -working-tree-encoding\n")?;
    progress(&format!("listing {}", source.repository));
    git(&["fetch", "--quiet", "--depth=1", "--filter=blob:none", "origin", &source.commit])?;
    progress("downloading");
    git(&["checkout", "--quiet", &source.commit])
}

/// Moves the source's files from `fetched` to `into`, and opens its zip files there.
fn select(source: &Source, fetched: &Path, into: &Path) -> Result<()> {
    let (wanted, unwanted) = (globs(&source.paths)?, globs(&source.except)?);
    for (name, path) in list_files(fetched)? {
        if !wanted.is_match(&name) || unwanted.is_match(&name) {
            continue;
        }
        let target = into.join(&name);
        fs::create_dir_all(target.with_file_name(""))?;
        if name.ends_with(".zip") {
            zip::ZipArchive::new(File::open(path)?)?.extract(into)?;
        } else {
            fs::rename(path, target)?;
        }
    }
    ensure!(into.exists(), "nothing matches {}", source.paths.join(" or "));
    Ok(())
}

fn globs(patterns: &[String]) -> Result<GlobSet> {
    let mut set = GlobSetBuilder::new();
    for pattern in patterns {
        set.add(GlobBuilder::new(pattern).literal_separator(true).build()?);
    }
    Ok(set.build()?)
}
