//! One person's links, for a terminal.

use itertools::Itertools;
use namesakes_algorithm::Status;

use super::table::LinkTable;
use crate::output::text::{BOLD, DIM, format_count, wrap_paragraph};

const INDENT: &str = "    ";

impl LinkTable {
    /// Lists the matches of `person` and then the possible ones, with ANSI styles, in lines of at
    /// most `width` columns. `None` if no document mentions the person.
    pub fn render_text(&self, person: usize, width: usize) -> Option<String> {
        let (profile, candidates) = (&self.profiles[person], self.get_candidates(person));
        candidates.first()?;
        let count_status = |status| candidates.iter().filter(|it| it.link.status == status).count();
        let heading = format!(
            "{} [{}]: {} and {} possible, of {} with the name",
            profile.name,
            profile.id,
            format_count(count_status(Status::Match), "match", "matches"),
            count_status(Status::Possible),
            format_count(candidates.len(), "document", "documents"),
        );
        let mut lines = vec![wrap_paragraph(BOLD, "", &heading, width)];
        for candidate in candidates.iter().filter(|it| it.link.status != Status::No) {
            let (link, page) = (&candidate.link, &self.pages[candidate.document]);
            let line =
                format!("{} {:.2}  {}  {}", link.status, link.probability, page.id, page.title);
            lines.push(wrap_paragraph("", "  ", &line, width));
            lines.push(wrap_paragraph("", INDENT, &candidate.excerpt, width));
            for (label, reasons) in [
                ("matched on", candidate.list_agreements().join("; ")),
                ("conflicts", candidate.list_conflicts().join("; ")),
            ] {
                if !reasons.is_empty() {
                    lines.push(wrap_paragraph(DIM, INDENT, &format!("{label}: {reasons}"), width));
                }
            }
        }
        Some(lines.join("\n") + "\n")
    }
}
