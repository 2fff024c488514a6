//! A page's own URL, and those that it links to, as terms.
//!
//! They count as far from the name. Any nearer, and they join strangers in one newspaper.

use namesakes_core::Page;
use namesakes_core::text::{Address, word_hash, words};

use super::corpus_statistics::{COMMON, Entry, UNKNOWN};
use super::hashed::combine;
use super::reading::Reader;
use super::term_counter::TermCounter;
use super::terms::{Kind, Term};
use super::token::Token;

/// Links past these are mostly a site's own menus.
const MAX_LINKS: usize = 200;
/// The corpus statistics have no hosts, so each counts as a fairly rare word.
const HOST_IDF: u8 = 100;

pub fn add_urls(reader: &Reader, counter: &mut TermCounter) {
    // Error pages from one site are not about one person.
    if counter.terms.is_empty() {
        return;
    }
    let Page { url, links, .. } = reader.page;
    let own = Address::new(url);
    add_words(reader, &own, counter);
    if !url.is_empty() {
        counter.add(make_url_term(own.as_str(), UNKNOWN));
    }
    for link in links.iter().take(MAX_LINKS).filter(|link| !link.is_empty()) {
        let link = Address::new(link);
        counter.add(make_url_term(link.host(), HOST_IDF));
        if !link.path().is_empty() {
            counter.add(make_url_term(link.as_str(), UNKNOWN));
        }
    }
}

/// What most of the pages have in their URLs says where they were collected, not about whom.
pub fn is_site(term: &Term, frequency: usize, pages: usize) -> bool {
    term.in_url && frequency > 1 && 2 * frequency > pages
}

fn add_words(reader: &Reader, address: &Address, counter: &mut TermCounter) {
    let Reader { vocabulary, name, language, .. } = reader;
    for word in words(address.as_str()).filter(|word| !name.is_name_word(word.hash)) {
        // Words such as "index" and "html" are common in the URLs of any language.
        let entry = vocabulary.find_entry(&Token::new(&word), || word.text, *language);
        let idf = entry.idf.min(vocabulary.lexicon.corpus.look_up(word.hash).idf);
        if idf > COMMON {
            counter.add_word(make_occurrence(), &Entry { idf, ..entry });
        }
    }
}

fn make_url_term(address: &str, idf: u8) -> Term {
    // A host without a dot must not share its key with the word that is spelled the same.
    let key = combine(word_hash(address), 0);
    Term { key, kind: Kind::Phrase, idf, ..make_occurrence() }
}

fn make_occurrence() -> Term {
    Term { count: 1, in_url: true, ..Term::default() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::features::KindSet;
    use crate::features::Weighting;
    use crate::linkage::pair::Pair;
    use crate::testing::extract_block;

    /// The cosines of the words and of the phrases, among so many `others`.
    fn cosines(pair: [Page; 2], others: usize) -> [f32; 2] {
        let pages = [pair.to_vec(), vec![Page::default(); others]].concat();
        let cosines =
            extract_block(&pages).map_overlaps(&Pair::list_all(2), KindSet::ALL, |_, overlaps| {
                [Kind::Word, Kind::Phrase].map(|kind| overlaps[kind as usize].cosines)
            });
        cosines[0].map(|cosines| cosines[Weighting::Whole as usize])
    }

    fn page(url: &str, text: &str) -> Page {
        Page { url: url.into(), ..Page::new("", text) }
    }

    #[test]
    fn an_address_shares_words_with_a_text_and_is_shared_with_a_link() {
        let home = page("https://a.example/cello", "Jim Clark, tutor");
        assert!(cosines([home.clone(), page("", "Jim Clark, cello")], 2)[0] > 0.3);
        let fan = Page { links: vec![home.url.clone()], ..page("", "Jim Clark, idol") };
        assert!(cosines([home, fan], 2)[1] > 0.5);
    }

    #[test]
    fn pages_without_text_share_nothing_by_their_addresses() {
        assert_eq!(cosines(["a.example/1", "a.example/2"].map(|url| page(url, "")), 2), [0.0; 2]);
    }

    #[test]
    fn a_site_that_most_pages_are_on_is_no_evidence() {
        let pair = || [page("zendle.example/1", "tutor"), page("zendle.example/2", "idol")];
        assert!(cosines(pair(), 2)[0] > 0.3);
        assert_eq!(cosines(pair(), 1), [0.0; 2]);
    }
}
