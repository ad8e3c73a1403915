//! What a [`Playback`](super::Playback) needs of whatever it steps through.

use tetris_guideline::RuleSet;

use crate::{Frame, error::Result, review::Moment};

pub(crate) trait Recording: Send {
    /// The steps of each game. There is at least one game, and each has a step.
    fn steps(&self) -> Vec<u64>;

    /// Each board at a step of a game, with the move that follows.
    fn frames(&mut self, game: usize, step: u64) -> Result<Vec<Frame>>;

    /// The moves of a game, for a review. `rules` are for a recording that has none of its own.
    fn moments(&mut self, game: usize, rules: &RuleSet) -> Result<Vec<Moment>>;

    /// Who played on each board, as far as that is known.
    fn names(&self, _game: usize) -> &[String] {
        &[]
    }
}
