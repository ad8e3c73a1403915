//! Time and keys, as they pass in a game.

use super::frame::Frame;

crossing! { Deserialize:
    /// How far watched games are to go on, and what is wanted of them.
    pub(crate) struct Steps {
        pub starts_next_game: bool,
        pub count: u64,
        /// Whether a step is one key, for players that press keys.
        pub by_keys: bool,
        /// Since the last step was shown.
        pub seconds: f64,
        /// The agent whose thoughts are wanted.
        pub chosen: Option<usize>,
        pub wants_candidates: bool,
    }

    /// What has happened in a person's game since the last moment, and how its settings stand.
    pub(crate) struct Moment {
        /// In their order.
        pub keys: Vec<KeyChange>,
        pub seconds: f64,
        pub assists: Assists,
        /// How many of the next pieces in 100 an adversary chooses.
        pub adversary: u8,
        pub repeat: Repeat,
    }

    pub(crate) struct KeyChange {
        /// The name of one of the game's controls.
        pub control: String,
        pub is_down: bool,
    }

    pub(crate) struct Assists {
        /// An index into the catalogue's `speeds`.
        pub speed: usize,
        /// An index into the catalogue's `paces`.
        pub pace: usize,
        pub hints: bool,
        pub autopilot: bool,
    }

    /// Auto-repeat in milliseconds, of which 0 means at once. Browsers store it under these names.
    #[derive(serde::Serialize)]
    pub(crate) struct Repeat {
        /// Before a held key repeats (DAS).
        pub delay: u32,
        /// Between its repeats (ARR).
        pub interval: u32,
        /// Between the rows of a soft drop.
        pub down: u32,
    }
}

crossing! { Serialize:
    pub(crate) struct Played {
        /// The person's, and then the rival's.
        pub frames: Vec<Frame>,
        pub is_over: bool,
        /// The names of the controls that do anything under the game's options.
        pub controls: Vec<String>,
        /// All the moves as text, in a game that has such a format.
        pub replay: Option<String>,
    }
}
