use anyhow::Result;
use namesakes_pipeline::output::text::format_count;
use namesakes_pipeline::output::{questions, render_csv};
use namesakes_pipeline::{CancellationToken, LabelUse};
use same_file::Handle;

use super::cluster_options::ClusterArguments;
use crate::console;
use crate::printer::Printer;
use crate::reporter::JobProgress;

const DETAILS: &str = "\
Each row asks whether two pages are about one person. Write yes, no or unsure under `same`, and
give the table to --labels.

Example:
  namesakes questions results.csv --labels labels.csv --append
  namesakes cluster results.csv --labels labels.csv";

#[derive(clap::Args)]
#[command(after_help = DETAILS)]
pub struct Arguments {
    #[command(flatten)]
    options: ClusterArguments,
    /// How many questions to ask for each name
    #[arg(long, value_name = "N", default_value_t = 10)]
    count: usize,
    /// Add the questions to the labels file, under its own columns, instead of printing them
    #[arg(long, requires = "labels")]
    append: bool,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let label_use = if self.append || self.is_output_labels_file() {
            LabelUse::Write
        } else {
            LabelUse::Ask
        };
        let progress = JobProgress::default();
        let (reporter, cancellation) = (progress.create_reporter(), CancellationToken::default());
        let job = self.options.open_job(label_use, &reporter)?;
        let build_rows = |block| questions::build_rows(&block, self.count);
        let Some(mut file) = job.label_file().cloned() else {
            let mut printer = Printer::from_header(&questions::HEADER);
            return job.run(&reporter, &cancellation, build_rows, |rows| {
                Ok(progress.suspend(|| printer.print(&render_csv(&rows)))?)
            });
        };
        let rows = job.collect(&reporter, &cancellation, build_rows)?.concat();
        let added =
            format_count(questions::append_rows(&mut file, &rows)?, "question", "questions");
        console::notice(&format!("added {added} to {}", file.path().display()));
        Ok(())
    }

    /// `--labels FILE >> FILE` would put rows under the wrong columns, so it means `--append`.
    fn is_output_labels_file(&self) -> bool {
        let path = self.options.labels.as_ref().filter(|path| path.is_file());
        let labels = path.and_then(|path| Handle::from_path(path).ok());
        labels.is_some() && labels == Handle::stdout().ok()
    }
}
