//! The user's edits, as changes to the labels.

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use namesakes_algorithm::{PageIndex, Person, Subject};
use namesakes_input::{LabelChange, is_missing};
use serde::Deserialize;

use super::draft::{Draft, get_tag, list_pages};
use crate::block::ClusteredBlock;
use crate::escape::printable;

/// A page is an index into the collection, and a person is given by any of their pages.
#[derive(Debug, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Edit {
    Answer {
        pages: [usize; 2],
        same: Option<bool>,
    },
    /// Whether the page is about the person of the seed with this label.
    Confirm {
        page: usize,
        seed: String,
        same: Option<bool>,
    },
    /// Without `to`, the page only leaves its person.
    Move {
        page: usize,
        to: Option<usize>,
    },
    Merge {
        page: usize,
        to: usize,
    },
    Split {
        page: usize,
    },
    Name {
        page: usize,
        label: String,
    },
    /// Removes the label with this index.
    Forget {
        label: usize,
    },
}

impl Edit {
    /// The change that applies this edit to the people at `threshold`, and a description of it.
    pub fn plan_change(
        &self,
        block: &ClusteredBlock,
        threshold: f64,
    ) -> Result<(LabelChange, String)> {
        let people = block.people_at(threshold);
        let mut draft = Draft::new(block, threshold, &people);
        let find_person = |page: usize| {
            let person = people.iter().find(|person| person.pages().contains(&page));
            person.with_context(|| format!("the page index {page} is out of range"))
        };
        let check_page = |page: usize| find_person(page).map(|_| PageIndex::from(page));
        let quote_page = |page: PageIndex| {
            let page = &block.collection().pages[page];
            format!("“{}”", if page.title.is_empty() { &page.id } else { &page.title })
        };
        let quote_person = |person: &Person| match get_tag(person).or(person.keywords.first()) {
            Some(tag) => format!("“{tag}”"),
            None => quote_page(person.members[0].page),
        };
        let quote_answer = |same: Option<bool>| {
            same.map_or("unsure", |same| if same { "same person" } else { "different people" })
        };
        let description = match *self {
            Self::Answer { pages: [left, right], same } => {
                let (left, right) = (check_page(left)?, check_page(right)?);
                draft.add_label(left, draft.get_subject(right), same);
                format!("{} for {} and {}", quote_answer(same), quote_page(left), quote_page(right))
            }
            Self::Confirm { page, ref seed, same } => {
                let (page, seeds) = (check_page(page)?, &block.collection().seeds);
                ensure!(
                    seeds.iter().any(|known| known.label == *seed),
                    "there is no seed {seed:?}"
                );
                draft.add_label(page, Subject::Person(seed.clone()), same);
                format!("{} for {} and “{seed}”", quote_answer(same), quote_page(page))
            }
            Self::Move { page, to } => {
                let (source, destination) = (find_person(page)?, to.map(find_person).transpose()?);
                ensure!(destination != Some(source), "the page is already with that person");
                let page = PageIndex::from(page);
                draft.move_pages(&[page], source, destination)?;
                match destination {
                    Some(person) => {
                        format!("move {} to {}", quote_page(page), quote_person(person))
                    }
                    None => format!("take {} out of {}", quote_page(page), quote_person(source)),
                }
            }
            Self::Merge { page, to } => {
                let (source, destination) = (find_person(page)?, find_person(to)?);
                draft.merge_people(source, destination)?;
                format!("merge {} with {}", quote_person(source), quote_person(destination))
            }
            Self::Split { page } => {
                let person = find_person(page)?;
                let pages = draft.analysis.find_weakest_subcluster(&list_pages(person), threshold);
                draft.move_pages(&pages, person, None)?;
                format!("split {}", quote_person(person))
            }
            Self::Name { page, ref label } => {
                let (person, label) = (find_person(page)?, printable(label).trim().to_owned());
                ensure!(
                    !is_missing(&label),
                    "a table reads {label:?} as empty; choose another name"
                );
                let has_label =
                    |other: &&Person| other.label.iter().chain(&other.seed).contains(&label);
                match people.iter().find(has_label) {
                    Some(owner) if owner != person => draft.merge_people(person, owner)?,
                    _ => draft.name_person(person, &label)?,
                }
                format!("name {} “{label}”", quote_person(person))
            }
            Self::Forget { label } => {
                draft.remove_label(label)?;
                "remove a label".into()
            }
        };
        let name = Some(&block.collection().name).filter(|name| !name.is_empty());
        let suffix = name.map(|name| format!(", under {name}")).unwrap_or_default();
        Ok((draft.into_change()?, description + &suffix))
    }
}

#[cfg(test)]
mod tests;
