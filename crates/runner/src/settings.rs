//! A method's settings in TOML, where any of them may be a list of values to try.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use itertools::{Itertools, chain};
use namesakes_algorithm::{Method, TermEntity};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::{Spanned, Table, Value};

const MAX_GRID_POINTS: usize = 100_000;
/// Steps are rounded to one part in so many, so that 0.1 and 0.2 make 0.3.
const PRECISION: f64 = 1e9;

/// A TOML file, kept so that errors can name the line.
pub struct Document {
    pub path: PathBuf,
    pub text: String,
}

/// A table that remembers where its keys stand.
pub type Keys = BTreeMap<Spanned<String>, Value>;

impl Document {
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self { path: path.into(), text: namesakes_input::read_text(path)? })
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&self.text).map_err(|error| {
            self.error_at(error.span().map_or(0, |span| span.start), error.message())
        })
    }

    pub fn error_at(&self, offset: usize, message: impl Display) -> Error {
        let line = 1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        anyhow!("{}, line {line}: {message}", self.path.display())
    }

    /// Takes one key out of `keys`.
    pub fn take<T: DeserializeOwned>(
        &self,
        keys: &mut Keys,
        key: &str,
    ) -> Result<Option<Spanned<T>>> {
        let Some((key, value)) = keys.remove_entry(key) else { return Ok(None) };
        let value = value.try_into().map_err(|error| {
            self.error_at(key.span().start, format!("{key}: {}", error.message()))
        })?;
        Ok(Some(Spanned::new(key.span(), value)))
    }

    /// A path in the file is relative to the file.
    pub fn resolve(&self, path: &Path) -> PathBuf {
        self.path.with_file_name("").join(path)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Steps {
    from: f64,
    to: f64,
    step: f64,
}

/// The method of this name, with its default settings.
pub fn method_named(name: &str) -> Result<Method> {
    method_with(name, Table::new())
        .map_err(|error| anyhow!("{}", error.message().replace("variant", "method")))
}

fn method_with(name: &str, mut settings: Table) -> Result<Method, toml::de::Error> {
    settings.insert("method".into(), name.into());
    settings.try_into()
}

/// The method at each point of the grid in `keys`, and that point's swept settings. `other_keys`
/// names the keys that the caller has taken, for the message about an unknown key.
pub fn read_methods(
    document: &Document,
    mut keys: Keys,
    default_method: &str,
    other_keys: &str,
) -> Result<(Vec<Method>, Vec<Table>)> {
    let name = document.take::<String>(&mut keys, "method")?;
    if let Some(name) = &name {
        method_named(name.get_ref())
            .map_err(|error| document.error_at(name.span().start, error))?;
    }
    let name = name.map_or(default_method.into(), Spanned::into_inner);

    let mut grid = Grid::default();
    for (key, values) in keys.into_iter().sorted_by_key(|(key, _)| key.span().start) {
        let locate =
            |error: &dyn Display| document.error_at(key.span().start, format!("{key}: {error}"));
        // Each value is parsed on its own, so that an error belongs to this key.
        for value in grid.add_axis(key.get_ref(), values).map_err(|error| locate(&error))? {
            if let Err(error) =
                method_with(&name, Table::from_iter([(key.to_string(), value.clone())]))
            {
                let message = error.message();
                let hint = if message.starts_with("unknown field") { other_keys } else { "" };
                return Err(locate(&format!("{message}{hint}")));
            }
        }
    }
    let points = grid.list_points().with_context(|| document.path.display().to_string())?;
    let mut methods = Vec::new();
    for point in &points {
        let mut method =
            method_with(&name, chain!(grid.get_fixed_settings(), point.clone()).collect())?;
        if let Method::TermEntity(TermEntity { recorded_snippets: Some(path), .. }) = &mut method {
            *path = document.resolve(path);
        }
        methods.push(method);
    }
    Ok((methods, points))
}

/// Settings, each with the values to try.
#[derive(Default)]
pub struct Grid(Vec<Axis>);

struct Axis {
    key: String,
    values: Vec<Value>,
    /// Whether the values were given as a list or as steps.
    is_swept: bool,
}

impl Grid {
    /// `values` is one value, a list, or `{ from, to, step }`. Returns them as a list.
    pub fn add_axis(&mut self, key: &str, values: Value) -> Result<&[Value]> {
        let is_swept = values.is_array() || values.is_table();
        Ok(&self.0.push_mut(Axis { key: key.into(), values: values_of(values)?, is_swept }).values)
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|axis| axis.key.as_str())
    }

    pub fn get_fixed_settings(&self) -> Table {
        let fixed = self.0.iter().filter(|axis| !axis.is_swept);
        fixed.map(|axis| (axis.key.clone(), axis.values[0].clone())).collect()
    }

    /// Every combination of the swept settings, with the threshold changing fastest.
    pub fn list_points(&self) -> Result<Vec<Table>> {
        let size = self.0.iter().map(|axis| axis.values.len()).fold(1, usize::saturating_mul);
        ensure!(
            size <= MAX_GRID_POINTS,
            "a grid has {size} points, and the limit is {MAX_GRID_POINTS}"
        );
        let swept = self.0.iter().filter(|axis| axis.is_swept);
        let swept = swept.sorted_by_key(|axis| axis.key == "threshold");
        let axes =
            swept.map(|axis| axis.values.iter().map(|value| (axis.key.clone(), value.clone())));
        Ok(axes.multi_cartesian_product().map(Table::from_iter).collect())
    }
}

/// A setting as a result table or a command line has it: a string is not quoted.
pub fn format_value(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), Into::into)
}

fn values_of(value: Value) -> Result<Vec<Value>> {
    let values = match value {
        Value::Array(values) => values,
        Value::Table(table) => {
            let Steps { from, to, step } =
                table.try_into().map_err(|error| anyhow!("{}", error.message()))?;
            let steps = ((to - from) / step + 1.0 / PRECISION).floor();
            ensure!(
                step > 0.0 && (0.0..MAX_GRID_POINTS as f64).contains(&steps),
                "from, to and step must give 1 to {MAX_GRID_POINTS} rising values"
            );
            let value = |at: usize| ((from + at as f64 * step) * PRECISION).round() / PRECISION;
            let is_whole = from.fract() == 0.0 && step.fract() == 0.0;
            (0..=steps as usize)
                .map(value)
                .map(|value| if is_whole { (value as i64).into() } else { value.into() })
                .collect()
        }
        value => vec![value],
    };
    ensure!(!values.is_empty(), "the list is empty");
    ensure!(values.iter().map(Value::to_string).all_unique(), "a value is listed twice");
    ensure!(
        values.iter().all(|value| value.as_float().is_none_or(f64::is_finite)),
        "expected a finite number"
    );
    Ok(values)
}

/// Reads the file of `cluster --config`, which may leave the method to `default_method`.
pub fn read_config(path: &Path, default_method: &str) -> Result<Method> {
    let document = Document::read(path)?;
    let (methods, _) = read_methods(&document, document.parse()?, default_method, "")?;
    let Ok(method) = methods.into_iter().exactly_one() else {
        bail!("{}: give each setting one value; only an experiment takes lists", path.display());
    };
    let is_in_range = (0.0..=1.0).contains(&method.threshold());
    ensure!(is_in_range, "{}: threshold must be in [0, 1]", path.display());
    Ok(method)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Vec<Method>> {
        let document = Document { path: "x.toml".into(), text: text.into() };
        Ok(read_methods(&document, document.parse()?, "term-entity", "")?.0)
    }

    #[test]
    fn the_threshold_changes_fastest_and_steps_are_exact() {
        let points =
            parse("threshold = { from = 0.1, to = 0.3, step = 0.1 }\nmin_hits = [1, 2]").unwrap();
        assert_eq!(points.iter().map(Method::threshold).collect_vec(), [0.1, 0.2, 0.3].repeat(2));
    }

    #[test]
    fn errors_name_the_file_the_line_and_the_choices() {
        for (text, choice) in [
            ("\nsimilarity = ['jaccard', 'dice']", "overlap"),
            ("\ntheta = 1", "threshold"),
            ("\nmethod = 'x'", "seeded"),
        ] {
            let message = parse(text).err().unwrap().to_string();
            assert!(message.starts_with("x.toml, line 2") && message.contains(choice), "{message}");
        }
    }
}
