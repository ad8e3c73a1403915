//! The kinds of brain. To add one, implement [`Kind`](crate::kind::Kind) in a file beside this one
//! and list it here.

mod contour;
pub(crate) mod integer_valuenet;
mod keynet;
mod large_contour;
mod linear;
mod own;
mod planner;
mod random;
pub(crate) mod searchnet;
mod valuenet;

pub use contour::{Contour, ContourEntries, ContourState, contour_states};
pub use integer_valuenet::IntegerValueNet;
pub use keynet::{ColumnInputs, KeyDesign, KeyNet, Wiring};
pub use large_contour::LargeContour;
pub(crate) use linear::read_mdptetris;
pub use linear::{Linear, find_feature, named_weights};
pub use own::Own;
pub use planner::Planner;
pub use random::Random;
pub use searchnet::{DuelNet, NesNet, WellNet};
pub use valuenet::{BoardInputs, ValueNet, ValueSearch};

// A kind's place in this list is its number in `.brain` files, so a new one goes last.
crate::register::kinds! {
    /// A weighted sum of features.
    Linear(tetris_features::Weights),
    /// A table over the states of the contour.
    Contour(Contour),
    /// A network that presses keys.
    KeyNet(KeyNet),
    /// A network that rates boards.
    ValueNet(ValueNet),
    /// A larger table over a contour that is never cut.
    LargeContour(LargeContour),
    /// A value network that searches close calls.
    ValueSearch(ValueSearch),
    /// A program's own code.
    Own(Own),
    /// Weights for a search, in a game with features of its own.
    Planner(Planner),
    /// A network in whole numbers that rates boards.
    IntegerValueNet(IntegerValueNet),
    /// Networks that rate the wells of HATETRIS.
    WellNet(WellNet),
    /// A network that rates positions of the guideline game.
    DuelNet(DuelNet),
    /// A network that rates positions of NES Tetris.
    NesNet(NesNet),
}
