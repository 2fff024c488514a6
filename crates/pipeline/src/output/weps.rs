//! The XML format of the Web People Search evaluations.

use std::path::Path;

use itertools::Itertools;
use namesakes_algorithm::{Member, Page, Person};
use namesakes_input::parse_rank;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::block::{ClusteredBlock, round_confidence};
use crate::error::{Error, Result};
use crate::escape::markup;
use crate::files::{check_replaceable, write_atomically};

/// The first line of a file.
pub const XML_DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
/// Distinguishes an output file from gold labels, which have the same format.
const MARKER: &str = "<!-- written by namesakes -->";
/// Leaves room for the ranks that are assigned after it, below 2^31.
const MAX_RANK: u64 = 2_000_000_000;

/// Renders a `<clustering>` element. `notes` holds a person's keywords and a page's confidence.
pub fn render(block: &ClusteredBlock) -> String {
    let pages = &block.collection().pages;
    let ranks = assign_ranks(pages);
    let render_page = |member: &Member| {
        let confidence = round_confidence(member.confidence).iter().join("");
        let rank = &ranks[member.page.index()];
        let id = render_attribute("id", Some(&pages[member.page].id).filter(|&id| id != rank));
        format!("    <doc rank=\"{rank}\"{id} notes=\"{confidence}\"/>\n")
    };
    let render_person = |(person, number): (&Person, usize)| {
        let docs = person.members.iter().map(render_page).join("");
        let notes = markup(&person.keywords.join("; "));
        let label = render_attribute("label", person.label.as_ref());
        format!("  <entity id=\"{number}\" notes=\"{notes}\"{label}>\n{docs}  </entity>\n")
    };
    let entities = block.people().iter().zip(1..).map(render_person).join("");
    format!("<clustering name=\"{}\">\n{entities}</clustering>\n", markup(block.name()))
}

/// A distinct 32-bit integer for each page, as the official scorer needs: its id if that is one, or
/// else its rank, the number in its file name, or the next number after all of those.
fn assign_ranks(pages: &[Page]) -> Vec<String> {
    let find_rank = |page: &Page| {
        let rank =
            page.id.parse().ok().or(page.rank.map(u64::from)).or_else(|| parse_rank(&page.id));
        rank.filter(|&rank| rank <= MAX_RANK)
    };
    let ranks = pages.iter().map(find_rank).collect_vec();
    let mut last_rank = ranks.iter().flatten().copied().max().unwrap_or(0);
    let mut used = FxHashSet::default();
    let assign_rank =
        |(page, rank): (&Page, Option<u64>)| match rank.filter(|&rank| used.insert(rank)) {
            // Leading zeros stay, since gold labels may have them too.
            Some(rank) if page.id.parse() == Ok(rank) => page.id.clone(),
            Some(rank) => rank.to_string(),
            None => {
                last_rank += 1;
                last_rank.to_string()
            }
        };
    pages.iter().zip(ranks).map(assign_rank).collect()
}

fn render_attribute(name: &str, value: Option<&String>) -> String {
    value.map(|value| format!(" {name}=\"{}\"", markup(value))).unwrap_or_default()
}

/// A directory with a file for each name, as the official scorer reads it.
pub struct OutputDirectory<'a> {
    path: &'a Path,
    /// The name written to each file. The keys are lowercase, as some file systems ignore case.
    written: FxHashMap<String, String>,
}

impl<'a> OutputDirectory<'a> {
    /// The directory is created with its first file.
    pub fn new(path: &'a Path) -> Self {
        Self { path, written: FxHashMap::default() }
    }

    /// Writes the result of [`render`] for `name`. It replaces only an earlier output.
    pub fn write(&mut self, name: &str, clustering: &str) -> Result<()> {
        let stem = name.replace(|c: char| !c.is_alphanumeric() && c != '-' && c != '\'', "_");
        let file_name = format!("{}.xml", if stem.is_empty() { "unnamed" } else { &stem });
        if let Some(other_name) = self.written.insert(file_name.to_lowercase(), name.into()) {
            return Err(Error::FileNameCollision([other_name, name.into()], file_name));
        }
        let path = self.path.join(file_name);
        check_replaceable(&path, MARKER)?;
        write_atomically(&path, format!("{XML_DECLARATION}{MARKER}\n{clustering}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn assigns_distinct_integer_ranks() {
        let ids = ["007", "003.html", "a.html", "notes", "3", "99999999999"];
        let mut pages = ids.map(|id| Page::new(id, ""));
        pages[2].rank = Some(12);
        assert_eq!(assign_ranks(&pages), ["007", "3", "12", "13", "14", "15"]);
    }
}
