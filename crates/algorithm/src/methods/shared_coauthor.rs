//! The customary baseline for author names: records that share a coauthor are one person's.

use namesakes_core::{Author, FieldKind, Name};
use rustc_hash::FxHashMap;

use crate::documents::Documents;
use crate::linkage::merge::Merge;
use crate::linkage::union_find::UnionFind;

pub fn fit(documents: &Documents) -> Vec<Merge> {
    let name = Name::parse(&documents.collection().name);
    let mut first_record = FxHashMap::default();
    let mut sets = UnionFind::new(documents.result_count());
    let mut merges = Vec::new();
    for (record, page) in documents.copies.indices().zip(documents.results()) {
        let entries = page.fields.iter().filter(|(field, _)| field.kind == FieldKind::People);
        let authors = entries.filter_map(|(_, entry)| Author::parse(entry));
        for coauthor in authors.filter(|author| !author.is(&name)) {
            // A name that is spelled out matches only in full.
            let key = coauthor.full_key().unwrap_or(coauthor.key());
            let [kept, absorbed] = sets.union([*first_record.entry(key).or_insert(record), record]);
            merges.extend((kept != absorbed).then(|| Merge::new_forced([kept, absorbed])));
        }
    }
    merges
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use namesakes_core::{Collection, Field, Page};

    use crate::Method;

    #[test]
    fn a_chain_of_coauthors_links_records_and_the_name_does_not() {
        let record = |authors: &str| Page {
            fields: authors.split(';').map(|author| (Field::COAUTHORS, author.into())).collect(),
            ..Page::default()
        };
        let records = ["Jo Lee;Eva Roe", "Roe, Eva;Al Poe", "al poe", "Jo Lee;Ema Roe", "J. Lee"];
        let collection = Collection::new("Jo Lee", records.map(record).into());
        let people = Method::SharedCoauthor {}.cluster(&collection).unwrap();
        let groups =
            people.iter().map(|person| person.pages().collect_vec()).sorted().collect_vec();
        assert_eq!(groups, [vec![0, 1, 2], vec![3], vec![4]]);
    }
}
