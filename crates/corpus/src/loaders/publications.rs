//! Papers whose authors share a name, as records with fields.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use namesakes_core::{Collection, Field, Page};
use namesakes_input::html;
use rayon::prelude::*;

use super::files::read_files;
use super::markup::{element, elements};
use crate::Case;

/// ArnetMiner's layout, which Qian's set shares: an XML file for each name, often not well-formed.
pub fn arnetminer(root: &Path) -> Result<Vec<Case>> {
    read_files(root, ".xml", |content| {
        let name = text(content, "FullName");
        let (mut pages, mut labels) = (Vec::new(), Vec::new());
        for (position, paper) in elements(content, "publication").enumerate() {
            let mut page = Page {
                id: (position + 1).to_string(),
                title: text(paper, "title"),
                snippet: text(paper, "keyword").split_terminator(';').join(", "),
                text: text(paper, "abstract"),
                ..Page::default()
            };
            add(&mut page, Field::COAUTHORS, text(paper, "authors").split(','));
            add(&mut page, Field::AFFILIATION, [text(paper, "organization")]);
            add(&mut page, Field::VENUE, [text(paper, "jconf")]);
            add(&mut page, Field::YEAR, [text(paper, "year")].into_iter().filter(|it| it != "0"));
            pages.push(page);
            labels.push((position, element(paper, "label").trim()));
        }
        ensure!(!name.is_empty(), "it has no <FullName>");
        // A few of Qian's files list no paper.
        let case = (!pages.is_empty()).then(|| Case::new(Collection::new(name, pages), &labels));
        Ok(Vec::from_iter(case))
    })
}

/// A table of first authors, and a folder with PubMed's XML for each paper. A name is a surname
/// and the first initial.
pub fn pubmed(key: &Path, records: &Path) -> Result<Vec<Case>> {
    let key = std::fs::read_to_string(key)?;
    let mut names: BTreeMap<String, Vec<(&str, &str)>> = BTreeMap::new();
    for line in key.lines().skip(1).filter(|line| !line.trim().is_empty()) {
        let Some((person, id, surname, initials)) = line.split('\t').collect_tuple() else {
            bail!("expected four cells in a line of gold labels: {line:?}");
        };
        let initial = initials.chars().next().context("a first author has no initials")?;
        names.entry(format!("{initial} {surname}")).or_default().push((id, person));
    }
    let case = |(name, mut papers): (String, Vec<(&str, &str)>)| {
        // The key lists each person's papers together, which must not show in the pages' order.
        papers.sort_unstable();
        let pages = papers.iter().map(|(id, _)| pubmed_record(records, id)).try_collect()?;
        let labels = papers.iter().map(|(_, person)| person).enumerate().collect_vec();
        Ok(Case::new(Collection::new(name, pages), &labels))
    };
    names.into_par_iter().map(case).collect()
}

fn pubmed_record(records: &Path, id: &str) -> Result<Page> {
    let path = records.join(format!("{id}.xml"));
    let content = std::fs::read_to_string(&path)
        .with_context(|| format!("cannot read {}", path.display()))?;
    let article = element(&content, "Article");
    let mut page = Page {
        id: id.into(),
        title: text(article, "ArticleTitle"),
        text: elements(article, "AbstractText").map(html::inline_text).join("\n"),
        ..Page::default()
    };
    let full_name = |author| format!("{} {}", text(author, "ForeName"), text(author, "LastName"));
    add(&mut page, Field::COAUTHORS, elements(article, "Author").map(full_name));
    add(&mut page, Field::AFFILIATION, [text(element(article, "Author"), "Affiliation")]);
    add(&mut page, Field::VENUE, [text(element(article, "Journal"), "Title")]);
    // The date is a <Year> or a span such as "1998 Dec-1999 Jan".
    let date = text(article, "PubDate");
    add(&mut page, Field::YEAR, date.get(..4));
    Ok(page)
}

/// Some files escape their entities twice.
fn text(markup: &str, tag: &str) -> String {
    html::inline_text(&element(markup, tag).replace("&amp;", "&"))
}

/// A `;` parts values, as it does in a table's cell.
fn add(page: &mut Page, field: Field, values: impl IntoIterator<Item = impl AsRef<str>>) {
    for value in values {
        let parts = value.as_ref().split(';').map(str::trim);
        let known = parts.filter(|part| !part.is_empty() && *part != "null");
        page.fields.extend(known.map(|part| (field, part.to_owned())));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::loaders::testing::folder_of;

    fn fields(page: &Page) -> String {
        page.fields.iter().map(|(field, value)| format!("{}={value}", field.name)).join("|")
    }

    #[test]
    fn faulty_xml_and_null_affiliations_are_read() {
        let name = "<person><FullName>Jo M&amp;uuml;ller</FullName><publication>
            <title>R & D</title><year>1999</year><authors>Jo Müller,Al Li</authors>
            <jconf>KDD</jconf><label>4</label><organization>null</organization></publication>";
        let folder = folder_of(&[("a.xml", name), ("b.xml", "<FullName>No Papers</FullName>")]);
        let case = arnetminer(folder.path()).unwrap().into_iter().exactly_one().unwrap();
        let page = &case.collection.pages[0];
        assert_eq!(
            [&case.collection.name, &page.title, &case.people[0]],
            ["Jo Müller", "R & D", "4"]
        );
        assert_eq!(fields(page), "coauthors=Jo Müller|coauthors=Al Li|venue=KDD|year=1999");
    }

    #[test]
    fn a_pubmed_record_has_the_first_authors_affiliation_only() {
        let record = |first: &str| {
            format!(
                "<Year>2019</Year><Article><Journal><PubDate><MedlineDate>1998 Dec-1999 Jan\
                </MedlineDate></PubDate><Title>Gut</Title></Journal><ArticleTitle>On <i>E</i>\
                </ArticleTitle><AuthorList><Author><LastName>Ng</LastName><ForeName>Jo A</ForeName>\
                {first}</Author><Author><LastName>Li</LastName><ForeName>B</ForeName>\
                <Affiliation>Other</Affiliation></Author></AuthorList></Article>"
            )
        };
        let folder = folder_of(&[
            ("key.txt", "IDX\tPmid\tLast\tInitials\n1\t12\tNg\tJA\n2\t11\tNg\tJ\n".into()),
            ("11.xml", record("")),
            ("12.xml", record("<Affiliation>Own</Affiliation>")),
        ]);
        let case = pubmed(&folder.path().join("key.txt"), folder.path()).unwrap().remove(0);
        let pages = &case.collection.pages;
        assert_eq!([&case.collection.name, &pages[0].title], ["J Ng", "On E"]);
        assert_eq!(case.people, ["2", "1"]);
        assert_eq!(fields(&pages[0]), "coauthors=Jo A Ng|coauthors=B Li|venue=Gut|year=1998");
        assert!(fields(&pages[1]).contains("|affiliation=Own|"));
    }
}
