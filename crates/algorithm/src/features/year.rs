//! Years in text.

/// Parses a number that could be a year.
pub fn parse_year(word: &str) -> Option<u16> {
    word.parse().ok().filter(|year| (1000..2100).contains(year))
}
