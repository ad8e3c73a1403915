//! What users store: files of every format version open whole, and spoilt ones do no harm.
//!
//! The files under `v1/` were written by format version 1. Never change them; a new version gets a
//! folder beside it.

mod fuzz;
mod golden;
mod parsers;

use std::{
    fs,
    path::{Path, PathBuf},
};

fn v1(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/v1").join(name)
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    assert!(!files.is_empty());
    files
}
