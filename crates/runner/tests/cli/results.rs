//! Directories of results: what `run` may replace, and what `check` makes of them.

use std::process::Stdio;

use crate::{Sandbox, column};

const SWEEP: &str =
    "corpora = ['sample', 'weps1-train']\n[[method]]\nmethod = 'tfidf'\nthreshold = [0.05, 0.5]\n";

/// An experiment with its results, as release 0.1.0 wrote them.
fn with_format_1() -> Sandbox {
    static FILES: include_dir::Dir =
        include_dir::include_dir!("$CARGO_MANIFEST_DIR/tests/format-1");
    let sandbox = Sandbox::new();
    FILES.extract(sandbox.path("")).unwrap();
    sandbox
}

#[test]
fn check_passes_on_a_record_and_fails_on_each_kind_of_change() {
    let sandbox = Sandbox::new();
    sandbox.write("anywhere/e.toml", SWEEP);
    sandbox.run("run anywhere/e.toml --out results");
    assert_eq!(sandbox.run("check"), "e: ok\n");

    let recorded = &column(&sandbox.read("results/e/scores.csv"), "bcubed_recall")[3];
    let moved = |by: f64| format!("{:.6}", recorded.parse::<f64>().unwrap() + by);
    for (file, old, new, expected) in [
        ("results/e/scores.csv", recorded.as_str(), moved(0.0001), "difference -0.000100"),
        ("results/e/scores.csv", recorded, moved(-0.0001), "difference +0.000100"),
        (
            "results/e/provenance.toml",
            "[sources]",
            "[sources]\nwikigold = ''".into(),
            "corpus install wikigold",
        ),
        (
            "results/e/provenance.toml",
            "format = 2",
            "format = 2\nunfinished = true".into(),
            "did not finish",
        ),
        ("results/e/provenance.toml", "format = 2", "format = 3".into(), "a later version"),
        ("anywhere/e.toml", "0.5]", "0.5, 0.6]".into(), "is not recorded"),
    ] {
        let original = sandbox.read(file);
        sandbox.write(file, original.replace(old, &new));
        sandbox.fails("check", expected);
        if expected.contains("install") {
            sandbox.fails("run anywhere/e.toml --out results", expected);
        }
        sandbox.write(file, original);
    }
}

#[test]
fn results_of_format_1_pass_and_can_be_replaced() {
    let sandbox = with_format_1();
    assert!(sandbox.run("check").starts_with("mine: ok\n"));
    sandbox.run("run mine.toml --out results");
    assert!(!sandbox.path("results/mine/index.part").exists());
    assert_eq!(sandbox.run("check"), "mine: ok\n");
}

#[test]
fn check_shows_the_means_first_and_can_allow_a_rise_or_a_small_change() {
    let sandbox = with_format_1();
    sandbox.write("rival.csv", sandbox.read("own.csv"));
    let (printed, _) = sandbox.output("check", false);
    let first = "mine: FAILED\n  own, rival: mean bcubed_f was 0.6667, and is 1.0000 (+0.3333)\n";
    assert!(printed.starts_with(first), "{printed}");
    sandbox.run("check --no-worse");
    sandbox.run("check --tolerance 0.7");
    sandbox.fails("check --tolerance 0.1", "difference +0.333333");

    sandbox.run("run mine.toml --out results");
    sandbox.write("rival.csv", "name,id,person\nAna Vell,1,a\nAna Vell,2,b\nAna Vell,3,c\n");
    sandbox.fails("check --no-worse", "worse: own, rival: mean bcubed_f was 1.0000, and is 0.8000");
    sandbox.run("check --no-worse --measure purity");
}

#[test]
fn run_replaces_no_file_of_the_user() {
    for file in ["index.html", "e/README.md", "e/scores.csv", "e/summary.csv", "e/provenance.toml"]
    {
        let sandbox = Sandbox::new();
        sandbox.write("e.toml", SWEEP);
        sandbox.write(file, "mine");
        sandbox.fails("run e.toml --out .", "will not overwrite");
        assert_eq!(sandbox.read(file), "mine");
        sandbox.write(file, "");
        sandbox.write("e/notes.txt", "mine");
        sandbox.run("run e.toml --out .");
        sandbox.run("run e.toml --out .");
        assert_eq!(sandbox.read("e/notes.txt"), "mine");
    }
}

#[test]
fn a_closed_pipe_skips_no_experiment_and_hides_no_failure() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", SWEEP);
    sandbox.write("other.csv", "name,id,person\nNobody Else,1,a\n");
    sandbox
        .write("b.toml", "corpora = ['sample']\n[[method]]\nlabel = 'x'\noutput = 'other.csv'\n");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let status = sandbox.command("run a.toml b.toml").stdout(writer).stderr(Stdio::null()).status();
    assert_eq!(status.unwrap().code(), Some(1));
    assert!(sandbox.read("out/index.html").contains("b/index.html"));
}

#[test]
fn checks_the_directory_that_run_wrote() {
    let sandbox = Sandbox::new();
    sandbox.write("e.toml", SWEEP);
    sandbox.fails("check --results baseline", "nothing is recorded in baseline");
    sandbox.run("run e.toml --out baseline");
    assert_eq!(sandbox.run("check --results baseline"), "e: ok\n");
    sandbox.write("e.toml", SWEEP.replace("0.5]", "0.5, 0.6]"));
    sandbox.fails("check --results baseline", "`namesakes run e.toml --out baseline`");
}

#[test]
fn only_the_docs_command_reads_or_writes_the_docs() {
    let sandbox = Sandbox::new();
    let markers = "<!-- table: e/summary -->\n<!-- end of table -->\n";
    sandbox.write("e.toml", SWEEP);
    sandbox.write("README.md", markers);
    sandbox.run("run e.toml --out results");
    assert_eq!(sandbox.run("check"), "e: ok\n");
    sandbox.fails("docs --check", "a table in README.md does not match");
    assert_eq!(sandbox.read("README.md"), markers);

    sandbox.run("docs");
    assert!(sandbox.read("README.md").contains(&sandbox.read("results/e/summary.md")));
    sandbox.run("docs --check");
    for (text, expected) in [
        ("<!-- table: e/summary -->\n", "has no <!-- end"),
        ("<!-- table: x/y -->\n", "no table x/y"),
    ] {
        sandbox.write("README.md", text);
        sandbox.fails("docs", expected);
    }
}

/// A file size limit kills the process at its first large write, as a full disk would fail it.
#[cfg(unix)]
#[test]
fn an_interrupted_run_keeps_the_earlier_results() {
    let sandbox = Sandbox::new();
    sandbox.write("e.toml", SWEEP);
    sandbox.run("run e.toml --out results");
    let read_results = || {
        ["scores.csv", "README.md", "provenance.toml"]
            .map(|file| sandbox.read(&format!("results/e/{file}")))
    };
    let expected = read_results();
    sandbox.write("e.toml", SWEEP.replace("[0.05, 0.5]", "{ from = 0, to = 1, step = 0.005 }"));
    let status = std::process::Command::new("sh")
        .args([
            "-c",
            "ulimit -f 32; exec \"$0\" run e.toml --out results",
            env!("CARGO_BIN_EXE_namesakes"),
        ])
        .current_dir(sandbox.path(""))
        .env("NAMESAKES_CORPORA", sandbox.path("corpora"))
        .status();
    assert!(!status.unwrap().success());
    assert_eq!(read_results(), expected);
    sandbox.write("e.toml", SWEEP);
    sandbox.run("check");
}

#[test]
fn missing_rows_are_reported_marked_and_fail_every_mode_of_check() {
    let sandbox = Sandbox::new();
    let rows = "name,id,person,text\nA B,1,x,a\nA B,2,x,b\n";
    let gold = format!("{rows}A B,3,y,c\nA B,4,y,d\n");
    sandbox.write("gold.csv", &gold);
    sandbox.write("output.csv", &gold);
    sandbox.write("e.toml", "corpora = [{ path = 'gold.csv', role = 'test' }]\n[[method]]\nlabel = 'x'\noutput = 'output.csv'\n");
    sandbox.run("run e.toml --out results");

    // The missing pages are one person's, so every score stays at 1.
    sandbox.write("output.csv", rows);
    for options in ["", " --no-worse", " --tolerance 1"] {
        sandbox.fails(&format!("check{options}"), "missing rows rose from 0 to 2");
    }
    let (printed, warnings) = sandbox.output("run e.toml --out results", true);
    assert!(printed.contains("1.0000 (50% missing)"), "{printed}");
    assert!(warnings.contains("x on gold: 2 of 4 rows are missing"), "{warnings}");
    sandbox.run("check");
    sandbox.write("output.csv", &gold);
    sandbox.run("check --no-worse");
}

#[test]
fn a_gate_fails_check_if_the_method_is_behind_the_best_baseline() {
    let sandbox = Sandbox::new();
    // On each name, B-cubed F is 1 for all-in-one and 2/3 for one-in-one.
    sandbox.write("gold.csv", "name,person,text\nA B,x,a\nA B,x,b\nC D,x,c\nC D,x,d\n");
    for (keys, verdict) in [
        ("margin = 0.02\nmin_names = 2", "FAILED"),
        ("margin = 0.33", "FAILED"),
        ("margin = 0.34", "ok"),
        ("margin = 0.02\nmin_names = 3", "under 3 names"),
        ("margin = 0.02\nexempt = ['gold']", "exempt"),
    ] {
        sandbox.write(
            "e.toml",
            format!(
                "corpora = [{{ path = 'gold.csv', role = 'test' }}]\n\
                 [[method]]\nlabel = 'cheat'\nmethod = 'all-in-one'\n[[method]]\nmethod = 'one-in-one'\n\
                 [[method]]\nlabel = 'weak'\nmethod = 'one-in-one'\n[[method]]\nmethod = 'all-in-one'\n\
                 [[gate]]\nname = 'g'\ntitle = ''\nmethod = 'one-in-one'\nignore = ['cheat']\nmeasure = 'bcubed_f'\n{keys}\n"
            ),
        );
        sandbox.run("run e.toml --out results");
        let expected = format!("gold,all-in-one,2,0.667,1.000,-0.333,{verdict}\n");
        assert!(sandbox.read("results/e/g.csv").ends_with(&expected), "{keys}");
        for command in ["check", "check --no-worse --tolerance 1"] {
            let (printed, _) = sandbox.output(command, verdict != "FAILED");
            assert_eq!(printed.contains("behind all-in-one (1.0000)"), verdict == "FAILED");
        }
    }
}

#[test]
fn run_and_check_read_outside_the_corpus_only_with_allow_dir() {
    let sandbox = Sandbox::new();
    sandbox.write("pages/a.txt", "Jo Ash keeps ferrets");
    sandbox.write("lab/gold.csv", "name,person,path\nJo Ash,x,../pages/a.txt\n");
    sandbox.write(
        "e.toml",
        "corpora = [{ path = 'lab/gold.csv', role = 'test' }]\n[[method]]\nmethod = 'all-in-one'\n",
    );
    for command in ["run e.toml --out results", "check"] {
        sandbox.fails(command, "--allow-dir");
        sandbox.run(&format!("{command} --allow-dir pages"));
    }
}
