//! What the default method must get right. All people are invented, and the labels model-made.

use namesakes_algorithm::*;

const BEES: [&str; 3] = [
    "Beekeeper Edda Marsh runs forty hives at Coldwater Farm, and sells heather honey.",
    "Edda Marsh of Coldwater Farm says that her hives lost half their bees to mites.",
    "The prize for heather honey went to the beekeeper Edda Marsh of Coldwater Farm.",
];
const OPERA: [&str; 3] = [
    "Soprano Edda Marsh sings Tosca at the Lyceum Opera this spring.",
    "The Lyceum Opera has engaged the soprano Edda Marsh for Puccini and Verdi.",
    "As Tosca, Edda Marsh was in fine voice, the best soprano in any opera this year.",
];
const BRIDGES: [&str; 3] = [
    "Edda Marsh, a structural engineer at Girder Partners, designed the Holm viaduct.",
    "The steel deck of the Holm viaduct is safe, said the engineer Edda Marsh.",
    "Girder Partners has made the bridge engineer Edda Marsh a director.",
];

fn pages(texts: impl IntoIterator<Item = impl Into<String>>) -> Vec<Page> {
    texts.into_iter().map(|text| Page::new("", text)).collect()
}

fn three_people() -> Vec<Page> {
    pages([BEES, OPERA, BRIDGES].concat())
}

fn people(name: &str, pages: Vec<Page>) -> Vec<Person> {
    Method::default().cluster(&Collection::new(name, pages)).unwrap()
}

/// A letter for each page: `a` for those of the first page's person, and so on.
fn letters(name: &str, pages: Vec<Page>) -> String {
    let mut letters = vec![' '; pages.len()];
    let mut groups: Vec<Vec<usize>> =
        people(name, pages).iter().map(|person| person.pages().collect()).collect();
    groups.sort();
    for (pages, letter) in groups.iter().zip('a'..) {
        pages.iter().for_each(|&page| letters[page] = letter);
    }
    letters.into_iter().collect()
}

#[test]
fn a_notice_joins_nobody_and_is_no_keyword_or_excerpt() {
    let notice =
        "This site stores cookies from Quorbix Analytics on your device to measure its audience.";
    for (joint, every) in [("\n", 1), (" ", 1), ("\n", 2), ("\n", 8)] {
        let mut pages = three_people();
        pages
            .iter_mut()
            .step_by(every)
            .for_each(|page| page.text = [notice, &page.text].join(joint));
        assert_eq!(letters("Edda Marsh", pages.clone()), "aaabbbccc", "{joint:?} {every}");
        let documents = Documents::new(Collection::new("Edda Marsh", pages));
        let analysis = Method::default().analyse(&documents, &Resources::default()).unwrap();
        let shown = format!("{:?} {:?}", analysis.people(0.5), analysis.excerpts());
        assert!(!shown.contains("Quorbix") && !shown.contains("cookies"), "{shown}");
    }
}

#[test]
fn mirrors_join_and_error_pages_stand_alone() {
    let mut texts = [BEES[0], OPERA[0]].map(String::from).to_vec();
    texts.extend(["Daily Hum", "Hive News"].map(|site| format!("{site}\n{}", BEES[0])));
    texts.extend(["a1", "b2"].map(|ray| format!("Checking your browser. Ray ID {ray}")));
    assert_eq!(letters("Edda Marsh", pages(texts)), "abaacd");
}

#[test]
fn one_site_s_addresses_join_nobody() {
    for sites in [["gazette"; 3], ["gazette", "herald", "courier"]] {
        let mut pages = three_people();
        pages.extend(self::pages(["Access denied"; 2]));
        for (at, page) in pages.iter_mut().enumerate() {
            page.url = format!("https://{}.example/news/local/story-{at}.html", sites[at % 3]);
        }
        assert_eq!(letters("Edda Marsh", pages.clone()), "aaabbbcccde", "{sites:?}");
        let strangers = pages.into_iter().step_by(3).take(3).collect();
        assert_eq!(letters("Edda Marsh", strangers), "abc", "{sites:?}");
    }
}

#[test]
fn a_directory_chains_nobody() {
    let mut pages = three_people();
    pages.push(Page::new("", "Edda Marsh, beekeeper, Coldwater Farm. Edda Marsh, soprano, Lyceum Opera. Edda Marsh, engineer, Girder Partners."));
    assert!(letters("Edda Marsh", pages).starts_with("aaabbbccc"));
}

#[test]
fn the_wording_of_news_joins_nobody() {
    let report = |title, subject| {
        format!(
            "{title} Owen Pryce has defended {subject}. Mr Pryce told reporters on Friday that he was confident. A spokesman declined to comment."
        )
    };
    let texts = [
        report("Bishop", "the sale of the cathedral's silver"),
        "Bishop Owen Pryce preached in the cathedral at Easter. Mr Pryce insisted the diocese was solvent.".into(),
        report("Racehorse trainer", "his jockey at Aintree"),
        "Trainer Owen Pryce saddles three horses at Aintree. Mr Pryce insisted the jockey was fit.".into(),
    ];
    assert_eq!(letters("Owen Pryce", pages(texts)), "aabb");
}

#[test]
fn plain_contradictions_keep_alike_pages_apart() {
    for forms in [
        ["Owen Pryce Sr.", "Owen Pryce Jr."],
        ["Owen Hugh Pryce", "Owen Tudor Pryce"],
        ["Owen Pryce (born 1931)", "Owen Pryce (born 1964)"],
    ] {
        let deeds = ["runs the Talgarth slate quarry", "sold slate from the Talgarth quarry"];
        let texts = forms.map(|form| deeds.map(|deed| format!("{form} {deed}."))).concat();
        assert_eq!(letters("Owen Pryce", pages(texts)), "aabb", "{forms:?}");
    }
}

#[test]
fn a_few_pages_about_one_person_stay_whole() {
    assert_eq!(letters("Edda Marsh", pages(BEES)), "aaa");
}

#[test]
fn an_absent_name_merges_nobody_and_lowers_the_confidences() {
    assert_eq!(letters("Ilka Thorn", three_people()), "aaabbbccc");
    let mean = |name| {
        let members = people(name, three_people()).into_iter().flat_map(|person| person.members);
        members.filter_map(|member| member.confidence).sum::<f64>() / 9.0
    };
    assert!(mean("Ilka Thorn") < mean("Edda Marsh") - 0.1);
}

#[test]
fn other_languages_are_sorted_and_labelled_with_their_own_words() {
    let french = [
        "La boulangère Anne Roux vend à Dijon le meilleur pain au levain de la ville, et elle est fière.",
        "Dans le four de la boulangère Anne Roux, à Dijon, le pain au levain ne cuit pas vite.",
        "La pilote Anne Roux a posé son avion à Brest dans la tempête, et elle est saine et sauve.",
        "Dans son avion, la pilote Anne Roux ne craint pas le vent de la côte de Brest.",
    ];
    let japanese = [
        "棋士の森田花子は将棋の名人戦で勝利した。",
        "将棋の名人戦に棋士の森田花子が挑戦する。",
        "建築家の森田花子は京都の美術館を設計した。",
        "京都の美術館は建築家の森田花子の設計である。",
    ];
    // There is no word list for Swahili.
    let swahili = [
        "Daktari Amina Juma wa hospitali ya Kigoma alisema kuwa wagonjwa wa malaria ni wengi.",
        "Katika hospitali ya Kigoma, daktari Amina Juma anatibu wagonjwa wa malaria kwa dawa.",
        "Mwimbaji Amina Juma wa bendi ya Zanzibar alisema kuwa nyimbo za taarab ni nzuri.",
        "Katika tamasha la Zanzibar, mwimbaji Amina Juma anaimba nyimbo za taarab kwa furaha.",
    ];
    for (name, texts) in [("Anne Roux", french), ("森田花子", japanese), ("Amina Juma", swahili)]
    {
        assert_eq!(letters(name, pages(texts)), "aabb", "{name}");
        for keyword in people(name, pages(texts)).into_iter().flat_map(|person| person.keywords) {
            assert!(
                !["dans", "elle", "est", "の", "は", "wa", "kwa"]
                    .contains(&&*keyword.to_lowercase())
            );
        }
    }
}

#[test]
fn records_are_linked_by_their_fields_and_to_a_web_page() {
    let record = |title: &str, coauthor: &str, place: &str| Page {
        title: title.into(),
        fields: vec![(Field::COAUTHORS, coauthor.into()), (Field::AFFILIATION, place.into())],
        ..Page::default()
    };
    let pages = vec![
        record("Tides in fjords", "Sunniva Oksnes", "Tarnby Marine Institute"),
        record("A buoy for ice", "Oksnes, S.", "Tarnby Marine Institute"),
        record("Parsing Basque", "Iker Zubeldia", "Orrin College"),
        record("A lexicon of verbs", "Iker Zubeldia", "Orrin College"),
        Page::new("", "Li Na of the Tarnby Marine Institute studies fjords with Sunniva Oksnes."),
    ];
    assert_eq!(letters("Li Na", pages.clone()), "aabba");
    let keywords = &people("Li Na", pages)[1].keywords;
    assert!(
        ["with Iker Zubeldia", "at Orrin College"]
            .iter()
            .all(|it| keywords.contains(&it.to_string()))
    );
}

#[test]
fn a_stranger_s_seed_claims_no_page_and_a_true_one_claims_its_own() {
    let seed = |label: &str, text| Seed { label: label.into(), pages: pages([text]) };
    let seeds = vec![
        seed("vicar", "Edda Marsh is the vicar of a parish near Holm."),
        seed("singer", "Edda Marsh is a soprano at the Lyceum Opera."),
    ];
    let collection = Collection { seeds, ..Collection::new("Edda Marsh", three_people()) };
    let people = Method::default().cluster(&collection).unwrap();
    let claimed: Vec<_> = people
        .iter()
        .filter_map(|person| Some((person.seed.as_deref()?, person.pages().collect())))
        .collect();
    assert_eq!(claimed, [("singer", vec![3, 4, 5])]);
}

#[test]
fn a_profile_matches_with_or_without_the_name() {
    for text in ["an opera soprano", "Edda Marsh, an opera soprano"] {
        let seeds = vec![Seed { label: "singer".into(), pages: pages([text]) }];
        let collection = Collection { seeds, ..Collection::new("Edda Marsh", three_people()) };
        let people = Method::default().cluster(&collection).unwrap();
        let singer = people.iter().find(|person| person.seed.is_some()).unwrap();
        assert_eq!(singer.pages().collect::<std::collections::BTreeSet<_>>(), [3, 4, 5].into());
    }
}

#[test]
fn one_reporter_s_byline_links_nobody() {
    let mut pages = three_people();
    for page in &mut pages {
        page.fields =
            vec![(Field::COAUTHORS, "Ysolde Karvonen".into()), (Field::YEAR, "2024".into())];
    }
    assert_eq!(letters("Edda Marsh", pages.clone()), "aaabbbccc");
    assert!(!format!("{:?}", people("Edda Marsh", pages)).contains("Karvonen"));
}

/// Four papers by each of three authors, who have their own subjects and coauthors. `get_own_name`
/// gives the spelling in the author list for the index of an author.
fn build_papers(get_own_name: impl Fn(usize) -> &'static str) -> Vec<Page> {
    let authors = [
        ("tides in fjords", ["Sunniva Oksnes", "Halvor Brekstad"]),
        ("parsing Basque verbs", ["Iker Zubeldia", "Maite Orbegozo"]),
        ("enzymes of barley", ["Tendai Marufu", "Chipo Zvobgo"]),
    ];
    let mut papers = Vec::new();
    for (index, (subject, coauthors)) in authors.into_iter().enumerate() {
        for opening in ["A survey of", "Notes on", "Modelling", "New data on"] {
            let names = coauthors.into_iter().chain([get_own_name(index)]);
            papers.push(Page {
                title: format!("{opening} {subject}"),
                fields: names.map(|name| (Field::COAUTHORS, name.into())).collect(),
                ..Page::default()
            });
        }
    }
    papers
}

#[test]
fn no_spelling_of_the_block_s_own_name_is_a_shared_coauthor() {
    for (name, spelling) in [
        ("Seong-ho Lee", "Seong-ho Lee"),
        ("Nora M. Velde", "Velde, Nora M."),
        ("Jörg Mühler", "Joerg Muehler"),
        ("Jörg Mühler", r#"J{\"o}rg M{\"u}hler"#),
        ("Nora Velde", "Velde, Nora (57190000001)"),
        ("Nora Velde", "Nora Velde 0001"),
    ] {
        assert_eq!(letters(name, build_papers(|_| spelling)), "aaaabbbbcccc", "{spelling}");
    }
}

#[test]
fn a_placeholder_affiliation_joins_nobody() {
    let mut papers = build_papers(|_| "Nora Velde");
    for paper in &mut papers {
        paper.fields.push((Field::AFFILIATION, "Independent Researcher".into()));
    }
    assert_eq!(letters("Nora Velde", papers), "aaaabbbbcccc");
}

#[test]
fn two_authorships_of_one_paper_are_two_people() {
    let mut papers = build_papers(|_| "Nora Velde");
    papers.truncate(4);
    papers[0].fields.push((Field::COAUTHORS, "Nora Velde".into()));
    papers.push(papers[0].clone());
    let letters = letters("Nora Velde", papers).into_bytes();
    assert_ne!(letters[0], letters[4]);
}

#[test]
fn text_in_one_letter_case_gives_the_same_people() {
    for change_case in [str::to_lowercase, str::to_uppercase] {
        let texts = [BEES, OPERA, BRIDGES].concat().into_iter().map(change_case);
        assert_eq!(letters("Edda Marsh", pages(texts)), "aaabbbccc");
    }
}

#[test]
fn a_consent_wall_in_any_language_joins_nobody() {
    let wall = "Wir und unsere Partner verwenden Cookies, um Inhalte zu personalisieren. Bitte stimmen Sie zu.";
    let mut pages = three_people();
    pages.extend(["Kurier", "Bote"].map(|site| Page::new("", format!("{site}. {wall}"))));
    assert_eq!(letters("Edda Marsh", pages), "aaabbbcccde");
}

#[test]
fn orcids_are_must_links_and_cannot_links() {
    let (first, second) = ("0000-0002-1694-233X", "0000-0002-1825-0097");
    let cluster_with = |orcids: &[(usize, &str)]| {
        let mut pages = three_people();
        for &(page, orcid) in orcids {
            pages[page].fields.push((Field::ORCID, orcid.into()));
        }
        letters("Edda Marsh", pages)
    };
    assert_eq!(
        cluster_with(&[(0, first), (3, "https://orcid.org/0000-0002-1694-233x")]),
        "aaaaaabbb"
    );
    let split = cluster_with(&[(0, first), (1, second)]).into_bytes();
    assert_ne!(split[0], split[1]);
    // A value with a wrong check digit, and a list of ORCIDs, identify nobody.
    assert_eq!(
        cluster_with(&[(0, "0000-0000-0000-0000"), (3, "0000-0000-0000-0000")]),
        "aaabbbccc"
    );
    assert_eq!(cluster_with(&[(0, first), (0, second), (3, first)]), "aaabbbccc");
}
