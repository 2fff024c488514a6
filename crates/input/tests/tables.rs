//! A valid table is read as its format says.

mod common;

use common::{read, read_with};
use csv::{QuoteStyle, Terminator, WriterBuilder};
use namesakes_core::Page;
use namesakes_input::{Options, guard_cell, is_missing};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;

#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    ",", ",", ";", "\t", "|", "\"", "\"", "'", "\\", "\n", "\n", "\r\n", " ", ", ", "name", "id", "url",
    "Title", "Journal", "1,200", "NaN", "\\ud83d", "18446744073709551616", "<b>", "</b>", "<html>",
    "&amp;", "=", "{\"", "error",
];

fn generate_cell() -> impl Strategy<Value = String> {
    let fragment = prop_oneof![4 => select(FRAGMENTS).prop_map(String::from), 1 => "\\PC{1,4}"];
    prop::collection::vec(fragment, 0..10).prop_map(|fragments| fragments.concat())
}

/// The headers and the rows. `Kind` is not read, and a unique `id` ends each row.
fn generate_table() -> impl Strategy<Value = Vec<Vec<String>>> {
    let headers = subsequence(vec!["title", "snippet", "url", "Kind"], 0..=4);
    let headers = headers.prop_map(|headers| [headers, vec!["text"]].concat()).prop_shuffle();
    headers.prop_flat_map(|headers| {
        let rows =
            prop::collection::vec(prop::collection::vec(generate_cell(), headers.len()), 1..6);
        rows.prop_map(move |mut rows| {
            rows.iter_mut().enumerate().for_each(|(index, row)| row.push(index.to_string()));
            rows.insert(0, headers.iter().chain(&["id"]).map(ToString::to_string).collect());
            rows
        })
    })
}

/// Applies only the documented rules: cells are trimmed, `NaN` is empty, and text has LF line ends.
fn create_expected_pages(table: &[Vec<String>]) -> Vec<Page> {
    let create_page = |row: &Vec<String>| {
        let get_cell = |header: &str| {
            let index = table[0].iter().position(|candidate| candidate == header);
            index
                .map(|index| row[index].trim())
                .filter(|cell| !is_missing(cell))
                .unwrap_or_default()
        };
        let [title, snippet, text] =
            ["title", "snippet", "text"].map(|header| get_cell(header).replace("\r\n", "\n"));
        Page { title, snippet, url: get_cell("url").into(), ..Page::new(get_cell("id"), text) }
    };
    table[1..].iter().map(create_page).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn round_trips_csv(
        table in generate_table(),
        separator in select(&b",;\t|"[..]),
        quote_style in select(&[QuoteStyle::Necessary, QuoteStyle::Always, QuoteStyle::NonNumeric][..]),
        terminator in select(&[Terminator::CRLF, Terminator::Any(b'\n')][..]),
    ) {
        let mut writer =
            WriterBuilder::new().delimiter(separator).quote_style(quote_style).terminator(terminator).from_writer(Vec::new());
        for row in &table {
            writer.write_record(row.iter().map(|cell| guard_cell(cell.trim()).into_owned())).unwrap();
        }
        prop_assert_eq!(read("t.csv", writer.into_inner().unwrap()).unwrap(), create_expected_pages(&table));
    }

    #[test]
    fn round_trips_json(table in generate_table(), is_json_lines: bool) {
        let objects = table[1..].iter().map(|row| table[0].iter().zip(row.clone()).collect::<serde_json::Value>());
        let content = match is_json_lines {
            true => objects.map(|object| format!("{object}\n")).collect(),
            false => objects.collect::<serde_json::Value>().to_string(),
        };
        prop_assert_eq!(read("t.json", content).unwrap(), create_expected_pages(&table));
    }
}

fn read_texts(file: &str, content: &str) -> Vec<String> {
    read(file, content).unwrap().into_iter().map(|page| page.text).collect()
}

#[test]
fn keeps_a_cell_whose_lines_look_like_rows() {
    for (separator, cell) in [
        (',', "Ann keeps bees.\nShe has 1,200"),
        ('\t', "Ann keeps bees.\n\tShe has hives.\n\tThey swarm."),
        (',', "Staff\n| Name | Title | Email |\n| Ann | Keeper | a@example.org |"),
    ] {
        let table = format!("id{separator}text\n1{separator}\"{cell}\"\n2{separator}hives\n");
        assert_eq!(read_texts("t.csv", &table), [cell, "hives"]);
    }
}

#[test]
fn never_takes_a_data_row_for_the_header() {
    let sentence = "Ann Lee keeps forty hives of bees on the moor.";
    for header in ["text,Kind,Source", "Article,Kind,Source"] {
        let table = format!("{header}\n{sentence},Abstract,Journal\n{sentence},Review,Blog\n");
        assert_eq!(read_texts("t.csv", &table), [sentence; 2]);
    }
}

#[test]
fn says_what_it_guessed() {
    for (table, expected) in [
        ("id;text\n1;bees\n", ""),
        ("Name;\n\nid;text\n1;bees\n", "row 3 is read as the header"),
        ("id\ttext\n1\t\"bees\n", "they are read as text"),
    ] {
        let (_, warnings) = read_with("t.csv", table, &Options::default()).unwrap();
        assert!(
            warnings.contains(expected) && warnings.is_empty() == expected.is_empty(),
            "{warnings}"
        );
    }
}

#[test]
fn reads_markdown_with_a_table_as_one_page() {
    let page = "Ann keeps bees.\n\n| Name | Title |\n| --- | --- |\n| Ann | Keeper |";
    for file in ["a.md", "a.txt"] {
        assert_eq!(read_texts(file, page), [page]);
    }
}

#[test]
fn reads_json_as_python_and_javascript_write_it() {
    let lines = r#"{"id": 36893488147419103232, "text": "bees \ud83d", "title": NaN}
        {"id": 36893488147419103233, "text": "\ud83d\udc1d \\ud83d \udc1d"}"#;
    let expected = [
        Page::new("36893488147419103232", "bees \u{fffd}"),
        Page::new("36893488147419103233", "🐝 \\ud83d \u{fffd}"),
    ];
    assert_eq!(read("t.jsonl", lines).unwrap(), expected);
}

#[test]
fn reads_an_object_of_pages_by_key() {
    let pages = read("t.json", r#"{"9": {"text": "bees"}, "10": {"id": "b", "text": "hives"}}"#);
    assert_eq!(pages.unwrap(), [Page::new("9", "bees"), Page::new("b", "hives")]);
}
