//! The placements that score nearly as well as the best, for a slower rating to choose among.

use tetris_core::{Placement, View};

use crate::layout::Layout;

/// Some placements of one view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shortlist(
    /// A bit for each of [`View::placements`].
    u64,
);

impl Shortlist {
    /// Its placements, in tie-break order.
    #[inline(always)]
    pub fn placements(self, view: &View<'_>) -> impl Iterator<Item = Placement> + use<> {
        let placements = &Layout::<u8>::all(view.board().width())[view.piece().index()].placements;
        let mut left = self.0;
        std::iter::from_fn(move || {
            let slot = left.trailing_zeros() as usize;
            left &= left.wrapping_sub(1);
            placements.get(slot).copied()
        })
    }

    /// The placements whose score is at least `least`.
    #[inline(always)]
    pub(crate) fn of(scores: &[f32], least: f32) -> Self {
        let mut list = Self::default();
        for (slot, &score) in scores.iter().enumerate() {
            list.add_if(slot, score >= least);
        }
        list
    }

    #[inline(always)]
    pub(crate) fn add_if(&mut self, slot: usize, is_wanted: bool) {
        self.0 |= u64::from(is_wanted) << slot;
    }
}

/// The lowest score within `margin` of the `best`. No placement that loses reaches it.
#[inline(always)]
pub(crate) fn least_within(margin: f32, best: f32) -> f32 {
    let least = best - margin;
    if least > f32::MIN { least } else { f32::MIN }
}
