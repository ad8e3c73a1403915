//! Folders that one process works in.

use std::{
    fs::{self, File, TryLockError},
    io::ErrorKind,
    path::{Path, PathBuf},
};

use crate::FileError;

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

/// Keeps other processes off `folder` for as long as the file is held; `None` if one has it.
///
/// # Errors
/// If the folder cannot be written to.
pub fn lock(folder: &Path) -> Result<Option<File>, FileError> {
    let failed = |cause| FileError::new("write to", folder, cause);
    let lock =
        File::options().create(true).append(true).open(folder.join(".lock")).map_err(failed)?;
    match lock.try_lock() {
        Ok(()) => Ok(Some(lock)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(cause)) => Err(failed(cause)),
    }
}
