use std::path::PathBuf;

use anyhow::Result;
use itertools::Itertools;
use namesakes_input::{Encoding, Mapping};
use namesakes_pipeline::CancellationToken;
use namesakes_pipeline::authors::{AuthorOptions, AuthorTable, identify_authors};
use namesakes_pipeline::output::{json, render_csv};
use namesakes_pipeline::report::ReportFile;

use crate::console;
use crate::printer::Printer;
use crate::reporter::JobProgress;

const DETAILS: &str = "\
The output has a row for each authorship: paper_id, position, name, person_id, confidence, orcid,
label and title.

Examples:
  namesakes authors scopus.csv pubmed.nbib library.bib > january.csv
  namesakes authors exports/* --previous january.csv --labels labels.csv > february.csv
  namesakes review exports/* --authors --labels labels.csv";

#[derive(clap::Args)]
#[command(after_help = DETAILS)]
pub struct Arguments {
    /// BibTeX, RIS, MEDLINE, OpenAlex or Crossref JSON, a table of papers, or - for standard input
    #[arg(required = true, value_name = "BIBLIOGRAPHY")]
    inputs: Vec<PathBuf>,
    /// Read a table's HEADER as authors, id, title, abstract, venue, year or affiliation
    #[arg(long = "column", value_name = "FIELD=HEADER")]
    columns: Vec<Mapping>,
    /// Encoding of files that are not UTF-8, such as windows-1252 [default: guessed]
    #[arg(long, value_name = "LABEL")]
    encoding: Option<Encoding>,
    /// A table with paper_id, position and label, which the result obeys
    #[arg(long, value_name = "FILE")]
    labels: Option<PathBuf>,
    /// An earlier output, whose person ids are kept; adds the column `change`
    #[arg(long, value_name = "FILE")]
    previous: Option<PathBuf>,
    /// From 0 to 1; higher gives more and smaller clusters [default: the model's own]
    #[arg(long, value_name = "X")]
    threshold: Option<f64>,
    /// A model that `train learned` wrote, in place of the built-in one
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// What to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Also write a report to open in a browser
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Csv,
    Json,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let options = AuthorOptions {
            inputs: self.inputs.into_iter().map_into().collect(),
            encoding: self.encoding,
            labels: self.labels.map(Into::into),
            previous: self.previous.map(Into::into),
            threshold: self.threshold,
            model: self.model,
            columns: self.columns,
            report: self.html.map(ReportFile::new).transpose()?,
        };
        let reporter = JobProgress::default().create_reporter();
        let AuthorTable { header, rows, paper_count, person_count, changes } =
            identify_authors(&options, &reporter, &CancellationToken::default())?;
        match self.format {
            Format::Csv => Printer::from_header(&header).print(&render_csv(&rows))?,
            Format::Json => console::print(json::render_table(&header, &rows))?,
        }
        let row_count = rows.len();
        console::notice(&format!(
            "papers: {paper_count}, authorships: {row_count}, people: {person_count}"
        ));
        if let Some(summary) = changes {
            console::notice(&summary.to_string());
        }
        Ok(())
    }
}
