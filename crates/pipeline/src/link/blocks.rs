//! Blocking: the profiles of one name, with the documents that mention one of them.

use std::collections::BTreeMap;
use std::ops::Range;

use itertools::Itertools;
use namesakes_algorithm::{Collection, Documents, Method, Page, Resources, Seed};
use namesakes_core::text::{word_hash, words};
use namesakes_core::{Name, PageIndex};
use namesakes_input::Profile;
use rustc_hash::FxHashMap;

use super::excerpt::extract_excerpt;
use super::mentions::Mention;
use super::table::Candidate;
use crate::error::{Error, Result};

/// The model reads 600 words of a page's opening, and 100 on each side of a mention. These sizes
/// cover that in scripts of two bytes a letter.
const OPENING_BYTES: usize = 8 << 10;
const PASSAGE_SIDE_BYTES: usize = 1400;
/// Bounds the text that a block copies from a book. Hand-set.
const MAX_PASSAGES: usize = 20;

/// The people's names and aliases, and their blocks.
pub struct Blocking<'a> {
    /// Each distinct spelling.
    pub names: Vec<&'a str>,
    /// For each of `names`, the `(block, seed)` of each person who has it.
    bearers: Vec<Vec<(usize, usize)>>,
    blocks: Vec<Block<'a>>,
}

/// The people who share a name, apart from middle initials and suffixes.
#[derive(Default)]
pub struct Block<'a> {
    name: String,
    /// The indices of the names that are the people's own, and not aliases.
    spellings: Vec<usize>,
    /// Each profile with its index in the people table.
    people: Vec<(usize, &'a Profile)>,
    /// For each document's index, its mentions, each with the index in `people` that it fits.
    mentions: BTreeMap<usize, Vec<(usize, Mention)>>,
}

impl<'a> Blocking<'a> {
    pub fn new(profiles: &'a [Profile]) -> Self {
        let mut blocking = Self { names: Vec::new(), bearers: Vec::new(), blocks: Vec::new() };
        let (mut block_indices, mut name_indices) = (FxHashMap::default(), FxHashMap::default());
        for (person, profile) in profiles.iter().enumerate() {
            let name = shorten_name(&profile.name);
            let block = *block_indices.entry(Name::parse(&name)).or_insert_with(|| {
                blocking.blocks.push(Block { name, ..Block::default() });
                blocking.blocks.len() - 1
            });
            let Block { people, spellings, .. } = &mut blocking.blocks[block];
            for name in std::iter::once(&profile.name).chain(&profile.aliases).unique() {
                let index = *name_indices.entry(name).or_insert_with(|| {
                    blocking.names.push(name);
                    blocking.bearers.push(Vec::new());
                    blocking.names.len() - 1
                });
                blocking.bearers[index].push((block, people.len()));
            }
            spellings.push(name_indices[&profile.name]);
            people.push((person, profile));
        }
        blocking
    }

    /// The blocks that have a mention. `mentions` has a list for each document.
    pub fn into_blocks(mut self, mentions: Vec<Vec<Mention>>) -> Vec<Block<'a>> {
        for (document, mentions) in mentions.into_iter().enumerate() {
            for mention in mentions {
                for &(block, seed) in &self.bearers[mention.name] {
                    let entry = self.blocks[block].mentions.entry(document);
                    entry.or_default().push((seed, mention.clone()));
                }
            }
        }
        self.blocks.retain(|block| !block.mentions.is_empty());
        self.blocks
    }
}

impl Block<'_> {
    pub fn count_documents(&self) -> usize {
        self.mentions.len()
    }

    /// A candidate for each person and each of `pages` that mentions them.
    pub fn score(&self, pages: &[Page], resources: &Resources) -> Result<Vec<Candidate>> {
        let documents = Documents::new(self.build_collection(pages));
        let mut links = (Method::default().analyse(&documents, resources))
            .and_then(|analysis| analysis.links())
            .map_err(|error| Error::Block(self.name.clone(), error))?;

        let mut candidates = Vec::new();
        for (page, (&document, mentions)) in self.mentions.iter().enumerate() {
            let page = PageIndex::from(page);
            // The odds undo the competition in the block, which labels and other blocks can change.
            let total: f64 = links.iter().map(|links| links[page].probability).sum();
            for (seed, mentions) in mentions.iter().cloned().into_group_map() {
                let link = std::mem::take(&mut links[seed][page]);
                candidates.push(Candidate {
                    person: self.people[seed].0,
                    document,
                    odds: link.probability / (1.0 - total).max(f64::EPSILON),
                    link,
                    excerpt: extract_excerpt(&pages[document], &mentions),
                    mentions,
                    answer: None,
                });
            }
        }
        Ok(candidates)
    }

    fn build_collection(&self, pages: &[Page]) -> Collection {
        let build_seed = |(_, profile): &(usize, &Profile)| {
            let mut page = Page { fields: profile.fields.clone(), ..Page::new("", &profile.text) };
            // A middle initial or a suffix is evidence, and only a seed with text competes.
            if page.is_empty() || Name::parse(&profile.name) != Name::parse(&self.name) {
                page.title.clone_from(&profile.name);
            }
            Seed { label: profile.id.clone(), pages: vec![page] }
        };
        let build_page =
            |(&document, mentions): (&usize, &Vec<_>)| self.build_page(&pages[document], mentions);
        Collection {
            name: self.name.clone(),
            pages: self.mentions.iter().map(build_page).collect(),
            seeds: self.people.iter().map(build_seed).collect(),
        }
    }

    /// The part of `page` that the model reads, with the block's name in place of each alias.
    fn build_page(&self, page: &Page, mentions: &[(usize, Mention)]) -> Page {
        let mentions = mentions.iter().map(|(_, mention)| mention);
        let (names, aliases): (Vec<_>, Vec<_>) =
            mentions.partition(|mention| self.spellings.contains(&mention.name));
        let list_spans = |mentions: &[&Mention], part| {
            let spans = mentions.iter().filter(|it| it.part == part).map(|it| it.span.clone());
            merge_spans(spans)
        };
        let [title, snippet, text] = std::array::from_fn(|part| {
            let text = page.texts()[part];
            let (names, mut aliases) = (list_spans(&names, part), list_spans(&aliases, part));
            let passages =
                select_passages(text, merge_spans(names.iter().chain(&aliases).cloned()));
            aliases.retain(|alias| {
                let next = names.get(names.partition_point(|name| name.end <= alias.start));
                next.is_none_or(|name| name.start >= alias.end)
            });
            let copy_passage = |passage: Range<usize>| {
                let mut copy = text[passage.clone()].to_owned();
                for alias in aliases
                    .iter()
                    .rev()
                    .filter(|it| passage.start <= it.start && it.end <= passage.end)
                {
                    copy.replace_range(
                        alias.start - passage.start..alias.end - passage.start,
                        &self.name,
                    );
                }
                copy
            };
            passages.into_iter().map(copy_passage).join("\n")
        });
        let (id, url) = (page.id.clone(), page.url.clone());
        let (links, fields) = (page.links.clone(), page.fields.clone());
        Page { id, rank: page.rank, url, title, snippet, text, links, fields }
    }
}

/// The opening of `text`, and the passages around the first of `mentions`.
fn select_passages(text: &str, mentions: Vec<Range<usize>>) -> Vec<Range<usize>> {
    let mentions = mentions.into_iter().filter(|it| it.end + PASSAGE_SIDE_BYTES > OPENING_BYTES);
    let passages = mentions.take(MAX_PASSAGES).map(|mention| {
        mention.start.saturating_sub(PASSAGE_SIDE_BYTES)..mention.end + PASSAGE_SIDE_BYTES
    });
    let align = |span: Range<usize>| {
        text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end)
    };
    merge_spans(std::iter::once(0..OPENING_BYTES).chain(passages).map(align))
}

/// The union of `spans`, as disjoint spans in ascending order.
fn merge_spans(spans: impl Iterator<Item = Range<usize>>) -> Vec<Range<usize>> {
    let merge = |left: Range<usize>, right: Range<usize>| match right.start < left.end {
        true => Ok(left.start..left.end.max(right.end)),
        false => Err((left, right)),
    };
    spans.sorted_by_key(|span| span.start).coalesce(merge).collect()
}

/// `name` without middle initials and suffixes, which tell the people of a block apart.
fn shorten_name(name: &str) -> String {
    let parsed = Name::parse(name);
    let parts = parsed.without_suffix();
    let is_middle_initial = |index: usize| {
        (1..parts.len() - 1).contains(&index) && words(&parts[index]).all(|word| word.is_initial())
    };
    let kept = (0..parts.len()).filter(|&index| !is_middle_initial(index)).collect_vec();
    // The O of O'Dowd is no initial.
    if kept.len() == parsed.words().len() || name.contains(['\'', '’']) {
        return name.into();
    }
    let find_spelling = |part| words(name).find(|word| word.hash == word_hash(part));
    let spell_part =
        |index: usize| find_spelling(&parts[index]).map_or(&*parts[index], |it| it.text);
    kept.into_iter().map(spell_part).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::mentions::find_mentions;
    use crate::link::name_index::NameIndex;

    #[test]
    fn drops_middle_initials_and_suffixes_from_a_block_name() {
        let names = ["Müller, Jörg H., Jr.", "Ann O'Dowd", "J. Clark", "Ada van Roe", "王 小 明"];
        assert_eq!(
            names.map(shorten_name),
            ["Jörg Müller", names[1], names[2], names[3], names[4]]
        );
    }

    #[test]
    fn copies_only_passages_of_a_long_document_and_replaces_aliases() {
        let aliases = vec!["Ida Brandt".into(), "Ida M. Roos".into()];
        let profiles = [Profile { name: "Ida Roos".into(), aliases, ..Profile::default() }];
        let filler = "é word ".repeat(20_000);
        let pages = [Page::new("", format!("{filler}Ida Brandt, or Ida M. Roos, won. {filler}"))];
        let blocking = Blocking::new(&profiles);
        let mentions = find_mentions(&pages[0], &NameIndex::new(&blocking.names));
        let text =
            blocking.into_blocks(vec![mentions])[0].build_collection(&pages).pages.remove(0).text;
        assert!(text.contains(" word Ida Roos, or Ida M. Roos, won. é"));
        assert!(text.len() < OPENING_BYTES + 3 * PASSAGE_SIDE_BYTES);
    }
}
