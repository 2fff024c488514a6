//! What a user is told about one person.

use itertools::Itertools;
use namesakes_core::PageIndex;

/// The pages about one person.
#[derive(Clone, Debug, PartialEq)]
pub struct Person {
    /// The pages, best rank first; without ranks, the most certain first.
    pub members: Vec<Member>,
    /// Phrases that find these pages and not the others, best first.
    pub keywords: Vec<String>,
    /// The label of the seed that anchors this person.
    pub seed: Option<String>,
    /// What the user's labels call this person.
    pub label: Option<String>,
}

/// A page in a [`Person`].
#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    /// The page.
    pub page: PageIndex,
    /// The probability that this is the main cluster of the page's person, and that person the cluster's
    /// main one. Only the learned method gives it. It is 1 for a page that a label has placed, and
    /// absent for any other empty page.
    pub confidence: Option<f64>,
}

/// A seed that got no page, and the page that is most likely about its person.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NearMatch {
    /// The seed's label.
    pub seed: String,
    /// The passage of the seed that says most about the person.
    pub excerpt: String,
    /// The page.
    pub page: PageIndex,
}

impl Person {
    /// The pages' indices in the collection, in order.
    pub fn pages(&self) -> impl Iterator<Item = usize> {
        self.members.iter().map(|member| member.page.index()).sorted()
    }
}
