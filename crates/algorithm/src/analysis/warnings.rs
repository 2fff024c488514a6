//! The part of an analysis that tells a user what to look at.

use namesakes_core::{Collection, DocumentIndex, NodeIndex, PageIndex};

use super::{Analysis, NearMatch, Person, Status};
use crate::fit::Details;
use crate::warning::Warning;

impl Analysis {
    /// What the user should know about `people`, which are this analysis's.
    pub fn warnings(&self, people: &[Person]) -> Vec<Warning> {
        let Collection { name, seeds, pages, .. } = self.collection();
        let mut warnings = Vec::new();
        if name.is_empty() {
            warnings.push(Warning::NoName);
        } else if self.documents.is_name_guessed {
            warnings.push(Warning::GuessedName(name.clone()));
        } else if !self.documents.is_name_found() {
            warnings.push(Warning::AbsentName(name.clone()));
        }
        let near_matches = self.near_matches(people);
        for label in seeds.iter().map(|seed| seed.label.clone()) {
            if let Some(near) = near_matches.iter().find(|near| near.seed == label) {
                warnings.push(Warning::DoubtfulSeed { label, page: pages[near.page].id.clone() });
            } else if !has_pages(people, &label) {
                warnings.push(Warning::UnmatchedSeed(label));
            }
        }
        warnings
    }

    /// Those that are worth a question, for the seeds that have none of `people`.
    pub fn near_matches(&self, people: &[Person]) -> Vec<NearMatch> {
        let Details::Learned(fit) = &self.fit.details else { return Vec::new() };
        let describe_match = |(index, seed): (usize, &Vec<DocumentIndex>)| {
            let label =
                self.documents.get_seed_label(seed[0]).filter(|it| !has_pages(people, it))?;
            let probabilities = fit.link_probabilities[index].iter_enumerated();
            let (best, &probability) =
                probabilities.min_by(|left, right| right.1.total_cmp(left.1))?;
            let copies = &self.documents.copies[best];
            let is_open = Status::from_probability(probability) != Status::No
                && !self.is_answered(copies, label);
            is_open.then(|| NearMatch {
                seed: label.into(),
                excerpt: self
                    .get_features()
                    .get_profile_excerpt(self.documents.get_page(seed[0]), index),
                page: copies[0],
            })
        };
        self.documents.seeds.iter().enumerate().filter_map(describe_match).collect()
    }

    /// Whether the user has answered about one of `pages`, or could not compare it with `seed`.
    fn is_answered(&self, pages: &[PageIndex], seed: &str) -> bool {
        let nodes = &self.dendrogram.nodes;
        let is_seed = |&node: &NodeIndex| nodes[node].person.as_deref() == Some(seed);
        // A copy that a label names has a node of its own.
        let mut holders =
            nodes.iter().filter(|node| node.pages.iter().any(|page| pages.contains(page)));
        holders.any(|node| node.is_answered || node.unsure_of.iter().any(is_seed))
    }
}

fn has_pages(people: &[Person], seed: &str) -> bool {
    people.iter().any(|person| person.seed.as_deref() == Some(seed))
}
