//! Compares the links with an earlier output.

use namesakes_algorithm::{Page, Status};
use namesakes_input::{Given, read_previous_rows};
use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::output::Cell;
use crate::person_ids::hash_cells;

/// The status of each row of an earlier output, by both forms of its key.
pub struct PreviousLinks(FxHashMap<u64, String>);

impl PreviousLinks {
    pub fn read(given: &Given) -> Result<Self> {
        let headers = ["person_id", "id", "status", "excerpt", "title", "url"];
        let mut statuses = FxHashMap::default();
        for [person_id, id, status, excerpt, title, url] in read_previous_rows(given, headers, 3)? {
            // The output does not say whether the id was the document's own.
            for key in
                [hash_cells([&person_id, &id]), hash_cells([&person_id, &excerpt, &title, &url])]
            {
                statuses.insert(key, status.to_lowercase());
            }
        }
        Ok(Self(statuses))
    }

    /// The `change` cell. A row number can shift, so without its own id a document is identified
    /// by its content.
    pub fn describe_change(
        &self,
        person_id: &str,
        (page, has_own_id): (&Page, bool),
        excerpt: &str,
        status: Status,
    ) -> Cell {
        let key = match has_own_id {
            true => hash_cells([person_id, &page.id]),
            false => hash_cells([person_id, excerpt, &page.title, &page.url]),
        };
        match self.0.get(&key) {
            None => "new".into(),
            Some(previous) if *previous != status.to_string() => "changed".into(),
            Some(_) => Cell::Empty,
        }
    }
}
