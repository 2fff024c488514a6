//! A table for the booktabs package.

use itertools::Itertools;

use super::escape::escape_latex;
use crate::tables::display_names::DisplayNames;
use crate::tables::table::{Cell, Table};

pub fn render_table(table: &Table, label: &str, display_names: &DisplayNames) -> String {
    let render_text = |text: &str| escape_latex(&display_names.get(text));
    let render_cell = |Cell { text, style }: &Cell| {
        let text = render_text(text);
        let text = if style.is_best { format!(r"\textbf{{{text}}}") } else { text };
        // The mark has no width, so that digits stay aligned.
        text + if style.is_significant { r"\rlap{$^\dagger$}" } else { "" }
    };
    let render_line = |cells: Vec<String>| cells.join(" & ") + " \\\\\n";

    let mut header = String::new();
    if let Some(groups) = table.list_column_groups() {
        let (mut cells, mut rules, mut first_column) = (Vec::new(), String::new(), 1);
        for (group, width) in groups {
            cells.push(format!(
                r"\multicolumn{{{width}}}{{c}}{{{}}}",
                group.map(render_text).unwrap_or_default()
            ));
            if group.is_some() {
                rules += &format!(r"\cmidrule(lr){{{first_column}-{}}}", first_column + width - 1);
            }
            first_column += width;
        }
        header = format!("{}{rules}\n", render_line(cells));
    }
    header +=
        &render_line(table.header.iter().map(|heading| render_text(heading.get_text())).collect());
    let body =
        table.rows.iter().map(|row| render_line(row.iter().map(render_cell).collect())).join("");
    let columns = String::from_iter(table.list_alignments('l', 'r'));
    let caption = escape_latex(format!("{}. {}", table.title, table.get_styled_note()).trim());
    format!(
        r"% Needs \usepackage{{booktabs}}.
\begin{{table}}
\centering
\caption{{{caption}}}
\label{{tab:{label}}}
\smallskip
\begin{{tabular}}{{{columns}}}
\toprule
{header}\midrule
{body}\bottomrule
\end{{tabular}}
\end{{table}}
"
    )
}
