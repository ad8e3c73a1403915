//! The source files of each crate, and what some of them must not mention.

use std::{
    fs,
    path::{Path, PathBuf},
};

use tetris_arena::Description;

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

/// The code of a file, without its comments.
fn code_of(text: &str) -> String {
    text.lines().filter(|line| !line.trim_start().starts_with("//")).collect()
}

#[test]
fn front_ends_name_no_game_unless_a_command_is_about_one() {
    let about_one_game = ["perft.rs", "versus", "solve", "solve.rs", "tests.rs"];
    let mut names = vec!["is_research".to_owned()];
    names.extend(Description::all().iter().map(|game| format!("{:?}", game.name)));
    for front_end in ["tetris-cli", "tetris-view", "tetris-py"] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(front_end).join("src");
        for (path, text) in sources(&folder) {
            let mut parts = path.strip_prefix(&folder).unwrap().iter();
            if !parts.any(|part| about_one_game.iter().any(|name| part == *name)) {
                let named = names.iter().find(|name| code_of(&text).contains(*name));
                assert_eq!(named, None, "{}", path.display());
            }
        }
    }
}

#[test]
fn libraries_name_no_flag_of_the_command_line() {
    for library in ["agents", "arena", "sim", "train", "view"] {
        let crate_name = format!("tetris-{library}");
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(crate_name).join("src");
        for (path, text) in sources(&folder) {
            let code = code_of(text.split("#[cfg(test)]\nmod tests {").next().unwrap());
            let mut after_dashes = code.split(" --").skip(1);
            let flag = after_dashes.find(|rest| rest.starts_with(char::is_alphabetic));
            assert!(flag.is_none(), "{}", path.display());
        }
    }
}
