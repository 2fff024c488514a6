//! The people table.

mod common;

use common::folder_of;
use namesakes_core::Field;
use namesakes_input::{Options, PeopleTable, Profile, Result, read_seed};

fn read_people(file_name: &str, content: impl AsRef<[u8]>) -> Result<PeopleTable> {
    let directory = folder_of(&[
        (&format!("tables/{file_name}"), content.as_ref()),
        ("tables/lives/ida.html", b"<p>She founded a guild.</p>"),
        ("private.txt", b"secret"),
    ]);
    let path = directory.path().join("tables").join(file_name);
    PeopleTable::read(&path.into(), &Options::default())
}

#[test]
fn reads_the_same_profiles_from_each_variant_of_a_table() {
    let expected = [
        Profile {
            id: "007".into(),
            name: "Ida Röös".into(),
            aliases: vec!["Ida Brandt".into(), "I. M. Brandt".into()],
            text: "beekeeper\nShe founded a guild.".into(),
            fields: vec![
                (Field::AFFILIATION, "Hive Ltd".into()),
                (Field::BIRTH_YEAR, "1980".into()),
            ],
        },
        Profile { id: "8".into(), name: "Odo Pell".into(), ..Profile::default() },
    ];
    let plain = "person_id,name,aliases,occupation,affiliation,birth_year,path\n\
        007,Ida Röös,Ida Brandt; I. M. Brandt,beekeeper,Hive Ltd,1980,lives/ida.html\n8,Odo Pell,,,,,\n";
    let spreadsheet = "\u{feff}Staff list;;;;;;\r\nID;Full Name;ALIASES;Job Title;Employer;Date of birth;Path\r\n\
        007; Ida Röös ;Ida Brandt, I. M. Brandt;beekeeper;Hive Ltd;01.03.1980;lives\\ida.html\r\n\
        ;;;;;;\r\n8;Odo Pell;NA;N/A;;NA;\r\n\r\n";
    let json = r#"[{"id": "007", "name": "Ida Röös", "aliases": ["Ida Brandt", "I. M. Brandt"],
        "occupation": "beekeeper", "employer": "Hive Ltd", "birth_year": 1980.0, "path": "lives/ida.html"},
        {"id": 8, "name": "Odo Pell", "birth_year": null}]"#;
    let utf16 = format!("\u{feff}{}", plain.replace(',', "\t"));
    for (file_name, content) in [
        ("people.csv", plain.into()),
        ("people.csv", spreadsheet.into()),
        ("people.json", json.into()),
        ("people.txt", utf16.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()),
    ] {
        assert_eq!(read_people(file_name, content).unwrap().profiles, expected, "{file_name}");
    }
}

#[test]
fn rejects_an_invalid_table_with_its_row() {
    for (content, expected) in [
        ("id,name\n1,Ida Roos\n2,\n", "line 3: the name of person \"2\" is missing"),
        ("id,name\n1,Ida Roos\n,Odo Pell\n", "line 3: the person id is missing"),
        ("id,name\n1,Ida Roos\n\n1,Odo Pell\n", "line 4: duplicate person id \"1\""),
        ("id,name,birth_year\n1,Ida Roos,80\n", "line 2: `birth_year` is \"80\""),
        ("id,name,path\n1,Ida Roos,../private.txt\n", "is outside the input's"),
        (
            "name,occupation\nIda Roos,beekeeper\n",
            "needs the columns `person_id` (or `id`) and `name`",
        ),
        ("id,name\n", "has no rows"),
    ] {
        let actual = read_people("people.csv", content).err().unwrap().to_string();
        assert!(actual.contains(expected), "{actual}");
    }
}

#[test]
fn warns_of_unread_columns() {
    let table = read_people("people.csv", "id,name,salary\n1,Ida Roos,9\n").unwrap();
    assert_eq!(table.warnings[0].to_string(), "skipped (not a column of a people table): salary");
}

#[test]
fn rejects_a_table_of_several_people_as_a_seed() {
    for (content, has_several_people) in [
        ("name,occupation\nIda Roos,beekeeper\nOdo Pell,auditor\n", true),
        ("person_id,name,text\n1,Ida Roos,beekeeper\n2,Ida Roos,auditor\n", true),
        ("id,name,text\n1,Ida Roos,keeps bees\n2,I. Roos,sells honey\n", false),
    ] {
        let directory = folder_of(&[("seed.csv", content.as_bytes())]);
        let error = read_seed(&directory.path().join("seed.csv")).err();
        let points_to_link = error.map(|error| error.to_string().contains("`link`"));
        assert_eq!(points_to_link, has_several_people.then_some(true), "{content}");
    }
}
