use crate::{Sandbox, column};

#[test]
fn conflation_leaves_no_trace_outside_the_label() {
    let sandbox = Sandbox::new();
    let table =
        sandbox.run("corpus conflate sample.csv --name Marta_Quillon --name Tobias_Wrenfield");
    assert_eq!(column(&table, "id").len(), 41);
    let content = ["name", "id", "url", "title", "text"]
        .map(|name| column(&table, name).concat())
        .concat()
        .to_lowercase();
    assert!(!["marta", "quillon", "tobias", "wrenfield"].iter().any(|word| content.contains(word)));
}

#[test]
fn what_cannot_be_installed_is_explained() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run("corpus list").contains("corpora/bollegala put: the folders"));
    sandbox.fails("corpus install pedersen-kulkarni", "cannot be downloaded");
    sandbox.fails("corpus install wikigold --from nowhere", "nowhere/wikigold.tar.zst");
    sandbox.fails("corpus export weps1-train", "namesakes corpus install weps1-train");
}

#[test]
fn a_bare_install_leaves_out_what_the_papers_do_not_need() {
    let sandbox = Sandbox::new();
    sandbox.fails("corpus install --from nowhere", "wikigold, wikinews-en\n");
    sandbox.fails("corpus install --all --from nowhere", "wikinews-en, allsides");
}

#[test]
fn a_damaged_source_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("corpora/arnetminer/raw-data/Jo Li.xml", "<FullName>Jo Li</FullName>");
    sandbox.fails("corpus export arnetminer-gaps", "arnetminer is corrupt");
}

#[test]
fn exports_pages_without_gold_labels() {
    let sandbox = Sandbox::new();
    let pages = sandbox.run("corpus export sample --no-labels");
    assert!(!pages.lines().next().unwrap().contains("person"));
    let mut expected = column(&sandbox.read("sample.csv"), "id");
    expected.dedup();
    assert_eq!(column(&pages, "id"), expected);
}
