use std::process::Stdio;

use crate::{Sandbox, column};

#[test]
fn every_machine_format_goes_into_score_unchanged() {
    let sandbox = Sandbox::new();
    let scores = ["csv", "json", "weps"].map(|format| {
        sandbox.write(
            "output",
            sandbox.run(&format!("cluster sample.csv --method tfidf --format {format}")),
        );
        sandbox.run("score --gold sample.csv --system output --format csv")
    });
    assert!(column(&scores[0], "bcubed_f")[3].parse::<f64>().unwrap() > 0.6, "{}", scores[0]);
    assert!(scores.iter().all(|other| *other == scores[0]));
}

#[test]
fn the_person_column_and_the_thread_count_change_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("unlabelled.csv", sandbox.read("sample.csv").replacen("person", "ignored", 1));
    assert_eq!(
        sandbox.run("cluster sample.csv --format json --threads 1"),
        sandbox.run("cluster unlabelled.csv --format json --threads 4")
    );
}

#[test]
fn text_fits_the_width_and_has_colour_only_where_wanted() {
    let sandbox = Sandbox::new();
    let text = |variables: &[(&str, &str)]| {
        String::from_utf8(
            sandbox
                .command("cluster sample.csv")
                .envs(variables.iter().copied())
                .output()
                .unwrap()
                .stdout,
        )
        .unwrap()
    };
    assert!(
        text(&[("COLUMNS", "40")])
            .lines()
            .all(|line| line.chars().count() <= 40 && !line.contains('\x1b'))
    );
    assert!(text(&[("CLICOLOR_FORCE", "1")]).contains('\x1b'));
    assert!(!text(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]).contains('\x1b'));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = sandbox
        .command("cluster sample.csv")
        .stdout(writer)
        .stderr(Stdio::piped())
        .output()
        .unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn text_from_pages_stays_text() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "t.jsonl",
        r#"{"name": "=A B", "id": "@<\"x\">&", "title": "</script>\u001b[2J", "text": "A B"}"#,
    );
    assert!(sandbox.run("cluster t.jsonl --format csv").contains("\n'=A B,\"'@<"));
    assert!(
        sandbox.run("cluster t.jsonl --format weps").contains("id=\"@&lt;&quot;x&quot;&gt;&amp;\"")
    );
    let coloured = sandbox
        .command("cluster t.jsonl --html r.html")
        .env("CLICOLOR_FORCE", "1")
        .output()
        .unwrap();
    assert!(!String::from_utf8(coloured.stdout).unwrap().contains("\x1b[2J"));
    assert_eq!(sandbox.read("r.html").matches("</script>").count(), 3);
}

#[test]
fn a_report_or_a_seed_in_the_folder_is_no_page_and_no_page_is_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.write("pages/a.html", "<p>Jim Clark drove a Lotus at Monza");
    sandbox.write("pages/driver.txt", "Jim Clark won at Monza in a Lotus");
    for report in ["r.html", "r.html", "other.html"] {
        let output = sandbox.run(&format!("cluster pages --name Jim_Clark --method tfidf --seed pages/driver.txt --html pages/{report} --format csv"));
        assert_eq!(
            (column(&output, "id"), column(&output, "seed")),
            (vec!["a.html".into()], vec!["driver".into()])
        );
    }
    for page in ["a.html", "driver.txt"] {
        sandbox.fails(
            &format!("cluster pages --seed pages/driver.txt --html pages/{page}"),
            "will not overwrite",
        );
    }
}

#[test]
fn warns_of_an_unmatched_seed_until_a_label_links_it() {
    let sandbox = Sandbox::new();
    sandbox.write("diver.txt", "ormer abalone snorkelling");
    let command = "cluster sample.csv --name Imre_Saltash --seed diver.txt --method tfidf --threshold 0.5 --format csv";
    let (output, warnings) = sandbox.output(command, true);
    assert!(warnings.contains("no page joined the seed \"diver\""), "{warnings}");
    assert!(column(&output, "seed").iter().all(String::is_empty));

    sandbox.write("labels.csv", "id,person\n11,diver\n");
    let (output, warnings) = sandbox.output(&format!("{command} --labels labels.csv"), true);
    assert!(!warnings.contains("seed"), "{warnings}");
    let mut rows = column(&output, "id").into_iter().zip(column(&output, "seed"));
    assert!(rows.any(|row| row == ("11".into(), "diver".into())), "{output}");
}

#[test]
fn prints_no_control_codes_in_any_format() {
    let sandbox = Sandbox::new();
    let codes = r"\u001b]0;x\u0007\u009b2J\r\u007fz";
    let row = |id| {
        format!(
            r#"{{"name": "A B", "id": "{id}{codes}", "title": "\u001b=1{codes}", "text": "A B bees"}}"#
        )
    };
    sandbox.write("t.jsonl", row("a") + "\n" + &row("b").replace("bees", "wasps"));
    let commands =
        ["text", "csv", "json", "weps"].map(|format| format!("cluster t.jsonl --format {format}"));
    for command in commands.iter().map(String::as_str).chain(["questions t.jsonl"]) {
        let output = sandbox.run(command);
        assert!(!output.contains(|c: char| c.is_control() && c != '\n'), "{command}: {output:?}");
    }
    assert!(column(&sandbox.run(&commands[1]), "title")[0].starts_with("' =1"));

    let questions = sandbox.run("questions t.jsonl --method tfidf");
    let [id, other_id] = ["id", "other_id"].map(|header| column(&questions, header).remove(0));
    sandbox.write("labels.csv", format!("id,other_id,same\n{id},{other_id},yes\n"));
    let output = sandbox
        .run("cluster t.jsonl --method tfidf --threshold 1 --labels labels.csv --format csv");
    assert_eq!(column(&output, "person"), ["1", "1"]);
}

#[test]
fn writes_integer_weps_ranks_that_score_joins_to_ids_and_to_ranks() {
    let sandbox = Sandbox::new();
    for file in ["004.html", "010.html", "notes.html"] {
        sandbox.write(&format!("pages/{file}"), format!("<p>Ann Lee keeps {file}"));
    }
    let output = sandbox.run("cluster pages --name Ann_Lee --method one-in-one --format weps");
    for expected in [r#"rank="4" id="004.html""#, r#"rank="10""#, r#"rank="11" id="notes.html""#] {
        assert!(output.contains(expected), "{output}");
    }
    sandbox.write("output.xml", output);
    for gold in ["004.html,A\nnotes.html,B", "4,A\n10,B"] {
        sandbox.write("gold.csv", format!("id,person\n{gold}\n"));
        let scores = sandbox.run("score --gold gold.csv --system output.xml --format csv");
        assert_eq!(column(&scores, "bcubed_f")[0].parse(), Ok(1.0), "{scores}");
    }
}

#[test]
fn rejects_a_block_past_the_page_limit_before_loading_snippets() {
    let sandbox = Sandbox::new();
    let rows = (0..2001).map(|index| format!("Ann Lee,Ann Lee wrote part {index}\n"));
    sandbox.write("t.csv", rows.fold("name,text\n".to_owned(), |table, row| table + &row));
    // Loading this source would fail with another error.
    sandbox.write("c.toml", "method = 'term-entity'\nrecorded_snippets = 'missing.jsonl'\n");
    sandbox.fails("cluster t.csv --config c.toml", "2001 pages");
    sandbox.fails("cluster sample.csv --config c.toml", "missing.jsonl");
}

#[test]
fn a_name_that_is_missing_is_guessed_or_reported() {
    let sandbox = Sandbox::new();
    sandbox.write("t.csv", "text\nJim Clark drove\nBy Jim Clark\n");
    assert!(sandbox.output("cluster t.csv", true).1.contains("guessed the name \"Jim Clark\""));
    assert!(
        sandbox.output("cluster t.csv --name Tom_Cruise", true).1.contains("occurs in no page")
    );
}

#[test]
fn standard_input_may_be_a_table_or_a_page() {
    let sandbox = Sandbox::new();
    for (input, id) in
        [("id,text\nx,a\n", "x"), ("{\"id\": \"y\", \"text\": \"a\"}", "y"), ("<html>title", "'-")]
    {
        sandbox.write("piped", input);
        let output = sandbox
            .command("cluster - --format csv")
            .stdin(std::fs::File::open(sandbox.path("piped")).unwrap())
            .output();
        assert_eq!(column(&String::from_utf8(output.unwrap().stdout).unwrap(), "id"), [id]);
    }
}

#[test]
fn settings_come_from_a_file_and_conflicts_are_errors() {
    let sandbox = Sandbox::new();
    sandbox.write("c.toml", "method = 'tfidf'\nthreshold = 1.0\n");
    assert!(sandbox.run("cluster sample.csv --config c.toml").contains("19 pages, 19 people"));
    assert!(
        sandbox
            .run("cluster sample.csv --config c.toml --threshold 0")
            .contains("19 pages, 1 person")
    );
    sandbox.fails("cluster sample.csv --config c.toml --method seeded", "not the method");
    sandbox.fails("cluster sample.csv --threshold NaN", "must be in [0, 1]");
    sandbox.write("percent.toml", "threshold = 35");
    sandbox.fails("cluster sample.csv --config percent.toml", "threshold must be in [0, 1]");
    sandbox.write("seed.txt", "A diver");
    sandbox.fails("cluster sample.csv --seed seed.txt", "select it with --name");
}

#[test]
fn missing_recorded_queries_are_written_out_and_then_used() {
    let sandbox = Sandbox::new();
    sandbox.write("c.toml", "method = 'term-entity'\nrecorded_snippets = 's.jsonl'\n");
    sandbox.write("s.jsonl", "");
    sandbox.write("t.csv", "text\nJim Clark lives in Scotland.\n");
    sandbox.fails("cluster t.csv --name Jim_Clark --config c.toml", "is missing 2 queries");
    sandbox.write(
        "s.jsonl",
        sandbox.read("s.missing.jsonl").replace('}', r#", "hits": 9, "snippets": ["a b", "a c"]}"#),
    );
    assert!(sandbox.run("cluster t.csv --name Jim_Clark --config c.toml").contains("Scotland"));
}

#[test]
fn a_model_comes_from_a_file_and_a_damaged_one_is_refused() {
    let sandbox = Sandbox::new();
    let model = namesakes_algorithm::Model::default().to_bytes();
    sandbox.write("model.bin", &model);
    assert_eq!(
        sandbox.run("cluster sample.csv --model model.bin"),
        sandbox.run("cluster sample.csv")
    );
    sandbox.fails(
        "cluster sample.csv --model model.bin --method tfidf",
        "only with the method learned",
    );
    sandbox.write("model.bin", &model[..model.len() / 2]);
    sandbox.fails("cluster sample.csv --model model.bin", "model.bin: invalid model file");
}

#[test]
fn a_report_is_written_though_the_pipe_has_closed() {
    let sandbox = Sandbox::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert!(
        sandbox
            .command("cluster sample.csv --html r.html")
            .stdout(writer)
            .status()
            .unwrap()
            .success()
    );
    assert!(sandbox.read("r.html").contains("Marta Quillon"));
}

#[test]
fn weps_goes_to_a_file_for_each_name_and_never_over_a_key() {
    let sandbox = Sandbox::new();
    sandbox.write("all.xml", sandbox.run("cluster sample.csv --format weps"));
    for _ in 0..2 {
        assert_eq!(sandbox.run("cluster sample.csv --format weps --out people"), "");
    }
    let score = |system| sandbox.run(&format!("score --gold sample.csv --system {system}"));
    assert_eq!(score("people"), score("all.xml"));
    sandbox.write("people/Imre_Saltash.xml", "<clustering name=\"Imre Saltash\"/>");
    sandbox.fails("cluster sample.csv --format weps --out people", "will not overwrite");

    sandbox.write("t.csv", "name,text\n../A B,bees\n");
    sandbox.run("cluster t.csv --format weps --out people");
    assert!(sandbox.path("people/___A_B.xml").exists());
}
