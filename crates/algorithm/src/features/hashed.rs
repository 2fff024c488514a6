//! A table of fixed-size records that is used straight from the bytes embedded in the program.

use std::array::from_fn;

use crate::simd::prefetch;

/// Each slot is a two-byte fingerprint of the key, then the record.
const FINGERPRINT: usize = 2;

/// Open addressing. Keys are not kept, so about one absent key in ten thousand finds a record.
#[derive(Clone, Copy)]
pub struct HashedTable<'a, const RECORD: usize, const SLOTS: usize = { 1 << 18 }>(pub &'a [u8]);

impl<const RECORD: usize, const SLOTS: usize> HashedTable<'_, RECORD, SLOTS> {
    pub const BYTES: usize = SLOTS * (FINGERPRINT + RECORD);
    pub const CAPACITY: usize = SLOTS / 10 * 7;

    /// The bytes of a table of the first [`Self::CAPACITY`] records. Early ones are found fastest.
    pub fn build(records: impl IntoIterator<Item = (u64, [u8; RECORD])>) -> Vec<u8> {
        let mut bytes = vec![0; Self::BYTES];
        for (key, record) in records.into_iter().take(Self::CAPACITY) {
            if let Err(free) = HashedTable::<RECORD, SLOTS>(&bytes).find(key) {
                bytes[free..][..FINGERPRINT].copy_from_slice(&fingerprint(key));
                bytes[free + FINGERPRINT..][..RECORD].copy_from_slice(&record);
            }
        }
        bytes
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<[u8; RECORD]> {
        self.find(key).ok()
    }

    /// Starts to load each key's first slot, so that the look-ups that follow find it in the cache.
    #[inline(always)]
    pub fn prefetch(&self, keys: impl Iterator<Item = u64>) {
        let bytes = &self.0[..Self::BYTES];
        keys.for_each(|key| prefetch(&bytes[key as usize % SLOTS * (FINGERPRINT + RECORD)]));
    }

    /// The key's record, or the offset of the free slot where it belongs.
    #[inline(always)]
    fn find(&self, key: u64) -> Result<[u8; RECORD], usize> {
        // With a constant length, the compiler drops the bounds checks.
        let (bytes, mut slot) = (&self.0[..Self::BYTES], key as usize);
        loop {
            let offset = slot % SLOTS * (FINGERPRINT + RECORD);
            match [bytes[offset], bytes[offset + 1]] {
                found if found == fingerprint(key) => {
                    return Ok(from_fn(|index| bytes[offset + FINGERPRINT + index]));
                }
                [0, 0] => return Err(offset),
                _ => slot = slot.wrapping_add(1),
            }
        }
    }
}

#[inline(always)]
fn fingerprint(key: u64) -> [u8; FINGERPRINT] {
    ((key >> 48) as u16).max(1).to_le_bytes()
}

/// A key for an ordered pair of keys.
pub fn combine(first: u64, second: u64) -> u64 {
    namesakes_core::Random::new(first.rotate_left(23) ^ second).bits()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_that_share_a_slot_keep_their_records_and_the_first_of_a_key_wins() {
        let [a, b, absent] = [1 << 48, 2 << 48, 3 << 48];
        let bytes = HashedTable::<1, 16>::build([(a, [1]), (b, [2]), (a, [3])]);
        let found = [a, b, absent].map(|key| HashedTable::<1, 16>(&bytes).get(key));
        assert_eq!(found, [Some([1]), Some([2]), None]);
    }
}
