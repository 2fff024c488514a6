//! Runs every method of an experiment on every corpus.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use include_dir::{Dir, include_dir};
use itertools::{Itertools, chain};
use namesakes_algorithm::Method;
use namesakes_core::Clustering;
use namesakes_corpus::{Catalogue, Store, hex_digest, write_pages};
use namesakes_input::Answers;
use namesakes_pipeline::{CancellationToken, Error::Cancelled};

use super::collectors::authorships::Authorships;
use super::collectors::phrases;
use super::command::ExternalCommand;
use super::definition::Experiment;
use super::entry::{Choice, Entry, System};
use super::loaded::Loaded;
use super::measured::{Measured, SkippedRun};
use super::provenance::Provenance;
use super::rows::{Reported, RowPrefix, Rows};
use super::session::Session;
use super::subject::Subject;
use super::trial::{PreparedCase, Trial};
use super::tuning::{Tried, curve, middle_of_best};
use crate::console;
use crate::record::Record;

/// The code that tunes, scores and collects. Rows depend on it as they do on the trained models.
static HARNESS_SOURCE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/experiment");

/// A paired test needs two names.
const DRY_RUN_BLOCK_COUNT: usize = 2;

#[derive(Default)]
pub struct RunOptions {
    /// Corpora and sources to leave out, even if they are installed.
    pub excluded: Vec<String>,
    /// A run that needs training is skipped if its digest is the one here.
    pub training_digests: BTreeMap<String, String>,
    /// Gives every kind of row with the figures of one small stand-in block. That shows in a moment
    /// whether the tables and plots can be built.
    pub is_dry_run: bool,
    /// Checked before each block, and while a command runs.
    pub cancellation: CancellationToken,
}

struct Run<'a> {
    session: &'a mut Session,
    experiment: &'a Experiment,
    options: &'a RunOptions,
    rows: Rows,
    measured: Measured,
}

/// For each block, the trial of each grid point.
type Trials = Vec<Vec<Trial>>;

impl Session {
    pub fn run(&mut self, experiment: &Experiment) -> Result<Measured> {
        self.run_with(experiment, &RunOptions::default())
    }

    pub fn dry_run(&mut self, experiment: &Experiment) -> Result<Measured> {
        self.run_with(experiment, &RunOptions { is_dry_run: true, ..RunOptions::default() })
    }

    pub fn run_with(&mut self, experiment: &Experiment, options: &RunOptions) -> Result<Measured> {
        let provenance = Provenance::from_experiment(experiment)?;
        let measured =
            Measured { provenance, is_dry_run: options.is_dry_run, ..Measured::default() };
        let mut run = Run { session: self, experiment, options, rows: Rows::default(), measured };
        run.check_names()?;
        for entry in &experiment.entries {
            run.run_entry(entry)?;
        }
        if !experiment.phrases.is_empty() && run.use_data(Store::WIKIPEDIA)? {
            let index = run.session.snippets.wikipedia(&run.session.store)?;
            for record in phrases::collect_records(&index, &experiment.phrases)? {
                run.rows.push(&RowPrefix::default(), record, None);
            }
        }
        if let Some(authorships) = &experiment.authorships
            && run.use_data(Authorships::SOURCE)?
        {
            let papers = if options.is_dry_run {
                Arc::default()
            } else {
                run.session.store.load_anthology()?
            };
            for record in authorships.collect_records(&papers)? {
                run.rows.push(&RowPrefix::default(), record, None);
            }
        }
        Ok(Measured { tables: run.rows.into_tables()?, ..run.measured })
    }
}

impl Run<'_> {
    /// Returns whether a catalogued corpus or source is available, and records that.
    fn use_data(&mut self, id: &str) -> Result<bool> {
        let provenance = &mut self.measured.provenance;
        if self.options.excluded.iter().any(|excluded| excluded == id)
            || !self.session.store.is_installed(id)?
        {
            if !provenance.not_installed.iter().any(|missing| missing == id) {
                provenance.not_installed.push(id.into());
            }
            return Ok(false);
        }
        for source in Catalogue::embedded().sources_of(id)? {
            let digest = source.digest.clone().unwrap_or("not pinned".into());
            provenance.sources.insert(source.id.clone(), digest);
        }
        Ok(true)
    }

    /// Returns whether all that training reads is available, and records that.
    fn use_training_data(&mut self, entry: &Entry) -> Result<bool> {
        let sources = self.session.models.list_sources(&entry.model.training);
        let available: Vec<_> = sources.iter().map(|id| self.use_data(id)).try_collect()?;
        Ok(!available.contains(&false))
    }

    /// `None` if the corpus is not installed.
    fn load_corpus(&mut self, subject: &Subject) -> Result<Option<Arc<Loaded>>> {
        if subject.catalogued().is_some() && !self.use_data(subject.id())? {
            return Ok(None);
        }
        let corpus = self.session.load_corpus(subject)?;
        self.measured.provenance.corpora.insert(subject.id().into(), corpus.digest.clone());
        Ok(Some(corpus))
    }

    /// `None` unless all are installed.
    fn load_corpora<'s>(
        &mut self,
        subjects: impl IntoIterator<Item = &'s Subject>,
    ) -> Result<Option<Vec<Arc<Loaded>>>> {
        let corpora: Vec<_> =
            subjects.into_iter().map(|subject| self.load_corpus(subject)).try_collect()?;
        Ok(corpora.into_iter().collect())
    }

    /// A mistyped name would silently be left out.
    fn check_names(&mut self) -> Result<()> {
        let experiment = self.experiment;
        let Some(corpora) = self.load_corpora(&experiment.corpora)? else { return Ok(()) };
        let cases = || corpora.iter().flat_map(|corpus| corpus.cases.iter());
        for name in &experiment.names {
            if !cases().any(|case| case.has_name(name.get_ref())) {
                let message = format!("no corpus has the name {:?}", name.get_ref());
                bail!(experiment.layout.document.error_at(name.span().start, message));
            }
        }
        self.measured.names = Some(cases().map(|case| case.collection.name.clone()).collect());
        Ok(())
    }

    /// A digest of all that the entry's rows on `subject` depend on. `None` if they need no
    /// training, or if data is missing.
    fn compute_training_digest(
        &mut self,
        entry: &Entry,
        subject: &Subject,
    ) -> Result<Option<String>> {
        if self.options.is_dry_run
            || !(entry.needs_training_for(subject) || entry.needs_training_to_tune())
        {
            return Ok(None);
        }
        let subjects = chain!([subject], entry.tuned_on(), &entry.model.train_on);
        let Some(corpora) = self.load_corpora(subjects)? else { return Ok(None) };
        if !self.use_training_data(entry)? {
            return Ok(None);
        }
        let corpus_digests: Vec<_> =
            corpora.iter().map(|corpus| corpus.compute_input_digest()).try_collect()?;
        let collectors = HARNESS_SOURCE.get_dir("collectors");
        let source_files = chain!([&HARNESS_SOURCE], collectors).flat_map(Dir::files);
        let inputs = (
            self.session.compute_training_digest(entry)?,
            source_files.map(|file| hex_digest(file.contents())).sorted().collect_vec(),
            &self.measured.provenance.models,
            &entry.definition,
            (&self.experiment.collect, &self.experiment.names),
            corpus_digests,
        );
        Ok(Some(hex_digest(&serde_json::to_vec(&inputs)?)))
    }

    fn run_entry(&mut self, entry: &Entry) -> Result<()> {
        let (mut pending, mut digests, mut is_any_skipped) = (Vec::new(), Vec::new(), false);
        for subject in &entry.corpora {
            if let Some(digest) = self.compute_training_digest(entry, subject)? {
                let key = format!("{} on {}", entry.label, subject.id());
                let is_unchanged = self.options.training_digests.get(&key) == Some(&digest);
                digests.push((key, digest));
                if is_unchanged {
                    let (method, corpus) = (entry.label.clone(), Some(subject.id().into()));
                    self.measured.skipped.push(SkippedRun { method, corpus });
                    is_any_skipped = true;
                    continue;
                }
            }
            if self.load_corpus(subject)?.is_some() {
                pending.push(subject);
            }
        }
        let failure_count = self.measured.failures.len();
        if is_any_skipped && pending.is_empty() && entry.needs_training_to_tune() {
            self.measured.skipped.push(SkippedRun { method: entry.id.clone(), corpus: None });
        } else {
            self.tune_and_score(entry, &pending)?;
        }
        // A failed run is never skipped.
        if self.measured.failures.len() == failure_count {
            self.measured.provenance.training.extend(digests);
        }
        Ok(())
    }

    fn tune_and_score(&mut self, entry: &Entry, subjects: &[&Subject]) -> Result<()> {
        let tuned_on = entry.tuned_on().iter().map(|subject| self.run_grid(subject, entry, true));
        let development: Vec<_> = tuned_on.try_collect()?;
        let Some(development) = development.into_iter().collect::<Option<Vec<_>>>() else {
            return Ok(());
        };
        self.record_tuning(entry, &development)?;
        for &subject in subjects {
            let tried = match development.iter().find(|tried| tried.corpus.subject == *subject) {
                Some(tried) => Some(tried.clone()),
                None => self.run_grid(subject, entry, false)?,
            };
            let Some(mut tried) = tried else { continue };
            tried.trials.retain(|&block, _| self.experiment.picks(&tried.corpus.cases[block]));
            if self.options.is_dry_run {
                self.thin_out_blocks(&mut tried);
            }
            let reported = self.rows.add_scores(self.experiment, entry, &tried, &development);
            self.run_collectors(entry, &tried.corpus, reported)?;
        }
        Ok(())
    }

    /// Keeps a few blocks, and those that a table may select by name.
    fn thin_out_blocks(&self, tried: &mut Tried) {
        let (definition, mut count) = (&self.experiment.layout.document.text, 0);
        tried.trials.retain(|&block, _| {
            count += 1;
            count <= DRY_RUN_BLOCK_COUNT
                || definition.contains(&tried.corpus.cases[block].collection.name)
        });
    }

    /// Runs every grid point on the picked blocks or, for tuning, on all. `None` if data is missing.
    fn run_grid(
        &mut self,
        subject: &Subject,
        entry: &Entry,
        is_tuning: bool,
    ) -> Result<Option<Tried>> {
        let Some(corpus) = self.load_corpus(subject)? else { return Ok(None) };
        let is_picked = |case| is_tuning || self.experiment.picks(case);
        let blocks = corpus.cases.iter().positions(is_picked).collect_vec();
        if (entry.needs_training_for(subject) && !self.use_training_data(entry)?)
            || blocks.is_empty()
        {
            return Ok(None);
        }
        if entry.searches_wikipedia() {
            self.use_data(Store::WIKIPEDIA)?;
        }
        let trials = match &entry.system {
            System::BuiltIn(methods) => self.run_methods(&corpus, &blocks, entry, methods)?,
            System::Command(command) => self.run_command(&corpus, &blocks, entry, command)?,
            System::Outputs(paths) => {
                self.score_output(&corpus, &blocks, entry, &Answers::read(&paths[subject.id()])?)?
            }
        };
        let tried = Tried { corpus, trials: blocks.into_iter().zip(trials).collect() };
        self.measured.failures.extend(tried.describe_failures(entry));
        self.measured.warnings.extend(tried.describe_missing_rows(entry));
        Ok(Some(tried))
    }

    fn run_methods(
        &mut self,
        corpus: &Loaded,
        blocks: &[usize],
        entry: &Entry,
        methods: &[Method],
    ) -> Result<Trials> {
        let mut trials = vec![Vec::new(); blocks.len()];
        for methods in methods.chunks(entry.count_thresholds()) {
            let sweep = |case: &PreparedCase| case.sweep_thresholds(methods);
            let swept = self.map_blocks(corpus, blocks, entry, &methods[0], sweep)?;
            trials.iter_mut().zip(swept).for_each(|(trials, swept)| trials.extend(swept));
        }
        Ok(trials)
    }

    /// Grid points run one at a time, so that each has the whole machine and its time is comparable.
    fn run_command(
        &mut self,
        corpus: &Loaded,
        blocks: &[usize],
        entry: &Entry,
        command: &ExternalCommand,
    ) -> Result<Trials> {
        let cases = blocks.iter().map(|&block| corpus.cases[block].clone()).collect_vec();
        let mut input = Vec::new();
        write_pages(&cases, &mut input)?;
        let id = corpus.subject.id();
        let bar = console::progress(&format!("{id}, {}", entry.label), Some(entry.grid.len()));
        let mut trials = vec![Vec::new(); cases.len()];
        for (point, parameters) in entry.grid.iter().enumerate() {
            let start = Instant::now();
            let RunOptions { is_dry_run, cancellation, .. } = self.options;
            let output = (!is_dry_run).then(|| command.run(&input, parameters, cancellation));
            ensure!(!cancellation.is_cancelled(), Cancelled);
            let time = Record::Times { seconds: start.elapsed().as_secs_f64() };
            self.rows.push(
                &RowPrefix::from_point(&entry.label, entry, point, Some(id)),
                time,
                None,
            );
            for (trials, case) in trials.iter_mut().zip(&cases) {
                trials.push(match &output {
                    Some(Ok(output)) => Trial::from_output(case, output),
                    Some(Err(error)) => Trial::from_failure(format!("{error:#}")),
                    None => Trial::from_clustering(
                        case,
                        &Clustering::new([case.key.pages()]),
                        Vec::new(),
                    ),
                });
            }
            bar.inc(1);
        }
        Ok(trials)
    }

    fn score_output(
        &mut self,
        corpus: &Loaded,
        blocks: &[usize],
        entry: &Entry,
        output: &Answers,
    ) -> Result<Trials> {
        let cases = || blocks.iter().map(|&block| &corpus.cases[block]);
        let labels =
            cases().map(|case| Some(output.get(&case.collection.name)?.labels(&case.ids())));
        let digest = hex_digest(&serde_json::to_vec(&labels.collect_vec())?);
        let key = format!("the clusters of {} on {}", entry.label, corpus.subject.id());
        self.measured.provenance.corpora.insert(key, digest);
        Ok(cases().map(|case| vec![Trial::from_output(case, output)]).collect())
    }

    fn map_blocks<T: Clone + Send>(
        &mut self,
        corpus: &Loaded,
        blocks: &[usize],
        entry: &Entry,
        method: &Method,
        work: impl Fn(&PreparedCase) -> T + Sync,
    ) -> Result<Vec<T>> {
        if self.options.is_dry_run {
            return Ok(vec![self.session.map_stand_in(corpus, entry, work)?; blocks.len()]);
        }
        let cancellation = &self.options.cancellation;
        let work = |case: &PreparedCase| (!cancellation.is_cancelled()).then(|| work(case));
        let results = self.session.map_blocks(corpus, blocks, entry, method, work)?;
        Ok(results.into_iter().collect::<Option<_>>().ok_or(Cancelled)?)
    }

    /// Saves the curve over all development blocks, and its best point.
    fn record_tuning(&mut self, entry: &Entry, development: &[Tried]) -> Result<()> {
        let Choice::Tuned { measure, .. } = entry.choice else { return Ok(()) };
        let curve = curve(development, measure, entry.grid.len(), |_, _| true);
        self.rows.add_curve(entry, measure, &curve);
        let Some(best) = middle_of_best(&curve) else {
            let failure = format!("{}: no setting ran on every name that it is tuned on", entry.id);
            self.measured.failures.push(failure);
            return Ok(());
        };
        // Labels that differ only in their punctuation must not share a file.
        let stem = format!("tuned-{}", entry.id.replace(|c: char| !c.is_alphanumeric(), "-"));
        let (mut file, mut number) = (format!("{stem}.toml"), 1);
        while self.measured.tuned.contains_key(&file) {
            number += 1;
            file = format!("{stem}-{number}.toml");
        }
        self.measured.tuned.insert(file, toml::to_string(&entry.get_settings(best)?)?);
        Ok(())
    }

    /// Adds what the experiment collects beside scores, for the points that were reported.
    fn run_collectors(&mut self, entry: &Entry, corpus: &Loaded, reported: Reported) -> Result<()> {
        let collectors = self.experiment.collect.iter().unique().collect_vec();
        if collectors.is_empty() || entry.methods().is_empty() || entry.shuffle_seed.is_some() {
            return Ok(());
        }
        for (point, prefixes) in reported {
            let method = &entry.methods()[point];
            let collect = |prepared: &PreparedCase| -> Result<(Vec<Record>, bool), String> {
                let records = prepared.analyse(method).and_then(|analysis| {
                    let records = collectors
                        .iter()
                        .map(|collector| collector.collect_records(prepared, method, &analysis));
                    records.flatten_ok().collect()
                });
                Ok((records.map_err(|error| error.to_string())?, prepared.is_in_sample()))
            };
            let blocks = prefixes.keys().copied().collect_vec();
            let collected = self.map_blocks(corpus, &blocks, entry, method, collect)?;
            for (prefix, collected) in prefixes.values().zip(collected) {
                let (records, is_in_sample) = collected.map_err(anyhow::Error::msg)?;
                records
                    .into_iter()
                    .for_each(|record| self.rows.push(prefix, record, Some(is_in_sample)));
            }
        }
        Ok(())
    }
}
