use std::path::Path;

use anyhow::{Result, ensure};
use itertools::Itertools;

use crate::experiment::Experiment;
use crate::experiment::directory::{self, RESULTS};
use crate::files::write_atomically;
use crate::tables::docs;

#[derive(clap::Args)]
pub struct Arguments {
    /// Write nothing, and fail if a table is out of date
    #[arg(long)]
    check: bool,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let (results, mut reports) = (Path::new(RESULTS), docs::Reports::new());
        for experiment in Experiment::find_all(&directory::list_definitions(results)?)? {
            let name = &experiment.name;
            let recorded = directory::read_results(&results.join(name))?;
            ensure!(
                recorded.tables.is_empty() || !recorded.provenance.tables.is_empty(),
                "the record of {name} has no column types; run `namesakes run {name} --out {RESULTS}`"
            );
            reports.insert(name.clone(), recorded.build_report(&experiment)?.files);
        }
        let outdated = docs::list_outdated(&reports)?;
        ensure!(
            !self.check || outdated.is_empty(),
            "a table in {} does not match {RESULTS}/; run `namesakes docs`",
            outdated.iter().map(|(path, _)| path.display()).join(", ")
        );
        for (path, text) in outdated {
            write_atomically(&path, text)?;
        }
        Ok(())
    }
}
