//! Our players of NES Tetris. A bot of your own needs only [`tetris_nes`].
//!
//! ```
//! use tetris_agents::{Brain, Kernel};
//! use tetris_nes::{Game, Hands, Pilot, Randomiser, Rules, Taps};
//! use tetris_nes_bots::Searcher;
//!
//! let hands = Hands::new(Taps::PerSecond(12), Some(18));
//! let mut player = Searcher::new(&Brain::find("nes-player")?, hands, Kernel::fastest())?;
//! let mut game = Game::new(Rules::new(18).with_line_cap(Some(20)), Randomiser::gym(0x123456));
//! let mut pilot = Pilot::new(hands);
//! while let Some(buttons) = pilot.buttons(&game, &mut player) {
//!     game.step(buttons);
//! }
//! assert!(game.score() > 50_000);
//! # Ok::<(), tetris_agents::BrainError>(())
//! ```

mod child;
mod dropper;
mod forecast;
mod inputs;
mod lessons;
mod network;
mod planner;
mod searcher;
mod tree;

pub use dropper::Dropper;
pub use searcher::{Appraisal, Searcher};

/// What training needs. It may change in any release.
pub mod unstable {
    pub use crate::lessons::lessons;
}
