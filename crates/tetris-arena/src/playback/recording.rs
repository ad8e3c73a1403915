//! What a [`Playback`](super::Playback) needs of whatever it steps through.

use crate::{Frame, error::Result};

pub(crate) trait Recording: Send {
    /// The steps of each game. There is at least one game, and each has a step.
    fn steps(&self) -> Vec<u64>;

    /// Each board at a step of a game, with the move that follows.
    fn frames(&mut self, game: usize, step: u64) -> Result<Vec<Frame>>;

    /// Who played on each board, as far as that is known.
    fn names(&self, _game: usize) -> &[String] {
        &[]
    }
}
