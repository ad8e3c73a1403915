//! What a game is, and the traits by which scoring, training and screens reach any game.
//!
//! A [`Setup`] names a game with all its options. Its [`Arena`] scores brains and starts
//! [`Session`]s, and a session gives the [`Frame`]s that screens draw.
//!
//! ```
//! use tetris_arena::{Brain, Scoring, Setup};
//!
//! let setup = Setup::from_options([("size", "8x8"), ("pieces", "bag")])?;
//! let brains = [Brain::find("lame")?, Brain::find("dellacherie")?];
//! let results = setup.arena().assess(&brains, 0, Scoring::default().with_games(50))?;
//! assert!(results[1].score().beats(results[0].score()));
//! # Ok::<(), tetris_arena::LabError>(())
//! ```

mod arena;
mod error;
mod frame;
mod games;
mod guideline;
mod hatetris;
mod lineup;
mod objective;
mod options;
mod pieces;
mod playback;
mod position;
mod recorded;
mod research;
mod results;
mod rival;
mod rule_set;
mod session;
mod setup;
mod stack;

pub use arena::Arena;
pub use error::LabError;
pub use frame::{FallingPiece, Frame};
pub use lineup::Lineup;
pub use objective::Objective;
pub use playback::Playback;
pub use results::Results;
pub use rival::Rival;
pub use session::{Alternative, Control, Session, exchange};
pub use setup::Setup;
pub use stack::{Cells, Stack};
#[doc(no_inline)]
pub use {
    tetris_agents::Brain,
    tetris_core::Cell,
    tetris_settings::{Setting, SettingError, SettingErrorKind, Values},
    tetris_sim::Scoring,
};
