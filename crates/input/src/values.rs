//! Splits a field's cell into its values.

use itertools::Itertools;
use namesakes_core::{FieldKind, Name};
use serde_json::Value;

use crate::cell::is_missing;
use crate::formats::html::without_markup;
use crate::formats::json::values::text_of;

/// Chinese, Japanese and Korean come from here on in Unicode.
const FIRST_EAST_ASIAN: char = '\u{3000}';

pub fn split(cell: &str, kind: FieldKind) -> Vec<String> {
    let cell = without_markup(cell);
    let list = list_items(&cell);
    let parts = list.as_deref().unwrap_or(&cell).split([';', '；', '|', '\n', '\r']).collect_vec();
    let is_listed = list.is_some() || parts.len() > 1;
    let values: Vec<String> = match kind {
        FieldKind::People if is_listed => {
            parts.iter().map(|part| part.trim().trim_start_matches("and ").into()).collect()
        }
        FieldKind::People => people(&cell),
        FieldKind::Identifier | FieldKind::Orcid => {
            parts.iter().flat_map(|part| part.split(',')).map_into().collect()
        }
        // In a column with gaps, data frames write 2003 as 2003.0.
        FieldKind::Time => {
            parts.iter().map(|part| part.strip_suffix(".0").unwrap_or(part).into()).collect()
        }
        FieldKind::Place | FieldKind::Outlet => parts.into_iter().map_into().collect(),
    };
    let is_value = |value: &String| {
        value.contains(char::is_alphanumeric) && !is_missing(value) && value != "others"
    };
    let tidy = |value: &String| {
        let value = value.trim_end().trim_end_matches("et al.").trim_end_matches("et al");
        value.trim_end_matches([' ', ',']).split_whitespace().join(" ")
    };
    values.iter().map(tidy).filter(is_value).collect()
}

/// The items of a JSON list, or of a list as Python prints it, one a line.
fn list_items(cell: &str) -> Option<String> {
    let inside = cell.strip_circumfix('[', ']')?;
    if let Ok(list) = serde_json::from_str::<Value>(cell) {
        return text_of(&list);
    }
    let mut items = Vec::new();
    let mut rest = inside.trim_start();
    while let Some(first) = rest.chars().next() {
        let quote = Some(first).filter(|first| ['\'', '"'].contains(first))?;
        let (item, after) = rest[1..].split_once(quote)?;
        items.push(item);
        rest = after.trim_start_matches([',', ' ', '\n']);
    }
    Some(items.join("\n"))
}

/// A list such as `Pell, Odo and Varnhagen, Ilse` or `O. Pell, I. Varnhagen & K. Marlowe`.
fn people(cell: &str) -> Vec<String> {
    let cell = cell.replace(['{', '}'], "").replace(" & ", " and ").replace(" AND ", " and ");
    let runs = cell.split(" and ").map(comma_parts).collect_vec();
    let is_inverted = |parts: &Vec<String>| match &parts[..] {
        [surname, given] => {
            surname.starts_with(char::is_lowercase) && given.starts_with(char::is_uppercase)
                || !is_whole_name(surname)
                || !is_whole_name(given)
        }
        _ => false,
    };
    // One `Surname, Given` shows what the other commas of the list mean.
    let has_inverted = runs.iter().any(is_inverted);
    let mut people = Vec::new();
    for parts in runs {
        let are_mostly_whole =
            parts.iter().filter(|part| is_whole_name(part)).count() * 2 > parts.len();
        if are_mostly_whole && !(has_inverted && parts.len() == 2) {
            people.extend(parts);
        } else if parts.len().is_multiple_of(2) {
            people.extend(parts.chunks(2).map(|pair| pair.join(", ")));
        } else {
            people.push(parts.join(", "));
        }
    }
    people
}

/// Initials and suffixes stay with the surname before them: `Pell, O., Jr.` is one part.
fn comma_parts(run: &str) -> Vec<String> {
    let mut parts: Vec<String> = Vec::new();
    for part in run.split([',', '，', '、']).map(str::trim) {
        let letters = part.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        let is_initials = letters
            .clone()
            .all(|word| word.chars().count() <= 2 && word.chars().all(char::is_uppercase))
            && (letters.clone().count() == 1
                || letters.clone().all(|word| word.chars().count() == 1));
        let is_suffix =
            Name::SUFFIXES.contains(&part.trim_end_matches('.').to_lowercase().as_str());
        match parts.last_mut() {
            _ if part.is_empty() || part.starts_with("et al") => {}
            Some(last) if is_initials || is_suffix => *last += &format!(", {part}"),
            _ => parts.push(part.into()),
        }
    }
    parts
}

/// Two words, or one in a script that writes a whole name without a space.
fn is_whole_name(part: &str) -> bool {
    part.trim_end_matches('.').contains([' ', '.']) || part.contains(|c| c >= FIRST_EAST_ASIAN)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_list_authors_gives_one_value_each() {
        for (cell, expected) in [
            ("Ada Brill; Cy Dorn;", "Ada Brill|Cy Dorn"),
            (
                r#"["Brill, Ada", {"name": "Cy Dorn"}, {"given": "Eve", "family": "Fay"}]"#,
                "Brill, Ada|Cy Dorn|Fay, Eve",
            ),
            (r#"['Brill, Ada', "Cy O'Dorn"]"#, "Brill, Ada|Cy O'Dorn"),
            ("Brill, Ada and {De Dorn}, Cy Max and others", "Brill, Ada|De Dorn, Cy Max"),
            ("Ada Brill, Cy Dorn, Jr., and Eve Fay", "Ada Brill|Cy Dorn, Jr.|Eve Fay"),
            ("Brill, A. B., Dorn, C.-M., & Fay, E.", "Brill, A. B.|Dorn, C.-M.|Fay, E."),
            ("Brill AB, Dorn C, et al.", "Brill AB|Dorn C"),
            ("Brill, Ada, Dorn, Cy", "Brill, Ada|Dorn, Cy"),
            ("Brill, Ada Mae", "Brill, Ada Mae"),
            ("van Dorn, Cy Max", "van Dorn, Cy Max"),
            ("王芳、李强", "王芳|李强"),
            ("[]", ""),
            ("NA", ""),
        ] {
            assert_eq!(split(cell, FieldKind::People).join("|"), expected, "{cell}");
        }
    }

    #[test]
    fn other_fields_keep_their_commas_and_conjunctions() {
        let values = split("Arts and Crafts, Leeds; Texas A&amp;M", FieldKind::Place);
        assert_eq!(values, ["Arts and Crafts, Leeds", "Texas A&M"]);
        assert_eq!(split("2003.0", FieldKind::Time), ["2003"]);
    }
}
