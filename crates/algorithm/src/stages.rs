//! The stages of the learned method, one by one, for `namesakes-train`. Clustering needs none of
//! this, and it changes with the model.

pub use crate::features::corpus_statistics::{COMMON, Entry, UNKNOWN, hash_stem};
pub use crate::features::embedding::{DIMENSIONS, Embedding, Embeddings};
pub use crate::features::hashed::combine;
pub use crate::features::stop_words::is_stop_word;
pub use crate::features::{
    BlockFeatures, Coverage, Kind, Language, Lexicon, PageFeatures, ProfileEvidence, Term, parts,
};
pub use crate::linkage::pair::{DocumentVec, Pair};
pub use crate::methods::learned::confidence::{ConfidenceFeatures, extract_confidence_features};
pub use crate::methods::learned::context::{ContextFeatures, map_contexts};
pub use crate::methods::learned::extractor::{PairExtractor, Shapes};
pub use crate::methods::learned::feature_group::FeatureGroup;
pub use crate::methods::learned::feature_set::{Feature, Features, Packed};
pub use crate::methods::learned::graph::{Graph, THRESHOLD};
pub use crate::methods::learned::link_features::{LinkFeatures, extract_link_features};
pub use crate::methods::learned::network::{HIDDEN, Network, Row, add_scaled, logistic};
pub use crate::methods::learned::networks::Networks;
pub use crate::methods::learned::pair::{BlockShape, PageShape, PairFeatures};
pub use crate::methods::learned::quantised::QuantisedNetwork;
pub use crate::methods::learned::seen::Seen;
pub use crate::simd::with_simd;
