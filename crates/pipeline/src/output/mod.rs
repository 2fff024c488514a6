//! The output formats. Each function renders one block.

mod cell;
pub mod json;
pub mod questions;
pub mod records;
pub mod text;
pub mod weps;

pub use cell::{Cell, render_csv};
