//! Saved responses of search and news services.

mod common;

use common::{folder_of, read, read_with};
use namesakes_core::Field;
use namesakes_input::{ErrorKind, Input, Options};

const HIT: &str = r#"{"title": "Hives", "url": "https://a.example/", "snippet": "<b>Bees</b>"}"#;
const SIDE: &str = r#"{"title": "No", "url": "https://no.example/", "snippet": "No"}"#;

fn filled(response: &str) -> String {
    response.replace("HIT", HIT).replace("SIDE", SIDE)
}

#[test]
fn the_main_list_is_read_under_the_name_in_the_query() {
    for response in [
        r#"{"queries": {"request": [{"title": "No", "searchTerms": "Ann Lee"}]}, "url": {"type": "x"}, "items": [HIT]}"#,
        r#"{"search_parameters": {"q": "\"Ann Lee\" bees"}, "ads": [SIDE, SIDE], "news_results": [SIDE, SIDE], "organic_results": [HIT]}"#,
        r#"{"query": {"original": "Ann Lee site:example"}, "videos": {"results": [SIDE, SIDE]}, "web": {"results": [HIT]}}"#,
        r#"{"queryContext": {"originalQuery": "Ann Lee"}, "webPages": {"value": [{"name": "Hives", "url": "https://a.example/", "snippet": "Bees"}]}}"#,
        r#"{"id": "7", "query": "Ann Lee", "summary": "No", "results": [HIT], "infoboxes": [SIDE]}"#,
        r#"{"response": {"head": {"query": "Ann Lee"}, "docs": [{"headline": {"main": "Hives"}, "web_url": "https://a.example/", "desc": "Bees"}]}}"#,
        r#"{"tasks": [{"id": "7", "data": {"keyword": "Ann Lee"}, "result": [{"keyword": "Ann Lee", "items": [HIT]}]}]}"#,
        r#"[{"searchQuery": {"term": "Ann Lee"}, "url": "https://no.example/", "organicResults": [HIT], "paidResults": [SIDE]}]"#,
        r#"{"q": "Ann Lee", "hits": {"hits": [{"_score": 1, "_source": HIT}]}}"#,
        r#"{"q": "Ann Lee", "found": [{"title": "Hives", "link": "https://a.example/", "description": "Bees", "sitelinks": [SIDE]}]}"#,
    ] {
        let (names, _) =
            read_with("t.json", filled(response), &Options::default()).expect(response);
        let pages: Vec<_> =
            names[0].pages.iter().map(|page| [&page.title, &page.url, &page.snippet]).collect();
        assert_eq!((names.len(), names[0].name.as_str()), (1, "Ann Lee"), "{response}");
        assert_eq!(pages, [["Hives", "https://a.example/", "Bees"]], "{response}");
    }
}

#[test]
fn a_search_that_found_nothing_has_no_pages() {
    for response in [
        r#"{"queries": {"request": [{"title": "No", "searchTerms": "Ann Lee"}]}}"#,
        r#"{"searchParameters": {"q": "Ann Lee"}, "organic": [], "peopleAlsoAsk": [SIDE]}"#,
        r#"{"query": "Ann Lee", "summary": "Nothing", "results": []}"#,
        r#"{"status": "ok", "articles": []}"#,
    ] {
        assert_eq!(read("t.json", filled(response)).expect_err(response).kind(), ErrorKind::Empty);
    }
}

#[test]
fn a_page_with_lists_of_its_own_stays_a_page() {
    for page in [
        r#"{"query": "Ann Lee", "text": "Bees", "comments": [SIDE], "items": []}"#,
        r#"{"id": "a", "text": "Bees", "results": [SIDE], "error": "No"}"#,
        r#"{"id": "a", "text": "Bees", "pages": [{"text": "No"}]}"#,
    ] {
        assert_eq!(read("t.jsonl", filled(page)).unwrap()[0].text, "Bees", "{page}");
    }
}

#[test]
fn the_date_of_a_result_is_a_field() {
    for key in ["date", "publishedAt", "datePublished", "published_date", "page_age"] {
        let response =
            format!(r#"{{"articles": [{{"url": "u", "title": "Hives", "{key}": "2003-05-01"}}]}}"#);
        assert_eq!(
            read("t.json", response).unwrap()[0].fields,
            [(Field::YEAR, "2003-05-01".into())]
        );
    }
}

#[test]
fn responses_load_as_lines_or_as_a_folder() {
    let response = |query| {
        format!(r#"{{"query": "{query}", "results": [{{"id": 0, "url": "u", "title": "Hives"}}]}}"#)
    };
    let responses = ["Ann Lee", "Bo Dahl", "Ann Lee"].map(response);
    let folder = folder_of(&[
        ("all.jsonl", responses.join("\n").as_str()),
        ("each/1.json", &responses[0]),
        ("each/2.json", &responses[1]),
        ("each/3.json", &responses[2]),
        (
            "each/people.json",
            r#"{"names": [{"name": "Cy Dorn", "people": [{"person": 1, "pages": [{"id": "1", "url": "u"}]}]}]}"#,
        ),
    ]);
    for input in ["all.jsonl", "each"] {
        let input = Input::read(&[folder.path().join(input)], &Options::default()).unwrap();
        let sizes = input
            .names()
            .map(|name| (input.name(name), input.load(name).unwrap().collection.pages.len()));
        assert_eq!(sizes.collect::<Vec<_>>(), [("Ann Lee", 2), ("Bo Dahl", 1)]);
    }
}

#[test]
fn a_name_picks_the_queries_that_hold_it() {
    let options = Options { name: Some("Ann Lee".into()), ..Options::default() };
    let lines = r#"{"q": "ann lee leeds", "results": [HIT]} {"q": "Bo Dahl", "results": [HIT]}"#;
    let (names, _) = read_with("t.jsonl", filled(lines), &options).unwrap();
    assert_eq!((names.len(), names[0].name.as_str(), names[0].pages.len()), (1, "Ann Lee", 1));
}

#[test]
fn removes_markup_from_results_and_keeps_its_lookalikes() {
    let response = r#"{"q": "Ann Lee", "results": [{"title": "<strong>Ann L</strong>ee&#x27;s <hit>bees</hit>",
        "snippet": "AT&T: <ann@example.org> a<b if c>1"}]}"#;
    let expected = ["Ann Lee's bees", "AT&T: <ann@example.org> a<b if c>1", ""];
    assert_eq!(read("t.json", response).unwrap()[0].texts(), expected);
}

#[test]
fn reports_an_error_reply_with_its_message() {
    let results = filled(r#"{"q": "Ann Lee", "results": [HIT]}"#);
    for reply in [
        r#"{"error": {"code": 429, "message": "Slow down", "errors": [{"reason": "quota"}]}}"#,
        r#"{"status": "error", "code": "rateLimited", "message": "Slow down"}"#,
        r#"{"search_parameters": {"q": "Ann Lee"}, "error": "Slow down"}"#,
        r#"{"_type": "ErrorResponse", "errors": [{"code": "RateLimit", "message": "Slow down"}]}"#,
        r#"{"title": "Too Many Requests", "status": 429, "detail": "Slow down"}"#,
        r#"{"message": "Slow down", "code": "429"}"#,
    ] {
        for lines in [format!("{results}\n{reply}"), format!("{reply}\n{results}")] {
            let (names, warnings) = read_with("t.jsonl", lines, &Options::default()).unwrap();
            assert_eq!((names.len(), names[0].pages.len()), (1, 1), "{reply}");
            assert!(warnings.contains("an error reply: \"Slow down\""), "{warnings}");
        }
        assert!(read("t.json", reply).unwrap_err().to_string().contains("Slow down"), "{reply}");
    }
}

#[test]
fn skips_a_reply_without_results() {
    let lines = filled(r#"{"total": 0} {"data": [HIT]} {"message": "Slow down"}"#);
    let (names, warnings) = read_with("t.jsonl", lines, &Options::default()).unwrap();
    assert_eq!(names[0].pages.len(), 1);
    assert!(warnings.contains("reply 1") && warnings.contains("Slow down"), "{warnings}");
}

#[test]
fn prefers_raw_content_to_the_extract() {
    let response = r#"{"query": "Ann Lee", "results": [{"url": "u", "content": "Bees", "raw_content": "Bees swarm"},
        {"url": "v", "content": "Hives", "raw_content": null}]}"#;
    let pages = read("t.json", response).unwrap();
    assert_eq!(
        [pages[0].texts(), pages[1].texts()],
        [["", "Bees", "Bees swarm"], ["", "", "Hives"]]
    );
}

#[test]
fn reads_crossref_and_openalex_works() {
    let crossref = r#"{"DOI": "w1", "title": ["On <i>Apis</i>"], "container-title": ["Hives"],
        "abstract": "<jats:p>Bees see bees</jats:p>", "issued": {"date-parts": [[2003, 5]]},
        "author": [{"given": "Ann", "family": "Lee", "affiliation": [{"name": "Moor College"}, {"name": "No"}]},
            {"name": "Bo Dahl", "affiliation": [{"name": "Moor College"}]}],
        "reference": [{"article-title": "No", "year": "1990"}]}"#;
    let openalex = r#"{"id": "w1", "title": "On Apis", "publication_year": 2003,
        "primary_location": {"source": {"display_name": "Hives"}},
        "abstract_inverted_index": {"see": [1], "bees": [2], "Bees": [0]},
        "authorships": [{"author": {"display_name": "Lee, Ann"}, "institutions": [{"display_name": "Moor College"}]},
            {"author": {"display_name": "Bo Dahl"}, "institutions": [{"display_name": "Moor College"}]}]}"#;
    for reply in [
        format!(r#"{{"status": "ok", "message": {{"items": [{crossref}]}}}}"#),
        format!(r#"{{"status": "ok", "message": {crossref}}}"#),
        format!(r#"{{"meta": {{"count": 1}}, "results": [{openalex}]}}"#),
        openalex.into(),
    ] {
        let pages = read("t.json", &reply).unwrap();
        assert_eq!((pages.len(), &*pages[0].id), (1, "w1"), "{reply}");
        assert_eq!(pages[0].texts(), ["On Apis", "Bees see bees", ""]);
        let mut values: Vec<_> = pages[0]
            .fields
            .iter()
            .map(|(field, value)| format!("{}={value}", field.name))
            .collect();
        values.sort();
        let expected = [
            "affiliation=Moor College",
            "coauthors=Bo Dahl",
            "coauthors=Lee, Ann",
            "venue=Hives",
            "year=2003",
        ];
        assert_eq!(values, expected, "{reply}");
    }
}
