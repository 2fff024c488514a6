//! Shows a job's warnings and progress on standard error.

use std::sync::{Arc, OnceLock};

use indicatif::ProgressBar;
use namesakes_pipeline::{Event, Reporter};

use crate::console;

/// The steps of a smaller block pass too quickly to be read.
const MIN_PAGES_TO_SHOW_STEPS: usize = 500;

/// The progress bar of one run of a job.
#[derive(Clone, Default)]
pub struct JobProgress(Arc<OnceLock<ProgressBar>>);

impl JobProgress {
    pub fn create_reporter(&self) -> Reporter {
        let progress = self.clone();
        Reporter::new(move |event| progress.handle_event(event))
    }

    /// Hides the bar while `print` runs.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match self.0.get() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    fn handle_event(&self, event: Event) {
        match (event, self.0.get()) {
            (Event::Warning(warning), _) => self.suspend(|| console::notice(&warning.to_string())),
            (Event::Started { block_count }, _) => {
                let step_count = (block_count > 1).then_some(block_count);
                self.0.get_or_init(|| console::progress("clustering", step_count));
            }
            (
                Event::Step { page_count: page_count @ MIN_PAGES_TO_SHOW_STEPS.., step },
                Some(bar),
            ) => {
                let step = step.map_or("describing the people".into(), |step| step.to_string());
                bar.set_message(format!("{page_count} pages: {step}"));
            }
            (Event::BlockFinished, Some(bar)) => {
                bar.set_message("");
                bar.inc(1);
            }
            (Event::Finished, Some(bar)) => bar.finish_and_clear(),
            _ => {}
        }
    }
}
