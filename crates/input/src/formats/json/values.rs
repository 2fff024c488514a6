//! JSON values as the text of cells.

use itertools::Itertools;
use serde_json::{Map, Value};

pub type Object = Map<String, Value>;

/// The keys under which an object, such as an author or a journal, says what it is called.
const NAME_KEYS: [&str; 8] =
    ["name", "display_name", "displayName", "full_name", "fullName", "literal", "main", "rendered"];

/// A list gives its items one a line, and an object its name. `None` for an object without one.
pub fn text_of(value: &Value) -> Option<String> {
    match value {
        Value::Null => Some(String::new()),
        Value::Bool(truth) => Some(truth.to_string()),
        Value::String(text) => Some(text.trim().into()),
        Value::Number(number) => Some(number.to_string().trim_end_matches(".0").into()),
        Value::Array(items) => Some(items.iter().filter_map(text_of).join("\n")),
        Value::Object(object) => name_of(object),
    }
}

fn name_of(object: &Object) -> Option<String> {
    let text = |key: &str| object.get(key)?.as_str();
    if let Some(name) = NAME_KEYS.into_iter().find_map(text) {
        return Some(name.into());
    }
    match (text("family"), text("given")) {
        (Some(family), Some(given)) => Some(format!("{family}, {given}")),
        (Some(family), None) => Some(family.into()),
        (None, _) => text_of(object.get("author")?),
    }
}
