//! A player that is the user's code, so that it can go wherever a brain does.

use std::{any::Any, fmt, sync::Arc};

use tetris_core::{Player, Size};
use tetris_features::Kernel;
use tetris_settings::{Reader, settings};

use crate::{
    BrainError, Reasons,
    kind::{Intent, Kind, Mind, Play, RESEARCH},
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
pub struct Own {
    player: Arc<dyn Any + Send + Sync>,
    game: Option<&'static str>,
}

impl Own {
    /// Wraps an [`Agent`](crate::Agent) or a [`Player`].
    pub fn new(player: impl Into<Player>) -> Self {
        Self::of::<Player>(player.into())
    }

    /// Wraps a player of another game, whose crate says which type that must be.
    pub fn of<P: Any + Send + Sync>(player: P) -> Self {
        Self { player: Arc::new(player), game: None }
    }

    /// Says which game it plays, by the name that the option `variant` has for it.
    #[must_use]
    pub fn for_game(self, name: &'static str) -> Self {
        Self { game: Some(name), ..self }
    }

    /// What it wraps, if that is a `P`.
    pub fn get<P: Any>(&self) -> Option<&P> {
        self.player.downcast_ref()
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
        Arc::ptr_eq(&self.player, &other.player)
    }
}

impl Mind for Own {
    fn game(&self) -> Option<&'static str> {
        if self.get::<Player>().is_some() { Some(RESEARCH) } else { self.game }
    }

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
        self.get().cloned().map_or(Play::Elsewhere, Play::Direct)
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
