//! The people of a resolution, with their ids.

use itertools::Itertools;
use namesakes_core::Clustering;

use super::clusters::Clusters;
use super::rows::Row;
use crate::person_ids::{Identities, PersonIds, RowKey};

pub struct People {
    clustering: Clustering,
    /// For each row, the index of its person.
    pub indices: Vec<usize>,
    pub identities: Identities,
}

pub fn list_row_keys(rows: &[Row]) -> Vec<RowKey> {
    let create_key =
        |row: &Row| RowKey::from_authorship(&row.paper.id, row.author.position, &row.author.name);
    rows.iter().map(create_key).collect()
}

impl People {
    /// `keys` are those of [`list_row_keys`].
    pub fn new(clusters: &Clusters, keys: &[RowKey], person_ids: &PersonIds) -> Self {
        let clustering =
            Clustering::from_labels((0..keys.len()).map(|row| clusters.get_index(row)));
        let indices = clustering.memberships(keys.len()).iter().map(|it| it[0]).collect_vec();
        Self { identities: person_ids.assign(keys, clustering.clusters()), indices, clustering }
    }

    /// In ascending order.
    pub fn get_rows(&self, person: usize) -> &[usize] {
        &self.clustering.clusters()[person]
    }
}
