//! Keeps what methods extract from one collection, so that other settings need not extract it again.

use std::any::Any;
use std::sync::{Arc, Mutex};

/// Each entry is a key and its value. The key must hold all that the value depends on, but for the
/// pages: the cache belongs to them.
#[derive(Default)]
pub struct Cache(Mutex<Vec<Box<dyn Any + Send>>>);

impl Cache {
    pub fn get_or_try<K, T, E>(
        &self,
        key: K,
        build: impl FnOnce() -> Result<T, E>,
    ) -> Result<Arc<T>, E>
    where
        K: PartialEq + Send + 'static,
        T: Send + Sync + 'static,
    {
        let entries = || self.0.lock().expect("no panic while holding the lock");
        for entry in entries().iter() {
            if let Some((own, value)) = entry.downcast_ref::<(K, Arc<T>)>()
                && *own == key
            {
                return Ok(Arc::clone(value));
            }
        }
        // No lock is held meanwhile, since the builder's threads may pick up other callers.
        let value = Arc::new(build()?);
        entries().push(Box::new((key, Arc::clone(&value))));
        Ok(value)
    }

    pub fn get_or<K, T>(&self, key: K, build: impl FnOnce() -> T) -> Arc<T>
    where
        K: PartialEq + Send + 'static,
        T: Send + Sync + 'static,
    {
        let Ok(value) = self.get_or_try(key, || Ok::<_, std::convert::Infallible>(build()));
        value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_built_once_for_each_key() {
        let cache = Cache::default();
        let values = [(1, "a"), (2, "b"), (1, "c")].map(|(key, new)| *cache.get_or(key, || new));
        assert_eq!(values, ["a", "b", "a"]);
    }
}
