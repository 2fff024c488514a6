//! How a key and an output are joined.

mod common;

use common::folder_of;
use namesakes_input::{PagePreview, Result, Scored, Warning};

fn score(key: &str, output: &str) -> Result<Scored> {
    let folder = folder_of(&[("key.csv", key), ("output.csv", output)]);
    Scored::read(folder.path().join("key.csv"), folder.path().join("output.csv"), &[])
}

#[test]
fn an_output_that_agrees_with_the_key_scores_one() {
    for (key, output) in [
        ("url,person\nu,a\nv,a\nw,b\n", "url,cluster\nw,2\nu,1\nv,1\n"),
        ("url,person\nu,a\nv,a\nw,b\n", "id,person,url\n1,2,w\n2,1,u\n3,1,v\n"),
        ("url,person\nu,a\nu,b\nw,b\n", "url,cluster\nu,1\nu,2\nw,2\n"),
        ("text,person\nu,a\nv,a\nw,b\n", "id,person\n1,1\n2,1\n3,2\n"),
        ("title,person\nu,a\nv,a\nw,b\n", "id,person,title\n1,2,w\n2,1,u\n3,1,v\n"),
        ("title,person\nа,a\nб,a\nв,b\n", "title,person\nв,2\nа,1\nб,1\n"),
        ("title,person\nu,a\nu,a\nw,b\n", "id,person,title\n3,2,w\n1,1,u\n2,1,u\n"),
        ("id,person\n1,a\n2,NA\n3,NA\n", "id,person\n1,0\n2,1\n3,2\n"),
        ("id,person\n1,a\n2,b\n3,c\n", "id,cluster\n1,0\n2,-1\n3,-1\n"),
    ] {
        let scores = score(key, output).unwrap().names.remove(0).scores;
        assert_eq!(
            (scores.purity, scores.inverse_purity, scores.missing),
            (1.0, 1.0, 0),
            "{output}"
        );
    }
}

#[test]
fn rows_that_differ_are_never_joined_by_their_numbers() {
    for output in ["text,person\nw,1\nu,2\n", "text,person\nu,1\n", "id,person\n1,1\n2,1\n3,1\n"] {
        let message = score("text,person\nu,a\nv,b\n", output).err().unwrap().to_string();
        assert!(message.contains("different rows"), "{message}");
    }
}

#[test]
fn labels_that_look_alike_get_a_notice() {
    let scored = score("id,person\n1,Zoé\n2,zoe\u{301}\n", "id,person\n1,1\n2,2\n").unwrap();
    assert_eq!(scored.names[0].scores.people, 2);
    assert!(scored.warnings[0].to_string().contains("differ only in case or form"));
}

#[test]
fn rejects_shuffled_rows_whose_titles_repeat() {
    let result = score("title,person\nu,a\nu,a\nw,b\n", "id,person,title\n1,2,w\n2,1,u\n3,1,u\n");
    assert!(result.err().unwrap().to_string().contains("different rows"));
}

#[test]
fn warns_of_a_join_by_row_number_that_nothing_verifies() {
    let scored = score("text,person\nu,a\nv,b\n", "id,person\n1,1\n2,2\n").unwrap();
    assert_eq!(scored.warnings, [Warning::JoinedByRowNumber]);
}

#[test]
fn fills_previews_from_gold_and_then_from_the_output() {
    let scored =
        score("id,title,text,person\n7,Hives,bees,a\n", "id,person,title,url\n007.html,1,No,u\n");
    let expected = PagePreview { title: "Hives".into(), excerpt: "bees".into(), url: "u".into() };
    assert_eq!(scored.unwrap().names[0].previews, [expected]);
}

#[test]
fn prefers_a_weps_doc_s_id_to_its_rank() {
    let output =
        "<clustering name=''><entity id='1'><doc rank='1' id='a.html'/></entity></clustering>";
    assert_eq!(score("id,person\na.html,x\n", output).unwrap().names[0].scores.missing, 0);
}
