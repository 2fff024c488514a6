use crate::{Sandbox, column};

const JANUARY: &str = "@article{silt, title = {Silt}, author = {Varnhagen, Ilse and Pell, Odo}}
@article{salt, title = {=Salt}, author = {Varnhagen, I.}}";

#[test]
fn an_update_keeps_the_ids_of_either_format() {
    let sandbox = Sandbox::new();
    sandbox.write("january.bib", JANUARY);
    sandbox
        .write("february.ris", "TY  - JOUR\nAU  - Pell, O.\nAU  - Brill, A.\nTI  - Sand\nER  - ");
    let first = sandbox.run("authors january.bib");
    assert!(
        first.starts_with("paper_id,position,name,person_id,confidence,orcid,label,title\nsilt,1,")
    );
    assert!(first.ends_with(",'=Salt\n"), "{first}");
    let ids = column(&first, "person_id");
    assert!(ids[0] == ids[2] && ids[0] != ids[1], "{first}");

    for format in ["csv", "json"] {
        let output = sandbox.run(&format!("authors january.bib --format {format}"));
        sandbox.write("previous", output.replace(&*ids[1], "staff-7"));
        let (second, messages) =
            sandbox.output("authors february.ris january.bib --previous previous", true);
        assert_eq!(column(&second, "change"), ["new", "new", "", "", ""]);
        assert_eq!(column(&second, "person_id")[0], "staff-7");
        assert_eq!(column(&second, "person_id")[2], ids[0]);
        assert!(messages.contains("1 new, 0 merged, 0 split"), "{messages}");
    }
}

#[test]
fn a_label_splits_a_person_and_the_change_is_reported() {
    let sandbox = Sandbox::new();
    sandbox.write("january.bib", JANUARY);
    sandbox.write("previous.csv", sandbox.run("authors january.bib"));
    sandbox.write("labels.csv", "paper_id,position,label\nsilt,1,Ilse\nsalt,1,Ida");
    let (output, messages) =
        sandbox.output("authors january.bib --previous previous.csv --labels labels.csv", true);
    assert_eq!(column(&output, "label"), ["Ilse", "", "Ida"]);
    assert_eq!(column(&output, "change"), ["", "", "changed"]);
    assert!(messages.contains("0 new, 0 merged, 1 split"), "{messages}");
}

#[test]
fn each_command_rejects_the_files_of_the_other() {
    let sandbox = Sandbox::new();
    sandbox.write("january.bib", JANUARY);
    assert!(sandbox.output("cluster january.bib", false).1.contains("use `authors`"));
    let (_, message) = sandbox.output("authors january.bib --previous sample.csv", false);
    assert!(message.contains("not an earlier output"), "{message}");
}

#[test]
fn maps_columns() {
    let sandbox = Sandbox::new();
    sandbox.write("papers.csv", "id,Ref,title,Writers\n1,silt,Silt,Ilse Varnhagen; Odo Pell");
    sandbox.fails("authors papers.csv", "--column authors=");
    let command = "authors papers.csv --column authors=Writers --column";
    let output = sandbox.run(&format!("{command} id=Ref --column title="));
    assert_eq!(column(&output, "name"), ["Ilse Varnhagen", "Odo Pell"]);
    assert_eq!(column(&output, "paper_id"), ["silt", "silt"]);
    assert_eq!(column(&output, "title"), ["", ""]);
    sandbox.fails(&format!("{command} url=Ref"), "no field `url`");
    sandbox.fails(&format!("{command} id=Key"), "no table has the column \"Key\"");
}

#[test]
fn overwrites_only_an_earlier_report_and_keeps_the_output() {
    let sandbox = Sandbox::new();
    sandbox.write("january.bib", JANUARY);
    let expected = sandbox.run("authors january.bib");
    assert_eq!(sandbox.run("authors january.bib --html report.html"), expected);
    let report = sandbox.read("report.html");
    assert!(column(&expected, "person_id").iter().all(|id| report.contains(id)));
    sandbox.run("authors january.bib --html report.html");
    assert_eq!(sandbox.read("report.html"), report);
    sandbox.fails("authors january.bib --html january.bib", "january.bib");
    assert_eq!(sandbox.read("january.bib"), JANUARY);
}
