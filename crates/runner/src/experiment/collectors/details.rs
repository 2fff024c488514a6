//! Each page's cluster, and the sequence of merges.

use itertools::Itertools;
use namesakes_algorithm::{Analysis, Person};
use namesakes_corpus::Case;

use crate::record::Record;

pub fn collect_records(case: &Case, people: &[Person], analysis: &Analysis) -> Vec<Record> {
    let (ids, elements) = (case.ids(), analysis.elements().raw);
    let gold = case.key.memberships(ids.len());
    let mut records = Vec::new();
    for (person, cluster) in people.iter().zip(1..) {
        records.extend(person.pages().map(|page| Record::Pages {
            id: ids[page].into(),
            cluster,
            key: gold[page].iter().map(|&person| &case.people[person]).join("; "),
            elements: elements[page].join("; "),
        }));
    }
    for (merge, step) in analysis.merges().iter().zip(1..) {
        let [page_a, page_b] = merge.ends.map(|page| ids[page.index()].into());
        records.push(Record::Merges { step, page_a, page_b, height: merge.height });
    }
    records
}
