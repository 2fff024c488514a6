//! Which authorships get one person id.

use itertools::Itertools;
use namesakes_input::{Frame, Given};
use namesakes_pipeline::authors::{AuthorOptions, identify_authors};
use namesakes_pipeline::output::Cell;
use namesakes_pipeline::{CancellationToken, Reporter};

const ORCIDS: [&str; 2] = ["0000-0002-1825-0097", "0000-0002-1694-233X"];
const TIDES: &str = "Tides in narrow estuaries|Ada Brill; Cy Dornfeld";
const GENES: &str = "Gene expression of yeast|Odo Pell; Kit Marlowe";

/// The first line has the headers, and `|` separates the cells.
fn create_frame(lines: &[String]) -> Given {
    let mut frame = Frame::new("test", &lines[0].split('|').collect_vec());
    lines[1..].iter().for_each(|line| frame.push(&line.split('|').collect_vec()).unwrap());
    Given::Frame(frame)
}

/// Each paper is its first author, its title with its other authors, and the first author's ORCID.
/// The result has a letter for each paper's first author, `a` for the first person.
fn identify_with_labels(papers: &[(&str, &str, &str)], labels: &[&str]) -> String {
    let format_paper = |(index, (name, topic, orcid)): (usize, &(&str, &str, &str))| {
        let (title, coauthors) = topic.split_once('|').unwrap();
        format!("{index}|{title}, part {index}|{name}; {coauthors}|{orcid};;")
    };
    let lines = papers.iter().enumerate().map(format_paper);
    let lines = ["id|title|authors|orcids".into()].into_iter().chain(lines).collect_vec();
    let options = AuthorOptions {
        inputs: vec![create_frame(&lines)],
        labels: (!labels.is_empty())
            .then(|| create_frame(&labels.iter().copied().map_into().collect_vec())),
        ..AuthorOptions::default()
    };
    let table = identify_authors(&options, &Reporter::default(), &CancellationToken::default());
    let rows = table.unwrap().rows.into_iter().filter(|row| row[1] == Cell::Number(1));
    let ids = rows.map(|row| format!("{:?}", row[3])).collect_vec();
    let get_letter = |id| ids.iter().unique().zip('a'..).find(|(other, _)| *other == id).unwrap().1;
    ids.iter().map(get_letter).collect()
}

fn identify(papers: &[(&str, &str)]) -> String {
    identify_with_labels(&papers.iter().map(|&(name, topic)| (name, topic, "")).collect_vec(), &[])
}

#[test]
fn joins_the_spellings_of_a_name_that_share_coauthors() {
    for spellings in [
        &["J. Smith", "John A. Smith", "John Smith", "Smith JA"][..],
        &["Xiao-Ming Li", "Li, Xiaoming", "Xiao Ming Li", "Li Xiaoming", "Li X.-M."],
        &["Zoë Ruiz-Costa", "Zoe Ruiz Costa", "Zoe Ruiz"],
        &["Pim ter Borg", "Borg, Pim ter", "ter Borg, P.", "Pim Terborg"],
    ] {
        let people = identify(&spellings.iter().map(|&name| (name, TIDES)).collect_vec());
        assert_eq!(people, "a".repeat(spellings.len()), "{spellings:?}");
    }
}

#[test]
fn an_initial_does_not_chain_two_given_names() {
    let papers =
        [("John Smith", TIDES), ("Jane Smith", GENES), ("J. Smith", GENES), ("J. Smith", TIDES)];
    assert_eq!(identify(&papers), "abba");
    let people =
        identify(&["John Quarnberg", "Jane Quarnberg", "J. Quarnberg"].map(|it| (it, TIDES)));
    assert!(people.starts_with("ab"), "{people}");
}

#[test]
fn one_surname_does_not_chain_two_double_surnames() {
    let people = identify(&["Zoe Ruiz-Costa", "Zoe Ruiz Vidal", "Zoe Ruiz"].map(|it| (it, TIDES)));
    assert!(people.starts_with("ab"), "{people}");
}

#[test]
fn a_comma_marks_the_surname() {
    assert_eq!(identify(&[("Yu, Zhou", TIDES), ("Zhou, Yu", TIDES)]), "ab");
    assert_eq!(identify(&[("Yu Zhou", TIDES), ("Yu, Zhou", TIDES)]), "aa");
}

#[test]
fn only_a_rare_name_is_evidence_by_itself() {
    assert_eq!(identify(&[("Ilse Varnhagen", TIDES), ("I. Varnhagen", GENES)]), "aa");
    assert_eq!(identify(&[("Wei Wang", TIDES), ("Wei Wang", GENES)]), "ab");
    assert_eq!(identify(&[("Ilse A. Varnhagen", TIDES), ("Ilse B. Varnhagen", TIDES)]), "ab");
}

#[test]
fn two_authors_of_one_paper_are_two_people() {
    let lines = ["title|authors".into(), "Silt|Ilse Varnhagen; Ilse Varnhagen".into()];
    let options = AuthorOptions { inputs: vec![create_frame(&lines)], ..AuthorOptions::default() };
    let table = identify_authors(&options, &Reporter::default(), &CancellationToken::default());
    assert_eq!(table.unwrap().person_count, 2);
}

#[test]
fn orcids_are_must_links_and_cannot_links() {
    let papers = [
        ("Ilse Varnhagen", TIDES, ORCIDS[0]),
        ("Ilse Varnhagen", GENES, ORCIDS[1]),
        ("Ilse Varnhagen", GENES, ""),
        ("Ilse Roe", GENES, ORCIDS[0]),
    ];
    assert_eq!(identify_with_labels(&papers, &[]), "abba");
    assert_eq!(identify_with_labels(&papers, &["id|other_id|same", "0/1|1/1|yes"]), "aaaa");
}

#[test]
fn labels_join_and_separate_and_similar_rows_follow() {
    let papers = [TIDES, GENES, TIDES, GENES].map(|topic| ("Ilse Varnhagen", topic, ""));
    assert_eq!(
        identify_with_labels(&papers, &["paper_id|position|label", "0|1|A", "1|1|B", "2|1|"]),
        "abab"
    );
    assert_eq!(identify_with_labels(&papers, &["id|other_id|same", "0/1|3/1|no"]), "abab");
    let papers = [("Wei Wang", TIDES, ""), ("Vivian Wang", GENES, "")];
    assert_eq!(identify_with_labels(&papers, &["id|person", "0/1|A", "1/1|A", "gone/1|A"]), "aa");
}

#[test]
fn keeps_the_clusters_under_a_label_that_agrees_with_them() {
    let lines = [
        "id|title|authors|venue",
        "0|Tides in narrow estuaries|Wei Wang; Ada Brill|Coasts",
        "1|Silt in narrow estuaries|Wei Wang; Ada Brill|Coasts",
        "2|Dunes under wind|Wei Wang|Coasts",
        "3|Narrow roads|Wei Wang; Odo Pell|Transport",
        "4|Gene expression of yeast|Wei Wang; Kit Marlowe|Cells",
        "5|Salt marsh tides|Wei Wang; Cy Dornfeld|Wetlands",
    ];
    let labels = ["id|other_id|same".into(), "0/1|1/1|yes".into()];
    for percentage in (4..36).step_by(4) {
        let [expected, actual] = [None, Some(create_frame(&labels))].map(|labels| {
            let options = AuthorOptions {
                inputs: vec![create_frame(&lines.map(String::from))],
                threshold: Some(f64::from(percentage) / 100.0),
                labels,
                ..AuthorOptions::default()
            };
            let table =
                identify_authors(&options, &Reporter::default(), &CancellationToken::default());
            table.unwrap().rows.into_iter().map(|row| row[3].clone()).collect_vec()
        });
        assert_eq!(actual, expected, "threshold {percentage}%");
    }
}
