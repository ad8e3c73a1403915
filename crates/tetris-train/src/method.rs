//! What the trainer needs from a way of training.

use serde::{Deserialize, Serialize};
use tetris_agents::Brain;
use tetris_core::Stream;

use crate::{Setup, error::Result, workforce::Remote};

/// Evolution, or one of the learners.
pub(crate) trait Method: Send {
    /// Trains for one generation, whose chances all come from `seed`. After an error the method
    /// is of no further use.
    fn step(&mut self, setup: &Setup, seed: u64) -> Result<Step>;

    /// From now on, has a population's games played by `remote`. Learners have none to send.
    fn delegate(&mut self, _remote: Remote) {}

    fn save(&self) -> Saved;

    /// `None` if `saved` is not what this method saves.
    fn restore(&mut self, saved: &Saved) -> Option<()>;
}

/// What one generation came to.
pub(crate) struct Step {
    pub(crate) best: f64,
    pub(crate) mean: f64,
    /// The most promising brains, best first. Never empty.
    pub(crate) leaders: Vec<Brain>,
    /// So many never lost that fitness can hardly tell them apart.
    pub(crate) saturated: bool,
    /// The stage of the curriculum that it was trained on, from 0.
    pub(crate) stage: u64,
}

/// A method's state. Part of the checkpoint format, and so frozen.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Saved {
    pub(crate) counts: Vec<u64>,
    pub(crate) doubles: Vec<f64>,
    pub(crate) tensors: Vec<Vec<f32>>,
}

/// Seeds for the separate sets of games in a run. None of them is a seed that a user would type,
/// so scores taken afterwards are on fresh games.
pub(crate) fn seed_for(run: u64, purpose: &str, generation: u64) -> u64 {
    Stream::new(run, purpose, generation).bits()
}
