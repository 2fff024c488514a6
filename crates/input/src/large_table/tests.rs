//! A table on disk must give what it gives in memory.

use itertools::{Itertools, iproduct};
use namesakes_core::Random;
use serde_json::{Value, json};

use crate::{Input, Options, Warning};

/// Each block's pages or error, and then the warnings.
fn describe_input(input: Input) -> Vec<String> {
    let blocks = input.names().map(|index| {
        format!("{:?}", input.load(index).map(|block| (block.collection, block.spellings)))
    });
    blocks.chain(input.warnings.iter().map(Warning::to_string)).collect()
}

/// The description on disk, if the table can stay there, and the one in memory.
fn read_both_ways(file_name: &str, content: &str) -> [Option<Vec<String>>; 2] {
    let directory = tempfile::tempdir().unwrap();
    let (path, options) = (directory.path().join(file_name), Options::default());
    std::fs::write(&path, content).unwrap();
    let on_disk = Input::on_disk(&path, &options).unwrap().map(describe_input);
    [on_disk, Input::read(&[path], &options).ok().map(describe_input)]
}

#[track_caller]
fn assert_same_on_disk(file_name: &str, content: &str) {
    let [on_disk, in_memory] = read_both_ways(file_name, content);
    let prefix = &content[..content.floor_char_boundary(500)];
    assert!(on_disk.is_some() && on_disk == in_memory, "{file_name}: {prefix}");
}

#[test]
fn csv_rows_in_any_order_keep_their_ids_and_lines() {
    let rows = [
        "Ann Lee,1,\"a\nb\",x",
        "\nANN LEE,2,c,x",
        "name,KEY,text,notes\nBo Dahl,1,d,x",
        "Bo Dahl,LAST,é,x",
    ];
    let orders = rows.into_iter().permutations(rows.len());
    for (rows, key, last) in
        iproduct!(orders, ["id", "rank", "position", "other"], ["1", "2", "bad"])
    {
        let table = format!("\u{feff}A title\nname,KEY,text,notes\n{}", rows.join("\n"));
        let table = table.replace("KEY", key).replace("LAST", last);
        assert_same_on_disk("t.csv", &table);
        assert_same_on_disk("t.csv", &(table + "\n").replace('\n', "\r\n"));
    }
}

#[test]
fn keeps_row_numbers_and_lines_of_a_block_in_several_chunks() {
    let long_rows = format!("Ann Lee,1,\"{}\nend\"\nBo Dahl,1,b\n", "word ".repeat(500_000));
    for last in ["Ann Lee,1,last\n", "Ann Lee,bad,last\n"] {
        assert_same_on_disk("t.csv", &format!("name,rank,text\n{}{last}", long_rows.repeat(3)));
    }
}

#[test]
fn reports_the_line_of_a_malformed_row_after_the_sample() {
    let rows = "Ann Lee,a\nBo Dahl,b\n".repeat(600);
    let [on_disk, _] = read_both_ways("t.csv", &format!("name,text\n{rows}Ann Lee,c,surplus\n"));
    assert!(on_disk.unwrap()[0].contains("line 1202: the row has 3 cells"));
}

#[test]
fn json_items_in_any_order_keep_their_keys_and_record_numbers() {
    let mut random = Random::new(0);
    let create_item = |index| {
        let name = ["Ann Lee", "ANN LEE", "Bo Dahl"][random.below(3)];
        // The file must be several times the stream's buffer.
        let text = format!("é \"{index}\" }} {}", "word ".repeat(random.below(200)));
        json!({ "name": name, "position": index * 7 % 1201, "text": text })
    };
    let items = (0..1100).map(create_item).collect_vec();
    for last in [
        json!({ "query": "Bo Dahl", "position": 5000, "title": "Late keys", "notes": "x" }),
        json!({ "name": "Bo Dahl", "position": "chef", "text": "Not a rank" }),
        json!({ "name": "Bo Dahl", "rank": "bad", "text": "An error" }),
        json!({ "name": "Bo Dahl", "id": "own", "position": 5000, "text": "An id" }),
        json!({ "name": "Cy Roe", "pages": [{ "text": "First" }, { "text": "Second" }] }),
    ] {
        let items = items.iter().chain([&last]).collect_vec();
        assert_same_on_disk("t.json", &serde_json::to_string_pretty(&items).unwrap());
        assert_same_on_disk("t.jsonl", &items.into_iter().map(Value::to_string).join("\r\n"));
    }
}

#[test]
fn tables_that_need_all_their_rows_are_read_whole() {
    let table = "name,text\nAnn Lee,a\nAnn Lee,b\nLee Ann,c\nLee Ann,d\n";
    assert_eq!(read_both_ways("t.csv", table)[0], None);
    let page = r#"{"name": "Ann Lee", "text": "a"}"#;
    assert_same_on_disk("t.json", &format!("[{page}, {page}]"));
    for content in [
        "[PAGE, PAGE",
        "[PAGE, PAGE,]",
        "[PAGE PAGE]",
        "[PAGE [PAGE]",
        "[PAGE, PAGE] PAGE",
        "PAGE PAGE {\"name\": \"Ann",
        r#"PAGE PAGE {"error": "quota exceeded"}"#,
        r#"PAGE PAGE {"name": "Ann Lee", "text": NaN}"#,
        r#"PAGE PAGE {"name": "Ann Lee", "id": 123456789012345678901234567890}"#,
        r#"PAGE PAGE {"query": "Ann Lee", "results": [{"url": "https://example.org", "title": "A"}]}"#,
    ] {
        assert_eq!(read_both_ways("t.json", &content.replace("PAGE", page))[0], None, "{content}");
    }
}
