//! Input as people really save it.

mod common;

use common::{folder_of, read, read_with};
use itertools::Itertools;
use namesakes_core::Page;
use namesakes_input::{Input, Options};

#[test]
fn every_form_of_a_table_gives_the_same_pages() {
    let clean = read("t.csv", "id,rank,url,text\n1,2,u,\"José, née\"\n").unwrap();
    assert_eq!(clean, [Page { rank: Some(2), url: "u".into(), ..Page::new("1", "José, née") }]);
    let forms: [(&str, &[u8]); 10] = [
        ("t.csv", "id,rank,url,text\n1,2,u,\"José, née\"\nTotal,2,,\n".as_bytes()),
        ("t.csv", "\u{feff}ID;Rank;Link;Body\r\n\r\n1;2.0;u;José, née\r\n;;;\r\n".as_bytes()),
        ("t.CSV", b"id;rank;url;content\r1;2;u;Jos\xe9, n\xe9e"),
        (
            "t.csv",
            "Name\nMy \"results, 2027\n\nnotes, id ,rank,url,text\nx, 1 ,2,u,\"José, née\"\n"
                .as_bytes(),
        ),
        ("t.csv", "id, rank, url, text\n1, 2, u, \"José, née\"\n".as_bytes()),
        ("t.tsv", "id\ttext\tbody\trank\turl\n1\tJosé, née\tother\t2\tu\n".as_bytes()),
        ("t.txt", "id\trank\turl\ttext\n1\t2\tu\tJosé, née\n".as_bytes()),
        (
            "t.json",
            r#"[{"id": 1, "rank": 2.0, "URL": "u", "text": "José, née", "extra": {}}]"#.as_bytes(),
        ),
        (
            "t.json",
            r#"{"total": 1, "items": [{"id": 1, "position": "2", "link": "u", "text": "José, née"}]}"#
                .as_bytes(),
        ),
        (
            "t.jsonl",
            "\n{\"id\": 1, \"rank\": 2, \"url\": \"u\", \"text\": \"José, née\", \"title\": null}\n\n"
                .as_bytes(),
        ),
    ];
    for (file, content) in forms {
        assert_eq!(read(file, content).unwrap(), clean, "{}", String::from_utf8_lossy(content));
    }
}

#[test]
fn a_path_is_relative_to_the_table_and_a_cell_may_be_large() {
    assert_eq!(read("t.csv", "path\npages\\a.HTM\n").unwrap()[0].texts(), ["T", "", "café crème"]);
    assert_eq!(
        read("t.csv", format!("text\n{}\n", "x".repeat(3 << 20))).unwrap()[0].text.len(),
        3 << 20
    );
}

#[test]
fn ranks_may_be_written_as_data_frames_write_them() {
    let pages = read("t.csv", "rank,text\n1E+01,a\nNA,b\nNaN,c\n").unwrap();
    assert_eq!(pages.iter().map(|page| page.rank).collect::<Vec<_>>(), [Some(10), None, None]);
}

#[test]
fn without_ids_ranks_serve_if_they_tell_pages_apart() {
    let ids =
        |table| read("t.csv", table).unwrap().into_iter().map(|page| page.id).collect::<Vec<_>>();
    assert_eq!(ids("name,rank,text\nA,0,a\nB,0,b\nA,7.0,c\n"), ["0", "7"]);
    assert_eq!(ids("name,rank,text\nA,5,a\na,5,b\n"), ["1", "2"]);
    assert_eq!(ids("rank,text\n5,a\n,b\n"), ["1", "2"]);
}

#[test]
fn a_lone_quote_between_tabs_swallows_no_row() {
    let texts =
        |table| read("t.tsv", table).unwrap().into_iter().map(|page| page.text).collect::<Vec<_>>();
    assert_eq!(texts("id\ttext\n1\t\"a\n2\tb\n3\t\"c\n"), ["\"a", "b", "\"c"]);
    assert_eq!(texts("id\ttext\n1\t\"Hives\" by Ann\n"), ["\"Hives\" by Ann"]);
    assert_eq!(texts("id\ttext\n1\t\"a\nb\"\n2\t\"\"\"c\"\n"), ["a\nb", "\"c"]);
}

#[test]
fn a_page_saved_as_one_file_is_unpacked() {
    let archive = "MIME-Version: 1.0\nContent-Type: multipart/related; boundary=b\n\n\
        --b\nContent-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\
        Content-Location: https://example.org/\n\n<title>T</title><p class=3Dx>caf=C3=A9 cr=\n=C3=A8me\n\
        --b\nContent-Type: text/html\n\n<p>frame\n--b--\n";
    let page = &read("a.MHTML", archive.replace('\n', "\r\n")).unwrap()[0];
    assert_eq!((page.texts(), &*page.url), (["T", "", "café crème"], "https://example.org/"));
}

#[test]
fn a_damaged_page_stays_as_an_empty_one() {
    let bad_body = "Content-Type: text/html\nContent-Transfer-Encoding: base64\n\n<p>a";
    for (content, expected) in [(bad_body, "a corrupt MHTML"), ("Subject: a\n\nb", "without HTML")]
    {
        let (names, notices) = read_with("a.mhtml", content, &Options::default()).unwrap();
        assert_eq!(names[0].pages[0].texts(), [""; 3]);
        assert!(notices.contains(expected), "{notices}");
    }
}

#[test]
fn a_doubtful_name_column_or_folder_gets_a_notice() {
    for (file, content, input, expected) in [
        ("t.csv", "who,text\nA,a\n", "t.csv", "count as one name; not read: who"),
        ("t.csv", "name,text\nA,a\nB,b\nC,c\n", "t.csv", "most names have one page"),
        ("court_files/b.html", "", "", "give it as an input too"),
    ] {
        let folder = folder_of(&[(file, content), ("a.html", "")]);
        let notices =
            Input::read(&[folder.path().join(input)], &Options::default()).unwrap().warnings;
        assert!(notices.iter().join("\n").contains(expected), "{notices:?}");
    }
}

#[test]
fn errors_name_the_file_the_place_and_the_fix() {
    for (file, content, expected) in [
        ("t.csv", "id,text\n", "no pages"),
        ("t.csv", "1,2\n3,4\n", "no header found"),
        ("t.csv", "a,b\n1,2\n", "--column text=HEADER"),
        ("t.csv", "id,text\n1,\"a\n2,b\n3,\"c\n4,d\n", "line 2: a quote is never closed"),
        ("t.csv", "id,text\n1,a\n2,\"trunca", "line 3: a quote is never closed"),
        ("t.csv", "id,text\n1,a\n\n1,b\n", "line 4: the id \"1\" was already used"),
        ("t.csv", "id,text\r\n1,\"a\r\nb\"\r\n2,a,b\r\n", "line 4: the row has 3 cells"),
        ("t.csv", "id,text\n1\n", "line 2: the row has 1 cells"),
        ("t.csv", "id,text\n1,\"a\n2,b\n", "line 2: a quote is never closed"),
        ("t.csv", "id,text\n1,\"a\n2,\"b\"\n3,c\n", "line 2: a quote is never closed"),
        ("t.csv", "path\nnone.html\n", "line 2: there is no file"),
        ("t.csv", "rank,text\nfirst,a\n", "line 2: the rank \"first\""),
        ("t.csv", "name,text\nA,a\n,b\n", "line 3: the name is empty"),
        ("t.csv", "body,content\na,b\n", "rename one"),
        ("t.json", r#"{"id": [1, 2], "text": ["a", "b"]}"#, "orient="),
        ("t.json", r#"{"columns": ["text"], "data": [["a"], ["b"]]}"#, "orient="),
        ("t.tar.gz", "", "extract it"),
        ("t.bib", "", "a bibliography"),
        ("t.txt", "TY  - JOUR\n", "a bibliography"),
        ("t.xml", "<?xml version='1.0'?><rss><title>a</title></rss>", "XML"),
        ("t.yaml", "a: b", ".yaml is not a supported format"),
        ("t.json", r#"{"text": {"0": "a"}}"#, "orient="),
        ("t.json", r#"{"a": [{"text": "a"}], "b": [{"title": "b"}]}"#, "any of a, b"),
        ("t.jsonl", "{\"text\": \"a\"}\n{\"text\": a}\n", "line 2"),
    ] {
        let message = format!("{:#}", read(file, content).unwrap_err());
        assert!(message.contains(file) && message.contains(expected), "{message}");
    }
}

#[test]
fn a_folder_gives_its_pages_and_reports_the_rest() {
    let folder = folder_of(&[
        ("a.HTML", &b"<p>a"[..]),
        ("a_files/frame.html", b"<p>frame"),
        ("deep/view.php", b"<html>b"),
        ("empty.txt", b""),
        (".DS_Store", b""),
        ("photo.png", b"\x89PNG\0\0"),
    ]);
    let options = Options { name: Some("A B".into()), ..Options::default() };
    let input = Input::read(&[folder.path().into()], &options).unwrap();
    let ids: Vec<_> =
        input.load(0).unwrap().collection.pages.into_iter().map(|page| page.id).collect();
    assert_eq!(ids, ["a.HTML", "deep/view.php", "empty.txt"]);
    assert!(
        ["a_files", ".DS_Store", "photo.png"].iter().all(|name| input
            .warnings
            .iter()
            .join("\n")
            .contains(name))
    );
}

#[test]
fn input_past_a_limit_is_refused() {
    let folder = folder_of(&[(&*("d/".repeat(65) + "a.txt"), ""), ("big.html", "")]);
    let open = |name: &str| Input::read(&[folder.path().join(name)], &Options::default());
    assert!(open("").err().unwrap().to_string().contains("64 directories deep"));
    assert!(open("d").is_ok());
    std::fs::File::create(folder.path().join("big.html")).unwrap().set_len(65 << 20).unwrap();
    assert!(format!("{:#}", open("big.html").unwrap().load(0).err().unwrap()).contains("64 MiB"));
    assert!(
        read("t.csv", "text\n".to_owned() + &"a\n".repeat(200_001))
            .unwrap_err()
            .to_string()
            .contains("limit is 200000")
    );
}
