//! Training runs.

use std::collections::BTreeMap;

use super::catalogue::Setting;

/// Settings as for `--set`: each one's path, and its value.
pub(crate) type Changes = Vec<(String, String)>;

crossing! { Serialize:
    /// All that the page shows of a run. It comes with two parts: the checkpoint and the kept brain.
    pub(crate) struct Summary {
        /// Of its recipe.
        pub name: String,
        pub title: String,
        /// Its game in a few words.
        pub game: String,
        pub game_options: BTreeMap<String, String>,
        pub toml: String,
        /// What makes it of the built-in recipe with its name, if anything does.
        pub changes: Option<Changes>,
        pub settings: Vec<Setting>,
        /// Why it cannot start.
        pub fault: Option<String>,
        /// Whether it breeds a population, rather than teaching one brain.
        pub evolves: bool,
        /// After how many generations it ends.
        pub generations: Option<u64>,
        pub fitness_unit: String,
        pub validation_unit: String,
        pub test_seed: String,
        /// The generations that it has had.
        pub done: usize,
        pub is_finished: bool,
        /// Played in all of them.
        pub pieces: u64,
        /// A long one is thinned out.
        pub history: Vec<Generation>,
        pub weights_unit: String,
        pub weights: Vec<Curve>,
        /// The generation that the kept brain is from.
        pub kept: Option<Generation>,
    }

    pub(crate) struct Generation {
        pub number: u64,
        pub best: Option<f64>,
        pub mean: Option<f64>,
        pub validation: Option<f64>,
    }

    pub(crate) struct Curve {
        pub name: String,
        /// One for each generation of the summary's history.
        pub values: Vec<Option<f64>>,
    }

    #[serde(tag = "kind")]
    pub(crate) enum Trained {
        /// Its parts are jobs, whose answers are the parts of the next request to train.
        Jobs,
        /// The summary's parts are followed by the brains of the generation's leaders.
        Generation { summary: Box<Summary>, advice: Vec<String> },
    }
}
