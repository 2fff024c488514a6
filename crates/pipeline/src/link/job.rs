//! From documents and a people table to the links between them.

use std::path::PathBuf;

use itertools::Itertools;
use namesakes_algorithm::{Page, Resources};
use namesakes_input::{DocumentSet, Given, LabelIds, LabelTable, PeopleTable, examples};

use super::blocks::{Block, Blocking};
use super::line_wrap::unwrap_lines;
use super::mentions::find_mentions;
use super::name_index::NameIndex;
use super::previous::PreviousLinks;
use super::table::{Candidate, LinkTable};
use crate::error::{Error, Result};
use crate::files::load_model;
use crate::job::create_progress_callback;
use crate::label_file::get_lock_path;
use crate::ordered::for_each_ordered;
use crate::reporter::{CancellationToken, Event, Reporter};
use crate::warning::Warning;

/// What to link.
pub struct LinkOptions {
    /// The documents.
    pub inputs: Vec<Given>,
    /// How to read them. The name is ignored.
    pub input_options: namesakes_input::Options,
    /// The table of known people.
    pub people: Given,
    /// Labels whose `person` is a person id, which confirm or reject links.
    pub labels: Option<Given>,
    /// An earlier output to compare with.
    pub previous: Option<Given>,
    /// Overrides the embedded model.
    pub model: Option<PathBuf>,
}

/// Decides, for each person and each document that mentions their name, whether it is about them.
pub fn link_documents(
    options: LinkOptions,
    reporter: &Reporter,
    cancellation: &CancellationToken,
) -> Result<LinkTable> {
    let LinkOptions { inputs, mut input_options, people, labels, previous, model } = options;
    let report_warnings = |warnings: Vec<namesakes_input::Warning>| {
        warnings.into_iter().for_each(|warning| reporter.warn(Warning::Input(warning.into())));
    };
    let PeopleTable { profiles, warnings, files } = PeopleTable::read(&people, &input_options)?;
    report_warnings(warnings);
    let tables = [Some(&people), labels.as_ref(), previous.as_ref()];
    let table_paths = tables.into_iter().filter_map(|given| given?.path()).map_into();
    let lock_path = labels.as_ref().and_then(Given::path).map(get_lock_path);
    input_options.except.extend(table_paths.chain(lock_path).chain(files));
    let labels =
        labels.map(|it| LabelTable::from_given(&it, input_options.encoding)).transpose()?;
    let previous = previous.as_ref().map(PreviousLinks::read).transpose()?;
    let resources = Resources { model: load_model(model.as_deref())?, ..Resources::default() };

    let blocking = Blocking::new(&profiles);
    let index = NameIndex::new(&blocking.names);
    let documents = DocumentSet::open(inputs, input_options)?;
    let document_count = documents.count_documents();
    let (selected, warnings) = documents.filter_map(|mut page: Page, has_own_id| {
        if cancellation.is_cancelled() {
            return None;
        }
        page.text = unwrap_lines(&page.text).unwrap_or(page.text);
        let mentions = find_mentions(&page, &index);
        (!mentions.is_empty()).then_some((page, has_own_id, mentions))
    })?;
    drop(index);
    report_warnings(warnings);
    let (pages, has_own_id, mentions): (Vec<_>, Vec<_>, _) = selected.into_iter().multiunzip();

    let mut link_labels = Vec::new();
    if let Some(table) = labels {
        table.warnings.iter().for_each(|message| reporter.warn(Warning::Input(message.clone())));
        link_labels = table.resolve_links(&LabelIds::new(&pages, &has_own_id))?;
    }
    let blocks = blocking.into_blocks(mentions);
    let candidates = score_blocks(&blocks, &pages, &resources, reporter, cancellation)?;
    let mut table = LinkTable { profiles, pages, has_own_id, candidates, previous, document_count };
    let unused_labels = table.apply_labels(link_labels);

    let unmentioned = table.list_people().filter(|&person| table.get_candidates(person).is_empty());
    let unmentioned = unmentioned.map(|person| format!("{:?}", table.profiles[person].name));
    for (problem, items) in [
        ("no document mentions", unmentioned.unique().collect()),
        (
            "labels with an unknown `person` or `id`, or for a document without the name, are ignored:",
            unused_labels,
        ),
    ] {
        if !items.is_empty() {
            reporter.warn(Warning::Input(format!("{problem} {}", examples(&items)).into()));
        }
    }
    Ok(table)
}

fn score_blocks(
    blocks: &[Block],
    pages: &[Page],
    resources: &Resources,
    reporter: &Reporter,
    cancellation: &CancellationToken,
) -> Result<Vec<Candidate>> {
    let score_block = |index: usize| {
        let page_count = blocks[index].count_documents();
        let progress = create_progress_callback(reporter.clone(), cancellation.clone(), page_count);
        blocks[index].score(pages, &Resources { progress, ..resources.clone() })
    };
    let check_cancellation =
        || (!cancellation.is_cancelled()).then_some(()).ok_or(Error::Cancelled);
    let mut candidates = Vec::new();
    reporter.report(Event::Started { block_count: blocks.len() });
    let result = for_each_ordered(blocks.len(), score_block, |result| {
        reporter.report(Event::BlockFinished);
        check_cancellation().and(result).map(|scored| candidates.extend(scored))
    });
    reporter.report(Event::Finished);
    check_cancellation().and(result).map(|()| candidates)
}
