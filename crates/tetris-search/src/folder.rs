//! The folder of a search: its task, its checkpoint and its best game.

use std::path::{Path, PathBuf};

use serde::{Serialize, de::DeserializeOwned};
use tetris_files::{Envelope, EnvelopeError, JobFolder, JobKind, if_there};

use crate::{Limits, SearchError, Solution, Task, checkpoint::Checkpoint, error::Result};

const TASK_FILE: &str = "search";
const CHECKPOINT_FILE: &str = "beam";
const BEST_FILE: &str = "best.txt";
const TASK: Format = Format { name: "search", kind: *b"SRCH" };
const CHECKPOINT: Format = Format { name: "beam", kind: *b"BEAM" };
const SEARCH: JobKind =
    JobKind { name: "search", request: TASK_FILE, results: &[CHECKPOINT_FILE, BEST_FILE] };

/// Version 2 of each file is version 1 followed by what restarts need. Only a search with restarts writes
/// it, so that earlier releases can still resume any other.
struct Format {
    name: &'static str,
    kind: [u8; 4],
}

impl Format {
    fn seal(&self, common: &impl Serialize, of_restarts: Option<&impl Serialize>) -> Vec<u8> {
        match of_restarts {
            None => Envelope::new(self.name, self.kind, 1).seal(common),
            Some(of_restarts) => {
                Envelope::new(self.name, self.kind, 2).seal(&(common, of_restarts))
            }
        }
    }

    fn open<T: DeserializeOwned, R: DeserializeOwned>(
        &self,
        bytes: &[u8],
    ) -> std::result::Result<(T, Option<R>), EnvelopeError> {
        let envelope = Envelope::new(self.name, self.kind, 2);
        if Envelope::version_of(bytes) == Some(1) {
            return Ok((envelope.open(bytes)?, None));
        }
        let (common, of_restarts) = envelope.open(bytes)?;
        Ok((common, Some(of_restarts)))
    }
}

pub(crate) struct Folder(JobFolder);

impl Folder {
    /// Takes `path`, or else a fresh folder under `runs/`, and writes the task there.
    pub(crate) fn create(path: Option<&Path>, task: &Task) -> Result<Self> {
        let path = match path {
            Some(path) => path.into(),
            None => tetris_files::fresh_folder("solve")?,
        };
        let folder = JobFolder::create(SEARCH, &path)?;
        folder.write(TASK_FILE, &TASK.seal(&task.0, task.0.has_restarts.then_some(&true)))?;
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
        let opened = TASK.open(&tetris_files::read(&path)?);
        let (stored, has_restarts) =
            opened.map_err(|cause| SearchError::Unreadable { path, cause })?;
        let task = Task(stored);
        Ok(task.with_limits(Limits::default().with_restarts(has_restarts == Some(true))))
    }

    /// `None` before the first is saved. No checkpoint is larger than the `memory` of its search.
    pub(crate) fn checkpoint<P: DeserializeOwned>(
        &self,
        memory: u64,
    ) -> Result<Option<Checkpoint<P>>> {
        let path = self.0.file(CHECKPOINT_FILE);
        let Some(bytes) = if_there(tetris_files::read_up_to(&path, memory))? else {
            return Ok(None);
        };
        let (mut checkpoint, restarts): (Checkpoint<P>, _) =
            CHECKPOINT.open(&bytes).map_err(|cause| SearchError::Unreadable { path, cause })?;
        checkpoint.restarts = restarts;
        Ok(Some(checkpoint))
    }

    pub(crate) fn save_checkpoint(
        &self,
        checkpoint: &Checkpoint<impl Serialize>,
        memory: u64,
    ) -> Result<()> {
        let path = self.0.file(CHECKPOINT_FILE);
        let bytes = CHECKPOINT.seal(checkpoint, checkpoint.restarts.as_ref());
        Ok(tetris_files::write_up_to(&path, &bytes, memory)?)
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
