//! The games of a HATETRIS setup.

use tetris_core::Stream;
use tetris_hatetris::Game;

use crate::{Setup, options::HatetrisOptions};

/// The mild enemy can be led round for ever, so a game has a cap.
const PIECES: u64 = 20_000;

#[derive(Clone)]
pub(crate) struct Hatetris {
    pub(crate) setup: Setup,
    pub(crate) options: HatetrisOptions,
}

impl Hatetris {
    pub(super) fn cap(&self) -> u64 {
        self.setup.max_pieces.unwrap_or(PIECES)
    }

    /// The game after its opening.
    pub(super) fn game(&self, seed: u64, number: u64) -> Game {
        let mut game = Game::new(self.options.enemy);
        let mut stream = Stream::new(seed, "hatetris opening", number);
        for _ in 0..self.options.opening.min(self.cap()) {
            let outcomes = game.outcomes();
            let drawn = outcomes.get(stream.below(outcomes.len().max(1) as u32) as usize);
            drawn
                .and_then(|well| game.route(well))
                .into_iter()
                .flatten()
                .for_each(|key| _ = game.press(key));
        }
        game
    }
}
