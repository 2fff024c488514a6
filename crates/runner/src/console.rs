//! Data goes to standard output; notices and progress go to standard error.

use std::io::Write;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use itertools::Itertools;
pub use namesakes_pipeline::output::text::format_count as count;

use crate::escape;

pub fn print(data: impl AsRef<[u8]>) -> std::io::Result<()> {
    let mut out = std::io::stdout().lock();
    out.write_all(data.as_ref())?;
    out.flush()
}

/// For a command whose work is not its printing: a closed pipe must not end it early, and then
/// pass for success.
pub fn print_and_go_on(data: impl AsRef<[u8]>) -> std::io::Result<()> {
    match print(data) {
        Err(error) if error.kind() == std::io::ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

/// Messages quote file names and cells, so they are cleaned like any other text from a user.
pub fn notice(message: &str) {
    let clean = message.lines().map(escape::printable).join("\n");
    // If even standard error is closed, there is nobody left to tell.
    let _ = writeln!(std::io::stderr(), "{clean}");
}

/// A bar on a terminal and nothing in a pipe. With no `steps`, a spinner.
pub fn progress(task: &str, steps: Option<usize>) -> ProgressBar {
    let template = if steps.is_some() {
        "{prefix} [{wide_bar}] {pos}/{len} {elapsed} {msg}"
    } else {
        "{spinner} {prefix} {wide_msg} {elapsed}"
    };
    let style =
        ProgressStyle::with_template(template).expect("a valid template").progress_chars("=> ");
    let bar = ProgressBar::new(steps.unwrap_or(0) as u64)
        .with_style(style)
        .with_prefix(escape::printable(task))
        .with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}
