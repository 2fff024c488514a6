//! Prints the output of a job, one block after another.

use std::io::{self, Write};
use std::sync::LazyLock;

use namesakes_pipeline::output::weps::XML_DECLARATION;
use namesakes_pipeline::output::{json, records, render_csv, text, weps};
use namesakes_pipeline::{ClusteredBlock, PersonIds};

pub static TERMINAL_WIDTH: LazyLock<usize> = LazyLock::new(|| {
    let width = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    width.unwrap_or_else(textwrap::termwidth)
});

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// A human-readable summary
    #[default]
    Text,
    /// A row for each page: name, id, person, confidence, keywords, seed, label, title, url, person_id
    Csv,
    /// Nested objects: names, people and pages
    Json,
    /// The XML of the Web People Search evaluations
    Weps,
}

impl Format {
    pub fn render(self, block: &ClusteredBlock, person_ids: &PersonIds) -> String {
        match self {
            Self::Text => text::render(block, *TERMINAL_WIDTH),
            Self::Csv => render_csv(&records::build_rows(block, person_ids)),
            Self::Json => json::render(block, person_ids),
            Self::Weps => weps::render(block),
        }
    }
}

/// Writes rendered blocks with the format's prefix, separator and suffix.
pub struct Printer {
    /// Written before the next block, so that an early error leaves the output empty.
    prefix: String,
    separator: &'static str,
    suffix: &'static str,
    has_colour: bool,
}

impl Printer {
    pub fn new(format: Format, block_count: usize, person_ids: &PersonIds) -> Self {
        let (prefix, separator, suffix) = match format {
            Format::Text => return Self::for_text(),
            Format::Csv => return Self::from_header(&records::build_header(person_ids)),
            Format::Json => ("{\"names\": [\n".into(), ",\n", "\n]}\n"),
            Format::Weps if block_count == 1 => (XML_DECLARATION.into(), "", ""),
            Format::Weps => (format!("{XML_DECLARATION}<clusterings>\n"), "", "</clusterings>\n"),
        };
        Self { prefix, separator, suffix, has_colour: false }
    }

    pub fn for_text() -> Self {
        Self { prefix: String::new(), separator: "\n", suffix: "", has_colour: true }
    }

    pub fn from_header(header: &[&str]) -> Self {
        Self { prefix: header.join(",") + "\n", separator: "", suffix: "", has_colour: false }
    }

    pub fn print(&mut self, block: &str) -> io::Result<()> {
        let prefix = std::mem::replace(&mut self.prefix, self.separator.into());
        self.write(&(prefix + block))
    }

    pub fn finish(self) -> io::Result<()> {
        self.write(self.suffix)
    }

    fn write(&self, text: &str) -> io::Result<()> {
        if !self.has_colour {
            return crate::console::print(text);
        }
        // anstream strips the colours for a pipe, or when NO_COLOR is set.
        let mut stdout = anstream::stdout().lock();
        stdout.write_all(text.as_bytes())?;
        stdout.flush()
    }
}
