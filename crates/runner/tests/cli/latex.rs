//! Tables and plots for a paper.

use std::process::Command;

use crate::Sandbox;

const EXPERIMENT: &str = r#"
corpora = ['sample', { id = 'own', path = 'sample.csv', role = 'test' }]
display = { own = 'Our corpus', mine = 'Ours (β ≥ 0.5)' }

[[method]]
label = 'mine'
method = 'tfidf'
threshold = [0.05, 0.5]

[[method]]
label = '[50% & 王伟], #1'
method = 'all-in-one'

[[table]]
name = 'main'
title = 'Main'
note = 'NOTE'
rows = ['method', 'threshold']
columns = 'corpus'
values = ['bcubed_f', 'purity']

[[plot]]
name = 'main'
title = 'F against θ'
kind = 'line'
where.method = 'mine'
x = 'threshold'
y = ['bcubed_f']
series = ['corpus']
intervals = true
lines = [{ x = 0.3, label = 'θ = 0.3' }, { y = 0.9, label = 'goal' }]

[[plot]]
name = 'bars'
title = 'Bars'
kind = 'bar'
x = 'method'
y = ['bcubed_f']
series = ['corpus', 'threshold']
intervals = true
lines = [{ y = 0.9, label = 'goal' }]

[[plot]]
name = 'scatter'
title = 'Scatter'
kind = 'scatter'
where = { corpus = 'sample', threshold = 0.5 }
x = 'purity'
y = ['bcubed_f']
by = 'name'
diagonal = true
"#;

fn run_experiment(note: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("e.toml", EXPERIMENT.replace("NOTE", note));
    sandbox.run("run e.toml");
    sandbox
}

#[test]
fn groups_headers_and_uses_display_names() {
    let sandbox = run_experiment("");
    let table = sandbox.read("out/e/main.tex");
    let expected = r"\multicolumn{2}{c}{} & \multicolumn{2}{c}{Sample (fictional)} & \multicolumn{2}{c}{Our corpus} \\
\cmidrule(lr){3-4}\cmidrule(lr){5-6}
Method & Threshold & B$^3$ F & Purity & B$^3$ F & Purity \\
\midrule
Ours ($\beta$ $\geq$ 0.5) & 0.05 & ";
    assert!(table.contains(expected), "{table}");
    assert!(sandbox.read("out/e/main.tikz").contains(r"\addlegendentry{Our corpus}"));
    assert!(sandbox.read("out/e/main.csv").starts_with("method,threshold,sample bcubed_f,"));
}

#[test]
#[ignore = "needs pdflatex, with booktabs and pgfplots"]
fn pdflatex_compiles_tables_and_plots() {
    let characters = ('('..='~').chain('\u{a0}'..='\u{3ff}').chain('\u{2010}'..='\u{2270}');
    let sandbox =
        run_experiment(&characters.flat_map(|character| [character, ' ']).collect::<String>());
    sandbox.write(
        "paper.tex",
        r"\documentclass{article}\usepackage{booktabs,pgfplots}\pgfplotsset{compat=1.18}\begin{document}
\input{out/e/main.tex}\input{out/e/main.tikz}\input{out/e/bars.tikz}\input{out/e/scatter.tikz}\end{document}",
    );
    let mut command = Command::new("pdflatex");
    command.args(["-interaction=nonstopmode", "paper.tex"]).current_dir(sandbox.path(""));
    let output = command.output().unwrap();
    let log = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && log.contains("Output written on paper.pdf"), "{log}");
}
