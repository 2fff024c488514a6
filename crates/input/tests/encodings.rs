//! Bytes to text.

mod common;

use common::read_with;
use encoding_rs::{ISO_2022_JP, ISO_8859_2, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
use namesakes_input::Options;

const RUSSIAN: &str = "Иван Петров родился в Москве и работает врачом";

/// The last page's text, and the warnings.
fn read_text(file: &str, bytes: &[u8], encoding: Option<&str>) -> (String, String) {
    let options =
        Options { encoding: encoding.map(|label| label.parse().unwrap()), ..Options::default() };
    let (mut names, warnings) = read_with(file, bytes, &options).unwrap();
    (names[0].pages.pop().unwrap().text, warnings)
}

#[test]
fn decodes_a_page_as_it_declares() {
    let late_meta = format!("<!--{}--><meta charset=windows-1250>", " ".repeat(2000));
    for (encoding, head, text) in [
        (WINDOWS_1250, late_meta.as_str(), "Šťastný"),
        (WINDOWS_1250, "<!-- <meta charset=koi8-r> --><meta charset='windows-1250'>", "Jiří"),
        (
            ISO_8859_2,
            "<META HTTP-EQUIV=Content-Type CONTENT='text/html; charset=ISO-8859-2'>",
            "Michał",
        ),
        (ISO_2022_JP, "<meta charset=iso-2022-jp>", "山田"),
        (encoding_rs::UTF_8, "<meta charset=iso-8859-1>", "José"),
    ] {
        let page = format!("{head}<p>{text}");
        let actual = read_text("a.html", &encoding.encode(&page).0, Some("koi8-r"));
        assert_eq!(actual, (text.into(), String::new()), "{head}");
    }
}

#[test]
fn guesses_an_undeclared_encoding_and_names_it() {
    for (encoding, text) in [
        (WINDOWS_1252, "José García’s café in Zürich"),
        (WINDOWS_1250, "Jiří Dvořák se narodil v Přerově a učí češtinu na střední škole"),
        (WINDOWS_1252, "Hives cost £12. © Ann Lee"),
        (WINDOWS_1251, RUSSIAN),
        (SHIFT_JIS, "山田太郎は東京で生まれました。"),
    ] {
        for (file, prefix) in [
            ("a.html", "<p>"),
            ("a.html", "<meta charset=utf-8>"),
            ("a.txt", ""),
            ("t.csv", "text\n"),
        ] {
            let (actual, warnings) =
                read_text(file, &encoding.encode(&format!("{prefix}{text}")).0, None);
            assert_eq!(actual, text, "{prefix}");
            assert!(warnings.contains(encoding.name()) && warnings.contains(file), "{warnings}");
        }
    }
}

#[test]
fn guesses_from_text_after_a_long_ascii_prefix() {
    let table = format!("text\n{}\n{RUSSIAN}\n", "bees ".repeat(200_000));
    assert_eq!(read_text("t.csv", &WINDOWS_1251.encode(&table).0, None).0, RUSSIAN);
}

#[test]
fn keeps_utf8_despite_an_invalid_byte() {
    for text in [RUSSIAN, "José García keeps bees in Zürich"] {
        for invalid_byte in [0xff, 0xe9, 0x92, 0xd0] {
            let table = [b"text\nAnn ", &[invalid_byte][..], b" Lee\n", text.as_bytes()].concat();
            let (actual, warnings) = read_text("t.csv", &table, None);
            assert_eq!(actual, text, "{invalid_byte:#x}");
            assert!(warnings.contains("UTF-8 with invalid bytes"), "{warnings}");
        }
    }
}

#[test]
fn prefers_the_encoding_option_to_a_guess_but_not_to_a_bom() {
    for file in ["a.txt", "a.html"] {
        assert_eq!(read_text(file, b"Ana\xefs", Some("latin1")), ("Anaïs".into(), String::new()));
        assert_eq!(
            read_text(file, b"\xff\xfeJ\0\xf6\0", Some("latin1")),
            ("Jö".into(), String::new())
        );
    }
    assert_eq!(read_text("t.csv", b"text\nAna\xefs", Some("windows-1250")).0, "Anaďs");
    assert!("latin99".parse::<namesakes_input::Encoding>().is_err());
}
