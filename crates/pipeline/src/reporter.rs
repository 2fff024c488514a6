//! How a caller observes a job, and cancels it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use namesakes_algorithm::Step;

use crate::warning::Warning;

/// What a job reports.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// Warnings come in the order of the blocks, whatever the thread count.
    Warning(Warning),
    /// Clustering starts.
    Started {
        /// The number of blocks in the input.
        block_count: usize,
    },
    /// A step starts on one block.
    Step {
        /// The number of pages in the block.
        page_count: usize,
        /// `None` for the last step, which describes the people.
        step: Option<Step>,
    },
    /// The next block in input order is finished.
    BlockFinished,
    /// Clustering has ended, with or without an error.
    Finished,
}

/// Receives a job's events, on any thread. The default discards them.
#[derive(Clone)]
pub struct Reporter(Arc<dyn Fn(Event) + Send + Sync>);

impl Reporter {
    /// A reporter that calls `handle_event` with each event.
    pub fn new(handle_event: impl Fn(Event) + Send + Sync + 'static) -> Self {
        Self(Arc::new(handle_event))
    }

    /// Reports a warning.
    pub fn warn(&self, warning: Warning) {
        self.report(Event::Warning(warning));
    }

    pub(crate) fn report(&self, event: Event) {
        self.0(event);
    }
}

impl Default for Reporter {
    fn default() -> Self {
        Self::new(drop)
    }
}

/// Cancels a job from any thread. Clones share their state.
#[derive(Clone, Debug, Default)]
pub struct CancellationToken(Arc<AtomicBool>);

impl CancellationToken {
    /// Makes the job fail with [`Error::Cancelled`](crate::Error::Cancelled) at its next step.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
