//! The files of a run folder.

use tetris_agents::Brain;
use tetris_files::{JobError, JobKind};

use crate::{Recipe, TrainError};

pub(super) const CHECKPOINT: &str = "checkpoint";
pub(super) const JOURNAL: &str = "journal";
pub(super) const HISTORY: &str = "history.csv";
pub(super) const CHART: &str = "fitness.svg";
/// Each is written after the first checkpoint.
pub(super) const RESULTS: [&str; 4] = [Brain::IN_RUN, HISTORY, CHART, JOURNAL];

pub(super) const RUN: JobKind = JobKind {
    name: "run",
    request: Recipe::IN_RUN,
    results: &[CHECKPOINT, Brain::IN_RUN, HISTORY, CHART, JOURNAL],
};

/// The leader at the end of a stage of the curriculum, from 1.
pub(super) fn stage_brain(stage: u64) -> String {
    format!("stage-{stage}.brain")
}

/// Training's own word for what kept it from its folder.
pub(crate) fn job_error(error: JobError) -> TrainError {
    match error {
        JobError::Occupied { path, .. } => TrainError::Occupied(path),
        JobError::Absent { path, .. } => TrainError::NoRun(path),
        JobError::Busy(path) => TrainError::Locked(path),
        JobError::File(error) => error.into(),
    }
}
