//! What only the other Tetris crates need: brains as the values of settings, and the parts of a brain
//! that searches and training use. It may change in any release.

use crate::{Brain, DuelNet, IntegerValueNet, NesNet, Planner, WellNet};
pub use crate::{
    brain::{AgentName, Design, NamedBrain},
    kinds::{
        integer_valuenet::ValueRater,
        searchnet::{DuelSettings, NesSettings, Networks, WellSettings},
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

/// What `net` is made of.
pub fn well_parts(net: &WellNet) -> (&Networks, &Planner, WellSettings) {
    (&net.networks, &net.planner, net.settings)
}

/// What `net` is made of.
pub fn duel_parts(net: &DuelNet) -> (&Networks, &Planner, DuelSettings) {
    (&net.networks, &net.planner, net.settings)
}

/// What `net` is made of.
pub fn nes_parts(net: &NesNet) -> (&Networks, &Planner, NesSettings) {
    (&net.networks, &net.planner, net.settings)
}
