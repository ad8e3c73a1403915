//! Holding bots to the rules of the guideline game: one turn, one duel, and the trace of a match.
//!
//! This crate is what `tetris-arena` and `tetris-versus` share, and it may change. Only what they
//! re-export is stable.
//!
//! ```
//! use tetris_guideline::{Duel, Outcome, RuleSet};
//! use tetris_referee::{Turn, play_duel};
//!
//! let mut duel = Duel::new(RuleSet::default(), 0, 0);
//! let played = play_duel(&mut duel, None, |side, duel| match side {
//!     0 => Ok::<_, ()>(Turn::Move(duel.games()[0].moves()[0])),
//!     _ => Ok(Turn::Forfeit("it gave up".into())),
//! });
//! assert_eq!(played.unwrap().outcome, Outcome::Win(0));
//! ```

mod duel;
mod header;
mod lines;
mod record;
mod turn;

pub use duel::{PlayedDuel, play_duel};
pub use header::MatchHeader;
pub use lines::{Line, Lines};
pub use record::{GameRecord, check_record, play_record, record_of, turns_of};
pub use turn::{Interruption, Seating, Turn, ask, ask_with, refusal};
