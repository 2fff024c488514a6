//! Digests the code that training depends on, for the keys of the disk cache.

use std::collections::BTreeSet;
use std::path::Path;

use sha2::{Digest, Sha256};
use walkdir::WalkDir;

/// Whatever changes the counting also changes `background.bin`, which CI rebuilds. So the files of
/// the tokeniser need not be listed.
const STATISTICS_PATHS: [&str; 2] = ["src/statistics", "../algorithm/models/background.bin"];
const MODEL_PATHS: [&str; 5] = [
    "src",
    "../core/src",
    "../algorithm/src",
    "../algorithm/models/background.bin",
    "../algorithm/models/word-lists.bin",
];
const LOCK_FILE: &str = "../../Cargo.lock";

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed={LOCK_FILE}");
    let dependencies = list_dependencies("namesakes-algorithm")?;
    println!("cargo::rustc-env=STATISTICS_CODE_DIGEST={}", digest_files(&STATISTICS_PATHS, "")?);
    println!("cargo::rustc-env=MODEL_CODE_DIGEST={}", digest_files(&MODEL_PATHS, &dependencies)?);
    Ok(())
}

fn digest_files(paths: &[&str], suffix: &str) -> Result<String> {
    let mut hasher = Sha256::new();
    for path in paths {
        println!("cargo::rerun-if-changed={path}");
        for entry in WalkDir::new(Path::new(path)).sort_by_file_name() {
            let entry = entry?;
            if entry.file_type().is_file() {
                hasher.update(Sha256::digest(std::fs::read(entry.path())?));
            }
        }
    }
    hasher.update(suffix);
    Ok(hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
}

/// The locked versions of everything that `root` depends on.
fn list_dependencies(root: &str) -> Result<String> {
    let lock: toml::Table = std::fs::read_to_string(LOCK_FILE)?.parse()?;
    let packages = lock["package"].as_array().ok_or("Cargo.lock has no packages")?;
    let (mut pending, mut versions) = (vec![root], BTreeSet::new());
    while let Some(name) = pending.pop() {
        for package in packages.iter().filter(|package| package["name"].as_str() == Some(name)) {
            if versions.insert(format!("{name} {}\n", package["version"])) {
                let dependencies = package.get("dependencies").and_then(toml::Value::as_array);
                let entries = dependencies.into_iter().flatten().filter_map(toml::Value::as_str);
                pending.extend(entries.filter_map(|entry| entry.split(' ').next()));
            }
        }
    }
    Ok(versions.into_iter().collect())
}
