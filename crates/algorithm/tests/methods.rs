//! What must hold for every method, and for the default one.

use std::collections::BTreeSet;

use namesakes_algorithm::*;
use namesakes_core::{Random, Scores};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const TOPICS: [&str; 4] = [
    "Lotus Monza racing driver championship Chapman circuit Scotland",
    "Netscape Andreessen browser software founder Stanford Silicon Graphics",
    "sheriff Selma Alabama marchers voting rights posse county",
    "film editor Oscar Marathon Schlesinger cinema director London",
];

fn methods() -> [Method; 5] {
    [
        Method::default(),
        Method::Tfidf(Tfidf::default()),
        Method::TermEntity(TermEntity::default()),
        Method::Seeded(Seeded { seed_type: SeedType::None, ..Seeded::default() }),
        Method::Combined {},
    ]
}

/// Page `n` has six words of topic `n % 4`.
fn pages(seed: u64, count: usize) -> Vec<Page> {
    let mut random = Random::new(seed);
    let page = |number: usize| {
        let mut words: Vec<_> = TOPICS[number % 4].split(' ').collect();
        random.shuffle(&mut words);
        Page::new(number.to_string(), format!("Jim Clark, {}.", words[..6].join(" and ")))
    };
    (0..count).map(page).collect()
}

fn groups(method: &Method, collection: &Collection) -> Vec<Vec<usize>> {
    method.cluster(collection).unwrap().iter().map(|person| person.pages().collect()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 8, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn order_ids_and_threads_do_not_matter(seed: u64, count in 1..14usize) {
        let mut given = pages(seed, count);
        given.extend([given[0].clone(), Page::default()]);
        let mut shuffled = given.clone();
        Random::new(seed).shuffle(&mut shuffled);
        shuffled.iter_mut().zip(0..).for_each(|(page, number)| page.id = format!("x{number}"));
        let sparse = Method::Learned(Learned { all_pairs_up_to: 0, ..Learned::default() });
        for method in methods().into_iter().chain([sparse]) {
            let describe = |pages: &[Page], threads| {
                let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
                let people = pool.install(|| method.cluster(&Collection::new("Jim Clark", pages.into()))).unwrap();
                let texts = |person: &Person| person.members.iter().map(|m| (&pages[m.page.index()].text, m.confidence)).collect::<Vec<_>>();
                people.iter().map(|person| format!("{:?} {:?}", texts(person), person.keywords)).collect::<Vec<_>>()
            };
            prop_assert_eq!(describe(&given, 1), describe(&shuffled, 3));
        }
    }

    #[test]
    fn any_text_is_placed_once_with_a_sound_confidence(name in "\\PC{0,9}", texts in prop::collection::vec("(\\PC|[ .,@'\n]|Jim |Clark ){0,30}", 0..6)) {
        let collection = Collection::new(name, texts.iter().map(|text| Page { title: text.clone(), url: text.clone(), ..Page::new("", text) }).collect());
        for method in &methods()[..4] {
            let people = method.cluster(&collection).unwrap();
            let members: Vec<_> = people.iter().flat_map(|person| &person.members).collect();
            prop_assert_eq!(members.iter().map(|member| member.page).collect::<BTreeSet<_>>().len(), texts.len());
            prop_assert_eq!(members.len(), texts.len());
            prop_assert!(members.iter().flat_map(|member| member.confidence).all(|p| (0.0..=1.0).contains(&p)));
        }
    }
}

#[test]
fn identical_pages_are_one_person_and_an_empty_page_stands_alone() {
    let texts = ["Jim Clark races", "", "Jim Clark races", " . "];
    let collection = Collection::new("Jim Clark", texts.map(|text| Page::new("", text)).into());
    for method in &methods()[..4] {
        assert_eq!(groups(method, &collection), [vec![0, 2], vec![1], vec![3]], "{method:?}");
    }
}

#[test]
fn clear_topics_are_found_with_all_pairs_and_with_candidates() {
    for (count, all_pairs_up_to) in [(8, 100), (40, 100), (200, 0), (400, 400)] {
        let method = Method::Learned(Learned { all_pairs_up_to, ..Learned::default() });
        let found =
            Clustering::new(groups(&method, &Collection::new("Jim Clark", pages(1, count))));
        assert_eq!(
            Scores::of(&Clustering::from_labels((0..count).map(|page| page % 4)), &found)
                .bcubed_f(),
            1.0,
            "{count}"
        );
    }
}

#[test]
fn a_page_that_lists_namesakes_does_not_chain_them() {
    let mut pages = pages(1, 16);
    pages.push(Page::new("list", TOPICS.map(|topic| format!("Jim Clark, {topic}")).join("\n")));
    let groups = groups(&Method::default(), &Collection::new("Jim Clark", pages));
    assert!(
        groups.iter().all(|pages| pages.iter().all(|page| *page == 16 || page % 4 == pages[0] % 4)),
        "{groups:?}"
    );
}

#[test]
fn seeds_anchor_their_pages_never_merge_and_are_not_results() {
    let seed = |label: &str, topic: usize| Seed {
        label: label.into(),
        pages: vec![Page::new("", format!("Jim Clark {}", TOPICS[topic]))],
    };
    let collection = Collection {
        seeds: vec![seed("driver", 0), seed("founder", 1)],
        ..Collection::new("Jim Clark", pages(1, 2))
    };
    for mut method in
        [Method::default(), Method::Tfidf(Tfidf::default()), Method::Seeded(Seeded::default())]
    {
        *method.threshold_mut().unwrap() = 0.0;
        let people = method.cluster(&collection).unwrap();
        let found: BTreeSet<_> = people
            .iter()
            .map(|person| (person.seed.as_deref(), person.pages().collect()))
            .collect();
        assert_eq!(found, [(Some("driver"), vec![0]), (Some("founder"), vec![1])].into());
    }
}

#[test]
fn seeded_clustering_prefers_wikipedia_then_rank_and_otherwise_fails() {
    let counts = |pages: &[Page]| {
        let documents = Documents::new(Collection::new("Jim Clark", pages.into()));
        let analysis =
            Method::Seeded(Seeded::default()).analyse(&documents, &Resources::default()).ok()?;
        Some([0, 1].map(|note| analysis.notes(0.0)[note].1))
    };
    let mut pages = pages(1, 4);
    assert_eq!(counts(&pages), None);
    pages[1].rank = Some(1);
    assert_eq!(counts(&pages), Some([0, 1].map(Note::Count)));
    pages[2].url = "https://en.wikipedia.org/wiki/Jim_Clark".into();
    assert_eq!(counts(&pages), Some([1, 0].map(Note::Count)));
}

#[test]
fn keywords_are_never_the_name_stop_words_boilerplate_or_two_forms_of_a_phrase() {
    let text = |word| {
        format!(
            "Jim Clark and the racing cars of {word}. A racing car. Privacy Policy. Click here. Copyright."
        )
    };
    let collection =
        Collection::new("Jim Clark", ["Monza", "Spa"].map(|word| Page::new("", text(word))).into());
    let keywords =
        Method::default().cluster(&collection).unwrap().remove(0).keywords.join(" ").to_lowercase();
    assert_eq!(keywords.matches("racing car").count(), 1, "{keywords}");
    assert!(
        !["jim", "clark", "the", "privacy", "click", "copyright"]
            .iter()
            .any(|word| keywords.contains(word)),
        "{keywords}"
    );
}

#[test]
fn a_term_needs_five_hits_and_an_entity_does_not() {
    let elements = |count: usize| {
        let page = |number| {
            Page::new(
                "",
                format!("{} He lives in Scotland. {number}", "He drove a fast car. ".repeat(3)),
            )
        };
        let documents =
            Documents::new(Collection::new("Jim Clark", (0..count).map(page).collect()));
        Method::TermEntity(TermEntity::default())
            .analyse(&documents, &Resources::default())
            .unwrap()
            .elements()
            .raw
            .remove(0)
    };
    assert_eq!(elements(4), ["Scotland"]);
    assert_eq!(elements(5), ["fast car", "Scotland"]);
}

#[test]
fn seed_count_keeps_the_first_seeds() {
    let seed =
        |topic: usize| Seed { label: topic.to_string(), pages: vec![Page::new("", TOPICS[topic])] };
    let collection =
        Collection { seeds: vec![seed(0), seed(1)], ..Collection::new("Jim Clark", pages(1, 2)) };
    let method = Method::Seeded(Seeded { seed_count: 1.try_into().ok(), ..Seeded::default() });
    let people = method.cluster(&collection).unwrap();
    assert_eq!(
        people.iter().filter_map(|person| person.seed.as_deref()).collect::<Vec<_>>(),
        ["0"]
    );
}

#[test]
fn a_host_that_is_spelled_like_a_word_is_no_match_for_it() {
    let linking = Page { links: vec!["http://zqxv/".into()], ..Page::new("", "of") };
    let collection = Collection::new("Jim Clark", vec![linking, Page::new("", "zqxv")]);
    assert_eq!(groups(&Method::Tfidf(Tfidf::default()), &collection).len(), 2);
}
