//! `link`.

use itertools::Itertools;

use crate::{Sandbox, column};

const PEOPLE: &str = "\
person_id,name,aliases,description,birth_year
driver,Jim Clark,The Flying Scot,Scottish Formula One racing driver for Lotus,1936
founder,James Clark,,founder of Netscape and Silicon Graphics,
keeper,Ida Roos,,beekeeper in Uppsala,
absent,Odo Pell,,auditor,
";

const ARTICLES: [(&str, &str); 6] = [
    ("alias", "The Flying Scot, the Scottish Formula One racing driver, won for Lotus at Spa."),
    ("both", "Formula One driver Jim Clark of Lotus met the Uppsala beekeeper Ida Roos."),
    ("boy", "Jim Clark (born 1999) is a Scottish racing driver in karts."),
    ("nameless", "A Scottish Formula One racing driver won for Lotus, said Mr Clark."),
    ("netscape", "Jim Clark, the founder of Netscape and Silicon Graphics, sold his shares."),
    (
        "wrapped",
        "It rained at Monza. The Scottish racing driver Jim\nClark won the Formula One race for Lotus by nearly\na lap. The crowd cheered.",
    ),
];

const LINK: &str = "link articles --people people.csv";

fn create_sandbox() -> Sandbox {
    let sandbox = Sandbox(tempfile::TempDir::new().unwrap());
    sandbox.write("people.csv", PEOPLE);
    ARTICLES.iter().for_each(|(id, text)| sandbox.write(&format!("articles/{id}.txt"), text));
    sandbox
}

fn get_cell(table: &str, person_id: &str, id: &str, header: &str) -> String {
    let mut keys = column(table, "person_id").into_iter().zip(column(table, "id"));
    let row = keys.position(|key| key == (person_id.into(), format!("{id}.txt")));
    column(table, header).swap_remove(row.expect(table))
}

fn get_probability(table: &str, person_id: &str, id: &str) -> f64 {
    get_cell(table, person_id, id, "probability").parse().unwrap()
}

#[test]
fn gives_a_row_with_reasons_for_each_person_and_document_with_their_name() {
    let sandbox = create_sandbox();
    let (table, warnings) = sandbox.output(&format!("{LINK} --format csv"), true);
    assert!(table.starts_with(
        "person_id,name,id,status,probability,matched_on,conflicts,excerpt,title,url\n"
    ));
    assert!(warnings.contains("no document mentions \"Odo Pell\""), "{warnings}");
    let ids = column(&table, "person_id").into_iter().zip(column(&table, "id")).into_group_map();
    let list_ids = |person_id: &str| ids[person_id].iter().sorted().join(" ").replace(".txt", "");
    assert_eq!(
        ["driver", "founder", "keeper"].map(list_ids),
        ["alias both boy netscape wrapped", "both boy netscape wrapped", "both"]
    );

    let get_driver_cell = |id, header| get_cell(&table, "driver", id, header);
    assert_eq!(
        get_driver_cell("wrapped", "excerpt"),
        "The Scottish racing driver Jim Clark won the Formula One race for Lotus by nearly a lap."
    );
    assert_eq!(get_driver_cell("alias", "excerpt"), ARTICLES[0].1);
    assert!(get_driver_cell("alias", "matched_on").contains("Lotus"), "{table}");
    assert!(get_driver_cell("boy", "conflicts").contains("1999"), "{table}");
    for (id, expected, other) in
        [("wrapped", "driver", "founder"), ("netscape", "founder", "driver")]
    {
        assert!(
            get_probability(&table, expected, id) > get_probability(&table, other, id),
            "{table}"
        );
    }
    assert!(
        get_probability(&table, "driver", "alias") > get_probability(&table, "driver", "netscape")
    );
    assert_eq!(sandbox.run(&format!("{LINK} --format csv --threads 1")), table);
}

#[test]
fn never_matches_two_people_on_one_mention() {
    let sandbox = create_sandbox();
    let names = ["Jim Clark", "Jim Clark", "James Clark", "Jim H. Clark"];
    let rows = names
        .iter()
        .zip(1..)
        .map(|(name, id)| format!("{id},{name},founder of Netscape and Silicon Graphics\n"));
    sandbox.write("people.csv", format!("id,name,description\n{}", rows.collect::<String>()));
    let table = sandbox.run(&format!("{LINK} --format csv"));
    let probabilities = ["1", "2", "3", "4"].map(|id| get_probability(&table, id, "netscape"));
    assert!(probabilities.iter().sum::<f64>() <= 1.002 && probabilities[0] > 0.0, "{table}");
    assert!(!column(&table, "status").contains(&"match".into()), "{table}");
}

#[test]
fn labels_confirm_and_reject_links() {
    let sandbox = create_sandbox();
    let labels = "id,person,same\nboth.txt,founder,yes\nboth.txt,keeper,\nalias.txt,driver,no\nnameless.txt,driver,yes\n";
    sandbox.write("articles/labels.txt", labels);
    let command = format!("{LINK} --labels articles/labels.txt");
    let (table, warnings) = sandbox.output(&format!("{command} --format csv"), true);
    let links = [("founder", "both"), ("keeper", "both"), ("driver", "both"), ("driver", "alias")];
    assert_eq!(
        links.map(|(person_id, id)| get_cell(&table, person_id, id, "status")),
        ["match", "match", "no", "no"]
    );
    assert!(warnings.contains("are ignored: articles/labels.txt, line 5"), "{warnings}");

    let text = sandbox.run(&command);
    assert!(text.contains("Ida Roos [keeper]: 1 match and 0 possible, of 1 document with the name\n  match 1.00  both.txt\n"), "{text}");
    assert!(text.contains("matched on: your label") && !text.contains("alias.txt"), "{text}");

    sandbox.write("articles/labels.txt", format!("{labels}both.txt,founder,no\n"));
    sandbox.fails(&command, "line 6: the label contradicts articles/labels.txt, line 2");
}

#[test]
fn marks_the_rows_that_differ_from_an_earlier_output() {
    let sandbox = create_sandbox();
    sandbox.write("people.csv", "id,name\nkeeper,Ida Roos\n");
    let rows = "Ida Roos keeps bees.,https://example.org/a\nIda Roos audits banks.,https://example.org/b\n";
    sandbox.write("news.csv", format!("text,url\n{rows}"));
    sandbox.write("earlier.json", sandbox.run("link news.csv --people people.csv --format json"));
    sandbox.write("news.csv", format!("text,url\n=1+1 said Ida Roos,\n{rows}"));
    sandbox.write("labels.csv", "id,person\nhttps://example.org/a,keeper\n");
    let table = sandbox.run("link news.csv --people people.csv --labels labels.csv --previous earlier.json --format csv");
    assert_eq!(column(&table, "id"), ["2", "1", "3"]);
    assert_eq!(column(&table, "change"), ["changed", "new", ""]);
    assert_eq!(column(&table, "excerpt")[1], "'=1+1 said Ida Roos");
}

#[test]
fn rejects_duplicate_document_ids() {
    let sandbox = create_sandbox();
    sandbox.write("news.csv", "id,text\na,Ida Roos\na,Odo Pell\n");
    sandbox.fails("link news.csv --people people.csv", "line 3: duplicate document id \"a\"");
}

#[test]
fn an_experiment_tries_each_profile_with_its_person_present_and_absent() {
    let sandbox = create_sandbox();
    let list_rows = |person, topic, count| {
        (0..count).map(move |it| format!("Jo Ash,{person},Jo Ash {topic} {it}\n"))
    };
    let rows = list_rows("vet", "treats llamas", 7).chain(list_rows("chef", "cooks risotto", 5));
    sandbox.write("own.csv", format!("name,person,text\n{}", rows.collect::<String>()));
    sandbox.write("e.toml", "corpora = [{ path = 'own.csv', role = 'test' }]\ncollect = ['links']\n[[method]]\nmethod = 'learned'\nprofiles = 'page'\n[[method]]\nmethod = 'all-in-one'\n");
    sandbox.run("run e.toml");
    // The profile's own page is taken out, which leaves the chef too few.
    let table = sandbox.read("out/e/links.csv");
    assert_eq!(column(&table, "person"), ["vet"; 6]);
    let weights = column(&table, "weight");
    assert_eq!([&weights[0], &weights[2], &weights[5]], ["1", "6", "20"]);
    let weights = column(&sandbox.read("out/e/link_calibration.csv"), "weight");
    assert_eq!(weights.iter().map(|it| it.parse::<usize>().unwrap()).sum::<usize>(), 11 + 5);
}

#[test]
fn overwrites_no_input() {
    let sandbox = create_sandbox();
    sandbox.fails(&format!("{LINK} --html people.csv"), "will not overwrite people.csv");
    sandbox.fails(
        "review articles --people people.csv --labels people.csv --no-open",
        "would overwrite the input",
    );
    assert_eq!(sandbox.read("people.csv"), PEOPLE);
}

#[test]
fn cluster_points_to_link() {
    let sandbox = create_sandbox();
    sandbox.fails("cluster articles --name Jim_Clark --seed people.csv", "`link` finds");
    (0..4).for_each(|index| sandbox.write(&format!("articles/{index}.txt"), "It rained."));
    let has_warning = |name| {
        let (_, warnings) = sandbox.output(&format!("cluster articles --name {name}"), true);
        warnings.contains("most pages do not mention")
    };
    assert_eq!(["Ida_Roos", "Jim_Clark"].map(has_warning), [true, false]);
}
