use itertools::Itertools;

use crate::{Sandbox, column};

const SWEEP: &str =
    "corpora = ['sample', 'weps1-train']\n[[method]]\nmethod = 'tfidf'\nthreshold = [0.05, 0.5]\n";
const PLOT: &str = "[[plot]]\nname = 'p'\ntitle = ''\nkind = 'bar'\ny = ['purity']\n";

#[test]
fn every_standard_experiment_runs_with_nothing_installed() {
    let sandbox = Sandbox::new();
    sandbox.run("run all");
    assert!(sandbox.read("out/index.html").contains("table2/index.html"));
    assert!(sandbox.read("out/table2/index.html").contains("0.8288"));
}

#[test]
fn the_first_command_shows_what_was_measured_and_ends_with_how_to_get_the_rest() {
    let sandbox = Sandbox::new();
    let printed = sandbox.run("run table2");
    assert!(
        printed.contains("sample")
            && !printed.contains("not installed")
            && !printed.contains("No rows")
    );
    assert!(
        printed.split("\n\n").nth(1).unwrap().starts_with("The paper's own 20 names are not run")
    );
    let needed = sandbox.run("run table2 --needs").lines().join(" ");
    assert!(needed.contains("weps1-pages") && !needed.contains("wordfreq"));
    assert!(!needed.contains("frus") && !needed.contains("acl"));
    assert!(printed.ends_with(&format!("  namesakes corpus install {needed}\n")));
}

#[test]
fn tuning_is_out_of_fold_and_writes_a_config() {
    let sandbox = Sandbox::new();
    // The pages are alike, but one name is one person and the other two: each fold misleads the other.
    let rows = |name, people: [&str; 2]| {
        format!("{name},1,{},Lotus Monza\n{name},2,{},Lotus Monza Spa\n", people[0], people[1])
    };
    sandbox.write(
        "own.csv",
        format!("name,id,person,text\n{}{}", rows("A B", ["x", "x"]), rows("C D", ["x", "y"])),
    );
    let experiment = |role| {
        format!(
            "corpora = [{{ path = 'own.csv', role = '{role}' }}]\n\
             [[method]]\nmethod = 'tfidf'\nthreshold = [0.1, 1.0]\ntune = {{ on = ['own'], measure = 'bcubed_f' }}\n\
             [[method]]\nmethod = 'tfidf'\nlabel = 'best'\nthreshold = [0.1, 1.0]\noracle = 'bcubed_f'\n"
        )
    };
    sandbox.write("e.toml", experiment("development"));
    sandbox.run("run e.toml --details");
    let scores = sandbox.read("out/e/scores.csv");
    assert_eq!(column(&scores, "threshold")[..2], ["1.0", "0.1"]);
    assert_eq!(column(&scores, "method")[2], "best (oracle)");
    assert_eq!(column(&sandbox.read("out/e/pages.csv"), "cluster")[..2], ["1", "1"]);
    assert_eq!(column(&sandbox.read("out/e/merges.csv"), "step").len(), 4);
    assert_eq!(column(&sandbox.read("out/e/tuning.csv"), "bcubed_f"), ["0.833333"; 2]);
    sandbox.run("cluster own.csv --config out/e/tuned-tfidf.toml");
    sandbox.write("e.toml", experiment("test"));
    sandbox.fails("run e.toml", "e.toml, line 5: cannot tune on own");
}

#[test]
fn labels_that_differ_only_in_punctuation_keep_their_own_configs() {
    let sandbox = Sandbox::new();
    let method = |label, threshold| {
        format!(
            "[[method]]\nlabel = '{label}'\nmethod = 'tfidf'\nthreshold = [{threshold}]\n\
             tune = {{ on = ['own'], measure = 'bcubed_f' }}\n"
        )
    };
    let corpora = "corpora = [{ id = 'own', path = 'sample.csv', role = 'development' }]\n";
    sandbox.write("e.toml", [corpora, &method("a+b", 0.25), &method("a-b", 0.75)].concat());
    sandbox.run("run e.toml");
    assert!(sandbox.read("out/e/tuned-a-b.toml").contains("0.25"));
    assert!(sandbox.read("out/e/tuned-a-b-2.toml").contains("0.75"));
}

#[test]
fn an_outside_system_is_compared_and_its_failure_is_no_zero() {
    let sandbox = Sandbox::new();
    sandbox.write("same.xml", sandbox.run("cluster sample.csv --method tfidf --format weps"));
    sandbox.write("part.csv", sandbox.run("cluster sample.csv --format csv --name Imre_Saltash"));
    sandbox.write(
        "e.toml",
        "corpora = ['sample']\n[[method]]\nmethod = 'tfidf'\n[[method]]\nlabel = 'same'\noutput = 'same.xml'\n\
         [[method]]\nlabel = '<part>'\noutput = 'part.csv'\n\
         [[comparison]]\nname = 'c'\ntitle = 'C'\nagainst = 'tfidf'\nmeasure = 'bcubed_f'\n\
         [[plot]]\nname = 'p'\ntitle = '<P>'\nkind = 'bar'\nx = 'name'\ny = ['bcubed_f']\nseries = ['method']\nx_label = 'x'\ny_label = 'y'\n",
    );
    sandbox.fails("run e.toml", "is missing this name");
    let table = sandbox.read("out/e/c.csv");
    assert_eq!(
        (&*column(&table, "p")[1], &*column(&table, "wins/ties/losses")[1]),
        ("1.0000", "0/3/0")
    );
    assert_eq!(column(&table, "mean")[2], "failed");
    assert!(sandbox.read("out/e/p.svg").contains("&lt;part&gt; (gaps: failed)"));
}

#[test]
fn an_own_corpus_may_bring_seeds() {
    let sandbox = Sandbox::new();
    sandbox.write("seeds/Imre_Saltash/chef.txt", "Imre Saltash is the chef of Saffron Quay");
    sandbox.write("e.toml", "corpora = [{ id = 'own', path = 'sample.csv', role = 'test', seeds = 'seeds' }]\n[[method]]\nmethod = 'seeded'\n");
    sandbox.run("run e.toml");
    assert_eq!(column(&sandbox.read("out/e/scores.csv"), "wikipedia_seeds"), ["1", "0", "0"]);
}

#[test]
fn evaluates_seeds_independently() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "own.csv",
        "name,person,text\nJo Ash,vet,ferrets and llamas\nJo Ash,vet,llamas and ferrets\n",
    );
    sandbox.write("seeds/Jo_Ash/vet.txt", "ferrets and llamas");
    sandbox.write("seeds/Jo_Ash/farmer.txt", "ferrets, llamas and barley");
    sandbox.write("e.toml", "corpora = [{ path = 'own.csv', role = 'test', seeds = 'seeds' }]\ncollect = ['seeds']\n[[method]]\nmethod = 'tfidf'\nuse_seeds = true\n");
    sandbox.run("run e.toml");
    assert_eq!(column(&sandbox.read("out/e/absent.csv"), "found"), ["2"]);
}

#[test]
fn keyword_retrieval_by_hand() {
    let sandbox = Sandbox::new();
    // All in one, the best keyword is Lotus: it finds two of x's three pages, and y's one.
    sandbox.write("own.csv", "name,person,text\nA B,x,Lotus\nA B,x,lotus\nA B,x,of\nA B,y,LOTUS\n");
    sandbox.write("e.toml", "corpora = [{ path = 'own.csv', role = 'test' }]\ncollect = ['keywords']\n[[method]]\nmethod = 'all-in-one'\n");
    sandbox.run("run e.toml");
    let retrieval = sandbox.read("out/e/retrieval.csv");
    assert_eq!(
        ["precision", "recall"].map(|name| column(&retrieval, name).remove(0)),
        ["0.666667"; 2]
    );
    assert_eq!(column(&retrieval, "recall")[2..4], ["0.000000", "0.666667"]);
}

#[test]
fn a_mistake_in_the_file_names_its_line_and_the_choices() {
    let sandbox = Sandbox::new();
    for (text, expected) in [
        ("\ncorpra = []".into(), "line 2: unknown field `corpra`, expected one of `title`"),
        (
            "corpora = [\n'weps']".into(),
            "line 2: there is no corpus \"weps\"; the choices are sample",
        ),
        (
            format!("{SWEEP}linkage = 'ward'"),
            "line 5: linkage: unknown variant `ward`, expected one of `single`",
        ),
        (
            format!(
                "{SWEEP}[[table]]\nname = 't'\ntitle = ''\nrows = ['threshold']\nvalues = ['f']"
            ),
            "line 5: there is no column \"f\"; the choices",
        ),
        (
            format!(
                "{SWEEP}[[table]]\nname = '../t'\ntitle = ''\nrows = ['threshold']\nvalues = ['purity']"
            ),
            "line 5: the name",
        ),
        (
            "corpora = ['sample', { id = 'own', path = 'sample.csv', role = 'test' }]\n\
             [[method]]\nmethod = 'all-in-one'\n[[method]]\nmethod = 'one-in-one'\ncorpora = ['own']\n\
             [[table]]\nname = 't'\ntitle = ''\nrows = ['status']\ncolumns = 'method'\nvalues = ['purity']".into(),
            "cover different names",
        ),
        (
            format!(
                "{SWEEP}[[table]]\nname = 't'\ntitle = ''\nrows = ['method']\nvalues = ['purity']"
            ),
            "line 5: one mean would mix several values of `threshold`",
        ),
        (
            format!("names = ['Jo Roe']\n{}", SWEEP.replace(", 'weps1-train'", "")),
            "line 1: no corpus has the name",
        ),
        (format!("{SWEEP}[[method]]\nmethod = 'tfidf'"), "line 5: two methods are called"),
        (
            format!("{SWEEP}[[method]]\nmethod = 'learned'\ntrain_on = ['sample']"),
            "line 7: cannot train on sample",
        ),
        (
            format!("{SWEEP}[[method]]\nmethod = 'learned'\nmodel = 'sample.csv'"),
            "cannot use sample.csv",
        ),
        (format!("optional = ['frus']\n{SWEEP}"), "line 1: \"frus\" is not among `corpora`"),
        (format!("{SWEEP}{PLOT}x = 'name'"), "line 5: one mean would mix"),
        (
            format!("{SWEEP}{PLOT}x = 'threshold'\nlines = [{{ y = 1e308 }}, {{ y = -1e308 }}]"),
            "line 5: the numbers are too far apart",
        ),
        (
            format!(
                "{SWEEP}[[comparison]]\nname = 'c'\ntitle = ''\nagainst = 'tfidf'\nmeasure = 'purity'"
            ),
            "line 5: one mean would mix",
        ),
        (
            format!("{SWEEP}{PLOT}x = 'threshold'\nwhere = {{ method = 'tfdif' }}"),
            "line 5: no method is \"tfdif\"; the choices are tfidf",
        ),
    ] {
        sandbox.write("e.toml", text);
        sandbox.fails("run e.toml", expected);
        assert!(!sandbox.path("out").exists(), "{expected}: the mistake was found after the run");
    }
}

/// Eight names of two people with two pages each, in `own.csv`, and a perfect output in `right.csv`.
fn write_pairs(sandbox: &Sandbox) {
    let pages = (0..8).cartesian_product(0..4);
    let rows = pages.map(|(name, page)| {
        format!("A {},{page},{},w{page}\n", &"BCDFGHJK"[name..=name], page / 2)
    });
    let table = format!("name,id,person,text\n{}", rows.format(""));
    sandbox.write("own.csv", &table);
    sandbox.write("right.csv", &table);
}

#[test]
fn a_table_of_methods_by_corpora_marks_the_best_and_the_significant() {
    let sandbox = Sandbox::new();
    write_pairs(&sandbox);
    sandbox.write(
        "e.toml",
        "corpora = [{ path = 'own.csv', role = 'test' }, { id = 'again', path = 'right.csv', role = 'test' }, 'sample']\n\
         [[method]]\nlabel = 'right'\noutput = { own = 'right.csv', sample = 'sample.csv' }\n\
         [[method]]\nlabel = 'trivial'\nmethod = 'all-in-one'\ncorpora = ['again']\n\
         [[method]]\nlabel = 'trivial'\nmethod = 'one-in-one'\ncorpora = ['own']\n\
         [[table]]\nname = 't'\ntitle = 'T'\nrows = ['method']\ncolumns = 'corpus'\nvalues = ['purity_f']\n\
         decimals = 2\nagainst = 'right'\ntest = 'randomisation'\n",
    );
    // One corpus lacks the reference, and is shown without marks.
    sandbox.run("run e.toml");
    assert_eq!(
        sandbox.read("out/e/t.csv"),
        "method,own,sample,again\nright,1.00,1.00,–\ntrivial,0.67,–,0.67\n"
    );
    let latex = sandbox.read("out/e/t.tex");
    assert!(
        latex.contains("Bold marks the best")
            && sandbox.read("out/e/index.html").contains("Bold marks the best")
    );
    assert!(latex.contains("\\midrule\nright & \\textbf{1.00} & 1.00 & – \\\\\n"), "{latex}");
    assert!(
        latex.contains("trivial & 0.67\\rlap{$^\\dagger$} & – & 0.67 \\\\\n\\bottomrule"),
        "{latex}"
    );
}

#[test]
fn a_shuffled_method_keeps_its_cluster_sizes_and_names_can_be_picked() {
    let sandbox = Sandbox::new();
    let method = |label, rest| format!("[[method]]\nlabel = '{label}'\nmethod = 'tfidf'\n{rest}\n");
    let methods =
        [method("real", ""), method("a", "shuffle_seed = 1"), method("b", "shuffle_seed = 1")];
    sandbox.write(
        "e.toml",
        format!("corpora = ['sample']\nnames = ['imre_saltash']\n{}", methods.concat()),
    );
    sandbox.run("run e.toml");
    let scores = sandbox.read("out/e/scores.csv");
    assert_eq!(column(&scores, "name"), ["Imre Saltash"; 3]);
    assert!(column(&scores, "clusters").iter().all_equal());
    let f = column(&scores, "bcubed_f");
    assert!(f[0] > f[1] && f[1] == f[2], "{f:?}");
}

#[test]
fn a_plot_has_intervals_reference_lines_and_room_for_long_labels() {
    let sandbox = Sandbox::new();
    let method = |number| {
        format!("[[method]]\nlabel = '{} {number}'\nmethod = 'all-in-one'\n", "wordy ".repeat(25))
    };
    let plot = format!(
        "{PLOT}x = 'corpus'\nseries = ['method']\nintervals = true\nlines = [{{ y = 0.9, label = 'goal' }}]"
    );
    sandbox
        .write("e.toml", format!("corpora = ['sample']\n{}{plot}", (1..=9).map(method).join("")));
    sandbox.run("run e.toml");
    let svg = sandbox.read("out/e/p.svg");
    assert!(svg.contains("goal") && svg.contains("95% intervals") && svg.contains("wordy  9"));
    assert!(svg.lines().filter(|line| line.contains("wordy")).all(|line| line.len() <= 100));
}
