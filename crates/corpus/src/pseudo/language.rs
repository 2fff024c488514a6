//! How people are found and hidden in each language.

use namesakes_core::{Page, Random};
use namesakes_input::html;
use serde::Deserialize;

use super::alias::Alias;
use super::mask::{mask, mask_address};
use super::roster::{Person, Roster, Sex};
use super::vocabulary::VOCABULARY;
use super::{capitals, chinese, russian};
use crate::Article;

/// The language of a source's articles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Language {
    English,
    German,
    Spanish,
    Russian,
    Chinese,
}

impl Language {
    pub fn roster(self, articles: &[Article]) -> Roster {
        match self {
            Self::English => capitals::roster(articles, &VOCABULARY.english),
            Self::German => capitals::roster(articles, &VOCABULARY.german),
            Self::Spanish => capitals::roster(articles, &VOCABULARY.spanish),
            Self::Russian => russian::roster(articles),
            Self::Chinese => chinese::roster(articles),
        }
    }

    pub fn alias(self, number: usize, sex: Sex, random: &mut Random) -> Alias {
        match self {
            Self::English => Alias::new(&VOCABULARY.english, number, sex, random),
            Self::German => Alias::new(&VOCABULARY.german, number, sex, random),
            Self::Spanish => Alias::new(&VOCABULARY.spanish, number, sex, random),
            Self::Russian => Alias::new(&VOCABULARY.russian, number, sex, random),
            Self::Chinese => Alias::chinese(&VOCABULARY.chinese, number, sex, random),
        }
    }

    /// The alias in full, as a user would type it.
    pub fn write(self, alias: &Alias, sex: Sex) -> String {
        match self {
            Self::Russian => russian::write(alias, sex),
            Self::Chinese => format!("{}{}", alias.surname, alias.given),
            _ => format!("{} {}", alias.given, alias.surname),
        }
    }

    /// The article as a page about `alias`.
    pub fn page(self, article: &Article, person: &Person, alias: &Alias) -> Page {
        let hide = |text: &str| match self {
            Self::Russian => russian::mask(text, article, person, alias),
            Self::Chinese => chinese::mask(text, person, alias),
            _ => mask(text, &person.name, alias),
        };
        let hide_address = |address: &String| mask_address(address, &person.name, alias);
        let page = match &article.html {
            Some(saved) => html::parse_about(saved, &person.name),
            None => Page { title: article.title.clone(), ..Page::new("", &article.text) },
        };
        let [title, snippet, text] = page.texts().map(hide);
        let links = page.links.iter().map(hide_address).collect();
        Page { url: hide_address(&article.url), title, snippet, text, links, ..Page::default() }
    }
}
