//! Writing a run folder.
//!
//! A checkpoint holds the whole history, so writing one for each generation would make a long run's
//! cost quadratic. Generations are appended to a journal instead, until that is as large as the
//! checkpoint. Only then is the checkpoint written anew, and the chart drawn.

use std::{fs, path::Path};

use tetris_agents::Brain;
use tetris_files::{FileError, JobFolder};

use super::{
    Run, csv, fitness_chart,
    names::{CHART, CHECKPOINT, HISTORY, JOURNAL, RUN, job_error, stage_brain},
};
use crate::{Recipe, Result, Step, TrainError};

/// A run folder that this process alone may write to.
pub(super) struct Folder {
    job: JobFolder,
    checkpoint_bytes: usize,
    journal_bytes: usize,
}

impl Folder {
    /// Takes `path`, or else a fresh folder under `runs/`, and writes the recipe there.
    pub(super) fn create(path: Option<&Path>, recipe: &Recipe) -> Result<Self> {
        let path = match path {
            Some(path) => path.into(),
            None => tetris_files::fresh_folder(&recipe.title())?,
        };
        // The brains that the recipe names are copied in, and must not replace other ones.
        let is_other_brain = |(name, bytes): (&String, &Vec<u8>)| {
            let copy = path.join(name);
            copy.exists() && !Brain::load(&copy).is_ok_and(|brain| brain.to_bytes() == *bytes)
        };
        if recipe.copies().iter().any(is_other_brain) {
            return Err(TrainError::Occupied(path));
        }
        let folder = Self::new(JobFolder::create(RUN, &path).map_err(job_error)?);
        folder.save_copies(recipe)?;
        folder.save_recipe(recipe)?;
        Ok(folder)
    }

    /// Takes a folder that holds a run.
    pub(super) fn reopen(path: &Path) -> Result<Self> {
        JobFolder::reopen(RUN, path).map(Self::new).map_err(job_error)
    }

    fn new(job: JobFolder) -> Self {
        Self { job, checkpoint_bytes: 0, journal_bytes: 0 }
    }

    pub(super) fn path(&self) -> &Path {
        self.job.path()
    }

    pub(super) fn save_recipe(&self, recipe: &Recipe) -> Result<()> {
        Ok(self.job.write(Recipe::IN_RUN, recipe.to_string().as_bytes())?)
    }

    fn save_copies(&self, recipe: &Recipe) -> Result<()> {
        for (name, bytes) in recipe.copies() {
            if !self.job.file(name).exists() {
                self.job.write(name, bytes)?;
            }
        }
        Ok(())
    }

    /// Brings every file up to `run`, which was just read from this folder. A kill may have come
    /// between any two writes.
    pub(super) fn mend(&mut self, run: &Run) -> Result<()> {
        self.save_copies(run.recipe())?;
        // The journal may end in half an entry, which nothing can be appended to.
        if self.job.file(JOURNAL).exists() { self.save_whole(run) } else { self.save_results(run) }
    }

    /// Saves `step`, the latest of `run`. The checkpoint or the journal goes first, so that the
    /// other files are never ahead of them.
    pub(super) fn save_step(&mut self, run: &Run, step: &Step) -> Result<()> {
        if step.ends_stage {
            // No checkpoint holds this brain. After a kill, the same generation writes it again.
            step.leaders[0].save(&self.job.file(&stage_brain(step.generation.stage())))?;
        }
        let entry = step.to_entry();
        if self.journal_bytes + entry.len() >= self.checkpoint_bytes {
            return self.save_whole(run);
        }
        self.job.append(JOURNAL, &entry)?;
        self.journal_bytes += entry.len();
        if let Some(brain) = &step.kept {
            brain.save(&self.job.file(Brain::IN_RUN))?;
        }
        Ok(self.job.append(HISTORY, csv::row(&step.generation).as_bytes())?)
    }

    /// Leaves the folder without a journal.
    pub(super) fn close(mut self, run: &Run) -> Result<()> {
        if self.journal_bytes > 0 { self.save_whole(run) } else { Ok(()) }
    }

    fn save_whole(&mut self, run: &Run) -> Result<()> {
        let checkpoint = run.progress.to_bytes();
        self.job.write(CHECKPOINT, &checkpoint)?;
        let journal = self.job.file(JOURNAL);
        if journal.exists() {
            fs::remove_file(&journal).map_err(|cause| FileError::new("remove", &journal, cause))?;
        }
        self.checkpoint_bytes = checkpoint.len();
        self.journal_bytes = 0;
        self.save_results(run)
    }

    fn save_results(&self, run: &Run) -> Result<()> {
        let Some((brain, _)) = run.kept() else { return Ok(()) };
        brain.save(&self.job.file(Brain::IN_RUN))?;
        self.job.write(HISTORY, csv::table(run.history()).as_bytes())?;
        Ok(self.job.write(CHART, fitness_chart(&[run]).as_bytes())?)
    }
}
