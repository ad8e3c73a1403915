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
mod builtin;
mod counting;
mod cover;
mod error;
mod evaluator;
mod explain;
mod former;
mod kind;
mod kinds;
mod layers;
mod parameters;
mod reasons;
mod register;
mod scratch;
mod search;
mod steering;
pub mod unstable;
pub mod utility;

pub use adversary::Adversary;
pub use builtin::Builtin;
pub use error::BrainError;
pub use evaluator::Evaluator;
pub use explain::{Candidate, Explanation};
#[expect(deprecated, reason = "released names keep working")]
pub use former::{AgentName, Design, NamedBrain};
pub use kinds::*;
pub use reasons::{Reasons, StateSpan};
pub use search::Search;
pub use steering::Steering;
#[doc(no_inline)]
pub use tetris_core::{
    Agent, Board, Controller, Landing, Piece, Placement, Player, Rules, Size, Term, TopOut, View,
};
#[doc(no_inline)]
pub use tetris_features::{Choice, Feature, Formula, Kernel, OwnFeature, Weights};
