use std::path::PathBuf;

use anyhow::Result;
use namesakes_input::Scored;

use crate::console;
use crate::scores::rows::Rows;
use crate::scores::{html, mistakes};

const DETAILS: &str = "\
Either side is a table with the columns name, id and person, a WePS XML file, or a directory of such files.
Pages without a gold label are ignored. Pages missing from the output are scored as one cluster.

Examples:
  namesakes score --gold truth_files/ --system people.csv --format csv
  namesakes score --gold gold.csv --system people.csv --errors --html errors.html";

#[derive(clap::Args)]
#[command(after_help = DETAILS)]
pub struct Arguments {
    /// The gold labels
    #[arg(long, value_name = "PATH")]
    gold: PathBuf,
    /// The output to score
    #[arg(long, value_name = "PATH")]
    system: PathBuf,
    /// Score only this name; repeat it for more
    #[arg(long = "name", value_name = "NAME")]
    names: Vec<String>,
    /// The output format
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// List the merged and split people that cost most, with their pages; in CSV, only these
    #[arg(long)]
    errors: bool,
    /// Also write a page that compares the gold labels with the output
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Csv,
    Json,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let scored = Scored::read(self.gold, self.system, &self.names)?;
        scored.warnings.iter().for_each(|warning| console::notice(&warning.to_string()));
        if let Some(path) = &self.html {
            html::write(path, &scored.names)?;
        }
        let rows = Rows::of(&scored.names);
        let errors = self.errors.then(|| mistakes::mistakes(&scored.names));
        Ok(console::print(match (self.format, errors) {
            (Format::Text, None) => rows.table().to_text(),
            (Format::Text, Some(errors)) => {
                rows.table().to_text() + "\n" + &mistakes::text(&errors)
            }
            (Format::Csv, None) => rows.csv()?,
            (Format::Csv, Some(errors)) => mistakes::table(&errors, false).to_csv()?,
            (Format::Json, errors) => {
                let mut json = rows.json();
                if let Some(errors) = errors {
                    json["errors"] = serde_json::to_value(errors)?;
                }
                format!("{json:#}\n")
            }
        })?)
    }
}
