//! Millions of children, of which the best distinct ones are wanted.
//!
//! They are shared among shards by their keys, so equal positions meet in one shard. A shard is small
//! enough for a core's cache, and each can have a thread. No result depends on the order within them.

use std::cmp::Ordering;

use rayon::prelude::*;

use crate::Position;

/// A pool gets one shard for each this many children that are wanted from it.
const WANTED_PER_SHARD: usize = 8192;
/// With more shards, adding a child to one would miss the cache.
const MOST_SHARDS: usize = 512;

/// A position that one move leads to.
#[derive(Clone, Copy)]
pub(crate) struct Child<P> {
    /// The position's [key](Position::key).
    key: u64,
    pub(crate) score: f32,
    /// The index of its parent in the last layer.
    pub(crate) parent: u32,
    pub(crate) position: P,
}

impl<P: Position> Child<P> {
    pub(crate) fn new(parent: usize, position: P, score: f32) -> Self {
        Self { key: position.key(), score, parent: parent as u32, position }
    }

    /// The higher score comes first. Keys settle ties, so that no order depends on the threads.
    fn order_against(&self, score: f32, key: u64) -> Ordering {
        score.total_cmp(&self.score).then(self.key.cmp(&key))
    }

    /// Whether it is the one to keep, of two ways to the same position.
    fn replaces(&self, other: &Self) -> bool {
        other.score.total_cmp(&self.score).then(self.parent.cmp(&other.parent)).is_lt()
    }

    /// Hashes its key to a number below `places`. Multiplying by `factor` spreads even keys that are small
    /// numbers, and different factors give unrelated results.
    fn place_among(&self, places: usize, factor: u64) -> usize {
        ((u128::from(self.key.wrapping_mul(factor)) * places as u128) >> u64::BITS) as usize
    }
}

/// The factors that pick a child's shard, and its slot in that shard's hash table.
const FOR_SHARD: u64 = 0x9e37_79b9_7f4a_7c15;
const FOR_SLOT: u64 = 0xd6e8_feb8_6659_fd93;

pub(crate) struct Pool<P> {
    shards: Vec<Vec<Child<P>>>,
}

impl<P: Position> Pool<P> {
    /// An empty pool with room for `capacity` children, from which the best `wanted` will be kept.
    pub(crate) fn new(wanted: usize, capacity: usize) -> Self {
        let count = (wanted.min(capacity) / WANTED_PER_SHARD).clamp(1, MOST_SHARDS);
        Self { shards: (0..count).map(|_| Vec::with_capacity(capacity / count)).collect() }
    }

    pub(crate) fn len(&self) -> usize {
        self.shards.iter().map(Vec::len).sum()
    }

    pub(crate) fn add(&mut self, children: &[Child<P>]) {
        let count = self.shards.len();
        for child in children {
            self.shards[child.place_among(count, FOR_SHARD)].push(*child);
        }
    }

    /// All its children, in runs of at most `size`.
    pub(crate) fn chunks_mut(&mut self, size: usize) -> impl Iterator<Item = &mut [Child<P>]> {
        self.shards.iter_mut().flat_map(move |shard| shard.chunks_mut(size))
    }

    /// Leaves one child for each position.
    pub(crate) fn merge_equals(&mut self) {
        self.shards.par_iter_mut().for_each(merge_equals);
    }

    /// Leaves the best `count` children, and returns the lowest of their scores. The pool must hold at
    /// least `count`, and its equal positions must have been merged.
    pub(crate) fn keep_best(&mut self, count: usize) -> f32 {
        // The selection runs on a single thread, so it is given the scores alone, which are cheap to move.
        let all = || self.shards.par_iter().flat_map_iter(|shard| shard.iter());
        let mut scores: Vec<f32> = all().map(|child| child.score).collect();
        let (before, &mut cut, _) =
            scores.select_nth_unstable_by(count - 1, |one, other| other.total_cmp(one));

        // Of the children that score just the cut, those with the lowest keys take the places that are left.
        let is_at_cut = |score: f32| score.total_cmp(&cut).is_eq();
        let tied_before = before.iter().filter(|&&score| is_at_cut(score)).count();
        let mut tied_keys: Vec<u64> =
            all().filter(|child| is_at_cut(child.score)).map(|child| child.key).collect();
        let (_, &mut last_key, _) = tied_keys.select_nth_unstable(tied_before);

        self.shards.par_iter_mut().for_each(|shard| {
            shard.retain(|child| child.order_against(cut, last_key).is_le());
        });
        cut
    }

    /// Its children, from the best down.
    pub(crate) fn into_sorted(self) -> Vec<Child<P>> {
        let mut sorted = Vec::with_capacity(self.len());
        for shard in self.shards {
            sorted.extend(shard);
        }
        sorted.par_sort_unstable_by(|one, other| one.order_against(other.score, other.key));
        sorted
    }
}

fn merge_equals<P: Position>(shard: &mut Vec<Child<P>>) {
    // A hash table, each of whose slots has an index of the shard.
    const FREE: u32 = u32::MAX;
    let mut slots = vec![FREE; 2 * shard.len() + 1];
    let mut distinct = 0;
    for index in 0..shard.len() {
        let child = shard[index];
        let mut slot = child.place_among(slots.len(), FOR_SLOT);
        while slots[slot] != FREE && shard[slots[slot] as usize].key != child.key {
            slot = if slot == 0 { slots.len() - 1 } else { slot - 1 };
        }
        if slots[slot] == FREE {
            slots[slot] = distinct as u32;
            shard[distinct] = child;
            distinct += 1;
        } else if child.replaces(&shard[slots[slot] as usize]) {
            shard[slots[slot] as usize] = child;
        }
    }
    shard.truncate(distinct);
}

#[cfg(test)]
mod tests {
    use std::{cmp::Reverse, collections::BTreeMap};

    use super::*;

    #[derive(Clone, Copy, PartialEq, Eq)]
    struct Number(u64);

    impl Position for Number {
        fn cells(&self) -> u32 {
            0
        }

        fn key(&self) -> u64 {
            self.0
        }
    }

    #[test]
    fn any_number_of_shards_keeps_what_a_plain_sort_does() {
        // Each position comes three or four times, and hundreds share each score.
        let offers: Vec<(u64, u32, u32)> =
            (0..10_000).map(|n| (u64::from(n) * 7 % 3001, n * n % 11, n % 97)).collect();
        let mut best_way = BTreeMap::new();
        for &(key, score, parent) in &offers {
            let way = (Reverse(score), parent);
            let best = best_way.entry(key).or_insert(way);
            *best = way.min(*best);
        }
        let mut expected: Vec<_> =
            best_way.into_iter().map(|(key, (score, parent))| (score, key, parent)).collect();
        expected.sort_unstable();

        let child = |&(key, score, parent)| Child::new(parent as usize, Number(key), score as f32);
        let children: Vec<_> = offers.iter().map(child).collect();
        for (shards, count) in [(1, 1000), (7, 1), (7, 1000), (300, 2999), (300, 3001)] {
            let mut pool = Pool { shards: vec![Vec::new(); shards] };
            pool.add(&children);
            pool.merge_equals();
            let Reverse(lowest_score) = expected[count - 1].0;
            assert_eq!(pool.keep_best(count), lowest_score as f32);
            let kept = pool.into_sorted().into_iter();
            let kept = kept.map(|child| (Reverse(child.score as u32), child.key, child.parent));
            assert!(kept.eq(expected[..count].iter().copied()), "{shards} shards, {count} kept");
        }
    }
}
