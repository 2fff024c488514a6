//! Tables and plots, built from an experiment's result tables and from nothing else.

mod comparison;
mod display_names;
pub mod docs;
mod draw;
mod emphasis;
mod figure;
mod frame;
mod gate;
pub mod index;
mod latex;
mod legend;
mod pivot;
mod plot;
mod report;
mod reshape;
mod selection;
pub mod statistics;
mod table;
mod value;

pub use comparison::Comparison;
pub use display_names::DisplayNames;
pub use gate::Gate;
pub use pivot::Pivot;
pub use plot::Plot;
pub use report::{Files, Layout, Report};
pub use selection::{Coverage, Frames, Listed};
pub use table::{NOTHING, Table, format_mean_count};
