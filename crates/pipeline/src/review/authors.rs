//! The authorships of a running review, kept consistent with the labels file.

use std::path::Path;

use itertools::Itertools;
use namesakes_core::{Label, Subject};
use namesakes_input::bibliography::read_labels;
use namesakes_input::{Given, LabelChange};
use rustc_hash::FxHashSet;

use super::queue::{AnswerRequest, Queue};
use crate::authors::linkage::BlockScores;
use crate::authors::people::{People, list_row_keys};
use crate::authors::report::AuthorReport;
use crate::authors::resolver::BlockedRows;
use crate::authors::rows::{list_rows, list_spellings};
use crate::authors::{AuthorOptions, AuthorResolver};
use crate::error::{Error, Result};
use crate::files::is_among;
use crate::label_file::LabelFile;
use crate::person_ids::{PersonIds, RowKey};
use crate::report::document::render_links;
use crate::reporter::{CancellationToken, Reporter};

/// The state of `review --authors`.
pub struct AuthorSession<'a> {
    input: BlockedRows<'a>,
    keys: Vec<RowKey>,
    resolver: AuthorResolver,
    cache: Vec<BlockScores>,
    /// For each row, the index of its person when the people were last rendered.
    person_indices: Vec<usize>,
    file: LabelFile,
}

impl AuthorSession<'_> {
    /// Resolves the authorships under the labels at `labels_path`, which is created if it is
    /// missing. The session borrows the papers, so it is passed to `serve` and not returned.
    pub fn open<T>(
        options: &AuthorOptions,
        labels_path: &Path,
        reporter: &Reporter,
        serve: impl FnOnce(AuthorSession) -> T,
    ) -> Result<T> {
        if is_among(labels_path, options.inputs.iter().filter_map(Given::path)) {
            return Err(Error::LabelsOverwriteInput(labels_path.into()));
        }
        let mut resolver = options.create_resolver()?;
        let papers = options.read_papers(reporter)?;
        let file = LabelFile::open_with_reader(labels_path, options.encoding, |path, encoding| {
            read_labels(&path.into(), encoding)
        })?;
        resolver.labels = file.table.collect_labels()?;
        let rows = list_rows(&papers);
        let spellings = list_spellings(&rows);
        let (input, mut cache) = (BlockedRows::new(&rows, &spellings), Vec::new());
        resolver.resolve_blocks(&input, &mut cache, reporter, &CancellationToken::default())?;
        let (keys, person_indices) = (list_row_keys(&rows), (0..rows.len()).collect());
        Ok(serve(AuthorSession { input, keys, resolver, cache, person_indices, file }))
    }

    /// Applies the file's labels. Returns the rows that a label between `labelled_rows` can affect,
    /// or all rows, and their people as JSON.
    fn render_people(&mut self, labelled_rows: Option<[usize; 2]>) -> Result<(Vec<usize>, String)> {
        self.resolver.labels = self.file.table.collect_labels()?;
        let (reporter, cancellation) = (Reporter::default(), CancellationToken::default());
        let resolution =
            self.resolver.resolve_blocks(&self.input, &mut self.cache, &reporter, &cancellation)?;
        let people = People::new(&resolution.clusters, &self.keys, &PersonIds::default());
        let rows = match labelled_rows {
            Some(rows) => self.list_affected_rows(rows, &people.indices),
            None => (0..self.keys.len()).collect(),
        };
        let report = AuthorReport::new(&self.input, &resolution, &people, &self.resolver.labels);
        let rendered = report.render_people(rows.iter().copied());
        self.person_indices = people.indices;
        Ok((rows, rendered))
    }

    /// The closure of `rows` under sharing a block, an earlier person or a current person.
    fn list_affected_rows(&self, rows: [usize; 2], person_indices: &[usize]) -> Vec<usize> {
        let mut block_indices = vec![0; person_indices.len()];
        for (index, block) in self.input.blocks.iter().enumerate() {
            block.members.iter().for_each(|member| block_indices[member.row] = index);
        }
        let mut affected = rows.to_vec();
        loop {
            let earlier_count = affected.len();
            for indices in [&block_indices, &self.person_indices, person_indices] {
                let groups: FxHashSet<_> = affected.iter().map(|&row| indices[row]).collect();
                affected = indices.iter().positions(|group| groups.contains(group)).collect();
            }
            if affected.len() == earlier_count {
                return affected;
            }
        }
    }
}

impl Queue for AuthorSession<'_> {
    fn render_app(&mut self) -> anyhow::Result<String> {
        self.file.reload()?;
        Ok(render_links("authors", &self.render_people(None)?.1, true))
    }

    fn get_text(&self, document: usize) -> Option<String> {
        let paper = self.input.rows.get(document)?.paper;
        let authors = paper.authors.iter().map(|author| &author.name).join("; ");
        Some(format!("{}\n{authors}\n\n{}", paper.title, paper.abstract_text).trim().into())
    }

    fn save_answer(&mut self, request: AnswerRequest) -> anyhow::Result<String> {
        let AnswerRequest { other, document, answer } = request;
        let rows = self.input.rows;
        anyhow::ensure!(
            document != other && document.max(other) < rows.len(),
            "expected two different rows below {}, got {document} and {other}",
            rows.len()
        );
        let ids = [document, other].map(|row| rows[row].format_id());
        let is_replaced = |label: &Label| {
            let ends = label.ends();
            ids.iter().all(|id| ends.contains(&Subject::Page(id.clone())))
        };
        let label = answer.map(|answer| Label::pair(&ids[0], &ids[1], answer.to_same()));

        let _lock = self.file.lock()?;
        let was_edited = self.file.reload()?;
        let removed = self.file.table.find_replaced_rows(is_replaced, label.as_ref())?;
        let mut change = LabelChange { removed, ..LabelChange::default() };
        if let Some(label) = label {
            change.add_label(&rows[document].author.name, &label);
        }
        self.file.write(&self.file.render_change(&change)?)?;
        let (stale, people) = self.render_people((!was_edited).then_some([document, other]))?;
        Ok(format!(r#"{{"stale": {stale:?}, "people": {people}}}"#))
    }
}
