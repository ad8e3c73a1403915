//! What a learner's settings must provide.

use tetris_agents::Brain;
use tetris_lessons::Lessons;

use crate::{
    Result, Setup, TrainError,
    method::{Method, Outcome},
};

/// A learner's own settings, waiting for the first brain.
pub(crate) trait Learner: Send + Sync {
    /// What a generation's best and mean count.
    fn unit(&self, setup: &Setup) -> &'static str;

    /// Starts from `brain`, or says that it cannot teach one of that kind.
    fn start(&self, setup: &Setup, brain: Brain) -> Result<Box<dyn Method>>;

    /// The lessons of a search by `brain` for each of `seeds`, if it learns from searches.
    fn lessons(&self, _setup: &Setup, _brain: &Brain, _seeds: &[u64]) -> Result<Vec<Lessons>> {
        Err(TrainError::Workforce("this learner has no searches to run".into()))
    }
}

/// A generation's result, given a figure for each part of its work and which of two is better.
pub(super) fn outcome(brain: Brain, figures: &[f64], better: fn(f64, f64) -> f64) -> Outcome {
    let mean = figures.iter().sum::<f64>() / figures.len().max(1) as f64;
    let best = figures.iter().copied().fold(mean, better);
    Outcome { best, mean, leaders: vec![brain], saturated: false, stage: 0, ends_stage: false }
}
