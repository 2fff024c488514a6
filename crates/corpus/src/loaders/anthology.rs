//! The ACL Anthology: papers in XML, and the registry of author ids in JSON.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use anyhow::{Context, Result};
use itertools::Itertools;
use namesakes_core::{Field, Name, Page};
use rayon::prelude::*;
use roxmltree::{Document, Node};
use serde::Deserialize;

use super::files::read_files;
use super::xml::{extract_child_text, find_children};
use crate::selection::Block;

/// An id is taken for a duplicate of a larger id of its name if they share this many coauthors,
/// and at least this fraction of its own. Hand-set.
const DUPLICATE_MIN_COAUTHORS: usize = 2;
const DUPLICATE_MIN_FRACTION: f64 = 0.25;

/// A paper of the ACL Anthology. Missing values are empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Paper {
    /// The citation key.
    pub id: String,
    /// The title, without markup.
    pub title: String,
    /// The abstract, without markup.
    pub abstract_text: String,
    /// The title of the proceedings or of the journal's issue.
    pub venue: String,
    /// The year of publication.
    pub year: String,
    /// The authors, in the paper's order.
    pub authors: Vec<Authorship>,
}

/// One author of one paper.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Authorship {
    /// The given names and the surname, as the paper spells them.
    pub name: String,
    /// The affiliation that the paper gives, or an empty string.
    pub affiliation: String,
    /// The gold label: the Anthology's id, if it is reliable. A method must not see it.
    pub person: Option<String>,
}

/// An entry of `people.json`.
#[derive(Deserialize)]
struct RegistryEntry {
    orcid: Option<String>,
    degree: Option<String>,
    comment: Option<String>,
}

impl RegistryEntry {
    /// Any other id can be a catch-all for several people.
    fn is_reliable(&self) -> bool {
        match &self.comment {
            Some(comment) => !comment.contains("refer to"),
            None => self.orcid.is_some() || self.degree.is_some(),
        }
    }
}

impl Paper {
    /// The table row of `self.authors[author_index]`, without its gold label.
    pub fn to_page(&self, author_index: usize) -> Page {
        let affiliations = self.authors[author_index].affiliation.split(';');
        let fields = (affiliations.map(|value| (Field::AFFILIATION, value.trim())))
            .chain([(Field::VENUE, &*self.venue), (Field::YEAR, &*self.year)])
            .chain(self.authors.iter().map(|author| (Field::COAUTHORS, &*author.name)))
            .filter(|(_, value)| !value.is_empty());
        Page {
            title: self.title.clone(),
            fields: fields.map(|(field, value)| (field, value.into())).collect(),
            ..Page::new(format!("{}/{}", self.id, author_index + 1), &self.abstract_text)
        }
    }
}

/// Every paper that has an author, in order of file and position.
pub fn read_papers(root: &Path) -> Result<Vec<Paper>> {
    let path = root.join("data/json/people.json");
    let read_registry = || anyhow::Ok(serde_json::from_slice(&std::fs::read(&path)?)?);
    let mut registry: HashMap<String, RegistryEntry> =
        read_registry().with_context(|| format!("cannot read {}", path.display()))?;
    registry.retain(|_, entry| entry.is_reliable());

    let parse_authorship = |author: Node| {
        let [given, surname, affiliation] =
            ["first", "last", "affiliation"].map(|tag| extract_child_text(author, tag));
        Authorship {
            name: format!("{given} {surname}").trim().into(),
            // An ORCID is a gold label, and authors can type theirs into the affiliation.
            affiliation: affiliation.split(' ').filter(|it| !it.contains("orcid.org")).join(" "),
            person: author.attribute("id").filter(|id| registry.contains_key(*id)).map(Into::into),
        }
    };
    read_files(&root.join("data/xml"), ".xml", |content| {
        let document = Document::parse(content)?;
        let mut papers = Vec::new();
        for volume in find_children(document.root_element(), "volume") {
            let metadata =
                find_children(volume, "meta").next().context("<volume> has no <meta>")?;
            let [venue, year] = ["booktitle", "year"].map(|tag| extract_child_text(metadata, tag));
            papers.extend(find_children(volume, "paper").map(|paper| Paper {
                id: extract_child_text(paper, "bibkey"),
                title: extract_child_text(paper, "title"),
                abstract_text: extract_child_text(paper, "abstract"),
                venue: venue.clone(),
                year: year.clone(),
                authors: find_children(paper, "author").map(parse_authorship).collect(),
            }));
        }
        papers.retain(|paper| !paper.authors.is_empty());
        Ok(papers)
    })
}

/// A paper, and the index of one of its authors.
type Row<'a> = (&'a Paper, usize);

/// Groups the authorships that have a gold label by name, without probable duplicate ids.
pub fn build_blocks(papers: &[Paper]) -> Vec<Block<Row<'_>>> {
    let parse_names =
        |paper| list_labelled_rows(paper).map(|row| (Name::parse(get_name(&row)), row));
    let rows: Vec<_> = papers.par_iter().flat_map_iter(parse_names).collect();
    let mut rows_by_name: BTreeMap<Name, Vec<_>> = BTreeMap::new();
    for (name, row) in rows {
        rows_by_name.entry(name).or_default().push(row);
    }
    rows_by_name.into_par_iter().map(|(_, rows)| build_block(rows)).collect()
}

fn list_labelled_rows(paper: &Paper) -> impl Iterator<Item = (Row<'_>, String)> {
    let authors = paper.authors.iter().enumerate();
    authors.filter_map(move |(index, author)| Some(((paper, index), author.person.clone()?)))
}

fn get_name<'a>(((paper, index), _): &(Row<'a>, String)) -> &'a str {
    &paper.authors[*index].name
}

fn build_block(mut rows: Vec<(Row, String)>) -> Block<Row> {
    let duplicates = find_duplicate_ids(&rows);
    rows.retain(|(_, person)| !duplicates.contains(person));
    let spellings = rows.iter().map(get_name).counts().into_iter();
    let name = spellings.max_by_key(|&(name, count)| (count, name)).unwrap_or_default().0.into();
    Block { name, rows, descriptions: BTreeMap::new() }
}

fn find_duplicate_ids(rows: &[(Row, String)]) -> Vec<String> {
    let mut people: HashMap<&String, (usize, HashSet<&str>)> = HashMap::new();
    for row @ ((paper, _), person) in rows {
        let (row_count, coauthors) = people.entry(person).or_default();
        *row_count += 1;
        let names = paper.authors.iter().map(|author| &*author.name);
        coauthors.extend(names.filter(|&name| name != get_name(row)));
    }
    let is_duplicate = |&(id, (row_count, coauthors)): &(&&String, &(usize, HashSet<&str>))| {
        people.iter().any(|(other_id, (other_row_count, other_coauthors))| {
            let shared_count = coauthors.intersection(other_coauthors).count();
            (other_row_count, other_id) > (row_count, id)
                && shared_count >= DUPLICATE_MIN_COAUTHORS
                && shared_count as f64 >= DUPLICATE_MIN_FRACTION * coauthors.len() as f64
        })
    };
    people.iter().filter(is_duplicate).map(|(id, _)| id.to_string()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::loaders::testing::folder_of;

    const REGISTRY: &str = r#"{"wu-1": {"orcid": "0000-0001"}, "wu-2": {"degree": "Lindow"},
        "wu-3": {"comment": "Oslo"}, "wu-4": {"names": []},
        "wu-5": {"orcid": "0000-0005", "comment": "May refer to several people"}}"#;

    /// Parses a paper for each `(id of Jo Wu, coauthors' surnames)`.
    fn parse_papers(papers: &[(&str, &str)]) -> Vec<Paper> {
        let format_paper = |(id, coauthors): &(&str, &str)| {
            let format_author = |it| format!("<author><first/><last>{it}</last></author>");
            let coauthors = coauthors.split(' ').map(format_author).join("");
            format!(
                "<paper><title>On <fixed-case>R</fixed-case>&amp;D</title>{coauthors}
                <author id='{id}' orcid='0000-0001'><first>Jo</first><last>Wu</last>
                <variant><first>X</first><last>Y</last></variant>
                <affiliation>Lindow; Oslo https://orcid.org/0000-0001</affiliation></author>
                <abstract>One.<par/>Two.</abstract><bibkey>key</bibkey></paper>"
            )
        };
        let collection = format!(
            "<collection><volume><meta><booktitle>Parsing</booktitle><year>2001</year></meta>
            <paper><title>Front Matter</title></paper>{}</volume></collection>",
            papers.iter().map(format_paper).join("")
        );
        let files = [("data/json/people.json", REGISTRY), ("data/xml/a.xml", &collection)];
        read_papers(folder_of(&files).path()).unwrap()
    }

    #[test]
    fn page_has_the_authors_fields_and_no_gold_label() {
        let fields = [
            (Field::AFFILIATION, "Lindow"),
            (Field::AFFILIATION, "Oslo"),
            (Field::VENUE, "Parsing"),
            (Field::YEAR, "2001"),
            (Field::COAUTHORS, "Ng"),
            (Field::COAUTHORS, "Jo Wu"),
        ];
        let expected = Page {
            title: "On R&D".into(),
            fields: fields.map(|(field, value)| (field, value.into())).into(),
            ..Page::new("key/2", "One. Two.")
        };
        assert_eq!(parse_papers(&[("wu-1", "Ng")])[0].to_page(1), expected);
    }

    #[test]
    fn only_reliable_ids_are_gold_labels() {
        let papers = parse_papers(&["wu-1", "wu-2", "wu-3", "wu-4", "wu-5"].map(|id| (id, "Ng")));
        let labels = papers.iter().map(|paper| paper.authors[1].person.as_deref()).collect_vec();
        assert_eq!(labels, [Some("wu-1"), Some("wu-2"), Some("wu-3"), None, None]);
    }

    #[test]
    fn drops_an_id_that_shares_coauthors_with_a_larger_id() {
        let papers = [("wu-1", "A B"), ("wu-2", "A B C"), ("wu-1", "D"), ("wu-3", "A E")];
        let papers = parse_papers(&papers);
        let block = build_blocks(&papers).into_iter().exactly_one().ok().unwrap();
        assert_eq!(block.name, "Jo Wu");
        assert_eq!(block.rows.iter().map(|(_, person)| person).join(" "), "wu-1 wu-1 wu-3");
    }
}
