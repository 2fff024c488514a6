//! Helpers for this crate's unit and integration tests.

#[path = "../../../input/tests/common/folder.rs"]
mod files;

pub use files::folder_of;
