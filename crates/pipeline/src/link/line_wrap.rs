//! Joins the lines of hard-wrapped text, in which a line break may split a name or a sentence.

use std::ops::RangeInclusive;

use itertools::Itertools;
use textwrap::core::display_width;

/// The columns at which text is wrapped, from a newspaper's to a line printer's.
const WRAP_WIDTHS: RangeInclusive<usize> = 30..=132;
/// A wrapped line fills this fraction of the width, with the next line's first word. Hand-set.
const MIN_FILL: f64 = 0.8;
/// The width is this quantile of the line widths, so that a long URL does not set it.
const WIDTH_QUANTILE: f64 = 0.9;

/// The text with each paragraph on one line, or `None` if it is not hard-wrapped.
pub fn unwrap_lines(text: &str) -> Option<String> {
    let lines = text.lines().collect_vec();
    if lines.len() < 2 {
        return None;
    }
    let widths = lines.iter().filter(|line| !line.trim().is_empty()).map(|it| display_width(it));
    let widths = widths.sorted_unstable().collect_vec();
    let width = *widths.get((widths.len() as f64 * WIDTH_QUANTILE) as usize)?;
    if !WRAP_WIDTHS.contains(&width) {
        return None;
    }
    let is_continued = |line: &&str, next: &&str| {
        next.split_whitespace().next().is_some_and(|word| {
            let filled = display_width(line) + 1 + display_width(word);
            count_indent(next) <= count_indent(line)
                && display_width(line) >= *WRAP_WIDTHS.start() / 2
                && filled as f64 >= MIN_FILL * width as f64
        })
    };
    let join_lines = |lines: &[&str]| {
        // A list also has lines of similar width, but it has no sentence punctuation.
        let is_prose = lines.iter().any(|line| ends_sentence(line));
        lines.iter().map(|line| line.trim()).join(if is_prose { " " } else { "\n" })
    };
    Some(lines.chunk_by(is_continued).map(join_lines).join("\n"))
}

fn count_indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

fn ends_sentence(line: &str) -> bool {
    let is_closing = |c: char| c.is_whitespace() || "\"'”’)»」".contains(c);
    line.trim_end_matches(is_closing)
        .ends_with(['.', '!', '?', ':', '…', '。', '！', '？', '।', '؟'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn joins_the_lines_of_each_paragraph() {
        let paragraph = "The board said on Tuesday that it had asked Ida Roos to audit the accounts of the bank, which lost money.";
        for width in 30..80 {
            let fill = |indent| {
                textwrap::fill(paragraph, textwrap::Options::new(width).initial_indent(indent))
            };
            let text = format!("Audit\n{}\n\n{}\n{}", fill(""), fill(""), fill("    "));
            let expected = format!("Audit\n{paragraph}\n\n{paragraph}\n{paragraph}");
            assert!(unwrap_lines(&text).is_none_or(|actual| actual == expected), "{text}");
            assert!(unwrap_lines(&text).is_some() || width < 35, "{text}");
        }
    }

    #[test]
    fn keeps_lists_and_long_lines() {
        let list =
            "Director of the northern office: Ida\nRoos Street 12, second floor, left\nTelephone";
        assert_eq!(unwrap_lines(list).as_deref(), Some(list));
        assert_eq!(unwrap_lines(&format!("{0}\n{0}", "A sentence. ".repeat(20))), None);
    }
}
