//! What the command reads, and what it refuses to read or overwrite.

use super::{Sandbox, column};

#[test]
fn a_path_outside_the_table_s_folder_needs_allow_dir() {
    let sandbox = Sandbox::new();
    sandbox.write("private/a.txt", "Ann Lee keeps bees.");
    sandbox.write("sent/t.csv", "name,path\nAnn Lee,../private/a.txt\n");
    sandbox.fails("cluster sent/t.csv", "sent/t.csv, line 2");
    sandbox.fails("cluster sent/t.csv", "--allow-dir");
    let people = sandbox.run("cluster sent/t.csv --allow-dir private --format csv");
    assert_eq!(column(&people, "id"), ["../private/a.txt"]);
}

#[test]
fn a_column_is_mapped_on_the_command_line() {
    let sandbox = Sandbox::new();
    sandbox.write("t.csv", "Who,Ref,Said\nAnn Lee,a,bees\n");
    let people = sandbox
        .run("cluster t.csv --column name=who --column id=Ref --column text=Said --format csv");
    assert_eq!([column(&people, "name"), column(&people, "id")], [["Ann Lee"], ["a"]]);
    sandbox.fails("cluster t.csv --column text=Told", "no table has such a header");
}

#[test]
fn a_report_replaces_only_an_empty_file_or_a_report() {
    let sandbox = Sandbox::new();
    for file in ["a.html", "b.html"] {
        sandbox.write(file, "<p>Ann Lee keeps bees.");
    }
    sandbox.fails("cluster --html a.html b.html", "will not overwrite a.html");
    assert_eq!(sandbox.read("a.html"), "<p>Ann Lee keeps bees.");

    sandbox.write("report.html", "");
    sandbox.run("cluster a.html --html report.html");
    sandbox.run("cluster b.html --html report.html");
    assert!(sandbox.read("report.html").contains("b.html"));
}

#[test]
fn decodes_pages_and_labels_with_the_given_encoding() {
    let sandbox = Sandbox::new();
    sandbox.write("t.csv", b"name,id,title\nAnn Lee,\xa3,Ann Lee in \xa3\xf3d\xbc\n");
    sandbox.write("labels.csv", b"id,person\n\xa3,Ma\xb3a\n");
    let (people, warnings) = sandbox
        .output("cluster t.csv --labels labels.csv --encoding iso-8859-2 --format csv", true);
    assert_eq!(
        [column(&people, "title"), column(&people, "label")],
        [["Ann Lee in Łódź"], ["Mała"]]
    );
    assert_eq!(warnings, "");
}
