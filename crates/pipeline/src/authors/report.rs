//! The data of `web/links.js` for a bibliography. A link joins an authorship to a person.

use std::cmp::Reverse;

use itertools::Itertools;
use namesakes_core::Labels;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::evidence::Evidence;
use super::people::People;
use super::questions::{Question, list_questions};
use super::resolver::{BlockedRows, Resolution};
use crate::block::round_confidence;
use crate::review::Answer;

/// An excerpt has up to this many authors on each side of the authorship.
const MAX_ADJACENT_AUTHORS: usize = 8;
/// A profile has up to this many titles.
const MAX_PROFILE_TITLES: usize = 3;

pub struct AuthorReport<'a> {
    input: &'a BlockedRows<'a>,
    resolution: &'a Resolution<'a>,
    people: &'a People,
    evidence: Evidence<'a>,
    /// By person. The most doubtful is first.
    questions: FxHashMap<usize, Vec<Question<'a>>>,
}

impl<'a> AuthorReport<'a> {
    pub fn new(
        input: &'a BlockedRows<'a>,
        resolution: &'a Resolution<'a>,
        people: &'a People,
        labels: &Labels,
    ) -> Self {
        let evidence = Evidence::new(input);
        let mut sorted = list_questions(input, resolution, labels, &evidence);
        sorted.sort_by(|left, right| get_confidence(left).total_cmp(&get_confidence(right)));
        let mut questions = FxHashMap::<_, Vec<_>>::default();
        for question in sorted {
            questions.entry(people.indices[question.other]).or_default().push(question);
        }
        Self { input, resolution, people, evidence, questions }
    }

    /// Describes the people of `rows` as a JSON array, in order of doubt and then of size. One
    /// `Value` for a large bibliography would take many times the memory of its text.
    pub fn render_people(&self, rows: impl Iterator<Item = usize>) -> String {
        let people = rows.map(|row| self.people.indices[row]).unique();
        let people = people.map(|person| {
            let first = self.questions.get(&person).and_then(|questions| questions.first());
            (first.map_or(1.0, get_confidence), self.people.get_rows(person).len(), person)
        });
        let people =
            people.sorted_by(|left, right| left.0.total_cmp(&right.0).then(right.1.cmp(&left.1)));
        format!("[{}]", people.map(|(.., person)| self.describe_person(person)).format(","))
    }

    fn describe_person(&self, person: usize) -> Value {
        let rows = self.people.get_rows(person);
        let questions = self.questions.get(&person).map_or(&[][..], Vec::as_slice);
        let reference = self.resolution.select_reference(rows[0], &[]);
        let second_reference = self.resolution.select_reference(rows[0], reference.as_slice());
        let members = rows.iter().filter(|&&row| questions.iter().all(|it| it.row != row));
        let describe_member = |&row: &usize| {
            let other = if reference == Some(row) { second_reference } else { reference };
            let mut link =
                self.describe_link(row, other, "match", Some(self.resolution.confidences[row]));
            // An answer here replaces a label in the other direction, which an undo must restore.
            let reverse = questions.iter().find(|it| (Some(it.row), it.other) == (other, row));
            link["answer"] = json!(reverse.and_then(|it| it.answer).map(Answer::from));
            link
        };
        let links = questions.iter().map(|question| self.describe_question(question));
        let names = rows.iter().map(|&row| &self.input.rows[row].author.name);
        json!({
            "index": rows[0],
            "id": self.people.identities.ids[person],
            "name": names.min_by_key(|name| Reverse(name.chars().count())),
            "text": "",
            "fields": self.list_profile_fields(rows),
            "documentCount": rows.len(),
            "links": links.chain(members.map(describe_member)).collect_vec(),
        })
    }

    fn describe_question(&self, &Question { row, other, doubt, answer }: &Question) -> Value {
        let is_member = self.people.indices[row] == self.people.indices[other];
        let status = match answer.flatten() {
            Some(true) => "match",
            Some(false) => "no",
            None => "possible",
        };
        // The rows in question would make any profile agree with them.
        let excluded = doubt.map_or(std::slice::from_ref(&row), |doubt| &doubt.rows);
        let rows = self.people.get_rows(self.people.indices[other]).iter().copied();
        let rows = rows.filter(|it| excluded.binary_search(it).is_err()).collect_vec();
        let titles = rows.iter().map(|&it| &self.input.rows[it].paper.title);

        let mut link = self.describe_link(row, Some(other), status, doubt.map(|it| it.probability));
        link["matchedOn"] = json!(self.evidence.list_shared_values(row, &rows));
        link["answer"] = json!(answer.map(Answer::from));
        link["note"] = json!(if is_member { "has this id" } else { "has another id" });
        link["profile"] = json!({
            "text": titles.take(MAX_PROFILE_TITLES).map(|title| format!("• {title}")).join("\n"),
            "fields": self.list_profile_fields(&rows),
        });
        link
    }

    fn describe_link(
        &self,
        row: usize,
        other: Option<usize>,
        status: &str,
        probability: Option<f64>,
    ) -> Value {
        let (paper, author) = (self.input.rows[row].paper, self.input.rows[row].author);
        let fields = [
            ("affiliation", author.affiliations.join("; ")),
            ("venue", paper.venue.clone()),
            ("year", paper.year.clone()),
        ];
        json!({
            "document": row,
            "other": other,
            "id": self.input.rows[row].format_id(),
            "title": paper.title,
            "url": if paper.id.starts_with("10.") { format!("https://doi.org/{}", paper.id) } else { String::new() },
            "status": status,
            "probability": round_confidence(probability),
            "excerpt": self.build_excerpt(row),
            "fields": fields.into_iter().filter(|(_, value)| !value.is_empty()).collect_vec(),
            "matchedOn": [],
            "conflicts": [],
            "answer": null,
        })
    }

    /// The authors before `row`, its name, and the authors after it.
    fn build_excerpt(&self, row: usize) -> [String; 3] {
        let paper_rows = self.evidence.get_paper_rows(row);
        let start = paper_rows.start.max(row.saturating_sub(MAX_ADJACENT_AUTHORS));
        let end = paper_rows.end.min(row + 1 + MAX_ADJACENT_AUTHORS);
        let get_name = |row: usize| self.input.rows[row].author.name.as_str();
        let before = (start > paper_rows.start).then_some("…").into_iter();
        let after = (row + 1..end).map(get_name).chain((end < paper_rows.end).then_some("…"));
        [
            before.chain((start..row).map(get_name)).flat_map(|name| [name, "; "]).collect(),
            get_name(row).into(),
            after.flat_map(|name| ["; ", name]).collect(),
        ]
    }

    fn list_profile_fields(&self, rows: &[usize]) -> Vec<(&'static str, String)> {
        let Some(&first) = rows.first() else { return Vec::new() };
        let cluster = self.resolution.clusters.get(first);
        let records = rows.iter().map(|&row| self.input.rows[row]);
        let years = records.clone().filter_map(|row| row.paper.year.get(..4)?.parse::<u16>().ok());
        let years =
            years.minmax().into_option().map(|(min, max)| [min, max].iter().dedup().join("–"));
        let fields = [
            ("label", cluster.label.unwrap_or_default().into()),
            (
                "ORCID",
                records.clone().filter_map(|row| row.author.orcid.as_ref()).unique().join("; "),
            ),
            ("spellings", records.map(|row| &row.author.name).unique().join("; ")),
            ("years", years.unwrap_or_default()),
        ];
        let fields = fields.into_iter().chain(self.evidence.summarize_rows(rows));
        fields.filter(|(_, value)| !value.is_empty()).collect()
    }
}

/// The probability of the more likely answer to an open question, and 1 for an answered one.
fn get_confidence(question: &Question) -> f64 {
    let probability = question.doubt.map_or(0.5, |doubt| doubt.probability);
    if question.answer.is_some() { 1.0 } else { probability.max(1.0 - probability) }
}
