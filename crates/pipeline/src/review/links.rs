//! The links of a running review, kept consistent with the labels file.

use std::path::Path;

use namesakes_core::{Label, Subject};
use namesakes_input::{Given, LabelChange, LabelIds, LinkLabel};
use serde_json::json;

use super::queue::{AnswerRequest, Queue};
use crate::error::{Error, Result};
use crate::files::is_among;
use crate::label_file::LabelFile;
use crate::link::{LinkOptions, LinkTable, link_documents};
use crate::reporter::{CancellationToken, Reporter};

/// The state of `review --people`.
pub struct LinkSession {
    table: LinkTable,
    ids: LabelIds,
    file: LabelFile,
}

impl LinkSession {
    /// Links the documents under the labels at `labels_path`, which is created if it is missing.
    pub fn open(mut options: LinkOptions, labels_path: &Path, reporter: &Reporter) -> Result<Self> {
        let inputs = options.inputs.iter().chain([&options.people]).filter_map(Given::path);
        if is_among(labels_path, inputs) {
            return Err(Error::LabelsOverwriteInput(labels_path.into()));
        }
        let file = LabelFile::open(labels_path, options.input_options.encoding)?;
        options.labels = Some(labels_path.into());
        let table = link_documents(options, reporter, &CancellationToken::default())?;
        Ok(Self { ids: LabelIds::new(&table.pages, &table.has_own_id), table, file })
    }

    fn reload_labels(&mut self) -> Result<Vec<LinkLabel>> {
        self.file.reload()?;
        Ok(self.file.table.resolve_links(&self.ids)?)
    }
}

impl Queue for LinkSession {
    fn render_app(&mut self) -> anyhow::Result<String> {
        let labels = self.reload_labels()?;
        self.table.apply_labels(labels);
        Ok(self.table.render_page(true))
    }

    fn get_text(&self, document: usize) -> Option<String> {
        Some(self.table.pages.get(document)?.texts().join("\n").trim().into())
    }

    fn save_answer(&mut self, request: AnswerRequest) -> anyhow::Result<String> {
        let AnswerRequest { other: person, document, answer } = request;
        let candidates = self.table.candidates.iter().filter(|it| it.document == document);
        let people: Vec<_> = candidates.map(|candidate| candidate.person).collect();
        anyhow::ensure!(
            people.contains(&person),
            "document {document} does not mention person {person}"
        );

        let _lock = self.file.lock()?;
        let mut labels = self.reload_labels()?;
        let profile = &self.table.profiles[person];
        labels.retain(|label| label.document == Some(document) && label.person_id == profile.id);
        let removed = labels.iter().map(|label| label.row).collect();
        let mut change = LabelChange { removed, ..LabelChange::default() };
        if let Some(answer) = answer {
            let (page, other) =
                (self.ids.get(document).into(), Subject::Person(profile.id.clone()));
            change.add_label(&profile.name, &Label { page, other, same: answer.to_same() });
        }
        self.file.write(&self.file.render_change(&change)?)?;
        let labels = self.reload_labels()?;
        self.table.apply_labels(labels);
        let described = self.table.describe_people(people.iter().copied());
        Ok(json!({ "stale": people, "people": described }).to_string())
    }
}
