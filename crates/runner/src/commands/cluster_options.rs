//! The options that `cluster`, `questions` and `review` share.

use std::path::PathBuf;

use anyhow::Result;
use itertools::Itertools;
use namesakes_algorithm::Method;
use namesakes_input::Options;
use namesakes_pipeline::authors::AuthorOptions;
use namesakes_pipeline::link::LinkOptions;
use namesakes_pipeline::{ClusterOptions, ClusteringJob, LabelUse, Reporter};

use super::input_options::InputArguments;
use crate::method::select_method;
use crate::snippets::Snippets;

#[derive(clap::Args)]
pub struct ClusterArguments {
    /// Directories, pages, tables, saved search responses, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The name that the pages share; in a table of several names, the one to cluster
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    input_options: InputArguments,
    /// The clustering method [default: learned]
    #[arg(long, value_parser = Method::NAMES.to_vec())]
    method: Option<String>,
    /// A page, or a directory of pages, about one known person; repeat it for each
    #[arg(long = "seed", value_name = "FILE")]
    seeds: Vec<PathBuf>,
    /// A table of labels, applied as must-link and cannot-link constraints
    #[arg(long, value_name = "FILE")]
    pub labels: Option<PathBuf>,
    /// From 0 to 1; higher gives more and smaller clusters [default: the method's own]
    #[arg(long, value_name = "X")]
    threshold: Option<f64>,
    /// A TOML file of the method's settings, such as tuning writes
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// A model that `train learned` wrote, in place of the built-in one
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// Only `cluster` has this option.
    #[arg(skip)]
    pub previous: Option<PathBuf>,
}

impl ClusterArguments {
    /// For `review --people`, which allows no option that `link` does not have.
    pub fn into_link_options(self, people: PathBuf) -> LinkOptions {
        LinkOptions {
            inputs: self.inputs.into_iter().map_into().collect(),
            input_options: self.input_options.into(),
            people: people.into(),
            labels: self.labels.map(Into::into),
            previous: None,
            model: self.model,
        }
    }

    /// For `review --authors`, which allows no option that `authors` does not have.
    pub fn into_author_options(self) -> AuthorOptions {
        let Options { columns, encoding, .. } = self.input_options.into();
        AuthorOptions {
            inputs: self.inputs.into_iter().map_into().collect(),
            columns,
            encoding,
            threshold: self.threshold,
            model: self.model,
            ..AuthorOptions::default()
        }
    }

    pub fn open_job(self, label_use: LabelUse, reporter: &Reporter) -> Result<ClusteringJob> {
        let options = ClusterOptions {
            inputs: self.inputs.into_iter().map_into().collect(),
            input_options: Options { name: self.name, ..self.input_options.into() },
            seeds: self.seeds,
            labelled_seeds: Vec::new(),
            labels: self.labels.map(Into::into),
            label_use,
            previous: self.previous.map(Into::into),
            method: select_method(self.method.as_deref(), self.config.as_deref())?,
            threshold: self.threshold,
            model: self.model,
            snippets: Some(Box::new(Snippets::default())),
        };
        Ok(ClusteringJob::open(options, reporter)?)
    }
}
