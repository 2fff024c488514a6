//! One name's pages with their key.

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::Result;
use itertools::Itertools;
use namesakes_core::{Clustering, Collection, Field, Name, Page, Random, stable_hash};
use namesakes_input::guard_cell;

/// How many folds the names of a corpus are dealt into.
pub const FOLDS: usize = 4;
const FOLD_SEED: u64 = 2007;

/// A collection and the right answer for it.
#[derive(Clone, Debug, Default)]
pub struct Case {
    /// What a method may see.
    pub collection: Collection,
    /// The pages of each person. Discarded pages are in no cluster.
    pub key: Clustering,
    /// The label of each cluster of the key.
    pub people: Vec<String>,
    /// The name's fold for cross-validation. A case made from others has their fold.
    pub fold: usize,
    /// The ids of the articles that pages or seeds were cut from, in order. They are those of
    /// [`Corpus::article_source`](crate::Corpus::article_source).
    pub articles: Vec<u32>,
    /// The person of each seed, where the seeds are biographies with labels of their own.
    pub seed_people: Vec<String>,
    /// The source's one-line description of each person, by gold label. Methods do not see them.
    pub descriptions: BTreeMap<String, String>,
}

impl Case {
    /// From `(page, person)` pairs.
    pub(crate) fn new<L: AsRef<str>>(collection: Collection, labels: &[(usize, L)]) -> Self {
        let labels = || labels.iter().map(|(page, person)| (*page, person.as_ref())).sorted();
        let people = labels().map(|(_, person)| person).unique().map_into().collect();
        Self { collection, key: Clustering::from_pairs(labels()), people, ..Self::default() }
    }

    /// Whether this is the case of `name`, in any spelling.
    pub fn has_name(&self, name: &str) -> bool {
        Name::parse(&self.collection.name) == Name::parse(name)
    }

    /// These of its pages, without its seeds. A page may be given more than once.
    pub fn subset(&self, pages: &[usize]) -> Self {
        let labels = |(at, &page)| self.people_of(page).map(move |person| (at, person));
        let labels = pages.iter().enumerate().flat_map(labels).collect_vec();
        let pages = pages.iter().map(|&page| self.collection.pages[page].clone()).collect();
        let subset = Self::new(Collection::new(&self.collection.name, pages), &labels);
        let (articles, descriptions) = (self.articles.clone(), self.descriptions.clone());
        Self { fold: self.fold, articles, descriptions, ..subset }
    }

    pub(crate) fn people_of(&self, page: usize) -> impl Iterator<Item = &String> {
        let people = self.key.clusters().iter().zip(&self.people);
        people.filter(move |(own, _)| own.contains(&page)).map(|(_, person)| person)
    }

    /// The pages' ids.
    pub fn ids(&self) -> Vec<&str> {
        self.collection.pages.iter().map(|page| page.id.as_str()).collect()
    }
}

pub fn sort_by_name(cases: &mut [Case]) {
    cases.sort_by_cached_key(|case| Name::parse(&case.collection.name));
}

/// Sorts the cases by name and deals them into folds.
pub fn deal_folds(cases: &mut [Case]) {
    sort_by_name(cases);
    let mut folds = (0..cases.len()).map(|position| position % FOLDS).collect_vec();
    Random::new(FOLD_SEED).shuffle(&mut folds);
    for (case, fold) in cases.iter_mut().zip(folds) {
        case.fold = fold;
    }
}

/// Sorts the cases by name, and gives each the fold that its name has in any other corpus.
pub fn hash_folds(cases: &mut [Case]) {
    sort_by_name(cases);
    for case in cases {
        case.fold = fold_by_hash(&Name::parse(&case.collection.name).words().join(" "));
    }
}

/// A fold that depends on `key` alone.
pub fn fold_by_hash(key: &str) -> usize {
    (stable_hash(key.bytes()) % FOLDS as u64) as usize
}

/// Writes a labelled corpus as CSV: a row for each page and person, and one with an empty
/// `person` for a discarded page. A field has a column if some page has a value for it.
pub fn write_cases(cases: &[Case], out: impl Write) -> Result<()> {
    write_table(cases, true, out)
}

/// Writes the table of [`write_cases`] with one row for each page, and no `person` column.
pub fn write_pages(cases: &[Case], out: impl Write) -> Result<()> {
    write_table(cases, false, out)
}

fn write_table(cases: &[Case], has_labels: bool, out: impl Write) -> Result<()> {
    let values = || cases.iter().flat_map(|case| &case.collection.pages).flat_map(|it| &it.fields);
    let fields = Field::ALL.iter().filter(|&field| values().any(|(own, _)| own == field));
    let fields = fields.collect_vec();
    let mut writer = csv::Writer::from_writer(out);
    let columns = ["name", "id", "person", "rank", "url", "title", "snippet", "text", "links"];
    let columns = columns.into_iter().filter(|&column| has_labels || column != "person");
    writer.write_record(columns.chain(fields.iter().map(|field| field.name)))?;
    for Case { collection, key, people, .. } in cases {
        for (page, clusters) in collection.pages.iter().zip(key.memberships(collection.pages.len()))
        {
            let rank = page.rank.map(|rank| rank.to_string()).unwrap_or_default();
            let links = page.links.join("\n");
            let values = fields.iter().map(|field| field_cell(page, field)).collect_vec();
            let labels = clusters.iter().map(|&index| people[index].as_str()).pad_using(1, |_| "");
            let labels = if has_labels { labels.map(Some).collect() } else { vec![None] };
            for label in labels {
                let cells = [&*collection.name, &page.id].into_iter().chain(label);
                let cells = cells.chain([&*rank, &page.url]);
                let cells = cells.chain(page.texts()).chain([links.as_str()]);
                let cells = cells.chain(values.iter().map(String::as_str));
                writer.write_record(cells.map(|cell| guard_cell(cell).into_owned()))?;
            }
        }
    }
    Ok(writer.flush()?)
}

fn field_cell(page: &Page, field: &Field) -> String {
    page.fields.iter().filter(|(own, _)| own == field).map(|(_, value)| value).join("; ")
}
