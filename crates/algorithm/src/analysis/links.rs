//! The part of an analysis that links pages to the profiles of known people.

use std::cmp::Reverse;

use itertools::Itertools;
use namesakes_core::text::words;
use namesakes_core::{DocumentIndex, IndexVec, PageIndex};
use ordered_float::OrderedFloat;

use super::Analysis;
use crate::error::{Error, Result};
use crate::features::{Facts, ProfileEvidence, Proximity};
use crate::fit::Details;
use crate::methods::learned::link_features::unite_matches;
use crate::methods::learned::linker::{
    MATCH_THRESHOLD, POSSIBLE_THRESHOLD, UNINFORMED_PROBABILITY,
};

/// How many matched terms a link shows.
const MAX_MATCHED_TERMS: usize = 6;

/// Whether a page is about a known person.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    /// It is.
    Match,
    /// It may be, and is worth a look.
    Possible,
    /// It is not.
    #[default]
    No,
}

impl Status {
    /// The status of a link with this probability.
    pub fn from_probability(probability: f64) -> Self {
        match probability {
            MATCH_THRESHOLD.. => Self::Match,
            POSSIBLE_THRESHOLD.. => Self::Possible,
            _ => Self::No,
        }
    }
}

/// One page, compared with one profile.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Link {
    /// The decision.
    pub status: Status,
    /// That the page is about this very person, if the person is as likely present as absent.
    pub probability: f64,
    /// The profile's terms and fields that the page has or, if it has none, that its cluster has.
    pub matched_on: Vec<String>,
    /// The facts of the page or of its cluster that rule the person out.
    pub conflicts: Vec<String>,
}

impl Analysis {
    /// For each of the collection's seeds, which are the profiles, a link for each page. Labels do
    /// not change them. Only the learned method has a linker.
    ///
    /// ```
    /// use namesakes_algorithm::{Collection, Documents, Method, Page, Resources, Seed};
    ///
    /// let texts = ["Racing driver Jim Clark won for Lotus.", "Jim Clark founded Netscape."];
    /// let seeds = vec![Seed { label: "driver".into(), pages: vec![Page::new("", "a Lotus racing driver")] }];
    /// let pages = texts.map(|text| Page::new("", text)).into();
    /// let documents = Documents::new(Collection { seeds, ..Collection::new("Jim Clark", pages) });
    /// let links = Method::default().analyse(&documents, &Resources::default())?.links()?;
    /// assert!(links[0].raw[0].probability > links[0].raw[1].probability);
    /// # Ok::<(), namesakes_algorithm::Error>(())
    /// ```
    pub fn links(&self) -> Result<Vec<IndexVec<PageIndex, Link>>> {
        let Details::Learned(fit) = &self.fit.details else { return Err(Error::NoLinker) };
        let create_link = |probability| Link {
            status: Status::from_probability(probability),
            probability,
            ..Link::default()
        };
        let uninformed = self.describe_pages(|_| create_link(UNINFORMED_PROBABILITY));
        let mut links = vec![uninformed; self.collection().seeds.len()];
        let features = self.get_features();
        for ((seed, profile), probabilities) in
            self.documents.seeds.iter().zip(&features.profiles).zip(&fit.link_probabilities)
        {
            let links =
                &mut links[self.documents.get_seed_index(seed[0]).expect("a seed's document")];
            for cluster in &fit.link_clusters {
                let cluster_terms =
                    self.describe_matches(profile, &unite_matches(profile, cluster));
                let cluster_conflict = cluster
                    .iter()
                    .find_map(|it| describe_conflict(profile.documents[it.index()].facts));
                for &document in cluster {
                    let evidence = &profile.documents[document.index()];
                    let mut matched_on = self.describe_matches(profile, &evidence.matches);
                    if let Facts::SameBirthYear(year) = evidence.facts {
                        matched_on.push(format!("birth_year: {year}"));
                    }
                    let mark_indirect = |text: &String| format!("{text} (in similar documents)");
                    if matched_on.is_empty() {
                        matched_on = cluster_terms.iter().map(mark_indirect).collect();
                    }
                    let conflict = describe_conflict(evidence.facts)
                        .or(cluster_conflict.as_ref().map(mark_indirect));
                    let link = Link {
                        matched_on,
                        conflicts: conflict.into_iter().collect(),
                        ..create_link(probabilities[document])
                    };
                    self.documents.copies[document]
                        .iter()
                        .for_each(|&page| links[page] = link.clone());
                }
            }
        }
        Ok(links)
    }

    /// The matched terms as the profile spells them, the best first, with no word twice.
    fn describe_matches(
        &self,
        profile: &ProfileEvidence,
        matches: &[(u8, Proximity)],
    ) -> Vec<String> {
        let rank = |&&(term, proximity): &&(u8, Proximity)| {
            Reverse(OrderedFloat(
                profile.terms[usize::from(term)].weight * (32.0 + f32::from(proximity.sentence)),
            ))
        };
        let mut shown_words = Vec::new();
        let describe_term = |&(term, _): &(u8, Proximity)| {
            let (document, phrase): &(DocumentIndex, _) =
                profile.terms[usize::from(term)].source.as_ref()?;
            let page = self.documents.get_page(*document);
            let hashes = words(phrase.get_text(page)).map(|word| word.hash).collect_vec();
            if hashes.is_empty() || hashes.iter().any(|hash| shown_words.contains(hash)) {
                return None;
            }
            shown_words.extend(hashes);
            let field = phrase.find_field(page).map(|field| format!("{}:", field.name));
            Some(
                field
                    .as_deref()
                    .into_iter()
                    .chain(phrase.get_text(page).split_whitespace())
                    .join(" "),
            )
        };
        matches
            .iter()
            .sorted_by_key(rank)
            .filter_map(describe_term)
            .take(MAX_MATCHED_TERMS)
            .collect()
    }
}

fn describe_conflict(facts: Facts) -> Option<String> {
    match facts {
        Facts::Unknown | Facts::SameBirthYear(_) => None,
        Facts::OtherBirthYear { profile, document } => {
            Some(format!("birth_year: {profile}, but born about {document}"))
        }
        Facts::TooEarly { profile, date } => {
            Some(format!("birth_year: {profile}, but written about in {date}"))
        }
        Facts::OtherNameForm => Some("name: another middle initial, given name or suffix".into()),
    }
}
