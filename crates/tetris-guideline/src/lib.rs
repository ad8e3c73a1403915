//! Modern Tetris: the Super Rotation System, hold, the 7-bag, T-spins, attack and garbage.
//!
//! `x` counts from the left wall and `y` from the floor, both from 0. `docs/guideline.md` has the
//! rules. To write a player, implement [`Bot`]; [`protocol::serve`] then offers it to any referee.
//!
//! ```
//! use tetris_guideline::{Game, RuleSet};
//!
//! let mut game = Game::new(RuleSet::default(), 7, 0);
//! while let Some(lowest) = game.moves().into_iter().min_by_key(|next| next.location.top()) {
//!     game.play(lowest)?;
//! }
//! assert!(game.loss().is_some() && game.tally().pieces > 20);
//! # Ok::<(), tetris_guideline::IllegalMove>(())
//! ```

mod active_piece;
mod attack;
mod bag;
mod bot;
mod context;
mod diagnosis;
mod duel;
mod field;
mod flood;
mod game;
mod garbage;
mod generator;
mod kicks;
mod location;
mod movement;
mod perft;
pub mod protocol;
mod route;
mod rule_set;
mod situation;
mod spin;
mod tally;
mod turns;
mod volley;

pub use active_piece::ActivePiece;
pub use attack::{Attack, Clear};
pub use bot::{Appraisal, Bot, Forfeit, Plan, Planned};
pub use context::{Context, Incoming, Opponent};
pub use diagnosis::{Diagnosis, Fault};
pub use duel::{Duel, Outcome};
pub use field::Field;
pub use game::{Game, Lock, Loss};
pub use generator::Generator;
pub use location::{Facing, Location, Move, Spin};
pub use route::{Input, Steered};
pub use rule_set::RuleSet;
pub use situation::{IllegalMove, Situation};
pub use tally::{Measures, Tally};
pub use volley::Volley;
#[doc(no_inline)]
pub use {
    tetris_core::{Piece, Term},
    tetris_cpu::Kernel,
};

/// The former name of [`ActivePiece`].
#[deprecated(note = "use `ActivePiece`")]
pub type Hand = ActivePiece;
