//! How likely two authorships of one name are to be one person's, before the model sees them.
//!
//! Most names have one author, but the model was trained on names that have several.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::name_form::NameForm;
use super::rows::Spelling;

/// The expected number of namesakes at which the prior doubles the odds of a match. It, the
/// exponent and the next two are tuned on the development names of the ACL Anthology.
const NEUTRAL_NAMESAKE_COUNT: f64 = 0.12;
/// Replaces a lower probability from the model, and that of a pair that it has not scored.
const MIN_MODEL_PROBABILITY: f64 = 0.03;
/// Takes the place of a given name's frequency for an initial. It is far below an initial's real
/// frequency, because the model has less evidence on abbreviated names.
const INITIAL_FREQUENCY: f64 = 0.005;
/// Added to the number of other names with a surname, which is often zero. Hand-set, as are the
/// next two.
const SURNAME_PSEUDOCOUNT: f64 = 0.1;
/// A small input cannot show that a given name is frequent, so it counts as this many names.
const MIN_NAME_COUNT: usize = 1000;
/// Nor can it show that a surname is, so each of `COMMON_SURNAMES` counts this often at least.
const MIN_COMMON_SURNAME_COUNT: usize = 150;
/// The list is model-written.
const COMMON_SURNAMES: &str = "ahmed ali anderson brown cai cao chan chang chen cheng cho choi das \
    davis deng ding dong du fan feng fernandez fu gao garcia gonzalez guo gupta han he hernandez \
    hu huang ito ivanov jiang jin johnson jones jung kang khan kim kobayashi kumar lee li liang lim \
    lin liu lopez lu luo ma martin martinez miller muller nakamura nguyen oliveira pan park patel \
    peng perez rodriguez sanchez santos sato schmidt sharma shen shi silva singh smith song sun \
    suzuki takahashi tan tanaka tang taylor thomas tran wang watanabe wei williams wilson wong wu \
    xiao xie xu yamamoto yan yang ye yu yuan zhang zhao zheng zhou zhu";

/// How many of the input's distinct names have each given name and each surname.
pub struct NameStatistics<'a> {
    name_count: usize,
    given_counts: FxHashMap<&'a str, usize>,
    surname_counts: FxHashMap<&'a str, usize>,
    /// For each surname and first initial.
    citations: FxHashMap<(&'a str, Option<char>), CitedNames<'a>>,
    common_surnames: FxHashSet<&'static str>,
}

#[derive(Default)]
struct CitedNames<'a> {
    count: usize,
    /// Those that are spelled out.
    first_names: FxHashSet<&'a str>,
}

impl<'a> NameStatistics<'a> {
    pub fn new(spellings: &'a [Spelling]) -> Self {
        let (given_counts, surname_counts, citations) = Default::default();
        let common_surnames = COMMON_SURNAMES.split(' ').collect();
        let mut statistics =
            Self { name_count: 0, given_counts, surname_counts, citations, common_surnames };
        let forms = spellings.iter().map(|spelling| &spelling.readings[0]);
        for form in forms.unique_by(|&form| (&form.given_words, &form.surname)) {
            *statistics.surname_counts.entry(&form.surname).or_default() += 1;
            let CitedNames { count, first_names } =
                statistics.citations.entry(form.get_citation_key()).or_default();
            *count += 1;
            if !form.is_abbreviated() {
                first_names.insert(&form.first);
                statistics.name_count += 1;
                *statistics.given_counts.entry(&form.first).or_default() += 1;
            }
        }
        statistics
    }

    /// The expected number of other people with this name, if given names and surnames were
    /// independent.
    pub fn estimate_namesakes(&self, form: &NameForm) -> f64 {
        if form.first.is_empty() {
            return f64::INFINITY;
        }
        let citation = self.citations.get(&form.get_citation_key());
        let (own_count, first_name_count) =
            citation.map_or((0, 0), |it| (it.count, it.first_names.len()));
        let mut other_count = self.surname_counts.get(&*form.surname).unwrap_or(&0) - own_count;
        if self.common_surnames.contains(&*form.surname) {
            other_count = other_count.max(MIN_COMMON_SURNAME_COUNT);
        }
        let other_count = other_count as f64 + SURNAME_PSEUDOCOUNT;
        if form.is_abbreviated() {
            return other_count * INITIAL_FREQUENCY + first_name_count.saturating_sub(1) as f64;
        }
        let given_count = *self.given_counts.get(&*form.first).unwrap_or(&1);
        other_count * given_count as f64 / self.name_count.max(MIN_NAME_COUNT) as f64
    }
}

/// The probability of a match, from the model's and from the name's expected number of namesakes.
pub fn apply_prior(model_probability: f64, namesake_count: f64) -> f64 {
    let probability = model_probability.clamp(MIN_MODEL_PROBABILITY, 1.0);
    let rarity = NEUTRAL_NAMESAKE_COUNT / namesake_count;
    let weighted = probability * (1.0 + rarity * rarity);
    weighted / (weighted + 1.0 - probability)
}
