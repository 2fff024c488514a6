//! Helpers for well-formed XML.

use itertools::Itertools;
use roxmltree::Node;

/// The child elements of `parent` that are named `tag`.
pub fn find_children<'a, 'i>(
    parent: Node<'a, 'i>,
    tag: &str,
) -> impl Iterator<Item = Node<'a, 'i>> {
    parent.children().filter(move |node| node.has_tag_name(tag))
}

/// Replaces each run of whitespace with one space, and trims the ends.
pub fn collapse_whitespace(text: &str) -> String {
    text.split_whitespace().join(" ")
}

/// The text below `element`, on one line. An empty element such as `<par/>` separates words.
pub fn extract_text(element: Node) -> String {
    let leaves = element.descendants().filter(|node| !node.has_children());
    let parts = leaves.map(|node| if node.is_text() { node.text().unwrap_or("") } else { " " });
    collapse_whitespace(&parts.collect::<String>())
}

/// [`extract_text`] of the first child named `tag`, or an empty string.
pub fn extract_child_text(parent: Node, tag: &str) -> String {
    find_children(parent, tag).next().map(extract_text).unwrap_or_default()
}
