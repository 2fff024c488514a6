//! Small XML files as a list of elements.

use std::path::Path;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::error::{At, Error, Result, bail};
use crate::text::read_text;

/// One element, with its attributes.
pub struct Element {
    /// In lower case, like the attributes' names.
    pub tag: String,
    attributes: Vec<(String, String)>,
    /// The position of the enclosing element.
    pub parent: Option<usize>,
    /// The text directly inside.
    pub text: String,
}

impl Element {
    /// An attribute's value.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(own, _)| own == name).map(|(_, value)| value.trim())
    }

    /// An attribute's value, or an error that names it.
    pub fn require(&self, name: &str) -> Result<&str> {
        self.get(name)
            .ok_or_else(|| Error::malformed(format!("a <{}> has no {name} attribute", self.tag)))
    }
}

/// The elements of a file, in document order.
pub fn read(path: &Path) -> Result<Vec<Element>> {
    parse(&read_text(path)?).at(|| format!("cannot read the XML in {}", path.display()))
}

/// The elements in document order.
pub fn parse(xml: &str) -> Result<Vec<Element>> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    // Senseval files hold raw text, stray ampersands and all.
    reader.config_mut().allow_dangling_amp = true;
    let mut elements = Vec::new();
    let mut open = None;
    loop {
        let is_done = step(&mut reader, &mut elements, &mut open).at(|| {
            let before = &xml.as_bytes()[..xml.len().min(reader.buffer_position() as usize)];
            format!("line {}", 1 + memchr::memchr_iter(b'\n', before).count())
        })?;
        if is_done {
            return Ok(elements);
        }
    }
}

fn step(
    reader: &mut Reader<&[u8]>,
    elements: &mut Vec<Element>,
    open: &mut Option<usize>,
) -> Result<bool> {
    let text = match (reader.read_event().map_err(Error::malformed)?, *open) {
        (Event::Start(start), parent) => {
            elements.push(element(&start, parent)?);
            *open = Some(elements.len() - 1);
            return Ok(false);
        }
        (Event::End(_), Some(closed)) => {
            *open = elements[closed].parent;
            return Ok(false);
        }
        (Event::Text(text), _) => text.xml10_content().into_owned(),
        (Event::CData(text), _) => text.xml10_content().into_owned(),
        (Event::GeneralRef(name), _) => {
            let reference = format!("&{};", name.xml10_content());
            unescape(&reference).map_or(reference.clone(), Into::into)
        }
        (Event::Eof, Some(unclosed)) => {
            bail!(Malformed, "<{}> is never closed", elements[unclosed].tag)
        }
        (Event::Eof, None) => return Ok(true),
        _ => return Ok(false),
    };
    if let Some(open) = *open {
        elements[open].text.push_str(&text);
    }
    Ok(false)
}

fn element(start: &BytesStart, parent: Option<usize>) -> Result<Element> {
    let mut attributes = Vec::new();
    for attribute in start.attributes() {
        let attribute = attribute.map_err(Error::malformed)?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0);
        let value = value.unwrap_or_else(|_| attribute.value.clone());
        attributes.push((attribute.key.0.to_lowercase(), value.into_owned()));
    }
    let tag = start.local_name().into_inner().to_lowercase();
    Ok(Element { tag, attributes, parent, text: String::new() })
}
