//! The data of `web/links.js`, for the report and for the review queue.

use itertools::Itertools;
use namesakes_algorithm::Status;
use serde_json::{Value, json};

use super::table::{Candidate, LinkTable};
use crate::block::round_confidence;
use crate::report::document::render_links;
use crate::review::Answer;

/// The page shows this much of a biography.
const MAX_PROFILE_CHARS: usize = 600;

impl LinkTable {
    /// Renders the report or, with `is_app`, the review queue.
    pub(crate) fn render_page(&self, is_app: bool) -> String {
        render_links("link", &self.describe_people(self.list_people()).to_string(), is_app)
    }

    /// Describes those of `people` whom a document mentions.
    pub(crate) fn describe_people(&self, people: impl Iterator<Item = usize>) -> Value {
        let mentioned = people.filter(|&person| !self.get_candidates(person).is_empty());
        mentioned.map(|person| self.describe_person(person)).collect()
    }

    fn describe_person(&self, person: usize) -> Value {
        let (profile, candidates) = (&self.profiles[person], self.get_candidates(person));
        let is_listed = |it: &&Candidate| it.link.status != Status::No || it.answer.is_some();
        let fields = profile.fields.iter().map(|(field, value)| (field.name, value));
        let aliases = profile.aliases.iter().map(|alias| ("alias", alias));
        json!({
            "index": person,
            "id": profile.id,
            "name": profile.name,
            "text": profile.text.chars().take(MAX_PROFILE_CHARS).collect::<String>(),
            "fields": aliases.chain(fields).collect_vec(),
            "documentCount": candidates.len(),
            "links": candidates.iter().filter(is_listed).map(|it| self.describe_link(it)).collect_vec(),
        })
    }

    fn describe_link(&self, candidate: &Candidate) -> Value {
        let Candidate { document, link, excerpt, mentions, answer, .. } = candidate;
        let page = &self.pages[*document];
        let mut spellings = mentions.iter().map(|it| &page.texts()[it.part][it.span.clone()]);
        let parts = spellings.find_map(|spelling| {
            excerpt.split_once(spelling).map(|(before, after)| [before, spelling, after])
        });
        json!({
            "document": document,
            "other": candidate.person,
            "id": page.id,
            "title": page.title,
            "url": page.url,
            "status": link.status.to_string(),
            "probability": round_confidence(Some(link.probability)),
            "excerpt": parts.unwrap_or([excerpt, "", ""]),
            "matchedOn": candidate.list_agreements().collect_vec(),
            "conflicts": candidate.list_conflicts().collect_vec(),
            "answer": answer.map(Answer::from),
        })
    }
}
