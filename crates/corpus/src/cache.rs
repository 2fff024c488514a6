//! Makes each value once.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use anyhow::Result;

/// Values that are made when first asked for, and then kept.
pub struct Cache<T>(Mutex<HashMap<String, Arc<T>>>);

impl<T> Cache<T> {
    pub fn new() -> Self {
        Self(Mutex::default())
    }

    /// No lock is held while making a value, since the maker's threads may pick up other callers.
    pub fn get(&self, id: &str, make: impl FnOnce() -> Result<T>) -> Result<Arc<T>> {
        let kept = || self.0.lock().expect("no panic while the lock is held");
        if let Some(value) = kept().get(id) {
            return Ok(Arc::clone(value));
        }
        let value = Arc::new(make()?);
        Ok(Arc::clone(kept().entry(id.to_owned()).or_insert(value)))
    }
}
