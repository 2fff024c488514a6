//! `cluster`, `questions` and the report.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use namesakes::{Snippets, select_method};
use namesakes_input::Options;
use namesakes_pipeline::output::{questions, records};
use namesakes_pipeline::report::{ReportFile, render_block, render_report};
use namesakes_pipeline::{CancellationToken, ClusterOptions, ClusteringJob, LabelUse, Reporter};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::given::Data;
use crate::messages::{Error, to_exception};
use crate::table::columns;
use crate::work;

/// A [`ClusteringJob`], with the number of threads to run it on.
#[pyclass(frozen, module = "namesakes._native")]
pub struct Job {
    job: Arc<ClusteringJob>,
    threads: Option<NonZeroUsize>,
    is_frame: bool,
}

#[pymethods]
impl Job {
    #[new]
    #[pyo3(signature = (
        *, inputs, columns, seeds, labelled_seeds, labels, allow_dirs, asks_questions,
        name=None, encoding=None, method=None, threshold=None, config=None, model=None, threads=None,
        previous=None,
    ))]
    #[expect(clippy::too_many_arguments, reason = "PyO3 names a keyword that has the wrong type")]
    fn new(
        py: Python,
        inputs: Vec<Data>,
        columns: Vec<String>,
        seeds: Vec<PathBuf>,
        labelled_seeds: Vec<(String, Data)>,
        labels: Option<Data>,
        allow_dirs: Vec<PathBuf>,
        asks_questions: bool,
        name: Option<String>,
        encoding: Option<&str>,
        method: Option<String>,
        threshold: Option<f64>,
        config: Option<PathBuf>,
        model: Option<PathBuf>,
        threads: Option<isize>,
        previous: Option<Data>,
    ) -> PyResult<Self> {
        let threads = threads.map(|threads| check_positive(threads, "threads")).transpose()?;
        let is_frame = matches!(inputs[..], [Data::Columns(..)]);
        let input_options =
            Options { name, ..parse_input_options(&columns, allow_dirs, encoding)? };
        let read_pages =
            |data: Data, title| data.given(py, title, |header| input_options.knows(header));
        let inputs = inputs.into_iter().map(|data| read_pages(data, "pages"));
        let read_seed = |(label, data)| Ok((label, read_pages(data, "seeds")?));
        let options = ClusterOptions {
            inputs: inputs.collect::<PyResult<_>>()?,
            labelled_seeds: labelled_seeds.into_iter().map(read_seed).collect::<PyResult<_>>()?,
            labels: labels.map(|data| data.given(py, "labels", |_| true)).transpose()?,
            previous: previous.map(|data| data.given(py, "previous", |_| true)).transpose()?,
            label_use: if asks_questions { LabelUse::Ask } else { LabelUse::Apply },
            input_options,
            seeds,
            threshold,
            model,
            ..ClusterOptions::default()
        };
        let job = work::run(py, threads, move |reporter, _| {
            let method = select_method(method.as_deref(), config.as_deref())?;
            let snippets = Box::new(Snippets::new(reporter));
            let options = ClusterOptions { method, snippets: Some(snippets), ..options };
            Ok(ClusteringJob::open(options, reporter)?)
        })?;
        Ok(Self { job: job.into(), threads, is_frame })
    }

    /// The index of a frame's id column.
    #[getter]
    fn id_column(&self) -> Option<usize> {
        self.job.input().id_column().filter(|_| self.is_frame)
    }

    /// The columns of `cluster --format csv`. For a frame they are in its order, and the list has
    /// the index of each row in the frame.
    fn cluster<'py>(
        &self,
        py: Python<'py>,
        html: Option<PathBuf>,
    ) -> PyResult<(Bound<'py, PyDict>, Vec<usize>)> {
        let is_frame = self.is_frame;
        let (indices, rows): (_, Vec<_>) = self.run(py, move |job, reporter, cancellation| {
            let report = html.map(ReportFile::new).transpose()?;
            let blocks = job.collect(reporter, cancellation, |block| {
                let rows = match is_frame {
                    true => records::build_aligned_rows(&block, job.person_ids()),
                    false => records::build_rows(&block, job.person_ids())
                        .into_iter()
                        .map(|row| (0, row))
                        .collect(),
                };
                Ok((rows, report.as_ref().map(|report| report.render_block(&block))))
            })?;
            let (rows, report_blocks): (Vec<_>, Vec<_>) = blocks.into_iter().unzip();
            if let Some(report) = report {
                report.write(&report_blocks.into_iter().flatten().collect::<Vec<_>>())?;
            }
            let mut rows: Vec<_> = rows.into_iter().flatten().collect();
            rows.sort_by_key(|(index, _)| *index);
            Ok(rows.into_iter().unzip())
        })?;
        Ok((columns(py, &records::build_header(self.job.person_ids()), &rows)?, indices))
    }

    /// The columns of `questions`.
    fn questions<'py>(&self, py: Python<'py>, count: isize) -> PyResult<Bound<'py, PyDict>> {
        let count = check_positive(count, "count")?.get();
        let blocks = self.run(py, move |job, reporter, cancellation| {
            job.collect(reporter, cancellation, |block| questions::build_rows(&block, count))
        })?;
        columns(py, &questions::HEADER, &blocks.concat())
    }

    /// The report as HTML. It clusters again, without repeating the warnings: each block's
    /// dendrogram and features would take far more memory than its pages.
    fn report(&self, py: Python) -> PyResult<String> {
        self.run(py, |job, _, cancellation| {
            let blocks =
                job.collect(&Reporter::default(), cancellation, |block| Ok(render_block(&block)));
            Ok(render_report(&blocks?))
        })
    }
}

impl Job {
    fn run<T: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce(
            &ClusteringJob,
            &Reporter,
            &CancellationToken,
        ) -> namesakes_pipeline::Result<T>
        + Send
        + 'static,
    ) -> PyResult<T> {
        let job = Arc::clone(&self.job);
        work::run(py, self.threads, move |reporter, cancellation| {
            Ok(work(&job, reporter, cancellation)?)
        })
    }
}

pub fn parse_input_options(
    columns: &[String],
    allow_dirs: Vec<PathBuf>,
    encoding: Option<&str>,
) -> PyResult<Options> {
    let columns = columns.iter().map(|mapping| mapping.parse().map_err(to_exception));
    Ok(Options {
        columns: columns.collect::<PyResult<_>>()?,
        allowed_folders: allow_dirs,
        encoding: encoding.map(str::parse).transpose().map_err(to_exception)?,
        ..Options::default()
    })
}

pub fn check_positive(number: isize, keyword: &str) -> PyResult<NonZeroUsize> {
    let positive = usize::try_from(number).ok().and_then(NonZeroUsize::new);
    positive.ok_or_else(|| Error::new_err(format!("`{keyword}` must be 1 or more, not {number}")))
}
