//! Tetris players, and the files that they are stored in.
//!
//! ```
//! use tetris_agents::{Agent, Board, Linear, Piece, Search, View, Weights, Feature};
//!
//! let weights = Weights::new([(Feature::Holes, -4.0), (Feature::LandingHeight, -1.0)])?;
//! let agent = Search::new(Linear::new(&weights));
//! let placement = agent.choose(&View::new(&Board::default(), Piece::I));
//! assert_eq!(placement.unwrap().shape().height(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adversary;
mod brain;
mod evaluator;
mod explain;
mod linear;
mod random;
mod search;

pub use adversary::Adversary;
pub use brain::{Brain, BrainError, Builtin};
pub use evaluator::Evaluator;
pub use explain::{Candidate, Explanation};
pub use linear::Linear;
pub use random::Random;
pub use search::Search;
#[doc(no_inline)]
pub use tetris_core::{Agent, Board, Landing, Piece, Placement, Player, Rules, Size, TopOut, View};
#[doc(no_inline)]
pub use tetris_features::{Choice, Feature, Kernel, Weights};
