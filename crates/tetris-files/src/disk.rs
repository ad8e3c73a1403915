//! Reading within a limit, and writing all or nothing.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use crate::{Envelope, system};

/// The most bytes that any file may have.
const LARGEST_FILE: u64 = 256 << 20;
/// The most for a text file, which takes many times its size to parse.
const LARGEST_TEXT: u64 = 32 << 20;

fn check_size(length: u64, limit: u64) -> io::Result<()> {
    let too_large =
        || io::Error::new(io::ErrorKind::FileTooLarge, format!("the limit is {} MiB", limit >> 20));
    if length > limit { Err(too_large()) } else { Ok(()) }
}

/// A file that could not be read or written.
#[derive(Debug, thiserror::Error)]
#[error("cannot {action} {}: {cause}", path.display())]
pub struct FileError {
    action: &'static str,
    path: PathBuf,
    cause: io::Error,
}

impl FileError {
    /// `action` is a verb, such as "read".
    pub fn new(action: &'static str, path: &Path, cause: io::Error) -> Self {
        Self { action, path: path.into(), cause }
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What went wrong.
    pub fn kind(&self) -> io::ErrorKind {
        self.cause.kind()
    }
}

/// The bytes of a file.
///
/// # Errors
/// If it cannot be read, or is over 32 MiB; 256 MiB if it is in an [`Envelope`].
pub fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    read_up_to(path, LARGEST_FILE)
}

/// As [`read`], with another limit for a file in an [`Envelope`].
///
/// # Errors
/// As [`read`].
pub fn read_up_to(path: &Path, largest: u64) -> Result<Vec<u8>, FileError> {
    let attempt = || {
        let mut file = system::open(path)?;
        let mut bytes = Vec::new();
        (&mut file).take(64).read_to_end(&mut bytes)?;
        let limit = if Envelope::recognises(&bytes) { largest } else { LARGEST_TEXT };
        check_size(system::length(&file)?, limit)?;
        // A pipe or a device has no length to check beforehand.
        file.take(limit).read_to_end(&mut bytes)?;
        check_size(bytes.len() as u64, limit).map(|()| bytes)
    };
    attempt().map_err(|cause| FileError::new("read", path, cause))
}

/// What was read, or `None` if the file is not there.
///
/// # Errors
/// Any other error of `read`.
pub fn if_there<T>(read: Result<T, FileError>) -> Result<Option<T>, FileError> {
    match read {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        contents => contents.map(Some),
    }
}

/// The text of a file; see [`decode_text`].
///
/// # Errors
/// As [`read`] and [`decode_text`].
pub fn read_text(path: &Path) -> Result<String, FileError> {
    decode_text(&read(path)?).map_err(|cause| FileError::new("read", path, cause))
}

/// Decodes UTF-8, or UTF-16 with a byte order mark, and ends each line in `\n`. Other bytes become
/// U+FFFD, which harms no comment and which no name or number accepts.
///
/// # Errors
/// If there is a NUL, which text never has.
pub fn decode_text(bytes: &[u8]) -> io::Result<String> {
    #[cfg(not(target_os = "unknown"))]
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    #[cfg(target_os = "unknown")]
    let text = (encoding::decode(bytes, encoding::DecoderTrap::Replace, encoding::all::UTF_8).0)
        .map_err(io::Error::other)?;
    if text.contains('\0') {
        let problem = "it is not text in UTF-8; save it in that encoding";
        return Err(io::Error::new(io::ErrorKind::InvalidData, problem));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Replaces a file whole: a crash or a full disk leaves the old contents.
///
/// The bytes go to a hidden neighbour first. Its name is fixed, so that the next write tidies up
/// after a killed one, and it is locked, so that two processes cannot mix their bytes in it.
///
/// # Errors
/// If the folder cannot be written to, another process is writing the file, or it would be too large
/// to read back.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    write_up_to(path, bytes, LARGEST_FILE)
}

/// As [`write()`], with another limit.
///
/// # Errors
/// As [`write()`].
pub fn write_up_to(path: &Path, bytes: &[u8], largest: u64) -> Result<(), FileError> {
    let failed = |cause| FileError::new("write", path, cause);
    check_size(bytes.len() as u64, largest).map_err(failed)?;
    let draft = draft_of(path);
    let file = File::options().create(true).write(true).truncate(false).open(&draft);
    let mut file = file.map_err(failed)?;
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        return Err(failed(io::Error::other("another process is writing it")));
    }
    let mut attempt = || {
        // A killed write may have left bytes in the draft.
        if file.metadata()?.len() > 0 {
            file.set_len(0)?;
        }
        file.write_all(bytes)?;
        file.sync_all()?;
        fs::rename(&draft, path)
    };
    attempt().map_err(|cause| {
        // The first error is the one to report.
        fs::remove_file(&draft).ok();
        failed(cause)
    })
}

/// The hidden neighbour that a file's new contents go to first.
pub(crate) fn draft_of(path: &Path) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    path.with_file_name(format!(".{name}.tmp"))
}

/// Adds to the end of a file, making it if need be. After an error it is as long as it was, but a
/// crash may leave a part of `bytes`.
///
/// # Errors
/// If it cannot be written.
pub fn append(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let file = File::options().create(true).append(true).open(path);
    let appended = file.and_then(|file| append_to(&file, bytes));
    appended.map_err(|cause| FileError::new("write", path, cause))
}

pub(crate) fn append_to(mut file: &File, bytes: &[u8]) -> io::Result<()> {
    let length = file.metadata()?.len();
    let written = file.write_all(bytes).and_then(|()| file.sync_data());
    if written.is_err() {
        // The first error is the one to report.
        file.set_len(length).ok();
    }
    written
}
