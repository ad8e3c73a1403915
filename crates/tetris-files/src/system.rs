//! The files of an operating system.

use std::{fs::File, io, path::Path};

/// An open file.
pub type Opened = File;

/// Opens a file to be read.
///
/// # Errors
/// As [`File::open`].
pub fn open(path: &Path) -> io::Result<Opened> {
    File::open(path)
}

pub(crate) fn length(file: &Opened) -> io::Result<u64> {
    Ok(file.metadata()?.len())
}
