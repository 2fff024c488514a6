//! Foreign Relations of the United States: documents whose tagged people share a surname.

mod tei;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::Result;
use itertools::Itertools;
use namesakes_core::text::{word_hash, words};
use namesakes_core::{Name, Page, Random, fold_word};
use rayon::prelude::*;
use tei::Person;
pub use tei::Volume;

use super::files::read_files;
use crate::selection::Block;

/// A larger block is sampled down to this many documents.
const MAX_DOCUMENTS: usize = 100;
const SAMPLE_RANDOM_SEED: u64 = 1;
/// A full name has its given name within this many words before the surname.
const FULL_NAME_WINDOW: usize = 3;

/// The entries of all volumes that have one surname and one first given name.
#[derive(Default)]
struct Identity<'a> {
    entries: Vec<&'a Person>,
    volume_indices: BTreeSet<usize>,
    pages: Vec<&'a Page>,
}

/// The identities of one surname, by given name.
type Identities<'a> = BTreeMap<&'a str, Identity<'a>>;

pub fn read_volumes(root: &Path) -> Result<Vec<Volume>> {
    read_files(root, ".xml", |content| Ok(vec![tei::parse_volume(content)?]))
}

/// A block for each surname that has several identities.
pub fn build_blocks(volumes: &[Volume]) -> Vec<Block<&Page>> {
    let mut surnames: BTreeMap<Name, Identities> = BTreeMap::new();
    for (volume_index, volume) in volumes.iter().enumerate() {
        for (person_index, person) in volume.people.iter().enumerate() {
            let identities = surnames.entry(Name::parse(&person.surname)).or_default();
            let identity = identities.entry(person.get_given_name()).or_default();
            identity.entries.push(person);
            identity.volume_indices.insert(volume_index);
            let tagged =
                volume.documents.iter().filter(|it| it.person_indices.contains(&person_index));
            identity.pages.extend(tagged.map(|document| &document.page));
        }
    }
    let shared = surnames.par_iter().filter(|(_, identities)| identities.len() > 1);
    shared.filter_map(|(surname, identities)| build_block(surname, identities)).collect()
}

fn build_block<'a>(surname: &Name, identities: &Identities<'a>) -> Option<Block<&'a Page>> {
    let name = identities.values().next()?.entries[0].surname.clone();
    let mut tags: BTreeMap<&str, (&Page, BTreeSet<&str>)> = BTreeMap::new();
    for (&given_name, identity) in identities {
        for &page in &identity.pages {
            tags.entry(&page.id).or_insert((page, BTreeSet::new())).1.insert(given_name);
        }
    }
    let aliases = identities.keys().filter(|it| is_probable_alias(it, identities)).collect_vec();
    let mut candidates = (tags.into_values())
        .filter_map(|(page, tagged)| Some((page, tagged.into_iter().exactly_one().ok()?)))
        .filter(|(_, given_name)| !aliases.contains(&given_name))
        .collect_vec();
    Random::for_label(SAMPLE_RANDOM_SEED, &name).shuffle(&mut candidates);

    let last_word = surname.words().last()?;
    let is_unambiguous = |&(page, given_name): &(&Page, &str)| {
        let contexts = list_words_before(page, last_word);
        let is_other = |word: &String| {
            word.len() > 1
                && identities.contains_key(word.as_str())
                && !identities[given_name].entries.iter().any(|it| it.given_names.contains(word))
        };
        !contexts.is_empty() && !contexts.iter().flatten().any(is_other)
    };
    let sample = candidates.into_iter().filter(is_unambiguous).take(MAX_DOCUMENTS).collect_vec();
    let format_label = |given_name: &str| format!("{name}, {given_name}");
    let describe_person = |&(_, given_name): &(&Page, &str)| {
        let mut descriptions = identities[given_name].entries.iter().map(|it| &it.description);
        Some((format_label(given_name), descriptions.find(|it| !it.is_empty())?.clone()))
    };
    let descriptions = sample.iter().filter_map(describe_person).collect();
    let rows = sample.iter().map(|&(page, given_name)| (page, format_label(given_name))).collect();
    Some(Block { name, rows, descriptions })
}

/// Whether a larger identity never shares a volume with `given_name` and either has its initial
/// ("Phillip" and "Philip") or has a given name in common with it ("John Kenneth" and "Kenneth").
fn is_probable_alias(given_name: &str, identities: &Identities) -> bool {
    let are_compatible = |(left, right): (&&Person, &&Person)| {
        let get_initial = |person: &Person| person.given_names[0].chars().next();
        let has_name_of = |left: &Person, right: &Person| {
            left.given_names.iter().any(|name| name == right.get_given_name())
        };
        get_initial(left) == get_initial(right)
            || has_name_of(left, right)
            || has_name_of(right, left)
    };
    let identity = &identities[given_name];
    identities.iter().any(|(&other_name, other)| {
        (other.pages.len(), other_name) > (identity.pages.len(), given_name)
            && other.volume_indices.is_disjoint(&identity.volume_indices)
            && identity.entries.iter().cartesian_product(&other.entries).any(are_compatible)
            && !is_probable_alias(other_name, identities)
    })
}

/// For each occurrence of the folded word `surname`, the folded words of the name that it ends.
fn list_words_before(page: &Page, surname: &str) -> Vec<Vec<String>> {
    let hash = word_hash(surname);
    let mut contexts = Vec::new();
    for text in page.texts() {
        let words = words(text).collect_vec();
        for end in words.iter().positions(|word| word.hash == hash) {
            let pairs = words[..=end].array_windows().rev().take(FULL_NAME_WINDOW);
            let pairs = pairs.take_while(|[word, next]| {
                word.is_capitalised() && (next.continues_phrase() || word.is_initial())
            });
            contexts.push(pairs.map(|[word, _]| fold_word(word.text)).collect());
        }
    }
    contexts
}

#[cfg(test)]
mod tests {
    use namesakes_core::Field;

    use super::*;

    /// The entries have the ids `p0`, `p1` and so on. In a document, `{0}` tags `p0`.
    fn parse_volume(id: &str, entries: &[&str], documents: &[&str]) -> Volume {
        let items = entries.iter().enumerate().map(|(index, name)| {
            format!("<item><persName xml:id='p{index}'>{name}</persName>, Envoy {index}</item>")
        });
        let divisions = documents.iter().enumerate().map(|(index, body)| {
            let body = body.replace('{', "<persName corresp='#p").replace('}', "'>Lund</persName>");
            format!("<div type='document' xml:id='d{index}' n='7'>{body}</div>")
        });
        let content = items.chain(divisions).join("");
        let root =
            format!("<TEI xmlns='http://www.tei-c.org/ns/1.0'><idno type='frus'>{id}</idno>");
        tei::parse_volume(&format!("{root}{content}</TEI>")).unwrap()
    }

    fn list_rows(volumes: &[Volume]) -> Vec<String> {
        let rows = build_blocks(volumes).into_iter().flat_map(|block| block.rows);
        rows.map(|(page, person)| format!("{} {person}", page.id)).sorted().collect()
    }

    #[test]
    fn page_has_no_tags_or_footnotes() {
        let body = "<head>7. Memo by {0}<note>Source: {1}</note></head>
            <dateline><date when='1959-06-04'>June 4</date></dateline>
            <p>Mr.\n   {0} spoke<note>Ann {1}.</note> of <hi>R</hi>&amp;D.</p><p>End</p>";
        let volume = parse_volume("v", &["Lund, Carl", "Lund, Ann"], &[body]);
        let expected = Page {
            title: "Memo by Lund".into(),
            fields: vec![(Field::YEAR, "1959".into())],
            ..Page::new("v/d0", "June 4\nMr. Lund spoke of R&D.\nEnd")
        };
        assert_eq!(volume.documents[0].page, expected);
        assert_eq!(volume.documents[0].person_indices, [0]);
    }

    #[test]
    fn ignores_tags_after_the_truncation() {
        let body = format!("{{0}} {} {{1}}", "é".repeat(9000));
        let volume = parse_volume("v", &["Lund, Carl", "Lund, Ann"], &[&body]);
        assert_eq!(volume.documents[0].page.text.chars().count(), 8000);
        assert_eq!(volume.documents[0].person_indices, [0]);
    }

    #[test]
    fn joins_volumes_and_drops_ambiguous_documents() {
        let documents = ["{0}", "{1}", "{0} and {1}", "{0} met Ann B. Lund", "Ann, said {0}"];
        let volumes = [
            parse_volume("a", &["Lund, Brig. Gen. Carl T.", "Lund, Ann (Nan)"], &documents),
            parse_volume("b", &["Lund, Ann", "Lund, Sir Carl, Jr."], &["{1}"]),
        ];
        let expected = ["a/d0 Lund, carl", "a/d1 Lund, ann", "a/d4 Lund, carl", "b/d0 Lund, carl"];
        assert_eq!(list_rows(&volumes), expected);
        assert_eq!(build_blocks(&volumes)[0].descriptions["Lund, ann"], "Envoy 1");
    }

    #[test]
    fn drops_probable_aliases() {
        let volumes = [
            parse_volume("a", &["Lund, Philip Ray", "Lund, Paul"], &["{0}", "{0}", "{1}"]),
            parse_volume("b", &["Lund, Phillip"], &["{0}"]),
            parse_volume("c", &["Lund, Ray"], &["{0}"]),
        ];
        assert_eq!(
            list_rows(&volumes),
            ["a/d0 Lund, philip", "a/d1 Lund, philip", "a/d2 Lund, paul"]
        );
    }
}
