//! The files of an operating system.

use std::{
    fs::File,
    io::{self, BufRead, BufReader},
    path::Path,
};

use encoding_rs_io::DecodeReaderBytes;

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

/// Opens a text file that may be too long to hold, as UTF-8. It may be UTF-16 with a byte order mark.
///
/// # Errors
/// As [`File::open`].
pub fn open_text(path: &Path) -> io::Result<impl BufRead + use<>> {
    File::open(path).map(decoded)
}

pub(crate) fn decoded(file: File) -> impl BufRead {
    BufReader::new(DecodeReaderBytes::new(file))
}
