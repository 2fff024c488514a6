//! A paper and its authorships, as every format yields them.

use itertools::Itertools;

use crate::cell::is_missing;
use crate::formats::html::inline_text;

/// A name with one of these words is an organisation's. The list is model-written.
const GROUP_WORDS: &str = "agency alliance association center centre collaboration collaborative \
    collaborators commission committee consortia consortium contributors council department \
    federation foundation group groups initiative institute investigators laboratory ministry \
    network organisation organization program programme project registry society study taskforce \
    team trial trialists university workgroup";

/// One record of a bibliography. A missing value is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Paper {
    /// Unique in a [`Bibliography`](super::Bibliography): the table's `id`, or else the DOI, the
    /// PubMed id, the citation key or a fingerprint of the content.
    pub id: String,
    /// The title, without markup.
    pub title: String,
    /// The abstract, without markup.
    pub abstract_text: String,
    /// The journal, proceedings or book.
    pub venue: String,
    /// The year or date of publication.
    pub year: String,
    /// The authors who are people, in order.
    pub authors: Vec<Authorship>,
}

/// One author of one paper.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Authorship {
    /// The position in the record's author list, from 1. Group authors have positions too.
    pub position: usize,
    /// The fullest spelling that the record has.
    pub name: String,
    /// This author's own affiliations.
    pub affiliations: Vec<String>,
    /// In the form `0000-0002-1825-0097`.
    pub orcid: Option<String>,
}

/// A paper before deduplication. `paper.id` is the table's `id`, if it has one.
#[derive(Default)]
pub struct Record {
    pub paper: Paper,
    pub doi: String,
    pub pubmed_id: String,
    pub citation_key: String,
    /// The number of entries in the author list so far, with group authors.
    entry_count: usize,
}

impl Record {
    /// Appends an entry to the author list, and returns it if it is a person.
    pub fn add_author(&mut self, name: &str) -> Option<&mut Authorship> {
        self.entry_count += 1;
        let name = inline_text(name);
        let author = Authorship { position: self.entry_count, name, ..Authorship::default() };
        is_person(&author.name).then(|| self.paper.authors.push_mut(author))
    }

    /// Appends an entry that the format marks as a group author.
    pub fn add_group_author(&mut self) {
        self.entry_count += 1;
    }

    /// Removes markup, and the URL prefixes of identifiers.
    pub fn normalise(&mut self) {
        let Paper { title, abstract_text, venue, .. } = &mut self.paper;
        for text in [title, abstract_text, venue] {
            *text = inline_text(text);
        }
        self.doi = self.doi.find("10.").map_or("", |start| &self.doi[start..]).trim().into();
        let pubmed_id = self.pubmed_id.trim_end_matches('/').trim_end_matches(".0");
        self.pubmed_id = pubmed_id.rsplit('/').next().unwrap_or_default().into();
    }
}

fn is_person(name: &str) -> bool {
    let words = name.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let words = words.map(str::to_lowercase).collect_vec();
    let is_group_word = |word: &String| GROUP_WORDS.split(' ').any(|listed| listed == word);
    // In `Study, Eduard` and `Center J.`, the word is a surname.
    let is_inverted = words.len() <= 3 && (name.contains(',') || name.ends_with('.'));
    let is_group = words.iter().skip(is_inverted.into()).any(is_group_word);
    let is_placeholder = matches!(
        words.join(" ").as_str(),
        "" | "et al" | "others" | "anonymous" | "anon" | "no author name available"
    );
    !is_group && !is_placeholder && !is_missing(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn distinguishes_people_from_groups() {
        assert!(["Study, Eduard", "Center J.", "Ada Brill", "王芳"].into_iter().all(is_person));
        let others = ["The Tide Consortium", "Group, Tide Study", "et al.", "[Anonymous]"];
        assert!(!others.into_iter().any(is_person));
    }
}
