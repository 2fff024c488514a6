//! Turns users' files into pages, in the forms in which people really save them.
//!
//! [`Input`] reads folders, pages and tables, and [`Answers`] a key or an output.
//!
//! A file is unpacked, and its format told. A table's format yields records, whose headers then
//! get their meaning, and each row becomes a page. Any other format yields the page itself.

mod access;
mod answers;
pub mod bibliography;
mod cell;
mod column;
pub mod document;
mod document_set;
mod error;
pub mod folder;
mod formats;
mod given;
mod grouping;
mod input;
mod label_edits;
mod label_ids;
mod labels;
mod large_table;
mod link_labels;
mod listing;
mod notice;
mod options;
mod people;
mod previous;
mod prose;
mod records;
mod row;
mod scoring;
mod seed;
mod sources;
mod table;
mod text;
mod unpack;
mod values;
mod warning;
pub mod xml;

pub use answers::{Answer, Answers, PagePreview, parse_rank};
pub use cell::{guard_cell, is_missing, unguard_cell};
pub use column::Mapping;
pub use document_set::DocumentSet;
pub use error::{Error, ErrorKind, Result};
pub use folder::REPORT_MARK;
pub use formats::html;
pub use formats::json::values::text_of;
pub use given::{Frame, Given};
pub use input::{Group, Input};
pub use label_edits::LabelChange;
pub use label_ids::LabelIds;
pub use labels::{LabelTable, ListedPairs, NameLabels};
pub use link_labels::LinkLabel;
pub use notice::examples;
pub use options::Options;
pub use people::{PeopleTable, Profile};
pub use previous::read_previous_rows;
pub use scoring::{Scored, ScoredName};
pub use seed::{labelled_seed, read_seed, read_seeds};
pub use text::{Encoding, decode, read_text};
pub use warning::Warning;
