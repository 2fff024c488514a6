//! The blocks of a running review, kept consistent with the labels file.

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use namesakes_algorithm::{NearMatch, Page, PageIndex};
use namesakes_core::fold_word;
use rayon::prelude::*;
use serde::Deserialize;
use serde_json::{Value, json};

use super::edit::Edit;
use crate::block::ClusteredBlock;
use crate::label_file::LabelFile;
use crate::report::data::{BlockData, PageText, Question, View};
use crate::report::document::render_app;
use crate::report::select_stops;

const MAX_UNDO_STEPS: usize = 200;

pub struct Session {
    blocks: Vec<BlockState>,
    file: LabelFile,
    /// Whether the blocks have the labels that were last read.
    is_applied: bool,
    /// Incremented whenever the labels file changes.
    version: u64,
    undo_stack: Vec<Snapshot>,
    redo_stack: Vec<Snapshot>,
}

struct BlockState {
    block: ClusteredBlock,
    /// Fixed for the session, so that the slider does not shift with each edit.
    stops: Vec<f64>,
    /// The version in which the block's labels last changed.
    version: u64,
    /// The text of each page, folded on the first search.
    folded_texts: Option<Vec<String>>,
}

/// The content of the labels file on the other side of an edit.
struct Snapshot {
    content: Vec<u8>,
    description: String,
}

/// Asks for a block at a threshold, after an optional action.
#[derive(Deserialize)]
pub struct SyncRequest {
    /// The last version that the tab has seen.
    version: u64,
    block: usize,
    threshold: f64,
    edit: Option<Action>,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum Action {
    Undo,
    Redo,
    #[serde(untagged)]
    Edit(Edit),
}

#[derive(Deserialize)]
pub struct TextRequest {
    block: usize,
    page: usize,
}

#[derive(Deserialize)]
pub struct SearchRequest {
    word: String,
}

impl Session {
    /// `blocks` have the labels of `file`.
    pub fn new(blocks: Vec<ClusteredBlock>, file: LabelFile) -> Self {
        let create_state = |block| BlockState {
            stops: select_stops(&block),
            block,
            version: 0,
            folded_texts: None,
        };
        let blocks = blocks.into_par_iter().map(create_state).collect();
        let (undo_stack, redo_stack) = Default::default();
        Self { blocks, file, is_applied: true, version: 0, undo_stack, redo_stack }
    }

    pub fn render_app(&mut self) -> Result<String> {
        self.reload_labels()?;
        let render_block = |state: &BlockState| {
            Ok(BlockData::new(&state.block, state.build_view(state.block.threshold)?).to_json())
        };
        let blocks: Vec<_> = self.blocks.par_iter().map(render_block).collect::<Result<_>>()?;
        Ok(render_app(&blocks, &self.describe_state()))
    }

    pub fn get_text(&self, TextRequest { block, page }: TextRequest) -> Result<PageText> {
        let state = self.blocks.get(block).context("the block index is out of range")?;
        PageText::new(&state.block, page, usize::MAX).context("the page index is out of range")
    }

    /// For each block, the pages whose text contains `word`, ignoring case and accents.
    pub fn search_text(&mut self, SearchRequest { word }: SearchRequest) -> Vec<Vec<usize>> {
        let word = fold_word(&word);
        let fold_page = |page: &Page| page.texts().map(fold_word).join("\n");
        let search_block = |BlockState { block, folded_texts, .. }: &mut BlockState| {
            let pages = &block.collection().pages;
            let texts =
                folded_texts.get_or_insert_with(|| pages.par_iter().map(fold_page).collect());
            texts.iter().positions(|text| text.contains(&word)).collect()
        };
        self.blocks.par_iter_mut().map(search_block).collect()
    }

    /// Returns the view of the requested block and of every other that changed since the request's
    /// version, and the reason if the action failed.
    pub fn sync(&mut self, request: SyncRequest) -> Result<Value> {
        let SyncRequest { version, block, threshold, .. } = request;
        ensure!(block < self.blocks.len(), "the block index {block} is out of range");
        ensure!((0.0..=1.0).contains(&threshold), "threshold must be in [0, 1], got {threshold}");
        let error = self.apply_action(&request).err().map(|error| format!("{error:#}"));

        let mut views = Vec::new();
        for (index, state) in self.blocks.iter().enumerate() {
            if index == block {
                views.push((index, state.build_view(threshold)?));
            } else if state.version > version {
                views.push((index, state.build_view(state.block.threshold)?));
            }
        }
        Ok(json!({ "session": self.describe_state(), "views": views, "error": error }))
    }

    fn describe_state(&self) -> Value {
        let [undo, redo] = [&self.undo_stack, &self.redo_stack]
            .map(|stack| stack.last().map(|snapshot| &snapshot.description));
        json!({ "version": self.version, "undo": undo, "redo": redo })
    }

    fn apply_action(&mut self, request: &SyncRequest) -> Result<()> {
        let Some(action) = &request.edit else { return self.reload_labels() };
        let _lock = self.file.lock()?;
        self.reload_labels()?;
        let BlockState { block, version, .. } = &self.blocks[request.block];
        let last_change = if let Action::Edit(_) = action { *version } else { self.version };
        ensure!(
            last_change <= request.version,
            "Nothing was saved, as the labels had changed elsewhere. Check them, and try again."
        );
        let (undo_stack, redo_stack) = (&mut self.undo_stack, &mut self.redo_stack);
        match action {
            Action::Undo => restore_snapshot(&mut self.file, undo_stack, redo_stack)?,
            Action::Redo => restore_snapshot(&mut self.file, redo_stack, undo_stack)?,
            Action::Edit(edit) => {
                let (change, description) = edit.plan_change(block, request.threshold)?;
                let snapshot = Snapshot { content: self.file.content.clone(), description };
                self.file.write(&self.file.render_change(&change)?)?;
                undo_stack.push(snapshot);
                undo_stack.drain(..undo_stack.len().saturating_sub(MAX_UNDO_STEPS));
                redo_stack.clear();
            }
        }
        self.is_applied = false;
        self.reload_labels()
    }

    fn reload_labels(&mut self) -> Result<()> {
        if self.file.reload()? {
            // Restoring a snapshot would now discard another program's change.
            self.undo_stack.clear();
            self.redo_stack.clear();
            self.is_applied = false;
        }
        if self.is_applied {
            return Ok(());
        }
        let table = &self.file.table;
        table.check_names(self.blocks.len())?;
        let labels: Vec<_> =
            self.blocks.iter().map(|state| state.block.select_labels(table)).try_collect()?;
        self.version += 1;
        for (state, labels) in self.blocks.iter_mut().zip(labels) {
            if state.block.apply_labels(labels)? {
                state.version = self.version;
            }
        }
        self.is_applied = true;
        Ok(())
    }
}

/// Writes the top of `source` to `file`, and pushes the replaced content onto `destination`.
fn restore_snapshot(
    file: &mut LabelFile,
    source: &mut Vec<Snapshot>,
    destination: &mut Vec<Snapshot>,
) -> Result<()> {
    let content = file.content.clone();
    file.write(&source.last().context("there is nothing to undo or redo")?.content)?;
    destination.extend(source.pop().map(|snapshot| Snapshot { content, ..snapshot }));
    Ok(())
}

impl BlockState {
    fn build_view(&self, threshold: f64) -> Result<View> {
        let analysis = self.block.get_analysis(threshold);
        let (mut view, questions) = rayon::join(
            || View::new(&self.block, self.stops.clone(), threshold),
            || analysis.questions(threshold, 1),
        );
        if let Some(question) = questions?.pop() {
            view.question = Some(Question::Answer { pages: question.pages.map(PageIndex::index) });
            view.useful_question_count = question.useful_count;
        }
        // A seed comes first, as its person is the one whom the user is looking for.
        let near_matches = self.block.analysis.near_matches(self.block.people());
        view.useful_question_count += near_matches.len();
        if let Some(NearMatch { seed, excerpt, page }) = near_matches.into_iter().next() {
            view.question = Some(Question::Confirm { page: page.index(), seed, excerpt });
        }
        Ok(view)
    }
}
