use std::path::PathBuf;

use anyhow::{Result, ensure};
use itertools::Itertools;

use crate::console;
use crate::experiment::{Collector, Experiment, Session, directory, needs};
use crate::tables::index;

const DETAILS: &str = "\
Corpora that are not installed are left out, and the tables say so.

Examples:
  namesakes run table2
  namesakes run my-experiment.toml --out /tmp/results --details";

#[derive(clap::Args)]
#[command(after_help = DETAILS)]
pub struct Arguments {
    /// The name of a standard experiment, a TOML file, or `all`
    #[arg(required = true, value_name = "EXPERIMENT")]
    experiments: Vec<String>,
    /// Where to write; `check` reads `results`, or the directory given to its --results
    #[arg(long, value_name = "DIR", default_value = "out")]
    out: PathBuf,
    /// Also save each page's cluster and elements, and the sequence of merges
    #[arg(long)]
    details: bool,
    /// Run nothing, but list the sources to give to `corpus install`
    #[arg(long)]
    needs: bool,
    /// Let a corpus's `path` cells and symbolic links resolve to files below this directory too
    #[arg(long = "allow-dir", value_name = "DIR")]
    allowed_directories: Vec<PathBuf>,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let mut experiments = Experiment::find_all(&self.experiments)?;
        let sources = needs::sources(&experiments)?;
        if self.needs {
            return Ok(console::print(
                sources.iter().map(|source| format!("{}\n", source.id)).join(""),
            )?);
        }
        let mut session = Session::open(self.allowed_directories)?;
        for experiment in &mut experiments {
            if self.details {
                experiment.collect.push(Collector::Details);
            }
            let dry_run = session.dry_run(experiment)?;
            directory::check_writable(&self.out, experiment, &dry_run, &session.store)?;
        }

        let mut failures = Vec::new();
        for (index, experiment) in experiments.iter().enumerate() {
            session.retain_corpora(experiments[index..].iter().flat_map(Experiment::subjects));
            let measured = session.run(experiment)?;
            let report = directory::save_results(&self.out, experiment, &measured)?;
            console::print_and_go_on(report.text)?;
            measured
                .warnings
                .iter()
                .for_each(|warning| console::notice(&format!("warning: {warning}")));
            failures.extend(measured.failures);
        }
        console::notice(&format!("wrote {}", self.out.join(index::FILE).display()));
        let missing = sources.iter().filter(|source| !session.store.has(source));
        let missing = missing.map(|source| &source.id).join(" ");
        if !missing.is_empty() {
            console::print_and_go_on(format!(
                "To measure the rest, install its data and run this again:\n  namesakes corpus install {missing}\n"
            ))?;
        }
        session.snippets.report_missing()?;
        ensure!(failures.is_empty(), "some runs failed:\n{}", failures.iter().unique().join("\n"));
        Ok(())
    }
}
