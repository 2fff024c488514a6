//! A disk cache. An entry's key is a digest of all that its value depends on, so none is ever stale.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

/// The entries of one kind that one version of the code made. Each file is a value and its SHA-256.
pub struct DiskCache {
    directory: PathBuf,
}

impl DiskCache {
    pub fn new(root: &Path, kind: &str, code_digest: &str) -> Self {
        Self { directory: root.join(kind).join(code_digest) }
    }

    /// `None` if the entry is missing or corrupt.
    pub fn read(&self, key: &str) -> Option<Vec<u8>> {
        let mut bytes = fs::read(self.directory.join(key)).ok()?;
        let digest = bytes.split_off(bytes.len().checked_sub(Sha256::output_size())?);
        (Sha256::digest(&bytes)[..] == digest[..]).then_some(bytes)
    }

    /// Writes atomically. The first entry of a version of the code evicts those of the others.
    pub fn write(&self, key: &str, value: &[u8]) -> Result<()> {
        let write_entry = || -> io::Result<()> {
            fs::create_dir_all(&self.directory)?;
            for sibling in fs::read_dir(self.directory.join(".."))?.flatten() {
                if Some(&*sibling.file_name()) != self.directory.file_name() {
                    // Another thread or process may be evicting it too.
                    let _ = fs::remove_dir_all(sibling.path());
                }
            }
            let mut file = tempfile::NamedTempFile::new_in(&self.directory)?;
            file.write_all(value)?;
            file.write_all(&Sha256::digest(value))?;
            file.persist(self.directory.join(key))?;
            Ok(())
        };
        write_entry()
            .with_context(|| format!("cannot write to the cache {}", self.directory.display()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ignores_a_corrupt_or_truncated_entry() {
        let root = tempfile::tempdir().unwrap();
        let cache = DiskCache::new(root.path(), "models", "code");
        cache.write("key", b"value").unwrap();
        assert_eq!([cache.read("key"), cache.read("other")], [Some(b"value".into()), None]);
        let path = cache.directory.join("key");
        let original = fs::read(&path).unwrap();
        for corrupt in [&[b"V", &original[1..]].concat()[..], &original[..20], b""] {
            fs::write(&path, corrupt).unwrap();
            assert_eq!(cache.read("key"), None);
        }
    }

    #[test]
    fn never_reads_and_then_evicts_the_entries_of_other_code() {
        let root = tempfile::tempdir().unwrap();
        let [old, new] = ["old", "new"].map(|code| DiskCache::new(root.path(), "models", code));
        old.write("key", b"value").unwrap();
        assert_eq!(new.read("key"), None);
        new.write("other", b"value").unwrap();
        assert!(!old.directory.exists());
    }
}
