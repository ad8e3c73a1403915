//! The simulator's settings.

use std::sync::Arc;

use tetris_core::{Board, Gravity, PieceSource, Rules, View};

use crate::{Monitor, Pieces, SimError, error::within};

/// Plays games under fixed rules. It is cheap to clone.
///
/// Game `n` of a seed always gets the same pieces, whoever plays it. An agent that picks a
/// placement which its view does not offer ends the work with [`SimError::NotOffered`].
///
/// ```
/// use std::sync::Arc;
/// use tetris_agents::{Brain, Kernel};
/// use tetris_sim::{Pieces, Size, TetrisSim};
///
/// let player = Brain::find("dellacherie")?.player(Size::default(), Kernel::fastest())?;
/// let bag: Pieces = "bag".parse()?;
/// let sim = TetrisSim::new(Size::default()).with_pieces(Arc::new(bag)).with_max_pieces(500);
/// assert_eq!(sim.play(&player, 0, 10)?.capped(), 10);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct TetrisSim {
    pub(crate) start: Board,
    pub(crate) source: Arc<dyn PieceSource>,
    pub(crate) preview: usize,
    pub(crate) gravity: Gravity,
    pub(crate) max_pieces: u64,
    pub(crate) monitor: Monitor,
}

impl TetrisSim {
    /// The most games in one batch, over all its players.
    pub const MOST_GAMES: u64 = crate::scoring::MOST_GAMES;

    /// Uniform pieces, no preview and no piece limit, on an empty board.
    pub fn new(rules: impl Into<Rules>) -> Self {
        Self {
            start: Board::new(rules),
            source: Arc::new(Pieces::default()),
            preview: 0,
            gravity: Gravity::default(),
            max_pieces: u64::MAX,
            monitor: Monitor::default(),
        }
    }

    /// Deals from `source`.
    #[must_use]
    pub fn with_pieces(self, source: Arc<dyn PieceSource>) -> Self {
        Self { source, ..self }
    }

    /// Shows this many pieces ahead.
    ///
    /// # Errors
    /// If that is more than [`View::MOST_PREVIEWS`].
    pub fn with_preview(self, preview: usize) -> Result<Self, SimError> {
        within("the preview", preview as u64, 0, View::MOST_PREVIEWS as u64)?;
        Ok(Self { preview, ..self })
    }

    /// Sets how fast pieces fall for a player that presses keys. Agents just drop theirs.
    #[must_use]
    pub fn with_gravity(self, gravity: Gravity) -> Self {
        Self { gravity, ..self }
    }

    /// Caps each game at this many pieces.
    #[must_use]
    pub fn with_max_pieces(self, max_pieces: u64) -> Self {
        Self { max_pieces, ..self }
    }

    /// Starts each game on `board`, and takes its rules.
    #[must_use]
    pub fn with_start(self, board: Board) -> Self {
        Self { start: board, ..self }
    }

    /// Reports to `monitor`, and obeys it.
    #[must_use]
    pub fn with_monitor(self, monitor: Monitor) -> Self {
        Self { monitor, ..self }
    }

    /// The size and the top-out rule.
    pub fn rules(&self) -> Rules {
        self.start.rules()
    }

    /// Whether one batch can hold `games` games for each of so many players.
    pub(crate) fn check_games(players: usize, games: u64) -> Result<(), SimError> {
        within("the number of games", games, 1, Self::MOST_GAMES / players.max(1) as u64)
    }
}
