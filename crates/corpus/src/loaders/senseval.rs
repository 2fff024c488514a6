//! Senseval-2 XML, the format of Pedersen and Kulkarni's data.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use namesakes_core::{Collection, Name, Page};
use namesakes_input::{document, folder, read_text, xml};

use crate::Case;

/// A case for each `<lexelt>`, named by its file if that is a published name, else by its item.
pub fn load(root: &Path, published: &[(String, usize, usize)]) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for (_, path) in folder::list_files(root)? {
        if ["xml", "sval2"].contains(&document::extension(&path).as_str()) {
            let stem = Name::parse(&folder::file_name(&path.with_extension("")));
            let name =
                published.iter().map(|entry| &entry.0).find(|name| Name::parse(name) == stem);
            let read = lexelts(&read_text(&path)?, name.map(String::as_str));
            cases.extend(read.with_context(|| path.display().to_string())?);
        }
    }
    ensure!(!cases.is_empty(), "{} holds no .xml or .sval2 file with a <lexelt>", root.display());
    Ok(cases)
}

/// A context is raw text with tags strewn in it, such as `<s>`, `<head>` and a bare `<@>`, and is
/// seldom valid XML. This takes them out.
fn without_tags_in_contexts(file: &str) -> String {
    let mut pieces = file.split('<');
    let mut clean = pieces.next().unwrap_or_default().to_owned();
    let mut is_in_context = false;
    for piece in pieces {
        let tag = piece.split_once('>').filter(|(tag, _)| !tag.starts_with(char::is_whitespace));
        let name = tag
            .and_then(|(tag, _)| tag.split_whitespace().next())
            .unwrap_or_default()
            .to_lowercase();
        is_in_context &= name != "/context";
        match tag {
            _ if !is_in_context || piece.starts_with("![CDATA[") => clean.extend(["<", piece]),
            // A head may stand inside a word, as before `'s`.
            Some((_, text)) if name.trim_start_matches('/') == "head" => clean += text,
            Some((_, text)) => clean.extend([" ", text]),
            None => clean.extend(["&lt;", piece]),
        }
        is_in_context |= name == "context";
    }
    clean
}

fn lexelts(file: &str, name: Option<&str>) -> Result<Vec<Case>> {
    let elements = xml::parse(&without_tags_in_contexts(file))?;
    let mut cases = Vec::new();
    for lexelt in
        elements.chunk_by(|_, next| next.tag != "lexelt").filter(|run| run[0].tag == "lexelt")
    {
        let mut pages: Vec<Page> = Vec::new();
        let mut labels = Vec::new();
        for element in lexelt {
            match (element.tag.as_str(), pages.len().checked_sub(1)) {
                ("instance", _) => pages.push(Page::new(element.require("id")?, "")),
                ("answer", Some(page)) => labels.push((page, element.require("senseid")?)),
                ("context", Some(page)) => {
                    pages[page].text = element.text.split_whitespace().join(" ")
                }
                _ => {}
            }
        }
        if let Some(empty) = pages.iter().find(|page| page.text.is_empty()) {
            bail!("the instance {:?} has no text in a <context>", empty.id);
        }
        let name = name.map_or_else(|| lexelt[0].require("item"), Ok)?;
        cases.push(Case::new(Collection::new(name, pages), &labels));
    }
    Ok(cases)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn heads_stay_in_place_and_stray_ampersands_are_text() {
        let cases = lexelts(
            "<corpus><lexelt item='X_Y'><instance id='1'><answer senseid='a'/><answer senseid='b'/>\
             <context>\nAT&T &amp; <head>X_Y</head> met&nbsp;\n</context></instance></lexelt></corpus>", None
        ).unwrap();
        assert_eq!(cases[0].collection.pages, [Page::new("1", "AT&T & X_Y met&nbsp;")]);
        assert_eq!(
            (cases[0].collection.name.as_str(), cases[0].people.join("")),
            ("X_Y", "ab".into())
        );
    }

    #[test]
    fn text_inside_any_tag_is_kept_and_an_empty_instance_is_refused() {
        let load = |context: &str| {
            lexelts(
                &format!(
                    "<lexelt item='X'><instance id='1'><context>{context}</context></instance></lexelt>"
                ),
                None,
            )
        };
        let cases = load("<s><head>X</head>'s cat.</s><s>1 < 2 <@> end</s>").unwrap();
        assert_eq!(cases[0].collection.pages[0].text, "X's cat. 1 < 2 end");
        assert!(load("<s></s>").err().unwrap().to_string().contains("\"1\" has no text"));
    }
}
