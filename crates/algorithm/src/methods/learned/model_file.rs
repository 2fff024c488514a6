//! The model file: safetensors, with a [`Header`] as JSON in its metadata.

use std::ops::Range;

use itertools::{EitherOrBoth, Itertools};
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use serde::{Deserialize, Serialize};

use super::confidence::ConfidenceFeatures;
use super::context::ContextFeatures;
use super::feature_group::FeatureGroup;
use super::feature_set::{Feature, Features};
use super::link_features::LinkFeatures;
use super::network::{HIDDEN, Row};
use super::networks::Networks;
use super::pair::PairFeatures;
use super::seen::Seen;
use crate::error::{Error, Result};
use crate::features::CorpusStatistics;

const FORMAT: u64 = 2;
/// The magic bytes of format 1, which was no safetensors file.
const FORMAT_1_PREFIX: &[u8] = b"namesakes model\n";
/// The only key of the metadata: safetensors writes several in hash order.
const METADATA_KEY: &str = "namesakes";
const NETWORK_NAMES: [&str; 4] = ["pair", "context", "confidence", "link"];

#[derive(Serialize, Deserialize)]
struct Header {
    format: u64,
    corpus_statistics_crc32: u32,
    weights_crc32: u32,
    /// The names of the inputs, network by network.
    features: Vec<String>,
    without: Vec<FeatureGroup>,
    settings: serde_json::Value,
    seen: Seen,
}

/// What the header of any format has.
#[derive(Deserialize)]
struct Version {
    format: u64,
}

/// The name, the shape and the span of each tensor of a network with these `rows`.
fn list_tensors(network: &str, rows: &[Row]) -> [(String, Vec<usize>, Range<usize>); 4] {
    let (input_count, mut end) = (rows.len() - 3, 0);
    let shapes = [
        ("hidden.weight", vec![input_count, HIDDEN]),
        ("hidden.bias", vec![HIDDEN]),
        ("output.weight", vec![HIDDEN]),
        ("output.bias", vec![1]),
    ];
    shapes.map(|(name, shape)| {
        let start = end;
        end += shape.iter().product::<usize>();
        (format!("{network}.{name}"), shape, start..end)
    })
}

pub fn write_networks(networks: &Networks, corpus: &CorpusStatistics) -> Vec<u8> {
    let Networks { pair, context, confidence, link, without, settings, seen, .. } = networks;
    let (mut tensors, mut checksum) = (Vec::new(), crc32fast::Hasher::new());
    for (network, rows) in
        NETWORK_NAMES.into_iter().zip([&pair.0, &context.0, &confidence.0, &link.0])
    {
        for (name, shape, span) in list_tensors(network, rows) {
            let bytes =
                rows.as_flattened()[span].iter().flat_map(|it| it.to_le_bytes()).collect_vec();
            checksum.update(&bytes);
            tensors.push((name, shape, bytes));
        }
    }
    let header = Header {
        format: FORMAT,
        corpus_statistics_crc32: corpus.checksum(),
        weights_crc32: checksum.finalize(),
        features: list_feature_names(),
        without: without.clone(),
        settings: settings.clone(),
        seen: seen.clone(),
    };
    let header = serde_json::to_string(&header).expect("a header is plain data");
    let views = tensors.iter().map(|(name, shape, bytes)| {
        (name, TensorView::new(Dtype::F32, shape.clone(), bytes).expect("the shape fits the bytes"))
    });
    safetensors::serialize(views, Some([(METADATA_KEY.into(), header)].into()))
        .expect("the tensors are valid")
}

pub fn read_networks(bytes: &[u8], corpus: &CorpusStatistics) -> Result<Networks> {
    let header = read_header(bytes)?;
    check_compatibility(&header, corpus)?;
    let Header { without, settings, seen, weights_crc32: expected, .. } = header;
    let mut networks = Networks { without, settings, seen, ..Networks::default() };
    let tensors = SafeTensors::deserialize(bytes).map_err(describe_corruption)?;
    let mut checksum = crc32fast::Hasher::new();
    let weights = [
        &mut networks.pair.0,
        &mut networks.context.0,
        &mut networks.confidence.0,
        &mut networks.link.0,
    ];
    for (network, rows) in NETWORK_NAMES.into_iter().zip(weights) {
        for (name, shape, span) in list_tensors(network, rows) {
            let tensor = tensors.tensor(&name).map_err(describe_corruption)?;
            if (tensor.dtype(), tensor.shape()) != (Dtype::F32, &shape) {
                return Err(Error::StaleModel(format!(
                    "tensor {name} is not f32 of shape {shape:?}"
                )));
            }
            checksum.update(tensor.data());
            for (weight, bytes) in
                rows.as_flattened_mut()[span].iter_mut().zip(tensor.data().as_chunks().0)
            {
                *weight = f32::from_le_bytes(*bytes);
            }
        }
    }
    match checksum.finalize() {
        actual if actual == expected => Ok(networks),
        actual => {
            Err(describe_corruption(format!("CRC-32 is {actual:#010x}, expected {expected:#010x}")))
        }
    }
}

fn read_header(bytes: &[u8]) -> Result<Header> {
    let describe_format =
        |format| Error::StaleModel(format!("its format is {format}, expected {FORMAT}"));
    if bytes.starts_with(FORMAT_1_PREFIX) {
        return Err(describe_format(1));
    }
    let (_, metadata) = SafeTensors::read_metadata(bytes).map_err(describe_corruption)?;
    let header = metadata.metadata().as_ref().and_then(|metadata| metadata.get(METADATA_KEY));
    let header = header
        .ok_or_else(|| describe_corruption(format!("metadata key {METADATA_KEY:?} is missing")))?;
    match serde_json::from_str(header).map_err(describe_corruption)? {
        Version { format: FORMAT } => serde_json::from_str(header).map_err(describe_corruption),
        Version { format } => Err(describe_format(format)),
    }
}

fn describe_corruption(cause: impl ToString) -> Error {
    Error::InvalidModel(cause.to_string())
}

fn check_compatibility(header: &Header, corpus: &CorpusStatistics) -> Result<()> {
    let expected = list_feature_names();
    let mut names = header.features.iter().zip_longest(&expected);
    let problem = match names.find(|names| names.as_ref().left() != names.as_ref().right()) {
        Some(EitherOrBoth::Both(actual, expected)) => {
            format!("it has the feature {actual}, expected {expected}")
        }
        Some(EitherOrBoth::Left(actual)) => format!("it has the extra feature {actual}"),
        Some(EitherOrBoth::Right(expected)) => format!("the feature {expected} is missing"),
        None if header.corpus_statistics_crc32 == corpus.checksum() => return Ok(()),
        None => "it was trained with other corpus statistics".into(),
    };
    Err(Error::StaleModel(problem))
}

fn list_feature_names() -> Vec<String> {
    let describers = [
        PairFeatures::describe,
        ContextFeatures::describe,
        ConfidenceFeatures::describe,
        LinkFeatures::describe,
    ];
    let networks = NETWORK_NAMES.into_iter().zip(describers);
    let features =
        networks.flat_map(|(name, describe)| describe(&Feature::default().add_member(name, &[])));
    features.map(|feature| feature.name).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Model;

    fn get_error(bytes: &[u8]) -> String {
        Model::from_bytes(bytes).err().unwrap().to_string()
    }

    fn replace_in_header(old: &str, new: &str) -> Vec<u8> {
        let mut bytes = Model::default().to_bytes();
        let start = bytes.windows(old.len()).position(|window| window == old.as_bytes()).unwrap();
        bytes[start..start + old.len()].copy_from_slice(new.as_bytes());
        bytes
    }

    #[test]
    fn round_trips_a_model() {
        let file = tempfile::NamedTempFile::new().unwrap();
        Model::default().save(&file).unwrap();
        assert_eq!(Model::load(&file).unwrap().to_bytes(), Model::default().to_bytes());
        assert!(list_feature_names().iter().all_unique());
    }

    #[test]
    fn rejects_a_corrupt_file() {
        let mut bytes = Model::default().to_bytes();
        assert!(get_error(&bytes[..bytes.len() - 400]).starts_with("invalid model file"));
        assert!(get_error(b"").starts_with("invalid model file"));
        *bytes.last_mut().unwrap() ^= 1;
        assert!(get_error(&bytes).contains("CRC-32 is"));
    }

    #[test]
    fn rejects_a_stale_model_with_the_difference_and_the_command() {
        let error = get_error(b"namesakes model\n{\"format\":1}");
        assert!(error.contains("format is 1") && error.contains("namesakes train learned"));
        assert!(
            get_error(&replace_in_header(r#"format\":2"#, r#"format\":3"#)).contains("format is 3")
        );
        let renamed = replace_in_header("pair.words.cosine", "pair.words.secant");
        assert!(get_error(&renamed).contains("pair.words.secant, expected pair.words.cosine"));
        let other = CorpusStatistics::from_entries(std::iter::empty());
        let bytes = Model::from_corpus_statistics(other).to_bytes();
        assert!(get_error(&bytes).contains("other corpus statistics"));
    }
}
