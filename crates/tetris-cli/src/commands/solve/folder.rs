//! The folder of a search: its task, its checkpoint and its best game.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use tetris_files::{Envelope, FileError};

use super::games::Solution;

pub(super) const BEST: &str = "best.txt";
const TASK: (&str, Envelope) = ("search", Envelope::new("search", *b"SRCH", 1));
const CHECKPOINT: (&str, Envelope) = ("beam", Envelope::new("beam", *b"BEAM", 1));

/// All that decides how a search goes.
#[derive(Serialize, Deserialize)]
pub(super) struct Task {
    pub(super) options: Vec<(String, String)>,
    pub(super) brain: Vec<u8>,
    pub(super) width: Option<u64>,
    pub(super) memory: u64,
    pub(super) max_pieces: u64,
}

impl Task {
    pub(super) fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(TASK.0);
        ensure!(path.exists(), "{} holds no search", folder.display());
        TASK.1.open(&tetris_files::read(&path)?).with_context(|| path.display().to_string())
    }
}

pub(super) struct Folder {
    path: PathBuf,
    _lock: File,
}

impl Folder {
    pub(super) fn create(path: Option<&Path>, task: &Task) -> Result<Self> {
        let path =
            path.map_or_else(|| tetris_files::fresh_folder("solve"), |path| Ok(path.into()))?;
        fs::create_dir_all(&path).map_err(|cause| FileError::new("create", &path, cause))?;
        let folder = Self::reopen(&path)?;
        let is_vacant = [TASK.0, CHECKPOINT.0, BEST].iter().all(|name| !path.join(name).exists());
        ensure!(
            is_vacant,
            "{} already holds a search; go on with it by --resume, or choose another folder",
            path.display()
        );
        tetris_files::write(&path.join(TASK.0), &TASK.1.seal(task))?;
        Ok(folder)
    }

    pub(super) fn reopen(path: &Path) -> Result<Self> {
        let lock = tetris_files::lock(path)?
            .with_context(|| format!("another process is working in {}", path.display()))?;
        Ok(Self { path: path.into(), _lock: lock })
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// `None` before the first is saved. None is larger than the `memory` that its search may use.
    pub(super) fn checkpoint<T: DeserializeOwned>(&self, memory: u64) -> Result<Option<T>> {
        let path = self.path.join(CHECKPOINT.0);
        let read = || {
            CHECKPOINT
                .1
                .open(&tetris_files::read_up_to(&path, memory)?)
                .with_context(|| path.display().to_string())
        };
        path.exists().then(read).transpose()
    }

    pub(super) fn save(&self, checkpoint: &impl Serialize, memory: u64) -> Result<()> {
        Ok(tetris_files::write_up_to(
            &self.path.join(CHECKPOINT.0),
            &CHECKPOINT.1.seal(checkpoint),
            memory,
        )?)
    }

    pub(super) fn save_best(&self, best: &Solution) -> Result<()> {
        let text = format!("{}\n", best.replay.as_ref().unwrap_or(&best.moves));
        Ok(tetris_files::write(&self.path.join(BEST), text.as_bytes())?)
    }
}
