//! Pages as weighted terms and statistics, for the learned and TF-IDF methods and for keywords.
//!
//! [`extraction`] turns each page into [`PageFeatures`]: it tokenises the [`text`], removes
//! [`boilerplate`], and gives each term its IDF from the [`vocabulary`] and its proximity to the
//! name. [`BlockFeatures`] then weights the terms by the block's own frequencies, as [`vectors`]
//! whose [`overlap`] the methods score.

mod authors;
mod block;
mod boilerplate;
mod candidates;
mod claims;
pub mod corpus_statistics;
mod dense;
pub mod embedding;
mod excerpt;
mod extraction;
mod fields;
pub mod hashed;
mod interstitials;
mod keywords;
mod name_forms;
mod overlap;
mod page_statistics;
mod passages;
mod phrase;
mod profile;
mod reading;
pub mod stop_words;
mod term_counter;
mod terms;
mod text;
mod token;
mod urls;
mod vectors;
mod vocabulary;
mod word_lists;
mod year;
mod year_histogram;

pub use authors::AuthorList;
pub use block::{BlockFeatures, DocumentFeatures};
pub use candidates::ALL_PAIRS_UP_TO;
pub use corpus_statistics::CorpusStatistics;
pub use dense::Cosines;
pub use extraction::{PageFeatures, extract_pages};
pub use interstitials::find_interstitials;
pub use overlap::{Overlap, Overlaps};
pub use profile::{DocumentEvidence, Facts, ProfileEvidence, ProfileTerm};
pub use terms::{Kind, KindSet, Proximity, Term};
pub use text::{is_record, parts};
pub use vectors::Weighting;
pub use vocabulary::{Coverage, Language, Lexicon};
pub use word_lists::WordLists;
