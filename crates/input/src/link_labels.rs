//! The labels that confirm or reject a link between a document and a known person.

use namesakes_core::Subject;
use rustc_hash::FxHashMap;

use crate::error::{At, Result, bail};
use crate::label_ids::LabelIds;
use crate::labels::LabelTable;

/// A label whose `person` is a person id. One document may be confirmed for several people.
pub struct LinkLabel {
    /// The `person` cell.
    pub person_id: String,
    /// The index of the document, if it is among those that were searched.
    pub document: Option<usize>,
    /// `None` if the user could not tell.
    pub same: Option<bool>,
    /// The index of its row in the table.
    pub row: usize,
    /// The file and row, for messages.
    pub location: String,
}

impl LabelTable {
    /// The labels that name a person, with their documents looked up in `ids`. Fails if one link
    /// is both confirmed and rejected.
    pub fn resolve_links(&self, ids: &LabelIds) -> Result<Vec<LinkLabel>> {
        let (mut labels, mut answers) = (Vec::new(), FxHashMap::default());
        for (row, label, location) in self.list_labels() {
            let Subject::Person(person_id) = label.other else {
                bail!(Malformed, "{location}: a link's label needs a `person`, not an `other_id`");
            };
            let document = ids.find(&label.page).at(|| &location)?;
            if let (Some(document), Some(same)) = (document, label.same) {
                let entry = answers.entry((person_id.clone(), document));
                let (first_answer, first) = entry.or_insert((same, location.clone()));
                if *first_answer != same {
                    bail!(Malformed, "{location}: the label contradicts {first}; remove one");
                }
            }
            labels.push(LinkLabel { person_id, document, same: label.same, row, location });
        }
        Ok(labels)
    }
}
