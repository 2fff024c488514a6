//! Helpers for the hot loops.

/// Runs `work` with the widest vector instructions that the processor has.
///
/// Only code that is inlined into `work` gains. Results are the same on every processor, since
/// Rust never reorders or fuses floating-point operations.
#[inline(always)]
pub fn with_simd<T>(work: impl FnOnce() -> T) -> T {
    pulp::Arch::new().dispatch(work)
}

/// Starts to load `value` into the processor's cache, so that several such reads overlap.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse) = pulp::core_arch::x86::Sse::try_new() {
        sse._mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(std::ptr::from_ref(value).cast());
    }
}

/// The indices below `count` that are selected. Where about half are, this beats a filter, whose
/// branch is mispredicted.
#[inline(always)]
pub fn positions(count: usize, is_selected: impl Fn(usize) -> bool) -> Vec<usize> {
    let (mut selected, mut selected_count) = (vec![0; count], 0);
    for index in 0..count {
        selected[selected_count] = index;
        selected_count += usize::from(is_selected(index));
    }
    selected.truncate(selected_count);
    selected
}

/// Maps 0 to 0, `half` to one half, and infinity to 1.
#[inline(always)]
pub fn squash(value: f32, half: f32) -> f32 {
    value / (value + half)
}

/// The low bits of the integer nearest to `value`, which must be in [0, 2^23). Adding 2^23 rounds it
/// into the float's mantissa, and unlike a cast this is vectorised.
#[inline(always)]
pub fn round_to_bits(value: f32) -> u32 {
    (value + 8_388_608.0).to_bits()
}

/// One instruction, where `f32::min` takes three to handle NaN.
#[inline(always)]
pub fn min(left: f32, right: f32) -> f32 {
    if left < right { left } else { right }
}

/// The counterpart of [`min`].
#[inline(always)]
pub fn max(left: f32, right: f32) -> f32 {
    if left > right { left } else { right }
}

/// As many 16-bit integers as a vector register holds.
pub type Register = [i16; 16];

/// Element `i` is the sum, over all registers, of the products at the indices `2i` and `2i + 1`.
#[inline(always)]
pub fn multiply_pairs<const N: usize>(left: &[Register; N], right: &[Register; N]) -> [i32; 8] {
    // The compiler does not find the instruction `vpmaddwd` by itself.
    #[cfg(target_arch = "x86_64")]
    if let Some(simd) = pulp::x86::V3::try_new() {
        return simd.vectorize(
            #[inline(always)]
            || {
                let mut sums = simd.avx._mm256_setzero_si256();
                for (&left, &right) in left.iter().zip(right) {
                    let products = simd.avx2._mm256_madd_epi16(pulp::cast(left), pulp::cast(right));
                    sums = simd.avx2._mm256_add_epi32(sums, products);
                }
                pulp::cast(sums)
            },
        );
    }
    multiply_pairs_portably(left, right)
}

#[inline(never)]
fn multiply_pairs_portably(left: &[Register], right: &[Register]) -> [i32; 8] {
    let mut sums = [0; 16];
    for (left, right) in left.iter().zip(right) {
        for (index, sum) in sums.iter_mut().enumerate() {
            *sum += i32::from(left[index]) * i32::from(right[index]);
        }
    }
    std::array::from_fn(|index| sums[2 * index] + sums[2 * index + 1])
}

/// The dot product, in eight running sums that the compiler can keep in a vector register.
#[inline(always)]
pub fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    const { assert!(N.is_multiple_of(8)) };
    let mut sums = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        for at in 0..8 {
            sums[at] += a[at] * b[at];
        }
    }
    let halves: [f32; 4] = std::array::from_fn(|at| sums[at] + sums[at + 4]);
    (halves[0] + halves[2]) + (halves[1] + halves[3])
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use super::*;

    #[test]
    fn multiplies_pairs_alike_on_any_processor() {
        let (left, right) = ([from_fn(|index| index as i16), [1; 16]], [[-2; 16], [300; 16]]);
        let expected = from_fn(|index| 600 - 2 * (4 * index as i32 + 1));
        assert_eq!(multiply_pairs(&left, &right), expected);
        assert_eq!(multiply_pairs_portably(&left, &right), expected);
    }
}
