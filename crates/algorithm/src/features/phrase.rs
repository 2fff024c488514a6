//! A term that can be shown as a keyword.

use namesakes_core::{Field, Page};

use super::terms::Term;
use super::text::slice;

/// As much of one page's term as is needed to choose and show it.
pub struct Phrase {
    pub number: u32,
    /// How well it would describe the person.
    pub score: f32,
    start: u32,
    length: u8,
    field: Option<u8>,
}

impl Phrase {
    /// A rare proper noun or phrase near the name scores highest. The weights were tuned for the
    /// precision of the first keyword on WePS-1 training. `idf_ceiling` spares proper nouns.
    pub fn new(term: &Term, idf_ceiling: u8) -> Self {
        let &Term { number, start, length, field, proximity, .. } = term;
        let [paragraph, sentence] =
            [proximity.paragraph, proximity.sentence].map(|byte| f32::from(byte) / 255.0);
        let (ceiling, bonus) = if term.is_proper() { (u8::MAX, 1.15) } else { (idf_ceiling, 1.0) };
        let idf = f32::from(term.idf.min(ceiling).min(90)) / 90.0;
        let form = [1.0, 1.2, 1.3, 1.3][usize::from(term.words.clamp(1, 4)) - 1] * bonus;
        let repeats = f32::from(term.count.min(4)) * 0.1;
        let score = idf.sqrt() * form * (0.3 + paragraph + 0.3 * sentence + repeats);
        Self { number, score, start, length, field }
    }

    pub fn get_text<'a>(&self, page: &'a Page) -> &'a str {
        slice(page, self.start as usize..self.start as usize + usize::from(self.length))
    }

    /// The field whose value has the phrase.
    pub fn find_field(&self, page: &Page) -> Option<Field> {
        let text_length = page.texts().iter().map(|text| text.len()).sum();
        let mut offset = (self.start as usize).checked_sub(text_length)?;
        for (field, value) in &page.fields {
            let Some(rest) = offset.checked_sub(value.len()) else { return Some(*field) };
            offset = rest;
        }
        None
    }

    /// The word that precedes a field's value in a keyword.
    pub fn get_preposition(&self) -> Option<&'static str> {
        self.field.map(|field| Field::ALL[usize::from(field)].preposition)
    }
}
