//! Scores `authors` and two baselines on the ACL Anthology as one bibliography.

use anyhow::Result;
use itertools::Itertools;
use namesakes_algorithm::{Collection, Documents, Method, Resources};
use namesakes_core::{Clustering, Scores};
use namesakes_corpus::{Authorship, Paper, is_blind_name};
use namesakes_input::bibliography;
use namesakes_pipeline::authors::AuthorResolver;
use namesakes_pipeline::{CancellationToken, Reporter};
use rayon::prelude::*;
use serde::Deserialize;
use strum::IntoStaticStr;

use crate::record::Record;

/// An experiment's `authorships` table.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Authorships {
    given_names: Vec<GivenNames>,
    splits: Vec<Split>,
}

/// How the methods see the authors' given names.
#[derive(Clone, Copy, Deserialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
enum GivenNames {
    Full,
    Initials,
}

/// Which authorships are scored. The methods always get all of them.
#[derive(Clone, Copy, PartialEq, Deserialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
enum Split {
    Development,
    Blind,
}

impl Authorships {
    /// The source that is read.
    pub const SOURCE: &str = "acl-anthology";

    /// A record for each form of the given names, split and method.
    pub fn collect_records(&self, papers: &[Paper]) -> Result<Vec<Record>> {
        let gold =
            self.splits.iter().map(|&split| (split, build_gold(papers, split))).collect_vec();
        let mut records = Vec::new();
        for &given_names in &self.given_names {
            let papers = papers.iter().map(|paper| hide_labels(paper, given_names)).collect_vec();
            let by_name = Clustering::from_labels(list_authors(&papers).map(|author| &author.name));
            let outputs = [
                ("authors", resolve_authors(&papers)?),
                ("shared-coauthor", split_by_coauthors(&papers, &by_name)?),
                ("exact name", by_name),
            ];
            for ((split, gold), (system, output)) in gold.iter().cartesian_product(&outputs) {
                let scores = Scores::of(gold, output);
                records.push(Record::Authorships {
                    given_names: given_names.into(),
                    split: split.into(),
                    system,
                    authorships: scores.pages,
                    bcubed_precision: scores.bcubed_precision,
                    bcubed_recall: scores.bcubed_recall,
                    bcubed_f: scores.bcubed_f(),
                });
            }
        }
        Ok(records)
    }
}

fn list_authors(papers: &[Paper]) -> impl Iterator<Item = &Authorship> {
    papers.iter().flat_map(|paper| &paper.authors)
}

fn build_gold(papers: &[Paper], split: Split) -> Clustering {
    Clustering::from_pairs(list_authors(papers).enumerate().filter_map(|(row, author)| {
        let person = author.person.as_ref()?;
        (is_blind_name(&author.name) == (split == Split::Blind)).then_some((row, person))
    }))
}

fn hide_labels(paper: &Paper, given_names: GivenNames) -> Paper {
    let mut paper = paper.clone();
    for author in &mut paper.authors {
        author.person = None;
        if let GivenNames::Initials = given_names {
            author.name = abbreviate_name(&author.name);
        }
    }
    paper
}

/// Cuts each capitalised word but the last to its initial.
fn abbreviate_name(name: &str) -> String {
    let Some((given_names, surname)) = name.rsplit_once(' ') else { return name.into() };
    let abbreviate_word = |word: &str| match word.chars().next() {
        Some(initial) if initial.is_uppercase() => format!("{initial}."),
        _ => word.into(),
    };
    given_names.split(' ').map(abbreviate_word).chain([surname.into()]).join(" ")
}

fn resolve_authors(papers: &[Paper]) -> Result<Clustering> {
    let convert_author = |(author, position): (&Authorship, usize)| bibliography::Authorship {
        position,
        name: author.name.clone(),
        affiliations: author.affiliation.split_terminator(';').map(|it| it.trim().into()).collect(),
        orcid: None,
    };
    let convert_paper = |paper: &Paper| bibliography::Paper {
        id: paper.id.clone(),
        title: paper.title.clone(),
        abstract_text: paper.abstract_text.clone(),
        venue: paper.venue.clone(),
        year: paper.year.clone(),
        authors: paper.authors.iter().zip(1..).map(convert_author).collect(),
    };
    let papers = papers.iter().map(convert_paper).collect_vec();
    let (reporter, cancellation) = (Reporter::default(), CancellationToken::default());
    let assignments = AuthorResolver::default().resolve(&papers, &reporter, &cancellation)?;
    Ok(Clustering::from_labels(assignments.iter().map(|assignment| assignment.cluster)))
}

/// Runs `shared-coauthor` on each cluster of `by_name`.
fn split_by_coauthors(papers: &[Paper], by_name: &Clustering) -> Result<Clustering> {
    let rows = papers.iter().flat_map(|paper| (0..paper.authors.len()).map(move |it| (paper, it)));
    let (rows, resources) = (rows.collect_vec(), Resources::default());
    let split_block = |block: &Vec<usize>| -> Result<Vec<Vec<usize>>> {
        if block.len() == 1 {
            return Ok(vec![block.clone()]);
        }
        let (paper, index) = rows[block[0]];
        let pages = block.iter().map(|&row| rows[row].0.to_page(rows[row].1)).collect();
        let documents = Documents::new(Collection::new(&paper.authors[index].name, pages));
        let method = Method::SharedCoauthor {};
        let output = method.analyse(&documents, &resources)?.cut(method.threshold());
        let list_rows = |pages: &Vec<usize>| pages.iter().map(|&page| block[page]).collect();
        Ok(output.clusters().iter().map(list_rows).collect())
    };
    let blocks: Result<Vec<_>> = by_name.clusters().par_iter().map(split_block).collect();
    Ok(Clustering::new(blocks?.into_iter().flatten()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_each_system_on_the_labelled_rows() {
        let create_paper = |(name, title): (&str, &str)| {
            let author = Authorship {
                name: name.into(),
                person: Some("ilse".into()),
                ..Authorship::default()
            };
            let coauthor = Authorship { name: format!("Odo {title}"), ..Authorship::default() };
            Paper {
                id: title.into(),
                title: title.into(),
                authors: vec![author, coauthor],
                ..Paper::default()
            }
        };
        // The two spellings are one name, and so are in one split.
        let papers = [("Zoë Varnhagen", "Silt"), ("Zoe Varnhagen", "Salt")].map(create_paper);
        let split = if is_blind_name("Zoe Varnhagen") { Split::Blind } else { Split::Development };
        let given_names = vec![GivenNames::Full, GivenNames::Initials];
        let records = Authorships { given_names, splits: vec![split] }.collect_records(&papers);
        let recalls = records.unwrap().into_iter().map(|record| match record {
            Record::Authorships { authorships: 2, bcubed_recall, .. } => bcubed_recall,
            _ => panic!("expected a record of two authorships"),
        });
        assert_eq!(recalls.collect_vec(), [1.0, 0.5, 0.5, 1.0, 0.5, 1.0]);
    }

    #[test]
    fn abbreviates_given_names_and_keeps_particles() {
        assert_eq!(abbreviate_name("Éva Maria van Roe"), "É. M. van Roe");
    }
}
