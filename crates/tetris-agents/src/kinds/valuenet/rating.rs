//! Running the network on a move's shortlist, with the work that its placements share done once.

use std::{cell::Cell, ops::Range};

use tetris_core::{Board, Placement, View};
use tetris_nn::{Input, Lane, Scratch};

use super::{
    ValueNet,
    inputs::Surface,
    shortlist::{self, Listed, UNRATED},
    touched::Ground,
};
use crate::evaluator::finite;

/// Takes a view's number, its shortlist and their scores. It is called through a pointer, since each
/// copy of the rating is large.
type OnRated<'a> = dyn FnMut(usize, &[Listed], &[f32]) + 'a;

/// Memory that a thread keeps between moves.
#[derive(Default)]
struct Work {
    listed: Vec<Listed>,
    /// For each view, its part of `listed`.
    lists: Vec<Range<usize>>,
    /// The first layer's sums over the columns left of each column, and then over those from each
    /// on. A move that clears nothing then costs only the few columns that it touches.
    sums: Vec<Lane>,
    changes: Vec<Change>,
    scratch: Scratch,
}

/// What a move adds to the sums of the columns that it leaves alone.
#[derive(Clone)]
struct Change {
    /// The numbers of those two sums.
    untouched: [usize; 2],
    ones: [u16; 50],
    count: usize,
}

impl ValueNet {
    /// Hands `rated` the shortlist of each view, and its scores. Adjacent views of one board share
    /// part of the work.
    pub(super) fn rate(&self, views: &[View<'_>], rated: &mut OnRated<'_>) {
        thread_local!(static SPARE: Cell<Work> = Cell::default());

        let mut work = SPARE.take();
        work.listed.clear();
        work.lists.resize(views.len(), 0..0);
        self.scorer.rate(views, |i, rated| {
            let start = work.listed.len();
            self.kernel.accelerate(
                #[inline(always)]
                || shortlist::extend(&mut work.listed, &rated, self.shortlist),
            );
            work.lists[i] = start..work.listed.len();
        });
        work.sums
            .resize(2 * (self.size.width() + 1) * self.network.first_biases().len(), Lane::ZERO);
        work.changes.resize(self.shortlist, Change { untouched: [0; _], ones: [0; _], count: 0 });
        let is_of_size = |view: &View<'_>| view.board().rules().size() == self.size;
        assert!(views.iter().all(is_of_size), "the network was made for another board");
        self.kernel.accelerate(
            #[inline(always)]
            || {
                let mut surface = Surface::BLANK;
                let mut ground = Ground::new();
                let mut scores = [0.0; Placement::MOST];
                for (i, view) in views.iter().enumerate() {
                    let is_new = i == 0 || !std::ptr::eq(view.board(), views[i - 1].board());
                    if is_new {
                        surface.set(view.board());
                        ground.set(&surface);
                    }
                    let listed = &work.listed[work.lists[i].clone()];
                    for (listed, change) in listed.iter().zip(&mut work.changes) {
                        self.find_change(view.board(), &ground, listed, change);
                    }
                    if is_new {
                        self.sum_columns(&surface, &mut work.sums);
                    }
                    let scores = &mut scores[..listed.len()];
                    self.score(listed, &work.changes, &work.sums, &mut work.scratch, scores);
                    rated(i, listed, scores);
                }
            },
        );
        SPARE.set(work);
    }

    #[inline(always)]
    fn sum_columns(&self, surface: &Surface, sums: &mut [Lane]) {
        let width = self.size.width();
        let biases = self.network.first_biases();
        let stacks = self.layout.stacks(surface);
        let windows = self.layout.windows(surface);
        let (from_left, from_right) = sums.split_at_mut((width + 1) * biases.len());
        from_left[..biases.len()].copy_from_slice(biases);
        from_right[..biases.len()].fill(Lane::ZERO);
        // A window is added with the last of its columns, so the first two columns come without.
        // Every move changes a column, so no sum over all of them is needed.
        let stack = |x: usize| [stacks[2 * x % 32], stacks[(2 * x + 1) % 32]];
        let with_window =
            |x: usize, window: usize| [stack(x)[0], stack(x)[1], windows[window % 16]];
        let later = 2 * biases.len();
        let network = &*self.network;
        network.sum_in_steps((0..2).map(stack), from_left);
        network
            .sum_in_steps((2..width - 1).map(|x| with_window(x, x - 2)), &mut from_left[later..]);
        network.sum_in_steps((width - 2..width).rev().map(stack), from_right);
        network.sum_in_steps(
            (1..width - 2).rev().map(|x| with_window(x, x + 1)),
            &mut from_right[later..],
        );
    }

    #[inline(always)]
    fn find_change(&self, board: &Board, ground: &Ground, listed: &Listed, change: &mut Change) {
        let placement = listed.placement;
        let (overall, ones) = change.ones.split_first_chunk_mut().expect("there is room");
        let ones = ones.first_chunk_mut().expect("there is room");
        *overall = self.layout.overall(&listed.values);
        let (count, columns) = if listed.clears
            && let Some((after, _)) = board.after(placement)
        {
            let mut surface = Surface::BLANK;
            surface.set(&after);
            (self.layout.all(&surface, ones), 0..board.width())
        } else {
            let y = board.drop_height(placement).unwrap_or(0);
            (
                ground.touched(self.layout, placement, y, ones),
                placement.x()..placement.x() + placement.shape().width(),
            )
        };
        change.count = 2 + count;
        change.untouched = [columns.start, 2 * board.width() + 1 - columns.end];
    }

    #[inline(always)]
    fn score(
        &self,
        listed: &[Listed],
        changes: &[Change],
        sums: &[Lane],
        scratch: &mut Scratch,
        scores: &mut [f32],
    ) {
        let lanes = self.network.first_biases().len();
        let first_value = self.layout.first_value();
        self.network.outputs(
            #[inline(always)]
            |i| {
                let Change { untouched: [left, right], ref ones, count } = changes[i];
                let input = Input::ones(&ones[..count]).and(first_value, &listed[i].values);
                ([&sums[left * lanes..], &sums[right * lanes..]], input)
            },
            scratch,
            scores,
        );
        for score in scores {
            *score = finite(-*score).max(UNRATED);
        }
    }
}
