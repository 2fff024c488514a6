//! Part-of-speech and entity taggers: averaged perceptrons over hashed features, helped by word
//! classes that are learned from plain text.

mod features;
mod lexicon;
mod perceptron;
mod sentences;

use std::borrow::Cow;
use std::ops::Range;

use features::{Token, entity_features, speech_features};
use lexicon::Lexicon;
use perceptron::{Example, Perceptron};
pub(crate) use sentences::sentences;

use crate::error::{Error, Result};

const PARTS_OF_SPEECH: [&str; 17] = [
    "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON", "PROPN",
    "PUNCT", "SCONJ", "SYM", "VERB", "X",
];
const ENTITY_TAGS: [&str; 7] = ["O", "B-PER", "I-PER", "B-ORG", "I-ORG", "B-LOC", "I-LOC"];

type SpeechModel<'a> = Perceptron<'a, { PARTS_OF_SPEECH.len() }>;
type EntityModel<'a> = Perceptron<'a, { ENTITY_TAGS.len() }>;

/// `(word, tag)` for each word of a sentence.
type Tagged = Vec<(String, String)>;

/// Tags parts of speech, and people, organisations and places.
pub struct Taggers(Cow<'static, [u8]>);

/// The tags of one sentence.
pub(crate) struct Tags {
    pub parts_of_speech: Vec<&'static str>,
    pub entities: Vec<(Range<usize>, &'static str)>,
}

impl Taggers {
    /// The model that is built into the program.
    // Inlining would put the bytes in the program twice.
    #[inline(never)]
    pub fn embedded() -> Self {
        Self(Cow::Borrowed(include_bytes!("../../../../models/taggers.bin")))
    }

    /// Learns word classes from plain `texts`, then both taggers. The same data gives the same
    /// bytes.
    pub fn train(texts: &[&str], treebank: &[Tagged], entities: &[Tagged]) -> Result<Self> {
        let lexicon = Lexicon::build(texts);
        let speech = examples(treebank, &PARTS_OF_SPEECH, Lexicon::new(&lexicon), speech_features)?;
        let entities = examples(entities, &ENTITY_TAGS, Lexicon::new(&lexicon), entity_features)?;
        let (speech, entities) =
            rayon::join(|| SpeechModel::train(&speech), || EntityModel::train(&entities));
        Ok(Self([lexicon, speech, entities].concat().into()))
    }

    /// The model as it is stored.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// The share of words that get the right part of speech.
    pub fn accuracy(&self, treebank: &[Tagged]) -> f64 {
        let found =
            treebank.iter().flat_map(|sentence| self.tag(&words_of(sentence)).parts_of_speech);
        let right =
            found.zip(treebank.iter().flatten()).filter(|(found, (_, tag))| found == tag).count();
        right as f64 / treebank.iter().flatten().count() as f64
    }

    /// F1 over entities, which must match in both extent and kind.
    pub fn entity_f1(&self, sentences: &[Tagged]) -> f64 {
        let (mut right, mut all) = (0, 0);
        for sentence in sentences {
            let expected = spans(sentence.iter().map(|(_, tag)| tag.as_str()));
            let found = self.tag(&words_of(sentence)).entities;
            right += found.iter().filter(|entity| expected.contains(entity)).count();
            all += found.len() + expected.len();
        }
        2.0 * right as f64 / all as f64
    }

    pub(crate) fn tag(&self, sentence: &[&str]) -> Tags {
        let (lexicon, models) = self.0.split_at(Lexicon::BYTES);
        let (speech, entities) = models.split_at(SpeechModel::BYTES);
        let tokens = Token::all(sentence, Lexicon::new(lexicon));
        let speech = SpeechModel::new(speech)
            .tag(tokens.len(), |at, keys| speech_features(&tokens, at, keys));
        let entities = EntityModel::new(entities)
            .tag(tokens.len(), |at, keys| entity_features(&tokens, at, keys));
        Tags {
            parts_of_speech: speech.into_iter().map(|label| PARTS_OF_SPEECH[label]).collect(),
            entities: spans(entities.into_iter().map(|label| ENTITY_TAGS[label])),
        }
    }
}

/// The sentences as a perceptron learns from them. A label is a position in `tags`.
fn examples(
    sentences: &[Tagged],
    tags: &[&str],
    lexicon: Lexicon,
    features: fn(&[Token], usize, &mut Vec<u64>),
) -> Result<Vec<Example>> {
    let mut examples = Vec::new();
    for sentence in sentences {
        let tokens = Token::all(&words_of(sentence), lexicon);
        let (mut keys, mut labels) = (vec![Vec::new(); tokens.len()], Vec::new());
        for (at, (_, tag)) in sentence.iter().enumerate() {
            features(&tokens, at, &mut keys[at]);
            let label = tags.iter().position(|known| known == tag);
            labels.push(label.ok_or_else(|| Error::UnknownTag(tag.clone()))?);
        }
        examples.push((keys, labels));
    }
    Ok(examples)
}

fn words_of(sentence: &Tagged) -> Vec<&str> {
    sentence.iter().map(|(word, _)| word.as_str()).collect()
}

fn spans<'a>(tags: impl Iterator<Item = &'a str>) -> Vec<(Range<usize>, &'a str)> {
    let mut spans: Vec<(Range<usize>, &str)> = Vec::new();
    for (at, tag) in tags.enumerate() {
        match (tag.split_once('-'), spans.last_mut()) {
            (Some(("I", kind)), Some((span, last))) if span.end == at && *last == kind => {
                span.end += 1
            }
            (Some((_, kind)), _) => spans.push((at..at + 1, kind)),
            (None, _) => {}
        }
    }
    spans
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_embedded_model_tags_a_plain_sentence() {
        let sentence = "Yesterday the famous driver Jim Clark left Microsoft for Scotland ."
            .split(' ')
            .collect::<Vec<_>>();
        let tags = Taggers::embedded().tag(&sentence);
        assert_eq!(tags.parts_of_speech[1..7], ["DET", "ADJ", "NOUN", "PROPN", "PROPN", "VERB"]);
        assert_eq!(tags.entities, [(4..6, "PER"), (7..8, "ORG"), (9..10, "LOC")]);
        assert!(Taggers::embedded().bytes().len() < 5_000_000);
    }

    #[test]
    fn neighbouring_entities_stay_apart() {
        let tags = ["B-PER", "I-PER", "B-PER", "O", "I-LOC", "I-ORG"];
        assert_eq!(
            spans(tags.into_iter()),
            [(0..2, "PER"), (2..3, "PER"), (4..5, "LOC"), (5..6, "ORG")]
        );
    }
}
