//! Documents that are not grouped by name.

use std::collections::BTreeMap;

use itertools::Itertools;
use namesakes_core::Page;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::column::{Column, Mapping};
use crate::document::Reading;
use crate::error::{Result, bail, ensure};
use crate::given::Given;
use crate::listing::Listing;
use crate::options::Options;
use crate::sources::{Origin, Sources};
use crate::warning::{Omissions, Warning};

/// Listed documents. They are parsed one at a time, by [`DocumentSet::filter_map`].
pub struct DocumentSet {
    sources: Sources,
    origins: Vec<Origin>,
    warnings: Vec<Warning>,
}

impl DocumentSet {
    /// Lists the same inputs as [`Input`](crate::Input), but reads no `name` column.
    pub fn open(inputs: Vec<Given>, mut options: Options) -> Result<Self> {
        options.columns.push(Mapping { column: Column::Name, header: String::new() });
        let titles = inputs.iter().map(|input| input.title().display()).join(", ");
        let is_frame = matches!(inputs[..], [Given::Frame(_)]);
        let mut warnings = Vec::new();
        let sources = Sources::new(Listing::of(inputs, &options)?, &mut warnings)?;
        for warning in &mut warnings {
            if let Warning::Unread { is_name_column_missing, .. } = warning {
                *is_name_column_missing = false;
            }
        }
        let origins = sources.origins().collect_vec();
        ensure!(
            is_frame || !origins.is_empty(),
            Empty,
            "no documents in {titles}; give HTML, PDF or text files, a directory of them, or a table with rows{}",
            warnings.iter().map(|warning| format!("\n{warning}")).join("")
        );
        let mut origins_by_id = FxHashMap::default();
        for &origin in &origins {
            if let Some(first) = origins_by_id.insert(sources.id(origin), origin) {
                let [location, first] = [origin, first].map(|origin| sources.place(origin));
                bail!(
                    Malformed,
                    "{location}: duplicate document id {:?} ({first})",
                    sources.id(origin)
                );
            }
        }
        Ok(Self { sources, origins, warnings })
    }

    /// The number of documents.
    pub fn count_documents(&self) -> usize {
        self.origins.len()
    }

    /// Parses the documents in parallel, and keeps only what `select` returns, in input order.
    /// `select` also gets whether the page's id is its own, and not a row number or a rank.
    pub fn filter_map<T: Send>(
        self,
        select: impl Fn(Page, bool) -> Option<T> + Sync,
    ) -> Result<(Vec<T>, Vec<Warning>)> {
        let Self { sources, origins, mut warnings } = self;
        let read_document = |&origin: &Origin| -> Result<_> {
            let Reading { page, problem, guessed_encoding } = sources.read(origin, "")?;
            let output = select(page, sources.has_own_id(origin)).map(Box::new);
            Ok((output, problem, guessed_encoding))
        };
        let results: Vec<_> = origins.par_iter().map(read_document).collect();

        let (mut outputs, mut unread) = (Vec::new(), Omissions::default());
        let mut guesses = BTreeMap::new();
        for (result, origin) in results.into_iter().zip(origins) {
            let (output, problem, encoding) = result?;
            outputs.extend(output.map(|output| *output));
            if let Some(problem) = problem {
                unread.add(problem, sources.place(origin));
            }
            if let Some(encoding) = encoding {
                let (_, items) = guesses.entry(encoding.name()).or_insert((encoding, Vec::new()));
                items.push(sources.place(origin));
            }
        }
        warnings.extend(unread.into_skipped());
        let guesses = guesses.into_values();
        warnings
            .extend(guesses.map(|(encoding, items)| Warning::GuessedEncoding { encoding, items }));
        Ok((outputs, warnings))
    }
}
