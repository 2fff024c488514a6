//! Tells the block's own author from the coauthors in a record's author list.

use itertools::Itertools;
use namesakes_core::text::{NameMatcher, compute_skeleton, word_hash, words};
use namesakes_core::{Author, FieldKind, Name, Page};

use super::hashed::combine;

/// Shorter consonant skeletons are shared by unrelated names, such as Wei Li and Wu Lu.
const MIN_SKELETON_LENGTH: usize = 5;
/// Two romanisations of one name differ in at most a fifth of their consonants. Hand-set.
const MIN_SKELETON_SIMILARITY: f64 = 0.8;

/// How well an entry matches the block's name, from the best down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Match {
    Exact,
    /// A nickname, or another spelling or romanisation.
    Variant,
    /// Only the surname.
    Surname,
    None,
}

pub struct Entry {
    pub author: Author,
    /// The index of its value in the page's fields.
    pub field_index: usize,
    /// Only the entries that match best have a match at all.
    pub name_match: Match,
}

pub struct AuthorList(pub Vec<Entry>);

impl AuthorList {
    pub fn new(page: &Page, name: &Name, matcher: &NameMatcher) -> Self {
        let fields = page.fields.iter().enumerate();
        let values = fields.filter(|(_, (field, _))| field.kind == FieldKind::People);
        let parse_entry = |(field_index, (_, value)): (usize, &(_, String))| {
            let author = Author::parse(value)?;
            let name_match = if author.is(name) { Match::Exact } else { Match::None };
            Some(Entry { author, field_index, name_match })
        };
        let mut list = Self(values.filter_map(parse_entry).collect());
        if !list.0.is_empty() && list.get_best_match() == Match::None {
            let skeleton = compute_skeleton(&name.without_suffix().concat());
            for entry in &mut list.0 {
                entry.name_match = match_loosely(entry, page, name, matcher, &skeleton);
            }
            let best = list.get_best_match();
            list.0
                .iter_mut()
                .filter(|it| it.name_match > best)
                .for_each(|it| it.name_match = Match::None);
        }
        list
    }

    pub fn get_best_match(&self) -> Match {
        self.0.iter().map(|entry| entry.name_match).min().unwrap_or(Match::None)
    }

    /// For a block whose lists hold only coauthors, where a shared surname is a coauthor's.
    pub fn discard_surname_matches(&mut self) {
        let matches = self.0.iter_mut().filter(|entry| entry.name_match == Match::Surname);
        matches.for_each(|entry| entry.name_match = Match::None);
    }

    /// A hash of the paper if it lists the name twice. Each of its rows is then another person's.
    pub fn hash_shared_paper(&self, page: &Page) -> Option<u64> {
        let exact_count = self.0.iter().filter(|entry| entry.name_match == Match::Exact).count();
        let title = words(&page.title).map(|word| word.hash);
        let hashes = title.chain(self.0.iter().map(|entry| entry.author.key()));
        (exact_count > 1).then(|| hashes.fold(0, combine))
    }
}

fn match_loosely(
    entry: &Entry,
    page: &Page,
    name: &Name,
    matcher: &NameMatcher,
    skeleton: &str,
) -> Match {
    let spelling = Author::normalise(&page.fields[entry.field_index].1);
    let is_mention =
        matcher.find(&words(&spelling).collect_vec()).iter().any(|mention| mention.is_full);
    let sounds_alike = || {
        skeleton.len() >= MIN_SKELETON_LENGTH
            && strsim::normalized_levenshtein(skeleton, &compute_skeleton(&spelling))
                >= MIN_SKELETON_SIMILARITY
    };
    if name.surname().map(word_hash) == Some(entry.author.surname_hash()) {
        // A similar given name, as Wenjing is to Weiming, is another one.
        let is_respelled =
            skeleton.len() >= MIN_SKELETON_LENGTH && compute_skeleton(&spelling) == skeleton;
        if is_mention || is_respelled { Match::Variant } else { Match::Surname }
    } else if is_mention || sounds_alike() {
        Match::Variant
    } else {
        Match::None
    }
}

#[cfg(test)]
mod tests {
    use namesakes_core::Field;

    use super::*;

    fn list_authors(name: &str, authors: &str) -> (Page, AuthorList) {
        let fields = authors.split(';').map(|author| (Field::COAUTHORS, author.into())).collect();
        let page = Page { fields, ..Page::default() };
        let list = AuthorList::new(&page, &Name::parse(name), &NameMatcher::new(name, &[]));
        (page, list)
    }

    #[test]
    fn recognises_other_spellings_of_the_name() {
        for (name, entry, expected) in [
            ("Søren Möbius", r#"M{\"o}bius, S{\o}ren"#, Match::Exact),
            ("Pim ter Borg", "Borg, Pim ter", Match::Exact),
            ("Ilse Roe", "Roe, Ilse (5719001)", Match::Exact),
            ("Ilse Roe", "Ilse Roe 0002", Match::Exact),
            ("Björn Köhler", "Bjoern Koehler", Match::Variant),
            ("Robert Roe", "Bob Roe", Match::Variant),
            ("Mohammed Shamseddine", "Muhammad Shams al-Din", Match::Variant),
            ("Haining Tao", "Huiming Tao", Match::Surname),
            ("Wei Li", "Wu Lu", Match::None),
        ] {
            let (_, list) = list_authors(name, &format!("Ada Quist;{entry}"));
            let matches = list.0.iter().map(|entry| entry.name_match).collect_vec();
            assert_eq!(matches, [Match::None, expected], "{entry}");
        }
    }

    #[test]
    fn hashes_only_a_paper_that_lists_the_name_twice() {
        let hash_paper = |authors| {
            let (page, list) = list_authors("Ilse Roe", authors);
            list.hash_shared_paper(&page)
        };
        assert!(hash_paper("Ilse Roe;Ada Quist;Ilse Roe").is_some());
        assert_eq!(hash_paper("Ilse Roe;Ada Roe"), None);
    }
}
