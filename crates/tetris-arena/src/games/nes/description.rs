//! What NES Tetris says of itself.

use tetris_nes_bots::Searcher;

use super::{options::Options, recordings};
use crate::{Ability, Binding, Description, options::declare};

pub(crate) static GAME: Description = Description {
    name: "nes",
    title: "NES",
    phrase: "NES Tetris",
    about: "The game of 1989, frame for frame. It has no hard drop and no hold, and tetrises score by far the most.",
    controls: &[
        Binding::LEFT,
        Binding::RIGHT,
        Binding::TURN,
        Binding::SOFT_DROP,
        Binding::TURN_BACK,
    ],
    helper: "nes-player",
    rival: None,
    ladder: &[],
    reviewer: "nes-player",
    loss_unit: "expected points",
    watched: &["nes-player", "nes-linear"],
    quick_options: &[("level", "5")],
    replay_options: &["taps", "killscreen", "line-cap"],
    abilities: &[
        Ability::Hints,
        Ability::Positions,
        Ability::Queue,
        Ability::Previews,
        Ability::OwnClock,
        Ability::OwnScore,
    ],
    frames_per_second: tetris_nes::FRAMES_PER_SECOND,
    recordings: &[recordings::MOVIE, recordings::CAPTURE],
    planner_features: Searcher::PLANNER_FEATURES,
    declare: declare::<Options>,
};
