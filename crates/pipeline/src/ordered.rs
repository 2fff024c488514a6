//! A parallel map whose results are consumed in order, as soon as they are ready.

use std::collections::BTreeMap;
use std::sync::Mutex;

struct Queue<T, F, E> {
    started_count: usize,
    consumed_count: usize,
    pending: BTreeMap<usize, T>,
    consume: F,
    error: Option<E>,
}

/// Calls `consume(produce(index))` for each index below `count`, until `consume` fails.
pub fn for_each_ordered<T: Send, E: Send>(
    count: usize,
    produce: impl Fn(usize) -> T + Sync,
    consume: impl FnMut(T) -> Result<(), E> + Send,
) -> Result<(), E> {
    let pending = BTreeMap::new();
    let queue =
        Mutex::new(Queue { started_count: 0, consumed_count: 0, pending, consume, error: None });
    let lock_queue = || queue.lock().expect("no panic while holding the lock");
    let claim_index = || lock_queue().claim_index(count);
    // A thread with no index left to claim steals work from the other threads' inner loops.
    rayon::broadcast(|_| {
        while let Some(index) = claim_index() {
            let result = produce(index);
            lock_queue().submit_result(index, result);
        }
    });
    lock_queue().error.take().map_or(Ok(()), Err)
}

impl<T, F: FnMut(T) -> Result<(), E>, E> Queue<T, F, E> {
    fn claim_index(&mut self, count: usize) -> Option<usize> {
        self.started_count += 1;
        (self.started_count <= count && self.error.is_none()).then(|| self.started_count - 1)
    }

    fn submit_result(&mut self, index: usize, result: T) {
        self.pending.insert(index, result);
        while self.error.is_none()
            && let Some(result) = self.pending.remove(&self.consumed_count)
        {
            self.consumed_count += 1;
            self.error = (self.consume)(result).err();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn consumes_in_order_until_the_first_error() {
        let mut consumed = Vec::new();
        let consume = |index| (index < 300).then(|| consumed.push(index)).ok_or(index);
        assert_eq!(for_each_ordered(500, |index| index, consume), Err(300));
        assert!(consumed.into_iter().eq(0..300));
    }
}
