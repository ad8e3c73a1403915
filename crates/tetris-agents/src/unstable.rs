//! What only the other Tetris crates need: brains as the values of settings, and the parts of a brain
//! that searches and training use. It may change in any release.

use crate::{Brain, IntegerValueNet, Planner};
pub use crate::{
    brain::{AgentName, Design, NamedBrain},
    kinds::{
        integer_valuenet::ValueRater,
        searchnet::{DuelSettings, NesSettings, Networks, SearchNet, WellSettings},
    },
};

/// The network of `net`, without its search.
pub fn rater_of(net: &IntegerValueNet) -> &ValueRater {
    &net.rater
}

/// The networks of a brain that rates the positions of a search.
pub fn networks_of(brain: &Brain) -> Option<&Networks> {
    match brain {
        Brain::WellNet(net) => Some(&net.networks),
        Brain::DuelNet(net) => Some(&net.networks),
        Brain::NesNet(net) => Some(&net.networks),
        _ => None,
    }
}

/// What `net` is made of: its networks, its planner and its settings.
pub fn parts_of<S: Copy>(net: &SearchNet<S>) -> (&Networks, &Planner, S) {
    (&net.networks, &net.planner, net.settings)
}
