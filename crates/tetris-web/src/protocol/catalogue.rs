//! What the page offers in its menus.

use std::collections::BTreeMap;

use super::{frame::Cells, play::Repeat};

crossing! { Serialize:
    pub(crate) struct Catalogue {
        /// The first is the one that is played unless another is named.
        pub games: Vec<GameDescription>,
        pub agents: Vec<Offer>,
        /// The first is the one that a new visitor is shown.
        pub recipes: Vec<Offer>,
        pub features: Vec<String>,
        /// The cells of each piece, by its letter.
        pub shapes: BTreeMap<String, Cells>,
        pub kernel: String,
        /// The rows a second at which a person's piece can sink.
        pub speeds: Scale,
        /// The pieces a second at which a rival can play.
        pub paces: Scale,
        pub repeat: Repeat,
    }

    pub(crate) struct Offer {
        pub name: String,
        pub about: String,
    }

    /// The notches of a slider.
    pub(crate) struct Scale {
        pub values: Vec<f64>,
        /// The index of the one to begin with.
        pub usual: usize,
    }

    pub(crate) struct GameDescription {
        pub name: String,
        pub title: String,
        pub about: String,
        pub options: Vec<Setting>,
        /// The options that differ from the usual ones when a person plays.
        pub options_by_hand: BTreeMap<String, String>,
        /// The options that its replays do not state.
        pub replay_options: Vec<String>,
        /// The options that mean nothing when a position is analysed.
        pub unanalysed_options: Vec<String>,
        pub controls: Vec<ControlDescription>,
        /// The agents that are watched unless others are named.
        pub watched: Vec<String>,
        /// The agent that gives hints, and can take the controls.
        pub helper: String,
        /// Whom a person plays against, in a game with duels.
        pub rival: Option<String>,
        /// Other opponents, from the weakest up.
        pub ladder: Vec<Rung>,
        pub has_hints: bool,
        /// Whether it has its own gravity and auto-repeat, which a person cannot change.
        pub has_own_clock: bool,
        /// Whether it is played for its score.
        pub has_own_score: bool,
        pub has_gravity: bool,
        pub has_adversary: bool,
        pub has_candidates: bool,
        pub has_hold: bool,
        pub has_perfect_clears: bool,
        pub takes_positions: bool,
    }

    pub(crate) struct Rung {
        /// From 1.
        pub number: usize,
        pub agent: String,
        pub pps: f64,
        pub rating: u32,
    }

    pub(crate) struct ControlDescription {
        /// Browsers store a changed key under this name.
        pub name: String,
        pub title: String,
        /// Its usual place on the keyboard, as a `KeyboardEvent.code`.
        pub key: String,
        /// Whether it moves the piece by a cell, which is the left thumb's job on a touch screen.
        pub steers: bool,
    }

    /// A setting of a recipe or an option of a game.
    pub(crate) struct Setting {
        pub path: String,
        pub name: String,
        pub value: String,
        pub help: String,
        pub range: String,
        /// All its values if it is a choice, and otherwise some examples.
        pub offered: Vec<String>,
        pub is_choice: bool,
    }
}
