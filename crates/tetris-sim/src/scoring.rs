//! How a score is to be measured.

use crate::{SimError, error::within};

pub(crate) const MOST_GAMES: u64 = 10_000_000;

/// How a score is measured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Plays games out if they are short or splitting is not valid, and splits otherwise. It never
    /// gives an estimate that is not trusted: it then plays games, which may give only a lower bound.
    #[default]
    Auto,
    /// Plays games out.
    Play,
    /// Estimates by splitting.
    Split,
}

impl std::str::FromStr for Method {
    type Err = SimError;

    fn from_str(name: &str) -> Result<Self, SimError> {
        match tetris_text::normalised(name).as_str() {
            "auto" => Ok(Self::Auto),
            "play" => Ok(Self::Play),
            "split" => Ok(Self::Split),
            _ => Err(SimError::UnknownMethod(name.into())),
        }
    }
}

/// Settings for [`TetrisSim::assess`](crate::TetrisSim::assess). The default answers in seconds for any player.
///
/// ```
/// use tetris_agents::{Brain, Kernel};
/// use tetris_sim::{Score, Scoring, Size, TetrisSim};
///
/// let player = Brain::find("lame")?.player(Size::default(), Kernel::fastest())?;
/// let scoring = Scoring::default().with_budget(500_000);
/// let score = TetrisSim::new(Size::default()).assess(&player, 0, scoring)?;
/// assert!(matches!(score, Score::Played(_)) && score.lines().contains(44.3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scoring {
    pub(crate) method: Method,
    pub(crate) games: Option<u64>,
    pub(crate) budget: Option<u64>,
    pub(crate) spacing: Option<u32>,
}

impl Scoring {
    /// For a game that can only be played out: how many of up to `max_pieces` to play, or else `usual`.
    ///
    /// # Errors
    /// If it asks for splitting, or a number is out of range.
    pub fn games_of(self, max_pieces: u64, usual: u64) -> Result<u64, SimError> {
        if self.method == Method::Split || self.spacing.is_some() {
            return Err(SimError::CannotSplit("it is only for the research game".into()));
        }
        let paid = self.budget.map(|budget| (budget / max_pieces.max(1)).clamp(1, MOST_GAMES));
        let games = self.games.or(paid).unwrap_or(usual);
        within("the number of games", games, 1, MOST_GAMES).map(|()| games)
    }

    /// Uses `method`.
    #[must_use]
    pub const fn with_method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Plays out exactly this many games, however long they take.
    #[must_use]
    pub const fn with_games(self, games: u64) -> Self {
        Self { games: Some(games), ..self }
    }

    /// Spends at most this many pieces on splitting, and about as many on playing out. The default
    /// is 30 million over the player's [effort](tetris_core::Agent::effort).
    #[must_use]
    pub const fn with_budget(self, pieces: u64) -> Self {
        Self { budget: Some(pieces), ..self }
    }

    /// See [`Splitting::with_spacing`](crate::Splitting::with_spacing).
    #[must_use]
    pub const fn with_spacing(self, spacing: u32) -> Self {
        Self { spacing: Some(spacing), ..self }
    }
}

/// The earlier name of [`Scoring`].
#[deprecated(note = "it is called Scoring")]
pub type Plan = Scoring;
