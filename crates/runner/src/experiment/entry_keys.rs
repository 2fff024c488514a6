//! Reads the keys of a `[[method]]`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use itertools::Itertools;
use namesakes_core::Measure;
use namesakes_corpus::{Catalogue, Role};
use namesakes_train::TrainingConfig;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::{Spanned, Table};

use super::command::{DEFAULT_TIMEOUT, ExternalCommand};
use super::entry::{Choice, Entry, ModelChoice, System};
use super::subject::Subject;
use crate::settings::{self, Document, Grid, Keys};

const OWN_KEYS: &str = "; a [[method]] may also have `label`, `method`, `corpora`, `tune`, `oracle`, \
    `output`, `command`, `use_seeds`, `profiles`, `shuffle_seed`, `model`, `train_on`, `hold_out`, `training`, `without` and `training_seed`";

/// The placeholders, and the columns other than measures that a parameter's column could collide with.
const RESERVED_NAMES: [&str; 19] = [
    "input",
    "output",
    "corpus",
    "name",
    "method",
    "status",
    "reason",
    "two_way_accuracy",
    "listed",
    "pages",
    "missing",
    "people",
    "clusters",
    "detected",
    "undetected",
    "in_sample",
    "seconds",
    "weight",
    "names",
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Tune {
    on: Vec<String>,
    measure: String,
    #[serde(default)]
    threshold_only: bool,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a path, or a table with a path for each corpus")]
enum Output {
    Shared(PathBuf),
    ByCorpus(BTreeMap<String, PathBuf>),
}

/// The keys of a `[[method]]` that are yet to be read.
struct Reader<'a> {
    keys: Keys,
    start: usize,
    document: &'a Document,
    corpora: &'a [Subject],
}

impl Entry {
    pub fn parse(keys: Spanned<Keys>, document: &Document, corpora: &[Subject]) -> Result<Self> {
        let start = keys.span().start;
        let mut reader = Reader { keys: keys.into_inner(), start, document, corpora };
        let covered = reader.take_with("corpora", |ids: Vec<String>| listed(&ids, corpora))?;
        let covered = covered.unwrap_or(corpora.into());
        let definition = Table::try_from(&reader.keys)?;
        let label: Option<String> = reader.take("label")?;
        let entry = if let Some(output) = reader.take("output")? {
            reader.read_outputs(output, label, covered)?
        } else if let Some(arguments) = reader.take("command")? {
            reader.read_command(arguments, label, covered)?
        } else {
            reader.read_method(label, covered)?
        };
        Ok(Self { id: entry.label.clone(), definition, ..entry })
    }
}

impl Reader<'_> {
    fn fail(&self, message: impl std::fmt::Display) -> Error {
        self.document.error_at(self.start, message)
    }

    fn take<T: DeserializeOwned>(&mut self, key: &str) -> Result<Option<T>> {
        self.take_with(key, Ok)
    }

    /// An error of `convert` gets the key's line.
    fn take_with<T: DeserializeOwned, U>(
        &mut self,
        key: &str,
        convert: impl FnOnce(T) -> Result<U>,
    ) -> Result<Option<U>> {
        let Some(value) = self.document.take::<T>(&mut self.keys, key)? else { return Ok(None) };
        let at = value.span().start;
        convert(value.into_inner()).map(Some).map_err(|error| self.document.error_at(at, error))
    }

    fn read_outputs(
        self,
        output: Output,
        label: Option<String>,
        covered: Vec<Subject>,
    ) -> Result<Entry> {
        let message = "a method with `output` takes only `label` and `corpora`";
        ensure!(self.keys.is_empty(), self.fail(message));
        let label = label.ok_or_else(|| self.fail("a method with `output` needs a `label`"))?;
        let mut outputs: BTreeMap<_, _> = match output {
            Output::Shared(path) => {
                covered.iter().map(|corpus| (corpus.id().into(), path.clone())).collect()
            }
            Output::ByCorpus(paths) => paths,
        };
        outputs.values_mut().for_each(|path| *path = self.document.resolve(path));
        let corpora = listed(outputs.keys(), &covered).map_err(|error| self.fail(error))?;
        let (system, grid) = (System::Outputs(outputs), vec![Table::new()]);
        Ok(Entry { label, corpora, system, grid, ..Entry::default() })
    }

    fn read_command(
        mut self,
        arguments: Vec<String>,
        label: Option<String>,
        corpora: Vec<Subject>,
    ) -> Result<Entry> {
        let choice = self.read_choice()?;
        let timeout = self.take_with("timeout", |seconds: f64| {
            let timeout =
                Duration::try_from_secs_f64(seconds).ok().filter(|timeout| !timeout.is_zero());
            timeout.with_context(|| {
                format!("timeout must be a positive number of seconds, got {seconds}")
            })
        })?;
        let parameters = self.take_with("parameters", read_parameters)?.unwrap_or_default();
        let message = "a method with `command` takes only `label`, `corpora`, `parameters`, `tune`, `oracle` and `timeout`";
        ensure!(self.keys.is_empty(), self.fail(message));
        let label = label.ok_or_else(|| self.fail("a method with `command` needs a `label`"))?;
        let grid = parameters.list_points().map_err(|error| self.fail(error))?;
        let command = ExternalCommand::new(
            arguments,
            &self.document.resolve(Path::new("")),
            timeout.unwrap_or(DEFAULT_TIMEOUT),
            parameters.get_fixed_settings(),
            &parameters.keys().collect_vec(),
        );
        let system = System::Command(command.map_err(|error| self.fail(error))?);
        Ok(Entry { label, corpora, system, grid, choice, ..Entry::default() })
    }

    fn read_choice(&mut self) -> Result<Choice> {
        let corpora = self.corpora;
        match (
            self.take_with("tune", |tune| tuned(tune, corpora))?,
            self.take_with("oracle", |name: String| measure(&name))?,
        ) {
            (Some(_), Some(_)) => bail!(self.fail("give `tune` or `oracle`, not both")),
            (tuned, oracle) => Ok(tuned.or(oracle.map(Choice::Oracle)).unwrap_or_default()),
        }
    }

    fn read_method(mut self, label: Option<String>, corpora: Vec<Subject>) -> Result<Entry> {
        let choice = self.read_choice()?;
        let (use_seeds, shuffle_seed) = (self.take("use_seeds")?, self.take("shuffle_seed")?);
        let profile_form = self.take("profiles")?.unwrap_or_default();
        let model = self.model()?;
        let name = self.keys.get("method").map(|name| name.as_str().unwrap_or_default().to_owned());
        let keys = std::mem::take(&mut self.keys);
        let (methods, grid) = settings::read_methods(self.document, keys, "learned", OWN_KEYS)?;
        let name =
            name.ok_or_else(|| self.fail("a [[method]] needs `method`, `command` or `output`"))?;
        let capabilities = methods[0].capabilities();
        let is_own_model = model.file.is_some()
            || !model.train_on.is_empty()
            || model.training != TrainingConfig::default();
        ensure!(
            !is_own_model || capabilities.uses_networks,
            self.fail(
                "only the learned method takes `model`, `train_on`, `training`, `without` and `training_seed`"
            )
        );
        Ok(Entry {
            label: label.unwrap_or(name),
            corpora,
            use_seeds: use_seeds.unwrap_or(capabilities.expects_seeds),
            system: System::BuiltIn(methods),
            grid,
            choice,
            profile_form,
            shuffle_seed,
            model,
            ..Entry::default()
        })
    }

    fn model(&mut self) -> Result<ModelChoice> {
        let corpora = self.corpora;
        let file = self.take::<PathBuf>("model")?.map(|path| self.document.resolve(&path));
        let train_on = self.take_with("train_on", |ids: Vec<String>| trainable(&ids, corpora))?;
        let mut overrides: Table = self.take("training")?.unwrap_or_default();
        for (key, setting) in [("training_seed", "random_seed"), ("without", "without")] {
            overrides
                .extend(self.take::<toml::Value>(key)?.map(|value| (setting.to_owned(), value)));
        }
        let hold_out = self.take("hold_out")?;
        let is_trained = train_on.is_some() || !overrides.is_empty();
        ensure!(
            file.is_none() || !is_trained,
            self.fail(
                "a `model` is already trained; leave out `train_on`, `training`, `without` and `training_seed`"
            )
        );
        ensure!(
            hold_out.is_none() || (file.is_none() && train_on.is_none()),
            self.fail("`hold_out` does not go with `model` or `train_on`")
        );
        Ok(ModelChoice {
            file,
            train_on: train_on.unwrap_or_default(),
            training: TrainingConfig::from_overrides(overrides)
                .map_err(|error| self.fail(error))?,
            hold_out: hold_out.unwrap_or_default(),
        })
    }
}

fn read_parameters(parameters: Table) -> Result<Grid> {
    let mut grid = Grid::default();
    for (name, values) in parameters {
        let is_reserved =
            RESERVED_NAMES.contains(&name.as_str()) || name.parse::<Measure>().is_ok();
        ensure!(!is_reserved, "parameter name {name:?} is reserved; choose another");
        grid.add_axis(&name, values).map_err(|error| anyhow!("{name}: {error}"))?;
    }
    Ok(grid)
}

fn measure(name: &str) -> Result<Measure> {
    name.parse().map_err(Error::msg)
}

fn listed<'a>(
    ids: impl IntoIterator<Item = &'a String>,
    corpora: &[Subject],
) -> Result<Vec<Subject>> {
    let find = |id: &String| match corpora.iter().find(|subject| subject.id() == id) {
        Some(subject) => Ok(subject.clone()),
        None => {
            let choices = corpora.iter().map(Subject::id).join(", ");
            bail!("{id:?} is not among `corpora`; the choices are {choices}")
        }
    };
    ids.into_iter().unique().map(find).collect()
}

fn trainable(ids: &[String], corpora: &[Subject]) -> Result<Vec<Subject>> {
    let subjects = listed(ids, corpora)?;
    for subject in &subjects {
        ensure!(
            subject.catalogued().is_none() && subject.role() == Role::Development,
            "cannot train on {}; `train_on` takes your own corpora whose role is development",
            subject.id()
        );
    }
    Ok(subjects)
}

fn tuned(tune: Tune, corpora: &[Subject]) -> Result<Choice> {
    ensure!(!tune.on.is_empty(), "`on` must name a development corpus");
    let mut on = Vec::new();
    for id in &tune.on {
        let listed = corpora.iter().find(|subject| subject.id() == id).cloned();
        let subject =
            listed.map_or_else(|| Catalogue::embedded().corpus(id).map(Subject::Catalogued), Ok)?;
        ensure!(
            subject.role() == Role::Development,
            "cannot tune on {id}, which is not a development corpus; to see its best figure, use `oracle`"
        );
        on.push(subject);
    }
    Ok(Choice::Tuned { on, measure: measure(&tune.measure)?, threshold_only: tune.threshold_only })
}
