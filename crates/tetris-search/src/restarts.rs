//! Where a search starts again, once its beam can get no wider.
//!
//! A beam spends most of its width on lines that come to nothing. Started from a position of the best
//! game, it spends all of it on a line that is known to go far, and may find a better end for it. The
//! starts sweep the game from its beginning, so that what one gains is the ground for the next.

use serde::{Deserialize, Serialize};
use tetris_solver::{Position, Puzzle};

/// A sweep makes one start in each stretch of so many pieces.
const STRETCH: usize = 16;

/// This is part of the file `beam`, so its fields keep their order.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Restarts {
    /// For each position of the best game, whether a beam has started there. The list may be short.
    is_tried: Vec<bool>,
    /// The pieces before the start of the present beam.
    pub(crate) start: usize,
    /// How many restarts have been made.
    pub(crate) count: u64,
}

impl Restarts {
    /// Notes that the present beam has found a better game, whose later positions are all new.
    pub(crate) fn note_gain(&mut self) {
        self.is_tried.truncate(self.start + 1);
    }

    /// Chooses the start of the next beam on the best game's `line`: the best rated position of the next
    /// stretch that has not been one. `None` if all have.
    pub(crate) fn choose<P: Position>(
        &mut self,
        line: &[P],
        puzzle: &impl Puzzle<Position = P>,
    ) -> Option<usize> {
        self.is_tried.resize(line.len(), false);
        // The first beam started there.
        self.is_tried[0] = true;
        let stretches = line.len().div_ceil(STRETCH);
        let untried = |stretch: usize| {
            let places = stretch * STRETCH..line.len().min((stretch + 1) * STRETCH);
            places.filter(|&place| !self.is_tried[place]).collect::<Vec<_>>()
        };
        let in_turn = (1..=stretches).map(|ahead| (self.start / STRETCH + ahead) % stretches);
        let places = in_turn.map(untried).find(|places| !places.is_empty())?;

        let positions: Vec<P> = places.iter().map(|&place| line[place]).collect();
        let mut scores = vec![0.0; places.len()];
        puzzle.rate(&positions, &mut scores);
        // Of equals, `max_by` takes the last.
        let rated = places.into_iter().zip(scores).rev();
        let (start, _) = rated.max_by(|one, other| one.1.total_cmp(&other.1))?;
        self.is_tried[start] = true;
        self.start = start;
        self.count += 1;
        Some(start)
    }
}
