//! The thread pool that a job runs in.

use std::num::NonZeroUsize;

use rayon::ThreadPoolBuilder;

const STACK_BYTES: usize = 16 << 20;

/// Configures a pool of `thread_count` threads, or of one for each core.
pub fn configure_thread_pool(thread_count: Option<NonZeroUsize>) -> ThreadPoolBuilder {
    let thread_count = thread_count.map_or(0, NonZeroUsize::get);
    ThreadPoolBuilder::new().num_threads(thread_count).stack_size(STACK_BYTES)
}
