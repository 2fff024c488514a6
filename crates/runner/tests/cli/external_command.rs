//! An outside system that an experiment runs as a command.

use crate::{Sandbox, column};

/// One name is one person and the other is two, so each fold misleads the other.
const GOLD: &str =
    "name,id,person,text\nA B,1,secret-x,a\nA B,2,secret-x,b\nC D,1,secret-x,c\nC D,2,secret-y,d\n";
/// Merges all pages if its threshold is below 0.5, and none otherwise.
const SYSTEM: &str = r#"cp "$1" input-copy.csv
echo "$3 $4" >> calls.txt
awk -F, -v threshold="$3" 'NR == 1 { print "name,id,person"; next } { print $1 "," $2 "," (threshold < 0.5 ? 0 : NR) }' "$1" > "$2"
"#;
const COMMAND: &str =
    "command = ['sh', 'system.sh', '{input}', '{output}', '{threshold}', '--model={model}']\n";
const FIXED: &str = "parameters = { threshold = 0.9, model = 'small' }\n";

fn create_project(script: &str, keys: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("lab/gold.csv", GOLD);
    sandbox.write("lab/system.sh", script);
    let corpora = "corpora = [{ path = 'gold.csv', role = 'development' }]";
    sandbox.write("lab/e.toml", format!("{corpora}\n[[method]]\nlabel = 'mine'\n{keys}"));
    sandbox
}

#[test]
fn runs_once_for_each_combination_without_gold_labels() {
    let parameters = "parameters = { threshold = { from = 0.1, to = 0.9, step = 0.8 }, model = ['a b', '$HOME'] }";
    let sandbox = create_project(SYSTEM, &format!("{COMMAND}{parameters}"));
    sandbox.run("run lab/e.toml");
    assert_eq!(
        sandbox.read("lab/calls.txt"),
        "0.1 --model=a b\n0.9 --model=a b\n0.1 --model=$HOME\n0.9 --model=$HOME\n"
    );
    let input = sandbox.read("lab/input-copy.csv");
    assert_eq!(column(&input, "text"), ["a", "b", "c", "d"]);
    assert!(!input.contains("secret") && !input.contains("person"), "{input}");
    assert_eq!(
        column(&sandbox.read("out/e/scores.csv"), "bcubed_f")[..2],
        ["1.000000", "0.666667"]
    );
    assert_eq!(column(&sandbox.read("out/e/times.csv"), "seconds").len(), 4);
}

#[test]
fn tunes_out_of_fold() {
    let keys = "parameters = { threshold = [0.1, 0.9], model = 'small' }\ntune = { on = ['gold'], measure = 'bcubed_f' }";
    let sandbox = create_project(SYSTEM, &format!("{COMMAND}{keys}"));
    sandbox.run("run lab/e.toml");
    assert_eq!(column(&sandbox.read("out/e/scores.csv"), "threshold"), ["0.9", "0.1"]);
    assert_eq!(sandbox.read("out/e/tuned-mine.toml"), "model = \"small\"\nthreshold = 0.1\n");
    assert_eq!(sandbox.read("lab/calls.txt").lines().count(), 2);
}

#[test]
fn check_reruns_the_command_and_ignores_its_time() {
    let sandbox = create_project(SYSTEM, &format!("{COMMAND}{FIXED}"));
    sandbox.run("run lab/e.toml --out results");
    sandbox.run("run lab/e.toml --out again");
    for file in ["provenance.toml", "scores.csv", "index.html"] {
        assert_eq!(
            sandbox.read(&format!("results/e/{file}")),
            sandbox.read(&format!("again/e/{file}"))
        );
    }
    sandbox.write("results/e/times.csv", "corpus,method,seconds\ngold,mine,1000.000000\n");
    assert_eq!(sandbox.run("check"), "e: ok\n");
    std::fs::remove_file(sandbox.path("results/e/times.csv")).unwrap();
    assert_eq!(sandbox.run("check"), "e: ok\n");

    sandbox.write("lab/system.sh", SYSTEM.replace("< 0.5", "< 1"));
    sandbox.fails("check", "bcubed_f: expected 0.666667, actual 1.000000");
    sandbox.write("lab/system.sh", "exit 0");
    sandbox.fails("check --no-worse", "did not write {output}");
}

#[test]
fn records_a_failure_with_the_end_of_standard_error() {
    let script = "seq 100000 >&2; echo \"cannot parse $1\" >&2; exit 3";
    let sandbox = create_project(script, &format!("{COMMAND}{FIXED}"));
    sandbox.fails("run lab/e.toml", "exit status: 3");
    let scores = sandbox.read("out/e/scores.csv");
    assert_eq!(column(&scores, "status"), ["failed"; 2]);
    let reason = &column(&scores, "reason")[0];
    assert!(reason.ends_with("100000\ncannot parse {input}") && reason.len() < 1100, "{reason}");
}

#[test]
fn a_timeout_kills_the_command_and_its_subprocesses() {
    let script = "echo loading >&2; sleep 600 & echo $! > pid.txt; wait";
    let sandbox = create_project(script, &format!("{COMMAND}{FIXED}timeout = 3"));
    sandbox.fails("run lab/e.toml", "`timeout` of 3 s; standard error ends with:\nloading");
    assert_eq!(column(&sandbox.read("out/e/scores.csv"), "status"), ["failed"; 2]);
    let pid = sysinfo::Pid::from_u32(sandbox.read("lab/pid.txt").trim().parse().unwrap());
    let mut system = sysinfo::System::new();
    system.refresh_processes(sysinfo::ProcessesToUpdate::Some(&[pid]), true);
    assert!(
        system.process(pid).is_none_or(|process| process.status() != sysinfo::ProcessStatus::Sleep)
    );
}

#[test]
fn rejects_an_invalid_definition() {
    for (keys, expected) in [
        ("command = []".into(), "line 2: `command` must contain {input}"),
        (format!("{COMMAND}parameters = {{ treshold = 1 }}"), "`command` must contain {treshold}"),
        (
            format!("{COMMAND}parameters = {{ name = 'a' }}"),
            "line 5: parameter name \"name\" is reserved",
        ),
        (format!("{COMMAND}parameters = {{ model = [] }}"), "line 5: model: the list is empty"),
        (
            format!("{COMMAND}timeout = 0"),
            "line 5: timeout must be a positive number of seconds, got 0",
        ),
        (format!("{COMMAND}threshold = 0.5"), "takes only"),
        ("command = ['./absent', '{input}', '{output}']".into(), "cannot start \"./absent\""),
    ] {
        create_project(SYSTEM, &keys).fails("run lab/e.toml", expected);
    }
}
