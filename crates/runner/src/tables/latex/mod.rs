//! Tables and plots as LaTeX source that pdfLaTeX compiles.

mod escape;
mod plot;
mod table;

pub use plot::render_plot;
pub use table::render_table;
