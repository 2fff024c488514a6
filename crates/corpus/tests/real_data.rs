//! Tests that need the installed corpora. CI runs them with `--ignored`.

use std::collections::HashSet;
use std::sync::Arc;

use namesakes_corpus::{Case, Catalogue, Store};

fn load_corpus(store: &Store, id: &str) -> Arc<Vec<Case>> {
    store.load(Catalogue::embedded().corpus(id).unwrap()).unwrap()
}

#[test]
#[ignore = "needs the corpora"]
fn real_namesakes_have_no_gold_label_or_markup_in_a_page() {
    let store = Store::open().unwrap();
    for id in ["acl-anthology", "acl-anthology-small", "frus", "frus-small"] {
        for case in load_corpus(&store, id).iter() {
            for page in &case.collection.pages {
                let values = page.fields.iter().map(|(_, value)| value.as_str());
                for text in page.texts().into_iter().chain(values) {
                    let markers = ["0000-000", "0009-000", "persName", "#p_", "<fixed-case"];
                    assert!(!markers.iter().any(|it| text.contains(it)), "{}: {text}", page.id);
                }
            }
        }
    }
}

#[test]
#[ignore = "needs the corpora"]
fn mixed_languages_has_no_person_of_a_test_corpus() {
    let store = Store::open().unwrap();
    let list_people = |id| -> HashSet<String> {
        load_corpus(&store, id).iter().flat_map(|case| case.people.clone()).collect()
    };
    let people = list_people("mixed-languages");
    for id in ["pseudo-test", "news-reuters"] {
        assert_eq!(people.intersection(&list_people(id)).next(), None, "{id}");
    }
}
