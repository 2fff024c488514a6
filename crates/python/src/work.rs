//! Runs work on a thread pool, so that the interpreter stays free for other threads and for Ctrl-C.

use std::any::Any;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use namesakes_pipeline::{CancellationToken, Event, Reporter, Warning, configure_thread_pool};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::messages::{to_exception, warn};

const SIGNAL_CHECK_INTERVAL: Duration = Duration::from_millis(50);

enum Update<T> {
    Warning(Warning),
    Done(std::thread::Result<anyhow::Result<T>>),
}

/// After Ctrl-C this returns at once, and the work is cancelled at its next step.
pub fn run<T: Send + 'static>(
    py: Python,
    thread_count: Option<NonZeroUsize>,
    work: impl FnOnce(&Reporter, &CancellationToken) -> anyhow::Result<T> + Send + 'static,
) -> PyResult<T> {
    // Each call has its own pool, since a forked process would wait forever for its parent's.
    let pool = configure_thread_pool(thread_count).build().map_err(to_exception)?;
    let (sender, receiver) = channel();
    let warning_sender = sender.clone();
    let reporter = Reporter::new(move |event| {
        if let Event::Warning(warning) = event {
            drop(warning_sender.send(Update::Warning(warning)));
        }
    });
    let cancellation = CancellationToken::default();
    let worker_cancellation = cancellation.clone();
    pool.spawn(move || {
        let result = catch_unwind(AssertUnwindSafe(|| work(&reporter, &worker_cancellation)));
        drop(sender.send(Update::Done(result)));
    });
    let result = wait_for_result(py, receiver);
    cancellation.cancel();
    result
}

fn wait_for_result<T: Send>(py: Python, mut receiver: Receiver<Update<T>>) -> PyResult<T> {
    loop {
        py.check_signals()?;
        let receiver = &mut receiver;
        match py.detach(move || receiver.recv_timeout(SIGNAL_CHECK_INTERVAL)) {
            Ok(Update::Warning(warning)) => warn(py, &warning.to_message())?,
            Ok(Update::Done(result)) => {
                return result.map_err(convert_panic)?.map_err(to_exception);
            }
            Err(_) => {}
        }
    }
}

/// `except Exception` catches this, unlike PyO3's own `PanicException`.
fn convert_panic(panic: Box<dyn Any + Send>) -> PyErr {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    let text = text.or(panic.downcast_ref().copied()).unwrap_or("a panic");
    PyRuntimeError::new_err(format!("a bug in namesakes: {text}"))
}
