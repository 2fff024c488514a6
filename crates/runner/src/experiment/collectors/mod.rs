//! What an experiment can record beside scores.

mod answers;
pub mod authorships;
mod calibration;
mod details;
mod keywords;
mod links;
pub mod phrases;
mod seeds;

use namesakes_algorithm::{Analysis, Error, Method};
use namesakes_core::Clustering;
use serde::{Deserialize, Serialize};

use super::trial::PreparedCase;
use crate::record::Record;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Collector {
    /// `keywords.csv`, `retrieval.csv` and `queries.csv`.
    Keywords,
    /// `calibration.csv`.
    Calibration,
    /// `pages.csv` and `merges.csv`.
    Details,
    /// `answers.csv`.
    Answers,
    /// `absent.csv` and `present.csv`.
    Seeds,
    /// `links.csv` and `link_calibration.csv`.
    Links,
}

impl Collector {
    /// `analysis` is the result of `method` on the `prepared` block.
    pub fn collect_records(
        self,
        prepared: &PreparedCase,
        method: &Method,
        analysis: &Analysis,
    ) -> Result<Vec<Record>, Error> {
        let (case, threshold) = (prepared.case, method.threshold());
        let people = analysis.people(threshold);
        let clustering = Clustering::new(people.iter().map(|person| person.pages().collect()));
        Ok(match self {
            Self::Keywords => keywords::collect_records(case, &people, &clustering),
            Self::Calibration => calibration::collect_records(case, &people, &clustering),
            Self::Answers => answers::collect_records(case, analysis, threshold),
            Self::Seeds => seeds::collect_records(prepared, method)?,
            Self::Links if !matches!(method, Method::Learned(_)) => Vec::new(),
            Self::Links => links::collect_records(prepared, method)?,
            Self::Details => details::collect_records(case, &people, analysis),
        })
    }
}
