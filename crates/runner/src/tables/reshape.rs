//! Lines up the parts of a table by their keys.

use anyhow::Result;
use itertools::Itertools;
use polars::prelude::{
    Column, DataFrame, DataFrameJoinOps, JoinArgs, JoinCoalesce, JoinType, MaintainOrderJoin,
};

/// A full join of `parts`, each of which is a list of keys. It has a row for each key, in order of
/// first appearance, which gives the key's position in each part.
///
/// With a part for each value of a column this is a pivot, which polars has only in its lazy API.
pub fn join(parts: &[Vec<Vec<String>>]) -> Result<Vec<Vec<Option<usize>>>> {
    let arguments = JoinArgs {
        coalesce: JoinCoalesce::CoalesceColumns,
        maintain_order: MaintainOrderJoin::LeftRight,
        ..JoinArgs::new(JoinType::Full)
    };
    let frame = |keys: &[Vec<String>]| {
        let keys: Vec<_> = keys.iter().map(serde_json::to_string).try_collect()?;
        anyhow::Ok(DataFrame::new(keys.len(), vec![Column::new("key".into(), keys)])?)
    };
    let mut joined = frame(&[])?;
    for (part, keys) in parts.iter().enumerate() {
        let numbered = frame(keys)?.with_row_index(part.to_string().into(), None)?;
        joined = joined.join(&numbered, ["key"], ["key"], arguments.clone(), None)?;
    }
    let mut rows = vec![Vec::new(); joined.height()];
    for part in 0..parts.len() {
        for (row, position) in rows.iter_mut().zip(joined.column(&part.to_string())?.idx()?.iter())
        {
            row.push(position.map(|position| position as usize));
        }
    }
    Ok(rows)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_keep_their_order_and_none_is_lost() {
        let parts =
            ["cb", "", "dbae"].map(|keys| keys.chars().map(|key| vec![key.into()]).collect());
        assert_eq!(
            join(&parts).unwrap(),
            [
                [Some(0), None, None],
                [Some(1), None, Some(1)],
                [None, None, Some(0)],
                [None, None, Some(2)],
                [None, None, Some(3)]
            ]
        );
    }
}
