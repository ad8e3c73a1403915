//! Keeping the best distinct children of one step.

use rayon::prelude::*;

use crate::{
    Position, Puzzle,
    lines::Layer,
    pool::{Child, Pool},
};

/// The children that one thread rates in full at a time.
const RATED_TOGETHER: usize = 1024;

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
    kept: Pool<P>,
    emptiest: Option<Emptiest<P>>,
}

impl<P: Position> Children<P> {
    pub(crate) fn new(width: usize, capacity: usize) -> Self {
        Self { width, cut: f32::NEG_INFINITY, kept: Pool::new(width, capacity), emptiest: None }
    }

    /// An empty list for a job to fill.
    pub(crate) fn start_job(&self) -> Found<P> {
        Found { cut: self.cut, kept: Vec::new(), emptiest: None }
    }

    /// Adds what the jobs of one wave have found, and raises the cut if there are twice too many.
    pub(crate) fn add_wave(&mut self, jobs: Vec<Found<P>>) {
        for found in jobs {
            self.kept.add(&found.kept);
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
        let mut jobs: Vec<_> = self.kept.chunks_mut(RATED_TOGETHER).collect();
        for wave in jobs.chunks_mut(64) {
            if is_stopped() {
                return None;
            }
            wave.par_iter_mut().for_each(|children| {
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
        let sorted = self.kept.into_sorted();
        Layer {
            positions: sorted.iter().map(|child| child.position).collect(),
            parents: sorted.iter().map(|child| child.parent).collect(),
        }
    }

    /// Merges equal positions, and drops all but the best `width`.
    fn keep_best(&mut self) {
        self.kept.merge_equals();
        self.drop_worst();
    }

    fn drop_worst(&mut self) {
        if self.kept.len() > self.width {
            self.cut = self.kept.keep_best(self.width);
        }
    }
}
