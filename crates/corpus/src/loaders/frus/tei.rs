//! Parses one volume of Foreign Relations of the United States from TEI.

use std::collections::HashMap;

use anyhow::{Context, Result};
use itertools::Itertools;
use namesakes_core::{Field, Name, Page, fold_word};
use roxmltree::{NS_XML_URI, Node};

use crate::loaders::files::filled_lines;
use crate::loaders::xml::{extract_text, find_children};

/// A document is truncated to this many characters, with its title.
const MAX_CHARACTERS: usize = 8000;
/// The elements that start and end a line.
const BLOCK_TAGS: [&str; 9] =
    ["p", "head", "item", "dateline", "closer", "signed", "salute", "row", "lb"];
/// Ranks, titles, particles and suffixes, which the lists of persons mix with given names.
const NON_NAMES: &str = "acting adm admiral air ambassador archbishop army baron bishop bonze \
    brig brigadier capt captain cardinal cdr chief cmdr col colonel commander commodore count \
    crown dato de der dr earl emir father field fleet gen general generalissimo hon ii iii iv jr \
    king lady lieutenant lord lt madame maj major marshal miss mme monsignor mr mrs of prince \
    princess prof professor rear rev rt senator shaikh sheikh sir sr the van vice viscount von";

/// One volume. Its person ids are local to it.
pub struct Volume {
    /// The entries of its list of persons that have a surname and a given name.
    pub people: Vec<Person>,
    pub documents: Vec<Document>,
}

pub struct Person {
    pub surname: String,
    /// The folded given names and initials, without ranks and titles. Never empty.
    pub given_names: Vec<String>,
    pub description: String,
}

pub struct Document {
    pub page: Page,
    /// The indices in [`Volume::people`] of the people whom the page's text tags.
    pub person_indices: Vec<usize>,
}

impl Person {
    /// The first given name that is not an initial, or else the first initial.
    pub fn get_given_name(&self) -> &str {
        self.given_names.iter().find(|name| name.len() > 1).unwrap_or(&self.given_names[0])
    }
}

pub fn parse_volume(content: &str) -> Result<Volume> {
    let tree = roxmltree::Document::parse(content)?;
    let is_volume_id =
        |node: &Node| node.has_tag_name("idno") && node.attribute("type") == Some("frus");
    let volume_id = tree
        .descendants()
        .find(is_volume_id)
        .map(extract_text)
        .context("missing <idno type=\"frus\">")?;
    let entries = tree.descendants().filter(|node| node.has_tag_name("persName"));
    let (ids, people): (Vec<_>, Vec<_>) =
        entries.filter_map(|entry| Some((get_id(entry)?, parse_person(entry)?))).unzip();
    let indices: HashMap<&str, usize> = ids.into_iter().zip(0..).collect();

    let parse_document = |division: Node| {
        let heading = find_children(division, "head").next();
        let mut writer = TextWriter::default();
        heading.into_iter().for_each(|heading| writer.write_node(heading));
        let title = writer.take_text().replace('\n', " ");
        let body = division.children().filter(|&child| Some(child) != heading);
        body.for_each(|child| writer.write_node(child));
        let number = format!("{}. ", division.attribute("n").unwrap_or_default());
        let id = format!("{volume_id}/{}", get_id(division).unwrap_or_default());
        let page = Page {
            title: title.strip_prefix(&number).unwrap_or(&title).into(),
            fields: writer.year.map(|year| (Field::YEAR, year.into())).into_iter().collect(),
            ..Page::new(id, writer.take_text())
        };
        let tagged = writer.person_ids.iter().filter_map(|id| indices.get(id));
        Document { page, person_indices: tagged.copied().unique().collect() }
    };
    let is_document = |node: &Node| node.attribute("type") == Some("document");
    let documents = tree.descendants().filter(is_document).map(parse_document).collect();
    Ok(Volume { people, documents })
}

fn get_id<'a>(element: Node<'a, '_>) -> Option<&'a str> {
    element.attribute((NS_XML_URI, "id"))
}

/// Parses an entry such as `Greene, Col. Joseph N., Jr. (Jerry), Special Assistant`.
fn parse_person(entry: Node) -> Option<Person> {
    let full_name = extract_text(entry);
    let (surname, given_names) = full_name.split_once(',')?;
    let [surname, given_names] =
        [surname, given_names].map(|part| part.split(['(', '“']).next().unwrap_or(part).trim());
    let given_names = (given_names.split([' ', ',', '.']).map(fold_word))
        .filter(|word| word.starts_with(char::is_alphabetic))
        .filter(|word| !NON_NAMES.split(' ').contains(word.as_str()))
        .collect_vec();
    let item = extract_text(entry.ancestors().find(|node| node.has_tag_name("item"))?);
    let description = item.split_once(&full_name)?.1.trim_start_matches([',', ' ']);
    // "See" marks a cross-reference to the person's main entry.
    let is_person = !description.to_lowercase().starts_with("see ")
        && !given_names.is_empty()
        && !Name::parse(surname).words().is_empty();
    is_person.then(|| Person {
        surname: surname.into(),
        given_names,
        description: description.into(),
    })
}

/// Collects the first `MAX_CHARACTERS` of a document, without footnotes.
#[derive(Default)]
struct TextWriter<'a> {
    text: String,
    character_count: usize,
    person_ids: Vec<&'a str>,
    year: Option<&'a str>,
}

impl<'a> TextWriter<'a> {
    fn write_node(&mut self, node: Node<'a, '_>) {
        let tag = node.tag_name().name();
        if tag == "note" || self.character_count >= MAX_CHARACTERS {
            return;
        }
        if node.is_text() {
            node.text().unwrap_or_default().chars().for_each(|it| self.write_character(it));
        } else if tag == "persName" {
            self.person_ids.extend(node.attribute("corresp").map(|id| id.trim_start_matches('#')));
        } else if tag == "date" && node.ancestors().any(|it| it.has_tag_name("dateline")) {
            self.year = self.year.or(node.attribute("when").and_then(|date| date.get(..4)));
        } else if matches!(tag, "cell" | "label") {
            self.write_character(' ');
        }
        let line_break = if BLOCK_TAGS.contains(&tag) { "\n" } else { "" };
        self.text += line_break;
        node.children().for_each(|child| self.write_node(child));
        self.text += line_break;
    }

    fn write_character(&mut self, character: char) {
        let is_space = character.is_whitespace();
        if self.character_count < MAX_CHARACTERS && !(is_space && self.text.ends_with([' ', '\n']))
        {
            self.text.push(if is_space { ' ' } else { character });
            self.character_count += 1;
        }
    }

    fn take_text(&mut self) -> String {
        filled_lines(&std::mem::take(&mut self.text)).join("\n")
    }
}
