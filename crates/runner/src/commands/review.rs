use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use namesakes_pipeline::review::{AuthorSession, LinkSession, Server};
use namesakes_pipeline::{CancellationToken, LabelUse};

use super::cluster_options::ClusterArguments;
use crate::console;
use crate::reporter::JobProgress;

const DETAILS: &str = "\
The labels file is created if it is missing, and each change is saved to it at once.

Examples:
  namesakes review results.csv --labels labels.csv
  namesakes cluster results.csv --labels labels.csv --format csv > people.csv
  namesakes review articles/ --people people.csv --labels labels.csv
  namesakes review scopus.csv library.bib --authors --labels labels.csv";

#[derive(clap::Args)]
#[command(after_help = DETAILS, mut_arg("labels", |labels| labels.required(true)))]
pub struct Arguments {
    #[command(flatten)]
    options: ClusterArguments,
    /// Review the possible matches of `link` with this people table
    #[arg(long, value_name = "FILE", conflicts_with_all = ["name", "method", "seeds", "threshold", "config"])]
    people: Option<PathBuf>,
    /// Read the input as bibliographies, and review the doubtful authorships of `authors`
    #[arg(long, conflicts_with_all = ["people", "name", "method", "seeds", "config", "allowed_directories"])]
    authors: bool,
    /// The port to listen on, at 127.0.0.1 [default: any free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the URL, and open no browser
    #[arg(long)]
    no_open: bool,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let mut server = Server::bind(self.port.unwrap_or(0)).context("choose another --port")?;
        let reporter = JobProgress::default().create_reporter();
        let labels_path = self.options.labels.clone().context("--labels is required")?;
        if let Some(people) = self.people {
            let options = self.options.into_link_options(people);
            let session = LinkSession::open(options, &labels_path, &reporter)?;
            announce_server(&mut server, &labels_path, !self.no_open)?;
            return Ok(server.serve_queue(session)?);
        }
        if self.authors {
            let options = self.options.into_author_options();
            return AuthorSession::open(&options, &labels_path, &reporter, |session| {
                announce_server(&mut server, &labels_path, !self.no_open)?;
                Ok(server.serve_queue(session)?)
            })?;
        }
        let job = self.options.open_job(LabelUse::Write, &reporter)?;
        let file = job.label_file().context("--labels is required")?.clone();
        let blocks = job.collect(&reporter, &CancellationToken::default(), Ok)?;
        drop(job);
        announce_server(&mut server, &labels_path, !self.no_open)?;
        Ok(server.serve(blocks, file)?)
    }
}

fn announce_server(server: &mut Server, labels_path: &Path, opens_browser: bool) -> Result<()> {
    console::print(server.url() + "\n")?;
    console::notice(&format!("saving each change to {}; stop with Ctrl-C", labels_path.display()));
    if opens_browser && server.write_redirect_file().and_then(open::that_detached).is_err() {
        console::notice("no browser could be started; open the URL yourself");
    }
    Ok(())
}
