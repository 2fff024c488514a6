//! The people found in one block.

use std::path::PathBuf;
use std::sync::OnceLock;

use itertools::Itertools;
use namesakes_algorithm::{Analysis, Collection, Field, Page, Person};
use namesakes_core::Name;
use namesakes_input::{LabelIds, LabelTable, NameLabels};
use rustc_hash::FxHashMap;

use crate::error::{Error, Result};
use crate::person_ids::{Identities, PersonIds, RowKey};
use crate::warning::Warning;

/// The pages are checked for the name in an evenly spaced sample of at most twice this size.
const NAME_SAMPLE_SIZE: usize = 25;
/// In a smaller block, the user can see which pages are unrelated. Hand-set.
const MIN_PAGES_FOR_NAME_CHECK: usize = 10;

/// The pages of one name, clustered by person under the user's labels.
pub struct ClusteredBlock {
    /// Has `labels` applied at `threshold`.
    pub(crate) analysis: Analysis,
    pub(crate) labels: NameLabels,
    pub(crate) threshold: f64,
    /// The people at `threshold`.
    people: Vec<Person>,
    pub(crate) sources: PageSources,
    label_ids: OnceLock<LabelIds>,
}

/// Where each page came from. The fields are those of [`namesakes_input::Group`].
pub struct PageSources {
    pub spellings: Vec<String>,
    pub files: Vec<Option<PathBuf>>,
    pub has_own_id: Vec<bool>,
    pub rows: Vec<(usize, usize)>,
}

impl ClusteredBlock {
    pub(crate) fn new(
        analysis: Analysis,
        threshold: f64,
        sources: PageSources,
        table: &LabelTable,
    ) -> Result<Self> {
        let (labels, people, label_ids) = Default::default();
        let mut block = Self { analysis, labels, threshold, people, sources, label_ids };
        if !block.apply_labels(block.select_labels(table)?)? {
            block.people = block.analysis.people(threshold);
        }
        Ok(block)
    }

    /// The name as the input first spells it.
    pub fn name(&self) -> &str {
        &self.sources.spellings[0]
    }

    /// The pages, which [`Person`] refers to by index.
    pub fn collection(&self) -> &Collection {
        self.analysis.collection()
    }

    /// The people, largest first. Every output numbers them from 1 in this order.
    pub fn people(&self) -> &[Person] {
        &self.people
    }

    /// The analysis with the labels applied for a cut at `threshold`.
    pub(crate) fn get_analysis(&self, threshold: f64) -> Analysis {
        if threshold == self.threshold || self.labels.labels.all().is_empty() {
            return self.analysis.clone();
        }
        let analysis = self.analysis.with_labels(&self.labels.labels, threshold);
        analysis.expect("the method has already taken these labels")
    }

    pub(crate) fn people_at(&self, threshold: f64) -> Vec<Person> {
        if threshold == self.threshold {
            return self.people.clone();
        }
        self.get_analysis(threshold).people(threshold)
    }

    pub(crate) fn assign_ids(&self, person_ids: &PersonIds) -> Identities {
        let PageSources { spellings, has_own_id, .. } = &self.sources;
        let mut names = FxHashMap::default();
        let create_key = |(index, page): (usize, &Page)| {
            let name = names.entry(&spellings[index]).or_insert_with_key(|it| Name::parse(it));
            RowKey::from_page(name, [&page.id, &page.title, &page.url], has_own_id[index])
        };
        let keys = self.collection().pages.iter().enumerate().map(create_key).collect_vec();
        let people = self.people.iter().map(|person| person.pages().collect()).collect_vec();
        person_ids.assign(&keys, &people)
    }

    /// The index of each page, by its id.
    pub(crate) fn index_page_ids(&self) -> FxHashMap<&str, usize> {
        self.collection().pages.iter().map(|page| page.id.as_str()).zip(0..).collect()
    }

    pub(crate) fn label_ids(&self) -> &LabelIds {
        let pages = &self.collection().pages;
        self.label_ids.get_or_init(|| LabelIds::new(pages, &self.sources.has_own_id))
    }

    /// Selects this block's rows of `table`.
    pub(crate) fn select_labels(&self, table: &LabelTable) -> Result<NameLabels> {
        let Collection { name, pages, .. } = self.collection();
        Ok(table.select(name, pages, || self.label_ids())?)
    }

    /// Clusters again if `labels` differ from the current ones, and returns whether they did.
    pub(crate) fn apply_labels(&mut self, labels: NameLabels) -> Result<bool> {
        let is_changed = labels.labels != self.labels.labels;
        if is_changed {
            let analysis = self.analysis.with_labels(&labels.labels, self.threshold);
            self.analysis = analysis.map_err(|error| self.wrap_error(error))?;
            self.people = self.analysis.people(self.threshold);
        }
        self.labels = labels;
        Ok(is_changed)
    }

    pub(crate) fn wrap_error(&self, error: namesakes_algorithm::Error) -> Error {
        Error::Block(self.collection().name.clone(), error)
    }

    pub(crate) fn list_warnings(&self) -> Vec<Warning> {
        let label_warnings = self.labels.warnings.iter().cloned().map(Warning::Input);
        let warnings = self.analysis.warnings(&self.people).into_iter();
        warnings.map(|warning| self.wrap_warning(warning)).chain(label_warnings).collect()
    }

    /// Whether most pages of prose lack even the surname, as in an unfiltered set of documents.
    pub(crate) fn is_name_mostly_missing(&self) -> bool {
        let is_prose = |page: &&Page| {
            !page.text.is_empty() && page.fields.iter().all(|(field, _)| *field == Field::YEAR)
        };
        let pages = self.collection().pages.iter().filter(is_prose).collect_vec();
        let sample = pages.iter().step_by((pages.len() / NAME_SAMPLE_SIZE).max(1));
        let is_missing =
            |page: &&&Page| page.texts().iter().all(|it| self.analysis.mentions(it).is_empty());
        pages.len() >= MIN_PAGES_FOR_NAME_CHECK
            && 2 * sample.clone().filter(is_missing).count() > sample.len()
    }

    fn wrap_warning(&self, warning: namesakes_algorithm::Warning) -> Warning {
        let label_id = match &warning {
            namesakes_algorithm::Warning::DoubtfulSeed { page, .. } => self.find_label_id(page),
            _ => None,
        };
        Warning::Block { warning, label_id }
    }

    /// The id that a label must use for the page with this `id`, if it is another one.
    fn find_label_id(&self, id: &str) -> Option<String> {
        let index = self.collection().pages.iter().position(|page| page.id == id)?;
        Some(self.label_ids().get(index)).filter(|&label_id| label_id != id).map(Into::into)
    }

    /// A search query for the name and the person's best keyword.
    pub(crate) fn build_query(&self, person: &Person) -> Option<String> {
        let keyword = person.keywords.first()?;
        // A field's keyword has a preposition, as in "with Ada Lovelace", which pages do not have.
        let is_preposition = |word| Field::ALL.iter().any(|field| field.preposition == word);
        let value = keyword.split_once(' ').filter(|(first, _)| is_preposition(*first));
        let phrases = [self.collection().name.as_str(), value.map_or(keyword, |(_, value)| value)]
            .into_iter()
            .filter(|phrase| !phrase.is_empty());
        Some(phrases.map(|phrase| format!("\"{}\"", phrase.replace(['"', '_'], " "))).join(" "))
    }
}

/// The name of each field of `page`, with its values joined.
pub fn join_fields(page: &Page) -> Vec<(&'static str, String)> {
    let fields = page.fields.iter().map(|(field, _)| *field).unique();
    let entries = |selected| page.fields.iter().filter(move |(field, _)| *field == selected);
    fields.map(|field| (field.name, entries(field).map(|(_, value)| value).join("; "))).collect()
}

/// Rounds to the three decimals that every output has.
pub fn round_confidence(confidence: Option<f64>) -> Option<f64> {
    confidence.map(|confidence| (confidence * 1000.0).round() / 1000.0)
}

#[cfg(test)]
mod tests {
    use namesakes_algorithm::{Documents, Method, Resources};

    use super::*;

    #[test]
    fn gives_a_stable_id_for_a_near_match_that_has_only_a_row_number() {
        let page = Page { url: "https://example.org/a".into(), ..Page::new("1", "Ida Roos skis") };
        let documents = Documents::new(Collection::new("Ida Roos", vec![page]));
        let analysis = Method::OneInOne {}.analyse(&documents, &Resources::default()).unwrap();
        let (spellings, files, rows) = Default::default();
        let sources = PageSources { spellings, files, has_own_id: vec![false], rows };
        let block = ClusteredBlock::new(analysis, 0.5, sources, &LabelTable::default()).unwrap();
        let warning =
            namesakes_algorithm::Warning::DoubtfulSeed { label: "guide".into(), page: "1".into() };
        let text = block.wrap_warning(warning).to_string();
        assert!(text.ends_with("by the id \"https://example.org/a\""), "{text}");
    }
}
