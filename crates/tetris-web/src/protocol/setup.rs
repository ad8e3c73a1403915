//! Agents, games and positions as the page names them, and what is known about them.

use std::collections::BTreeMap;

crossing! { Deserialize:
    /// A built-in agent, unless it has a file or weights.
    #[cfg_attr(test, ts(optional_fields))]
    pub(crate) struct Agent {
        pub name: String,
        pub file: Option<String>,
        /// As TOML.
        pub weights: Option<String>,
    }

    pub(crate) struct Game {
        /// The option `variant` names the game.
        pub options: BTreeMap<String, String>,
        /// As it is typed, since JavaScript's numbers stop at 53 bits.
        pub seed: String,
        /// Which game of that seed it is, from 0.
        pub number: u64,
    }

    pub(crate) struct Position {
        /// From the floor up, with `.` for an empty cell. Rows that are left out are empty.
        pub rows: Vec<String>,
        /// The letter of the piece in hold, or nothing.
        pub hold: String,
        /// The letters of the piece to be placed and of those that follow it.
        pub queue: String,
    }

    #[derive(serde::Serialize)]
    pub(crate) struct Weight {
        /// Empty for one that has just been typed.
        pub name: String,
        pub formula: Option<String>,
        pub weight: f64,
    }
}

crossing! { Serialize:
    pub(crate) struct AgentDescription {
        /// The game that it was made for.
        pub game: String,
        /// The only board that it can play on, if it has one.
        pub size: Option<String>,
        /// Both are given if it is a list of weights, which a person can edit and a link can hold.
        pub toml: Option<String>,
        pub weights: Option<Vec<Weight>>,
    }

    pub(crate) struct CheckedGame {
        /// The game in a few words.
        pub about: String,
        /// For each agent that was named, why it cannot play, if it cannot.
        pub faults: Vec<Option<String>>,
    }

    pub(crate) struct Score {
        /// By the game's own objective.
        pub main: Figure,
        pub pieces: Figure,
        pub method: String,
        /// What `tetris eval AGENT` needs to give the same figures.
        pub arguments: String,
    }

    pub(crate) struct Figure {
        pub unit: String,
        /// The mean, followed by its interval in brackets.
        pub text: String,
        pub has_upper_bound: bool,
    }
}
