//! ORCIDs, the identifiers of researchers.

use itertools::Itertools;

/// Finds an ORCID with a valid check digit at the end of `text`, which may be a URL.
pub fn parse_orcid(text: &str) -> Option<String> {
    let characters = text.rsplit(['/', ':']).find(|part| !part.is_empty())?.chars();
    let characters = characters.filter(char::is_ascii_alphanumeric);
    let characters: [char; 16] = characters.map(|c| c.to_ascii_uppercase()).collect_array()?;
    // ISO 7064 MOD 11-2.
    let sum = characters[..15].iter().try_fold(0, |sum, c| Some((sum + c.to_digit(10)?) * 2))?;
    let check_digit = char::from_digit((12 - sum % 11) % 11, 10).unwrap_or('X');
    (characters[15] == check_digit).then(|| characters.chunks(4).map(String::from_iter).join("-"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parses_only_valid_orcids() {
        for text in ["https://orcid.org/0000-0002-1694-233X", "ORCID: 000000021694233x"] {
            assert_eq!(parse_orcid(text).as_deref(), Some("0000-0002-1694-233X"), "{text}");
        }
        for text in ["0000-0002-1694-2331", "0000-0000-0000-0000", "None", ""] {
            assert_eq!(parse_orcid(text), None, "{text}");
        }
    }
}
