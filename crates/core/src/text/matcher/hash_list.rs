//! A set of a few word hashes, against which every word of every page is tested.

#[derive(Clone, Debug, Default)]
pub struct HashList {
    hashes: Vec<u64>,
    /// A bit for the low byte of each, which rejects nearly every other word.
    filter: [u64; 4],
}

impl HashList {
    #[inline(always)]
    pub fn contains(&self, hash: u64) -> bool {
        let (index, bit) = locate_bit(hash);
        self.filter[index] & bit != 0 && self.hashes.contains(&hash)
    }
}

impl FromIterator<u64> for HashList {
    fn from_iter<Hashes: IntoIterator<Item = u64>>(hashes: Hashes) -> Self {
        let mut list = Self { hashes: hashes.into_iter().collect(), filter: [0; 4] };
        for (index, bit) in list.hashes.iter().copied().map(locate_bit) {
            list.filter[index] |= bit;
        }
        list
    }
}

#[inline(always)]
fn locate_bit(hash: u64) -> (usize, u64) {
    (usize::from(hash as u8 / 64), 1 << (hash % 64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rejects_a_hash_that_shares_only_the_low_byte() {
        let list = HashList::from_iter([0x1ff, 0x200]);
        assert_eq!(
            [0x1ff, 0x200, 0x2ff, 0x1fe].map(|hash| list.contains(hash)),
            [true, true, false, false]
        );
    }
}
