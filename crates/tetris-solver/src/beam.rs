//! The search: each step keeps the best distinct children of the last step's positions.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    Position, Puzzle,
    lines::{Layer, Lines},
};

/// The parents of one job, and of one wave of jobs. After each wave the cut may rise.
const JOB: usize = 256;
const WAVE: usize = 32 * JOB;
/// About the most children of a position.
const CHILDREN: usize = 48;

#[derive(Clone, Copy)]
struct Child<P> {
    key: u64,
    score: f32,
    parent: u32,
    position: P,
}

/// Which keys are among some, with a few that are not.
struct Filter(Vec<u64>);

impl Filter {
    fn new(keys: &[u64]) -> Self {
        let mut filter = Self(vec![0; (keys.len() / 2).next_power_of_two()]);
        for &key in keys {
            let (word, bits) = filter.place(key);
            filter.0[word] |= bits;
        }
        filter
    }

    fn place(&self, key: u64) -> (usize, u64) {
        ((key >> 32) as usize & (self.0.len() - 1), 1 << (key & 63) | 1 << (key >> 6 & 63))
    }

    fn may_have(&self, key: u64) -> bool {
        let (word, bits) = self.place(key);
        self.0[word] & bits == bits
    }
}

/// A beam search under way. The [crate's page](crate) has an example.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Beam<P> {
    lines: Lines<P>,
    best: Vec<P>,
    expanded: u64,
}

/// The cells that a line of so many moves has cleared, but for those of its start.
fn cleared(moves: usize, end: &impl Position) -> i64 {
    4 * moves as i64 - i64::from(end.cells())
}

/// Leaves the best `width` distinct children. Returns the worst's score, if others were dropped.
fn keep_best<P: Position>(children: &mut Vec<Child<P>>, width: usize) -> Option<f32> {
    children.par_sort_unstable_by(|a, b| {
        a.key.cmp(&b.key).then_with(|| b.score.total_cmp(&a.score).then(a.parent.cmp(&b.parent)))
    });
    children.dedup_by_key(|child| child.key);
    let cut = (children.len() > width)
        .then(|| children.select_nth_unstable_by(width - 1, by_score).1.score);
    children.truncate(width);
    cut
}

fn by_score<P>(a: &Child<P>, b: &Child<P>) -> std::cmp::Ordering {
    b.score.total_cmp(&a.score).then(a.key.cmp(&b.key))
}

impl<P: Position> Beam<P> {
    /// Goes on from the end of `line`.
    ///
    /// # Panics
    /// If that is empty.
    pub fn new(line: &[P]) -> Self {
        assert!(!line.is_empty(), "a line has its start");
        Self { lines: Lines::new(line), best: line.into(), expanded: 0 }
    }

    /// Whether it can be searched on, which one that was deserialised may not be.
    pub fn is_sound(&self) -> bool {
        self.lines.is_sound() && !self.best.is_empty()
    }

    /// The moves from the start to its positions.
    pub fn depth(&self) -> usize {
        self.lines.depth()
    }

    /// How many positions it has at that depth.
    pub fn width(&self) -> usize {
        self.lines.last().len()
    }

    /// How many it has expanded in all.
    pub fn expanded(&self) -> u64 {
        self.expanded
    }

    /// The first line that it met of those that clear most, from its start.
    pub fn best(&self) -> &[P] {
        &self.best
    }

    /// The line to its best rated position, from its start.
    pub fn leading(&self) -> Vec<P> {
        let mut line: Vec<P> = self.lines.back_from(0).copied().collect();
        line.reverse();
        line
    }

    /// The cells that `line` has cleared, less those that it started with.
    ///
    /// # Panics
    /// If it is empty.
    pub fn cleared(line: &[P]) -> i64 {
        cleared(line.len() - 1, &line[line.len() - 1])
    }

    /// The widest next step that stays within `bytes`, and leaves room to serialise it.
    pub fn width_within(&self, bytes: u64) -> usize {
        Self::width_for(bytes.saturating_sub(Self::KEPT * self.lines.positions() as u64), 1)
    }

    /// About the widest beam that can stay within `bytes`, with all the earlier positions that lead to it.
    pub fn lasting_width(bytes: u64) -> usize {
        Self::width_for(bytes, 6)
    }

    /// The bytes of a position that is kept: itself, and its part of a checkpoint and of that one's draft.
    const KEPT: u64 = 4 * (size_of::<P>() as u64 + 4);

    fn width_for(bytes: u64, layers: u64) -> usize {
        let child = size_of::<Child<P>>() as u64;
        let wave = 2 * (WAVE * CHILDREN) as u64 * child;
        (bytes.saturating_sub(wave) / (2 * child + layers * Self::KEPT)).min(u32::MAX.into())
            as usize
    }

    /// Goes one move deeper, with at most `width` positions. It gives false if no move is left, and `None`,
    /// with nothing changed, if `is_stopped` came to hold on the way.
    pub fn step(
        &mut self,
        puzzle: &impl Puzzle<Position = P>,
        width: usize,
        is_stopped: impl Fn() -> bool,
    ) -> Option<bool> {
        let width = width.max(1);
        let lines = &self.lines;
        let earlier = puzzle.period().map(|period| lines.keys_back_by(period)).unwrap_or_default();
        let filter = Filter::new(&earlier);
        let mut children =
            Vec::with_capacity((2 * width + WAVE * CHILDREN).min(lines.last().len() * CHILDREN));
        let mut cut = f32::NEG_INFINITY;
        // The child with the fewest cells, even if it is cut: a line may clear most just before it loses.
        let mut emptiest: Option<(u32, Child<P>)> = None;
        for (wave, parents) in lines.last().chunks(WAVE).enumerate() {
            if is_stopped() {
                return None;
            }
            let job = |(job, parents): (usize, &[P])| {
                let first = wave * WAVE + job * JOB;
                let visits = |parent: usize, position: &P| {
                    let key = position.key();
                    if !filter.may_have(key) || earlier.binary_search(&key).is_err() {
                        return 0;
                    }
                    lines.back_from(first + parent).filter(|&earlier| earlier == position).count()
                        as u32
                };
                let mut kept = Vec::new();
                let mut emptiest: Option<(u32, Child<P>)> = None;
                puzzle.expand(lines.depth(), parents, &visits, &mut |parent, position, score| {
                    let child = || Child {
                        key: position.key(),
                        score,
                        parent: (first + parent) as u32,
                        position,
                    };
                    let cells = position.cells();
                    if emptiest.is_none_or(|(least, _)| cells < least) {
                        emptiest = Some((cells, child()));
                    }
                    if score >= cut {
                        kept.push(child());
                    }
                });
                (kept, emptiest)
            };
            for (kept, own) in parents.par_chunks(JOB).enumerate().map(job).collect::<Vec<_>>() {
                children.extend(kept);
                emptiest = emptiest.into_iter().chain(own).min_by_key(|(cells, _)| *cells);
            }
            if children.len() >= 2 * width {
                cut = keep_best(&mut children, width).unwrap_or(cut);
            }
        }
        self.expanded += lines.last().len() as u64;
        let Some((_, emptiest)) = emptiest else { return Some(false) };
        if cleared(self.depth() + 1, &emptiest.position) > Self::cleared(&self.best) {
            self.best = [&emptiest.position]
                .into_iter()
                .chain(lines.back_from(emptiest.parent as usize))
                .copied()
                .collect();
            self.best.reverse();
        }
        keep_best(&mut children, width);
        // The best go first, so that the next step's cut soon rises.
        children.par_sort_unstable_by(by_score);
        let (positions, parents) =
            children.into_iter().map(|child| (child.position, child.parent)).unzip();
        self.lines.push(Layer { positions, parents });
        Some(true)
    }
}
