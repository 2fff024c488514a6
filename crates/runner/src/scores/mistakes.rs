//! The people that an output merges or splits.

use itertools::Itertools;
use namesakes_core::{Clustering, Mixture};
use namesakes_input::{PagePreview, ScoredName};
use serde::Serialize;

use crate::tables::Table;

/// What the scorer makes of the key's pages that the output lacks.
const MISSING: &str = "(missing)";
pub const NO_MISTAKES: &str = "Nobody is merged or split.";
pub const COST_NOTE: &str = "The cost is the B³ precision that a merge takes from its name, or the recall that a split does.";
/// In the terminal: so many mistakes, parts of each, and pages of each part.
const MISTAKES_SHOWN: usize = 10;
const PARTS_SHOWN: usize = 4;
const PAGES_SHOWN: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// A cluster holds several people.
    Merged,
    /// A person is in several clusters.
    Split,
}

/// A cluster of the output or a person of the key, set against the other side.
#[derive(Serialize)]
pub struct Group<'a> {
    pub name: &'a str,
    pub kind: Kind,
    /// What it takes from the name's B-cubed precision if merged, or recall if split.
    pub cost: f64,
    pub parts: Vec<Part<'a>>,
}

/// The pages that one person has in one cluster.
#[derive(Serialize)]
pub struct Part<'a> {
    pub person: &'a str,
    pub cluster: &'a str,
    pub pages: Vec<Page<'a>>,
}

/// JSON has only the id.
#[derive(Serialize)]
#[serde(transparent)]
pub struct Page<'a> {
    pub id: &'a str,
    #[serde(skip)]
    pub preview: &'a PagePreview,
}

/// Every cluster and every person of a name, whether or not it is wrong.
fn groups(name: &ScoredName) -> Vec<Group<'_>> {
    let placed = name.output.iter().map(|(page, _)| *page).sorted().collect_vec();
    let missing = (0..name.ids.len()).filter(|page| placed.binary_search(page).is_err());
    let key = name.key.iter().map(|(page, person)| (*page, person.as_str())).collect_vec();
    let output = name.output.iter().map(|(page, cluster)| (*page, cluster.as_str()));
    let output = output.chain(missing.map(|page| (page, MISSING))).collect_vec();
    let [people, clusters] =
        [&key, &output].map(|side| side.iter().map(|own| own.1).unique().collect_vec());
    let [key, output] = [key, output].map(Clustering::from_pairs);

    let group = |kind: Kind, Mixture { group, parts, cost }| {
        let part = |(other, pages): (usize, Vec<usize>)| {
            let (person, cluster) =
                if kind == Kind::Merged { (other, group) } else { (group, other) };
            let pages = pages
                .into_iter()
                .map(|page| Page { id: &name.ids[page], preview: &name.previews[page] })
                .collect();
            Part { person: people[person], cluster: clusters[cluster], pages }
        };
        Group { name: &name.name, kind, cost, parts: parts.into_iter().map(part).collect() }
    };
    let merged = output.mixtures(&key).into_iter().map(|own| group(Kind::Merged, own));
    merged.chain(key.mixtures(&output).into_iter().map(|own| group(Kind::Split, own))).collect()
}

/// The groups that are wrong, the most costly first.
pub fn mistakes(names: &[ScoredName]) -> Vec<Group<'_>> {
    let wrong = names.iter().flat_map(groups).filter(|group| group.cost > 0.0);
    wrong.sorted_by(|a, b| b.cost.total_cmp(&a.cost)).collect()
}

/// A row for each part of each mistake. If `is_short`, only the first of everything.
pub fn table(mistakes: &[Group], is_short: bool) -> Table {
    let limit = |shown| if is_short { shown } else { usize::MAX };
    let header = ["mistake", "kind", "name", "cost", "person", "cluster", "count", "pages"];
    let mut table = Table::from_header(&header);
    for (Group { name, kind, cost, parts }, number) in
        mistakes.iter().take(limit(MISTAKES_SHOWN)).zip(1..)
    {
        let kind = if *kind == Kind::Merged { "merged" } else { "split" };
        let lead = [format!("{number}"), kind.into(), (*name).into(), format!("{cost:.4}")];
        for (at, Part { person, cluster, pages }) in parts.iter().enumerate() {
            let lead = if is_short && at > 0 { Default::default() } else { lead.clone() };
            if at == limit(PARTS_SHOWN) {
                let more = format!("and {} more", parts.len() - at);
                table.add_row(
                    lead.into_iter().chain([more]).pad_using(header.len(), |_| String::new()),
                );
                break;
            }
            let more = (pages.len() > limit(PAGES_SHOWN)).then_some("…");
            let ids =
                pages.iter().take(limit(PAGES_SHOWN)).map(|page| page.id).chain(more).join("; ");
            let cells = [(*person).into(), (*cluster).into(), pages.len().to_string(), ids];
            table.add_row(lead.into_iter().chain(cells));
        }
    }
    table
}

/// For the terminal.
pub fn text(mistakes: &[Group]) -> String {
    if mistakes.is_empty() {
        return format!("{NO_MISTAKES}\n");
    }
    let shown = mistakes.len().min(MISTAKES_SHOWN);
    let title = format!("The mistakes that cost most ({shown} of {})", mistakes.len());
    let note = format!("{COST_NOTE} --format csv lists every mistake and page.");
    Table { title, note, ..table(mistakes, true) }.to_text()
}
