//! How often a line has had a position before, which decides what HATETRIS deals.
//!
//! Following a line back is slow, and nearly always finds nothing. So two faster tests come first: a
//! Bloom filter of the keys that any line could meet again, and then the sorted keys themselves.

use crate::{Position, lines::Lines};

pub(crate) struct Visits<'a, P> {
    lines: &'a Lines<P>,
    filter: BloomFilter,
    sorted_keys: Vec<u64>,
}

impl<'a, P: Position> Visits<'a, P> {
    /// `period` is the [puzzle's](crate::Puzzle::period). Without one, every count is zero.
    pub(crate) fn new(lines: &'a Lines<P>, period: Option<usize>) -> Self {
        let mut sorted_keys = match period {
            Some(period) => lines.recurring(period).map(P::key).collect(),
            None => Vec::new(),
        };
        sorted_keys.sort_unstable();
        Self { lines, filter: BloomFilter::new(&sorted_keys), sorted_keys }
    }

    /// How often `position` is on the line that ends at index `end` of the last layer.
    pub(crate) fn count(&self, end: usize, position: &P) -> u32 {
        let key = position.key();
        if !self.filter.may_contain(key) || self.sorted_keys.binary_search(&key).is_err() {
            return 0;
        }
        self.lines.back_from(end).filter(|&earlier| earlier == position).count() as u32
    }
}

/// A set of keys that may also claim a few others. Each key sets two bits of one word.
struct BloomFilter {
    /// Their number is a power of two.
    words: Vec<u64>,
}

impl BloomFilter {
    fn new(keys: &[u64]) -> Self {
        let mut filter = Self { words: vec![0; (keys.len() / 2).next_power_of_two()] };
        for &key in keys {
            let index = filter.index_of(key);
            filter.words[index] |= Self::bits_of(key);
        }
        filter
    }

    #[inline]
    fn may_contain(&self, key: u64) -> bool {
        let bits = Self::bits_of(key);
        self.words[self.index_of(key)] & bits == bits
    }

    /// The high half of a key chooses its word.
    #[inline]
    fn index_of(&self, key: u64) -> usize {
        (key >> 32) as usize & (self.words.len() - 1)
    }

    /// Its lowest twelve bits choose two bits of that word.
    #[inline]
    fn bits_of(key: u64) -> u64 {
        1 << (key % 64) | 1 << (key / 64 % 64)
    }
}
