//! What training needs from evolution, or from a learner.

use serde::{Deserialize, Serialize};
use tetris_agents::Brain;
use tetris_lessons::Lessons;
use tetris_sim::Monitor;

use crate::{Result, Setup, reading::Reading};

/// Evolution, or one of the learners, under way.
pub(crate) trait Method: Send {
    /// Trains for one generation, whose chances all come from `seed`. A population's games and a
    /// learner's searches are played by `remote`, if there is one. After an error the method is of no further use.
    fn step(&mut self, setup: &Setup, seed: u64, remote: Option<&dyn Remote>) -> Result<Outcome>;

    fn save(&self) -> Saved;

    /// `None` if `saved` is not what this method saves.
    fn restore(&mut self, saved: &Saved) -> Option<()>;
}

/// Somewhere else to have fitness measured, or searches run.
pub(crate) trait Remote: Send + Sync {
    /// The same readings, and the same count of pieces, as measuring here would give.
    fn measure(
        &self,
        brains: &[Brain],
        champions: &[Brain],
        stage: u64,
        seed: u64,
        monitor: &Monitor,
    ) -> Result<Vec<Reading>>;

    /// The same lessons, and the same count of pieces, as a search here for each of `seeds` would give.
    fn lessons(&self, brain: &Brain, seeds: &[u64], monitor: &Monitor) -> Result<Vec<Lessons>>;
}

/// What one generation came to.
pub(crate) struct Outcome {
    pub(crate) best: f64,
    pub(crate) mean: f64,
    /// The most promising brains, best first. Never empty.
    pub(crate) leaders: Vec<Brain>,
    /// So many never lost that fitness can hardly tell them apart.
    pub(crate) saturated: bool,
    /// The stage of the curriculum that it was trained on, from 0.
    pub(crate) stage: u64,
    pub(crate) ends_stage: bool,
}

/// A method's state. Part of the checkpoint format, and so frozen.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Saved {
    /// The first is the number of generations done.
    pub(crate) counts: Vec<u64>,
    pub(crate) doubles: Vec<f64>,
    pub(crate) tensors: Vec<Vec<f32>>,
}
