//! The baseline that knows nothing.

use arrayvec::ArrayVec;
use tetris_core::{Agent, Placement, Stream, View};

/// Picks uniformly among the placements that do not lose.
#[derive(Clone, Copy, Debug, Default)]
pub struct Random;

impl Agent for Random {
    fn choose(&self, view: &View<'_>) -> Option<Placement> {
        let safe: ArrayVec<Placement, { Placement::MOST }> =
            view.outcomes().map(|(_, landing)| landing.placement()).collect();
        let pick = Stream::new(view.dice(), "random agent", 0).below(safe.len().max(1) as u32);
        safe.get(pick as usize).copied()
    }
}
