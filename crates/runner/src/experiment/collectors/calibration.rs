//! Confidence against the fraction of pages that are clustered correctly.

use namesakes_algorithm::Person;
use namesakes_core::Clustering;
use namesakes_corpus::Case;

use crate::record::Record;

/// The number of equal-width bins in [0, 1].
const BIN_COUNT: usize = 10;

/// The predictions whose probability is in one tenth of [0, 1].
pub struct Bin {
    pub index: usize,
    pub count: usize,
    pub mean_probability: f64,
    pub accuracy: f64,
}

/// A record for each non-empty bin.
pub fn collect_records(case: &Case, people: &[Person], clustering: &Clustering) -> Vec<Record> {
    let mut confidences = vec![None; case.collection.pages.len()];
    for member in people.iter().flat_map(|person| &person.members) {
        confidences[member.page.index()] = member.confidence;
    }
    let outcomes = clustering.well_placed(&case.key).into_iter();
    let predictions =
        outcomes.filter_map(|(page, is_correct)| Some((confidences[page]?, is_correct)));
    let create_record = |bin: Bin| Record::Calibration {
        bin: bin.index,
        weight: bin.count,
        confidence: bin.mean_probability,
        well_placed: bin.accuracy,
    };
    bin_predictions(predictions.collect()).map(create_record).collect()
}

/// The non-empty bins of `(probability, is_correct)` pairs, in ascending order.
pub fn bin_predictions(predictions: Vec<(f64, bool)>) -> impl Iterator<Item = Bin> {
    let mut bins = [const { Vec::new() }; BIN_COUNT];
    for prediction in predictions {
        bins[((prediction.0 * BIN_COUNT as f64) as usize).min(BIN_COUNT - 1)].push(prediction);
    }
    let summarise_bin = |(index, bin): (usize, Vec<(f64, bool)>)| Bin {
        index,
        count: bin.len(),
        mean_probability: bin.iter().map(|it| it.0).sum::<f64>() / bin.len() as f64,
        accuracy: bin.iter().filter(|it| it.1).count() as f64 / bin.len() as f64,
    };
    bins.into_iter().enumerate().filter(|(_, bin)| !bin.is_empty()).map(summarise_bin)
}
