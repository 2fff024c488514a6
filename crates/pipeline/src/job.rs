//! Clusters each block of an input.

use std::ops::ControlFlow;

use itertools::Itertools;
use namesakes_algorithm::{Collection, Documents, Method, ProgressCallback, Resources, Seed};
use namesakes_input::{Group, Input, LabelTable, labelled_seed, read_seeds};

use crate::block::{ClusteredBlock, PageSources};
use crate::error::{Error, Result};
use crate::files::load_model;
use crate::label_file::LabelFile;
use crate::options::{ClusterOptions, LabelUse, SnippetProvider};
use crate::ordered::for_each_ordered;
use crate::person_ids::PersonIds;
use crate::reporter::{CancellationToken, Event, Reporter};
use crate::warning::Warning;

/// A listed input with its method, seeds and labels. It can be run any number of times.
pub struct ClusteringJob {
    input: Input,
    method: Method,
    resources: Resources,
    snippets: Option<Box<dyn SnippetProvider>>,
    seeds: Vec<Seed>,
    labels: LabelTable,
    label_file: Option<LabelFile>,
    person_ids: PersonIds,
    /// Whether the options gave the name, and so the pages may not have been selected by it.
    has_name_option: bool,
}

impl ClusteringJob {
    /// Validates `options`, lists the input, and reads the seeds, the labels and the model.
    pub fn open(mut options: ClusterOptions, reporter: &Reporter) -> Result<Self> {
        let method = options.resolve_method()?;
        options.input_options.except = options.list_excluded_paths()?;
        let writable_path = options.labels_path().filter(|_| options.label_use == LabelUse::Write);
        let writable_path = writable_path.map(ToOwned::to_owned);

        let mut seeds = read_seeds(&options.seeds, &options.input_options)?;
        for (label, given) in options.labelled_seeds {
            seeds.push(labelled_seed(&label, given, &options.input_options)?);
        }
        let input = Input::of(options.inputs, &options.input_options)?;
        if !seeds.is_empty() && input.names().len() > 1 {
            return Err(Error::SeedsForSeveralBlocks);
        }
        input
            .warnings
            .iter()
            .for_each(|warning| reporter.warn(Warning::Input(warning.clone().into())));

        let model = load_model(options.model.as_deref())?;
        let encoding = options.input_options.encoding;
        let label_file = writable_path.map(|path| LabelFile::open(&path, encoding)).transpose()?;
        let labels = match (&label_file, &options.labels) {
            (Some(file), _) => file.table.clone(),
            (None, Some(given)) => LabelTable::from_given(given, encoding)?,
            (None, None) => LabelTable::default(),
        };
        labels.check_names(input.names().len())?;
        labels.warnings.iter().for_each(|message| reporter.warn(Warning::Input(message.clone())));

        let resources = Resources { model, ..Resources::default() };
        let person_ids = PersonIds::from_pages(options.previous.as_ref())?;
        let mut job = Self {
            input,
            method,
            resources,
            snippets: None,
            seeds,
            labels,
            label_file,
            person_ids,
            has_name_option: options.input_options.name.is_some(),
        };
        if let Some(mut provider) = options.snippets
            && job.method.capabilities().uses_snippets
        {
            job.check_block_sizes()?;
            provider.load(&job.method, &mut job.resources).map_err(Error::Snippets)?;
            job.snippets = Some(provider);
        }
        Ok(job)
    }

    /// The listed input. Its names are the blocks.
    pub fn input(&self) -> &Input {
        &self.input
    }

    /// The labels file, if the options had [`LabelUse::Write`] and its path.
    pub fn label_file(&self) -> Option<&LabelFile> {
        self.label_file.as_ref()
    }

    /// The source of the person ids, for the output formats that have them.
    pub fn person_ids(&self) -> &PersonIds {
        &self.person_ids
    }

    /// Clusters the blocks in parallel on the current rayon pool, and calls `transform` on each.
    /// `consume` gets the results in input order as they become ready, so few are held at a time.
    pub fn run<T: Send, E: From<Error> + Send>(
        &self,
        reporter: &Reporter,
        cancellation: &CancellationToken,
        transform: impl Fn(ClusteredBlock) -> Result<T> + Sync,
        mut consume: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let process_block = |index| {
            let (block, warnings) = self.cluster_block(index, reporter, cancellation)?;
            Ok((block.collection().name.clone(), warnings, transform(block)?))
        };
        let (mut names, mut missing_queries) = (Vec::new(), None);
        let block_count = self.input.names().len();
        reporter.report(Event::Started { block_count });
        let result = for_each_ordered(block_count, process_block, |result| {
            reporter.report(Event::BlockFinished);
            match result {
                _ if cancellation.is_cancelled() => Err(Error::Cancelled.into()),
                _ if missing_queries.is_some() => Ok(()),
                // The remaining blocks still run, so that the provider lists every missing query.
                Err(error @ Error::Block(_, namesakes_algorithm::Error::MissingQueries(_))) => {
                    missing_queries = Some(error);
                    Ok(())
                }
                Err(error) => Err(error.into()),
                Ok((name, warnings, output)) => {
                    names.push(name);
                    warnings.into_iter().for_each(|warning| reporter.warn(warning));
                    consume(output)
                }
            }
        });
        reporter.report(Event::Finished);
        result?;

        if let Some(provider) = &self.snippets {
            provider.check_queries().map_err(Error::Snippets)?;
        }
        missing_queries.map_or(Ok(()), Err)?;
        let unused_names = self.labels.list_other_names(names.iter().map(String::as_str));
        if !unused_names.is_empty() {
            reporter.warn(Warning::UnusedLabels(unused_names.into_iter().map_into().collect()));
        }
        Ok(())
    }

    /// Like [`run`](Self::run), but returns all the results. Pass `Ok` to keep the blocks.
    pub fn collect<T: Send>(
        &self,
        reporter: &Reporter,
        cancellation: &CancellationToken,
        transform: impl Fn(ClusteredBlock) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let mut outputs = Vec::new();
        self.run::<_, Error>(reporter, cancellation, transform, |output| {
            outputs.push(output);
            Ok(())
        })?;
        Ok(outputs)
    }

    fn check_block_sizes(&self) -> Result<()> {
        self.input.names().try_for_each(|index| {
            let documents = self.prepare_documents(self.input.load(index)?.collection);
            let result = self.method.check_size(&documents);
            result.map_err(|error| Error::Block(documents.collection().name.clone(), error))
        })
    }

    fn prepare_documents(&self, collection: Collection) -> Documents {
        Documents::new(Collection { seeds: self.seeds.clone(), ..collection })
    }

    fn cluster_block(
        &self,
        index: usize,
        reporter: &Reporter,
        cancellation: &CancellationToken,
    ) -> Result<(ClusteredBlock, Vec<Warning>)> {
        let Group { collection, spellings, files, has_own_id, rows, warnings, .. } =
            self.input.load(index)?;
        let page_count = collection.pages.len();
        let progress = create_progress_callback(reporter.clone(), cancellation.clone(), page_count);
        let documents = self.prepare_documents(collection);
        let analysis =
            (self.method.analyse(&documents, &Resources { progress, ..self.resources.clone() }))
                .map_err(|error| Error::Block(documents.collection().name.clone(), error))?;
        reporter.report(Event::Step { page_count, step: None });
        let sources = PageSources { spellings, files, has_own_id, rows };
        let block = ClusteredBlock::new(analysis, self.method.threshold(), sources, &self.labels)?;
        let warnings = warnings.into_iter().map_into().map(Warning::Input);
        let mut warnings = warnings.chain(block.list_warnings()).collect_vec();
        if self.has_name_option && block.is_name_mostly_missing() {
            warnings.push(Warning::NameMostlyMissing(block.collection().name.clone()));
        }
        Ok((block, warnings))
    }
}

pub(crate) fn create_progress_callback(
    reporter: Reporter,
    cancellation: CancellationToken,
    page_count: usize,
) -> ProgressCallback {
    ProgressCallback::new(move |step| {
        reporter.report(Event::Step { page_count, step: Some(step) });
        if cancellation.is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })
}
