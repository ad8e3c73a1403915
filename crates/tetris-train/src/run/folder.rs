//! Writing a run folder, and the lock that keeps a second process off it.
//!
//! A checkpoint holds the whole history, so writing one for each generation would make a long run's
//! cost quadratic. Generations are appended to a journal instead, until that is as large as the
//! checkpoint. Only then is the checkpoint written anew, and the chart drawn.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use tetris_agents::Brain;
use tetris_files::{FileError, append, write};

use super::{
    Run, csv, fitness_chart,
    names::{CHART, CHECKPOINT, HISTORY, JOURNAL, RESULTS, check_is_run, stage_brain},
};
use crate::{Recipe, Result, Step, TrainError};

/// A run folder that this process alone may write to. The lock goes with the process.
pub(super) struct Folder {
    path: PathBuf,
    /// The sizes of those two files.
    checkpoint: usize,
    journal: usize,
    _lock: File,
}

impl Folder {
    /// Takes `path`, or else a fresh folder under `runs/`, and writes the recipe there.
    pub(super) fn create(path: Option<&Path>, recipe: &Recipe) -> Result<Self> {
        let path = path
            .map_or_else(|| tetris_files::fresh_folder(&recipe.title()), |path| Ok(path.into()))?;
        let vacant = || {
            let mut own = [Recipe::IN_RUN, CHECKPOINT].iter().chain(&RESULTS);
            let other_brain = |(name, bytes): (&String, &Vec<u8>)| {
                let copy = path.join(name);
                copy.exists() && !Brain::load(&copy).is_ok_and(|brain| brain.to_bytes() == *bytes)
            };
            let taken =
                own.any(|name| path.join(name).exists()) || recipe.copies().iter().any(other_brain);
            if taken { Err(TrainError::Occupied(path.clone())) } else { Ok(()) }
        };
        vacant()?;
        fs::create_dir_all(&path).map_err(|cause| FileError::new("create", &path, cause))?;
        let folder = Self::lock(&path)?;
        // Another process may have come and gone since the first look.
        vacant()?;
        folder.save_copies(recipe)?;
        folder.save_recipe(recipe)?;
        Ok(folder)
    }

    /// Takes a folder that holds a run.
    pub(super) fn reopen(path: &Path) -> Result<Self> {
        check_is_run(path)?;
        Self::lock(path)
    }

    fn lock(path: &Path) -> Result<Self> {
        let lock = tetris_files::lock(path)?.ok_or_else(|| TrainError::Locked(path.into()))?;
        Ok(Self { path: path.into(), checkpoint: 0, journal: 0, _lock: lock })
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn save_recipe(&self, recipe: &Recipe) -> Result<()> {
        Ok(write(&self.path.join(Recipe::IN_RUN), recipe.to_string().as_bytes())?)
    }

    fn save_copies(&self, recipe: &Recipe) -> Result<()> {
        let copies = recipe.copies().iter().map(|(name, bytes)| (self.path.join(name), bytes));
        for (path, bytes) in copies.filter(|(path, _)| !path.exists()) {
            write(&path, bytes)?;
        }
        Ok(())
    }

    /// Brings every file up to `run`, which was just read from this folder. A kill may have come
    /// between any two writes.
    pub(super) fn mend(&mut self, run: &Run) -> Result<()> {
        self.save_copies(run.recipe())?;
        // The journal may end in half an entry, which nothing can be appended to.
        if self.path.join(JOURNAL).exists() { self.save_whole(run) } else { self.save_results(run) }
    }

    /// Saves `step`, the latest of `run`. The checkpoint or the journal goes first, so that the
    /// other files are never ahead of them.
    pub(super) fn save_step(&mut self, run: &Run, step: &Step) -> Result<()> {
        if step.ends_stage {
            // No checkpoint holds this brain. After a kill, the same generation writes it again.
            step.leaders[0].save(&self.path.join(stage_brain(step.generation.stage())))?;
        }
        let entry = step.to_entry();
        if self.journal + entry.len() >= self.checkpoint {
            return self.save_whole(run);
        }
        append(&self.path.join(JOURNAL), &entry)?;
        self.journal += entry.len();
        if let Some(brain) = &step.kept {
            brain.save(&self.path.join(Brain::IN_RUN))?;
        }
        Ok(append(&self.path.join(HISTORY), csv::row(&step.generation).as_bytes())?)
    }

    /// Leaves the folder without a journal.
    pub(super) fn close(mut self, run: &Run) -> Result<()> {
        if self.journal > 0 { self.save_whole(run) } else { Ok(()) }
    }

    fn save_whole(&mut self, run: &Run) -> Result<()> {
        let checkpoint = run.progress.to_bytes();
        write(&self.path.join(CHECKPOINT), &checkpoint)?;
        let journal = self.path.join(JOURNAL);
        if journal.exists() {
            fs::remove_file(&journal).map_err(|cause| FileError::new("remove", &journal, cause))?;
        }
        self.checkpoint = checkpoint.len();
        self.journal = 0;
        self.save_results(run)
    }

    fn save_results(&self, run: &Run) -> Result<()> {
        let Some((brain, _)) = run.kept() else { return Ok(()) };
        brain.save(&self.path.join(Brain::IN_RUN))?;
        write(&self.path.join(HISTORY), csv::table(run.history()).as_bytes())?;
        Ok(write(&self.path.join(CHART), fitness_chart(&[run]).as_bytes())?)
    }
}
