//! What labels call the pages of one name, so that a label never passes to another page.

use namesakes_core::{Page, stable_hash};
use rustc_hash::FxHashMap;

use crate::error::{Result, bail};

/// For each page an id that holds when pages are added: its own, or else its URL, or else a
/// fingerprint of its content. A row number or a rank would not.
pub struct LabelIds {
    ids: Vec<String>,
    meanings: FxHashMap<String, Meaning>,
}

#[derive(Clone, Copy)]
enum Meaning {
    Page(usize),
    /// The row number or rank of this page.
    Position(usize),
    /// The URL of this page, and of one with another title.
    SharedUrl(usize),
}

impl LabelIds {
    /// `has_own_id` is that of the pages' [`Group`](crate::Group).
    pub fn new(pages: &[Page], has_own_id: &[bool]) -> Self {
        // A URL and a fingerprint stay valid when the input gains ids.
        let mut meanings = FxHashMap::default();
        let mut url_counts = FxHashMap::<&str, usize>::default();
        for (index, page) in pages.iter().enumerate().filter(|(_, page)| !page.url.is_empty()) {
            *url_counts.entry(&page.url).or_default() += 1;
            let meaning = meanings.entry(page.url.clone()).or_insert(Meaning::Page(index));
            if matches!(*meaning, Meaning::Page(first) if pages[first].title != page.title) {
                *meaning = Meaning::SharedUrl(index);
            }
        }
        let mut copies = FxHashMap::<u64, usize>::default();
        let mut ids = Vec::new();
        for (index, (page, &has_own_id)) in pages.iter().zip(has_own_id).enumerate() {
            let hash = content_hash(page);
            let fingerprint = match *copies.entry(hash).and_modify(|seen| *seen += 1).or_insert(1) {
                1 => format!("page-{hash:016x}"),
                copy => format!("page-{hash:016x}-{copy}"),
            };
            meanings.entry(fingerprint.clone()).or_insert(Meaning::Page(index));
            if has_own_id {
                meanings.insert(page.id.clone(), Meaning::Page(index));
            } else {
                meanings.entry(page.id.clone()).or_insert(Meaning::Position(index));
            }
            let is_url_unique = url_counts.get(page.url.as_str()) == Some(&1);
            let candidates = [has_own_id.then_some(&page.id), is_url_unique.then_some(&page.url)];
            // CSV output replaces control codes, so such an id would not be read back.
            let id = candidates.into_iter().flatten().find(|id| !id.contains(char::is_control));
            ids.push(id.cloned().unwrap_or(fingerprint));
        }
        Self { ids, meanings }
    }

    /// What to write in a label for the page with this index.
    pub fn get(&self, page: usize) -> &str {
        &self.ids[page]
    }

    /// The index of the page that a label means, if it is there.
    pub(crate) fn find(&self, id: &str) -> Result<Option<usize>> {
        match self.meanings.get(id).copied() {
            None => Ok(None),
            Some(Meaning::Page(page)) => Ok(Some(page)),
            Some(Meaning::Position(page)) => bail!(
                Malformed,
                "the id {id:?} is only a row number or a rank, and would mean another page once \
                 pages are added; write {:?} instead, or give the input an `id` column",
                self.get(page)
            ),
            Some(Meaning::SharedUrl(page)) => bail!(
                Malformed,
                "several pages have the URL {id:?}; write the id of one, such as {:?}",
                self.get(page)
            ),
        }
    }
}

/// Users' files hold these, so it must never change.
fn content_hash(page: &Page) -> u64 {
    let values = page.fields.iter().map(|(_, value)| value.as_str());
    let texts = [page.url.as_str()].into_iter().chain(page.texts()).chain(values);
    stable_hash(texts.flat_map(|text| text.bytes().chain([0])))
}
