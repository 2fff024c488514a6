//! Scores an output against a key, both as users' files give them.

use std::borrow::Cow;
use std::path::Path;

use itertools::Itertools;
use namesakes_core::{Parameter, Scores};
use rustc_hash::FxHashMap;

use crate::answers::{Answer, Answers, PagePreview, Row};
use crate::column::Column;
use crate::error::{Error, Result, ensure};
use crate::given::Given;
use crate::notice::examples;
use crate::warning::Warning;

/// An output, scored name by name.
pub struct Scored {
    /// At least one name.
    pub names: Vec<ScoredName>,
    /// What was skipped, missing or guessed.
    pub warnings: Vec<Warning>,
}

/// The scores of one name.
pub struct ScoredName {
    /// The name as the key spells it.
    pub name: String,
    /// The ids of the key's pages.
    pub ids: Vec<String>,
    /// For each of `ids`, what the gold labels say of the page, or else the output.
    pub previews: Vec<PagePreview>,
    /// `(position in ids, person)` in the key.
    pub key: Vec<(usize, String)>,
    /// The same in the output.
    pub output: Vec<(usize, String)>,
    /// How well the output agrees with the key.
    pub scores: Scores,
}

impl Scored {
    /// Scores the `picked` names or, if there are none, all that the key has.
    pub fn read(
        gold: impl Into<Given>,
        system: impl Into<Given>,
        picked: &[String],
    ) -> Result<Self> {
        let (gold, system): (Given, Given) = (gold.into(), system.into());
        let [gold_path, system_path] = &[&gold, &system].map(|side| side.title().to_owned());
        let (gold, system) = (Answers::from_given(gold)?, Answers::from_given(system)?);
        let mut warnings = Vec::new();
        let keys = keys(&gold, gold_path, picked, &mut warnings)?;
        let output_for = |key: &Answer| {
            // A file about one name need not say which.
            let only = system.all().into_iter().exactly_one().ok().filter(|_| keys.len() == 1);
            let unnamed = only.filter(|output| output.name.is_empty() || key.name.is_empty());
            system.get(&key.name).or(unnamed)
        };
        let lacking = keys.iter().filter(|key| output_for(key).is_none());
        let lacking = lacking.map(|key| format!("{:?}", key.name)).collect_vec();
        if !lacking.is_empty() {
            let (path, names) = (system_path.display(), examples(&lacking));
            let message = format!(
                "{path} is missing {names}; add these names, or select the ones to score with "
            );
            return Err(Error::malformed(message) + Parameter::ScoredNames);
        }
        for output in system.all().into_iter().filter(|output| gold.get(&output.name).is_none()) {
            if !output.name.is_empty() && !keys[0].name.is_empty() {
                warnings.push(Warning::NameNotInGold { name: output.name.clone() });
            }
        }

        for (answers, path) in [(&gold, gold_path), (&system, system_path)] {
            let alike = answers.all().into_iter().flat_map(Answer::lookalike_labels).collect_vec();
            if !alike.is_empty() {
                warnings.push(Warning::LookalikeLabels { path: path.clone(), items: alike });
            }
        }

        let pairs = keys.iter().filter_map(|key| Some((key, output_for(key)?)));
        let names: Vec<_> =
            pairs.map(|(key, output)| ScoredName::of(key, output, &mut warnings)).try_collect()?;
        let missing: usize = names.iter().map(|name| name.scores.missing).sum();
        let pages: usize = names.iter().map(|name| name.scores.pages).sum();
        if missing > 0 {
            warnings.push(Warning::MissingPages { missing_count: missing, page_count: pages });
        }
        Ok(Self { names, warnings })
    }
}

impl ScoredName {
    fn of(key: &Answer, output: &Answer, warnings: &mut Vec<Warning>) -> Result<Self> {
        let [key, output] = &join(key, output, warnings)?;
        let ids = key.ids();
        let scores = Scores::of(&key.clustering(&ids), &output.clustering(&ids));
        ensure!(
            scores.missing < scores.pages,
            Malformed,
            "the output for {:?} has none of the gold pages, such as {:?}; check the ids",
            key.name,
            ids[0]
        );
        let labels = |answer: &Answer| {
            answer.labels(&ids).into_iter().map(|(page, person)| (page, person.into())).collect()
        };
        let mut previews = vec![PagePreview::default(); ids.len()];
        for (index, row) in [key, output].into_iter().flat_map(|side| side.match_rows(&ids)) {
            let PagePreview { title, excerpt, url } = &mut previews[index];
            for (field, value) in [
                (title, &row.preview.title),
                (excerpt, &row.preview.excerpt),
                (url, &row.preview.url),
            ] {
                if field.is_empty() {
                    field.clone_from(value);
                }
            }
        }
        Ok(Self {
            previews,
            name: key.name.clone(),
            key: labels(key),
            output: labels(output),
            ids: ids.into_iter().map_into().collect(),
            scores,
        })
    }
}

/// The two sides with ids that mean the same pages: their own, or else their addresses, or else
/// their ranks or texts. Row numbers serve only where nothing shows that the rows differ.
fn join<'a>(
    key: &'a Answer,
    output: &'a Answer,
    warnings: &mut Vec<Warning>,
) -> Result<[Cow<'a, Answer>; 2]> {
    let sides = [key, output];
    if key.has_own_ids && output.has_own_ids {
        return Ok(sides.map(Cow::Borrowed));
    }
    let has_urls = |side: &Answer| {
        side.rows.iter().any(|row| !row.preview.url.is_empty() || row.id.contains("://"))
    };
    // An address may be listed twice, so the same rows in the same order keep their numbers.
    let places = |side: &'a Answer| side.rows.iter().map(|row| (&row.id, &row.preview.url));
    if has_urls(key) && has_urls(output) && !places(key).eq(places(output)) {
        return Ok(sides.map(|side| {
            let mut side = side.clone();
            for row in side.rows.iter_mut().filter(|row| !row.preview.url.is_empty()) {
                row.id.clone_from(&row.preview.url);
            }
            Cow::Owned(side)
        }));
    }
    if !key.is_numbered && !output.is_numbered {
        return Ok(sides.map(Cow::Borrowed));
    }
    if let Some(output) =
        (0..Column::TEXTS.len()).find_map(|column| join_on_text(key, output, column))
    {
        return Ok([Cow::Borrowed(key), Cow::Owned(output)]);
    }
    let [gold_rows, output_rows] =
        sides.map(|side| side.rows.iter().map(|row| (&row.id, row)).collect::<FxHashMap<_, _>>());
    let row_pairs = gold_rows.iter().filter_map(|(id, row)| Some((row, output_rows.get(id)?)));
    let text_pairs = row_pairs.flat_map(|(left, right)| left.texts.into_iter().zip(right.texts));
    let text_matches = text_pairs.filter_map(|(left, right)| Some(left? == right?)).collect_vec();
    ensure!(
        gold_rows.len() == output_rows.len() && !text_matches.contains(&false),
        Malformed,
        "the gold labels and the output have different rows for {:?}, so they cannot be joined by row number; give both an `id` or a `url` column",
        key.name
    );
    let is_verified = !text_matches.is_empty() || sides.into_iter().all(has_urls);
    if !is_verified && !warnings.contains(&Warning::JoinedByRowNumber) {
        warnings.push(Warning::JoinedByRowNumber);
    }
    Ok(sides.map(Cow::Borrowed))
}

/// The output with the gold ids, if one of [`Column::TEXTS`] pairs the two sides' pages one to one.
fn join_on_text(gold: &Answer, output: &Answer, column: usize) -> Option<Answer> {
    let index_ids = |side: &Answer| {
        let pages = side.rows.iter().unique_by(|row| &row.id).collect_vec();
        let get_entry = |row: &&Row| Some((row.texts[column]?, row.id.clone()));
        let ids: FxHashMap<_, _> = pages.iter().map(get_entry).collect::<Option<_>>()?;
        (ids.len() == pages.len()).then_some(ids)
    };
    let gold_ids = index_ids(gold)?;
    index_ids(output).filter(|output_ids| output_ids.len() == gold_ids.len())?;
    let mut output = output.clone();
    for row in &mut output.rows {
        row.id.clone_from(gold_ids.get(&row.texts[column]?)?);
    }
    Some(output)
}

/// The keys to score with: those of the picked names that label a page.
fn keys<'a>(
    gold: &'a Answers,
    path: &Path,
    picked: &[String],
    warnings: &mut Vec<Warning>,
) -> Result<Vec<&'a Answer>> {
    let find = |name: &String| {
        gold.get(name)
            .ok_or_else(|| Error::malformed(format!("{} has no name {name:?}", path.display())))
    };
    let keys =
        if picked.is_empty() { gold.all() } else { picked.iter().map(find).try_collect()? };
    let (keys, unlabelled): (Vec<_>, Vec<_>) =
        keys.into_iter().unique_by(|key| &key.name).partition(|key| !key.ids().is_empty());
    ensure!(!keys.is_empty(), Empty, "{} labels no page with a person", path.display());
    for key in unlabelled {
        warnings.push(Warning::NameWithoutLabels { name: key.name.clone() });
    }
    Ok(keys)
}
