//! A referee for modern Tetris bots: seeded duels between our agents and any program that speaks the
//! Tetris Bot Protocol, with win rates, ratings and a sequential test.
//!
//! ```
//! use tetris_agents::Kernel;
//! use tetris_versus::{Budget, Contender, Tournament};
//!
//! let contenders = ["dt-20", "random"].map(|name| Contender::find(name, Kernel::fastest()).unwrap());
//! let pairings = Tournament::new(contenders.into(), Budget::Nodes(1)).with_pairs(5).run()?;
//! assert_eq!(pairings[0].wins(), [10, 0]);
//! # Ok::<(), tetris_versus::VersusError>(())
//! ```

mod clock;
mod conformance;
mod contender;
mod entry;
mod error;
mod forfeit;
mod outsider;
mod pairing;
mod process;
mod progress;
mod ratings;
mod referee;
mod seat;
mod skipped;
mod sprt;
mod timed;
mod timing;
mod tournament;
mod trace;

pub use conformance::{Check, check_conformance};
pub use contender::{Budget, Contender};
pub use error::VersusError;
pub use pairing::{Pairing, WinRate};
pub use ratings::{elo, ratings};
pub use skipped::Skipped;
pub use sprt::{Hypothesis, Sprt};
pub use tetris_referee::GameRecord;
pub use tournament::Tournament;
