//! Our players of the guideline game. A bot of your own needs only [`tetris_guideline`].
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

mod dropper;
mod maker;
pub mod protocol;
mod search;

pub use maker::BotMaker;
#[doc(no_inline)]
pub use tetris_guideline::{Bot, Forfeit, Plan, Planned};

/// What training and the Python package need. It may change in any release.
pub mod unstable {
    pub use crate::search::{FeatureMeter, lessons};
}
