//! A beam search for games without chance: HATETRIS, and the research game with a fixed sequence.
//!
//! A [`Beam`] knows only the [`Puzzle`] trait. It works on the current `rayon` pool, and gives the same
//! result on any number of threads.
//!
//! ```
//! use tetris_agents::{Brain, Kernel};
//! use tetris_hatetris::{Enemy, Well};
//! use tetris_solver::{Beam, Hatetris, Step};
//!
//! let puzzle = Hatetris::new(&Brain::find("well-weights")?, Enemy::Hatetris, Kernel::fastest())?;
//! let mut beam = Beam::new(&[Well::default()]);
//! while beam.depth() < 60 && beam.advance(&puzzle, 50, || false) == Step::Deeper {}
//! assert!(puzzle.game(beam.best()).unwrap().lines() > 10);
//! # Ok::<(), tetris_agents::BrainError>(())
//! ```

mod beam;
mod children;
mod expand;
mod hatetris;
mod lines;
mod pool;
mod puzzle;
mod sequence;
mod visits;

pub use beam::{Beam, Step};
pub use hatetris::Hatetris;
pub use puzzle::{Position, Puzzle};
pub use sequence::Sequence;

/// What training needs. It may change in any release.
pub mod unstable {
    pub use crate::hatetris::lessons;
}
