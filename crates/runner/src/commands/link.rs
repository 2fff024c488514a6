use std::path::PathBuf;

use anyhow::{Result, ensure};
use itertools::Itertools;
use namesakes_pipeline::CancellationToken;
use namesakes_pipeline::link::{LinkOptions, link_documents};
use namesakes_pipeline::output::{json, render_csv};
use namesakes_pipeline::report::ReportFile;

use super::input_options::InputArguments;
use crate::console;
use crate::printer::{Printer, TERMINAL_WIDTH};
use crate::reporter::JobProgress;

const DETAILS: &str = "\
The people table has person_id (or id) and name, and any of aliases, description, occupation,
affiliation, location, birth_year, and text or path for a biography. The documents need no name
column. Each document that mentions a person's name gets the status match, possible or no.

Examples:
  namesakes link articles/ --people people.csv
  namesakes link articles.csv --people people.xlsx --labels labels.csv --format csv > links.csv";

#[derive(clap::Args)]
#[command(after_help = DETAILS)]
pub struct Arguments {
    /// Directories, pages, tables, saved search responses, or - for standard input
    #[arg(required = true, value_name = "DOCUMENTS")]
    inputs: Vec<PathBuf>,
    /// A table with a profile for each known person
    #[arg(long, value_name = "FILE")]
    people: PathBuf,
    #[command(flatten)]
    input_options: InputArguments,
    /// A table with id, person (a person_id) and same (yes or no), which confirms or rejects links
    #[arg(long, value_name = "FILE")]
    labels: Option<PathBuf>,
    /// An earlier CSV or JSON output to compare with; adds the column `change`
    #[arg(long, value_name = "FILE")]
    previous: Option<PathBuf>,
    /// A model that `train learned` wrote, in place of the built-in one
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// The output format
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Also write a report to open in a browser
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// Each person's matches, and then the possible ones
    #[default]
    Text,
    /// A row for each person and each document with their name: person_id, name, id, status, probability, matched_on, conflicts, excerpt, title, url
    Csv,
    /// The same rows, as an array of objects
    Json,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        ensure!(
            self.previous.is_none() || self.format != Format::Text,
            "--previous needs --format csv or json"
        );
        let report = self.html.map(ReportFile::new).transpose()?;
        let options = LinkOptions {
            inputs: self.inputs.into_iter().map_into().collect(),
            input_options: self.input_options.into(),
            people: self.people.into(),
            labels: self.labels.map(Into::into),
            previous: self.previous.map(Into::into),
            model: self.model,
        };
        let reporter = JobProgress::default().create_reporter();
        let table = link_documents(options, &reporter, &CancellationToken::default())?;
        if let Some(report) = report {
            report.write_links(&table)?;
        }
        let header = table.build_header();
        match self.format {
            Format::Text => {
                let mut printer = Printer::for_text();
                let mut sections =
                    table.list_people().filter_map(|it| table.render_text(it, *TERMINAL_WIDTH));
                sections.try_for_each(|section| printer.print(&section))?;
            }
            Format::Csv => {
                let mut printer = Printer::from_header(&header);
                table
                    .list_people()
                    .try_for_each(|it| printer.print(&render_csv(&table.build_rows(it))))?;
            }
            Format::Json => console::print(json::render_table(&header, &table.build_all_rows()))?,
        }
        console::notice(&table.summarise());
        Ok(())
    }
}
