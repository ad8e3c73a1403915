//! A run, and where it is stored.

use std::path::{Path, PathBuf};

use tetris_agents::Brain;
use tetris_arena::Scoring;
use tetris_sim::Score;

use super::names::stage_brain;
use crate::{Generation, Progress, Recipe, Result, Setup};

/// The [`Progress`] that a run folder holds.
///
/// ```
/// # use std::ops::ControlFlow;
/// use tetris_train::{Recipe, Run, Trainer};
///
/// # let temporary = tempfile::tempdir()?;
/// # let folder = temporary.path();
/// let recipe = Recipe::find("genetic")?.with([("size", "6x8"), ("generations", "2")])?;
/// Trainer::start(recipe, Some(folder))?.train(|_| ControlFlow::Continue(()))?;
/// let run = Run::open(folder)?;
/// let (brain, _) = run.kept().unwrap();
/// assert!(run.test(brain, run.recipe().setup())?.pieces().mean() > 5.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Run {
    pub(super) folder: PathBuf,
    pub(super) progress: Progress,
}

impl Run {
    /// Where it is stored.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// All that it holds.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Its settings.
    pub fn recipe(&self) -> &Recipe {
        self.progress.recipe()
    }

    /// Every finished generation.
    pub fn history(&self) -> &[Generation] {
        self.progress.history()
    }

    /// Whether it has as many generations as its recipe asks for.
    pub fn is_finished(&self) -> bool {
        self.progress.is_finished()
    }

    /// The brain with the best validation score, and the generation that it came from.
    pub fn kept(&self) -> Option<(&Brain, &Generation)> {
        self.progress.kept()
    }

    /// For each stage of the curriculum that has ended, its game and the file of its last leader.
    pub fn stages(&self) -> Vec<(Setup, PathBuf)> {
        let files = (1..).map(|stage| self.folder.join(stage_brain(stage)));
        let stages = self.recipe().stages().into_iter().zip(files);
        stages.filter(|(_, file)| file.is_file()).collect()
    }

    /// Scores any brain in `setup`, on games that the run neither trained nor validated on.
    ///
    /// # Errors
    /// If the brain cannot play that game, or the monitor stops it.
    pub fn test(&self, brain: &Brain, setup: &Setup) -> Result<Score> {
        Ok(self
            .test_each(std::slice::from_ref(brain), setup, Scoring::default())?
            .remove(0)
            .into_score())
    }

    /// As [`Run::test`], for several brains and with a choice of effort.
    ///
    /// # Errors
    /// As [`Run::test`], or if `scoring` is out of range.
    pub fn test_each(
        &self,
        brains: &[Brain],
        setup: &Setup,
        scoring: Scoring,
    ) -> Result<Vec<tetris_arena::Results>> {
        setup.arena().assess(brains, self.test_seed(), scoring)
    }

    /// The seed of the games that [`Run::test`] plays.
    pub fn test_seed(&self) -> u64 {
        self.recipe().test_seed()
    }
}
