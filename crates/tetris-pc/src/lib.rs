//! Perfect clears: ways to empty the board of modern Tetris within six lines.
//!
//! A [`Solver`] finds one for a queue, or proves that there is none. [`Patterns`] describe many queues
//! in the syntax of knewjade's solution-finder, and [`Chance`] counts those that have one.
//!
//! ```
//! use tetris_guideline::{Field, Piece, RuleSet};
//! use tetris_pc::{Chance, Goal, Solver};
//!
//! let rules = RuleSet::default();
//! let moves = Solver::new(&rules).solve(&Field::EMPTY, None, &[Piece::O; 5], &Goal::default())?;
//! assert_eq!(moves.unwrap().len(), 5);
//!
//! let field = Field::from_fn(|x, y| y < 4 && x < [7, 8, 7, 6][y]);
//! let chance = Chance::of(&rules, &field, None, &"*p4".parse()?, &Goal::default(), &|_| true)?;
//! assert_eq!((chance.solved, chance.queues), (514, 840));
//! # Ok::<(), tetris_pc::PcError>(())
//! ```

mod chance;
mod error;
mod gaps;
mod goal;
mod graph;
mod patterns;
mod shapes;
mod solver;
mod supply;
mod tiling;

pub use chance::Chance;
pub use error::PcError;
pub use goal::Goal;
pub use patterns::Patterns;
pub use solver::Solver;
