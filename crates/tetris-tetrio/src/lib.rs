//! TETR.IO's replays: `.ttrm` files of matches, and `.ttr` files of solo games.
//!
//! They hold key presses and no placements, so each game is played again frame by frame, with the
//! site's auto-repeat, gravity, lock delay, bag and garbage. The result is then held against the
//! statistics in the file. We know these rules from halp's library Triangle.js.
//!
//! ```
//! let file = r#"{"replay": {
//!     "options": {"seed": 1},
//!     "events": [{"frame": 9, "type": "keydown", "data": {"key": "hardDrop", "subframe": 0}}],
//!     "results": {"stats": {"piecesplaced": 1, "lines": 0}}
//! }}"#;
//! let replay = tetris_tetrio::Replay::parse(file)?;
//! let game = &replay.rounds[0][0];
//! assert!(game.tally.pieces == 1 && game.doubts.is_empty());
//! # Ok::<(), tetris_tetrio::ReplayError>(())
//! ```

mod chance;
mod engine;
mod falling;
mod file;
mod garbage;
mod options;
mod replay;
mod shift;

pub use replay::{Doubt, Placement, PlayedGame, Replay, ReplayError};
