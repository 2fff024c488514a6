//! Parses a file's top-level items one at a time, as a tree of all of them takes many times its size.

use std::fmt;

use serde::Deserializer as _;
use serde::de::{SeqAccess, Visitor};
use serde_json::{Deserializer, Value};

use crate::error::{At, Error, Result};

/// Calls `on_item` for each top-level value, or for each of its items if it is an array.
pub fn for_each_item(json: &str, mut on_item: impl FnMut(&Value) -> Result<()>) -> Result<()> {
    let mut deserializer = Deserializer::from_str(json);
    let mut result = Ok(());
    if json.trim_start().starts_with('[') {
        let parsed = deserializer.deserialize_seq(ItemVisitor(|item: &Value| {
            result = on_item(item);
            result.is_ok()
        }));
        result.and(describe_error(parsed))?;
    }
    for value in deserializer.into_iter() {
        match describe_error(value)? {
            Value::Array(items) => items.iter().try_for_each(&mut on_item)?,
            value => on_item(&value)?,
        }
    }
    Ok(())
}

fn describe_error<T>(result: serde_json::Result<T>) -> Result<T> {
    result.map_err(Error::malformed).at(|| "the JSON is not valid")
}

/// Passes each item of an array to the function, until that returns `false`.
struct ItemVisitor<F>(F);

impl<'de, F: FnMut(&Value) -> bool> Visitor<'de> for ItemVisitor<F> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an array")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        while items.next_element()?.is_some_and(|item| (self.0)(&item)) {}
        Ok(())
    }
}
