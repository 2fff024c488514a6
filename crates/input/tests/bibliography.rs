//! Bibliographic exports, in each format.

mod common;

use common::folder_of;
use itertools::Itertools;
use namesakes_input::bibliography::{Bibliography, Paper};
use namesakes_input::{Given, Result};

const ORCID: &str = "0000-0002-1825-0097";

const MEDLINE: &str = "PMID- 101
DP  - 2020 Feb
TI  - Tides in narrow
      estuaries.
LID - 10.1000/Tides [doi]
FAU - Brill, Ada
AU  - Brill A
AD  - Marram Institute.
CN  - TIDES
FAU - Dorn, Cy
AU  - Dorn C
AUID- ORCID: 0000-0002-1825-0097
FIR - Fay, Eve
AD  - Elsewhere.
JT  - Coasts
";

fn read_files(files: &[(&str, &str)]) -> Result<Bibliography> {
    let files = files.iter().map(|&(name, content)| (name, content.as_bytes())).collect_vec();
    let directory = folder_of(&files);
    let inputs = files.iter().map(|(name, _)| Given::from(directory.path().join(name)));
    Bibliography::read(&inputs.collect_vec(), None, &[])
}

/// `id|title|venue|year`, and then `|position name [affiliations] orcid` for each author.
fn describe_paper(paper: &Paper) -> String {
    let authors = paper.authors.iter().map(|author| {
        let orcid = author.orcid.as_ref().map_or("", |it| if it == ORCID { " orcid" } else { it });
        format!("{} {} [{}]{orcid}", author.position, author.name, author.affiliations.join("+"))
    });
    [&paper.id, &paper.title, &paper.venue, &paper.year]
        .into_iter()
        .cloned()
        .chain(authors)
        .join("|")
}

fn describe_file(name: &str, content: &str) -> String {
    read_files(&[(name, content)]).unwrap().papers.iter().map(describe_paper).join("\n")
}

#[test]
fn reads_medline_under_any_extension() {
    for name in ["a.nbib", "a.ris", "a.txt"] {
        assert_eq!(
            describe_file(name, MEDLINE),
            "10.1000/Tides|Tides in narrow estuaries.|Coasts|2020 Feb|1 Brill, Ada [Marram Institute.]|3 Dorn, Cy [] orcid"
        );
    }
}

#[test]
fn takes_ris_affiliations_only_where_they_follow_their_authors() {
    let content = "\u{feff}TY  - JOUR\r\nID  - a\r\nAU  - Brill, A.\r\nAU  - Dorn, C.\r\nTI  - Silt\r\nAD  - Oslo\r\nER  - \r\n
TY  - JOUR\nT1  - Salt\nID  - b\nA1  - Brill, Ada\nC1  - Oslo\nC1  - Bergen\nA1  - Dorn, Cy\nY1  - 2001\nER  -\n";
    assert_eq!(
        describe_file("a.ris", content),
        "a|Silt|||1 Brill, A. []|2 Dorn, C. []\nb|Salt||2001|1 Brill, Ada [Oslo+Bergen]|2 Dorn, Cy []"
    );
}

#[test]
fn reads_bibtex_with_accents_macros_groups_and_repeated_keys() {
    let content = r#"% Exported
@string{co = "Coasts"}
@article{k, author = {M{\"o}bius, S{\o}ren and {Acme Tools} and van Dorn, Jr., Cy and others},
  title = {On {DNA}}, journal = co, year = 2001, month = sept}
@Misc{k, Author = "Zhou Yu", title = {Silt}, journal = undefined, doi = {https://doi.org/10.1/a\_b}}"#;
    assert_eq!(
        describe_file("a.bib", content),
        "k|On DNA|Coasts|2001|1 Möbius, Søren []|3 van Dorn, Cy, Jr. []\n10.1/a_b|Silt|undefined||1 Zhou Yu []"
    );
}

#[test]
fn reads_openalex_and_crossref_json() {
    let openalex = r#"{"results": [{"id": "W1", "title": "<i>Silt</i>", "publication_year": 2001, "authorships": [
        {"raw_author_name": "A. Brill", "raw_affiliation_strings": ["Oslo"],
         "author": {"display_name": "Ada Brill", "orcid": "https://orcid.org/0000-0002-1825-0097"}},
        {"author": {"display_name": "Cy Dorn"}, "institutions": [{"display_name": "Bergen"}]}]}]}"#;
    assert_eq!(
        describe_file("a.json", openalex),
        "W1|Silt||2001|1 A. Brill [Oslo] orcid|2 Cy Dorn [Bergen]"
    );
    let crossref = r#"{"message": {"items": [{"DOI": "10.1/a", "title": ["Silt"], "container-title": ["Coasts"],
        "author": [{"name": "TIDES", "sequence": "first"}, {"given": "Ada", "family": "Brill",
        "ORCID": "http://orcid.org/0000-0002-1825-0097", "affiliation": [{"name": "Oslo"}]}]}]}}"#;
    assert_eq!(describe_file("a.json", crossref), "10.1/a|Silt|Coasts||2 Brill, Ada [Oslo] orcid");
}

#[test]
fn reads_the_tables_of_each_database() {
    for (content, expected) in [
        (
            "Authors,Author full names,Title,Year,Source title,Affiliations,Authors with affiliations,EID\n\
             Brill A.; Dorn C.,\"Brill, Ada (57); Dorn, Cy (58)\",Silt,2001,Coasts,Bergen; Oslo,\"Brill A., Oslo, Norway; Dorn C., Bergen\",2-s2",
            "2-s2|Silt|Coasts|2001|1 Brill, Ada [Oslo, Norway]|2 Dorn, Cy [Bergen]",
        ),
        (
            "PMID,Title,Authors,Journal/Book,Publication Year,DOI\n7,Silt,\"Brill AB, van Dorn C; Tide Study Group.\",Coasts,2001,",
            "7|Silt|Coasts|2001|1 Brill AB []|2 van Dorn C []",
        ),
        (
            "id,doi,title,authorships.raw_author_name,authorships.raw_affiliation_strings,authorships.author.orcid\n\
             W1,10.1/a,Silt,Ada Brill|Cy Dorn,Oslo|Bergen|Lund,None|https://orcid.org/0000-0002-1825-0097",
            "W1|Silt|||1 Ada Brill []|2 Cy Dorn [] orcid",
        ),
        (
            "Key,Publication Year,Author,Title,Publication Title\nK1,2001,\"Brill, A.B.; Dorn, C.\",Silt,Coasts",
            "K1|Silt|Coasts|2001|1 Brill, A.B. []|2 Dorn, C. []",
        ),
        (
            r#"[{"id": 1, "title": "Silt", "authors": ["Ada Brill", "Cy Dorn"]}]"#,
            "1|Silt|||1 Ada Brill []|2 Cy Dorn []",
        ),
    ] {
        assert_eq!(describe_file("a.csv", content), expected);
    }
}

#[test]
fn counts_a_paper_once_and_keeps_its_fullest_details() {
    let by_doi = "doi,title,authors\nhttps://doi.org/10.1000/tides,Gezeiten,Brill A; Dorn C";
    let by_title = "title,year,authors\nTIDES in narrow estuaries,2020,A. Brill; C. Dorn";
    let files = [("a.csv", by_doi), ("b.nbib", MEDLINE), ("c.csv", by_title)];
    for files in [&files[..2], &files[1..]] {
        let papers = read_files(files).unwrap().papers;
        let description = describe_paper(papers.iter().exactly_one().unwrap());
        assert!(description.contains("Brill, Ada [Marram") && description.ends_with("Cy [] orcid"));
    }
}

#[test]
fn different_papers_get_different_ids() {
    let first = "id,doi,title,authors\n1,10.1/a,Editorial,Ada Brill\n2,10.1/b,Editorial,Ada Brill";
    let second = "id,title,authors\n1,Silt,Cy Dorn\n,Salt,Cy Dorn";
    let papers = read_files(&[("a.csv", first), ("b.csv", second)]).unwrap().papers;
    assert_eq!(papers.iter().map(|paper| &paper.id).unique().count(), 4);
}

#[test]
fn reports_the_line_of_a_record_that_cannot_be_read() {
    let ris = "TY  - JOUR\nAU  - Brill, A.\nER  - \nTY  - JOUR\nTI  - Silt\nER  - ";
    let warnings = read_files(&[("a.ris", ris)]).unwrap().warnings.iter().join("");
    assert!(warnings.contains("no author") && warnings.contains("a.ris, line 4"), "{warnings}");
    for (name, content, expected) in [
        ("a.bib", "@misc{a, author = {A B}}\n\n@misc{b, author {C D}}", "a.bib: line 3"),
        ("a.json", "[{\"title\": \"Silt\"},\n{]", "line 2"),
        ("a.csv", "id,title\n1,Silt", "no `authors` column"),
        ("a.bib", "Silt", "expected BibTeX"),
    ] {
        let message = read_files(&[(name, content)]).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn an_export_without_a_name_is_not_read_as_pages() {
    let message = common::read("a.csv", "Authors,Title,EID\nBrill A.,Silt,2-s2").unwrap_err();
    assert!(message.to_string().contains("use `authors`"), "{message}");
}
