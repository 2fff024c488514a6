//! The summary for a terminal.

use itertools::Itertools;
use namesakes_algorithm::{Collection, Page, Person};
use textwrap::core::display_width;

use crate::block::ClusteredBlock;
use crate::escape::printable;

const MAX_LISTED_PAGES: usize = 3;
/// Each of these two fills a line of a wide terminal.
const MAX_CAPTION_WORDS: usize = 40;
const MAX_LISTED_IDS: usize = 50;
const MIN_WIDTH: usize = 20;
pub(crate) const BOLD: &str = "\x1b[1m";
pub(crate) const DIM: &str = "\x1b[2m";
const RESET: &str = "\x1b[0m";

/// Renders the summary with ANSI styles, in lines of at most `width` columns.
pub fn render(block: &ClusteredBlock, width: usize) -> String {
    let summary = Summary { block, width: width.max(MIN_WIDTH) };
    let Collection { name, pages, .. } = block.collection();
    let totals = format!(
        "{}: {}, {}",
        if name.is_empty() { "No name" } else { name },
        format_count(pages.len(), "page", "pages"),
        format_count(block.people().len(), "person", "people")
    );
    let mut sections = vec![summary.wrap_paragraph(BOLD, "", &totals)];
    let mut singletons = Vec::new();
    for (person, number) in block.people().iter().zip(1..) {
        if person.members.len() > 1 || !format_tags(person).is_empty() {
            sections.push(summary.render_person(person, number));
        } else {
            singletons.push(person);
        }
    }
    if !singletons.is_empty() {
        sections.push(summary.render_singletons(&singletons));
    }
    sections.join("\n\n") + "\n"
}

/// `1 page`, `2 pages`.
pub fn format_count(count: usize, singular: &str, plural: &str) -> String {
    format!("{count} {}", if count == 1 { singular } else { plural })
}

/// Wraps `text` at `width` columns, with a hanging indent after `prefix`.
pub(crate) fn wrap_paragraph(style: &str, prefix: &str, text: &str, width: usize) -> String {
    let indent = " ".repeat(prefix.len());
    let options = textwrap::Options::new(width.max(MIN_WIDTH));
    let options = options.initial_indent(prefix).subsequent_indent(&indent);
    format!("{style}{}{RESET}", textwrap::fill(&printable(text), options))
}

struct Summary<'a> {
    block: &'a ClusteredBlock,
    width: usize,
}

impl Summary<'_> {
    fn render_person(&self, person: &Person, number: usize) -> String {
        let all_pages = &self.block.collection().pages;
        let pages = person.members.iter().map(|member| &all_pages[member.page]).collect_vec();
        let size = format_count(pages.len(), "page", "pages");
        let heading = format!("{}{} ({size})", format_tags(person), person.keywords.join(", "));
        let mut lines = vec![self.wrap_paragraph(BOLD, &format!("{number}. "), heading.trim())];
        let query = self.block.build_query(person);
        lines.extend(query.map(|query| self.wrap_paragraph(DIM, "   search: ", &query)));
        let (listed, rest) = pages.split_at(pages.len().min(MAX_LISTED_PAGES));
        lines.extend(listed.iter().map(|page| self.render_page(page, &extract_caption(page))));
        if !rest.is_empty() {
            let ids = rest.iter().take(MAX_LISTED_IDS).map(|page| &page.id).join(", ");
            let line = self.truncate_line(&format!("   and {} more: {ids}", rest.len()));
            lines.push(format!("{DIM}{line}{RESET}"));
        }
        lines.join("\n")
    }

    fn render_singletons(&self, people: &[&Person]) -> String {
        let heading = format!("{} with one page", format_count(people.len(), "person", "people"));
        let mut lines = vec![self.wrap_paragraph(BOLD, "", &heading)];
        for Person { members, keywords, .. } in people {
            let page = &self.block.collection().pages[members[0].page];
            let description =
                if keywords.is_empty() { extract_caption(page) } else { keywords.join(", ") };
            lines.push(self.render_page(page, &description));
        }
        lines.join("\n")
    }

    fn render_page(&self, page: &Page, description: &str) -> String {
        let description = if page.is_empty() { "(no text)" } else { description };
        self.truncate_line(&format!("   - {}  {description}", page.id))
    }

    fn wrap_paragraph(&self, style: &str, prefix: &str, text: &str) -> String {
        wrap_paragraph(style, prefix, text, self.width)
    }

    fn truncate_line(&self, line: &str) -> String {
        let mut line: String = printable(line).chars().take(self.width + 1).collect();
        if display_width(&line) > self.width {
            while display_width(&line) >= self.width {
                line.pop();
            }
            line.push('…');
        }
        line
    }
}

fn extract_caption(page: &Page) -> String {
    let text = page.texts().into_iter().find(|text| !text.is_empty()).unwrap_or_default();
    text.split_whitespace().take(MAX_CAPTION_WORDS).join(" ")
}

/// The person's label and seed, each in brackets.
fn format_tags(person: &Person) -> String {
    person.label.iter().chain(&person.seed).dedup().map(|tag| format!("[{tag}] ")).join("")
}
