//! What only the other Tetris crates need: brains as the values of settings, and the parts of a brain
//! that training uses. It may change in any release.

use crate::IntegerValueNet;
pub use crate::{
    brain::{AgentName, Design, NamedBrain},
    kinds::integer_valuenet::ValueRater,
};

/// The network of `net`, without its search.
pub fn rater_of(net: &IntegerValueNet) -> &ValueRater {
    &net.rater
}
