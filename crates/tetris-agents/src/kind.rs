//! What a kind of brain must provide.

use std::sync::Arc;

use serde::{Serialize, de::DeserializeOwned};
use tetris_core::{Board, Falling, Landing, Placement, Player, Size, View};
use tetris_features::Kernel;
use tetris_settings::{Reader, Settings};

use crate::{BrainError, Evaluator, Reasons};

/// The name of the game that this crate's own players play.
pub(crate) const RESEARCH: &str = "research";

/// Makes a brain whose parameters are all zero, for boards of a size.
pub(crate) type Blank<B> = Arc<dyn Fn(Size) -> Result<B, BrainError> + Send + Sync>;

/// How a brain comes to its moves.
pub(crate) enum Play {
    /// It rates placements, and so can look ahead, judge pieces and teach.
    Rating(Arc<dyn Evaluator>),
    /// In a way of its own.
    Direct(Player),
    /// Not in the research game at all.
    Elsewhere,
}

/// A move that is about to be made.
pub(crate) struct Intent<'a> {
    pub(crate) view: View<'a>,
    /// `None` if the move loses.
    pub(crate) landing: Option<Landing>,
    /// The piece now, in the falling game.
    pub(crate) falling: Option<Falling>,
}

/// What can be asked of any brain, whatever its kind.
pub(crate) trait Mind {
    /// As [`Brain::game`](crate::Brain::game).
    fn game(&self) -> Option<&'static str> {
        Some(RESEARCH)
    }

    /// The board that it was made for, if it can play no other.
    fn size(&self) -> Option<Size>;

    /// Whether it can play on a board of `size`.
    fn check(&self, size: Size) -> Result<(), BrainError> {
        match self.size() {
            Some(made_for) if made_for != size => {
                Err(BrainError::WrongSize { made_for, board: size })
            }
            _ => Ok(()),
        }
    }

    /// All the numbers that training can change.
    fn parameters(&self) -> Vec<f32>;

    /// The parameters that a blank brain starts training from.
    fn first_parameters(&self, _seed: u64) -> Vec<f32> {
        self.parameters()
    }

    fn play(&self, kernel: Kernel) -> Play;

    /// How much a brain that plays [directly](Play::Direct) likes a placement, for `explain`.
    fn liking(&self, _board: &Board, _placement: Placement) -> f32 {
        0.0
    }

    fn reasons(&self, intent: &Intent<'_>) -> Reasons;

    /// TOML that [`Kind::read_toml`] reads back exactly.
    fn to_toml(&self) -> String;
}

/// A kind of brain: how one is made, stored and read.
pub(crate) trait Kind: Mind + Sized {
    /// Its name in `brain.kind`.
    const NAME: &str;

    /// Whether it can be stored and trained.
    const IS_DATA: bool = true;

    /// The settings of `[brain]` that shape it.
    type Shape: Settings + Send + Sync + 'static;

    /// Its part of a `.brain` file, which is frozen once released.
    type Stored: Serialize + DeserializeOwned;

    /// One whose parameters are all zero.
    fn blank(shape: &Self::Shape, size: Size) -> Result<Self, BrainError>;

    /// The same shape with other parameters.
    fn with_parameters(&self, parameters: &[f32]) -> Result<Self, BrainError>;

    /// This blank brain with what `start` knows.
    fn starting_from(&self, start: &Self) -> Result<Self, BrainError>;

    fn to_stored(&self) -> Self::Stored;

    fn from_stored(stored: Self::Stored) -> Result<Self, BrainError>;

    /// Reads all of its TOML but `kind`.
    fn read_toml(reader: &mut Reader) -> Result<Self, BrainError>;
}
