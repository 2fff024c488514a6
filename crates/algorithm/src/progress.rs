//! Lets a caller follow the work on one block, and cancel it.

use std::ops::ControlFlow;
use std::sync::Arc;

use crate::error::{Error, Result};

/// A stage of the work on one block. They come in this order, and only the learned method reports
/// more than the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub enum Step {
    /// Extracting each page's features.
    #[strum(to_string = "reading the pages")]
    Reading,
    /// Scoring pairs of pages.
    #[strum(to_string = "scoring the pairs")]
    Scoring,
    /// Rescoring them in the context of the other pages.
    #[strum(to_string = "rescoring the pairs")]
    Rescoring,
    /// Building the dendrogram.
    #[strum(to_string = "linking the pages")]
    Linking,
}

/// Called as each [`Step`] starts. The default does nothing.
#[derive(Clone, Default)]
pub struct ProgressCallback(Option<Arc<dyn Fn(Step) -> ControlFlow<()> + Send + Sync>>);

impl ProgressCallback {
    /// When `callback` breaks, the method fails with [`Error::Stopped`].
    pub fn new(callback: impl Fn(Step) -> ControlFlow<()> + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(callback)))
    }

    pub(crate) fn start_step(&self, step: Step) -> Result<()> {
        match &self.0 {
            Some(callback) if callback(step).is_break() => Err(Error::Stopped),
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;
    use crate::testing::pages;
    use crate::{Collection, Documents, Method, Resources};

    #[test]
    fn stops_at_the_step_where_the_callback_breaks() {
        let steps = Arc::new(Mutex::new(Vec::new()));
        let recorded_steps = steps.clone();
        let progress = ProgressCallback::new(move |step| {
            recorded_steps.lock().unwrap().push(step);
            if step == Step::Scoring { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let documents =
            Documents::new(Collection::new("Jim Clark", pages(["Lotus", "Netscape"]).into()));
        let result =
            Method::default().analyse(&documents, &Resources { progress, ..Resources::default() });
        assert!(matches!(result, Err(Error::Stopped)));
        assert_eq!(*steps.lock().unwrap(), [Step::Reading, Step::Scoring]);
    }
}
