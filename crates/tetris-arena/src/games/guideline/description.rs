//! What the guideline game says of itself.

use tetris_bots::BotMaker;

use super::{options::Options, tetrio, trace};
use crate::{Ability, Binding, Description, options::declare};

pub(crate) static GAME: Description = Description {
    name: "guideline",
    title: "Modern",
    phrase: "the guideline game",
    about: "Modern Tetris, with hold, kicks and spins. In a duel, what you clear rises as garbage on the other side.",
    controls: &[
        Binding::LEFT,
        Binding::RIGHT,
        Binding::TURN,
        Binding::SOFT_DROP,
        Binding::HARD_DROP,
        Binding::TURN_BACK,
        Binding::HOLD,
        Binding::HALF_TURN,
    ],
    helper: "duelist",
    rival: Some("duelist"),
    reviewer: "duelist",
    loss_unit: "rows of attack",
    watched: &["duelist", "planner"],
    quick_options: &[],
    replay_options: &[],
    abilities: &[
        Ability::Duels,
        Ability::Hints,
        Ability::Positions,
        Ability::Queue,
        Ability::Hold,
        Ability::Previews,
        Ability::Gravity,
        Ability::TimedBots,
        Ability::PerfectClears,
    ],
    frames_per_second: 60.0,
    recordings: &[trace::SOLO_FORMAT, trace::MATCH_FORMAT, tetrio::FORMAT],
    planner_features: BotMaker::PLANNER_FEATURES,
    declare: declare::<Options>,
};
