//! What the kernel picks for a view.

use tetris_core::Placement;

/// A placement with its score.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    placement: Placement,
    score: f32,
}

impl Choice {
    /// Pairs a placement with its score.
    #[inline]
    pub const fn new(placement: Placement, score: f32) -> Self {
        Self { placement, score }
    }

    /// `None` if `score` is minus infinity, as that of a placement that loses is.
    #[inline(always)]
    pub(crate) fn unless_lost(placement: Placement, score: f32) -> Option<Self> {
        // Whole numbers compare faster, and minus infinity has only one form.
        (score.to_bits() != f32::NEG_INFINITY.to_bits()).then_some(Self { placement, score })
    }

    /// Where the piece goes.
    #[inline]
    pub const fn placement(self) -> Placement {
        self.placement
    }

    /// Higher is better.
    #[inline]
    pub const fn score(self) -> f32 {
        self.score
    }
}
