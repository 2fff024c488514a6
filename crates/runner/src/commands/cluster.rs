use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use namesakes_pipeline::output::weps::OutputDirectory;
use namesakes_pipeline::report::ReportFile;
use namesakes_pipeline::{CancellationToken, ClusteredBlock, LabelUse};

use super::cluster_options::ClusterArguments;
use crate::console;
use crate::printer::{Format, Printer};
use crate::reporter::JobProgress;

const DETAILS: &str = "\
A page is HTML, plain text or PDF, and a WARC archive holds many. A table is CSV, TSV, JSON,
JSON Lines or .xlsx, with a row for each page and any of the columns id, name, rank, url, title,
snippet, text, html and path, or fields such as coauthors. Each name is clustered on its own.

Examples:
  namesakes cluster saved-pages/ --name 'Jim Clark' --html report.html
  namesakes cluster results.csv --labels labels.csv --format csv > people.csv
  namesakes cluster saved-pages/ --name 'Jim Clark' --seed driver.html --seed founder/";

#[derive(clap::Args)]
#[command(after_help = DETAILS)]
pub struct Arguments {
    #[command(flatten)]
    options: ClusterArguments,
    /// The output format
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// With --format weps, write a file for each name into this directory, as the official scorer needs
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Also write a report to open in a browser
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// An earlier CSV or JSON output, whose person ids are kept; adds the column `change`
    #[arg(long, value_name = "FILE")]
    previous: Option<PathBuf>,
}

impl Arguments {
    pub fn run(mut self) -> Result<()> {
        let report = self.html.map(ReportFile::new).transpose()?;
        ensure!(self.out.is_none() || self.format == Format::Weps, "--out needs --format weps");
        let has_person_ids = matches!(self.format, Format::Csv | Format::Json);
        ensure!(self.previous.is_none() || has_person_ids, "--previous needs --format csv or json");
        self.options.previous = self.previous;
        let progress = JobProgress::default();
        let reporter = progress.create_reporter();
        let job = self.options.open_job(LabelUse::Apply, &reporter)?;

        let mut printer = Printer::new(self.format, job.input().names().len(), job.person_ids());
        let mut output_directory = self.out.as_deref().map(OutputDirectory::new);
        let mut report_blocks = Vec::new();
        let render_block = |block: ClusteredBlock| {
            let report_block = report.as_ref().map(|report| report.render_block(&block));
            Ok((
                block.name().to_owned(),
                self.format.render(&block, job.person_ids()),
                report_block,
            ))
        };
        let cancellation = CancellationToken::default();
        job.run(&reporter, &cancellation, render_block, |(name, output, report_block)| {
            report_blocks.extend(report_block);
            if let Some(directory) = &mut output_directory {
                return anyhow::Ok(directory.write(&name, &output)?);
            }
            match progress.suspend(|| printer.print(&output)) {
                // The report is still written after the reader of the output has closed the pipe.
                Err(error) if error.kind() == ErrorKind::BrokenPipe && report.is_some() => Ok(()),
                result => Ok(result?),
            }
        })?;
        if let Some(report) = report {
            report.write(&report_blocks)?;
        }
        if output_directory.is_none() {
            printer.finish()?;
        }
        if let Some(summary) = job.person_ids().take_summary() {
            console::notice(&summary.to_string());
        }
        Ok(())
    }
}
