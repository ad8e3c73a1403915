//! Keeping the best few of many scored things.

/// A score and an index in one integer, which sorts faster than the pair would.
///
/// Higher scores come first, and of equal scores the lower index. So no two ranks are equal, and how
/// a sort goes about its work cannot change a game.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank(u64);

impl Rank {
    #[inline]
    pub(super) fn new(score: f32, index: usize) -> Self {
        const SIGN: u32 = 1 << 31;
        // A float's bits grow with its magnitude. That is the right order for negative scores, which
        // the sign bit also puts last. The order of the others is reversed.
        let bits = score.to_bits();
        let descending = if bits & SIGN == 0 { !bits ^ SIGN } else { bits };
        Self(u64::from(descending) << 32 | index as u64)
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as u32 as usize
    }
}

/// Leaves the best `count` of `ranks`, in no order. If any were dropped, returns the worst that stays.
pub(super) fn keep_best(ranks: &mut Vec<Rank>, count: usize) -> Option<Rank> {
    if ranks.len() <= count {
        return None;
    }
    let (_, &mut worst, _) = ranks.select_nth_unstable(count - 1);
    ranks.truncate(count);
    Some(worst)
}

struct Entry<T> {
    score: f32,
    item: T,
}

/// The best of the items that it is offered. Most are turned down by a single comparison.
pub(super) struct Shortlist<T> {
    /// Every item that was above the cut when it came.
    entries: Vec<Entry<T>>,
    /// The ranks of those that are still in the running.
    ranks: Vec<Rank>,
    /// Enough items are known that score at least this.
    cut: f32,
    wanted: usize,
}

impl<T> Shortlist<T> {
    pub(super) fn new() -> Self {
        Self { entries: Vec::new(), ranks: Vec::new(), cut: f32::NEG_INFINITY, wanted: 0 }
    }

    /// Starts to look for the best `wanted` items, with the memory of the last time.
    pub(super) fn restart(&mut self, wanted: usize) {
        self.entries.clear();
        self.ranks.clear();
        self.cut = f32::NEG_INFINITY;
        self.wanted = wanted;
    }

    #[inline(always)]
    pub(super) fn offer(&mut self, score: f32, item: impl FnOnce() -> T) {
        if score > self.cut {
            self.ranks.push(Rank::new(score, self.entries.len()));
            self.entries.push(Entry { score, item: item() });
        }
    }

    /// Drops the worse items once there are twice too many, so that each selection drops plenty.
    pub(super) fn raise_cut(&mut self) {
        if self.ranks.len() >= 2 * self.wanted
            && let Some(worst) = keep_best(&mut self.ranks, self.wanted)
        {
            self.cut = self.entries[worst.index()].score;
        }
    }

    /// Is offered all that is still in the running in `other`.
    pub(super) fn take_in(&mut self, other: &Self)
    where
        T: Copy,
    {
        for rank in &other.ranks {
            let Entry { score, item } = other.entries[rank.index()];
            self.offer(score, || item);
        }
    }

    /// The wanted items, from the best down.
    pub(super) fn finish(&mut self) -> impl Iterator<Item = &T> {
        keep_best(&mut self.ranks, self.wanted);
        self.ranks.sort_unstable();
        self.ranks.iter().map(|rank| &self.entries[rank.index()].item)
    }
}
