//! The method of Sugiyama and Okumura, "Personal name disambiguation in Web search results based
//! on a semi-supervised clustering approach". Equations are numbered as there.

mod centroid;
mod clustering;
mod settings;
mod vectors;

use std::ops::Range;

pub use centroid::Distance;
use centroid::Products;
use clustering::Clusters;
use itertools::Itertools;
use namesakes_core::Page;
use namesakes_core::text::Address;
pub use settings::{Joining, SeedType, Seeded};
pub use vectors::Window;
use vectors::{Stems, gain_vectors};

use crate::documents::Documents;
use crate::error::{Error, Result};
use crate::linkage::matrix::check_size;
use crate::linkage::merge::Merge;
use crate::note::Note;

/// How many seeds of each kind a run used.
pub struct SeedCounts {
    wikipedia_seeds: usize,
    ranked_seeds: usize,
}

impl Seeded {
    pub(crate) fn fit(&self, documents: &Documents) -> Result<(Vec<Merge>, SeedCounts)> {
        check_size(documents.len())?;
        if self.distance_offset.is_nan() || self.distance_offset <= 0.0 {
            return Err(Error::BadSetting("distance_offset must be above 0"));
        }
        let (mut seeds, ranked) = self.choose_seeds(documents);
        let (wikipedia_seeds, ranked_seeds) = (seeds.len(), ranked.len());
        seeds.extend(ranked);
        if seeds.is_empty() && self.seed_type != SeedType::None {
            return Err(Error::NoSeeds);
        }
        let stems = documents.cache.get_or((), || Stems::of(documents));
        let results = documents.result_count();
        let window = |page: usize| match seeds.iter().any(|seed| seed.contains(&page)) {
            true => Some(self.seed_window),
            false => (page < results).then_some(self.page_window),
        };
        let key = (seeds.clone(), self.seed_window, self.page_window);
        let products = documents
            .cache
            .get_or(key, || Products::of(&gain_vectors(&stems, results, window), results));
        let mut clusters = Clusters::new(&products, results, &seeds, self);
        if !self.interleaved {
            clusters.join_seeds();
        }
        let merges = clusters.merge_the_rest().into_iter().map(|merge| merge.map(Into::into));
        Ok((merges.collect(), SeedCounts { wikipedia_seeds, ranked_seeds }))
    }

    /// The given or Wikipedia seeds, and the top-ranked ones. Results are already in rank order.
    fn choose_seeds(&self, documents: &Documents) -> (Vec<Range<usize>>, Vec<Range<usize>>) {
        let count = self.seed_count.map(|count| usize::from(count.get()));
        let results = |is_wanted: fn(&Page) -> bool| {
            documents.results().into_iter().positions(is_wanted).map(|page| page..page + 1)
        };
        let top_ranked = |count| results(|page| page.rank.is_some()).take(count).collect();
        match self.seed_type {
            SeedType::None => (Vec::new(), Vec::new()),
            SeedType::TopRanked => (Vec::new(), top_ranked(count.unwrap_or(1))),
            SeedType::Wikipedia => {
                let spans = documents.seeds.iter().map(|seed| (seed[0].index(), seed.len()));
                let mut seeds = spans.map(|(start, length)| start..start + length).collect_vec();
                if seeds.is_empty() {
                    seeds.extend(results(|page| is_wikipedia_article(&page.url)));
                }
                seeds.truncate(count.unwrap_or(usize::MAX));
                let fallback = top_ranked(usize::from(seeds.is_empty()));
                (seeds, fallback)
            }
        }
    }
}

fn is_wikipedia_article(url: &str) -> bool {
    let address = Address::new(url);
    let is_article = |title: &str| !title.contains(':') && !title.contains("disambiguation");
    format!(".{}", address.host()).ends_with(".wikipedia.org")
        && address.path().strip_prefix("/wiki/").is_some_and(is_article)
}

impl SeedCounts {
    pub fn list_notes(&self) -> Vec<(&'static str, Note)> {
        vec![
            ("wikipedia_seeds", Note::Count(self.wikipedia_seeds)),
            ("ranked_seeds", Note::Count(self.ranked_seeds)),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_articles_are_wikipedia_seeds() {
        assert!(is_wikipedia_article("HTTPS://en.wikipedia.org/wiki/Jim_Clark"));
        for url in [
            "en.wikipedia.org/wiki/Talk:Jim",
            "http://notwikipedia.org/wiki/Jim",
            "http://a.org/wikipedia.org/wiki/J",
        ] {
            assert!(!is_wikipedia_article(url), "{url}");
        }
    }
}
