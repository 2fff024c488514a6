//! The data of one block for the front end. `web/data.js` declares the same types.

use itertools::{Itertools, izip};
use namesakes_algorithm::Subject;
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::{Value, json};

use crate::block::{ClusteredBlock, join_fields, round_confidence};

/// Bounds a static report's size. Hand-set: about 3,000 words.
const MAX_EMBEDDED_TEXT_BYTES: usize = 20_000;

#[derive(Serialize)]
pub struct BlockData<'a> {
    name: &'a str,
    threshold: f64,
    pages: Vec<PageData<'a>>,
    #[serde(flatten)]
    view: View,
}

#[derive(Serialize)]
struct PageData<'a> {
    name: &'a str,
    id: &'a str,
    title: &'a str,
    url: &'a str,
    excerpt: Vec<String>,
    fields: Vec<(&'static str, String)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<PageText>,
}

/// The text that was extracted from a page, without any of its markup.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PageText {
    parts: Vec<String>,
    is_truncated: bool,
}

/// The part of a block's data that depends on the labels.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    pub thresholds: Vec<f64>,
    clusterings: Vec<ClusteringData>,
    /// Members refer to this list by index, since most pages keep their evidence at every stop.
    evidence: Vec<String>,
    #[serde(skip)]
    evidence_indices: FxHashMap<String, usize>,
    labels: Vec<Value>,
    /// Only the review app has questions.
    pub question: Option<Question>,
    pub useful_question_count: usize,
}

/// With `same` added, it is also the edit that answers it.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Question {
    /// Are these two pages about one person?
    Answer { pages: [usize; 2] },
    /// Is this page about the seed's person?
    Confirm { page: usize, seed: String, excerpt: String },
}

#[derive(Serialize)]
struct ClusteringData {
    threshold: f64,
    people: Vec<PersonData>,
}

#[derive(Serialize)]
struct PersonData {
    number: usize,
    /// The page's index, its confidence and the index of its evidence.
    members: Vec<(usize, Option<f64>, usize)>,
    keywords: Vec<String>,
    query: Option<String>,
    seed: Option<String>,
    label: Option<String>,
}

impl<'a> BlockData<'a> {
    pub fn new(block: &'a ClusteredBlock, view: View) -> Self {
        let collection = block.collection();
        let pages =
            izip!(&collection.pages, &block.sources.spellings, block.analysis.excerpts().raw);
        let pages = pages.map(|(page, name, excerpt)| PageData {
            name,
            id: &page.id,
            title: &page.title,
            url: &page.url,
            excerpt: split_at_mentions(block, &excerpt),
            fields: join_fields(page),
            text: None,
        });
        Self { name: &collection.name, threshold: block.threshold, pages: pages.collect(), view }
    }

    /// Adds the text of each page that was read from a saved file.
    pub fn with_saved_text(mut self, block: &ClusteredBlock) -> Self {
        for index in block.sources.files.iter().positions(Option::is_some) {
            self.pages[index].text = PageText::new(block, index, MAX_EMBEDDED_TEXT_BYTES);
        }
        self
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every key is a string")
    }
}

impl PageText {
    /// `None` if `index` is out of range.
    pub fn new(block: &ClusteredBlock, index: usize, max_bytes: usize) -> Option<Self> {
        let page = block.collection().pages.get(index)?;
        let text = format!("{}\n{}", page.snippet, page.text);
        let text = text.trim();
        let prefix = &text[..text.floor_char_boundary(max_bytes)];
        Some(Self { parts: split_at_mentions(block, prefix), is_truncated: text.len() > max_bytes })
    }
}

impl View {
    /// A view with the clustering at `threshold`, which joins the slider's `stops`.
    pub fn new(block: &ClusteredBlock, stops: Vec<f64>, threshold: f64) -> Self {
        let thresholds = stops.into_iter().chain([threshold]).sorted_by(f64::total_cmp).dedup();
        let (thresholds, labels) = (thresholds.collect(), describe_labels(block));
        let mut view = Self { thresholds, labels, ..Self::default() };
        view.add_clustering(block, threshold);
        view
    }

    pub fn add_clustering(&mut self, block: &ClusteredBlock, threshold: f64) {
        let (found, evidence) = rayon::join(
            || block.people_at(threshold),
            || block.get_analysis(threshold).evidence(threshold),
        );
        let mut people = Vec::new();
        for (person, number) in found.into_iter().zip(1..) {
            let members = person.members.iter().map(|member| {
                let evidence_index = self.intern_evidence(&evidence[member.page]);
                (member.page.index(), round_confidence(member.confidence), evidence_index)
            });
            people.push(PersonData {
                number,
                members: members.collect(),
                query: block.build_query(&person),
                keywords: person.keywords,
                seed: person.seed,
                label: person.label,
            });
        }
        self.clusterings.push(ClusteringData { threshold, people });
    }

    fn intern_evidence(&mut self, phrases: &[String]) -> usize {
        *self.evidence_indices.entry(phrases.join(", ")).or_insert_with_key(|evidence| {
            self.evidence.push(evidence.clone());
            self.evidence.len() - 1
        })
    }
}

/// A page is given by its index or, if it is not in the input, by its id.
fn describe_labels(block: &ClusteredBlock) -> Vec<Value> {
    let indices = block.index_page_ids();
    let refer_to = |id: &str| indices.get(id).map_or_else(|| json!(id), |index| json!(index));
    let labels = block.labels.labels.all().iter().map(|label| {
        let (other_page, person) = match &label.other {
            Subject::Page(id) => (Some(refer_to(id)), None),
            Subject::Person(person) => (None, Some(person)),
        };
        let page = refer_to(&label.page);
        json!({ "page": page, "otherPage": other_page, "person": person, "same": label.same })
    });
    labels.collect()
}

/// Splits `text` so that the parts at odd indices are the mentions of the name.
fn split_at_mentions(block: &ClusteredBlock, text: &str) -> Vec<String> {
    let (mut parts, mut end) = (Vec::new(), 0);
    for mention in block.analysis.mentions(text) {
        let start = mention.start.max(end);
        parts.push(text[end..start].into());
        end = mention.end.max(start);
        parts.push(text[start..end].into());
    }
    parts.push(text[end..].into());
    parts
}
