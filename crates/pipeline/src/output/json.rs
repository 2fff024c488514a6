//! A block as a JSON object of people, each with their pages.

use itertools::Itertools;
use namesakes_algorithm::{Member, Person};
use serde_json::{Value, json};

use super::cell::Cell;
use crate::block::{ClusteredBlock, round_confidence};
use crate::escape::escape_json_control_codes;
use crate::person_ids::PersonIds;

/// Renders a table as an array of objects, one on each line.
pub fn render_table(header: &[&str], rows: &[Vec<Cell>]) -> String {
    let render_row = |row: &Vec<Cell>| {
        let object: Value = header.iter().copied().zip(row.iter().map(Cell::to_json)).collect();
        escape_json_control_codes(&object.to_string())
    };
    format!("[\n{}\n]\n", rows.iter().map(render_row).join(",\n"))
}

/// Renders the object on one line.
pub fn render(block: &ClusteredBlock, person_ids: &PersonIds) -> String {
    let identities = block.assign_ids(person_ids);
    let describe_page = |member: &Member, person: usize| {
        let page = &block.collection().pages[member.page];
        let confidence = round_confidence(member.confidence);
        let mut object = json!({
            "id": page.id,
            "confidence": confidence,
            "title": page.title,
            "url": page.url,
            "person_id": identities.ids[person],
        });
        if let Some(change) = identities.describe_change(member.page.index(), person) {
            object["change"] = change.to_json();
        }
        object
    };
    let describe_person = |(person, number): (&Person, usize)| {
        json!({
            "person": number,
            "keywords": person.keywords,
            "query": block.build_query(person),
            "seed": person.seed,
            "pages": person.members.iter().map(|member| describe_page(member, number - 1)).collect_vec(),
            "label": person.label,
            "person_id": identities.ids[number - 1],
        })
    };
    let people = block.people().iter().zip(1..).map(describe_person).collect_vec();
    escape_json_control_codes(&json!({ "name": block.name(), "people": people }).to_string())
}
