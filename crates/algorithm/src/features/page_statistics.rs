//! The statistics of a page beside its terms.

use super::fields::find_year;
use super::reading::Reader;
use super::term_counter::Occurrence;
use super::text::is_record;
use super::token::Role;
use super::vocabulary::Language;
use super::year_histogram::YearHistogram;

/// They are of the page without its boilerplate.
pub struct PageStatistics {
    pub words: usize,
    /// Of the full name.
    pub mentions: usize,
    /// Of the surname alone.
    pub surnames: usize,
    /// Of the surname with another given name, as in a family tree.
    pub relatives: usize,
    /// How many words come before the first full mention.
    pub first_mention: usize,
    pub is_in_title: bool,
    pub language: Language,
    pub is_record: bool,
    pub years: YearHistogram,
    pub year: Option<f32>,
}

impl PageStatistics {
    /// `skipped` is the number of words that are not in `text`.
    pub fn new(reader: &Reader, text: &[Occurrence], skipped: usize) -> Self {
        let &Reader { page, language, has_byline, .. } = reader;
        let (mut run_counts, mut previous) = ([0; Role::Relative as usize + 1], Role::Other);
        for role in text.iter().map(|word| word.token.role) {
            if role != previous {
                run_counts[role as usize] += 1;
            }
            previous = role;
        }
        let count = |role: Role| run_counts[role as usize];
        let first = text.iter().position(|word| word.token.role == Role::FullName);
        Self {
            words: text.len() + skipped,
            mentions: count(Role::FullName),
            surnames: count(Role::Surname),
            relatives: count(Role::Relative),
            first_mention: first.unwrap_or(text.len() + skipped),
            is_in_title: first.is_some_and(|at| text[at].token.span().start < page.title.len()),
            language,
            is_record: is_record(page, has_byline),
            years: YearHistogram::new(page, text),
            year: find_year(page),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{extract_block, pages};

    #[test]
    fn mentions_are_counted_by_kind() {
        let block = extract_block(&pages(["In 1963 Jim Clark met Ann Clark, and Clark won."]));
        let statistics = &block.pages.raw[0].statistics;
        assert_eq!((statistics.mentions, statistics.surnames, statistics.relatives), (1, 1, 1));
        assert_eq!((statistics.words, statistics.first_mention), (10, 2));
    }
}
