//! From bibliographic exports to the output table.

use std::path::PathBuf;

use namesakes_input::bibliography::{Bibliography, Paper, read_labels};
use namesakes_input::{Encoding, Given, Mapping};

use super::people::{People, list_row_keys};
use super::report::AuthorReport;
use super::resolver::{AuthorResolver, BlockedRows};
use super::rows::{list_rows, list_spellings};
use crate::block::round_confidence;
use crate::error::Result;
use crate::files::load_model;
use crate::options::check_threshold;
use crate::output::Cell;
use crate::person_ids::{ChangeSummary, PersonIds};
use crate::report::ReportFile;
use crate::reporter::{CancellationToken, Reporter};
use crate::warning::Warning;

const HEADER: [&str; 8] =
    ["paper_id", "position", "name", "person_id", "confidence", "orcid", "label", "title"];

/// What to read, and how to cluster it. Only `inputs` is required.
#[derive(Default)]
pub struct AuthorOptions {
    /// The bibliographies.
    pub inputs: Vec<Given>,
    /// The encoding of files that are not UTF-8. By default it is guessed.
    pub encoding: Option<Encoding>,
    /// What the headers of tables mean, where that is not what they say.
    pub columns: Vec<Mapping>,
    /// The user's must-links, cannot-links and person labels.
    pub labels: Option<Given>,
    /// An earlier output, whose person ids are carried over.
    pub previous: Option<Given>,
    /// Overrides the default threshold.
    pub threshold: Option<f64>,
    /// Overrides the embedded model.
    pub model: Option<PathBuf>,
    /// Where to write the HTML report.
    pub report: Option<ReportFile>,
}

impl AuthorOptions {
    /// A resolver without labels.
    pub(crate) fn create_resolver(&self) -> Result<AuthorResolver> {
        let mut resolver = AuthorResolver::default();
        resolver.threshold = check_threshold(self.threshold.unwrap_or(resolver.threshold))?;
        resolver.model = load_model(self.model.as_deref())?;
        Ok(resolver)
    }

    pub(crate) fn read_papers(&self, reporter: &Reporter) -> Result<Vec<Paper>> {
        let Bibliography { papers, warnings } =
            Bibliography::read(&self.inputs, self.encoding, &self.columns)?;
        warnings.into_iter().for_each(|warning| reporter.warn(Warning::Input(warning.into())));
        Ok(papers)
    }
}

/// The output of [`identify_authors`].
pub struct AuthorTable {
    /// The column names. `change` is among them only after an earlier output.
    pub header: Vec<&'static str>,
    /// A row for each authorship, in order of paper and position.
    pub rows: Vec<Vec<Cell>>,
    /// The number of distinct papers.
    pub paper_count: usize,
    /// The number of distinct person ids.
    pub person_count: usize,
    /// How the people differ from those of the earlier output, if there is one.
    pub changes: Option<ChangeSummary>,
}

/// Reads the bibliographies, and gives each authorship a person id.
pub fn identify_authors(
    options: &AuthorOptions,
    reporter: &Reporter,
    cancellation: &CancellationToken,
) -> Result<AuthorTable> {
    let mut resolver = options.create_resolver()?;
    if let Some(labels) = &options.labels {
        resolver.labels = read_labels(labels, options.encoding)?.collect_labels()?;
    }
    let person_ids = PersonIds::from_authorships(options.previous.as_ref())?;
    let papers = options.read_papers(reporter)?;

    let rows = list_rows(&papers);
    let spellings = list_spellings(&rows);
    let input = BlockedRows::new(&rows, &spellings);
    let resolution = resolver.resolve_blocks(&input, &mut Vec::new(), reporter, cancellation)?;
    let people = People::new(&resolution.clusters, &list_row_keys(&rows), &person_ids);
    if let Some(file) = &options.report {
        let report = AuthorReport::new(&input, &resolution, &people, &resolver.labels);
        file.write_authors(&report.render_people(0..rows.len()))?;
    }
    let get_label = |row| resolution.clusters.get(row).label.map(String::from);
    let labels: Vec<_> = (0..rows.len()).map(get_label).collect();
    // The clusters are freed before the table is built, which lowers the peak memory.
    let confidences = { resolution }.confidences;
    let People { indices, identities, .. } = people;
    let build_row = |index: usize| {
        let (row, person) = (rows[index], indices[index]);
        let cells = [
            Cell::from(&row.paper.id),
            Cell::Number(row.author.position),
            Cell::from(&row.author.name),
            Cell::from(&identities.ids[person]),
            round_confidence(Some(confidences[index])).map_or(Cell::Empty, Cell::Confidence),
            row.author.orcid.as_ref().map_or(Cell::Empty, Cell::from),
            labels[index].as_ref().map_or(Cell::Empty, Cell::from),
            Cell::from(&row.paper.title),
        ];
        cells.into_iter().chain(identities.describe_change(index, person)).collect()
    };
    Ok(AuthorTable {
        header: HEADER.into_iter().chain(person_ids.get_change_header()).collect(),
        rows: (0..rows.len()).map(build_row).collect(),
        paper_count: papers.len(),
        person_count: identities.ids.len(),
        changes: person_ids.take_summary(),
    })
}
