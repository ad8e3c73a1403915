//! A game, key by key.

use std::collections::HashMap;

use tetris_core::Piece;
use tetris_cpu::Kernel;
use tetris_hatetris_moves::MoveGenerator;

use crate::{Key, Replay, Well, falling::Falling};

/// Who chooses the pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Enemy {
    /// It deals the worst of the pieces that lead least to wells which the game has had.
    #[default]
    Hatetris,
    /// It deals the worst piece, and so can be led round in a loop. This was the game until June 2021.
    Mild,
}

/// A game in progress. The [crate's page](crate) has an example.
#[derive(Clone, Debug)]
pub struct Game {
    enemy: Enemy,
    /// It has the moves of the present well, in lane 0.
    generator: Box<MoveGenerator>,
    /// Each well that a piece was dealt in, the present one last.
    wells: Vec<Well>,
    /// How often the game has had each well, as far as the enemy cares.
    visits: HashMap<Well, u32>,
    falling: Falling,
    keys: Vec<Key>,
    is_over: bool,
}

impl Game {
    /// An empty well, with its first piece.
    pub fn new(enemy: Enemy) -> Self {
        let mut game = Self {
            enemy,
            generator: MoveGenerator::new(Kernel::fastest()),
            wells: Vec::new(),
            visits: HashMap::new(),
            falling: Falling::new(Piece::S),
            keys: Vec::new(),
            is_over: false,
        };
        game.deal(Well::default());
        game
    }

    fn deal(&mut self, well: Well) {
        self.wells.push(well);
        if self.enemy == Enemy::Hatetris {
            *self.visits.entry(well).or_default() += 1;
        }
        self.generator.generate(&[well]);
        let visits = |well: &Well| self.visits.get(well).copied().unwrap_or(0);
        self.falling = Falling::new(self.generator.dealt_piece(0, visits));
    }

    /// Makes a move. Returns whether it locked the piece. Once the game is over it does nothing.
    pub fn press(&mut self, key: Key) -> bool {
        if self.is_over {
            return false;
        }
        self.keys.push(key);
        let well = *self.well();
        let locks = self.falling.press(&well, key);
        if locks {
            match self.falling.locked(&well) {
                Some(well) => self.deal(well),
                None => self.is_over = true,
            }
        }
        locks
    }

    /// Presses down until the piece locks.
    pub fn hard_drop(&mut self) {
        while !self.is_over {
            let has_locked = self.press(Key::Down);
            if has_locked {
                return;
            }
        }
    }

    /// The wells that the piece could leave from where it appeared, without ending the game.
    pub fn outcomes(&self) -> Vec<Well> {
        let mut outcomes = Vec::new();
        self.generator.each_child(0, self.piece(), |well| outcomes.push(well));
        outcomes
    }

    /// The fewest keys from where the piece is now to a lock that leaves `goal`; `None` if there are none.
    pub fn route(&self, goal: &Well) -> Option<Vec<Key>> {
        if self.is_over { None } else { self.falling.route(self.well(), goal) }
    }

    /// How many of `keys` would lock the piece, if they do, and the cells that it would then have.
    pub fn follow(&self, keys: &[Key]) -> (Option<usize>, [(usize, usize); 4]) {
        let mut falling = self.falling;
        for (index, &key) in keys.iter().enumerate() {
            let locks = falling.press(self.well(), key);
            if locks {
                return (Some(index + 1), falling.cells());
            }
        }
        (None, falling.cells())
    }

    /// How many moves it has had.
    pub fn moves(&self) -> usize {
        self.keys.len()
    }

    /// The cells that the piece would have after a [drop](Game::hard_drop).
    pub fn ghost(&self) -> [(usize, usize); 4] {
        self.falling.dropped(self.well()).cells()
    }

    /// The piece in play, or the one that ended the game.
    pub fn piece(&self) -> Piece {
        self.falling.piece
    }

    /// The cells that have locked, without a piece that ended the game.
    pub fn well(&self) -> &Well {
        &self.wells[self.wells.len() - 1]
    }

    /// Each well that it has had, from the empty one to [`Game::well`].
    pub fn wells(&self) -> &[Well] {
        &self.wells
    }

    /// Whether a piece has locked above the bar.
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// The pieces that have locked, with one that ended the game.
    pub fn pieces(&self) -> u64 {
        self.wells.len() as u64 - u64::from(!self.is_over)
    }

    /// The rows cleared, which is the score.
    pub fn lines(&self) -> u64 {
        let cells_added = 4 * (self.wells.len() as u64 - 1);
        let cells_cleared = cells_added - u64::from(self.well().cells());
        cells_cleared / Well::WIDTH as u64
    }

    /// Its moves so far.
    pub fn replay(&self) -> Replay {
        Replay::from(self.keys.clone())
    }
}
