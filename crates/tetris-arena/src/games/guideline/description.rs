//! What the guideline game says of itself.

use tetris_bots::BotMaker;

use super::{options::Options, tetrio, trace};
use crate::{Ability, Binding, Description, Rung, options::declare};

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
    // `docs/results.md` has the matches that the ratings come from.
    ladder: &[
        Rung::new(1, "gaps", 0.25, 0),
        Rung::new(2, "lame", 0.35, 700),
        Rung::new(3, "planner", 0.22, 1100),
        Rung::new(4, "planner", 0.27, 1350),
        Rung::new(5, "planner", 0.33, 1650),
        Rung::new(6, "duelist", 0.36, 2000),
        Rung::new(7, "duelist", 0.44, 2550),
        Rung::new(8, "duelist", 0.54, 2950),
        Rung::new(9, "duelist", 0.66, 3450),
        Rung::new(10, "champion", 0.7, 3950),
        Rung::new(11, "champion", 0.85, 4300),
        Rung::new(12, "champion", 1.05, 4700),
    ],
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
