use itertools::Itertools;

use crate::{Sandbox, column};

#[test]
fn each_person_of_each_name_has_one_id() {
    let output = Sandbox::new().run("cluster sample.csv --format csv");
    assert!(
        output.starts_with("name,id,person,confidence,keywords,seed,label,title,url,person_id\n")
    );
    let [names, people, ids] = ["name", "person", "person_id"].map(|it| column(&output, it));
    let person_count = names.iter().zip(&people).unique().count();
    assert_eq!(ids.iter().unique().count(), person_count);
    assert_eq!(names.iter().zip(&people).zip(&ids).unique().count(), person_count);
}

#[test]
fn ids_follow_their_pages_when_row_numbers_shift() {
    let sandbox = Sandbox::new();
    let rows = "Ida Roos,Bees,Ida Roos keeps bees\nIda Roos,Banks,Ida Roos audits banks";
    sandbox.write("old.csv", format!("name,title,text\n{rows}"));
    sandbox.write("new.csv", format!("name,title,text\nIda Roos,Skis,Ida Roos skis\n{rows}"));
    let options = "--method one-in-one --format";
    let old_output = sandbox.run(&format!("cluster old.csv {options} csv"));
    for format in ["csv", "json"] {
        sandbox.write("previous", sandbox.run(&format!("cluster old.csv {options} {format}")));
        let (output, messages) =
            sandbox.output(&format!("cluster new.csv --previous previous {options} csv"), true);
        assert_eq!(column(&output, "person_id")[1..], column(&old_output, "person_id"));
        assert_eq!(column(&output, "change"), ["new", "", ""]);
        assert!(messages.contains("1 new, 0 merged, 0 split"), "{messages}");
    }
}

#[test]
fn warns_of_rows_that_have_only_a_number() {
    let sandbox = Sandbox::new();
    sandbox.write("pages.csv", "name,text\nIda Roos,Ida Roos keeps bees");
    sandbox.write("previous.csv", sandbox.run("cluster pages.csv --format csv"));
    let (_, messages) =
        sandbox.output("cluster pages.csv --format csv --previous previous.csv", true);
    assert!(messages.contains("matched only by their number: 1"), "{messages}");
}
