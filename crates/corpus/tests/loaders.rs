//! The corpora's layouts and known faults, on small fixtures.

mod common;

use common::folder_of;
use namesakes_corpus::{Case, Catalogue, Corpus, Store, write_cases, write_pages};

const KEY: &str = r#"<clustering><entity id="7"><doc rank="1"/><doc rank="2"/></entity>
    <entity id="8"><doc rank="2"/></entity><discarded><doc rank="3"/></discarded></clustering>"#;

/// Under the id of a corpus that needs nothing installed.
fn load_weps(extra: &str, files: &[(&str, &str)]) -> Case {
    let entry = format!(
        "id='sample'\nabout=''\nrole='test'\n[load.weps]\nresults='results'\nkeys='keys'\n{extra}"
    );
    let corpus: Corpus = toml::from_str(&entry).unwrap();
    Store::at(folder_of(files).path()).load(&corpus).unwrap()[0].clone()
}

#[test]
fn weps1_has_title_and_snippet_swapped_and_may_lack_a_file() {
    let results = r#"<corpus search_string="Jim Clark"><doc rank="3" url="u"/>
        <doc rank="1" title="A &amp;amp; &lt;b&gt;B&lt;/b&gt;"><snippet>Home</snippet></doc><doc rank="2"/></corpus>"#;
    let pages = [
        ("pages/Jim_Clark/raw/001/index.html", "<p>text"),
        ("pages/Jim_Clark/raw/002/index.html", "%PDF-1.4 words"),
    ];
    let case = load_weps(
        "pages='pages'",
        &[
            ("results/Jim_Clark.xml", results),
            ("keys/Jim_Clark.clust.xml", KEY),
            ("results/Thumbs.db", "metadata"),
            pages[0],
            pages[1],
        ],
    );
    assert_eq!(case.ids(), ["1", "2", "3"]);
    assert_eq!(case.collection.pages[0].texts(), ["Home", "A & B", "text"]);
    assert!(case.collection.pages[1..].iter().all(|page| page.is_empty()));
    assert_eq!(case.key.clusters(), [vec![0, 1], vec![1]]);
}

#[test]
fn weps2_counts_only_listed_results_from_pages_or_tokens() {
    let results = r#"<corpus searchString="JIM CLARK"><doc rank="1" title="Home" inWepsCorpus="yes"><snippet>S</snippet></doc>
        <doc rank="2" inWepsCorpus="yes"/><doc rank="4" inWepsCorpus="no"/></corpus>"#;
    let files = [
        ("results/JIM_CLARK.xml", results),
        ("keys/JIM_CLARK.xml", KEY),
        ("pages/web_pages/JIM_CLARK/001.html", "<p>raw"),
        ("tokens/JIM_CLARK.txt", "001\t0\tsome tokens\n"),
    ];
    for (extra, text) in [("pages='pages'", "raw"), ("tokens='tokens'", "some tokens"), ("", "")] {
        let case = load_weps(extra, &files);
        assert_eq!((case.ids().len(), case.collection.pages[0].texts()), (2, ["Home", "S", text]));
    }
}

#[test]
fn folders_take_subfolders_or_a_label_file_and_are_checked_against_the_paper() {
    let root = folder_of(&[
        ("bollegala/Jim_Clark/driver/a.html", "a"),
        ("bollegala/Jim_Clark/founder/a.html", "b"),
        ("bollegala/Jim_Clark/unsure.html", "c"),
        ("bollegala/Michael_Jackson/a.txt", "a"),
        ("bollegala/Michael_Jackson/b.txt", "b"),
        ("bollegala/Michael_Jackson/labels.csv", "id,person\na.txt,singer\nb.txt,\n"),
    ]);
    let corpus = Catalogue::embedded().corpus("bollegala").unwrap();
    let cases = Store::at(root.path()).load(corpus).unwrap();
    assert_eq!(
        cases.iter().map(|case| case.people.join(" ")).collect::<Vec<_>>(),
        ["driver founder", "singer"]
    );
    assert!(
        corpus.mismatches(&cases)[1]
            .ends_with("Jim Clark has 2 people and 2 labelled pages; the paper has 8 and 100")
    );
}

#[test]
fn a_senseval_file_takes_its_published_name() {
    let xml = "<corpus><lexelt item='m'><instance id='1'><answer senseid='a'/><context>x</context></instance></lexelt></corpus>";
    let root = folder_of(&[("pedersen-kulkarni/george_miller.xml", xml)]);
    let cases =
        Store::at(root.path()).load(Catalogue::embedded().corpus("pedersen-kulkarni").unwrap());
    assert_eq!(cases.unwrap()[0].collection.name, "George Miller");
}

#[test]
fn a_corpus_with_other_counts_is_refused() {
    let entry = "id='sample'\nabout=''\nrole='test'\nload='sample'\n\
        counts={names=1, pages=761, keyed=761, people=2}";
    let error = Store::at("nowhere").load(&toml::from_str(entry).unwrap()).unwrap_err();
    assert!(error.to_string().contains("pages: 761"));
}

#[test]
fn an_exported_corpus_reads_back_the_same() {
    let table = "name,id,person,text,links\nA B,'-1,x,\"'=1,\n\"\"2\"\"\",http://a\nA B,'-1,y,\"'=1,\n\"\"2\"\"\",http://a\nA B,2,,''t,\n";
    let cases =
        Store::load_own(&folder_of(&[("a.csv", table)]).path().join("a.csv"), None, &[]).unwrap();
    assert_eq!(
        (cases[0].ids(), cases[0].key.clusters()),
        (vec!["-1", "2"], &[vec![0], vec![0]][..])
    );
    let mut exported = Vec::new();
    write_cases(&cases, &mut exported).unwrap();
    let again = Store::load_own(&folder_of(&[("a.csv", exported)]).path().join("a.csv"), None, &[])
        .unwrap();
    assert_eq!((&again[0].collection, &again[0].key), (&cases[0].collection, &cases[0].key));
}

#[test]
fn unlabelled_export_has_one_row_for_each_page() {
    let root =
        folder_of(&[("a.csv", "name,id,person,text\nA B,1,x,one\nA B,1,y,one\nA B,2,,two\n")]);
    let mut table = Vec::new();
    write_pages(&Store::load_own(&root.path().join("a.csv"), None, &[]).unwrap(), &mut table)
        .unwrap();
    let expected = "name,id,rank,url,title,snippet,text,links\nA B,1,,,,,one,\nA B,2,,,,,two,\n";
    assert_eq!(String::from_utf8(table).unwrap(), expected);
}

#[test]
fn reads_paths_outside_the_corpus_only_in_allowed_directories() {
    let table = "name,id,person,path\nA B,1,x,../pages/1.txt\n";
    let root = folder_of(&[("corpus/a.csv", table), ("pages/1.txt", "one")]);
    let path = root.path().join("corpus/a.csv");
    Store::load_own(&path, None, &[]).unwrap_err();
    let cases = Store::load_own(&path, None, &[root.path().join("pages")]).unwrap();
    assert_eq!(cases[0].collection.pages[0].text, "one");
}

#[test]
fn every_catalogued_corpus_has_a_source() {
    let catalogue = Catalogue::embedded();
    for corpus in catalogue.corpora.iter().filter(|corpus| corpus.id != "sample") {
        assert!(!catalogue.sources_of(&corpus.id).unwrap().is_empty(), "{}", corpus.id);
    }
}

#[test]
fn an_export_has_a_column_for_each_field_in_use() {
    let paper = "<FullName>Jo Li</FullName><publication><authors>Jo Li,Al Ng</authors>
        <year>2001</year><label>0</label></publication>";
    let corpus = toml::from_str("id='sample'\nabout=''\nrole='test'\nload.arnetminer='.'").unwrap();
    let cases = Store::at(folder_of(&[("Jo Li.xml", paper)]).path()).load(&corpus).unwrap();
    let mut table = Vec::new();
    write_cases(&cases, &mut table).unwrap();
    let expected = "name,id,person,rank,url,title,snippet,text,links,coauthors,year\n\
        Jo Li,1,0,,,,,,,Jo Li; Al Ng,2001\n";
    assert_eq!(String::from_utf8(table).unwrap(), expected);
}
