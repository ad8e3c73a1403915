//! The folder of a job: long work that saves as it goes, and that can be resumed.

use std::{
    fs::{self, File, TryLockError},
    io::ErrorKind,
    path::{Path, PathBuf},
};

use crate::FileError;

/// Why a job cannot have the folder or the file that it asked for.
#[derive(Debug, thiserror::Error)]
pub enum JobError {
    /// A new job would overwrite earlier work.
    #[error("{} already holds a {job}", path.display())]
    Occupied {
        /// The folder or the file.
        path: PathBuf,
        /// What the job is called, such as "search".
        job: &'static str,
    },
    /// There is nothing to resume.
    #[error("{} holds no {job}", path.display())]
    Absent {
        /// The folder or the file.
        path: PathBuf,
        /// What the job is called.
        job: &'static str,
    },
    /// Another process has the lock.
    #[error("another process is working on {}", .0.display())]
    Busy(PathBuf),
    /// The disk failed.
    #[error(transparent)]
    File(#[from] FileError),
}

/// The files of one kind of job.
#[derive(Clone, Copy, Debug)]
pub struct JobKind {
    /// What the job is called in messages, such as "search".
    pub name: &'static str,
    /// The file that records what was asked. A folder holds the job once this file is there.
    pub request: &'static str,
    /// The other files that the job writes, and that a new job must therefore not find.
    pub results: &'static [&'static str],
}

impl JobKind {
    /// Checks that a job of this kind was started in `path`.
    ///
    /// # Errors
    /// [`JobError::Absent`] if none was.
    pub fn check_is_in(self, path: &Path) -> Result<(), JobError> {
        if path.join(self.request).exists() {
            Ok(())
        } else {
            Err(JobError::Absent { path: path.into(), job: self.name })
        }
    }

    fn check_is_vacant(self, path: &Path) -> Result<(), JobError> {
        let mut names = self.results.iter().chain([&self.request]);
        if names.any(|name| path.join(name).exists()) {
            Err(JobError::Occupied { path: path.into(), job: self.name })
        } else {
            Ok(())
        }
    }
}

/// A folder that this process alone may write to. The lock ends with the process, however that ends.
///
/// ```
/// use tetris_files::{JobError, JobFolder, JobKind};
///
/// const COUNT: JobKind = JobKind { name: "count", request: "goal", results: &["reached"] };
/// let path = tempfile::tempdir()?;
/// let folder = JobFolder::create(COUNT, path.path())?;
/// folder.write("goal", b"100")?;
/// assert!(matches!(JobFolder::reopen(COUNT, path.path()), Err(JobError::Busy(_))));
/// drop(folder);
/// assert!(matches!(JobFolder::create(COUNT, path.path()), Err(JobError::Occupied { .. })));
/// assert!(JobFolder::reopen(COUNT, path.path()).is_ok());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct JobFolder {
    path: PathBuf,
    _lock: File,
}

impl JobFolder {
    /// Takes `path` for a new job, and makes the folder if need be.
    ///
    /// # Errors
    /// If it has any of the job's files, if another process has it, or if it cannot be written to.
    pub fn create(kind: JobKind, path: &Path) -> Result<Self, JobError> {
        kind.check_is_vacant(path)?;
        fs::create_dir_all(path).map_err(|cause| FileError::new("create", path, cause))?;
        let folder = Self::lock(path)?;
        // Another process may have come and gone since the first look.
        kind.check_is_vacant(path)?;
        Ok(folder)
    }

    /// Takes a folder in which a job was started.
    ///
    /// # Errors
    /// If it holds no such job, if another process has it, or if it cannot be written to.
    pub fn reopen(kind: JobKind, path: &Path) -> Result<Self, JobError> {
        kind.check_is_in(path)?;
        Self::lock(path)
    }

    fn lock(path: &Path) -> Result<Self, JobError> {
        let lock = File::options().create(true).append(true).open(path.join(".lock"));
        let lock = lock.map_err(|cause| FileError::new("write to", path, cause))?;
        take_lock(&lock, path)?;
        Ok(Self { path: path.into(), _lock: lock })
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The path of one of its files.
    pub fn file(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    /// Replaces one of its files, as [`write`](crate::write()) does.
    ///
    /// # Errors
    /// As that function.
    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<(), FileError> {
        crate::write(&self.file(name), bytes)
    }

    /// Adds to one of its files, as [`append`](crate::append) does.
    ///
    /// # Errors
    /// As that function.
    pub fn append(&self, name: &str, bytes: &[u8]) -> Result<(), FileError> {
        crate::append(&self.file(name), bytes)
    }
}

/// Keeps other processes off `file` for as long as it stays open. `path` is for the message.
///
/// # Errors
/// If another process has the lock, or the system gives none.
pub fn take_lock(file: &File, path: &Path) -> Result<(), JobError> {
    file.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => JobError::Busy(path.into()),
        TryLockError::Error(cause) => FileError::new("lock", path, cause).into(),
    })
}

/// Makes the first of `runs/NAME-1`, `runs/NAME-2` and so on that is not there.
///
/// # Errors
/// If it cannot be made.
pub fn fresh_folder(name: &str) -> Result<PathBuf, FileError> {
    let name: String =
        name.chars().take(60).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
    let runs = Path::new("runs");
    fs::create_dir_all(runs).map_err(|cause| FileError::new("create", runs, cause))?;
    let mut number = 1u64;
    loop {
        let path = runs.join(format!("{name}-{number}"));
        match fs::create_dir(&path) {
            Ok(()) => return Ok(path),
            Err(cause) if cause.kind() == ErrorKind::AlreadyExists => number += 1,
            Err(cause) => return Err(FileError::new("create", &path, cause)),
        }
    }
}
