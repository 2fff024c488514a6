//! What a user knows about the pages of one name.

use std::collections::VecDeque;
use std::fmt;

use rustc_hash::FxHashMap;

/// What a label compares a page with.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    /// The page with this id.
    Page(String),
    /// The person whom the user calls this. Different labels are different people.
    Person(String),
}

/// Says whether a page is about the same person as another page, or about a known person.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Label {
    /// The page's id.
    pub page: String,
    /// What the page is compared with.
    pub other: Subject,
    /// `None` if the user could not tell, and so is not to be asked again.
    pub same: Option<bool>,
}

impl Label {
    /// In place of a page's id, this prefix and a seed's label name that seed.
    pub const SEED_ID_PREFIX: &str = "seed:";

    /// The page is about this person.
    pub fn person(page: impl Into<String>, person: impl Into<String>) -> Self {
        Self { page: page.into(), other: Subject::Person(person.into()), same: Some(true) }
    }

    /// Whether two pages are about one person.
    pub fn pair(page: impl Into<String>, other: impl Into<String>, same: Option<bool>) -> Self {
        Self { page: page.into(), other: Subject::Page(other.into()), same }
    }

    /// The page, and what it is compared with.
    pub fn ends(&self) -> [Subject; 2] {
        [Subject::Page(self.page.clone()), self.other.clone()]
    }

    /// The one or two ids in the label.
    pub fn ids_mut(&mut self) -> Vec<&mut String> {
        match &mut self.other {
            Subject::Page(other) => vec![&mut self.page, other],
            Subject::Person(_) => vec![&mut self.page],
        }
    }
}

/// Labels that can all be true at once.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Labels(Vec<Label>);

/// The positions, in order, of labels that cannot all be true.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contradiction(pub Vec<usize>);

impl fmt::Display for Contradiction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the labels at the positions {:?} contradict each other", self.0)
    }
}

impl std::error::Error for Contradiction {}

impl Labels {
    /// Fails if a chain of "same" joins two people, or the two ends of a "not the same".
    pub fn new(labels: Vec<Label>) -> Result<Self, Contradiction> {
        let ends: Vec<_> = labels.iter().map(Label::ends).collect();
        let mut chains = Chains::default();
        for (position, [a, b]) in ends.iter().enumerate() {
            if labels[position].same == Some(true) {
                chains.0.entry(a).or_default().push(Step { to: b, label: position });
                chains.0.entry(b).or_default().push(Step { to: a, label: position });
            }
        }
        // Each subject's group goes by its person, if it has one, since people are visited first.
        let mut groups = FxHashMap::<&Subject, &Subject>::default();
        let people = ends.iter().flatten().filter(|end| matches!(end, Subject::Person(_)));
        for subject in people.chain(ends.iter().flatten()) {
            match groups.get(subject) {
                None => groups.extend(chains.from(subject).into_keys().map(|end| (end, subject))),
                Some(&first) if first != subject && matches!(subject, Subject::Person(_)) => {
                    return Err(chains.contradiction(first, subject, None));
                }
                Some(_) => {}
            }
        }
        for (position, [a, b]) in ends.iter().enumerate() {
            if labels[position].same == Some(false) && groups[a] == groups[b] {
                return Err(chains.contradiction(a, b, Some(position)));
            }
        }
        Ok(Self(labels))
    }

    /// The labels, as they were given.
    pub fn all(&self) -> &[Label] {
        &self.0
    }
}

/// For each subject, those that a label says are the same.
#[derive(Default)]
struct Chains<'a>(FxHashMap<&'a Subject, Vec<Step<'a>>>);

#[derive(Clone, Copy)]
struct Step<'a> {
    to: &'a Subject,
    label: usize,
}

impl<'a> Chains<'a> {
    /// Everything that is the same as `start`, each with the next step of a shortest way back.
    fn from(&self, start: &'a Subject) -> FxHashMap<&'a Subject, Option<Step<'a>>> {
        let mut found = FxHashMap::from_iter([(start, None)]);
        let mut queue = VecDeque::from([start]);
        while let Some(subject) = queue.pop_front() {
            for step in self.0.get(subject).into_iter().flatten() {
                found.entry(step.to).or_insert_with(|| {
                    queue.push_back(step.to);
                    Some(Step { to: subject, label: step.label })
                });
            }
        }
        found
    }

    fn contradiction(&self, a: &'a Subject, b: &Subject, denial: Option<usize>) -> Contradiction {
        let back = self.from(a);
        let steps = std::iter::successors(back[b], |step| back[step.to]);
        let mut labels: Vec<_> = steps.map(|step| step.label).chain(denial).collect();
        labels.sort_unstable();
        Contradiction(labels)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn contradiction(labels: &[Label]) -> Option<Vec<usize>> {
        Labels::new(labels.into()).err().map(|Contradiction(labels)| labels)
    }

    #[test]
    fn a_contradiction_names_its_chain_and_no_other_label() {
        let pair = |a, b, same| Label::pair(a, b, Some(same));
        let chain = [pair("a", "c", false), pair("a", "b", true), pair("x", "a", true)];
        assert_eq!(contradiction(&chain), None);
        let closed = [&chain[..], &[pair("c", "b", true)]].concat();
        assert_eq!(contradiction(&closed), Some(vec![0, 1, 3]));
        assert_eq!(contradiction(&[pair("a", "a", false)]), Some(vec![0]));
    }

    #[test]
    fn different_labels_are_different_people() {
        let people = |same| {
            [Label::person("a", "Ann"), Label::person("b", "Bo"), Label::pair("a", "b", same)]
        };
        assert_eq!(contradiction(&people(Some(true))), Some(vec![0, 1, 2]));
        assert_eq!(contradiction(&people(None)), None);
        let denial = Label { same: Some(false), ..Label::person("a", "Ann") };
        assert_eq!(contradiction(&[Label::person("a", "Ann"), denial]), Some(vec![0, 1]));
    }
}
