//! Looks up the first network's probabilities of a few documents with many.

use std::borrow::Cow;
use std::ops::Range;

use itertools::Itertools;
use namesakes_core::DocumentIndex;
use rayon::prelude::*;

use super::graph::{Edge, Graph};
use crate::linkage::pair::DocumentVec;
use crate::simd::positions;

/// In place of the probability of a pair that was not compared.
pub const NOT_COMPARED: f32 = -1.0;
/// The rows of a [`Table`] are padded to a multiple of this, the width of a vector register.
pub const LANES: usize = 8;

/// A document that another was compared with.
#[derive(Clone, Copy)]
pub struct Neighbour {
    pub document: DocumentIndex,
    pub probability: f32,
}

pub struct Lookup<'a> {
    graph: &'a Graph,
    /// Each document's edges, in the graph's order.
    pub edges: DocumentVec<Vec<Neighbour>>,
    /// If every pair was compared. Nothing then has to be gathered.
    matrix: Option<Matrix>,
}

/// The probabilities of a viewer and of its sources with the viewer's targets, a column for each.
pub struct Table<'a> {
    /// A column without a target has [`Edge::NONE`].
    pub targets: Cow<'a, [Edge]>,
    pub viewer_row: Cow<'a, [f32]>,
    /// The rows of the sources, which start at `row_starts`.
    cells: Cow<'a, [f32]>,
    row_starts: Vec<usize>,
}

impl Table<'_> {
    #[inline(always)]
    pub fn list_source_rows(&self) -> impl Iterator<Item = &[f32]> {
        self.row_starts.iter().map(|&start| &self.cells[start..][..self.targets.len()])
    }
}

/// The edges and the probabilities of a complete graph, in a row of `width` for each document.
struct Matrix {
    width: usize,
    edges: Vec<Edge>,
    probabilities: Vec<f32>,
}

impl Matrix {
    fn new(graph: &Graph) -> Self {
        let width = graph.edges.len().next_multiple_of(LANES);
        let cell_count = graph.edges.len() * width;
        let (mut edges, mut probabilities) =
            (vec![Edge::NONE; cell_count], vec![NOT_COMPARED; cell_count]);
        for (document, row) in graph.edges.iter().enumerate() {
            for edge in row {
                let cell = document * width + edge.other.index();
                (edges[cell], probabilities[cell]) = (*edge, graph.get_probability(edge));
            }
        }
        Self { width, edges, probabilities }
    }

    fn get_span(&self, document: DocumentIndex) -> Range<usize> {
        document.index() * self.width..(document.index() + 1) * self.width
    }
}

impl<'a> Lookup<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let size = graph.edges.len();
        let read_edge = |edge: &Edge| Neighbour {
            document: edge.other,
            probability: graph.get_probability(edge),
        };
        let edges: Vec<Vec<_>> =
            graph.edges.raw.par_iter().map(|edges| edges.iter().map(read_edge).collect()).collect();
        let is_complete = edges.iter().all(|edges| edges.len() + 1 == size);
        Self { graph, edges: edges.into(), matrix: is_complete.then(|| Matrix::new(graph)) }
    }

    /// The targets include the edges of `viewer` whose pair `is_selected`.
    pub fn build_table(
        &self,
        viewer: DocumentIndex,
        sources: &[Neighbour],
        is_selected: impl Fn(usize) -> bool,
        slots: &mut Slots,
    ) -> Table<'_> {
        if let Some(matrix) = &self.matrix {
            return Table {
                targets: matrix.edges[matrix.get_span(viewer)].into(),
                viewer_row: matrix.probabilities[matrix.get_span(viewer)].into(),
                cells: matrix.probabilities[..].into(),
                row_starts: sources.iter().map(|it| matrix.get_span(it.document).start).collect(),
            };
        }
        let edges = &self.graph.edges[viewer];
        let selected = positions(edges.len(), |index| is_selected(edges[index].get_pair()));
        let width = (selected.len() + 1).next_multiple_of(LANES);
        let neighbours = selected.iter().map(|&index| self.edges[viewer][index]).collect_vec();
        let targets = selected.iter().map(|&index| edges[index]).pad_using(width, |_| Edge::NONE);
        let row = neighbours.iter().map(|it| it.probability).pad_using(width, |_| NOT_COMPARED);
        Table {
            targets: targets.collect(),
            viewer_row: row.collect(),
            cells: self.gather_rows(sources, &neighbours, width, slots).into(),
            row_starts: (0..sources.len()).map(|row| row * width).collect(),
        }
    }

    /// A row of `width` for each of `sources`, which starts with its probability with each of
    /// `targets`. `width` must exceed their number.
    pub fn gather_rows(
        &self,
        sources: &[Neighbour],
        targets: &[Neighbour],
        width: usize,
        slots: &mut Slots,
    ) -> Vec<f32> {
        let mut rows = vec![NOT_COMPARED; sources.len() * width];
        let pairs = rows.chunks_exact_mut(width).zip(sources);
        if let Some(matrix) = &self.matrix {
            for (row, source) in pairs {
                let probabilities = &matrix.probabilities[matrix.get_span(source.document)];
                for (cell, target) in row.iter_mut().zip(targets) {
                    *cell = probabilities[target.document.index()];
                }
            }
            return rows;
        }
        targets.iter().zip(0..).for_each(|(target, slot)| slots.0[target.document] = slot);
        let columns = &slots.0.raw[..];
        for (row, source) in pairs {
            // The last cell takes the edges to other documents, which saves a branch.
            for edge in &self.edges[source.document] {
                row[(columns[edge.document.index()] as usize).min(width - 1)] = edge.probability;
            }
        }
        targets.iter().for_each(|target| slots.0[target.document] = u32::MAX);
        rows
    }

    pub fn create_slots(&self) -> Slots {
        Slots(DocumentVec::repeat(u32::MAX, self.edges.len()))
    }
}

/// Scratch space: each target's column, and `u32::MAX` for any other document.
pub struct Slots(DocumentVec<u32>);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn looks_up_the_same_probabilities_with_and_without_the_matrix() {
        let graph = Graph::from_rows(&[&[0.1], &[0.2, 0.3], &[0.4, 0.5, 0.6]]);
        let sparse = Lookup { matrix: None, ..Lookup::new(&graph) };
        let [sources, targets] = [[2, 0], [3, 2]].map(|it| {
            it.map(|index| Neighbour { document: DocumentIndex(index), probability: 0.0 })
        });
        for lookup in [Lookup::new(&graph), sparse] {
            let slots = &mut lookup.create_slots();
            let rows = lookup.gather_rows(&sources, &targets, 3, slots);
            assert_eq!([&rows[..2], &rows[3..5]], [[0.6, NOT_COMPARED], [0.4, 0.2]]);

            // The pair of the documents 1 and 3 has the index 4.
            let table = lookup.build_table(DocumentIndex(1), &sources, |pair| pair == 4, slots);
            let column = table.targets.iter().position(|edge| edge.get_pair() == 4).unwrap();
            let rows = [&table.viewer_row[..]].into_iter().chain(table.list_source_rows());
            assert_eq!(rows.map(|row| row[column]).collect_vec(), [0.5, 0.6, 0.4]);
        }
    }
}
