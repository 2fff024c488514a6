//! Keywords and evidence, worked out once for each cluster.
//!
//! Another threshold or a new label leaves most clusters as they were.

use std::sync::Mutex;

use itertools::Itertools;
use namesakes_core::DocumentIndex;
use rustc_hash::FxHashMap;

/// What has been found for clusters, each a sorted list of documents.
#[derive(Default)]
pub struct ByCluster<T>(Mutex<FxHashMap<Vec<DocumentIndex>, T>>);

impl<T: Clone> ByCluster<T> {
    /// A value for each cluster. `describe` is given those that are new.
    pub fn get(
        &self,
        clusters: &[Vec<DocumentIndex>],
        describe: impl FnOnce(&[Vec<DocumentIndex>]) -> Vec<T>,
    ) -> Vec<T> {
        let lock = || self.0.lock().expect("no panic while holding the lock");
        let found = lock();
        let new =
            clusters.iter().filter(|&pages| !found.contains_key(pages)).cloned().collect_vec();
        // No lock is held meanwhile, since the describer's threads may pick up other callers.
        drop(found);
        let values = describe(&new);
        let mut found = lock();
        found.extend(new.into_iter().zip(values));
        clusters.iter().map(|pages| found[pages].clone()).collect()
    }
}

#[derive(Default)]
pub struct Descriptions {
    pub keywords: ByCluster<Vec<String>>,
    /// Phrases for each document of the cluster.
    pub evidence: ByCluster<Vec<Vec<String>>>,
}
