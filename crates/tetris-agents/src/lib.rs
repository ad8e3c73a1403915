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
mod contour;
mod evaluator;
mod explain;
mod keynet;
mod linear;
mod random;
mod scratch;
mod search;
mod steering;
pub mod utility;
mod valuenet;

pub use adversary::Adversary;
pub use brain::{Brain, BrainError, Builtin};
pub use contour::{Contour, ContourState, contour_states};
pub use evaluator::Evaluator;
pub use explain::{Candidate, Explanation};
pub use keynet::{KeyDesign, KeyNet, Wiring};
pub use linear::Linear;
pub use random::Random;
pub use search::Search;
pub use steering::Steering;
#[doc(no_inline)]
pub use tetris_core::{
    Agent, Board, Controller, Landing, Piece, Placement, Player, Rules, Size, TopOut, View,
};
#[doc(no_inline)]
pub use tetris_features::{Choice, Feature, Kernel, Weights};
pub use valuenet::ValueNet;
// What the other crates of the workspace need of an agent's insides.
#[doc(hidden)]
pub use {
    brain::find_feature, contour::ContourEntries, keynet::ColumnInputs, valuenet::BoardInputs,
};
