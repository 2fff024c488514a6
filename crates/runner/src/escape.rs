//! Keeps users' text as text in each format that we write.

pub use namesakes_pipeline::escape::{markup, printable};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

/// A file's name as part of a link. With `:` encoded, a browser cannot take a file called
/// `javascript:x` for a script.
pub fn link_part(name: &[u8]) -> String {
    const ENCODED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');
    percent_encode(name, ENCODED).to_string()
}

pub fn markdown(text: &str) -> String {
    let chars: Vec<char> = printable(text).chars().collect();
    let mut escaped = String::new();
    for (at, &c) in chars.iter().enumerate() {
        // Inside a word, an underscore starts no emphasis.
        let is_inside_word = at > 0
            && chars[at - 1].is_alphanumeric()
            && chars.get(at + 1).is_some_and(|c| c.is_alphanumeric());
        if "\\`*[]<>|&~$".contains(c) || (c == '_' && !is_inside_word) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_stays_live() {
        assert_eq!(markdown("_a_b|[c](d)<e>"), r"\_a_b\|\[c\](d)\<e\>");
    }
}
