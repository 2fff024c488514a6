use std::str::FromStr;

/// A way to score a clustering, from 0 to 1. Higher is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// Extended B-cubed precision.
    BcubedPrecision,
    /// Extended B-cubed recall.
    BcubedRecall,
    /// Their harmonic mean.
    BcubedF,
    /// The same with α = 0.2, which favours recall.
    BcubedF02,
    /// The share of pages that are about their cluster's main person.
    Purity,
    /// Purity with the key and the output swapped.
    InversePurity,
    /// Their harmonic mean.
    PurityF,
    /// The same with α = 0.2, which favours inverse purity.
    PurityF02,
    /// Purity, as Bollegala, Matsuo and Ishizuka call it.
    Accuracy,
    /// Of the pairs of pages that the output puts together, the share that the key does too.
    PairwisePrecision,
    /// Of the pairs of pages that the key puts together, the share that the output does too.
    PairwiseRecall,
    /// Their harmonic mean, which work on author names reports.
    PairwiseF,
}

impl Measure {
    /// Every measure.
    pub const ALL: [Self; 12] = [
        Self::BcubedPrecision,
        Self::BcubedRecall,
        Self::BcubedF,
        Self::BcubedF02,
        Self::Purity,
        Self::InversePurity,
        Self::PurityF,
        Self::PurityF02,
        Self::Accuracy,
        Self::PairwisePrecision,
        Self::PairwiseRecall,
        Self::PairwiseF,
    ];

    /// Whether it counts pairs. These measures come last in tables.
    pub fn is_pairwise(self) -> bool {
        matches!(self, Self::PairwisePrecision | Self::PairwiseRecall | Self::PairwiseF)
    }

    /// What tables and experiment files call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::BcubedPrecision => "bcubed_precision",
            Self::BcubedRecall => "bcubed_recall",
            Self::BcubedF => "bcubed_f",
            Self::BcubedF02 => "bcubed_f02",
            Self::Purity => "purity",
            Self::InversePurity => "inverse_purity",
            Self::PurityF => "purity_f",
            Self::PurityF02 => "purity_f02",
            Self::Accuracy => "accuracy",
            Self::PairwisePrecision => "pairwise_precision",
            Self::PairwiseRecall => "pairwise_recall",
            Self::PairwiseF => "pairwise_f",
        }
    }
}

impl FromStr for Measure {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::ALL.into_iter().find(|measure| measure.name() == name).ok_or_else(|| {
            let names = Self::ALL.map(Self::name).join(", ");
            format!("unknown measure `{name}`, expected one of {names}")
        })
    }
}
