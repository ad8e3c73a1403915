//! The direction of the dependencies between the crates.

use std::{fs, path::Path};

/// Each crate with the only ones of ours that it may use, as in docs/architecture.md.
const LAYERS: &[(&str, &str)] = &[
    ("core", ""),
    ("cpu", ""),
    ("nn", "cpu"),
    ("lessons", "nn rows"),
    ("nes", "core"),
    ("nes-bots", "agents core features lessons nes nn rows"),
    ("files", "text"),
    ("text", ""),
    ("rows", ""),
    ("oracle", ""),
    ("settings", "text"),
    ("evo", "core"),
    ("features", "core cpu text"),
    ("guideline", "core cpu rows settings text"),
    ("sim", "core files text"),
    ("agents", "core features files nn rows settings text"),
    ("bots", "agents core features guideline lessons nn rows"),
    ("hatetris-moves", "core cpu rows"),
    ("hatetris", "core cpu hatetris-moves"),
    ("solver", "agents core features hatetris hatetris-moves lessons nn rows"),
    ("referee", "guideline text"),
    ("pc", "guideline text"),
    ("tune", "agents arena bots evo files guideline referee settings sim text versus"),
    ("tetrio", "guideline text"),
    ("versus", "agents bots files guideline referee sim text"),
    ("search", "agents arena core files hatetris sim solver text"),
    (
        "arena",
        "agents bots core evo files guideline hatetris lessons nes nes-bots pc referee settings sim solver tetrio text",
    ),
    ("train", "agents arena core evo files lessons nn settings sim text"),
    ("picture", "arena core text"),
    ("view", "agents arena core files sim text train"),
];

#[test]
fn crates_use_only_those_below_them_and_no_heavy_library_too_early() {
    for &(name, allowed) in LAYERS {
        let manifest =
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../tetris-{name}/Cargo.toml"));
        let manifest: toml::Table = fs::read_to_string(manifest).unwrap().parse().unwrap();
        let targets =
            manifest.get("target").into_iter().flat_map(|all| all.as_table().unwrap().values());
        let tables = targets
            .filter_map(|target| target.get("dependencies"))
            .chain([&manifest["dependencies"]]);
        for used in tables.flat_map(|table| table.as_table().unwrap().keys()) {
            let fine = match used.as_str() {
                "clap" => false,
                "ratatui" => name == "view",
                "toml" => name == "settings",
                "plotters" => name == "train",
                _ => used
                    .strip_prefix("tetris-")
                    .is_none_or(|ours| allowed.split(' ').any(|layer| layer == ours)),
            };
            assert!(fine, "tetris-{name} must not use {used}");
        }
    }
}
