//! An input leads only to the visible files below its own folder.

mod common;

use std::path::Path;

use common::folder_of;
use namesakes_input::{ErrorKind, Input, Options, Result};

fn text(root: &Path, input: &str, allowed: &[&str]) -> Result<String> {
    let allowed_folders = allowed.iter().map(|folder| root.join(folder)).collect();
    let input =
        Input::read(&[root.join(input)], &Options { allowed_folders, ..Options::default() })?;
    Ok(input.load(0)?.collection.pages.remove(0).text)
}

#[test]
fn a_path_cell_stays_below_the_table() {
    let files = ["outside.txt", "in/.notes", "in/.cache/a.txt", "in/sub/a.txt"];
    let folder = folder_of(&files.map(|file| (file, "bees")));
    let root = folder.path();
    let follow = |path: &str, allowed: &[&str]| {
        std::fs::write(root.join("in/t.csv"), format!("path\n{path}\n")).unwrap();
        text(root, "in/t.csv", allowed).map_err(|error| error.kind())
    };
    let absolute = |file| root.join(file).display().to_string();
    for path in
        ["../outside.txt", "..\\outside.txt", &absolute("outside.txt"), ".notes", ".cache/a.txt"]
    {
        assert_eq!(follow(path, &[]), Err(ErrorKind::Forbidden), "{path}");
    }
    assert_eq!(follow(".notes", &["in"]), Err(ErrorKind::Forbidden));
    for (path, allowed) in [
        (&*absolute("in/sub/a.txt"), &[][..]),
        ("../outside.txt", &[""]),
        (".cache/a.txt", &["in/.cache"]),
    ] {
        assert_eq!(follow(path, allowed), Ok("bees".into()), "{path}");
    }
}

#[cfg(unix)]
#[test]
fn a_symbolic_link_stays_below_the_folder() {
    for (target, allowed) in
        [("../out/a.txt", "out"), ("../out", "out"), (".hidden/a.txt", "in/.hidden")]
    {
        let folder = folder_of(&[
            ("out/a.txt", "bees"),
            ("in/.hidden/a.txt", "bees"),
            ("in/t.csv", "path\nlink\n"),
        ]);
        std::os::unix::fs::symlink(target, folder.path().join("in/link")).unwrap();
        assert_eq!(text(folder.path(), "in", &[]).unwrap_err().kind(), ErrorKind::Forbidden);
        assert!(text(folder.path(), "in/t.csv", &[]).is_err());
        assert_eq!(text(folder.path(), "in", &[allowed]).unwrap(), "bees");
    }
}

#[cfg(unix)]
#[test]
fn a_broken_or_circular_link_is_skipped_with_a_notice() {
    for target in ["gone.txt", "link", ".", "../in"] {
        let folder = folder_of(&[("in/a.txt", "bees"), ("in/z.txt", "wasps")]);
        std::os::unix::fs::symlink(target, folder.path().join("in/link")).unwrap();
        let input = Input::read(&[folder.path().join("in")], &Options::default()).unwrap();
        assert!(input.warnings[0].to_string().contains("a broken or circular link"), "{target}");
        let pages = input.load(0).unwrap().collection.pages;
        assert_eq!(Vec::from_iter(pages.iter().map(|page| &page.text)), ["bees", "wasps"]);
    }
}
