//! Labels, questions and the review server. No test depends on the trained model's judgement.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::{Sandbox, column};

const PAGES: &str = "\
name,id,text
Ida Roos,v1,\"Ida Roos, veterinarian, treats ferrets and llamas in Tromsø\"
Ida Roos,v2,\"Llamas and ferrets adore the Tromsø veterinarian Ida Roos\"
Ida Roos,v3,\"Ferrets: the veterinarian Ida Roos of Tromsø explains\"
Ida Roos,j1,\"Ida Roos plays bebop saxophone at Montreux\"
Ida Roos,j2,\"Montreux cheers the bebop saxophone of Ida Roos\"
Ida Roos,t1,\"Ida Roos audits Luxembourg dividends\"
";
const TFIDF: &str = "pages.csv --method tfidf";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("pages.csv", PAGES);
    sandbox
}

/// Each page's label, or else its person's number.
fn people(sandbox: &Sandbox, options: &str) -> String {
    let output = sandbox.run(&format!("cluster {options} --labels labels.csv --format csv"));
    let people = column(&output, "label").into_iter().zip(column(&output, "person"));
    let people = people.map(|(label, number)| if label.is_empty() { number } else { label });
    people.collect::<Vec<_>>().join(" ")
}

#[test]
fn both_methods_obey_labels_at_every_threshold() {
    let sandbox = sandbox();
    sandbox.write(
        "labels.csv",
        "id,person,other_id,same\nv1,Vet,,\nv2,Vet,,no\nt1,,v1,yes\nj1,,j2,no\n",
    );
    for method in ["learned", "tfidf"] {
        for threshold in ["0", "0.5", "1"] {
            let people =
                people(&sandbox, &format!("pages.csv --method {method} --threshold {threshold}"));
            let people: Vec<_> = people.split(' ').collect();
            assert!(people[0] == "Vet" && people[5] == "Vet", "{people:?}");
            assert!(people[1] != "Vet" && people[3] != people[4], "{people:?}");
        }
    }
    sandbox.fails("cluster pages.csv --labels labels.csv --method seeded", "learned and tfidf");
}

#[test]
fn a_label_reaches_similar_pages_and_every_format() {
    let sandbox = sandbox();
    sandbox.write("labels.csv", "id,person\nv3,A & B\nj1,A & B\n");
    assert_eq!(people(&sandbox, TFIDF), "A & B ".repeat(5) + "2");
    for (format, expected) in
        [("text", "1. [A & B] "), ("json", "\"label\":\"A & B\""), ("weps", "label=\"A &amp; B\"")]
    {
        let output = sandbox.run(&format!("cluster {TFIDF} --labels labels.csv --format {format}"));
        assert!(output.contains(expected), "{output}");
    }
}

#[test]
fn labels_are_read_as_people_save_them() {
    let sandbox = sandbox();
    for saved in [
        "\u{feff}ID;Person;Other ID;Same;Note\r\nv1;Vet;;;sure\r\n\r\nt1;;v1;TRUE;\r\n",
        "My labels\n\"\",\"name\",\"id\",\"person\",\"other_id\",\"same\"\n1,\"ROOS, IDA\",v1,Vet,NA,NA\n2,Ida Roos,t1,NA,v1,Yes\n",
        "id\tperson\nv1\tVet\nj1\t\nid\tperson\nt1\tVet\n",
        "{\"id\": \"v1\", \"person\": \"Vet\"}\n{\"id\": \"t1\", \"other_id\": \"v1\", \"same\": true}\n",
    ] {
        sandbox.write("labels.csv", saved);
        assert_eq!(people(&sandbox, TFIDF), "Vet Vet Vet 2 2 Vet", "{saved}");
    }
}

#[test]
fn faulty_labels_are_errors_that_name_their_rows() {
    let sandbox = sandbox();
    for (rows, expected) in [
        (
            "v1,A,,\nj1,C,,\nv2,B,,\nv1,,v2,yes",
            "line 2\n  labels.csv, line 4\n  labels.csv, line 5",
        ),
        ("v1,,v2,perhaps", "line 2: `same` is \"perhaps\""),
        ("v1,A,v2,yes", "line 2: the row has both"),
        ("v1,,,no", "line 2: `same` needs"),
    ] {
        sandbox.write("labels.csv", format!("id,person,other_id,same\n{rows}\n"));
        sandbox.fails("cluster pages.csv --labels labels.csv", expected);
    }
    sandbox.write("labels.csv", "id,person\nv1,A\n");
    sandbox.fails("cluster sample.csv --labels labels.csv", "each label needs its `name`");
    sandbox.fails("cluster sample.csv --labels pages.csv", "labels need the column");
}

#[test]
fn labels_for_what_is_gone_give_notices_and_still_link_the_rest() {
    let sandbox = sandbox();
    sandbox
        .write("labels.csv", "name,id,other_id,same\n,gone,j1,yes\n,gone,t1,yes\nBo Ek,a,b,no\n");
    let notices = sandbox.output("cluster pages.csv --labels labels.csv", true).1;
    assert!(
        notices.contains("input: \"gone\"") && notices.contains("clustered: \"Bo Ek\""),
        "{notices}"
    );
    assert!(["1 1 1 2 2 2", "2 2 2 1 1 1"].contains(&people(&sandbox, TFIDF).as_str()));
}

#[test]
fn answers_stay_with_their_pages_when_rows_without_ids_are_added() {
    let sandbox = sandbox();
    let rows = "Ida Roos keeps bees,https://example.org/a\nIda Roos sails yachts,\n";
    sandbox.write("pages.csv", format!("text,url\n{rows}"));
    sandbox.write("labels.csv", "id,person\n1,Keeper\n");
    sandbox
        .fails("cluster pages.csv --labels labels.csv", "write \"https://example.org/a\" instead");

    let options = "pages.csv --name Ida_Roos --method tfidf";
    let questions = sandbox.run(&format!("questions {options}"));
    assert_eq!(column(&questions, "same"), [""]);
    let [id, other_id] = ["id", "other_id"].map(|header| column(&questions, header).remove(0));
    sandbox.write("labels.csv", format!("id,other_id,same\n{id},{other_id},yes\n"));
    sandbox.write("pages.csv", format!("text,url\nIda Roos audits banks,\n{rows}"));
    assert_eq!(people(&sandbox, options), "2 1 1");
}

#[test]
fn questions_are_labels_to_fill_in_and_none_is_asked_twice() {
    let sandbox = sandbox();
    let first = sandbox.run("questions pages.csv --method tfidf --count 2");
    assert!(column(&first, "other_excerpt").iter().all(|excerpt| excerpt.contains("Ida Roos")));
    sandbox.write("labels.csv", &first);
    assert_eq!(
        sandbox.run("questions pages.csv --method tfidf --count 2 --labels labels.csv"),
        first
    );

    let pairs = |table: &str| {
        let pairs = column(table, "id").into_iter().zip(column(table, "other_id"));
        pairs.map(|(a, b)| if a < b { [a, b] } else { [b, a] }).collect::<Vec<_>>()
    };
    let [[a, b], [c, d]] = &pairs(&first)[..] else { panic!("{first}") };
    sandbox.write("labels.csv", format!("id,other_id,same\n{a},{b},no\n{c},{d},unsure\n"));
    let later = pairs(&sandbox.run("questions pages.csv --method tfidf --labels labels.csv"));
    assert!(later.iter().all(|pair| !pairs(&first).contains(pair)), "{later:?}");
}

#[test]
fn appends_questions_under_the_columns_of_the_labels_file() {
    let sandbox = sandbox();
    let command = format!("questions {TFIDF} --labels labels.csv");
    sandbox.write("labels.csv", "id;person\nv1;Vet\n");
    sandbox.run(&format!("{command} --count 1 --append"));
    let labels_file = File::options().append(true).open(sandbox.path("labels.csv")).unwrap();
    let redirected = sandbox.command(&format!("{command} --count 2")).stdout(labels_file).output();
    assert!(String::from_utf8(redirected.unwrap().stderr).unwrap().contains("added 1 question to"));

    let labels = sandbox.read("labels.csv");
    assert!(labels.starts_with("id;person;name;other_id;same;title;"), "{labels}");
    assert_eq!(labels.lines().count(), 4, "{labels}");
    assert_eq!(people(&sandbox, TFIDF), "Vet Vet Vet 2 2 3");
}

/// A running `review`, and the state of one tab.
struct App {
    process: Child,
    host: String,
    token: String,
    version: Value,
}

impl App {
    fn start(sandbox: &Sandbox, options: &str) -> Self {
        let mut command =
            sandbox.command(&format!("review {options} --labels labels.csv --no-open"));
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let url = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let ["http:", "", host, token, ""] = url.split('/').collect::<Vec<_>>()[..] else {
            panic!("{url}")
        };
        Self { process, host: host.into(), token: token.into(), version: 0.into() }
    }

    fn send_request(&self, method: &str, path: &str, headers: &str, body: &str) -> String {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let length = body.len();
        let request = format!(
            "{method} {path} HTTP/1.1\r\n{headers}\r\nContent-Length: {length}\r\n\r\n{body}"
        );
        stream.write_all(request.as_bytes()).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    fn build_body(&self, edit: Value) -> String {
        json!({ "version": self.version, "block": 0, "threshold": 0.045, "edit": edit }).to_string()
    }

    /// Returns the error, if there is one.
    fn edit(&mut self, edit: Value) -> Option<String> {
        let (path, headers) = (format!("/{}/sync", self.token), format!("Host: {}", self.host));
        let response = self.send_request("POST", &path, &headers, &self.build_body(edit));
        let reply: Value = response.split_once("\r\n\r\n").unwrap().1.parse().expect(&response);
        self.version = reply["session"]["version"].clone();
        reply["error"].as_str().map(Into::into)
    }

    /// Answers whether two rows of `review --authors` are one person. Returns the response's body.
    fn answer_authorship(&self, [document, other]: [usize; 2], answer: Value) -> String {
        let (path, headers) = (format!("/{}/answer", self.token), format!("Host: {}", self.host));
        let body = json!({ "document": document, "other": other, "answer": answer }).to_string();
        let response = self.send_request("POST", &path, &headers, &body);
        response.split_once("\r\n\r\n").unwrap().1.into()
    }
}

impl Drop for App {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

#[test]
fn each_edit_is_in_the_file_and_overrules_earlier_ones() {
    let sandbox = sandbox();
    let mut app = App::start(&sandbox, TFIDF);
    for (edit, expected) in [
        (json!({ "kind": "name", "page": 0, "label": "Vet" }), "Vet Vet Vet 2 2 3"),
        (json!({ "kind": "name", "page": 5, "label": "=Tax" }), "Vet Vet Vet 2 2 '=Tax"),
        (json!({ "kind": "merge", "page": 0, "to": 3 }), "Vet Vet Vet Vet Vet '=Tax"),
        (json!({ "kind": "split", "page": 0 }), "Vet Vet Vet 2 2 '=Tax"),
        (json!({ "kind": "merge", "page": 3, "to": 0 }), "Vet Vet Vet Vet Vet '=Tax"),
        (json!({ "kind": "undo" }), "Vet Vet Vet 2 2 '=Tax"),
        (json!({ "kind": "redo" }), "Vet Vet Vet Vet Vet '=Tax"),
        (json!({ "kind": "undo" }), "Vet Vet Vet 2 2 '=Tax"),
        (json!({ "kind": "move", "page": 5, "to": 3 }), "Vet Vet Vet 2 2 2"),
        (json!({ "kind": "name", "page": 5, "label": "Jazz" }), "Vet Vet Vet Jazz Jazz Jazz"),
        (json!({ "kind": "move", "page": 5, "to": null }), "Vet Vet Vet Jazz Jazz 3"),
        (json!({ "kind": "name", "page": 3, "label": "Vet" }), "Vet Vet Vet Vet Vet 2"),
    ] {
        assert_eq!(app.edit(edit.clone()), None, "{edit}");
        assert_eq!(people(&sandbox, TFIDF), expected, "{edit}\n{}", sandbox.read("labels.csv"));
    }
    for bad in
        [json!({ "kind": "split", "page": 6 }), json!({ "kind": "name", "page": 0, "label": " " })]
    {
        assert!(app.edit(bad).is_some());
    }
}

#[test]
fn the_users_own_rows_and_columns_are_kept_and_their_changes_seen() {
    let sandbox = sandbox();
    sandbox.write("labels.csv", "note,id,person\n\"a, b\",gone,Old\n");
    let mut app = App::start(&sandbox, TFIDF);
    assert_eq!(app.edit(json!({ "kind": "answer", "pages": [0, 3], "same": null })), None);
    let saved =
        "note,id,person,name,other_id,same\n\"a, b\",gone,Old,,,\n,v1,,Ida Roos,j1,unsure\n";
    assert_eq!(sandbox.read("labels.csv"), saved);

    for (by_hand, expected) in
        [("v1,A\nv1,B", "contradictory labels"), ("v1,A", "changed elsewhere")]
    {
        sandbox.write("labels.csv", format!("id,person\n{by_hand}"));
        assert!(app.edit(json!({ "kind": "split", "page": 0 })).unwrap().contains(expected));
        assert!(sandbox.read("labels.csv").ends_with(by_hand));
    }
    assert!(app.edit(json!({ "kind": "undo" })).unwrap().contains("nothing to undo"));
    sandbox.fails("review pages.csv --labels pages.csv", "would overwrite");
    for file in ["labels.xlsx", "labels.csv.gz", "labels.zst"] {
        sandbox.fails(&format!("review pages.csv --labels {file}"), "as a .csv");
    }
    sandbox.fails("cluster pages.csv --labels labels.csv --html labels.csv", "overwrite");
}

#[test]
fn keeps_the_seed_through_a_rename_and_a_merge() {
    let sandbox = sandbox();
    sandbox.write("diver.txt", "ormer abalone snorkelling");
    let options = format!("{TFIDF} --seed diver.txt");
    let mut app = App::start(&sandbox, &options);
    for (edit, expected_labels, expected_count) in [
        (
            json!({ "kind": "confirm", "page": 5, "seed": "diver", "same": true }),
            "1 1 1 2 2 diver",
            1,
        ),
        (json!({ "kind": "name", "page": 5, "label": "Tax" }), "1 1 1 2 2 Tax", 1),
        (json!({ "kind": "name", "page": 0, "label": "Vet" }), "Vet Vet Vet 2 2 Tax", 1),
        (json!({ "kind": "merge", "page": 5, "to": 0 }), "Vet Vet Vet 2 2 Vet", 4),
    ] {
        assert_eq!(app.edit(edit.clone()), None, "{edit}");
        assert_eq!(people(&sandbox, &options), expected_labels, "{edit}");
        let (output, warnings) =
            sandbox.output(&format!("cluster {options} --labels labels.csv --format csv"), true);
        assert_eq!(
            column(&output, "seed").iter().filter(|&seed| seed == "diver").count(),
            expected_count,
            "{edit}"
        );
        assert_eq!(warnings, "");
    }
}

#[test]
fn keeps_every_acknowledged_edit_of_two_processes() {
    const EDIT_COUNT: usize = 40;
    let sandbox = sandbox();
    // Each process reviews its own name, so neither makes the other's edits outdated.
    let names = ["Ann_Lee", "Bo_Ek"];
    let rows = (0..=EDIT_COUNT).flat_map(|id| names.map(|name| format!("{name},p{id},word{id}\n")));
    sandbox.write("pages.csv", rows.fold("name,id,text\n".to_owned(), |table, row| table + &row));
    std::thread::scope(|scope| {
        for mut app in names.map(|name| App::start(&sandbox, &format!("{TFIDF} --name {name}"))) {
            scope.spawn(move || {
                for page in 1..=EDIT_COUNT {
                    assert_eq!(
                        app.edit(json!({ "kind": "answer", "pages": [page, 0], "same": null })),
                        None
                    );
                }
            });
        }
    });
    assert_eq!(column(&sandbox.read("labels.csv"), "id").len(), 2 * EDIT_COUNT);
}

#[test]
fn serves_only_its_own_origin_with_the_token() {
    let sandbox = sandbox();
    let app = App::start(&sandbox, TFIDF);
    let (host, token, before) = (&app.host, &app.token, sandbox.read("labels.csv"));
    assert!(host.starts_with("127.0.0.1:"));
    let body = app.build_body(json!({ "kind": "split", "page": 0 }));
    for (prefix, headers) in [
        ("/".into(), format!("Host: {host}")),
        ("//".into(), format!("Host: {host}")),
        (format!("/{}/", &token[1..]), format!("Host: {host}")),
        (format!("/{}/", "0".repeat(token.len())), format!("Host: {host}")),
        (format!("/{token}/"), format!("Host: {}", host.replace("127.0.0.1", "example.org"))),
        (format!("/{token}/"), format!("Host: {host}\r\nOrigin: https://example.org")),
        (format!("/{token}/"), format!("Host: {host}\r\nOrigin: null")),
    ] {
        for (method, route) in [("GET", ""), ("POST", "sync"), ("POST", "text"), ("POST", "search")]
        {
            let response = app.send_request(method, &format!("{prefix}{route}"), &headers, &body);
            assert!(response.starts_with("HTTP/1.1 403 "), "{response}");
            assert!(!response.contains("Roos") && !response.contains(token), "{response}");
        }
    }
    assert_eq!(sandbox.read("labels.csv"), before);
    let response = app.send_request(
        "GET",
        &format!("/{token}/"),
        &format!("Host: {host}\r\nCookie: city=Tromsø"),
        "",
    );
    assert!(response.starts_with("HTTP/1.1 200 ") && response.contains("Ida Roos"));
}

#[test]
fn adds_answers_to_an_edited_output_of_authors_and_rejects_contradictions() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "papers.csv",
        "id,title,authors\na,Silt,Wei Wang\nb,Yeast,Wei Wang\nc,Tax,Wei Wang\nd,Jazz,Odo Pell",
    );
    sandbox.write("labels.csv", "paper_id,position,label\na,1,Geologist\nb,1,Geneticist\n");
    let list_labels = || column(&sandbox.run("authors papers.csv --labels labels.csv"), "label");
    let app = App::start(&sandbox, "papers.csv --authors");

    let reply: Value = app.answer_authorship([2, 1], "yes".into()).parse().unwrap();
    assert_eq!(reply["stale"], json!([0, 1, 2]));
    assert_eq!(reply["people"].as_array().unwrap().len(), 2);
    assert_eq!(list_labels(), ["Geologist", "Geneticist", "Geneticist", ""]);

    let saved = sandbox.read("labels.csv");
    assert!(app.answer_authorship([2, 0], "yes".into()).starts_with("contradictory labels"));
    assert!(app.answer_authorship([2, 4], "yes".into()).contains("got 2 and 4"));
    assert_eq!(sandbox.read("labels.csv"), saved);

    app.answer_authorship([1, 2], "no".into());
    assert_eq!(column(&sandbox.read("labels.csv"), "same"), ["", "", "no"]);
    assert_ne!(list_labels()[2], "Geneticist");
    sandbox.fails("review papers.csv --authors --labels papers.csv", "papers.csv");
}
