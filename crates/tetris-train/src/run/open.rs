//! Reading a run folder.

use std::path::Path;

use tetris_files::{if_there, read};

use super::{
    Run, journal,
    names::{CHECKPOINT, JOURNAL, RESULTS, RUN, job_error},
};
use crate::{Progress, Recipe, Result, TrainError};

impl Run {
    /// Reads a run folder without changing it. Another process may be training there.
    ///
    /// # Errors
    /// If it holds no run, or a damaged one.
    pub fn open(folder: &Path) -> Result<Self> {
        RUN.check_is_in(folder).map_err(job_error)?;
        // Results and the journal are looked at first: a trainer writes them after the checkpoint
        // that they belong to.
        let has_results = RESULTS.iter().any(|name| folder.join(name).exists());
        let journal = if_there(read(&folder.join(JOURNAL)))?.unwrap_or_default();
        let file = folder.join(CHECKPOINT);
        let Some(checkpoint) = if_there(read(&file))? else {
            if has_results {
                return Err(TrainError::NoCheckpoint(file));
            }
            let progress = Progress::new(Recipe::load(folder)?);
            return Ok(Self { folder: folder.into(), progress });
        };
        let mut progress =
            Progress::from_bytes(&checkpoint).map_err(|error| error.in_file(file))?;
        journal::replay(&journal, &mut progress)
            .map_err(|error| error.in_file(folder.join(JOURNAL)))?;

        // The recipe's file has the last word on the generations, and must agree on all else.
        let mut missing = progress.recipe.copies().clone();
        missing.retain(|name, _| !folder.join(name).exists());
        let recipe = Recipe::load_with(folder, missing)?;
        let agreed = progress.recipe.check_same_run(&recipe);
        agreed.map_err(|error| error.in_file(folder.join(Recipe::IN_RUN)))?;
        progress.recipe = recipe;
        Ok(Self { folder: folder.into(), progress })
    }
}
