//! The names that a paper prints in place of ids.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

static DEFAULTS: LazyLock<BTreeMap<String, String>> = LazyLock::new(|| {
    toml::from_str(include_str!("display_names.toml")).expect("a table of strings")
});

/// An experiment's `[display]` table, which overrides the defaults.
#[derive(Default, Deserialize)]
pub struct DisplayNames(BTreeMap<String, String>);

impl DisplayNames {
    /// The display name of a corpus, method or column, or else `id` itself. A remark in
    /// parentheses, as in "tfidf (oracle)", is kept.
    pub fn get(&self, id: &str) -> String {
        let look_up = |id: &str| self.0.get(id).or(DEFAULTS.get(id));
        let with_remark = || {
            let (id, remark) = id.rsplit_once(" (")?;
            Some(format!("{} ({remark}", look_up(id)?))
        };
        look_up(id).cloned().or_else(with_remark).unwrap_or(id.into())
    }
}
