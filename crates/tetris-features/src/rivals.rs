//! Views that compete, as the ends of the paths of one lookahead do. Only the best of them is wanted.

use std::ops::Range;

/// Which of some views are rivals, and what each has scored already.
#[derive(Clone, Copy, Debug)]
pub struct Rivals<'a> {
    head_starts: &'a [f32],
    /// Where each set of rivals ends, if the first view is number `first`.
    ends: &'a [usize],
    first: usize,
}

impl<'a> Rivals<'a> {
    /// Each set of rivals runs from the end of the last up to one of `ends`.
    pub fn new(head_starts: &'a [f32], ends: &'a [usize]) -> Self {
        Self { head_starts, ends, first: 0 }
    }

    /// The same for only some of the views, which are then counted from 0.
    pub(crate) fn among(self, views: Range<usize>) -> Self {
        Self {
            first: self.first + views.start,
            head_starts: &self.head_starts[views],
            ends: self.ends,
        }
    }

    #[inline(always)]
    fn sets(self) -> impl Iterator<Item = Range<usize>> {
        let mut start = 0;
        let ends = self
            .ends
            .iter()
            .map(move |end| end.saturating_sub(self.first).min(self.head_starts.len()));
        ends.map(move |end| std::mem::replace(&mut start, end)..end).filter(|set| !set.is_empty())
    }

    /// The place and the total of the best of a `set`, given `scores` without their head starts.
    #[inline(always)]
    fn best_of(self, set: Range<usize>, scores: &[f32]) -> (usize, f32) {
        let mut best = set.start;
        let mut most = f32::NEG_INFINITY;
        for view in set {
            let total = self.head_starts[view] + scores[view];
            best = std::hint::select_unpredictable(total > most, view, best);
            most = if total > most { total } else { most };
        }
        (best, most)
    }

    /// A bit for the best view of each set. There must be at most 64 views.
    #[inline(always)]
    pub(crate) fn leaders(self, scores: &[f32]) -> u64 {
        let mut leaders = 0;
        for set in self.sets() {
            leaders |= 1 << self.best_of(set, scores).0;
        }
        leaders
    }

    /// Makes each of `scores` the least that would draw level with the best of its set.
    #[inline(always)]
    pub(crate) fn raise_to_the_best(self, scores: &mut [f32]) {
        for set in self.sets() {
            let (_, most) = self.best_of(set.clone(), scores);
            for (score, head_start) in scores[set.clone()].iter_mut().zip(&self.head_starts[set]) {
                // A slightly lower score may still round to the same total.
                *score = most - head_start - (most.abs() + head_start.abs()) * 1e-6;
            }
        }
    }
}
