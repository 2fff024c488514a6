//! The harness as functions that return columns, for the Python package.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::{Itertools, chain};
use namesakes_core::Measure;
use namesakes_corpus::{Catalogue, Store, write_pages};
use namesakes_input::{Scored, unguard_cell};
use namesakes_pipeline::CancellationToken;
use serde_json::Value;
use statrs::statistics::Statistics;

use crate::experiment::{Experiment, RunOptions, Session, directory};
use crate::result_table::Schema;
use crate::tables::NOTHING;
use crate::tables::statistics::{PairedComparison, Test, holm};

/// Each column's name and cells. A cell is null, a number or a string.
pub type Columns = Vec<(String, Vec<Value>)>;

/// A catalogued corpus: its pages, once each, and its gold labels as `name`, `id` and `person`.
pub fn load_corpus(id: &str) -> Result<(Columns, Columns)> {
    let cases = Store::open()?.load(Catalogue::embedded().corpus(id)?)?;
    let mut pages = Vec::new();
    write_pages(&cases, &mut pages)?;
    let mut gold = Vec::new();
    for case in cases.iter() {
        let memberships = case.key.memberships(case.collection.pages.len());
        for (page, people) in case.collection.pages.iter().zip(memberships) {
            let create_row = |person: usize| {
                [&case.collection.name, &page.id, &case.people[person]]
                    .map(|text| Value::from(text.as_str()))
            };
            gold.extend(people.into_iter().map(create_row));
        }
    }
    Ok((
        read_columns(&pages, |_, name| name == "rank")?,
        transpose_rows(["name", "id", "person"], gold),
    ))
}

/// What [`run_experiment`] returns.
pub struct ExperimentOutput {
    /// The experiment's own tables, and then its result tables, by name.
    pub tables: Vec<(String, Columns)>,
    /// Failed runs, missing rows, failed gates and data that is not installed.
    pub warnings: Vec<String>,
}

/// Runs one standard experiment or TOML file. It writes files only if `out` is given.
pub fn run_experiment(
    name: &str,
    out: Option<&Path>,
    allowed_directories: Vec<PathBuf>,
    cancellation: &CancellationToken,
) -> Result<ExperimentOutput> {
    ensure!(name != "all", "expected one experiment, got \"all\"");
    let experiment = &Experiment::find_all(&[name.into()])?[0];
    let mut session = Session::open(allowed_directories)?;
    let dry_run = session.dry_run(experiment)?;
    match out {
        Some(out) => directory::check_writable(out, experiment, &dry_run, &session.store)?,
        None => drop(dry_run.build_report(experiment)?),
    }
    let measured = session.run_with(
        experiment,
        &RunOptions { cancellation: cancellation.clone(), ..RunOptions::default() },
    )?;
    let report = match out {
        Some(out) => directory::save_results(out, experiment, &measured)?,
        None => measured.build_report(experiment)?,
    };
    session.snippets.report_missing()?;

    let mut tables = Vec::new();
    for (name, table) in report.tables {
        tables.push((
            name,
            read_columns(table.to_csv()?.as_bytes(), |index, _| index >= table.keys)?,
        ));
    }
    for (name, table) in &measured.tables {
        let Schema { settings, counts, numbers } = &table.schema;
        let may_be_numeric =
            |_, name: &str| chain!(settings, counts, numbers).any(|column| column == name);
        tables.push((name.clone(), read_columns(table.csv.as_bytes(), may_be_numeric)?));
    }
    let gate_failures = experiment.layout.check_gates(&measured.read_frames(experiment)?)?;
    let missing = measured.provenance.not_installed.join(", ");
    let missing =
        (!missing.is_empty()).then(|| format!("not installed, and so in no table: {missing}"));
    let warnings = chain!(measured.failures, measured.warnings, gate_failures, missing).collect();
    Ok(ExperimentOutput { tables, warnings })
}

/// Compares each of `systems`, which are scored on the same names, with the one called `against`.
/// `measure` and `test` are spelled as in an experiment file.
pub fn compare_systems(
    systems: &[(String, Scored)],
    against: &str,
    measure: &str,
    test: &str,
    random_seed: u64,
) -> Result<Columns> {
    let measure: Measure = measure.parse().map_err(anyhow::Error::msg)?;
    let test = Test::new(serde_json::from_value(test.into()).context("test")?, Some(random_seed));
    let list_scores =
        |scored: &Scored| scored.names.iter().map(|name| name.scores.get(measure)).collect_vec();
    let (_, reference) = systems.iter().find(|(label, _)| label == against).with_context(|| {
        let labels = systems.iter().map(|(label, _)| label).join(", ");
        format!("there is no system {against:?}; the choices are {labels}")
    })?;
    let compare = |(label, scored): &(String, Scored)| {
        let pairs = list_scores(scored).into_iter().zip(list_scores(reference));
        let differences = pairs.map(|(score, reference)| score - reference).collect_vec();
        (label != against).then(|| PairedComparison::new(&differences, test))
    };
    let comparisons = systems.iter().map(compare).collect_vec();
    let p_values = comparisons.iter().flatten().filter_map(|comparison| comparison.p).collect_vec();
    let mut corrected = holm(&p_values).into_iter();
    let create_row =
        |((label, scored), comparison): (&(String, Scored), Option<PairedComparison>)| {
            let missing: usize = scored.names.iter().map(|name| name.scores.missing).sum();
            let mut row: Vec<Value> = vec![
                label.as_str().into(),
                scored.names.len().into(),
                missing.into(),
                list_scores(scored).mean().into(),
            ];
            if let Some(PairedComparison { difference, interval, wins, ties, losses, p }) =
                comparison
            {
                row.extend(
                    [
                        Some(difference),
                        interval.map(|[low, _]| low),
                        interval.map(|[_, high]| high),
                    ]
                    .map(Value::from),
                );
                row.extend([wins, ties, losses].map(Value::from));
                row.extend([p, p.and_then(|_| corrected.next())].map(Value::from));
            }
            row
        };
    let header = [
        "system",
        "names",
        "missing",
        "mean",
        "difference",
        "low",
        "high",
        "wins",
        "ties",
        "losses",
        "p",
        "p_holm",
    ];
    Ok(transpose_rows(header, systems.iter().zip(comparisons).map(create_row)))
}

/// A short row ends in nulls.
fn transpose_rows<const N: usize>(
    header: [&str; N],
    rows: impl IntoIterator<Item: IntoIterator<Item = Value>>,
) -> Columns {
    let mut columns = header.map(|name| (name.to_owned(), Vec::new()));
    for row in rows {
        let cells = row.into_iter().pad_using(N, |_| Value::Null);
        columns.iter_mut().zip(cells).for_each(|((_, column), cell)| column.push(cell));
    }
    columns.into()
}

/// A column is numeric if `may_be_numeric` accepts its index and name, and all its cells parse.
fn read_columns(csv: &[u8], may_be_numeric: impl Fn(usize, &str) -> bool) -> Result<Columns> {
    let mut reader = csv::Reader::from_reader(csv);
    let header = reader.headers()?.clone();
    let rows: Vec<_> = reader.records().try_collect()?;
    let read_column = |(index, name): (usize, &str)| {
        let cells = rows.iter().map(|row| unguard_cell(&row[index])).collect_vec();
        let numbers = may_be_numeric(index, name)
            .then(|| parse_cells::<i64>(&cells).or_else(|| parse_cells::<f64>(&cells)));
        (
            unguard_cell(name).into(),
            numbers.flatten().unwrap_or_else(|| cells.into_iter().map_into().collect()),
        )
    };
    Ok(header.iter().enumerate().map(read_column).collect())
}

fn parse_cells<T: std::str::FromStr + Into<Value>>(cells: &[&str]) -> Option<Vec<Value>> {
    let parse_cell = |cell: &&str| match *cell {
        "" | NOTHING => Some(Value::Null),
        _ => cell.parse::<T>().ok().map(Into::into),
    };
    cells.iter().map(parse_cell).collect()
}
