//! The readers of words, names and facts. The input is a name, then pages, parted by `|`.

#![no_main]

use namesakes_algorithm::{Collection, Documents, Method, Page, Resources, guess_name};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut parts = text.split('|').take(6);
    let name = parts.next().unwrap();
    let page = |text: &str| Page {
        title: text.lines().take(1).collect(),
        url: text.into(),
        ..Page::new("", text)
    };
    let collection = Collection::new(name, parts.map(page).collect());
    let people = Method::default().cluster(&collection).unwrap();
    assert_eq!(people.iter().flat_map(|person| person.pages()).count(), collection.pages.len());
    let analysis = Method::default()
        .analyse(&Documents::new(collection.clone()), &Resources::default())
        .unwrap();
    drop((analysis.excerpts(), analysis.evidence(0.3), guess_name(&collection.pages)));
    drop(namesakes_corpus::conflate(&collection.pages, &[name.into(), "Jim Clark".into()], "X", 1));
});
