//! The files of a browser, which has no disk: its page puts them here when they are missed.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    io::{self, Cursor},
    path::{Path, PathBuf},
    sync::Arc,
};

/// An open file.
pub type Opened = Cursor<Arc<[u8]>>;

thread_local! {
    static FILES: RefCell<BTreeMap<PathBuf, Arc<[u8]>>> = RefCell::default();
    static MISSED: RefCell<Option<PathBuf>> = RefCell::default();
}

/// Opens a file to be read.
///
/// # Errors
/// If none was [put](put) at `path`.
pub fn open(path: &Path) -> io::Result<Opened> {
    FILES.with_borrow(|files| files.get(path).cloned().map(Cursor::new)).ok_or_else(|| {
        MISSED.set(Some(path.into()));
        io::Error::new(io::ErrorKind::NotFound, "no such file has been opened on this page")
    })
}

/// Opens a text file, which in a browser must be UTF-8.
///
/// # Errors
/// As [`open`].
pub fn open_text(path: &Path) -> io::Result<impl io::BufRead + use<>> {
    open(path)
}

pub(crate) fn length(file: &Opened) -> io::Result<u64> {
    Ok(file.get_ref().len() as u64)
}

/// Makes a file, replaces it or, with `None`, removes it.
pub fn put(path: &Path, bytes: Option<Vec<u8>>) {
    FILES.with_borrow_mut(|files| match bytes {
        Some(bytes) => files.insert(path.into(), bytes.into()),
        None => files.remove(path),
    });
}

/// The last file that could not be opened since this was last asked.
pub fn take_missed() -> Option<PathBuf> {
    MISSED.take()
}
