//! SHA-256 digests of what training depends on.

use namesakes_core::Page;
use namesakes_corpus::{Case, hex_digest};
use rayon::prelude::*;
use serde::Serialize;
use sha2::{Digest, Sha256};

/// The digest of the postcard encoding of `value`.
pub fn digest_value(value: &impl Serialize) -> String {
    hex_digest(&postcard::to_allocvec(value).expect("the value is plain data"))
}

/// Covers everything in a page that a method can read.
pub fn digest_pages(pages: &[Page]) -> String {
    let describe_page = |page: &Page| {
        let Page { id: _, rank, url, title, snippet, text, links, fields } = page;
        let fields: Vec<_> = fields.iter().map(|(field, value)| (field.name, value)).collect();
        digest_value(&(rank, url, title, snippet, text, links, fields))
    };
    digest_value(&pages.iter().map(describe_page).collect::<Vec<_>>())
}

pub fn digest_texts(texts: &[&str]) -> String {
    let digests: Vec<[u8; 32]> = texts.par_iter().map(|text| Sha256::digest(text).into()).collect();
    hex_digest(digests.as_flattened())
}

pub fn digest_cases(cases: &[Case]) -> String {
    let digest_case = |case: &Case| {
        let Case { collection, key, people, fold, articles, seed_people, descriptions } = case;
        let descriptions: std::collections::BTreeMap<_, _> = descriptions.iter().collect();
        let seeds: Vec<_> =
            collection.seeds.iter().map(|it| (&it.label, digest_pages(&it.pages))).collect();
        let pages = digest_pages(&collection.pages);
        digest_value(&(
            &collection.name,
            pages,
            seeds,
            key.clusters(),
            people,
            fold,
            articles,
            seed_people,
            descriptions,
        ))
    };
    digest_value(&cases.par_iter().map(digest_case).collect::<Vec<_>>())
}
