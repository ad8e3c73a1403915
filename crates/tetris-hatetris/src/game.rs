//! A game, key by key.

use std::collections::HashMap;

use tetris_core::Piece;
use tetris_cpu::Kernel;

use crate::{Key, Replay, Survey, Well, falling::Falling};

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
    survey: Box<Survey>,
    /// Each well that a piece was dealt in, the present one last.
    wells: Vec<Well>,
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
            survey: Survey::new(Kernel::fastest()),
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
        self.survey.take(&[well]);
        *self.visits.entry(well).or_default() += u32::from(self.enemy == Enemy::Hatetris);
        self.falling =
            Falling::new(self.survey.dealt(0, |well| self.visits.get(well).copied().unwrap_or(0)));
    }

    /// Makes a move. Returns whether it locked the piece. Once the game is over it does nothing.
    pub fn press(&mut self, key: Key) -> bool {
        if self.is_over {
            return false;
        }
        self.keys.push(key);
        let moved = self.falling.moved(self.well(), key);
        self.falling = moved.unwrap_or(self.falling);
        let locks = moved.is_none() && key == Key::Down;
        if locks {
            match self.falling.locked(self.well()) {
                Some(well) => self.deal(well),
                None => self.is_over = true,
            }
        }
        locks
    }

    /// Presses down until the piece locks.
    pub fn hard_drop(&mut self) {
        while !self.is_over && !self.press(Key::Down) {}
    }

    /// The wells that the piece could leave from where it appeared, without ending the game.
    pub fn outcomes(&self) -> Vec<Well> {
        let mut outcomes = Vec::new();
        self.survey.outcomes(0, self.piece(), |well| outcomes.push(well));
        outcomes
    }

    /// The fewest keys from where the piece is now to a lock that leaves `goal`; `None` if there are none.
    pub fn route(&self, goal: &Well) -> Option<Vec<Key>> {
        self.falling.route(self.well(), goal).filter(|_| !self.is_over)
    }

    /// How many of `keys` would lock the piece, if they do, and the cells that it would then have.
    pub fn follow(&self, keys: &[Key]) -> (Option<usize>, [(usize, usize); 4]) {
        let mut falling = self.falling;
        let locks = |&key: &Key| {
            let moved = falling.moved(self.well(), key);
            falling = moved.unwrap_or(falling);
            moved.is_none() && key == Key::Down
        };
        (keys.iter().position(locks).map(|last| last + 1), falling.cells())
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
        (4 * (self.wells.len() as u64 - 1) - u64::from(self.well().cells())) / Well::WIDTH as u64
    }

    /// Its moves so far.
    pub fn replay(&self) -> Replay {
        Replay::from(self.keys.clone())
    }
}
