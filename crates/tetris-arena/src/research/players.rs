//! The simulator and the players of a setup.

use tetris_agents::{Brain, Steering};
use tetris_core::Player;
use tetris_sim::TetrisSim;

use crate::{Setup, error::Result};

impl Setup {
    /// A simulator of this game. It has no piece limit, unless one was set.
    pub fn sim(&self) -> TetrisSim {
        TetrisSim::new(self.rules())
            .with_start(self.start())
            .with_pieces(self.pieces())
            .with_gravity(self.gravity().unwrap_or_default())
            .with_max_pieces(self.max_pieces.unwrap_or(u64::MAX))
            .with_monitor(self.monitor().clone())
            .with_preview(self.preview())
            .expect("the preview was checked")
    }

    /// `brain`, ready to play this game.
    ///
    /// # Errors
    /// If it cannot play on this board.
    pub fn player(&self, brain: &Brain) -> Result<Player> {
        let player = brain.player(self.rules().size(), self.kernel())?;
        Ok(if self.gravity().is_some() { Player::Controller(Steering::of(player)) } else { player })
    }
}
