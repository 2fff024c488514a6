//! Web archives, intact and corrupt.

mod common;

use std::io::Read;

use common::{gzip, read, read_with};
use flate2::Compression;
use flate2::read::{DeflateEncoder, ZlibEncoder};
use namesakes_input::Options;

fn create_record(kind: &str, url: &str, block: &[&[u8]]) -> Vec<u8> {
    let block = block.concat();
    let head = format!(
        "WARC/1.1\r\nWARC-Type: {kind}\r\nWARC-Target-URI: {url}\r\nContent-Length: {}\r\n\r\n",
        block.len()
    );
    [head.as_bytes(), &block, b"\r\n\r\n"].concat()
}

#[test]
fn a_web_archive_gives_the_pages_that_were_fetched() {
    let ok = b"HTTP/1.1 200 OK\r\nContent-Type: text/html";
    let records = [
        create_record("request", "http://a.example/", &[b"GET / HTTP/1.1\r\n\r\n"]),
        create_record(
            "response",
            "<http://a.example/>",
            &[ok, b"; charset=iso-8859-2\r\n\r\nMicha\xb3"],
        ),
        create_record(
            "response",
            "http://a.example/",
            &[ok, b"\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nbe\r\n2\r\nes\r\n0\r\n\r\n"],
        ),
        create_record(
            "response",
            "http://b.example/",
            &[ok, b"\r\nContent-Encoding: gzip\r\n\r\n", &gzip(b"hives")],
        ),
        create_record("response", "http://c.example/", &[b"HTTP/1.1 404 Not Found\r\n\r\ngone"]),
    ];
    let packed: Vec<u8> = records.iter().flat_map(|record| gzip(record)).collect();
    let (names, warnings) = read_with("crawl.warc.gz", packed, &Options::default()).unwrap();
    let pages: Vec<_> = names[0].pages.iter().map(|page| [&page.id, &page.text]).collect();
    assert_eq!(
        pages,
        [
            ["http://a.example/", "Michał"],
            ["http://a.example/ (2)", "bees"],
            ["http://b.example/", "hives"]
        ]
    );
    assert_eq!(warnings, "skipped (a redirect or an error): http://c.example/");
    assert!(read("cut.warc", &records[1][..120]).unwrap_err().to_string().contains("record 1"));
}

fn create_response(url: &str, headers: &str, body: &[u8]) -> Vec<u8> {
    let head = format!("HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n{headers}\r\n");
    create_record("response", url, &[head.as_bytes(), body])
}

/// The pages' texts, joined by spaces, and the warnings.
fn read_texts(archive: &[u8]) -> (String, String) {
    let (names, warnings) = read_with("crawl.warc", archive, &Options::default()).unwrap();
    let texts: Vec<_> = names[0].pages.iter().map(|page| page.text.as_str()).collect();
    (texts.join(" "), warnings)
}

fn create_neighbours() -> [Vec<u8>; 2] {
    ["first", "last"]
        .map(|text| create_response(&format!("http://{text}.example/"), "", text.as_bytes()))
}

#[test]
fn reads_every_content_encoding_and_folded_headers() {
    let read_all = |encoder: &mut dyn Read| {
        let mut bytes = Vec::new();
        encoder.read_to_end(&mut bytes).unwrap();
        bytes
    };
    for (headers, body) in [
        ("Content-Encoding: gzip\r\n", [gzip(b"bees"), b"\n".into()].concat()),
        ("Content-Encoding: gzip\r\n", b"bees".into()),
        (
            "Content-Encoding: deflate\r\n",
            read_all(&mut ZlibEncoder::new(&b"bees"[..], Compression::fast())),
        ),
        (
            "Content-Encoding: deflate\r\n",
            read_all(&mut DeflateEncoder::new(&b"bees"[..], Compression::fast())),
        ),
        // An uncompressed meta-block of four bytes, and an empty last one (RFC 7932).
        ("Content-Encoding: br\r\n", b"\x8b\x01\x80bees\x03".into()),
        ("Content-Encoding: zstd\r\n", zstd::encode_all(&b"bees"[..], 1).unwrap()),
        ("X-Policy: a;\r\n b\r\n", b"bees".into()),
    ] {
        let record = create_response("http://a.example/\r\nX-Note: a\r\n b", headers, &body);
        assert_eq!(read_texts(&record), ("bees".into(), String::new()), "{headers}");
    }
}

#[test]
fn skips_an_unreadable_record_with_a_warning() {
    let [first, last] = create_neighbours();
    let url = "http://a.example/";
    let intact = create_response(url, "", b"bees on the moor");
    for (record, expected) in [
        (intact[..intact.len() - 12].to_vec(), "record 2"),
        (intact[..40].to_vec(), "record 2"),
        (b"garbage\r\n".to_vec(), "record 2"),
        (
            create_response(url, "Content-Encoding: gzip\r\n", &gzip(b"bees")[..14]),
            "compressed body",
        ),
        (create_response("http://a.example/robots.txt", "", b"User-agent: *"), "robots.txt"),
        (create_record("revisit", url, &[]), "revisit"),
    ] {
        let (texts, warnings) = read_texts(&[&first[..], &record, &last].concat());
        assert_eq!(texts, "first last", "{warnings}");
        assert!(warnings.contains(expected), "{warnings}");
    }
}

#[test]
fn loses_only_the_record_in_a_corrupt_gzip_member() {
    let [first, last] = create_neighbours().map(|record| gzip(&record));
    let member = gzip(&create_response("http://a.example/", "", b"bees"));
    let truncated = &member[..member.len() / 2];
    let mut wrong_checksum = member.clone();
    wrong_checksum[member.len() - 8] ^= 1;
    for members in [
        [&first[..], &last, truncated],
        [&first, truncated, &last],
        [&first, &wrong_checksum, &last],
    ] {
        let (texts, warnings) = read_texts(&members.concat());
        assert_eq!(texts, "first last", "{warnings}");
        assert!(warnings.contains("corrupt or truncated"), "{warnings}");
    }
}
