//! The exact parameters behind an integer network, and the steps that move them.
//!
//! Only the rows of inputs that were on have a gradient, so only they are stepped. Each row has one
//! running mean of its squared slopes, as in the row-wise optimisers of embedding tables. With
//! Adam's two moments for every weight, a step would mostly wait for memory.

use crate::Lane;

const KEEP_POWER: f32 = 0.999;

/// The running mean of the squares of some slopes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Power {
    pub(super) mean: f32,
    /// How much of `mean` is made of slopes, and is no longer its starting zero.
    pub(super) known: f32,
}

impl Power {
    /// Takes in the latest square, and returns what to divide the slopes by.
    #[inline(always)]
    pub(super) fn size_after(&mut self, square: f32) -> f32 {
        // The floor keeps the mean of an idle unit from decaying into slow, subnormal numbers.
        self.mean += (1.0 - KEEP_POWER) * (square + 1e-12 - self.mean);
        self.known += (1.0 - KEEP_POWER) * (1.0 - self.known);
        (self.mean / self.known).sqrt() + 1e-4
    }
}

/// The mean of the squares of `slopes`, whose number is a multiple of a lane's.
#[inline(always)]
pub(super) fn mean_square(slopes: &[f32]) -> f32 {
    let mut squares = Lane::ZERO;
    for &lane in slopes.as_chunks().0 {
        crate::lane::one_at_a_time();
        squares += Lane(lane).zip(Lane(lane), |a, b| a * b);
    }
    squares.total() / slopes.len() as f32
}
