//! What the columns of a table mean.

mod common;

use common::{folder_of, read, read_with};
use namesakes_core::{Field, Page};
use namesakes_input::{Options, read_seeds};

const SENTENCE: &str = "Ann Lee keeps forty hives of bees on the moor.";

fn mapped(mappings: &[&str]) -> Options {
    Options {
        columns: mappings.iter().map(|mapping| mapping.parse().unwrap()).collect(),
        ..Options::default()
    }
}

#[test]
fn every_field_is_read_under_each_of_its_headers() {
    for &field in Field::ALL {
        for header in field.aliases.iter().chain([&field.name]) {
            let pages = read("t.csv", format!("{header}\nAda Brill; Cy Dorn\n")).unwrap();
            assert_eq!(pages[0].fields, [(field, "Ada Brill".into()), (field, "Cy Dorn".into())]);
        }
    }
}

#[test]
fn json_gives_fields_as_lists_and_objects() {
    let record = r#"{"id": "a", "authors": [{"name": "Brill, Ada"}, "Cy Dorn"], "journal": {"name": "Hives"}, "year": 2003}"#;
    let fields = [
        (Field::COAUTHORS, "Brill, Ada"),
        (Field::COAUTHORS, "Cy Dorn"),
        (Field::VENUE, "Hives"),
        (Field::YEAR, "2003"),
    ];
    let mut read = read("t.jsonl", record).unwrap().remove(0).fields;
    read.sort_by_key(|(field, _)| field.name);
    assert_eq!(read, fields.map(|(field, value)| (field, value.to_owned())));
}

#[test]
fn a_mapping_wins_over_a_header_and_can_turn_one_off() {
    let table = "name,Who,Town,date,text\nA title,Ann Lee,Leeds,2003,bees\n";
    let (names, notices) =
        read_with("t.csv", table, &mapped(&["name=who", "location=Town", "year="])).unwrap();
    assert_eq!(names[0].name, "Ann Lee");
    assert_eq!(names[0].pages[0].fields, [(Field::LOCATION, "Leeds".into())]);
    assert!(notices.contains("not read: date, name "), "{notices}");
}

#[test]
fn one_column_of_prose_is_the_text_and_two_are_a_question() {
    for table in [format!("title,Said\nT,{SENTENCE}\n"), format!("Ref;Said\n1;{SENTENCE}\n")] {
        let (names, notices) = read_with("t.csv", table, &Options::default()).unwrap();
        assert_eq!(names[0].pages[0].text, SENTENCE);
        assert!(notices.contains("\"Said\" is read as the text"), "{notices}");
    }
    let table = format!("id,said,told\n1,{SENTENCE},{SENTENCE}\n");
    let message = read("t.csv", &table).unwrap_err().to_string();
    assert!(message.contains("\"said\", \"told\"") && message.contains("--column"), "{message}");
    assert_eq!(
        read_with("t.csv", table, &mapped(&["text=told"])).unwrap().0[0].pages[0].text,
        SENTENCE
    );
}

#[test]
fn cells_that_say_they_are_missing_are_empty() {
    let pages = read("t.csv", "id,title,text,venue\nNA,null,NA,#N/A\nb,Nan,Na,\n").unwrap();
    assert_eq!(pages[0], Page::new("NA", ""));
    assert_eq!(pages[1].texts(), ["Nan", "", "Na"]);
}

#[test]
fn keeps_markup_in_cells_and_warns_of_it() {
    let cells = ["x<y if z>1", "AT&amp;T", "<p>Use <b> and </b></p>"];
    let table = format!("title,snippet,text\n{}\n", cells.join(","));
    let (names, warnings) = read_with("t.csv", table, &Options::default()).unwrap();
    assert_eq!(names[0].pages[0].texts(), cells);
    assert!(warnings.starts_with("the column \"text\" contains HTML tags"), "{warnings}");
}

#[test]
fn ignores_an_alias_that_conflicts_with_the_text() {
    for (header, cell) in [("position", "Pilot"), ("filename", "a.txt"), ("raw_html", "<p>No")] {
        let table = format!("id,text,{header}\na,bees,{cell}\n");
        let (names, warnings) = read_with("t.csv", table, &Options::default()).unwrap();
        assert_eq!(names[0].pages, [Page::new("a", "bees")]);
        assert!(warnings.contains(&format!("not read: {header}")), "{warnings}");
    }
    let pages = read("t.csv", "text,summary,description\nbees,No,Hives\n").unwrap();
    assert_eq!(pages[0].texts(), ["", "Hives", "bees"]);
}

#[test]
fn the_header_is_below_long_titles_and_never_inside_a_cell() {
    let notes = "A note on this export, which runs on and on for quite a while\n".repeat(99);
    assert_eq!(read("t.txt", notes + "id,text\na,bees\n").unwrap(), [Page::new("a", "bees")]);
    for inner in ["title, description, url", "title;description;url"] {
        let pages =
            read("t.csv", format!("id,text\na,\"Wrote:\n{inner}\nand more\"\nb,bees\n")).unwrap();
        assert_eq!(pages.len(), 2);
    }
}

#[test]
fn a_name_in_another_order_is_one_name_unless_the_ids_repeat() {
    let names = |table: &str, name: Option<&str>| {
        let options = Options { name: name.map(Into::into), ..Options::default() };
        let (names, _) = read_with("t.csv", table, &options).unwrap();
        names.iter().map(|name| (name.name.clone(), name.pages.len())).collect::<Vec<_>>()
    };
    let table = "name,id,text\nAnn Lee,1,a\nLee Ann,2,b\n";
    assert_eq!(names(table, None), [("Ann Lee".into(), 2)]);
    assert_eq!(names(table, Some("Lee Ann")), [("Ann Lee".into(), 2)]);
    assert_eq!(names(&table.replace('2', "1"), None).len(), 2);
}

#[test]
fn seeds_with_one_file_name_get_labels_of_their_own() {
    let files = ["a/bio.txt", "b/bio.txt", "c.txt"];
    let folder = folder_of(&files.map(|file| (file, "bees")));
    let seeds =
        read_seeds(&files.map(|file| folder.path().join(file)), &Options::default()).unwrap();
    assert!(seeds[0].label.ends_with("a/bio") && seeds[1].label.ends_with("b/bio"));
    assert_eq!(seeds[2].label, "c");
}
