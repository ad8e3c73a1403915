//! Headless Tetris games: piece sources, parallel batches, statistics, rare-event estimates and
//! traces.
//!
//! A result is a pure function of the rules, the player and the seed, whatever the number of
//! threads. Work runs on the current `rayon` pool.
//!
//! ```
//! use tetris_sim::{Agent, Placement, Player, Rules, TetrisSim, View};
//!
//! struct Lowest;
//!
//! impl Agent for Lowest {
//!     fn choose(&self, view: &View<'_>) -> Option<Placement> {
//!         let lowest = view.outcomes().min_by_key(|(after, _)| after.total_height());
//!         lowest.map(|(_, landing)| landing.placement())
//!     }
//! }
//!
//! let games = TetrisSim::new(Rules::default()).play(&Player::from(Lowest), 7, 100)?;
//! assert!(games.pieces().mean() > 20.0);
//! # Ok::<(), tetris_sim::SimError>(())
//! ```

mod assess;
mod batch;
mod clears;
mod error;
mod game;
mod games;
mod interval;
mod monitor;
mod position;
mod result;
mod score;
mod scoring;
mod sim;
mod sources;
mod split;
mod trace;

pub use clears::{Clears, Rates};
pub use error::SimError;
pub use game::{Game, SavedGame};
pub use games::Games;
pub use interval::Interval;
pub use monitor::Monitor;
pub use result::{End, GameResult};
pub use score::Score;
#[expect(deprecated, reason = "an old name")]
pub use scoring::Plan;
pub use scoring::{Method, Scoring};
pub use sim::TetrisSim;
pub use sources::{Pieces, PiecesError};
pub use split::{Estimate, Splitting};
#[doc(no_inline)]
pub use tetris_core::{
    Agent, Board, Controller, Gravity, Piece, PieceSource, Placement, Player, Rules, Size, TopOut,
    View,
};
pub use trace::{Bookmark, Trace, TraceError, TraceErrorKind, TracedMove};

/// Runs the program in the guide to the crates, which depends on this crate alone.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/guides/crates.md")]
struct CratesGuide;
