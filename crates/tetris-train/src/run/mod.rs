//! A run as it stands, and the folder that stores it.

mod chart;
mod checkpoint;
mod folder;
mod history;

use std::path::{Path, PathBuf};

use tetris_agents::Brain;
use tetris_sim::{Plan, Score};

pub use chart::{fitness_chart, weights_chart};
pub(crate) use folder::Folder;
pub use history::Generation;

use crate::{
    Recipe, Setup,
    error::Result,
    method::{Saved, seed_for},
};

/// A run's recipe and all that has come of it.
#[derive(Clone, Debug)]
pub struct Run {
    pub(crate) folder: PathBuf,
    pub(crate) recipe: Recipe,
    pub(crate) history: Vec<Generation>,
    pub(crate) kept: Option<Brain>,
    /// The method's state after the last generation.
    pub(crate) saved: Saved,
}

impl Run {
    /// Reads a run folder without changing it. Another process may be training there.
    ///
    /// # Errors
    /// If it holds no run, or a damaged one.
    pub fn open(folder: &Path) -> Result<Self> {
        folder::read(folder)
    }

    /// Where it is stored.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Its settings.
    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    /// Every finished generation.
    pub fn history(&self) -> &[Generation] {
        &self.history
    }

    /// Whether it has as many generations as its recipe asks for.
    pub fn is_finished(&self) -> bool {
        self.recipe.generations().is_some_and(|all| self.history.len() as u64 >= all)
    }

    /// The brain with the best validation score, and the generation that it came from.
    pub fn kept(&self) -> Option<(&Brain, &Generation)> {
        self.kept.as_ref().zip(self.history.iter().rfind(|generation| generation.is_kept()))
    }

    /// Scores any brain in `setup`, on games that the run neither trained nor validated on.
    ///
    /// # Errors
    /// If the brain cannot play that game, or the monitor stops it.
    pub fn test(&self, brain: &Brain, setup: &Setup) -> Result<Score> {
        let seed = seed_for(self.recipe.seed(), "test", 0);
        Ok(setup.sim().assess(&setup.player(brain)?, seed, Plan::default())?)
    }
}
