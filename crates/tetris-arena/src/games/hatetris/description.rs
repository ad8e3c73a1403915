//! What HATETRIS says of itself.

use super::{options::Options, replay};
use crate::{Ability, Binding, Description, options::declare};

pub(crate) static GAME: Description = Description {
    name: "hatetris",
    title: "HATETRIS",
    phrase: "HATETRIS",
    about: "qntm's game always deals the worst piece. Nothing falls by itself, and five lines is a good start.",
    controls: &[
        Binding::LEFT,
        Binding::RIGHT,
        Binding::TURN,
        Binding::SOFT_DROP,
        Binding::HARD_DROP,
        Binding::UNDO,
    ],
    helper: "well-weights",
    rival: None,
    ladder: &[],
    reviewer: "well-weights",
    loss_unit: "lines",
    watched: &["well-weights", "dt-20"],
    // Each hint searches to the end of the game.
    quick_options: &[("beam", "5")],
    replay_options: &["enemy"],
    abilities: &[Ability::Hints],
    frames_per_second: 60.0,
    recordings: &[replay::FORMAT],
    planner_features: tetris_solver::Hatetris::PLANNER_FEATURES,
    declare: declare::<Options>,
};
