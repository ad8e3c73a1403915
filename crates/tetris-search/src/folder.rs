//! The folder of a search: its task, its checkpoint and its best game.

use std::path::{Path, PathBuf};

use serde::{Serialize, de::DeserializeOwned};
use tetris_files::{Envelope, JobFolder, JobKind, if_there};

use crate::{SearchError, Solution, Task, error::Result};

const TASK_FILE: &str = "search";
const CHECKPOINT_FILE: &str = "beam";
const BEST_FILE: &str = "best.txt";
const TASK: Envelope = Envelope::new("search", *b"SRCH", 1);
const CHECKPOINT: Envelope = Envelope::new("beam", *b"BEAM", 1);
const SEARCH: JobKind =
    JobKind { name: "search", request: TASK_FILE, results: &[CHECKPOINT_FILE, BEST_FILE] };

pub(crate) struct Folder(JobFolder);

impl Folder {
    /// Takes `path`, or else a fresh folder under `runs/`, and writes the task there.
    pub(crate) fn create(path: Option<&Path>, task: &Task) -> Result<Self> {
        let path = match path {
            Some(path) => path.into(),
            None => tetris_files::fresh_folder("solve")?,
        };
        let folder = JobFolder::create(SEARCH, &path)?;
        folder.write(TASK_FILE, &TASK.seal(&task.0))?;
        Ok(Self(folder))
    }

    pub(crate) fn reopen(path: &Path) -> Result<Self> {
        Ok(Self(JobFolder::reopen(SEARCH, path)?))
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }

    pub(crate) fn best_file(&self) -> PathBuf {
        self.0.file(BEST_FILE)
    }

    pub(crate) fn task(&self) -> Result<Task> {
        let path = self.0.file(TASK_FILE);
        let stored = TASK.open(&tetris_files::read(&path)?);
        stored.map(Task).map_err(|cause| SearchError::Unreadable { path, cause })
    }

    /// `None` before the first is saved. No checkpoint is larger than the `memory` of its search.
    pub(crate) fn checkpoint<T: DeserializeOwned>(&self, memory: u64) -> Result<Option<T>> {
        let path = self.0.file(CHECKPOINT_FILE);
        let bytes = if_there(tetris_files::read_up_to(&path, memory))?;
        let checkpoint = bytes.map(|bytes| CHECKPOINT.open(&bytes)).transpose();
        checkpoint.map_err(|cause| SearchError::Unreadable { path, cause })
    }

    pub(crate) fn save_checkpoint(&self, checkpoint: &impl Serialize, memory: u64) -> Result<()> {
        let path = self.0.file(CHECKPOINT_FILE);
        Ok(tetris_files::write_up_to(&path, &CHECKPOINT.seal(checkpoint), memory)?)
    }

    /// The text of the best game; `None` before the first is saved.
    pub(crate) fn best(&self) -> Result<Option<String>> {
        Ok(if_there(tetris_files::read_text(&self.best_file()))?)
    }

    pub(crate) fn save_best(&self, best: &Solution) -> Result<()> {
        let text = format!("{}\n", best.replay.as_ref().unwrap_or(&best.moves));
        Ok(self.0.write(BEST_FILE, text.as_bytes())?)
    }
}
