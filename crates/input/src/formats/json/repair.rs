//! Rewrites the tokens that other JSON writers emit and that serde_json rejects or rounds.

use std::ops::Range;

/// Longer integers may overflow 64 bits, and would be rounded to `f64`.
const MAX_EXACT_DIGITS: usize = 18;
const ESCAPE_BYTES: usize = r"\uD800".len();

/// Quotes long integers, and replaces `NaN` with `null` and an unpaired surrogate with U+FFFD.
pub fn repair_tokens(json: &str) -> String {
    let bytes = json.as_bytes();
    let (mut repaired, mut copied_end) = (String::new(), 0);
    let mut replace = |range: Range<usize>, replacement: &str| {
        repaired.extend([&json[copied_end..range.start], replacement]);
        copied_end = range.end;
    };
    let mut index = 0;
    while let Some(rest) = bytes.get(index..) {
        index += match rest {
            [b'"', ..] => {
                let on_unpaired = |start| replace(start..start + ESCAPE_BYTES, r"\uFFFD");
                scan_string(bytes, index + 1, on_unpaired) - index
            }
            [b'N', b'a', b'N', ..] => {
                replace(index..index + "NaN".len(), "null");
                "NaN".len()
            }
            [b'-' | b'0'..=b'9', ..] => {
                let length =
                    rest.iter().take_while(|byte| b"0123456789+-.eE".contains(byte)).count();
                if length > MAX_EXACT_DIGITS && rest[1..length].iter().all(u8::is_ascii_digit) {
                    replace(
                        index..index + length,
                        &format!("\"{}\"", &json[index..index + length]),
                    );
                }
                length
            }
            _ => 1,
        };
    }
    repaired + &json[copied_end..]
}

/// Returns the index after the closing quote of the string whose content starts at `index`.
fn scan_string(bytes: &[u8], mut index: usize, mut on_unpaired: impl FnMut(usize)) -> usize {
    let parse_escape = |start: usize| {
        let digits = bytes.get(start..start + ESCAPE_BYTES)?.strip_prefix(br"\u")?;
        u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
    };
    while let Some(offset) = bytes.get(index..).and_then(|rest| memchr::memchr2(b'"', b'\\', rest))
    {
        index += offset;
        if bytes[index] == b'"' {
            return index + 1;
        }
        let is_surrogate = matches!(bytes[index..], [_, b'u', b'd' | b'D', ..]);
        index += match is_surrogate.then(|| [index, index + ESCAPE_BYTES].map(parse_escape)) {
            Some([Some(0xd800..0xdc00), Some(0xdc00..0xe000)]) => 2 * ESCAPE_BYTES,
            Some([Some(0xd800..0xe000), _]) => {
                on_unpaired(index);
                ESCAPE_BYTES
            }
            _ => 2,
        };
    }
    bytes.len()
}
