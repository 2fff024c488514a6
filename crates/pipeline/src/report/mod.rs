//! The report: one HTML file that holds its data, style and scripts, and loads nothing.

pub(crate) mod data;
pub(crate) mod document;
mod stops;

use std::path::PathBuf;

use namesakes_input::REPORT_MARK;

use crate::block::ClusteredBlock;
use crate::error::Result;
use crate::files::{check_replaceable, write_atomically};
use crate::link::LinkTable;
use data::{BlockData, View};
pub use document::render_report;
pub(crate) use stops::select_stops;

/// Renders one block for [`render_report`], without the text of its pages.
pub fn render_block(block: &ClusteredBlock) -> String {
    describe_block(block).to_json()
}

fn describe_block(block: &ClusteredBlock) -> BlockData<'_> {
    let mut view = View::new(block, select_stops(block), block.threshold);
    for threshold in view.thresholds.clone() {
        if threshold != block.threshold {
            view.add_clustering(block, threshold);
        }
    }
    BlockData::new(block, view)
}

/// A report on disk. It holds the text of each page that was read from a saved file.
pub struct ReportFile(PathBuf);

impl ReportFile {
    /// Fails if `path` holds anything but an earlier report.
    pub fn new(path: PathBuf) -> Result<Self> {
        check_replaceable(&path, REPORT_MARK)?;
        Ok(Self(path))
    }

    /// Renders one block for [`write`](Self::write).
    pub fn render_block(&self, block: &ClusteredBlock) -> String {
        describe_block(block).with_saved_text(block).to_json()
    }

    /// Writes the report of `link`.
    pub fn write_links(&self, table: &LinkTable) -> Result<()> {
        write_atomically(&self.0, table.render_page(false))
    }

    /// Writes the report of `authors`. `people` is JSON.
    pub(crate) fn write_authors(&self, people: &str) -> Result<()> {
        write_atomically(&self.0, document::render_links("authors", people, false))
    }

    /// Writes the report of these rendered blocks.
    pub fn write(&self, blocks: &[String]) -> Result<()> {
        write_atomically(&self.0, render_report(blocks))
    }
}
