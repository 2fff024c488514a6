//! Keeps user text inert in terminals, XML and HTML.

use std::borrow::Cow;

use itertools::Itertools;

/// Replaces control codes, line breaks, bidirectional overrides and XML non-characters with spaces.
pub fn printable(text: &str) -> String {
    let is_unsafe = |c: char| {
        c.is_control()
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    text.replace(is_unsafe, " ")
}

/// Replaces control codes with spaces, except for tabs and for LF and CRLF line breaks.
pub fn replace_control_codes(text: &str) -> Cow<'_, str> {
    // In UTF-8, the codes from U+0080 to U+009F start with the byte C2.
    let may_be_control = |byte: u8| (byte < b' ') | (byte == 0x7f) | (byte == 0xc2);
    if !text.bytes().fold(false, |found, byte| found | may_be_control(byte)) {
        return text.into();
    }
    let is_unsafe = |c: char| c.is_control() && c != '\t' && c != '\n';
    text.split("\r\n").map(|line| line.replace(is_unsafe, " ")).join("\r\n").into()
}

/// Escapes the control codes that serde_json leaves in strings: DEL and the C1 range.
pub fn escape_json_control_codes(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for c in json.chars() {
        match c {
            '\u{7f}'..='\u{9f}' => escaped.push_str(&format!("\\u{:04x}", u32::from(c))),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// Escapes text for XML and HTML content, and for quoted attributes.
pub fn markup(text: &str) -> String {
    quick_xml::escape::escape(printable(text)).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn removes_control_codes_and_escapes_markup() {
        assert_eq!(printable("a\u{1b}[2J\u{9b}b\nc"), "a [2J b c");
        assert_eq!(replace_control_codes("\u{1b}a\rb\r\nc\n\t\u{9b}"), " a b\r\nc\n\t ");
        assert_eq!(markup("<a b=\"c\">&\0"), "&lt;a b=&quot;c&quot;&gt;&amp; ");
    }
}
