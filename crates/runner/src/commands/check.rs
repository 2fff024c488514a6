use std::path::PathBuf;

use anyhow::{Result, ensure};
use itertools::{Itertools, chain};
use namesakes_core::Measure;

use crate::console;
use crate::escape::printable;
use crate::experiment::directory::{self, RESULTS};
use crate::experiment::regression::{self, Comparison, Rules};
use crate::experiment::{Experiment, Session};

const DETAILS: &str = "\
Results are compared by their numbers. A recorded corpus that is not installed is a failure.

Examples:
  namesakes check table2
  namesakes check mine.toml --results baseline --no-worse --tolerance 0.005";

#[derive(clap::Args)]
#[command(after_help = DETAILS)]
pub struct Arguments {
    /// The name of a standard experiment, a TOML file, or `all` [default: those recorded]
    #[arg(value_name = "EXPERIMENT")]
    experiments: Vec<String>,
    /// The directory that `run --out` wrote
    #[arg(long, value_name = "DIR", default_value = RESULTS)]
    results: PathBuf,
    /// The largest allowed change of a score; counts and text are then not compared [default: 0.00005]
    #[arg(long, value_name = "X")]
    tolerance: Option<f64>,
    /// Fail only if a mean falls by more than the tolerance
    #[arg(long)]
    no_worse: bool,
    /// The measure whose means are shown, and compared by --no-worse; repeat it for more
    #[arg(long = "measure", value_name = "MEASURE", default_values = ["bcubed_f", "purity_f"])]
    measures: Vec<Measure>,
    /// Also rerun the methods that need training and whose inputs are unchanged
    #[arg(long)]
    retrain: bool,
    /// Let a corpus's `path` cells and symbolic links resolve to files below this directory too
    #[arg(long = "allow-dir", value_name = "DIR")]
    allowed_directories: Vec<PathBuf>,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let Self {
            mut experiments,
            results,
            tolerance,
            no_worse,
            measures,
            retrain,
            allowed_directories,
        } = self;
        if let Some(tolerance) = tolerance {
            ensure!(
                (0.0..=1.0).contains(&tolerance),
                "--tolerance must be in [0, 1], got {tolerance}"
            );
        }
        if experiments.is_empty() {
            experiments = directory::list_definitions(&results)?;
        }

        let mut session = Session::open(allowed_directories)?;
        let rules = Rules { tolerance, no_worse, measures, retrain };
        let all = Experiment::find_all(&experiments)?;
        let (mut failure_count, mut changed) = (0, Vec::new());
        for (index, experiment) in all.iter().enumerate() {
            session.retain_corpora(all[index..].iter().flat_map(Experiment::subjects));
            let comparison = regression::compare(
                &mut session,
                experiment,
                &results.join(&experiment.name),
                &rules,
            )
            .unwrap_or_else(|error| Comparison {
                problems: vec![format!("{error:#}")],
                ..Comparison::default()
            });
            print_verdict(&experiment.name, &comparison)?;
            failure_count += usize::from(comparison.has_failed());
            if !comparison.problems.is_empty() {
                changed.push(experiment.layout.document.path.clone());
            }
        }
        let mut message = format!("{} failed", console::count(failure_count, "check", "checks"));
        if !changed.is_empty() {
            let files = changed.iter().map(|path| {
                if path.is_file() { path.as_os_str() } else { path.file_stem().unwrap_or_default() }
                    .display()
            });
            message += &format!(
                "; if the change is meant, record it with `namesakes run {} --out {}`",
                files.format(" "),
                results.display()
            );
        }
        ensure!(failure_count == 0, message);
        Ok(())
    }
}

fn print_verdict(name: &str, comparison: &Comparison) -> Result<()> {
    let Comparison { means, problems, gate_failures, notes } = comparison;
    let verdict = if comparison.has_failed() { "FAILED" } else { "ok" };
    let notes = notes.iter().map(|note| format!("note: {note}")).collect_vec();
    let lines = chain!(means, gate_failures, problems, &notes).flat_map(|text| text.lines());
    let lines = lines.map(|line| format!("  {}\n", printable(line)));
    Ok(console::print_and_go_on(format!("{name}: {verdict}\n{}", lines.format("")))?)
}
