//! What a game is, and the traits by which scoring, training and screens reach any game.
//!
//! Each game has a [`Description`], and a [`Setup`] names one with all its options. Its [`Arena`]
//! scores brains and starts [`Session`]s, and a session gives the [`Frame`]s that screens draw.
//!
//! | To | Use |
//! |---|---|
//! | let a person play | [`PlayLoop`] |
//! | show agents side by side | [`Lineup`] |
//! | ask what an agent would play, and why | [`Setup::analyse`] |
//! | step through a recording | [`Playback`] |
//! | find a recorded player's worst moves | [`Reviewer`] |
//! | find a perfect clear | [`Setup::perfect_clear`] |
//! | tell what a file is | [`FileKind`] |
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

mod analysis;
mod arena;
mod attacks;
mod control;
mod description;
mod error;
mod frame;
mod game_error;
mod games;
mod ladder;
mod legal_moves;
mod line;
mod lineup;
mod lockstep;
mod mend;
mod objective;
mod opening;
mod options;
mod play;
mod playback;
mod position;
mod results;
mod review;
mod rival;
mod session;
mod setup;
mod stack;
pub mod unstable;

pub use analysis::{Analysis, KeyPress, Question, RatedMove, RunnerUp};
pub use arena::Arena;
pub use attacks::{Attacks, exchange};
pub use control::{Binding, Control};
pub use description::{Ability, Description};
pub use error::LabError;
pub use frame::{FallingPiece, Frame};
pub use game_error::GameError;
pub use ladder::Rung;
pub use legal_moves::LegalMove;
pub use line::{Line, LineMove};
pub use lineup::Lineup;
pub use mend::Mend;
pub use objective::Objective;
pub use opening::FileKind;
pub use options::Purpose;
pub use play::{AutoRepeat, PlayLoop};
pub use playback::{Playback, ReplayScore};
pub use results::Results;
pub use review::{Mistake, PlayerSummary, Review, Reviewer};
pub use rival::Rival;
pub use session::{Alternative, Session};
pub use setup::Setup;
pub use stack::{Cells, Stack};
#[doc(no_inline)]
pub use {
    tetris_agents::Brain,
    tetris_core::Cell,
    tetris_settings::{Setting, SettingError, SettingErrorKind, Values},
    tetris_sim::Scoring,
};
