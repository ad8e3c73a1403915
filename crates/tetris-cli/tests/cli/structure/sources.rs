//! The source files of each crate, and what some of them must not mention.

use std::{
    fs,
    path::{Path, PathBuf},
};

pub(crate) fn crates() -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("");
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// Each Rust file under `folder`, with its text.
pub(crate) fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let within = |path: PathBuf| match path.extension() {
        None => sources(&path),
        Some(extension) if extension == "rs" => {
            vec![(path.clone(), fs::read_to_string(path).unwrap())]
        }
        Some(_) => Vec::new(),
    };
    fs::read_dir(folder).unwrap().flat_map(|entry| within(entry.unwrap().path())).collect()
}

#[test]
fn nothing_public_is_hidden_from_the_docs() {
    for (path, text) in crates().iter().flat_map(|folder| sources(&folder.join("src"))) {
        assert!(!text.contains("doc(hidden)"), "{}", path.display());
    }
}

#[test]
fn only_run_folders_bring_the_disk_and_the_clock_into_training() {
    let train = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("tetris-train").join("src");
    let is_impure = |text: &str| {
        ["fs::", "Instant", "SystemTime", "process::", "tetris_files::{FileError"]
            .iter()
            .any(|word| text.contains(word))
    };
    let impure: Vec<_> = sources(&train).into_iter().filter(|(_, text)| is_impure(text)).collect();
    assert!(!impure.is_empty());
    for (path, _) in impure {
        assert!(
            ["run", "experiment"].iter().any(|layer| path.starts_with(train.join(layer))),
            "{}",
            path.display()
        );
    }
}
