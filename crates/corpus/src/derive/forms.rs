//! Steps that change the form of each page.

use itertools::Itertools;
use namesakes_core::text::{Word, word_hash, words};
use namesakes_core::{Field, Name, Page, Random, fold_word};
use serde::Deserialize;

use crate::Case;

// These three imitate WePS-2's snippets and tokens.
/// A snippet has so many words on each side of its mentions, in all.
const REACH: usize = 12;
const LONGEST_SNIPPET: usize = 300;
const SHORTEST_TOKEN: usize = 3;

/// What is left of a page.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Form {
    /// Title, address and a snippet, as on a page of search results.
    Snippets,
    /// A snippet as the text, and nothing else.
    Brief,
    /// The paragraphs that name the person, and nothing else.
    Paragraphs,
    /// The text alone.
    Prose,
    /// Search results with the text as lower-case words, without the name or numbers.
    Tokens,
    /// Each page whole, as a snippet or as prose, at random.
    Mixed,
    /// The title, the snippet and the text in lower case.
    Lowercase,
    /// A record without its abstract and its venue.
    Titles,
}

pub fn reshape_all(mut case: Case, form: Form, random: &mut Random) -> Case {
    let name = Name::parse(&case.collection.name);
    let pages = std::mem::take(&mut case.collection.pages);
    case.collection.pages =
        pages.into_iter().map(|page| reshape(page, form, &name, random)).collect();
    case
}

fn reshape(page: Page, form: Form, name: &Name, random: &mut Random) -> Page {
    match form {
        Form::Mixed => match random.below(3) {
            0 => page,
            1 => reshape(page, Form::Snippets, name, random),
            _ => reshape(page, Form::Prose, name, random),
        },
        Form::Lowercase => {
            let [title, snippet, text] = page.texts().map(str::to_lowercase);
            Page { title, snippet, text, ..page }
        }
        Form::Titles => {
            let fields = page.fields.into_iter().filter(|(field, _)| *field != Field::VENUE);
            Page { text: String::new(), fields: fields.collect(), ..page }
        }
        Form::Brief => Page { rank: page.rank, ..Page::new(&page.id, snippet(&page, name)) },
        Form::Paragraphs => {
            let surname = name.surname().map(word_hash);
            let names = |line: &&str| words(line).any(|word| Some(word.hash) == surname);
            Page {
                rank: page.rank,
                ..Page::new(page.id, page.text.lines().filter(names).join("\n"))
            }
        }
        Form::Prose => Page { rank: page.rank, ..Page::new(page.id, page.text) },
        Form::Tokens => {
            let is_kept = |word: &String| {
                word.len() >= SHORTEST_TOKEN
                    && word.chars().all(char::is_alphabetic)
                    && !name.words().contains(word)
            };
            let text = words(&page.text).map(|word| fold_word(word.text)).filter(is_kept).join(" ");
            Page { text, ..reshape(page, Form::Snippets, name, random) }
        }
        Form::Snippets => {
            Page { snippet: snippet(&page, name), text: String::new(), links: Vec::new(), ..page }
        }
    }
}

/// The page's own snippet if it shows the name, or else the words around one or two mentions.
fn snippet(page: &Page, name: &Name) -> String {
    let [given, surname] = [name.given(), name.surname()].map(|part| part.map(word_hash));
    let is_surname = |word: &Word| Some(word.hash) == surname;
    if words(&page.snippet).any(|word| is_surname(&word)) && page.snippet.len() < LONGEST_SNIPPET {
        return page.snippet.clone();
    }
    let words = words(&page.text).collect_vec();
    let is_full =
        |&at: &usize| words[at.saturating_sub(2)..at].iter().any(|word| Some(word.hash) == given);
    let mut mentions = words.iter().positions(is_surname).sorted_by_key(|at| !is_full(at));
    let first = mentions.next().unwrap_or(0);
    let centres = [first].into_iter().chain(mentions.find(|&at| at > first + REACH)).collect_vec();
    let reach = REACH / centres.len();
    let fragment = |&centre: &usize| {
        let window = words.get(centre.saturating_sub(reach)..words.len().min(centre + reach))?;
        Some(page.text[window.first()?.start..window.last()?.end()].replace('\n', ". "))
    };
    centres.iter().filter_map(fragment).join(" ... ")
}
