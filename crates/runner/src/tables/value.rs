//! One of a table's `values`: what a cell says about its rows.

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use namesakes_core::Measure;

use super::frame::{F_OF_MEANS, Frame};
use super::table::{NOTHING, format_mean_count};

/// A column's name, or a template such as `{accuracy} ({detected})`. It may start with a heading
/// and ` = `.
pub struct Value<'a> {
    pub heading: &'a str,
    /// Each field, with the text before it.
    fields: Vec<(&'a str, &'a str)>,
    end: &'a str,
}

impl<'a> Value<'a> {
    pub fn parse(value: &'a str) -> Result<Self> {
        let (heading, mut rest) = value.split_once(" = ").unwrap_or((value, value));
        if !rest.contains('{') {
            return Ok(Self { heading, fields: vec![("", rest)], end: "" });
        }
        let mut fields = Vec::new();
        while let Some((before, opened)) = rest.split_once('{') {
            let closed = opened.split_once('}');
            let (field, after) =
                closed.with_context(|| format!("a brace in {value:?} is never closed"))?;
            fields.push((before, field));
            rest = after;
        }
        Ok(Self { heading, fields, end: rest })
    }

    /// The first field, if it is a score, of which more is better.
    pub fn score(&self) -> Option<&str> {
        let others = [F_OF_MEANS, "two_way_accuracy", "precision", "recall", "f1"];
        let is_score = |field: &&str| field.parse::<Measure>().is_ok() || others.contains(field);
        Some(self.fields[0].1).filter(is_score)
    }

    pub fn cell(&self, rows: &Frame, decimals: usize) -> Result<String> {
        if let Some(problem) = rows.problem() {
            return Ok(problem);
        }
        let mut text = String::new();
        for (before, name) in &self.fields {
            text += before;
            text += &field(rows, name, decimals)?;
        }
        Ok(text + self.end + &self.score().map(|_| rows.describe_caveats()).unwrap_or_default())
    }
}

/// `names`, or a column's mean, `sum:` or distinct values (`all:`).
fn field(rows: &Frame, name: &str, decimals: usize) -> Result<String> {
    let listed = |column| anyhow::Ok(rows.texts(column)?.into_iter().unique().join(", "));
    let text = match name.split_once(':') {
        None if name == "names" => rows.names().len().to_string(),
        None => match rows.mean(name)? {
            Some(mean) if rows.is_count(name) => format_mean_count(mean),
            Some(mean) => format!("{mean:.decimals$}"),
            None => listed(name)?,
        },
        Some(("all", column)) => listed(column)?,
        Some(("sum", column)) if rows.is_count(column) => rows.sum(column)?.to_string(),
        Some(("sum", column)) => format!("{:.decimals$}", rows.sum(column)?),
        Some((other, _)) => bail!("unknown summary `{other}`, expected `all` or `sum`"),
    };
    Ok(if text.is_empty() { NOTHING.into() } else { text })
}
