//! What the research game says of itself.

use super::{options::Options, trace};
use crate::{Ability, Binding, Description, options::declare};

pub(crate) static GAME: Description = Description {
    name: "research",
    title: "Classic",
    phrase: "the research game",
    about: "The research game: no hold and no kicks. The adversary deals the piece that is worst for you.",
    controls: &[
        Binding::LEFT,
        Binding::RIGHT,
        Binding::TURN,
        Binding::SOFT_DROP,
        Binding::HARD_DROP,
    ],
    helper: "dellacherie",
    rival: None,
    ladder: &[],
    reviewer: "dt-20",
    loss_unit: "the agent's points",
    watched: &["genetic", "lame", "dt-20"],
    quick_options: &[],
    replay_options: &[],
    abilities: &[
        Ability::Candidates,
        Ability::Hints,
        Ability::Positions,
        Ability::Queue,
        Ability::Previews,
        Ability::Gravity,
        Ability::Adversary,
        Ability::Simulator,
    ],
    frames_per_second: 60.0,
    recordings: &[trace::FORMAT],
    planner_features: &[],
    declare: declare::<Options>,
};
