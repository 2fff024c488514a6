//! Installing from a local repository and from mirrors.

mod common;

use std::io::Write;
use std::path::Path;
use std::process::Command;

use common::folder_of;
use namesakes_corpus::{Catalogue, Source, Store, hex_digest};
use tempfile::TempDir;

const FILES: [(&str, &str); 4] = [
    ("data/a.txt", "one\n"),
    ("data/skip.txt", "two\n"),
    ("data/deep/b.txt", "three\n"),
    (".gitattributes", "* text eol=crlf\n"),
];

fn source() -> Source {
    let listing = format!("{}  data/a.txt\n", hex_digest(b"one\n"));
    Source {
        id: "toy".into(),
        paths: vec!["data/*.txt".into()],
        except: vec!["data/skip.txt".into()],
        digest: Some(hex_digest(listing.as_bytes())),
        ..Source::default()
    }
}

fn git(repository: &Path, arguments: &[&str]) -> String {
    let settings =
        ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"];
    let output = Command::new("git")
        .args(settings)
        .args(arguments)
        .current_dir(repository)
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap().trim().into()
}

fn mirror_of(files: &[(&str, &[u8])]) -> TempDir {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, content) in files {
        let mut header = tar::Header::new_old();
        header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
        header.set_size(content.len() as u64);
        header.set_mode(0o644);
        header.set_cksum();
        archive.append(&header, *content).unwrap();
    }
    folder_of(&[("toy.tar.zst", zstd::encode_all(&archive.into_inner().unwrap()[..], 1).unwrap())])
}

/// A zip archive of one file.
fn create_zip(name: &str) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
    zip.write_all(b"page").unwrap();
    zip.finish().unwrap().into_inner()
}

fn entries(root: &Path) -> Vec<String> {
    let names =
        root.read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.filter(|name| name != ".lock").collect()
}

#[test]
fn git_gives_the_pinned_bytes_of_the_needed_paths() {
    let upstream = folder_of(&FILES);
    for arguments in [
        &["init", "--object-format=sha1"][..],
        &["config", "uploadpack.allowFilter", "true"],
        &["add", "."],
        &["commit", "-m", "a"],
    ] {
        git(upstream.path(), arguments);
    }
    let commit = git(upstream.path(), &["rev-parse", "HEAD"]);
    std::fs::write(upstream.path().join("data/a.txt"), "later\n").unwrap();
    git(upstream.path(), &["commit", "-am", "b"]);

    let root = TempDir::new().unwrap();
    let source =
        Source { repository: format!("file://{}", upstream.path().display()), commit, ..source() };
    Store::at(root.path()).install(&source, None, &|_| {}).unwrap();
    assert_eq!(entries(&root.path().join("toy/data")), ["a.txt"]);
    assert_eq!(entries(root.path()), ["toy"]);
}

#[test]
fn installs_when_git_defaults_to_sha256() {
    // A test cannot safely set its own environment, so this reruns one in a child process.
    let output = Command::new(std::env::current_exe().unwrap())
        .args(["--exact", "git_gives_the_pinned_bytes_of_the_needed_paths"])
        .env("GIT_DEFAULT_HASH", "sha256")
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("ok. 1 passed"), "{output:?}");
}

#[test]
fn file_manager_metadata_does_not_change_the_digest() {
    let names = ["data/.DS_Store", "data/._a.txt", "Thumbs.db", "__MACOSX/data/a.txt"];
    let root = folder_of(&[("toy/data/a.txt", "one\n")]);
    let store = Store::at(root.path());
    std::fs::create_dir_all(root.path().join("toy/__MACOSX/data")).unwrap();
    for name in names {
        std::fs::write(root.path().join("toy").join(name), "x").unwrap();
    }
    store.verify(&source()).unwrap();
    std::fs::write(root.path().join("toy/.other"), "x").unwrap();
    store.verify(&source()).unwrap_err();
}

#[test]
fn rejects_a_weps2_archive_with_one_page() {
    let source = Catalogue::embedded().source("weps2-raw").unwrap();
    let path = "weps2-raw/weps-2/clustering/test/web_pages.zip";
    let mirror = folder_of(&[(path, create_zip("JIM_CLARK/001.html"))]);
    let root = folder_of(&[("weps2-raw/JIM_CLARK/001.html", "page")]);
    let store = Store::at(root.path());
    for error in [
        store.install(source, Some(mirror.path()), &|_| {}).unwrap_err(),
        store.verify(source).unwrap_err(),
    ] {
        assert_eq!(error.root_cause().to_string(), "expected at least 2558 files, found 1");
    }
}

#[test]
fn a_wrong_digest_installs_nothing_and_keeps_what_was_there() {
    let root = folder_of(&[(".staging/left-by-a-killed-install", "")]);
    let store = Store::at(root.path());
    let wrong = mirror_of(&[("data/a.txt", b"changed")]);
    let error = store.install(&source(), Some(wrong.path()), &|_| {}).unwrap_err();
    assert!(error.to_string().contains("digest"));
    assert!(entries(root.path()).is_empty());

    let right = folder_of(&[("toy/data/a.txt", "one\n"), ("toy/other.txt", "")]);
    store.install(&source(), Some(right.path()), &|_| {}).unwrap();
    store.install(&source(), Some(wrong.path()), &|_| {}).unwrap_err();
    store.verify(&source()).unwrap();
    std::fs::write(root.path().join("toy/data/a.txt"), "damaged").unwrap();
    store.verify(&source()).unwrap_err();
}

#[test]
fn archives_cannot_write_outside_their_folder() {
    let root = TempDir::new().unwrap();
    let source = Source { paths: vec!["*.zip".into()], digest: None, ..source() };
    let install = |files: &[(&str, &[u8])]| {
        Store::at(root.path()).install(&source, Some(mirror_of(files).path()), &|_| {})
    };
    install(&[("../../escaped", b"x")]).unwrap_err();
    install(&[("pages.zip", &create_zip("../../escaped"))]).unwrap_err();
    assert!(entries(root.path()).is_empty());
    install(&[("pages.zip", &create_zip("NAME/001.html"))]).unwrap();
    assert_eq!(entries(&root.path().join("toy/NAME")), ["001.html"]);
}
