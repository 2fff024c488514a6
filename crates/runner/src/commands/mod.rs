//! One module for each command.

mod authors;
mod check;
mod cluster;
mod cluster_options;
mod corpus;
mod docs;
mod input_options;
mod link;
mod questions;
mod review;
mod run;
mod score;
mod train;

use std::ffi::OsString;
use std::io::ErrorKind;
use std::num::NonZeroUsize;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use namesakes_pipeline::configure_thread_pool;

use crate::console;

const EXAMPLES: &str = "\
Examples:
  namesakes cluster saved-pages/ --name 'Jim Clark' --html report.html
  namesakes review results.csv --labels labels.csv
  namesakes cluster results.csv --labels labels.csv --format csv > people.csv
  namesakes link articles/ --people people.csv
  namesakes authors scopus.csv library.bib > authors.csv
  namesakes score --gold gold.csv --system people.csv
  namesakes corpus install && namesakes run table2";

/// Clusters pages about people who share a name, and evaluates methods for the task.
#[derive(Parser)]
#[command(name = "namesakes", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// The number of threads; results never depend on it [default: one per core]
    #[arg(long, global = true, value_name = "N", display_order = 100)]
    threads: Option<NonZeroUsize>,
}

#[derive(Subcommand)]
enum Command {
    /// Cluster pages by person
    Cluster(cluster::Arguments),
    /// Find the documents about known people
    Link(link::Arguments),
    /// Give each author of a bibliographic export a person id
    Authors(authors::Arguments),
    /// Correct the result in a browser, and keep the corrections as labels
    Review(review::Arguments),
    /// Print the questions whose answers should improve the result most
    Questions(questions::Arguments),
    /// Score a clustering against gold labels
    Score(score::Arguments),
    /// Run experiments, and write their scores, tables and plots
    Run(run::Arguments),
    /// Rerun experiments, and fail if anything differs from their recorded results
    Check(check::Arguments),
    /// For maintainers: copy the tables of results/ into this project's README and docs
    #[command(hide = true)]
    Docs(docs::Arguments),
    /// List, install, verify, export or generate corpora
    #[command(subcommand)]
    Corpus(corpus::Command),
    /// Rebuild an embedded model from the corpora
    Train(train::Arguments),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(namesakes completions bash)")]
    Completions { shell: clap_complete::Shell },
}

/// Runs a command line, whose first word is the program, and gives its exit status. It takes over
/// the process: it sets up the global threads, and exits after `--help` or a bad option.
pub fn run_command(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let Err(error) = Cli::parse_from(arguments).run() else { return 0 };
    let cause = error.downcast_ref::<std::io::Error>();
    if cause.is_some_and(|cause| cause.kind() == ErrorKind::BrokenPipe) {
        return 0;
    }
    console::notice(&format!("error: {error:#}"));
    1
}

impl Cli {
    fn run(self) -> Result<()> {
        configure_thread_pool(self.threads).build_global()?;
        match self.command {
            Command::Cluster(arguments) => arguments.run(),
            Command::Link(arguments) => arguments.run(),
            Command::Authors(arguments) => arguments.run(),
            Command::Review(arguments) => arguments.run(),
            Command::Questions(arguments) => arguments.run(),
            Command::Score(arguments) => arguments.run(),
            Command::Run(arguments) => arguments.run(),
            Command::Check(arguments) => arguments.run(),
            Command::Docs(arguments) => arguments.run(),
            Command::Corpus(command) => command.run(),
            Command::Train(arguments) => arguments.run(),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "namesakes", &mut script);
                Ok(console::print(script)?)
            }
        }
    }
}
