//! From an edge list to adjacency lists.

use namesakes_core::{Idx, IndexVec};
use rayon::prelude::*;

/// The lists of this many vertices are filled in one pass over the edges.
const VERTICES_PER_PASS: usize = 2500;
/// Bounds the passes, since each one reads all the edges.
const MAX_PASSES: usize = 4;

/// Lists each vertex's edges, in their order. `make_entry` gets the other vertex, the edge's index
/// and its value.
pub fn build_adjacency_lists<I: Idx, Value: Copy, Entry: Send>(
    vertex_count: usize,
    edges: impl Iterator<Item = ([I; 2], Value)> + Clone + Sync,
    make_entry: impl Fn(I, u32, Value) -> Entry + Sync,
) -> IndexVec<I, Vec<Entry>> {
    let mut degrees: IndexVec<I, usize> = IndexVec::repeat(0, vertex_count);
    edges.clone().flat_map(|(ends, _)| ends).for_each(|vertex| degrees[vertex] += 1);
    let chunk_size = VERTICES_PER_PASS.max(vertex_count.div_ceil(MAX_PASSES));
    let fill_chunk = |(chunk, degrees): (usize, &[usize])| {
        let mut lists: Vec<_> = degrees.iter().map(|&degree| Vec::with_capacity(degree)).collect();
        for (([left, right], value), edge) in edges.clone().zip(0..) {
            for (vertex, other) in [(left, right), (right, left)] {
                if let Some(list) = lists.get_mut(vertex.index().wrapping_sub(chunk * chunk_size)) {
                    list.push(make_entry(other, edge, value));
                }
            }
        }
        lists
    };
    let chunks = degrees.raw.par_chunks(chunk_size).enumerate();
    chunks.flat_map_iter(fill_chunk).collect::<Vec<_>>().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_an_edge_at_both_ends_across_passes() {
        let last = 3 * VERTICES_PER_PASS;
        let edges = [([0, last], 'a'), ([1, 0], 'b')].into_iter();
        let lists =
            build_adjacency_lists(last + 1, edges, |other, edge, value| (other, edge, value));
        assert_eq!(lists[0], [(last, 0, 'a'), (1, 1, 'b')]);
        assert_eq!([&lists[2][..], &lists[last]], [&[][..], &[(0, 0, 'a')]]);
    }
}
