//! Keeping the best distinct children of one step.

use std::cmp::Ordering;

use rayon::prelude::*;

use crate::{Position, Puzzle, lines::Layer};

/// The children that one thread rates in full at a time.
const RATED_TOGETHER: usize = 1024;

/// A position that one move leads to.
#[derive(Clone, Copy)]
pub(crate) struct Child<P> {
    /// The position's [key](Position::key).
    key: u64,
    score: f32,
    /// The index of its parent in the last layer.
    pub(crate) parent: u32,
    pub(crate) position: P,
}

impl<P: Position> Child<P> {
    fn new(parent: usize, position: P, score: f32) -> Self {
        Self { key: position.key(), score, parent: parent as u32, position }
    }

    /// The higher score comes first. Keys settle ties, so that no order depends on the threads.
    fn by_score(&self, other: &Self) -> Ordering {
        other.score.total_cmp(&self.score).then(self.key.cmp(&other.key))
    }

    /// Whether it is the one to keep, of two ways to the same position.
    fn replaces(&self, other: &Self) -> bool {
        other.score.total_cmp(&self.score).then(self.parent.cmp(&other.parent)).is_lt()
    }
}

/// The first child with the fewest cells. It is remembered even if its score is too low to keep it,
/// since a line may clear most just before it loses.
#[derive(Clone, Copy)]
struct Emptiest<P> {
    cells: u32,
    child: Child<P>,
}

/// What one job has found.
pub(crate) struct Found<P> {
    cut: f32,
    kept: Vec<Child<P>>,
    emptiest: Option<Emptiest<P>>,
}

impl<P: Position> Found<P> {
    #[inline]
    pub(crate) fn offer(&mut self, parent: usize, position: P, score: f32) {
        let cells = position.cells();
        if self.emptiest.is_none_or(|emptiest| cells < emptiest.cells) {
            self.emptiest = Some(Emptiest { cells, child: Child::new(parent, position, score) });
        }
        if score >= self.cut {
            self.kept.push(Child::new(parent, position, score));
        }
    }
}

/// What all the jobs of a step have found so far.
pub(crate) struct Children<P> {
    /// How many are wanted.
    width: usize,
    /// Enough children are known that score at least this, so no job keeps a worse one.
    cut: f32,
    kept: Vec<Child<P>>,
    emptiest: Option<Emptiest<P>>,
}

impl<P: Position> Children<P> {
    pub(crate) fn new(width: usize, capacity: usize) -> Self {
        Self { width, cut: f32::NEG_INFINITY, kept: Vec::with_capacity(capacity), emptiest: None }
    }

    /// An empty list for a job to fill.
    pub(crate) fn start_job(&self) -> Found<P> {
        Found { cut: self.cut, kept: Vec::new(), emptiest: None }
    }

    /// Adds what the jobs of one wave have found, and raises the cut if there are twice too many.
    pub(crate) fn add_wave(&mut self, jobs: Vec<Found<P>>) {
        for found in jobs {
            self.kept.extend(found.kept);
            if let Some(own) = found.emptiest
                && self.emptiest.is_none_or(|emptiest| own.cells < emptiest.cells)
            {
                self.emptiest = Some(own);
            }
        }
        if self.kept.len() >= self.width.saturating_mul(2) {
            self.keep_best();
        }
    }

    /// Has `puzzle` rate the best children in full, of which only the best `width` are then wanted.
    /// `None` if `is_stopped` came to hold on the way.
    pub(crate) fn rate_in_full(
        &mut self,
        puzzle: &dyn Puzzle<Position = P>,
        width: usize,
        is_stopped: &dyn Fn() -> bool,
    ) -> Option<()> {
        self.keep_best();
        for wave in self.kept.chunks_mut(64 * RATED_TOGETHER) {
            if is_stopped() {
                return None;
            }
            wave.par_chunks_mut(RATED_TOGETHER).for_each(|children| {
                let (positions, mut scores): (Vec<P>, Vec<f32>) =
                    children.iter().map(|child| (child.position, child.score)).unzip();
                puzzle.rate(&positions, &mut scores);
                for (child, score) in children.iter_mut().zip(scores) {
                    child.score = score;
                }
            });
        }
        self.width = width;
        self.drop_worst();
        Some(())
    }

    /// The child with the fewest cells; `None` if there is no child at all.
    pub(crate) fn emptiest(&self) -> Option<Child<P>> {
        self.emptiest.map(|emptiest| emptiest.child)
    }

    /// The best distinct children. The best go first, so that the next step's cut soon rises.
    pub(crate) fn into_layer(mut self) -> Layer<P> {
        self.keep_best();
        self.kept.par_sort_unstable_by(Child::by_score);
        Layer {
            positions: self.kept.iter().map(|child| child.position).collect(),
            parents: self.kept.iter().map(|child| child.parent).collect(),
        }
    }

    /// Merges equal positions, and drops all but the best `width`.
    fn keep_best(&mut self) {
        self.merge_equals();
        self.drop_worst();
    }

    fn merge_equals(&mut self) {
        // Keys are hashes already, so they pick their slots. A slot has a place in `kept`.
        const FREE: u32 = u32::MAX;
        let mut slots = vec![FREE; 2 * self.kept.len() + 1];
        let mut distinct = 0;
        for place in 0..self.kept.len() {
            let child = self.kept[place];
            let mut slot = ((u128::from(child.key) * slots.len() as u128) >> 64) as usize;
            while slots[slot] != FREE && self.kept[slots[slot] as usize].key != child.key {
                slot = if slot == 0 { slots.len() - 1 } else { slot - 1 };
            }
            if slots[slot] == FREE {
                slots[slot] = distinct as u32;
                self.kept[distinct] = child;
                distinct += 1;
            } else if child.replaces(&self.kept[slots[slot] as usize]) {
                self.kept[slots[slot] as usize] = child;
            }
        }
        self.kept.truncate(distinct);
    }

    fn drop_worst(&mut self) {
        if self.kept.len() > self.width {
            let (_, worst, _) = self.kept.select_nth_unstable_by(self.width - 1, Child::by_score);
            self.cut = worst.score;
            self.kept.truncate(self.width);
        }
    }
}
