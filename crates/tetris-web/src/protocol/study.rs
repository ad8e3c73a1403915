//! Reviews and perfect clears, and the lines of play that they come to.

use super::frame::Frame;

crossing! { Serialize:
    pub(crate) struct Line {
        /// One before each move, and one after the last.
        pub steps: Vec<LineStep>,
        /// The whole line, if a fumen can hold it.
        pub fumen: Option<String>,
    }

    pub(crate) struct LineStep {
        pub frame: Frame,
        /// What its move achieves. That is empty if it clears nothing.
        pub effect: String,
    }

    pub(crate) struct Review {
        pub agent: String,
        /// What a loss is measured in.
        pub unit: String,
        pub players: Vec<ReviewedPlayer>,
        /// The worst first.
        pub mistakes: Vec<Mistake>,
    }

    pub(crate) struct ReviewedPlayer {
        pub name: String,
        pub moves: u64,
        /// The share of its moves that the agent would have made too.
        pub agreement: f64,
        pub mean_loss: f64,
        pub blunders: u64,
    }

    pub(crate) struct Mistake {
        pub player: String,
        /// From 0.
        pub game: usize,
        /// Which of the player's moves in that game it is, from 1.
        pub number: u64,
        /// The step of the recording that shows it.
        pub step: u64,
        pub loss: f32,
        pub grade: String,
        pub played: Line,
        pub better: Line,
    }

    /// How many of the queues of some patterns have a perfect clear.
    pub(crate) struct Chance {
        pub lines: usize,
        pub queues: u64,
        pub solved: u64,
        /// The first of those that have none.
        pub failed: Vec<String>,
    }
}
