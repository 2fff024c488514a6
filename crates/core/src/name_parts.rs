//! Takes a written name apart: what is a title, a degree or initials, and which end is the surname.

use crate::letters::{Role, fold_word, has_case, is_optional, role};

/// Words that follow a name to tell relatives apart.
pub const SUFFIXES: [&str; 5] = ["jr", "sr", "ii", "iii", "iv"];

#[rustfmt::skip]
const TITLES: [&str; 47] = [
    "dr", "mr", "mrs", "ms", "mx", "miss", "prof", "professor", "doctor", "sir", "dame", "rev",
    "reverend", "fr", "rabbi", "hon", "judge", "senator", "sen", "rep", "gov", "president", "gen",
    "col", "capt", "lt", "sgt", "herr", "frau", "med", "dipl", "dipling", "dring", "ing", "mag",
    "mme", "mlle", "dra", "sra", "srta", "dott", "проф", "профессор", "доктор", "др", "डॉ", "श्री",
];

#[rustfmt::skip]
const DEGREES: [&str; 24] = [
    "phd", "dphil", "edd", "psyd", "pharmd", "md", "mbbs", "dds", "dvm", "rn", "mph", "mba", "msc",
    "bsc", "ms", "jd", "llb", "llm", "esq", "cpa", "cfa", "frs", "obe", "mbe",
];

/// Degrees that are names too. As degrees they follow a full name and a comma, and are not in title case.
const DEGREES_AFTER_COMMA: [&str; 6] = ["ma", "ba", "bs", "do", "pe", "kc"];

/// Words that start a surname.
const PARTICLES: [&str; 14] =
    ["van", "von", "de", "der", "den", "del", "della", "di", "da", "dos", "la", "ter", "bin", "al"];

/// Names that look like two initials when they are written in capitals.
#[rustfmt::skip]
const SHORT_NAMES: [&str; 28] = [
    "al", "an", "bo", "do", "du", "ed", "fu", "gu", "he", "ho", "hu", "jo", "ko", "le", "li", "lo",
    "lu", "ma", "na", "ng", "oh", "qi", "su", "vu", "wu", "xu", "ye", "yu",
];

/// Where a name was written, which decides what `Lu HO` means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Capitals may mark the surname.
    Typed,
    /// Capitals after a surname that is not in capitals are initials.
    Citation,
}

/// A name's parts as they are written, without titles and degrees.
pub struct NameParts<'a> {
    /// Given names and then the surname, as spaces part them. `NM` is taken apart.
    pub parts: Vec<&'a str>,
    /// How many of them are given names.
    pub given: usize,
    pub suffix: Option<&'a str>,
}

impl<'a> NameParts<'a> {
    pub fn new(text: &'a str, style: Style) -> Self {
        let (first, rest) = text.split_once([',', '，']).unwrap_or((text, ""));
        let (mut first, mut rest) = (split_parts(first), split_parts(rest));
        let suffix = take_suffix(&mut rest, first.len()).or(take_suffix(&mut first, rest.len()));
        drop_degrees(&mut first, &mut rest, text);
        drop_titles(&mut rest, first.len());
        drop_titles(&mut first, rest.len());

        let is_mixed_case = text.contains(char::is_lowercase);
        let is_initials = |part: &str| {
            let is_run = if style == Style::Citation && is_mixed_case {
                part.chars().all(char::is_uppercase) && part.chars().count() <= 3
            } else {
                is_capital_initials(part) && !is_in(&SHORT_NAMES, part)
            };
            is_run || is_dotted(part)
        };
        let trailing = first.iter().rev().take_while(|part| is_initials(part)).count();
        let (given, surname) = if !rest.is_empty() {
            (&rest[..], &first[..])
        } else if (1..first.len()).contains(&trailing) && !is_dotted(first[0]) {
            let (surname, initials) = first.split_at(first.len() - trailing);
            (initials, surname)
        } else if first.len() == 3 && is_patronymic(first[2]) && !is_patronymic(first[1]) {
            (&first[1..], &first[..1])
        } else {
            let particle = first.iter().skip(1).position(|part| is_in(&PARTICLES, part));
            first.split_at(particle.map_or(first.len().saturating_sub(1), |at| at + 1))
        };

        let mut parts = Vec::with_capacity(given.len() + surname.len() + 1);
        for &part in given {
            // Further on, capitals may be a number, as in Leo II Doukas.
            if is_dotted(part) || (parts.is_empty() && is_initials(part)) {
                parts.extend(part.matches(char::is_alphabetic));
            } else {
                parts.push(part);
            }
        }
        let given = parts.len();
        parts.extend(surname);
        Self { parts, given, suffix }
    }
}

/// The words of a part: hyphens, apostrophes and full stops part them.
pub fn words_of(part: &str) -> impl DoubleEndedIterator<Item = &str> {
    part.split(|c| role(c) == Role::Other).filter(|word| has_letter(word))
}

pub fn is_particle(word: &str) -> bool {
    is_in(&PARTICLES, word)
}

pub fn is_title(word: &str) -> bool {
    is_in(&TITLES, word)
}

/// Whether a word is like Петрович or Петровна, in any grammatical case.
pub fn is_patronymic(word: &str) -> bool {
    !word.is_ascii() && {
        let folded = fold_word(word);
        ["ович", "евич", "ьич", "овн", "евн", "івн"].iter().any(|ending| folded.contains(ending))
    }
}

pub fn is_suffix_or_degree(word: &str) -> bool {
    is_in(&SUFFIXES, word) || is_in(&DEGREES, word)
}

/// Whether a word is like `NM` or `JRR`. Three capitals with a vowel, as in `KIM`, are a name.
pub fn is_capital_initials(word: &str) -> bool {
    word.chars().all(char::is_uppercase)
        && match word.chars().count() {
            2 => true,
            3 => word.is_ascii() && !word.contains(['A', 'E', 'I', 'O', 'U', 'Y']),
            _ => false,
        }
}

/// Whether a part is like `N`, `N.M.` or `J.-P.`.
fn is_dotted(part: &str) -> bool {
    words_of(part).all(|word| word.starts_with(has_case) && word.chars().nth(1).is_none())
}

fn split_parts(text: &str) -> Vec<&str> {
    let parts = text.split(|c: char| c.is_whitespace() || matches!(c, '_' | ',' | '+'));
    parts.filter(|part| has_letter(part)).collect()
}

fn has_letter(text: &str) -> bool {
    let is_letter = |c| matches!(role(c), Role::Letter | Role::Unspaced) && !is_optional(c);
    text.starts_with(|c: char| c.is_ascii_alphabetic()) || text.contains(is_letter)
}

/// Whether `list` has the part, in any case and with any punctuation.
fn is_in(list: &[&str], part: &str) -> bool {
    let letters = || part.chars().filter(|&c| c != '.' && c != '-');
    if part.is_ascii() {
        let first = part.as_bytes()[0].to_ascii_lowercase();
        let mut alike = list.iter().filter(|entry| entry.as_bytes()[0] == first);
        alike.any(|entry| letters().map(|c| c.to_ascii_lowercase()).eq(entry.chars()))
    } else {
        list.iter().any(|entry| letters().flat_map(char::to_lowercase).eq(entry.chars()))
    }
}

/// `others` counts the parts on the other side of the comma. In `Smith JR` and `Smith, J.R.`,
/// which have no other given name, the letters are initials.
fn take_suffix<'a>(parts: &mut Vec<&'a str>, others: usize) -> Option<&'a str> {
    let at = parts.iter().rposition(|part| is_in(&SUFFIXES, part) && !is_dotted(part))?;
    let is_initials = is_capital_initials(parts[at]) && parts.len() + others <= 2;
    let is_last = parts[at + 1..].iter().all(|part| is_in(&DEGREES, part));
    (is_last && !is_initials && parts.len() + others > 1).then(|| parts.remove(at))
}

/// Leaves two names at least, as `Smith MD` and `van Dyke, M.A.` end in initials.
fn drop_degrees(first: &mut Vec<&str>, rest: &mut Vec<&str>, text: &str) {
    let names = |parts: &[&str]| parts.iter().filter(|part| !is_in(&PARTICLES, part)).count();
    let follows_comma = |part: &str| {
        text.split([',', '，']).skip(1).any(|segment| split_parts(segment).first() == Some(&part))
    };
    while let Some(last) = rest.last().or(first.last()) {
        let is_title_case =
            last.starts_with(char::is_uppercase) && last.contains(char::is_lowercase);
        let is_ambiguous = is_in(&DEGREES_AFTER_COMMA, last);
        let is_degree =
            is_in(&DEGREES, last) || (is_ambiguous && !is_title_case && follows_comma(last));
        let may_be_given_name = is_ambiguous || is_dotted(last) || is_capital_initials(last);
        if !is_degree || names(first) + rest.len() <= 1 + usize::from(may_be_given_name) {
            break;
        }
        rest.pop().or_else(|| first.pop());
    }
}

/// Leaves two names at least, as `Gen Sato` and `DR Smith` have no title. `Dr. Velde` has.
fn drop_titles(parts: &mut Vec<&str>, others: usize) {
    while parts.len() > 1 && is_title(parts[0]) && !is_dotted(parts[0]) {
        let is_certain =
            matches!(parts[0].trim_end_matches('.'), "Dr" | "Mr" | "Mrs" | "Ms" | "Prof");
        if !is_certain && parts.len() + others <= 2 {
            break;
        }
        parts.remove(0);
    }
}
