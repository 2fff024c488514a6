use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use namesakes_algorithm::{Taggers, WordLists};
use namesakes_corpus::{Case, Catalogue, Split, Store, hex_digest};

use crate::console;
use crate::files::{check_replaceable, write_atomically};
use namesakes_train::{HeldOut, Trainer, TrainingConfig};

const MODELS: &str = "crates/algorithm/models";
const MODEL_MARKER: &str = r#""__metadata__":{"namesakes":"#;
/// Retraining replaces a stale model too.
const FORMAT_1_MARKER: &str = "namesakes model\n";
/// The taggers learn their word classes from its pages too.
const WEB_CORPUS: &str = "weps1-train";
const DETAILS: &str = "\
Training needs the development corpora. Without --model, rebuild the program afterwards to embed the new file.

Examples:
  namesakes train learned --on labelled.csv --model mine.model
  namesakes cluster results.csv --model mine.model";

#[derive(clap::Args)]
#[command(after_help = DETAILS)]
pub struct Arguments {
    /// The model to train
    model: Model,
    /// Your own labelled tables or directories, to train the learned method on in addition to the development corpora
    #[arg(long, value_name = "TABLE", num_args = 1.., requires = "file")]
    on: Vec<PathBuf>,
    /// Where to save the learned method's model, for `cluster --model` or an experiment
    #[arg(long = "model", value_name = "FILE", conflicts_with = "out")]
    file: Option<PathBuf>,
    /// The directory to write it to [default: crates/algorithm/models]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// A directory that the tables of --on may refer to, besides their own
    #[arg(long, value_name = "DIR")]
    allow_dir: Vec<PathBuf>,
    /// A TOML file that overrides parts of the default corpus mix and hyperparameters
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The random seed of the networks' initial weights and of the order of their samples [default: that of training.toml]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Model {
    /// The part-of-speech and entity taggers of the term-entity method
    Taggers,
    /// The word frequencies and embeddings of the tfidf and learned methods
    Background,
    /// The word frequencies of other languages
    WordLists,
    /// The networks of the learned method
    Learned,
    /// Only a digest of the code, settings and corpora that training depends on
    Digest,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let (config, store) = (self.read_config()?, Store::open()?);
        if let Some(file) = &self.file {
            ensure!(
                matches!(self.model, Model::Learned),
                "only `train learned` takes --on and --model"
            );
            check_replaceable(file, MODEL_MARKER)
                .or_else(|_| check_replaceable(file, FORMAT_1_MARKER))?;
            let load_cases = |path: &PathBuf| Store::load_own(path, None, &self.allow_dir);
            let cases: Vec<_> = self.on.iter().map(load_cases).flatten_ok().try_collect()?;
            return save(file, &train_networks(&store, &config, &cases)?);
        }
        ensure!(
            self.out.is_some() || Path::new(MODELS).is_dir(),
            "there is no {MODELS} here; run this in a checkout, or give --out"
        );
        let (file, bytes) = match self.model {
            Model::Taggers => ("taggers.bin", train_taggers(&store)?),
            Model::Background => {
                let statistics =
                    Trainer::new(&store).count_statistics(&store, &config, &[HeldOut::Nothing])?;
                ("background.bin", statistics[0].bytes().into())
            }
            Model::WordLists => {
                ("word-lists.bin", WordLists::build(&store.word_lists()?).bytes().into())
            }
            Model::Digest => {
                let digest = Trainer::new(&store).compute_digest(&store, &config)?;
                ("training.sha256", format!("{digest}\n").into())
            }
            Model::Learned => ("networks.safetensors", train_networks(&store, &config, &[])?),
        };
        save(&self.out.unwrap_or(MODELS.into()).join(file), &bytes)
    }

    fn read_config(&self) -> Result<TrainingConfig> {
        let read_file = |path: &PathBuf| {
            let parse = || TrainingConfig::from_overrides(std::fs::read_to_string(path)?.parse()?);
            parse().with_context(|| format!("cannot use {}", path.display()))
        };
        let mut config = self.config.as_ref().map(read_file).transpose()?.unwrap_or_default();
        config.random_seed = self.seed.unwrap_or(config.random_seed);
        Ok(config)
    }
}

fn train_networks(store: &Store, config: &TrainingConfig, own_cases: &[Case]) -> Result<Vec<u8>> {
    let _spinner = console::progress("training", None);
    Ok(Trainer::new(store).train_models(store, config, &[HeldOut::Nothing], own_cases)?[0]
        .to_bytes())
}

fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    write_atomically(path, bytes)?;
    let (path, size, digest) = (path.display(), bytes.len(), hex_digest(bytes));
    Ok(console::print(format!("wrote {path}: {size} bytes, SHA-256 {digest}\n"))?)
}

fn train_taggers(store: &Store) -> Result<Vec<u8>> {
    let web = store.load(Catalogue::embedded().corpus(WEB_CORPUS)?)?;
    let pages = web.iter().flat_map(|case| &case.collection.pages).map(|page| page.text.as_str());
    let articles = store.wikipedia()?;
    let texts = articles.iter().map(|article| article.text.as_str()).chain(pages).collect_vec();
    let taggers =
        Taggers::train(&texts, &store.treebank(Split::Train)?, &store.entities(Split::Train)?)?;
    for (name, split) in [("development", Split::Dev), ("test", Split::Test)] {
        let (accuracy, f1) =
            (taggers.accuracy(&store.treebank(split)?), taggers.entity_f1(&store.entities(split)?));
        console::print(format!(
            "{name} set: part-of-speech accuracy {accuracy:.4}, entity F1 {f1:.4}\n"
        ))?;
    }
    console::print(format!("WikiGold: entity F1 {:.4}\n", taggers.entity_f1(&store.wikigold()?)))?;
    Ok(taggers.bytes().into())
}
