//! Every authorship of a bibliography, with its name parsed.

use std::collections::BTreeMap;

use itertools::Itertools;
use namesakes_core::{Author, Field, Name, Page};
use namesakes_input::bibliography::{Authorship, Paper, format_authorship_id};
use rayon::prelude::*;

use super::name_form::NameForm;

/// The model reads no more, and without a limit a paper's cost is quadratic in its authors.
pub const MAX_COAUTHORS: usize = 60;

/// One authorship.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub paper: &'a Paper,
    pub paper_index: usize,
    pub author: &'a Authorship,
}

/// The rows whose names are spelled alike.
pub struct Spelling {
    /// The most likely one is first.
    pub readings: Vec<NameForm>,
    /// The [`Author::key`].
    pub key: u64,
    pub rows: Vec<usize>,
}

/// The authorships in order of paper and position.
pub fn list_rows(papers: &[Paper]) -> Vec<Row<'_>> {
    let rows = papers.iter().enumerate().flat_map(|(paper_index, paper)| {
        paper.authors.iter().map(move |author| Row { paper, paper_index, author })
    });
    rows.collect()
}

/// The spellings in alphabetical order.
pub fn list_spellings(rows: &[Row]) -> Vec<Spelling> {
    let mut rows_by_name = BTreeMap::<&str, Vec<usize>>::new();
    for (index, row) in rows.iter().enumerate() {
        rows_by_name.entry(&row.author.name).or_default().push(index);
    }
    let parse_spelling = |(name, rows)| Spelling {
        readings: NameForm::list_readings(name),
        key: Author::parse(name).map_or(0, |author| author.key()),
        rows,
    };
    rows_by_name.into_par_iter().map(parse_spelling).collect()
}

impl Row<'_> {
    pub fn format_id(&self) -> String {
        format_authorship_id(&self.paper.id, self.author.position)
    }

    /// The record that `cluster` would read for this authorship in the block of `block_name`.
    pub fn to_page(self, block_name: &str, parsed_name: &Name) -> Page {
        let Self { paper, author, .. } = self;
        let is_recognised = Author::parse(&author.name).is_some_and(|it| it.is(parsed_name));
        let coauthors = paper.authors.iter().filter(|other| other.position != author.position);
        let names = coauthors.take(MAX_COAUTHORS).map(|other| other.name.as_str());
        let names = names.chain([if is_recognised { &author.name } else { block_name }]);
        let fields = (author.affiliations.iter().map(|value| (Field::AFFILIATION, value.as_str())))
            .chain([(Field::VENUE, &*paper.venue), (Field::YEAR, &*paper.year)])
            .chain(names.map(|name| (Field::COAUTHORS, name)))
            .filter(|(_, value)| !value.is_empty());
        Page {
            title: paper.title.clone(),
            fields: fields.map(|(field, value)| (field, value.into())).collect_vec(),
            ..Page::new(self.format_id(), &paper.abstract_text)
        }
    }
}
