//! Players of the guideline game, and the Tetris Bot Protocol by which other programs join in.
//!
//! ```
//! use tetris_agents::{Brain, Kernel};
//! use tetris_bots::BotMaker;
//! use tetris_guideline::{Game, RuleSet};
//!
//! let rules = RuleSet::default();
//! let mut bot = BotMaker::of(&Brain::find("duelist")?, Kernel::fastest())?.start(&rules);
//! let mut game = Game::new(rules, 0, 0);
//! for _ in 0..50 {
//!     game.play(bot.suggest(game.situation())?)?;
//! }
//! assert!(game.tally().attack > 15);
//! # Ok::<(), Box<dyn std::error::Error + Send + Sync>>(())
//! ```

mod bot;
mod dropper;
mod maker;
pub mod protocol;
mod search;

pub use bot::{Bot, Forfeit, Plan, Planned};
pub use maker::BotMaker;
