//! A job whose whole work is one text file that grows, such as the trace of a match.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufWriter, Write},
    path::{Path, PathBuf},
};

use crate::{FileError, JobError, disk::draft_of, take_lock};

/// A file that this process alone may write to. It follows the same rules as a
/// [`JobFolder`](crate::JobFolder).
#[derive(Debug)]
pub struct JobFile {
    path: PathBuf,
    /// The file, and each one that has replaced it. The earlier ones stay locked, since another
    /// process may have opened one just before it was replaced.
    locks: Vec<File>,
}

impl JobFile {
    /// Takes `path` for a new job. `job` is what that is called in messages.
    ///
    /// # Errors
    /// If the file has contents, if another process has it, or if it cannot be written to.
    pub fn create(job: &'static str, path: &Path) -> Result<Self, JobError> {
        let file = File::options().create(true).append(true).open(path);
        let file = file.map_err(|cause| FileError::new("write", path, cause))?;
        take_lock(&file, path)?;
        let found = file.metadata().map_err(|cause| FileError::new("read", path, cause))?;
        if found.len() > 0 || !found.is_file() {
            return Err(JobError::Occupied { path: path.into(), job });
        }
        Ok(Self { path: path.into(), locks: vec![file] })
    }

    /// Takes a file in which a job was started.
    ///
    /// # Errors
    /// If it cannot be opened, or if another process has it.
    pub fn reopen(path: &Path) -> Result<Self, JobError> {
        let file = File::options().read(true).append(true).open(path);
        let file = file.map_err(|cause| FileError::new("read", path, cause))?;
        take_lock(&file, path)?;
        Ok(Self { path: path.into(), locks: vec![file] })
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    fn current(&self) -> &File {
        self.locks.last().expect("it starts with one file, and never loses any")
    }

    /// The text of a file that was just [reopened](JobFile::reopen), in UTF-8.
    ///
    /// # Errors
    /// If the system has no file descriptor to spare.
    pub fn text(&self) -> Result<impl BufRead + use<>, FileError> {
        let file = self.current().try_clone();
        let file = file.map_err(|cause| FileError::new("read", &self.path, cause))?;
        Ok(crate::system::decoded(file))
    }

    /// Adds to its end, as [`append`](crate::append) does.
    ///
    /// # Errors
    /// As that function.
    pub fn append(&mut self, bytes: &[u8]) -> Result<(), FileError> {
        let appended = crate::disk::append_to(self.current(), bytes);
        appended.map_err(|cause| FileError::new("write", &self.path, cause))
    }

    /// Replaces its contents by `parts`, one after another. A crash leaves the old contents.
    ///
    /// # Errors
    /// If its folder cannot be written to.
    pub fn replace<'a>(
        &mut self,
        parts: impl IntoIterator<Item = &'a [u8]>,
    ) -> Result<(), FileError> {
        let failed = |cause| FileError::new("write", &self.path, cause);
        // Renaming onto a link would replace the link, and leave the file that it leads to behind.
        let target = self.path.canonicalize().map_err(failed)?;
        let draft = draft_of(&target);
        let attempt = || -> io::Result<File> {
            let file = File::options().create(true).append(true).open(&draft)?;
            file.lock()?;
            file.set_len(0)?;
            file.set_permissions(self.current().metadata()?.permissions())?;
            let mut output = BufWriter::new(file);
            for part in parts {
                output.write_all(part)?;
            }
            let file = output.into_inner()?;
            file.sync_all()?;
            fs::rename(&draft, &target)?;
            Ok(file)
        };
        let file = attempt().map_err(|cause| {
            // The first error is the one to report.
            fs::remove_file(&draft).ok();
            failed(cause)
        })?;
        self.locks.push(file);
        Ok(())
    }
}
