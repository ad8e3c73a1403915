//! A player that is the user's code, so that it can go wherever a brain does.

use std::{any::Any, fmt, sync::Arc};

use tetris_core::{Player, Size};
use tetris_features::Kernel;
use tetris_settings::{Reader, settings};

use super::Random;
use crate::{
    BrainError, Reasons,
    kind::{Intent, Kind, Mind, Play},
};

/// Any [`Player`] as a brain: it can be scored, watched and reported on, but not stored or trained.
///
/// ```
/// use tetris_agents::{Brain, Own, Random};
///
/// let brain = Brain::Own(Own::new(Random));
/// assert!(Brain::from_bytes(&brain.to_bytes()).is_err());
/// ```
#[derive(Clone)]
pub struct Own(Arc<dyn Any + Send + Sync>);

impl Own {
    /// Wraps an [`Agent`](crate::Agent) or a [`Player`].
    pub fn new(player: impl Into<Player>) -> Self {
        Self::of::<Player>(player.into())
    }

    /// Wraps a player of another game, whose crate says which type that must be.
    pub fn of<P: Any + Send + Sync>(player: P) -> Self {
        Self(Arc::new(player))
    }

    /// What it wraps, if that is a `P`.
    pub fn get<P: Any>(&self) -> Option<&P> {
        self.0.downcast_ref()
    }
}

impl fmt::Debug for Own {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Own")
    }
}

/// Only a clone is equal.
impl PartialEq for Own {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Mind for Own {
    fn size(&self) -> Option<Size> {
        None
    }

    fn check(&self, _: Size) -> Result<(), BrainError> {
        self.get::<Player>().map(drop).ok_or(BrainError::OtherGame)
    }

    fn parameters(&self) -> Vec<f32> {
        Vec::new()
    }

    fn play(&self, _: Kernel) -> Play {
        Play::Direct(self.get().cloned().unwrap_or_else(|| Random.into()))
    }

    fn reasons(&self, intent: &Intent<'_>) -> Reasons {
        intent.landing.map_or(Reasons::NoSafeMove, |_| Reasons::Untold)
    }

    fn to_toml(&self) -> String {
        format!("kind = \"{}\"\n", Self::NAME)
    }
}

settings! {
    pub(crate) struct Shapeless {}
}

impl Kind for Own {
    const NAME: &str = "own";
    const IS_DATA: bool = false;
    type Shape = Shapeless;
    type Stored = ();

    fn blank(_: &Shapeless, _: Size) -> Result<Self, BrainError> {
        Err(BrainError::Code)
    }

    fn with_parameters(&self, _: &[f32]) -> Result<Self, BrainError> {
        Err(BrainError::Code)
    }

    fn starting_from(&self, _: &Self) -> Result<Self, BrainError> {
        Err(BrainError::Code)
    }

    fn to_stored(&self) {}

    fn from_stored((): ()) -> Result<Self, BrainError> {
        Err(BrainError::Code)
    }

    fn read_toml(_: &mut Reader) -> Result<Self, BrainError> {
        Err(BrainError::Code)
    }
}
