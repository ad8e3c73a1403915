//! From a brain to a player.

use std::sync::Arc;

use tetris_core::{Player, Size};
use tetris_features::Kernel;

use crate::{Brain, BrainError, Evaluator, Search, kind::Play};

impl Brain {
    /// The name of the game that it was made for. `None` for a planner, whose game is the one that
    /// [knows its terms](crate::Planner::known_terms), and for code that has not said.
    pub fn game(&self) -> Option<&'static str> {
        self.mind().game()
    }

    /// Whether it may make use of the pieces that are shown ahead.
    pub fn looks_ahead(&self) -> bool {
        !matches!(self, Self::Random | Self::KeyNet(_))
    }

    /// The board that it was made for, if it can play no other.
    pub fn size(&self) -> Option<Size> {
        self.mind().size()
    }

    /// Whether it can play on a board of `size`.
    ///
    /// # Errors
    /// Says why not.
    pub fn check(&self, size: Size) -> Result<(), BrainError> {
        self.mind().check(size)
    }

    /// All the numbers that training can change.
    pub fn parameters(&self) -> Vec<f32> {
        self.mind().parameters()
    }

    /// Its rating of placements, if it has one.
    pub fn evaluator(&self, kernel: Kernel) -> Option<Arc<dyn Evaluator>> {
        match self.mind().play(kernel) {
            Play::Rating(evaluator) => Some(evaluator),
            Play::Direct(_) | Play::Elsewhere => None,
        }
    }

    /// A player for boards of `size`.
    ///
    /// # Errors
    /// As [`Brain::check`].
    pub fn player(&self, size: Size, kernel: Kernel) -> Result<Player, BrainError> {
        self.check(size)?;
        match self.mind().play(kernel) {
            Play::Rating(evaluator) => Ok(Search::new(evaluator).into()),
            Play::Direct(player) => Ok(player),
            Play::Elsewhere => Err(BrainError::OtherGame),
        }
    }
}
